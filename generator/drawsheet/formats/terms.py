"""Formats and shared code talk to each other in these small records."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple

from drawsheet.model.attendance import Attendance
from drawsheet.model.entries import Entry, Start
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Number
from drawsheet.model.settings import CompetitionSettings, Option, PhaseSettings
from drawsheet.model.sides import Player, Side
from drawsheet.model.values import Seeding
from drawsheet.ranking.cut import Cut


class Status(StrEnum):
    WINNER = "winner"
    WITHDRAWN = "withdrawn"
    UNDECIDED = "undecided"
    QUALIFIED = "qualified"
    PLAYING = "playing"
    ABSENT = "absent"
    READY = "ready"
    BYE = "bye"
    WAITING = "waiting"
    ELIMINATED = "eliminated"


class Setup(NamedTuple):
    """A phase is made from these things."""

    number: int
    format: str
    first_match: int
    entry: Cut
    competition: CompetitionSettings
    settings: PhaseSettings
    is_last: bool
    attendance: Attendance
    sends_everyone: bool = False
    """The next phase has a place for all."""
    options: tuple[Option[Any], ...] = ()
    """The format declares these settings as its own."""
    first_seeds: Mapping[Player, int] = MappingProxyType({})
    """The players had these seeds in the first phase."""
    earlier: Sequence[Match] = ()
    """These matches counted in the phase before."""

    @property
    def is_by_lot(self) -> bool:
        return self.number == 1 and self.competition.seeding is Seeding.RANDOM


class Distance(NamedTuple):
    """A match is played to this length, over this many games."""

    length: int | None
    best_of: int | None

    @property
    def to_win(self) -> int | None:
        """The winner's score comes to this many games or, in a single game, this many points."""
        return self.best_of // 2 + 1 if self.best_of and self.best_of > 1 else self.length


ANY_DISTANCE = Distance(None, None)


class SatOut(NamedTuple):
    """A player had no match in a round."""

    points: Number | None = None
    """The bye is worth this much, or as much as a win if this is None."""
    was_left_over: bool = False
    """No line gives the bye: the round closed with nobody left to play them."""


class ByePoints(NamedTuple):
    """A bye may be worth any of these. One that names no points is a full one."""

    full: Number
    draw: Number
    nothing: Number = 0


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


class Progress(NamedTuple):
    """This is where everyone in a phase stands, leaving aside the next phase."""

    places: dict[Player, int]
    statuses: dict[Player, Status]
    records: dict[Player, Record]


class Fault(NamedTuple):
    """Something is wrong for as long as its cause stands."""

    at: Line | tuple[Option[Any], ...]
    """The fault is reported at this line, or at the latest line that set one of these settings."""
    cause: str
    remedy: str
    is_error: bool = False


class Proposal(NamedTuple):
    """A proposal could be written next. A format gives its entry and remark, and the director adds the rest."""

    entry: Entry
    remark: str | None = None
    line: str | None = None
    """The entry is written like this. There is no line while a match cannot start."""
    sides: tuple[Side, ...] = ()

    @property
    def table(self) -> int | None:
        """A match is called to this table."""
        return self.entry.table if isinstance(self.entry, Start) else None
