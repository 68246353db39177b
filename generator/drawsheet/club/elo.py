"""Works out a club Elo by the formula of backgammon servers, in which a longer match moves the ratings more."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from math import floor, pow, sqrt

from drawsheet.club.archive import PastCompetition, PastEvent
from drawsheet.club.people import Directory, Profile

START = 1500.0


@dataclass
class Rating:
    now: float = START
    matches: int = 0
    after: dict[int, float] = field(default_factory=dict)
    """This holds the rating after each sitting, counted from 1. A sitting is one event's matches of one day."""


def whole(rating: float) -> int:
    return floor(rating + 0.5)


def gain(own: float, other: float, score: float, length: int) -> float:
    """Give the rating points that pass to a side which scored 1, a half or 0."""
    exponent = (other - own) * sqrt(length) / 2000
    chance = 1 / (1 + pow(10, min(exponent, 300)))
    return 4 * sqrt(length) * (score - chance)


def ratings(competitions: Iterable[tuple[PastEvent, PastCompetition]], directory: Directory) -> dict[Profile, Rating]:
    """Rate everyone in order of play. A pair plays at its mean, and each of the two gains or loses the whole amount."""
    matches = sorted(
        ((match.day or date.min, event.order), match.line, match.sides, match.score, match.length)
        for event, competition in competitions
        for match in competition.played
    )
    rated: dict[Profile, Rating] = defaultdict(Rating)
    sittings: dict[object, int] = {}
    for when, _, names, score, length in matches:
        sitting = sittings.setdefault(when, len(sittings) + 1)
        sides = [[rated[person] for person in directory.named(name)] for name in names]
        first, second = (sum(each.now for each in side) / len(side) for side in sides)
        amount = gain(first, second, score, length)
        for side, change in zip(sides, (amount, -amount), strict=True):
            for rating in side:
                rating.now += change
                rating.matches += 1
                rating.after[sitting] = rating.now
    return dict(rated)
