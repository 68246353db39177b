"""A table of standings ranks players by points and tie-breaks, in any format."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from drawsheet.model.outcome import HALF, Number
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import Level, Splits, levels_by, places_of, ruled
from drawsheet.ranking.points import Game
from drawsheet.ranking.scorecard import Field, Scorecard
from drawsheet.ranking.tiebreaks import TIEBREAKS, Figure, Tiebreak


@dataclass(slots=True)
class Row:
    player: Player
    place: int
    figures: dict[str, Number]
    """A row has those of played, won, drawn, lost, for, against, points and lives that apply."""
    tiebreaks: dict[str, Number | None] = field(default_factory=dict)
    split_by: str = ""
    """This tie-break put the row below the one above it."""
    games: Sequence[Game] = ()
    """These matches and byes gave the points."""
    rounds: Sequence[Number | None] | None = None
    """Where there are figures in place of matches, these are the player's, with None for a missed round."""


class Standings(NamedTuple):
    name: str
    title: str
    rows: list[Row]
    through: int = 0
    """This many rows stand above the qualifying line."""


class Ranking:
    """A ranking orders players by points and then by tie-breaks. `games` lists them in seed order."""

    def __init__(
        self,
        games: Mapping[Player, Sequence[Game]],
        adjustments: Mapping[Player, Number],
        tiebreaks: Sequence[str],
        rulings: Sequence[Sequence[Player]],
        last: Container[Player] = (),
        short: Container[Player] = (),
        field: Callable[[Mapping[Player, Sequence[Game]], Mapping[Player, Number]], Field] = Field,
    ) -> None:
        """Those in `short` have played too few matches and come after the rest, and those in `last` after them."""
        self._shown = {name: TIEBREAKS[name] for name in tiebreaks if not TIEBREAKS[name].is_among_tied}
        self._splits = Splits()
        self.points = {each: adjustments.get(each, 0) + sum(game.points for game in games[each]) for each in games}
        self._field = field(games, self.points)
        self.levels: list[Level] = []
        for on_points in levels_by(games, lambda each: (each not in last, each not in short, self.points[each])):
            for level in self._split(on_points, tiebreaks):
                self.levels += self._splits.noting(ruled([level], rulings), "ruling")

    def rows(self) -> list[Row]:
        rows = []
        for player, place in places_of(self.levels).items():
            card = self._field.cards[player]
            won, drawn, lost = card.results(1), card.results(HALF), card.results(0)
            figures: dict[str, Number] = {"played": won + drawn + lost, "won": won, "drawn": drawn, "lost": lost}
            figures["for"], figures["against"] = card.score
            shown = {name: _shown(tiebreak, card) for name, tiebreak in self._shown.items()}
            split_by = self._splits.rule_for(player)
            rows.append(Row(player, place, figures | {"points": self.points[player]}, shown, split_by, card.games))
        return rows

    def _among(self, player: Player, group: set[Player]) -> Scorecard:
        games = [game for game in self._field.cards[player].games if not group.isdisjoint(game.rivals)]
        return Scorecard(player, games, self._field)

    def _split(self, level: Level, tiebreaks: Sequence[str]) -> list[Level]:
        if len(level) == 1 or not tiebreaks:
            return [level]
        run = list(takewhile(lambda name: TIEBREAKS[name].is_among_tied, tiebreaks))
        if run:
            parts = self._head_to_head(level, run)
        else:
            name, cards = tiebreaks[0], self._field.cards
            parts = self._splits.noting(levels_by(level, lambda each: TIEBREAKS[name].figure(cards[each])), name)
        return [each for part in parts for each in self._split(part, tiebreaks[len(run) or 1 :])]

    def _head_to_head(self, level: Level, run: list[str]) -> list[Level]:
        """Apply a run of head-to-head tie-breaks to a group, and again to any smaller group that it leaves level."""
        group = set(level)
        cards = {player: self._among(player, group) for player in level}
        parts = [level]
        for name in run:
            merit: Mapping[Player, Figure] = (
                {player: TIEBREAKS[name].figure(cards[player]) for player in level}
                if TIEBREAKS[name].is_of_scores
                else self._field.head_to_head(cards)
            )
            parts = [each for part in parts for each in self._splits.noting(levels_by(part, merit.__getitem__), name)]
        if len(parts) == 1:
            return parts
        return [each for part in parts for each in (self._head_to_head(part, run) if len(part) > 1 else [part])]


def _shown(tiebreak: Tiebreak, card: Scorecard) -> Number | None:
    figure = tiebreak.figure(card)
    return None if isinstance(figure, float) else tiebreak.sign * figure
