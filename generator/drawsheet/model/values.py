"""Defines the values that settings take."""

from datetime import date, datetime, time
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from drawsheet.model.outcome import Number


class Seeding(Enum):
    LISTED = "listed"
    RATING = "rating"
    LOWEST_RATING = "rating, lowest first"
    RANDOM = "random"


class Narrow(NamedTuple):
    points: Number
    within: Number


class Points(NamedTuple):
    win: Number
    draw: Number
    loss: Number
    walkover_loss: Number
    # None leaves it an ordinary win or loss.
    retired_loss: Number | None = None
    tiebreak_win: Number | None = None
    tiebreak_loss: Number | None = None
    narrow_win: Narrow | None = None
    narrow_loss: Narrow | None = None
    bye: Number | None = None
    scored: Number = 0
    played: Number = 0
    absence: Number = 0
    """These points are for a round of Swiss in which someone has neither a match nor a bye."""


class Through(NamedTuple):
    """This says how many players go on to the next phase."""

    players: int | None
    """None means that everyone goes on."""
    overall: bool = False


class TableSpec(NamedTuple):
    name: str = ""
    room: str = ""
    is_reserved: bool = False
    player: str = ""
    pool: str = ""

    @property
    def is_ordinary(self) -> bool:
        """Say whether the table is kept for nobody in particular."""
        return not (self.is_reserved or self.player or self.pool)


class When(NamedTuple):
    """This is a time, on a given day or else on whichever day is meant."""

    day: date | None
    time: time


def when_of(now: datetime) -> When:
    return When(now.date(), now.time())


class Planned(NamedTuple):
    """This says when and where a match is meant to be played."""

    day: date | None
    time: time | None
    table: int | None = None
    is_postponed: bool = False
    """A match that is postponed without a day waits until further notice."""

    def moment(self, today: date) -> datetime:
        if self.is_postponed and not self.day:
            return datetime.max
        return datetime.combine(self.day or today, self.time or datetime.min.time())


class Break(NamedTuple):
    start: time
    end: time


class Money(NamedTuple):
    amount: Fraction = Fraction()
    currency: str = ""


class Share(NamedTuple):
    """This is a percentage of the fund or a fixed amount. A retention may be both."""

    percent: Fraction = Fraction()
    fixed: Money = Money()


class PlayersFrom(NamedTuple):
    competition: str
    qualified: bool | None
    places: range | None
    in_pairs: bool = False
    """The best is paired with the last, the second with the last but one, and so on."""
    is_exact: bool = False
    """It takes exactly as many as `places` has, ordering those who share a place."""
    of_each: bool = False
    """The places are those within each pool."""
    is_the_rest: bool = False
    """It takes everyone whom no competition above it has taken."""
