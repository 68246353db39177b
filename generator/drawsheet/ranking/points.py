"""What each match and each bye is worth to one player."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel, Ending, Number, Score
from drawsheet.model.sides import Player
from drawsheet.model.values import Points

HALF = Fraction(1, 2)


class Game(NamedTuple):
    """One match or bye, from one player's side."""

    opponents: tuple[Player, ...]
    share: Number
    """1 for a win, a half for a draw, 0 for a loss."""
    points: Number
    was_played: bool = False
    score: tuple[Number, Number] = (0, 0)
    inside_sets: tuple[Number, Number] = (0, 0)


class Scoring(NamedTuple):
    points: Points
    walkover_score: Score | None = None
    old_ranking: bool = False

    def games(self, player: Player, matches: Iterable[Match]) -> list[Game]:
        return [self._game(player, match, match.outcome) for match in matches if isinstance(match.outcome, Duel)]

    def bye(self, given: Number | None) -> Game:
        earned = self.points.win if given is None else given
        return Game((), 1 if earned >= self.points.win else 0 if earned <= max(self.points.loss, 0) else HALF, earned)

    def _game(self, player: Player, match: Match, duel: Duel) -> Game:
        side, points, total = match.seat_of(player), self.points, duel.total
        won, was_played = duel.winner == side, duel.ending in (Ending.PLAYED, Ending.RETIRED)
        if duel.ending is Ending.WALKOVER and self.walkover_score:
            total = self.walkover_score.flipped() if duel.winner else self.walkover_score
        return Game(
            (other,) if isinstance(other := match.seats[1 - side], Player) else match.sides[1 - side].players,
            1 if won else HALF if duel.is_draw else 0,
            points.win if won else points.draw if duel.is_draw else points.loss if was_played else points.walkover_loss,
            was_played,
            _own_first(total, side) if total and None not in total else (0, 0),
            sums([self._games_in(each, side) for each in duel.sets]) if len(duel.sets) > 1 else (0, 0),
        )

    def _games_in(self, score: Score, side: int) -> tuple[Number, Number]:
        """A match tie-break, [10-8], is one game."""
        if score.bracketed and not self.old_ranking:
            return int(score.leader == side), int(score.leader == 1 - side)
        return _own_first(score, side)


def sums(pairs: Sequence[tuple[Number, Number]]) -> tuple[Number, Number]:
    return sum(own for own, _ in pairs), sum(other for _, other in pairs)


def _own_first(score: Score, side: int) -> tuple[Number, Number]:
    return score.of(side) or 0, score.of(1 - side) or 0
