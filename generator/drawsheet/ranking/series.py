"""Players are compared by a series of figures, one for each round, wherever those figures come from."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from drawsheet.model.outcome import HIGH, Finish, Number


class RankBy(StrEnum):
    ROUND = "round"
    TOTAL = "total"
    BEST = "best"
    AVERAGE = "average"


class Series(NamedTuple):
    """These rules rank a player's rounds, each of which is a finish with its place in that round."""

    rank_by: RankBy
    better: int
    place_points: Sequence[Number] = ()

    @property
    def spans_rounds(self) -> bool:
        """Players are compared over all their rounds, and not by the latest alone."""
        return bool(self.place_points) or self.rank_by is not RankBy.ROUND

    def counting(self, rounds: Sequence[Finish]) -> Sequence[Finish]:
        return rounds if self.spans_rounds else rounds[-1:]

    def figure(self, rounds: Sequence[Finish]) -> Number:
        """Work out the one number that a player is ranked by."""
        rounds, scale = self.counting(rounds), self.place_points
        if scale:
            return sum(scale[each.place - 1] for each in rounds if each.counts and each.place <= len(scale))
        values = [each.value for each in rounds if each.value is not None]
        if self.rank_by is RankBy.BEST:
            return max(values, default=0) if self.better == HIGH else min(values, default=0)
        if self.rank_by is RankBy.AVERAGE:
            # A missed round counts as nothing where more is better. Where less is better, it has no figure to add.
            return Fraction(sum(values), len(rounds if self.better == HIGH else values) or 1)
        return sum(values)

    def merit(self, rounds: Sequence[Finish]) -> tuple[int, Number]:
        """Give a key that is highest for whoever has finished most rounds, and then has the best figure."""
        if self.place_points:
            return 0, self.figure(rounds)
        return sum(each.value is not None for each in self.counting(rounds)), self.better * self.figure(rounds)

    def placing(self, rounds: Sequence[Finish]) -> tuple[int, Number]:
        """Give the key that decides places, which is highest for the best player.

        A missed round is worth nothing where more is better, and a best round stands however many others were missed.
        Only where low figures are added up must those who missed a round come after those who did not.
        """
        finished, figure = self.merit(rounds)
        if self.rank_by is RankBy.BEST or self.better == HIGH:
            return min(finished, 1), figure
        return finished, figure
