"""Every tie-break: its name, its column's heading, and how it is worked out."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import inf
from operator import sub
from typing import NamedTuple

from drawsheet.model.outcome import Number
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.ranking.points import Game, sums

Figure = Number | float
"""Higher is better. Only an endless ratio is a float."""


class Scorecard(NamedTuple):
    """What a tie-break may look at."""

    player: Player
    games: Sequence[Game]
    points: Mapping[Player, Number]

    def results(self, share: Number) -> int:
        """How many wins, draws or losses. A bye is none of them."""
        return [game.share for game in self.games if game.opponents].count(share)

    @property
    def score(self) -> tuple[Number, Number]:
        return sums([game.score for game in self.games])

    @property
    def inside_sets(self) -> tuple[Number, Number]:
        return sums([game.inside_sets for game in self.games])

    @property
    def strengths(self) -> list[Number]:
        """Each opponent's points. A bye or a walkover counts as an opponent with one's own."""
        return [self.points[game.opponents[0] if game.was_played else self.player] for game in self.games]


class Tiebreak(NamedTuple):
    words: str
    """As in "2–3 by wins"."""
    heading: str
    """Empty if it has no column of its own."""
    figure: Callable[[Scorecard], Figure]
    is_of_scores: bool = False
    is_among_tied: bool = False
    """It counts only the matches among the tied players."""
    sign: int = 1
    """To show it with."""


def _ratio(own: Number, other: Number) -> Figure:
    return Fraction(own) / other if other else inf


def _sonneborn_berger(card: Scorecard) -> Figure:
    return sum(game.share * strength for game, strength in zip(card.games, card.strengths, strict=True))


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
        Tiebreak(Phrase("wins"), "", lambda card: card.results(1)),
        Tiebreak(Phrase("fewest losses"), "", lambda card: -card.results(0), sign=-1),
        *_OF_SCORES,
        Tiebreak(Phrase("head-to-head"), "", lambda card: sum(game.points for game in card.games), is_among_tied=True),
        *(
            each._replace(words=Phrase("head-to-head {rule}", rule=each.words), is_among_tied=True)
            for each in _OF_SCORES
        ),
        Tiebreak("Buchholz", "Buch", lambda card: sum(card.strengths)),
        Tiebreak("Buchholz Cut 1", "Cut 1", lambda card: sum(sorted(card.strengths)[1:])),
        Tiebreak("Sonneborn-Berger", "S-B", _sonneborn_berger),
    )
}
