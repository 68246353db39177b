"""Points and tie-breaks, for pools and Swiss. A pure function of each player's games."""

from collections.abc import Callable, Container, Mapping, Sequence
from fractions import Fraction
from itertools import takewhile
from math import inf
from typing import NamedTuple

from drawsheet.journal.settings.values import HEAD_TO_HEAD
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, Number, Outcome, Score
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.values import Points
from drawsheet.ranking.levels import Level, Row, levels_by, places_of, ruled

HALF = Fraction(1, 2)


class Game(NamedTuple):
    """One match or bye, from one player's side."""

    opponent: Player | None
    share: Number
    """1 for a win, a half for a draw, 0 for a loss."""
    points: Number
    was_played: bool = False
    score: tuple[Number, Number] = (0, 0)
    inside_sets: tuple[Number, Number] = (0, 0)


def game_of(player: Player, match: Match, outcome: Outcome, settings: PhaseSettings) -> Game:
    side, points = match.seats.index(player), settings.points
    won, was_played = outcome.winner == side, outcome.ending in (Ending.PLAYED, Ending.RETIRED)
    total = outcome.total
    if outcome.ending is Ending.WALKOVER and (awarded := settings.walkover_score):
        total = awarded.flipped() if outcome.winner else awarded
    sets = [_games_in(each, side, settings) for each in outcome.sets] if len(outcome.sets) > 1 else ()
    return Game(
        match.players[1 - side],
        1 if won else HALF if outcome.is_draw else 0,
        points.win if won else points.draw if outcome.is_draw else points.loss if was_played else points.walkover_loss,
        was_played,
        _own_first(total, side) if total and None not in total else (0, 0),
        _sums(sets) if sets else (0, 0),
    )


def _games_in(score: Score, side: int, settings: PhaseSettings) -> tuple[Number, Number]:
    """A match tie-break, [10-8], is one game."""
    if score.bracketed and not settings.old_ranking:
        return int(score.leader == side), int(score.leader == 1 - side)
    return _own_first(score, side)


def _own_first(score: Score, side: int) -> tuple[Number, Number]:
    return score.of(side) or 0, score.of(1 - side) or 0


def bye_game(given: Number | None, points: Points) -> Game:
    earned = points.win if given is None else given
    return Game(None, 1 if earned >= points.win else 0 if earned <= max(points.loss, 0) else HALF, earned)


def _sums(pairs: Sequence[tuple[Number, Number]]) -> tuple[Number, Number]:
    return sum(own for own, _ in pairs), sum(other for _, other in pairs)


def _difference(own: Number, other: Number) -> Number:
    return own - other


def _ratio(own: Number, other: Number) -> Number | float:
    return Fraction(own) / other if other else inf


def _count(games: Sequence[Game], share: Number) -> int:
    return sum(game.opponent is not None and game.share == share for game in games)


_FIGURES: dict[str, Callable[[Sequence[Game]], Number | float]] = {
    "": lambda games: sum(game.points for game in games),
    "wins": lambda games: _count(games, 1),
    "fewest losses": lambda games: -_count(games, 0),
    "difference": lambda games: _difference(*_sums([game.score for game in games])),
    "scored": lambda games: _sums([game.score for game in games])[0],
    "ratio": lambda games: _ratio(*_sums([game.score for game in games])),
    "games difference": lambda games: _difference(*_sums([game.inside_sets for game in games])),
    "games ratio": lambda games: _ratio(*_sums([game.inside_sets for game in games])),
}


class Ranking:
    """`games` lists the players in seed order."""

    def __init__(
        self,
        games: Mapping[Player, Sequence[Game]],
        adjustments: Mapping[Player, Number],
        tiebreaks: Sequence[str],
        rulings: Sequence[Sequence[Player]],
        last: Container[Player] = (),
    ) -> None:
        self._games, self._tiebreaks = games, tiebreaks
        self._split_by: dict[Player, str] = {}
        self.points = {each: adjustments.get(each, 0) + sum(game.points for game in games[each]) for each in games}
        self.levels: list[Level] = []
        for on_points in levels_by(games, lambda player: (player not in last, self.points[player])):
            for level in self._split(on_points, tiebreaks):
                self.levels += self._noting(ruled([level], rulings), "ruling")

    def rows(self) -> list[Row]:
        rows = []
        for player, place in places_of(self.levels).items():
            games = self._games[player]
            scored, conceded = _sums([game.score for game in games])
            record: dict[str, Number] = {
                "won": _count(games, 1),
                "drawn": _count(games, HALF),
                "lost": _count(games, 0),
            }
            figures = {"played": sum(record.values()), **record, "for": scored, "against": conceded}
            tiebreaks = {name: self._shown(name, player) for name in self._tiebreaks if HEAD_TO_HEAD not in name}
            split_by = self._split_by.get(player, "")
            rows.append(Row(player, place, figures | {"points": self.points[player]}, tiebreaks, split_by))
        return rows

    def _shown(self, name: str, player: Player) -> Number | None:
        figure = self._figure(name, player)
        return None if isinstance(figure, float) else -figure if name == "fewest losses" else figure

    def _split(self, level: Level, tiebreaks: Sequence[str]) -> list[Level]:
        if len(level) == 1 or not tiebreaks:
            return [level]
        run = list(takewhile(lambda name: HEAD_TO_HEAD in name, tiebreaks))
        if run:
            parts = self._head_to_head(level, run)
        else:
            parts = self._noting(levels_by(level, lambda each: self._figure(tiebreaks[0], each)), tiebreaks[0])
        return [each for part in parts for each in self._split(part, tiebreaks[len(run) or 1 :])]

    def _head_to_head(self, level: Level, run: list[str]) -> list[Level]:
        """The whole run is worked out on this group. Any whom it leaves level go through it again by themselves."""
        group = set(level)
        among = {player: [game for game in self._games[player] if game.opponent in group] for player in level}
        parts = [level]
        for name in run:
            figure = _FIGURES[name.removeprefix(HEAD_TO_HEAD).strip()]
            merit = {player: figure(among[player]) for player in level}
            parts = [each for part in parts for each in self._noting(levels_by(part, merit.__getitem__), name)]
        if len(parts) == 1:
            return parts
        return [each for part in parts for each in (self._head_to_head(part, run) if len(part) > 1 else [part])]

    def _noting(self, parts: list[Level], name: str) -> list[Level]:
        """Remember the last rule that put each player below another."""
        for part in parts[1:]:
            self._split_by |= dict.fromkeys(part, name)
        return parts

    def _figure(self, name: str, player: Player) -> Number | float:
        games = self._games[player]
        if name in _FIGURES:
            return _FIGURES[name](games)
        strengths = [self.points[game.opponent if game.opponent and game.was_played else player] for game in games]
        if name == "sonneborn-berger":
            return sum(game.share * strength for game, strength in zip(games, strengths, strict=True))
        return sum(strengths) - (min(strengths, default=0) if name == "buchholz cut 1" else 0)
