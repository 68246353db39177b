"""The cut is the line under those who go on to the next phase."""

from collections.abc import Container, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from drawsheet.model.phrases import Phrase, nth
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import Level


class Entrant(NamedTuple):
    """An entrant is a seed of a phase. Until the player is known, the label stands in."""

    player: Player | None
    label: str = ""
    pool: str = ""
    band: int = 0
    """The band is the entrant's place in their pool."""
    is_vacant: bool = False
    """A seed is vacant, and so a bye, once its qualifier has withdrawn."""


class Cut(NamedTuple):
    """A cut says who goes on to the next phase, in seed order, as far as that is known."""

    through: list[Entrant]
    undecided: Sequence[Level] = ()
    out: frozenset[Player] = frozenset()
    room: int = 0
    """A bracket for those who go on has at least this many seats."""
    has_fixed_draw: bool = True
    planned: int = 0
    """This many were meant to go on, before anyone came, went or failed to finish."""
    parts: tuple[int, ...] = ()
    """Where everyone goes on, so many play for the top places, so many for the next, and so on."""
    pools: Mapping[Player, str] = MappingProxyType({})
    keeps_seats: bool = False
    """The draw was laid out before its players were known, so a vacant seat must not close up."""

    @property
    def players(self) -> list[Player]:
        return [entrant.player for entrant in self.through if entrant.player]

    @property
    def is_settled(self) -> bool:
        return all(entrant.player or entrant.is_vacant for entrant in self.through)

    def without_players(self) -> "Cut":
        """Leave only the labels, for a draw that is shown before it is played."""
        labels = (Phrase("bye") if each.is_vacant else each.label or Phrase("a qualifier") for each in self.through)
        through = [each._replace(player=None, label=label) for each, label in zip(self.through, labels, strict=True)]
        return self._replace(through=through)

    def despite_ties(self, favoured: Sequence[Player]) -> "Cut":
        """Give each open place to a player who is level for it: a favoured one, or else the best seed."""
        level = [player for tie in self.undecided for player in tie]
        level.sort(key=lambda player: player not in favoured)
        through = []
        for entrant in self.through:
            fitting = (each for each in level if entrant.pool in ("", self.pools.get(each)))
            if not (entrant.player or entrant.is_vacant) and (player := next(fitting, None)):
                level.remove(player)
                entrant = entrant._replace(player=player)
            through.append(entrant)
        return self._replace(through=through, undecided=[level] if level else [])


def place_in_pool(pool: str, place: int) -> str:
    if place == 1:
        return Phrase("winner of pool {pool}", pool=pool)
    if place == 2:
        return Phrase("runner-up of pool {pool}", pool=pool)
    return Phrase("{place} of pool {pool}", place=nth(place), pool=pool)


def take(levels: Iterable[Level], count: int, gone: Container[Player] = ()) -> tuple[list[Player], Level]:
    """Give the best so many, and any level that the line runs through. Whoever has gone home loses such a tie."""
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
