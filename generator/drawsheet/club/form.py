"""Compares a player's mean of a statistic with their usual level, to see if the difference is more than luck."""

from collections.abc import Iterable, Sequence
from datetime import date
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

from drawsheet.club.archive import PastEvent
from drawsheet.club.people import Directory, Profile
from drawsheet.club.review import FEWEST, Z, is_in_year_before
from drawsheet.model.stats import Statistic
from drawsheet.model.text import fold

FEWEST_NOW = 2
# These are Student's t for a 95% interval, from one degree of freedom upwards.
_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)


class Comparison(NamedTuple):
    statistic: Statistic
    now: Sequence[float]
    usual: Sequence[float]
    """Both lists hold one figure for each match."""

    @property
    def difference(self) -> tuple[float, float] | None:
        """Give the 95% interval of this event's mean less the usual one, or None with too little to go on."""
        now, usual = len(self.now), len(self.usual)
        if now < FEWEST_NOW or usual < FEWEST or len(set(self.usual)) == 1:
            return None
        own, other, freedom = variance(self.now), variance(self.usual), now + usual - 2
        pooled = ((now - 1) * own + (usual - 1) * other) / freedom * (1 / now + 1 / usual)
        # A few matches may be alike by chance, or wilder than usual, so the wider of the two estimates counts.
        reach = student_t(freedom) * sqrt(max(pooled, own / now + other / usual))
        gap = fmean(self.now) - fmean(self.usual)
        return gap - reach, gap + reach

    @property
    def verdict(self) -> str:
        if not self.difference:
            return "too few matches"
        low, high = self.difference
        if low <= 0 <= high:
            return "usual"
        return "better" if (high < 0) == self.statistic.low_is_good else "worse"


def interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Give the 95% interval of the mean, or None if the figures are all alike and so show no spread."""
    if len(set(values)) < 2:
        return None
    reach = student_t(len(values) - 1) * sqrt(variance(values) / len(values))
    return fmean(values) - reach, fmean(values) + reach


def usual_figures(
    person: Profile, statistic: Statistic, events: Iterable[PastEvent], directory: Directory, day: date
) -> list[float]:
    """List the person's figures from the year before this day."""
    return [
        float(figure.value)
        for event in events
        for competition in event.competitions
        for played, figure in competition.figures
        if is_in_year_before(played, day) and fold(figure.statistic.name) == fold(statistic.name)
        if person in directory.named(figure.name)
    ]


def student_t(freedom: int) -> float:
    """Give Student's t for a 95% interval. Past the table, the start of its series is right to a thousandth."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    return Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3
