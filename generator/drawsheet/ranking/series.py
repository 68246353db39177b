"""Players are compared by a series of figures, one for each round, wherever those figures come from."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from drawsheet.model.outcome import HIGH, Finish, Number
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player

COUNTBACK, BEST_SCORES, LAST_ROUND = "countback", "best scores", "last round"
SERIES_TIEBREAKS = {
    COUNTBACK: Phrase("countback"),
    BEST_SCORES: Phrase("best scores"),
    LAST_ROUND: Phrase("last round"),
}
Key = tuple[Number, ...]
"""A key is highest for the best player."""


class RankBy(StrEnum):
    ROUND = "round"
    TOTAL = "total"
    BEST = "best"
    AVERAGE = "average"


class Handicap(StrEnum):
    SUBTRACT = "subtract"
    ADD = "add"
    ADD_EACH_ROUND = "add each round"


class Count(NamedTuple):
    """Either the best so many rounds count, or all but so many."""

    best: int | None = None
    all_but: int = 0

    def of(self, rounds: int) -> int:
        return min(rounds, self.best or max(1, rounds - self.all_but))


class Tally(NamedTuple):
    """A tally is what one player's rounds come to."""

    worths: list[Number | None]
    """Each round is worth its figure or its points. A missed one is worth None where less is better."""
    counted: Sequence[int]
    """The rounds with these indices count."""
    gross: Number
    handicap: Number
    """The handicap adds this to the total."""
    figure: Number
    """This is the one number that the player is ranked by."""
    finished: int
    """So many of the rounds that count have a figure, or one that stands in for it."""
    has_figure: bool


class Series(NamedTuple):
    """These rules rank a player's rounds, each of which is a finish with its place in that round."""

    rank_by: RankBy
    better: int
    place_points: Sequence[Number] = ()
    counting: Count | None = None
    missed: Number | None = None
    handicap: Handicap | None = None
    tiebreaks: Sequence[str] = ()

    @property
    def spans_rounds(self) -> bool:
        """Players are compared over all their rounds, and not by the latest alone."""
        return bool(self.place_points) or self.rank_by is not RankBy.ROUND

    @property
    def _sign(self) -> int:
        """More points are better, even in a race."""
        return HIGH if self.place_points else self.better

    @property
    def _takes_the_best(self) -> bool:
        return self.rank_by is RankBy.BEST and not self.place_points

    def tally(self, rounds: Sequence[Finish], player: Player, adjustment: Number = 0) -> Tally:
        worths = [self._worth(each) if each.value is None or self.place_points else each.value for each in rounds]
        counted: Sequence[int] = range(len(rounds))
        if not self.spans_rounds:
            counted = counted[-1:]
        elif self.counting:
            counted = self._best_first(worths, counted)[: self.counting.of(len(rounds))]
        values = [worth for index in counted if (worth := worths[index]) is not None]
        added = [self._sign * max(self._sign * each for each in values)] if values and self._takes_the_best else values
        own = rounds if self.spans_rounds else rounds[-1:]
        has_figure = any(each.counts if self.place_points else each.value is not None for each in own)
        gross, handicap = sum(added), self._handicap_of(player, len(added)) if has_figure else 0
        figure = gross + handicap + adjustment
        if self.rank_by is RankBy.AVERAGE and not self.place_points and added:
            gross, handicap, figure = (Fraction(each) / len(added) for each in (gross, handicap, figure))
        return Tally(worths, counted, gross, handicap, figure, len(values), has_figure)

    def _worth(self, finish: Finish) -> Number | None:
        """Say what a round is worth where its figure does not say so itself."""
        if self.place_points:
            points = sum(self.place_points[finish.place - 1 :][: finish.sharing]) if finish.counts else 0
            return Fraction(points) / finish.sharing if points and finish.sharing > 1 else points
        if self.missed is not None:
            return self.missed
        return 0 if self.better == HIGH and not self._takes_the_best else None

    def _handicap_of(self, player: Player, rounds: int) -> Number:
        if not (self.handicap and (written := player.handicap)):
            return 0
        size = int(written) if written.isdigit() else Fraction(written)
        if self.handicap is Handicap.SUBTRACT:
            # A golfer of +2 is better than scratch, and gives two strokes back.
            return size if written.startswith("+") else -size
        return size * rounds if self.handicap is Handicap.ADD_EACH_ROUND else size

    def _merit_of(self, worth: Number | None) -> Key:
        return (0, 0) if worth is None else (1, self._sign * worth)

    def _best_first(self, worths: list[Number | None], indices: Sequence[int]) -> list[int]:
        return sorted(indices, key=lambda index: self._merit_of(worths[index]), reverse=True)

    def figure(self, rounds: Sequence[Finish], player: Player) -> Number:
        return self.tally(rounds, player).figure

    def merit(self, rounds: Sequence[Finish], player: Player) -> Key:
        """Give the key by which heats are dealt: most rounds finished, and then the best figure.

        No line of the file records that dealing, so it stays the same however level players share their points.
        """
        if self.place_points:
            return 0, self.figure([each._replace(sharing=1) for each in rounds], player)
        finished = sum(each.value is not None for each in (rounds if self.spans_rounds else rounds[-1:]))
        return finished, self.better * self.figure(rounds, player)

    def placing(self, rounds: Sequence[Finish], player: Player) -> Key:
        """Give the key that decides places, with the tie-breaks."""
        tally = self.tally(rounds, player)
        return (*self.standing(tally), *(part for name in self.tiebreaks for part in self.tiebreak(name, tally)))

    def standing(self, tally: Tally) -> Key:
        """Give the key that decides places before any tie-break.

        A missed round is worth nothing where more is better, and a best round stands however many others were missed.
        Only where low figures are added up must those who missed a round come after those who did not.
        """
        if not tally.has_figure:
            return 0, 0
        return 1 if self._takes_the_best or self._sign == HIGH else tally.finished, self._sign * tally.figure

    def falls_short(self, tally: Tally) -> bool:
        """Say whether a missed round leaves the sum too low to be compared with the others."""
        return tally.finished < len(tally.counted) and not self._takes_the_best

    def tiebreak(self, name: str, tally: Tally) -> Key:
        """Give the key of one tie-break. One that is not about a series separates nobody here."""
        worths = tally.worths
        if not tally.has_figure or name not in SERIES_TIEBREAKS:
            return ()
        if name == COUNTBACK:
            lengths = (max(1, len(worths) // part) for part in (2, 3, 6, len(worths)))
            return tuple(part for length in lengths for part in self._over_the_last(length, tally))
        order = self._best_first(worths, tally.counted) if name == BEST_SCORES else range(len(worths))[::-1]
        return tuple(part for index in order for part in self._merit_of(worths[index]))

    def _over_the_last(self, length: int, tally: Tally) -> Key:
        """Add up the last so many rounds, with their share of the handicap."""
        values = [each for each in tally.worths[-length:] if each is not None]
        is_for_one_round = self.rank_by in (RankBy.AVERAGE, RankBy.BEST) and not self.place_points
        shared_by = len(tally.counted) if self.handicap is Handicap.ADD_EACH_ROUND else len(tally.worths)
        parts = 1 if is_for_one_round else shared_by
        return len(values), Fraction(self._sign * (sum(values) * parts + length * tally.handicap), parts)
