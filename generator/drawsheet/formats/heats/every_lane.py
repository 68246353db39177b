"""Lanes are shared out so that nobody has one twice before they have had them all. Players are numbers here."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from drawsheet.formats.heats.mixing import Round

LaneOf = dict[int, int]
"""In one round, each player has this lane."""


def lanes_for(rounds: Sequence[Round], lanes: int) -> list[LaneOf]:
    """Give lanes to rounds that are dealt already. Each run of as many rounds as lanes is shared out by itself."""
    made: list[LaneOf] = [{} for _ in rounds]
    for first in range(0, len(rounds), lanes):
        runs = [
            (player, (number, index))
            for number in range(first, min(first + lanes, len(rounds)))
            for index, heat in enumerate(rounds[number])
            for player in heat
        ]
        for (player, (number, _)), colour in zip(runs, _coloured(runs, lanes), strict=True):
            made[number][player] = colour + 1
    return made


def lanes_left(had: Sequence[Mapping[int, int]], lanes: int, rounds: int) -> list[LaneOf]:
    """Spread the lanes that each player has had least over the coming rounds, so that each is about as busy."""
    wanted: list[tuple[int, tuple[int, int]]] = []
    load = Counter[int]()
    # Latecomers choose last, since they can take whichever lanes the others need least.
    for player in sorted(range(len(had)), key=lambda player: -sum(had[player].values())):
        times = Counter(had[player])
        for _ in range(rounds):
            lane = min(range(1, lanes + 1), key=lambda lane: (times[lane], load[lane]))
            wanted.append((player, (lane, load[lane] // rounds)))
            times[lane] += 1
            load[lane] += 1
    made: list[LaneOf] = [{} for _ in range(rounds)]
    for (player, (lane, _)), colour in zip(wanted, _coloured(wanted, rounds), strict=True):
        made[colour][player] = lane
    return made


def dealt_by_lane(lane_of: LaneOf, least_heats: int, lanes: int) -> Round:
    """Deal a round whose lanes are given. Where someone would have to race alone, change their lane instead."""
    heats = max(least_heats, min(max(Counter(lane_of.values()).values()), len(lane_of) // 2))
    in_order = sorted(lane_of, key=lane_of.__getitem__)
    dealt = [in_order[first::heats] for first in range(heats)]
    for heat in dealt:
        for index, player in enumerate(heat):
            if any(lane_of[other] == lane_of[player] for other in heat[:index]):
                lane_of[player] = min({*range(1, lanes + 1)} - {lane_of[other] for other in heat})
    return dealt


def _coloured(edges: Sequence[tuple[Hashable, Hashable]], colours: int) -> list[int]:
    """Colour the edges of a bipartite graph so that none alike meet, which by Kőnig's theorem can always be done."""
    colour_of = [0] * len(edges)
    edge_at: dict[Hashable, dict[int, int]] = defaultdict(dict)
    for edge, (left, right) in enumerate(edges):
        # Starting from a different colour each time keeps the low numbers from being the busiest.
        choices = [(edge + step) % colours for step in range(colours)]
        wanted = next(each for each in choices if each not in edge_at[left])
        spare = next(each for each in choices if each not in edge_at[right])
        # Exchanging these two colours along their path frees the wanted one at the right, and never reaches the left.
        path, end, colour = [], right, wanted
        while colour in edge_at[end]:
            path.append(edge_at[end][colour])
            end = next(each for each in edges[path[-1]] if each != end)
            colour = wanted + spare - colour
        for each in path:
            for end in edges[each]:
                del edge_at[end][colour_of[each]]
            colour_of[each] = wanted + spare - colour_of[each]
        colour_of[edge] = wanted
        for each in (*path, edge):
            for end in edges[each]:
                edge_at[end][colour_of[each]] = each
    return colour_of
