"""Holds the settings in force, with their defaults. Each field is named after its setting."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Self, TypeVar

from drawsheet.model.categories import CategoryPrizes
from drawsheet.model.outcome import Number
from drawsheet.model.referees import NO_REFEREES, Referees
from drawsheet.model.rubbers import Turn
from drawsheet.model.stats import Statistic
from drawsheet.model.text import fold
from drawsheet.model.values import Break, Money, PlayersFrom, Seeding, Share, When

T = TypeVar("T")
_FREE, _NOTHING = Money(), Share()


class Scope(Enum):
    EVENT = "event"
    FLOOR = "floor"
    COMPETITION = "competition"
    PHASE = "phase"


class Setting(NamedTuple):
    title: str
    scope: Scope
    value: object
    aim: str | int | None = None
    """A setting that is meant for one phase has that phase's format or number here."""
    tables: frozenset[int] = frozenset()
    """A line like "Table 3: Stream" is about these tables."""
    word: str = "table"
    """The line called the tables by this word: table, court, board or pitch."""
    option: "Option[Any] | None" = None
    """A phase's setting was declared by its format as this option."""

    @property
    def slot(self) -> tuple[object, ...]:
        """Say what the setting fills. A later setting with the same slot takes its place."""
        return self.aim, self.field, self.value if self.option and self.option.adds_up else None

    @property
    def field(self) -> str:
        return self.title.lower().replace(" ", "_")


@dataclass(frozen=True)
class _Settings:
    def changed(self, setting: Setting) -> Self:
        values: dict[str, Any] = {setting.field: setting.value}
        return replace(self, **values)


@dataclass(frozen=True)
class EventSettings(_Settings):
    title: str = ""
    venue: str = ""
    federation: str = ""
    arbiter: str = ""
    time_zone: str = ""
    message: str = ""
    rotate: int | None = None
    breaks: tuple[Break, ...] = ()
    theme: str = "dark"
    accent: str | None = None
    logo: str = ""
    language: str = "en"


@dataclass(frozen=True)
class CompetitionSettings(_Settings):
    format: tuple[str, ...] = ("knockout",)
    seeding: Seeding = Seeding.LISTED
    keep_apart: bool = False
    most_players: int | None = None
    highest_score: int | None = None
    name_letters: int | None = None
    players_from: PlayersFrom | None = None
    fee: Money = _FREE
    retention: Share = _NOTHING
    prizes: tuple[Share, ...] = ()
    consolation_prizes: tuple[Share, ...] = ()
    category_prizes: tuple[CategoryPrizes, ...] = ()
    club_points: tuple[Number, ...] = ()
    stats: tuple[Statistic, ...] = ()
    rubbers: tuple[Turn, ...] = ()
    team_score: str = "rubbers"
    rooms: tuple[str, ...] = ()
    starts: When | None = None
    rest: int = 0
    referees: Referees = NO_REFEREES
    pace: Number | None = None
    season: bool = True
    slot: int | None = None
    every: int | None = None
    """This many days pass from one round to the next."""
    skip: tuple[date, ...] = ()

    def changed(self, setting: Setting) -> Self:
        if isinstance(setting.value, Referees):
            return replace(self, referees=setting.value)
        if not isinstance(setting.value, CategoryPrizes):
            return super().changed(setting)
        lists = {fold(each.title): each for each in (*self.category_prizes, setting.value)}
        return replace(self, category_prizes=tuple(each for each in lists.values() if each.amounts))


class Changes(Enum):
    """This says what a phase's setting changes, and so how late it may still be set."""

    NOTHING = auto()
    MATCHES = auto()
    """It changes the matches, so a phase that has not opened is laid out anew."""
    CUT = auto()
    """It changes who goes on, so it is too late once the next phase has opened."""
    DRAW = auto()
    """It changes the draw, so it is too late once its own phase has opened."""


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    """A format declares each of its settings as one of these."""

    title: str
    read: Callable[[str], T]
    default: T
    changes: Changes = Changes.NOTHING
    overrules: str = ""
    """Setting this option cancels the one with this title, which says the same in another way."""
    only: Container[T] = ()
    """This format takes only these values, though another takes more. Any other counts as the default."""
    adds_up: bool = False
    """Its value is a tuple, and each line adds to it."""


@dataclass(frozen=True)
class PhaseSettings:
    values: Mapping[str, Any]

    def __getitem__(self, option: Option[T]) -> T:
        value: T = self.values.get(option.title, option.default)
        return option.default if option.only and value not in option.only else value

    def changed(self, option: Option[Any], value: object) -> "PhaseSettings":
        if option.adds_up and isinstance(value, tuple):
            value = self[option] + value
        others = {title: each for title, each in self.values.items() if title != option.overrules}
        return replace(self, values=others | {option.title: value})
