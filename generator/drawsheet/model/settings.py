"""The settings in force, with their defaults. Each field is a setting's name in lower case."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple, Self

from drawsheet.model.line import Line
from drawsheet.model.outcome import Number, Score
from drawsheet.model.values import (
    Break,
    Consolation,
    EndingLength,
    Money,
    Pairing,
    PlayersFrom,
    Points,
    RankBy,
    Seeding,
    Share,
    Through,
    When,
)

_USUAL_POINTS = Points(1, Fraction(1, 2), 0, 0)
_CONTINUOUS, _FREE, _NOTHING = Pairing(), Money(), Share()
_KIND_OF = {"double elimination": "knockout", "round robin": "pools"}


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
    rooms: tuple[str, ...] = ()
    starts: When | None = None
    rest: int = 0
    pace: Number | None = None
    season: bool = True


@dataclass(frozen=True)
class PhaseSettings(_Settings):
    """None stands for a default that depends on the format or the players."""

    length: tuple[int, ...] = ()
    best_of: tuple[int, ...] = ()
    qualify: Through | None = None
    third_place: bool = False
    consolation: Consolation | None = None
    reconciliation: bool | None = None
    recharge: bool | None = None
    pool_size: int = 4
    pools: int | None = None
    legs: int = 1
    extra_qualifiers: int = 0
    points: Points = _USUAL_POINTS
    tiebreaks: tuple[str, ...] | None = None
    walkover_score: Score | None = None
    withdrawn: bool = False
    """Whether a withdrawn player's results are dropped."""
    rounds: int | None = None
    lives: int = 2
    switch: int | None = None
    pairing: Pairing = _CONTINUOUS
    ending_length: EndingLength | None = None
    heat_size: tuple[int, ...] = ()
    advance: tuple[Through, ...] = ()
    place_points: tuple[Number, ...] = ()
    rank_by: RankBy = RankBy.ROUND
    better: int = 1
    """1 if high scores are better, -1 if low."""
    old_ranking: bool = False
    """No line sets it. See `replay`."""

    def changed(self, setting: Setting) -> Self:
        # "Pools" and "Pool size" say the same thing, so the later one counts.
        return (
            replace(super().changed(setting), pools=None) if setting.field == "pool_size" else super().changed(setting)
        )


class PhaseLines:
    """The phase settings written so far, each perhaps aimed at one phase. Never changed in place."""

    def __init__(self, defaults: PhaseSettings, lines: tuple[tuple[Setting, Line], ...] = ()) -> None:
        self._defaults, self._lines = defaults, lines
        self._made: dict[tuple[int, str], PhaseSettings] = {}

    def and_then(self, setting: Setting, line: Line) -> "PhaseLines":
        others = (each for each in self._lines if (each[0].aim, each[0].title) != (setting.aim, setting.title))
        return PhaseLines(self._defaults, (*others, (setting, line)))

    def of(self, number: int, format_name: str) -> PhaseSettings:
        if (number, format_name) not in self._made:
            settings = self._defaults
            for aim in _aims(number, format_name):
                settings = reduce(PhaseSettings.changed, (each for each, _ in self._lines if each.aim == aim), settings)
            self._made[number, format_name] = settings
        return self._made[number, format_name]

    def setting(self, fields: Sequence[str], number: int, format_name: str) -> list[Line]:
        """The lines that set any of these fields for a phase."""
        return [line for each, line in self._lines if each.field in fields and each.aim in _aims(number, format_name)]

    def idle(self, formats: Sequence[str], used: Sequence[Container[str]]) -> Iterator[tuple[Setting, Line, bool]]:
        """The lines that no phase uses, and whether each is aimed at a phase that there is."""
        for setting, line in self._lines:
            aimed = [used[index] for index, name in enumerate(formats) if setting.aim in _aims(index + 1, name)]
            if not any(setting.field in fields for fields in aimed):
                yield setting, line, bool(aimed)


def _aims(number: int, format_name: str) -> tuple[str | int | None, ...]:
    """Weakest first."""
    return None, _KIND_OF.get(format_name, format_name), format_name, number
