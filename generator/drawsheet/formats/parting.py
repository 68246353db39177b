"""This rule parts club-mates and pool-mates among qualifiers.

The sheet prints a bracket before anyone has qualified for it, so this rule is one that can be followed by hand. Its
words are in pages/paper/draws.py, and the two must change together.
"""

from collections import Counter
from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from drawsheet.formats.keep_apart import Mates
from drawsheet.model.sides import Player
from drawsheet.ranking.cut import Entrant

# This bounds the work for hundreds of qualifiers, whom nobody would part by hand.
_MOST_TRIES = 50_000


class DrawSeat(NamedTuple):
    """This is a seat of the first round, as it stands before anyone is moved."""

    entrant: Entrant | None
    group: int | None = None
    """Players may change seats within a group."""

    @property
    def is_filled_first(self) -> bool:
        """The pools' winners are parted before the others are seated, who then have to fit in around them."""
        return self.entrant is not None and self.entrant.band <= 1


def is_extra(entrant: Entrant) -> bool:
    """An extra qualifier comes from a pool, but not by a place of that pool which could be named beforehand."""
    return entrant.band > 0 and not (entrant.pool and entrant.label)


def parted(seats: Sequence[DrawSeat], mates: Mates) -> list[Player | None]:
    """Seat and part the pools' winners, and then everyone."""
    draw = _Draw(len(seats), mates)
    for is_first in (True, False):
        for index, seat in enumerate(seats):
            if seat.entrant and seat.is_filled_first is is_first:
                draw.put(index, seat.entrant.player)
        groups = {index: seat.group for index, seat in enumerate(seats) if draw.players[index]}
        draw.part({index: group for index, group in groups.items() if group is not None})
    return draw.players


class _Draw:
    def __init__(self, size: int, mates: Mates) -> None:
        self.players: list[Player | None] = [None] * size
        self._mates, self._tries = mates, 0
        self._rounds = range(1, size.bit_length() - 1)
        self._in_block: Counter[tuple[str, int, int]] = Counter()
        """So many of each club or pool sit where they could meet by each round before the final."""

    def put(self, seat: int, player: Player | None) -> None:
        for each, step in ((self.players[seat], -1), (player, 1)):
            for shared in self._mates[each] if each else ():
                for round_ in self._rounds:
                    self._in_block[shared, round_, seat >> round_] += step
        self.players[seat] = player

    def part(self, groups: dict[int, int]) -> None:
        """Go down the seats again and again, until no swap helps. `groups` has each movable seat's group."""
        has_moved = True
        while has_moved:
            has_moved = False
            for seat, group in groups.items():
                if self._is_worth_moving(seat):
                    has_moved |= any(self._swap(seat, other) for other in groups if groups[other] == group)

    def _is_worth_moving(self, seat: int) -> bool:
        """In a huge field, the second half of the work is kept for mates who would meet in the first round."""
        near = self._mates_near(seat)
        return self._tries < _MOST_TRIES and any(near if 2 * self._tries < _MOST_TRIES else near[:1])

    def _swap(self, one: int, other: int) -> bool:
        """Swap two seats only if fewer mates then meet in the earliest round in which that changes anything."""
        self._tries += 1
        before = [*map(add, self._mates_near(one), self._mates_near(other))]
        self._exchange(one, other)
        if [*map(add, self._mates_near(one), self._mates_near(other))] < before:
            return True
        self._exchange(one, other)
        return False

    def _exchange(self, one: int, other: int) -> None:
        first, second = self.players[one], self.players[other]
        self.put(one, second)
        self.put(other, first)

    def _mates_near(self, seat: int) -> list[int]:
        """Count, for each round, the mates whom a seat's player could meet by then."""
        player = self.players[seat]
        shared = self._mates[player] if player else frozenset()
        return [sum(self._in_block[each, round_, seat >> round_] - 1 for each in shared) for round_ in self._rounds]
