"""Players are put in order as a list of levels, which keeps together those whom nothing separates."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from drawsheet.model.sides import Player
from drawsheet.model.values import Seeding

T = TypeVar("T")
Level = list[Player]


class Splits:
    """A table remembers the last rule that put each player below another."""

    def __init__(self) -> None:
        self._rules: dict[Player, str] = {}

    def noting(self, parts: list[Level], rule: str) -> list[Level]:
        """Note that this rule split one level into these parts, and hand them back."""
        for part in parts[1:]:
            self._rules |= dict.fromkeys(part, rule)
        return parts

    def rule_for(self, player: Player) -> str:
        return self._rules.get(player, "")


def levels_by(players: Iterable[T], merit: Callable[[T], Any]) -> list[list[T]]:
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


def places_of(levels: Iterable[list[T]], ahead: int = 0) -> dict[T, int]:
    places: dict[T, int] = {}
    for level in levels:
        places |= dict.fromkeys(level, ahead + len(places) + 1)
    return places


def in_seed_order(players: Iterable[Player], seeding: Seeding, of_equals: Callable[[Player], Any]) -> list[Player]:
    if seeding not in (Seeding.RATING, Seeding.LOWEST_RATING):
        return list(players)
    direction = -1 if seeding is Seeding.RATING else 1
    return sorted(
        players, key=lambda player: (player.rating is None, direction * (player.rating or 0), of_equals(player))
    )
