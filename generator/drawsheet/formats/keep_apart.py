"""Players are moved among equivalent seats, so that club-mates and pool-mates are as far apart as they can be."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from drawsheet.formats.contract import Phase
from drawsheet.model.sides import Player

Mates = Mapping[Player, frozenset[str]]
"""Each player belongs to these clubs or pools."""
Blocks = list[list[tuple[tuple[int, int], int]]]
"""Each seat lies in these parts of the draw, and two mates in one such part have this cost."""

# These bound the search, so that a huge field gets a good draw at once rather than the best one late.
_MOST_TRIES, _TRIES_EACH = 30_000, 400


def keep_apart(
    seats: list[Player | None], alike: list[list[int]], mates: Mates, blocks: Blocks, lots: Random
) -> list[Player | None]:
    """Search for the cheapest seating. `alike` lists the sets of seats whose players may change places."""
    draw = _Draw(seats, mates, blocks)
    choices = {seat: group for group in alike if len(group) > 1 for seat in group}
    movable = list(choices)
    for _ in range(min(_MOST_TRIES, _TRIES_EACH * len(movable))):
        # Sometimes two swaps help where either alone would hurt.
        swaps = [(seat, lots.choice(choices[seat])) for seat in lots.choices(movable, k=lots.randint(1, 2))]
        before = draw.cost
        for swap in swaps:
            draw.swap(*swap)
        # An even change is kept, since it may open the way to a better one.
        for swap in reversed(swaps) if draw.cost > before else ():
            draw.swap(*swap)
    # Then everyone who moved for nothing goes back.
    where = {player: seat for seat, player in enumerate(draw.seats)}
    for home in movable * 2:
        seat, before = where[seats[home]], draw.cost
        draw.swap(home, seat)
        if draw.cost > before:
            draw.swap(home, seat)
        where[draw.seats[home]], where[draw.seats[seat]] = home, seat
    return draw.seats


class _Draw:
    """A draw keeps count of what the mates in its seats cost."""

    def __init__(self, seats: list[Player | None], mates: Mates, blocks: Blocks) -> None:
        self.seats = list(seats)
        self.cost = 0
        self._groups = {player: mates[player] if player else frozenset() for player in seats}
        numbers = {block: number for number, block in enumerate({block for own in blocks for block, _ in own})}
        self._blocks = [[(numbers[block], weight) for block, weight in own] for own in blocks]
        self._mates: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        """So many of each club or pool are in each block."""
        for seat in range(len(seats)):
            self._count(seat, 1)

    def swap(self, one: int, other: int) -> None:
        differ = self._groups[self.seats[one]] != self._groups[self.seats[other]]
        changed = (one, other) if differ else ()
        for seat in changed:
            self._count(seat, -1)
        self.seats[one], self.seats[other] = self.seats[other], self.seats[one]
        for seat in changed:
            self._count(seat, 1)

    def _count(self, seat: int, step: int) -> None:
        for group in self._groups[self.seats[seat]]:
            mates = self._mates[group]
            for block, weight in self._blocks[seat]:
                self.cost += weight * (mates[block] if step > 0 else 1 - mates[block])
                mates[block] += step


def drawing_order(phase: Phase, lots: Random) -> list[Player]:
    return lots.sample([*phase.seeds], len(phase.seeds)) if phase.setup.is_by_lot else [*phase.seeds]


def clubs_apart(phase: Phase, groups: Sequence[Sequence[Player]], lots: Random) -> list[tuple[Player, ...]]:
    """Players change places only with those dealt in the same row. The top seeds head the groups in order."""
    if not phase.setup.competition.keep_apart:
        return [*map(tuple, groups)]
    spots = [(index, row) for index, group in enumerate(groups) for row in range(len(group))]
    alike: dict[int, list[int]] = defaultdict(list)
    for seat, (_, row) in enumerate(spots):
        if row or phase.setup.is_by_lot:
            alike[0 if phase.setup.is_by_lot else row].append(seat)
    seats: list[Player | None] = [groups[index][row] for index, row in spots]
    mates = {player: player.clubs for player in phase.seeds}
    moved = iter(keep_apart(seats, list(alike.values()), mates, [[((0, index), 1)] for index, _ in spots], lots))
    return [tuple(filter(None, (next(moved) for _ in group))) for group in groups]
