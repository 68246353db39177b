"""A match ends as a `Duel` of two sides, or as a `Finishes` with a finish for each of any number of seats.

Both answer the same questions about a seat, so that their readers need not know which they have.
"""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

Number = int | Fraction
HALF = Fraction(1, 2)
HIGH, LOW = 1, -1
"""One of these says which figures are better. Multiplied by it, a better figure is always a higher one."""
NO_SHOW, WALKED_OVER = "dns", "w/o"
WON, DRAWN, LOST = "won", "drawn", "lost"
"""These stand in place of figures in a heat that only has a winner."""


class Ending(Enum):
    PLAYED = ""
    WALKOVER = "walkover"
    RETIRED = "retired"
    BOTH_ABSENT = "both absent"

    @property
    def is_forfeit(self) -> bool:
        return self in _FORFEITS


_FORFEITS = (Ending.WALKOVER, Ending.BOTH_ABSENT)


class Score(NamedTuple):
    """A score is that of one set, or the only one of a match. None stands for a number that nobody noted."""

    first: Number | None
    second: Number | None
    tiebreak: str = ""
    """This is the 4 of 7-6(4)."""
    bracketed: bool = False
    """A match tie-break is written in brackets, like [10-8]."""
    drawn: int = 0
    """This is the drawn game of 2-0-1."""

    def __str__(self) -> str:
        text = f"{spell(self.first)}-{spell(self.second)}" + (f"-{self.drawn}" if self.drawn else "")
        return (f"[{text}]" if self.bracketed else text) + (f"({self.tiebreak})" if self.tiebreak else "")

    @property
    def numbers(self) -> list[Number]:
        return [number for number in (self.first, self.second) if number is not None]

    @property
    def leader(self) -> int | None:
        if self.first is None or self.second is None or self.first == self.second:
            return None
        return int(self.second > self.first)

    @property
    def shoot_out(self) -> "Score | None":
        """Read the 4-2 of a level 1-1 (4-2) as a shoot-out, since it is too high to be the score at half-time."""
        first, _, second = self.tiebreak.partition("-")
        if not second or first == second or self.first != self.second:
            return None
        return Score(int(first), int(second)) if max(int(first), int(second)) > (self.first or 0) else None

    def of(self, side: int) -> Number | None:
        return self.second if side else self.first

    def flipped(self) -> "Score":
        return Score(self.second, self.first, "-".join(reversed(self.tiebreak.split("-"))), self.bracketed, self.drawn)


class Decider(NamedTuple):
    word: str
    """The word is "penalties" or "tiebreak"."""
    score: Score


class Finish(NamedTuple):
    """A finish is how one seat fared, in a result that lists every seat."""

    value: Number | None
    """There is no value after dnf, dns or dq, nor for a place in an order that has not been scored yet."""
    text: str = ""
    """The figure or the word is kept as it was written. A place in an order has none."""
    place: int = 0
    sharing: int = 1
    """So many are level in that place."""

    @property
    def counts(self) -> bool:
        """Only a figure or a walkover can win, earn points or take a player on."""
        return self.value is not None or self.text == WALKED_OVER


class Finishes(NamedTuple):
    """This result gives each seat a finish of its own. It has no sets, and no score of one side against the other."""

    winner: int | None
    """This is the seat that came first alone."""
    finishes: tuple[Finish, ...]
    ending: Ending = Ending.PLAYED

    @property
    def is_draw(self) -> bool:
        return False

    @property
    def has_only_a_winner(self) -> bool:
        """The result says who won, or that the heat was drawn. As it is typed, it has no finishes at all."""
        return not self.finishes or any(finish.text in (WON, DRAWN) for finish in self.finishes)

    @property
    def duel(self) -> "Duel | None":
        return None

    @property
    def sets(self) -> tuple[Score, ...]:
        return ()

    @property
    def total(self) -> Score | None:
        return None

    @property
    def marks(self) -> list[str]:
        return []

    @property
    def numbers(self) -> list[Number]:
        return [finish.value for finish in self.finishes if finish.value is not None]

    @property
    def in_order(self) -> list[int]:
        return sorted(range(len(self.finishes)), key=self.place)

    def figure(self, seat: int) -> Number | None:
        return self.finishes[seat].value

    def written(self, seat: int) -> str:
        return self.finishes[seat].text

    def place(self, seat: int) -> int:
        return self.finishes[seat].place

    def has_finished(self, seat: int) -> bool:
        return self.figure(seat) is not None or not self.written(seat)

    def took_part(self, seat: int) -> bool:
        return self.written(seat) != NO_SHOW

    def share(self, seat: int) -> Number:
        if seat == self.winner:
            return 1
        return HALF if self.place(seat) == 1 and self.has_finished(seat) else 0


