"""In a Swiss for tables, nobody meets again if that can be helped, and then like scores sit together."""

from collections.abc import Sequence
from random import Random

from drawsheet.formats.heats.mixing import Meetings, Round, mixed

_NEAREST, _MOST_PASSES, _MOST_SWAPS_TRIED = 100, 12, 400_000
_FEW_TABLES, _FRESH_STARTS = 8, 12


def by_points(scores: Sequence[int], tables: int, met: Sequence[Sequence[int]]) -> Round:
    """Seat the players, who are numbered from the leader down. A lower score is a better one."""
    count, lots = len(scores), Random(0)
    size, larger = divmod(count, tables)
    ends = [number * size + min(number, larger) for number in range(tables + 1)]

    def seated(order: Sequence[int]) -> Round:
        return [[*order[ends[number] : ends[number + 1]]] for number in range(tables)]

    def faults(heats: Round) -> tuple[int, int]:
        meetings = Meetings(count, [*met, *heats])
        repeats = sum(meetings.cost_of_staying(player, heat) for heat in heats for player in heat)
        return repeats, -sum(each * each for each in _sums(heats, scores))

    # A small field leaves so few seatings without a repeat that single swaps seldom lead from one to another.
    orders = [range(count), *(lots.sample(range(count), count) for _ in range(_FRESH_STARTS * (tables <= _FEW_TABLES)))]
    best = min((_settled(seated(order), scores, met) for order in orders), key=faults)
    if faults(best)[0]:
        best = min(best, _settled(mixed(count, met, [best])[0], scores, met), key=faults)
    return sorted(map(sorted, best), key=lambda heat: (-len(heat), heat))


def _sums(heats: Round, scores: Sequence[int]) -> list[int]:
    """Add up each table's scores. An empty chair counts as the worst of all, which keeps small tables at the bottom."""
    size, empty = max(map(len, heats)), max(scores) + 1
    return [sum(scores[player] for player in heat) + empty * (size - len(heat)) for heat in heats]


def _settled(heats: Round, scores: Sequence[int], met: Sequence[Sequence[int]]) -> Round:
    """Swap players for as long as that saves a repeat, or brings scores closer and makes none."""
    count = len(scores)
    meetings, sums = Meetings(count, [*met, *heats]), _sums(heats, scores)
    table = {player: number for number, heat in enumerate(heats) for player in heat}
    for _ in range(min(_MOST_PASSES, 1 + _MOST_SWAPS_TRIED // (count * _NEAREST))):
        has_changed = False
        for player in range(count):
            own, swaps = table[player], []
            has_repeat = meetings.cost_of_staying(player, heats[own])
            for other in range(max(0, player - _NEAREST), min(count, player + _NEAREST)):
                theirs, gain = table[other], scores[other] - scores[player]
                if theirs == own or not (gain or has_repeat):
                    continue
                # The squared distances of the scores from their table's mean change in proportion to this.
                spread = gain * (sums[theirs] - sums[own] - gain)
                if has_repeat or spread < 0:
                    repeats = meetings.cost_of_swap(player, heats[own], other, heats[theirs])
                    swaps.append((repeats, spread, abs(other - player), other))
            if swaps and min(swaps)[:2] < (0, 0):
                other = min(swaps)[-1]
                theirs, gain, has_changed = table[other], scores[other] - scores[player], True
                meetings.swap(player, heats[own], other, heats[theirs])
                table[player], table[other] = theirs, own
                sums[own], sums[theirs] = sums[own] + gain, sums[theirs] - gain
        if not has_changed:
            break
    return heats
