"""A table of any format, ties and rulings, and the line under those who go through."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from drawsheet.model.outcome import Number
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player

Level = list[Player]
"""Players whom nothing separates, in seed order."""


@dataclass(slots=True)
class Row:
    player: Player
    place: int
    figures: dict[str, Number]
    """Those of played, won, drawn, lost, for, against, points and lives that apply."""
    tiebreaks: dict[str, Number | None] = field(default_factory=dict)
    split_by: str = ""
    """The tie-break that put this row below the one above it."""


class Standings(NamedTuple):
    name: str
    title: str
    rows: list[Row]
    through: int = 0
    """How many rows stand above the qualifying line."""


class Entrant(NamedTuple):
    """A seed of a phase. Until the player is known, the label stands in."""

    player: Player | None
    label: str = ""
    pool: str = ""
    band: int = 0
    """The place in that pool."""
    is_vacant: bool = False
    """Its qualifier has withdrawn, so it is a bye."""


class Cut(NamedTuple):
    """Who goes on to the next phase, as far as that is known."""

    through: list[Entrant]
    """In seed order."""
    undecided: Sequence[Level] = ()
    out: frozenset[Player] = frozenset()
    room: int = 0
    """The least size of a bracket for them."""
    has_fixed_draw: bool = True
    planned: int = 0
    """How many were meant to go on, before anyone came, went or failed to finish."""

    @property
    def players(self) -> list[Player]:
        return [entrant.player for entrant in self.through if entrant.player]

    @property
    def is_settled(self) -> bool:
        return all(entrant.player or entrant.is_vacant for entrant in self.through)


def levels_by(players: Iterable[Player], merit: Callable[[Player], Any]) -> list[Level]:
    """Highest merit first."""
    merits = {player: merit(player) for player in players}
    return [list(level) for _, level in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.get)]


def ruled(levels: Iterable[Level], rulings: Sequence[Sequence[Player]]) -> list[Level]:
    """The latest ruling that names two of a level puts those it names first, in its order."""
    result: list[Level] = []
    for level in levels:
        rest = dict.fromkeys(level)
        for ruling in reversed(rulings):
            if len(rest) < 2:
                break
            if len(order := [player for player in ruling if player in rest]) > 1:
                for player in order:
                    result.append([player])
                    del rest[player]
        result += [list(rest)] if rest else []
    return result


def places_of(levels: Iterable[Level], ahead: int = 0) -> dict[Player, int]:
    places: dict[Player, int] = {}
    for level in levels:
        places |= dict.fromkeys(level, ahead + len(places) + 1)
    return places


def take(levels: Iterable[Level], count: int, gone: Container[Player] = ()) -> tuple[list[Player], Level]:
    """The best so many, and the level that the line runs through, if any. Who has gone home loses such a tie."""
    through: list[Player] = []
    for level in levels:
        room = count - len(through)
        if len(level) > room:
            present = [player for player in level if player not in gone]
            if room and len(present) > room:
                return through, present
            return through + sorted(level, key=gone.__contains__)[:room], []
        through += level
    return through, []


def cut_at(levels: list[Level], count: int, gone: Container[Player]) -> Cut:
    through, tied = take(levels, count, gone)
    waiting = [Entrant(None, Phrase("to be decided"))] * (count - len(through) if tied else 0)
    out = frozenset(player for level in levels for player in level) - {*through, *tied}
    return Cut([*map(Entrant, through), *waiting], [tied] if tied else [], out)