class Duel(NamedTuple):
    """A duel is how a match between two sides ended."""

    winner: int | None
    """The winner is seat 0 or 1. There is none after a draw, or when both were absent."""
    sets: tuple[Score, ...] = ()
    ending: Ending = Ending.PLAYED
    decider: Decider | None = None
    extra_time: bool = False

    @property
    def is_draw(self) -> bool:
        return self.winner is None and self.ending is not Ending.BOTH_ABSENT

    @property
    def duel(self) -> "Duel | None":
        """Words that set one side against the other ask for this, and get None from any other outcome."""
        return self

    @property
    def total(self) -> Score | None:
        """The total is the only score, or else the sets that each side won."""
        if len(self.sets) < 2:
            return self.sets[0] if self.sets else None
        leaders = [score.leader for score in self.sets]
        if self.ending is Ending.RETIRED and not self._last_set_looks_finished():
            leaders.pop()
        return Score(leaders.count(0), leaders.count(1))

    @property
    def marks(self) -> list[str]:
        """These words are written after the score."""
        decided = f"{self.decider.word} {self.decider.score}" if self.decider else ""
        return [mark for mark in ("aet" if self.extra_time else "", decided, self.ending.value) if mark]

    @property
    def numbers(self) -> list[Number]:
        return [number for score in self.sets for number in score.numbers]

    @property
    def in_order(self) -> list[int]:
        """The seats are listed from first to last."""
        return [1, 0] if self.winner else [0, 1]

    def figure(self, seat: int) -> Number | None:
        return total.of(seat) if (total := self.total) else None

    def written(self, seat: int) -> str:
        return spell(self.figure(seat)) if self.sets else ""

    def place(self, seat: int) -> int:
        return 1 if self.winner in (seat, None) else 2

    def has_finished(self, seat: int) -> bool:
        return self.ending is Ending.PLAYED or seat == self.winner

    def took_part(self, seat: int) -> bool:
        return not self.ending.is_forfeit

    def share(self, seat: int) -> Number:
        """A win is 1, a draw is a half and a loss is 0."""
        if self.winner is not None:
            return 1 if seat == self.winner else 0
        return HALF if self.is_draw else 0

    def flipped(self) -> "Duel":
        return Duel(
            None if self.winner is None else 1 - self.winner,
            tuple(score.flipped() for score in self.sets),
            self.ending,
            self.decider and Decider(self.decider.word, self.decider.score.flipped()),
            self.extra_time,
        )

    def decided(self) -> "Duel":
        """Take a draw like 1-1 (4-2) as won by the score in brackets. Any other outcome stays as it is."""
        if not (self.is_draw and len(self.sets) == 1 and (shoot_out := self.sets[0].shoot_out)):
            return self
        level = self.sets[0]._replace(tiebreak="")
        return self._replace(winner=shoot_out.leader, sets=(level,), decider=Decider("tiebreak", shoot_out))

    def _last_set_looks_finished(self) -> bool:
        *earlier, last = (max(score.numbers, default=0) for score in self.sets)
        return last >= min(earlier) and last - min(self.sets[-1].numbers, default=0) >= 2


Outcome = Duel | Finishes


def spell(number: Number | None) -> str:
    if number is None:
        return "?"
    if number < 0:
        return f"-{spell(-number)}"
    whole, part = divmod(number, 1)
    return str(whole) + (f"{float(part):.3f}".rstrip("0")[1:] if part else "")
