"""Each match and each bye is worth some points to each of its players."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from drawsheet.model.match import Match
from drawsheet.model.outcome import HALF, Ending, Number, Outcome, Score
from drawsheet.model.sides import Player
from drawsheet.model.values import Points


class Game(NamedTuple):
    """A game is one match or bye, as one player had it."""

    opponents: tuple[Player, ...]
    share: Number
    """The share is 1 for a win, a half for a draw and 0 for a loss."""
    points: Number
    was_played: bool = False
    score: tuple[Number, Number] = (0, 0)
    inside_sets: tuple[Number, Number] = (0, 0)
    round: int = 0
    seat: int = 0
    most: Number = 0
    """A win would have given this many points."""
    drawn_games: int = 0
    was_missed: bool = False
    """The player chose not to play: they lost by walkover, or asked for a bye that is worth less than a win."""
    rivals: tuple[Player, ...] = ()
    """One player stands for each other seat, so that partners count as one opponent in a tie-break."""


class Scoring(NamedTuple):
    points: Points
    walkover_score: Score | None = None
    bye_score: Score | None = None
    best_of: int | None = None

    def games(self, player: Player, matches: Iterable[Match]) -> list[Game]:
        return [self._game(player, match, match.outcome) for match in matches if match.outcome]

    def bye(self, given: Number | None, round_: int = 0) -> Game:
        """Score a bye. One that was given no points of its own is the bye that the pairing gave."""
        points = self.points
        usual = points.win if points.bye is None else points.bye
        earned = usual if given is None else given
        share = 1 if earned >= points.win else 0 if earned <= max(points.loss, 0) else HALF
        score = _own_first(self.bye_score, 0) if self.bye_score and given is None else (0, 0)
        earned, was_missed = earned + points.scored * score[0], given is not None and share != 1
        return Game((), share, earned, score=score, round=round_, most=points.win, was_missed=was_missed)

    def _game(self, player: Player, match: Match, outcome: Outcome) -> Game:
        seat, total, points = match.seat_of(player), self._total(outcome), self.points
        share, was_played = outcome.share(seat), outcome.took_part(seat)
        if total:
            score = (0, 0) if None in total else _own_first(total, seat)
        else:
            best_other = next(each for each in outcome.in_order if each != seat)
            score = outcome.figure(seat) or 0, outcome.figure(best_other) or 0
        earned = self._earned(outcome, share, total) if was_played or share else points.walkover_loss
        if points.scored or points.played:
            earned += points.scored * score[0] + (points.played if was_played else 0)
        opponents: tuple[Player, ...] = ()
        rivals: tuple[Player, ...] = ()
        for other, side in enumerate(match.sides):
            if other != seat:
                opponents, rivals = opponents + side.players, rivals + side.players[:1]
        inside = sums([self._games_in(each, seat) for each in outcome.sets]) if len(outcome.sets) > 1 else (0, 0)
        most, drawn, missed = points.win, total.drawn if total else 0, not (was_played or share)
        return Game(opponents, share, earned, was_played, score, inside, match.round, seat, most, drawn, missed, rivals)

    def _total(self, outcome: Outcome) -> Score | None:
        """Give the score as the table counts it, which may be an awarded one after a walkover or a retirement."""
        total = outcome.total
        if outcome.ending is Ending.WALKOVER and self.walkover_score:
            return self.walkover_score.flipped() if outcome.winner else self.walkover_score
        if outcome.ending is Ending.RETIRED and self.points.retired_loss is not None and self.best_of:
            needed, lost = self.best_of // 2 + 1, total.of(0 if outcome.winner else 1) if total else None
            # A score as high as that is of one unfinished game, and not of sets.
            awarded = Score(needed, lost if lost and lost < needed else 0)
            return awarded.flipped() if outcome.winner else awarded
        return total

    def _earned(self, outcome: Outcome, share: Number, total: Score | None) -> Number:
        points = self.points
        if share is HALF:
            return points.draw
        if outcome.ending is Ending.RETIRED and not share:
            return points.loss if points.retired_loss is None else points.retired_loss
        if outcome.ending is not Ending.PLAYED:
            return points.win
        after_tiebreak, narrow = (
            (points.tiebreak_win, points.narrow_win) if share else (points.tiebreak_loss, points.narrow_loss)
        )
        # A match that was played out has marks only after extra time or a decider.
        if after_tiebreak is not None and outcome.marks:
            return after_tiebreak
        if narrow and total and None not in total and max(total.numbers) - min(total.numbers) <= narrow.within:
            return narrow.points
        return points.win if share else points.loss

    def _games_in(self, score: Score, side: int) -> tuple[Number, Number]:
        """A match tie-break, [10-8], is one game."""
        if score.bracketed:
            return int(score.leader == side), int(score.leader == 1 - side)
        return _own_first(score, side)


def sums(pairs: Sequence[tuple[Number, Number]]) -> tuple[Number, Number]:
    return sum(own for own, _ in pairs), sum(other for _, other in pairs)


def _own_first(score: Score, side: int) -> tuple[Number, Number]:
    return score.of(side) or 0, score.of(1 - side) or 0
