"""The settings in force, with their defaults. A field is named after its setting."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Self, TypeVar

from drawsheet.model.categories import CategoryPrizes
from drawsheet.model.outcome import Number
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
    """The one phase that it is meant for: a format's name, or a phase's number."""
    tables: frozenset[int] = frozenset()
    """The tables that it is about."""
    word: str = "table"
    """Or court, board or pitch."""
    option: "Option[Any] | None" = None
    """Of a phase's setting."""

    @property
    def slot(self) -> tuple[object, ...]:
        """A later setting takes the place of one with the same."""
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
    stats: tuple[Statistic, ...] = ()
    rooms: tuple[str, ...] = ()
    starts: When | None = None
    rest: int = 0
    pace: Number | None = None
    season: bool = True
    slot: int | None = None
    every: int | None = None
    """Days from one round to the next."""
    skip: tuple[date, ...] = ()

    def changed(self, setting: Setting) -> Self:
        if not isinstance(setting.value, CategoryPrizes):
            return super().changed(setting)
        lists = {fold(each.title): each for each in (*self.category_prizes, setting.value)}
        return replace(self, category_prizes=tuple(each for each in lists.values() if each.amounts))


class Changes(Enum):
    """How deep a phase's setting goes."""

    NOTHING = auto()
    PLAN = auto()
    """The matches. A phase that has not opened is laid out anew."""
    CUT = auto()
    """Who goes on, so it is too late once the next phase has opened."""
    DRAW = auto()
    """It is too late once its own phase has opened."""


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    """A setting that a format declares."""

    title: str
    read: Callable[[str], T]
    default: T
    changes: Changes = Changes.NOTHING
    overrules: str = ""
    """The title of another way to say the same."""
    only: tuple[T, ...] = ()
    """The values that this format takes, if another format takes more. Any other counts as the default."""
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
