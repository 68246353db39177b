"""One player's share of wins against their usual share, and whether the difference is more than luck."""

from collections.abc import Iterable
from datetime import date
from math import hypot, sqrt
from typing import NamedTuple

from drawsheet.club.archive import PastEvent
from drawsheet.club.people import Directory, Person

DAYS, FEWEST = 365, 5
_Z = 1.959964


class Form(NamedTuple):
    wins: float
    """A draw is half a win."""
    matches: int

    @property
    def value(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which holds up with few matches and with no wins or no losses."""
        middle = self.wins + _Z**2 / 2
        reach = _Z * sqrt(self.wins * (1 - self.value) + _Z**2 / 4)
        return max(0, (middle - reach) / (self.matches + _Z**2)), min(1, (middle + reach) / (self.matches + _Z**2))


def share_of(scores: Iterable[float]) -> Form:
    listed = list(scores)
    return Form(sum(listed), len(listed))


def usual_share(person: Person, events: Iterable[PastEvent], directory: Directory, day: date) -> Form:
    """In the year before the day."""
    return share_of(
        score
        for event in events
        for competition in event.competitions
        for match in competition.played
        if match.day and 0 < (day - match.day).days <= DAYS
        for name, score in zip(match.sides, (match.score, 1 - match.score), strict=True)
        if person in directory.named(name)
    )


def difference(now: Form, usual: Form) -> tuple[float, float]:
    """Newcombe's 95% interval, made from the two Wilson intervals."""
    (low, high), (usual_low, usual_high), gap = now.interval, usual.interval, now.value - usual.value
    return gap - hypot(now.value - low, usual_high - usual.value), gap + hypot(
        high - now.value, usual.value - usual_low
    )


def verdict(now: Form, usual: Form) -> str:
    if usual.matches < FEWEST or not now.matches:
        return "too few matches"
    low, high = difference(now, usual)
    return "better" if low > 0 else "worse" if high < 0 else "usual"
