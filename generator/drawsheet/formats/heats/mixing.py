"""A search deals players into the heats of several rounds, so that as few pairs as possible meet again.

Players are numbers here, so that one plan serves any field of its size.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import ceil, comb
from random import Random

from drawsheet.model import limits

Round = list[list[int]]

# The work is counted in pairs looked at, and not in seconds, so that every computer finds the same plan.
_MOST_WORK, _WORK_EACH_SEAT, _MOST_CANDIDATES = 2_500_000, 25_000, 64
# One more meeting of a pair that has met so often costs this. A new pair counts far more than an even spread does.
_COST = [0, *range(20, 22 + limits.ROUNDS)]
_CHANCE_OF_A_WORSE_SWAP = 0.03
# Four is no prime, so its rows are shifted by multiplication in the finite field of four elements.
_TIMES_IN_A_FIELD_OF_FOUR = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


class Meetings:
    """This counts how often each two players share a heat."""

    def __init__(self, players: int, heats: Iterable[Sequence[int]]) -> None:
        self.times = [bytearray(players) for _ in range(players)]
        for heat in heats:
            for one, other in combinations(heat, 2):
                self.times[one][other] += 1
                self.times[other][one] += 1

    def cost_of_staying(self, player: int, heat: Sequence[int]) -> int:
        times = self.times[player]
        return sum([_COST[times[other] - 1] for other in heat if other != player])

    def cost_of_swap(self, one: int, own: Sequence[int], other: int, theirs: Sequence[int]) -> int:
        """Say how much worse the plan would be if these two changed heats."""
        first, second, cost = self.times[one], self.times[other], 0
        for each in own:
            if each != one:
                cost += _COST[second[each]] - _COST[first[each] - 1]
        for each in theirs:
            if each != other:
                cost += _COST[first[each]] - _COST[second[each] - 1]
        return cost

    def swap(self, one: int, own: list[int], other: int, theirs: list[int]) -> None:
        for leaving, heat, coming in ((one, own, other), (other, theirs, one)):
            for each in heat:
                if each != leaving:
                    self.times[leaving][each] = self.times[each][leaving] = self.times[each][leaving] - 1
                    self.times[coming][each] = self.times[each][coming] = self.times[each][coming] + 1
        own[own.index(one)], theirs[theirs.index(other)] = other, one


def in_rows(players: int, heats: int, rounds: int) -> list[Round]:
    """Set the players out in rows, with a column for each heat, and shift each row by its own step every round.

    With a prime number of heats, or with four, and no more rows than that, nobody meets twice for as many rounds as
    there are heats. In a square the rows make one round more. Any other size only gives the search its start.
    """
    made, rows = [], ceil(players / heats)
    for number in range(rounds):
        step = number % (heats + 1) if players == heats * heats else number
        dealt: Round = [[] for _ in range(heats)]
        for player in range(players):
            row, column = divmod(player, heats)
            if step == heats == rows and players == heats * heats:
                dealt[row].append(player)
            elif heats == 4:
                dealt[column ^ _TIMES_IN_A_FIELD_OF_FOUR[step % 4][row % 4]].append(player)
            else:
                dealt[(column + step * row) % heats].append(player)
        made.append(dealt)
    return made


def mixed(
    players: int, met: Sequence[Sequence[int]], start: list[Round], lanes: Sequence[Mapping[int, int]] = ()
) -> list[Round]:
    """Improve on the rounds in `start`, after the heats in `met`. With `lanes`, only those of one lane change heats."""
    rounds, lots = [[[*heat] for heat in each] for each in start], Random(0)
    heats = [heat for each in rounds for heat in each]
    meetings = Meetings(players, [*met, *heats])
    heat_of = [{player: heat for heat in each for player in heat} for each in rounds]
    seats = [(number, player) for number, own in enumerate(heat_of) if len(rounds[number]) > 1 for player in own]
    best, cost, least, barred_until = start, 0, 0, dict[tuple[int, int], int]()
    perfect = -_excess(meetings, players, met, heats)
    work, step = min(_MOST_WORK, _WORK_EACH_SEAT * len(seats)), 0
    while work > 0 and least > perfect:
        number, player = lots.choice(seats)
        where = heat_of[number]
        own = where[player]
        work -= 3 * len(own)
        if not meetings.cost_of_staying(player, own):
            continue
        step += 1
        others = range(players) if players <= _MOST_CANDIDATES else lots.sample(range(players), _MOST_CANDIDATES)
        swaps = [
            (meetings.cost_of_swap(player, own, other, where[other]), lots.random(), other)
            for other in others
            if where[other] is not own and barred_until.get((number, other), 0) < step
            if not lanes or lanes[number][other] == lanes[number][player]
        ]
        work -= len(others) + 2 * len(own) * len(swaps)
        # A swap for the worse is made now and then, since it may lead out of a dead end.
        if not swaps or (min(swaps)[0] > 0 and lots.random() > _CHANCE_OF_A_WORSE_SWAP):
            continue
        change, _, other = min(swaps)
        meetings.swap(player, own, other, where[other])
        where[player], where[other] = where[other], own
        barred_until[number, player] = barred_until[number, other] = step + lots.randint(1, 4)
        if (cost := cost + change) < least:
            best, least = [[[*heat] for heat in each] for each in rounds], cost
            work -= len(seats) // 4
    return best


def _excess(meetings: Meetings, players: int, met: Sequence[Sequence[int]], heats: Sequence[Sequence[int]]) -> int:
    """Say how much more the plan costs than one that spreads its meetings evenly over all the pairs."""
    pairs = {pair for heat in (*met, *heats) for pair in combinations(sorted(heat), 2)}
    each, left_over = divmod(sum(comb(len(heat), 2) for heat in (*met, *heats)), comb(players, 2))
    even = comb(players, 2) * sum(_COST[:each]) + left_over * _COST[each]
    return sum(sum(_COST[: meetings.times[one][other]]) for one, other in pairs) - even


def with_rests(rounds: list[Round], before: Round) -> list[Round]:
    """Order each round's heats so that whoever ran late in the round before does not run early in this one."""
    made = []
    for heats in rounds:
        ran = {player: place for place, heat in enumerate(before) for player in heat}
        before = sorted(heats, key=lambda heat: sorted((ran.get(player, -1) for player in heat), reverse=True))
        made.append(before)
    return made
