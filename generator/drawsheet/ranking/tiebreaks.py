"""Every tie-break has a name, a heading for its column, and a way to work it out."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import inf
from operator import sub
from typing import NamedTuple

from drawsheet.model.outcome import HALF, Number
from drawsheet.model.phrases import Phrase
from drawsheet.ranking.scorecard import Scorecard

Figure = Number | float
"""A higher figure is better. Only an endless ratio is a float."""
_LEAST_SHARE = Fraction(33, 100)


class Tiebreak(NamedTuple):
    words: str
    """These words follow "by", as in "2–3 by wins"."""
    heading: str
    """The heading is empty if the tie-break has no column of its own."""
    figure: Callable[[Scorecard], Figure]
    is_of_scores: bool = False
    is_among_tied: bool = False
    """The tie-break counts only the matches among the tied players."""
    sign: int = 1
    """The figure is multiplied by this to be shown."""


def _ratio(own: Number, other: Number) -> Figure:
    return Fraction(own) / other if other else inf


def _sonneborn_berger(card: Scorecard) -> Figure:
    return sum(card.field.weight(game) * strength for game, strength in zip(card.games, card.strengths, strict=True))


def _progressive(card: Scorecard) -> Figure:
    """Add up the running totals after each round."""
    return sum(game.points * (card.field.rounds + 1 - game.round) for game in card.games)


def _koya(card: Scorecard) -> Figure:
    """Add up the points won against those who have at least half of the most possible."""
    field, games = card.field, (game for game in card.games if game.rivals)
    return sum(game.points for game in games if 2 * field.points_met(game) >= len(game.rivals) * field.most_points)


def _mean(numbers: Sequence[Number]) -> Number:
    return Fraction(sum(numbers), len(numbers)) if numbers else 0


def _share(part: Number, whole: Number) -> Number:
    """Card games put a floor under a share, so that meeting a hopeless opponent costs only so much."""
    return max(Fraction(part) / whole if whole else 0, _LEAST_SHARE)


def _matches_won(card: Scorecard) -> Number:
    return _share(card.field.points[card.player], sum(game.most for game in card.games))


def _games_won(card: Scorecard) -> Number:
    drawn = sum(game.drawn_games for game in card.games)
    return _share(card.score[0] + Fraction(drawn, 3), sum(card.score) + drawn) if card.games else 0


def _of_opponents(share: Callable[[Scorecard], Number]) -> Callable[[Scorecard], Figure]:
    return lambda card: _mean([share(card.field.cards[each]) for game in card.games for each in game.opponents])


_OF_SCORES = [
    Tiebreak(Phrase("difference"), "+/−", lambda card: sub(*card.score), True),
    Tiebreak(Phrase("scored"), Phrase("For"), lambda card: card.score[0], True),
    Tiebreak(Phrase("ratio"), Phrase("Ratio"), lambda card: _ratio(*card.score), True),
    Tiebreak(Phrase("games difference"), Phrase("G +/−"), lambda card: sub(*card.inside_sets), True),
    Tiebreak(Phrase("games ratio"), Phrase("G ratio"), lambda card: _ratio(*card.inside_sets), True),
]
TIEBREAKS = {
    each.words.lower(): each
    for each in (
        Tiebreak(Phrase("wins"), "", lambda card: card.field.wins(card)),
        Tiebreak(Phrase("fewest losses"), "", lambda card: -card.results(0), sign=-1),
        *_OF_SCORES,
        Tiebreak(Phrase("head-to-head"), "", lambda card: sum(game.points for game in card.games), is_among_tied=True),
        *(
            each._replace(words=Phrase("head-to-head {rule}", rule=each.words), is_among_tied=True)
            for each in _OF_SCORES
        ),
        Tiebreak("Buchholz", "Buch", lambda card: sum(card.strengths)),
        Tiebreak("Buchholz Cut 1", "Cut 1", lambda card: sum(card.field.after_cut(card))),
        Tiebreak("Buchholz Median", "Median", lambda card: sum(card.field.after_cut(card)[:-1])),
        Tiebreak("Sonneborn-Berger", "S-B", _sonneborn_berger),
        Tiebreak(Phrase("progressive"), "Prog", _progressive),
        Tiebreak("Koya", "Koya", _koya),
        Tiebreak(Phrase("black games"), Phrase("Black"), lambda card: card.field.black_games(card)),
        Tiebreak(Phrase("average rating"), "ARO", lambda card: int(_mean(card.field.ratings_met(card)) + HALF)),
        Tiebreak("OMW", "OMW", _of_opponents(_matches_won)),
        Tiebreak("GW", "GW", _games_won),
        Tiebreak("OGW", "OGW", _of_opponents(_games_won)),
    )
}
