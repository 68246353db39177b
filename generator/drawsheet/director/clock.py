"""The clock tells how long matches take against the plan, and when the breaks are."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending
from drawsheet.model.values import Break

Span = tuple[datetime, datetime]
_SLOW = 1.5
"""A match is slow once it has run for so many times its expected length."""


class Timed(NamedTuple):
    """A match that was played out between a timed start and a timed result took this long."""

    took: timedelta
    planned: timedelta


def moment_of(line: Line | None, now: datetime) -> datetime | None:
    """Give the moment of a timed line. In a file without a date, a time is taken to be today's."""
    return None if not line or line.time is None else line.moment or datetime.combine(now.date(), line.time)


def played_for(match: Match, now: datetime) -> timedelta | None:
    began = moment_of(match.started, now)
    return now - began if began and began <= now else None


def is_slow(competition: Competition, match: Match, now: datetime) -> bool:
    return (played_for(match, now) or timedelta()) > _SLOW * competition.expected_length(match)


def timed_matches(event: Event, now: datetime) -> Iterator[Timed]:
    for competition in event.competitions:
        for match in competition.matches:
            began, ended = moment_of(match.started, now), moment_of(match.ended, now)
            if began and ended and began < ended and match.outcome and match.outcome.ending is Ending.PLAYED:
                yield Timed(ended - began, competition.expected_length(match))


def time_in_play(event: Event, now: datetime) -> timedelta:
    """Measure for how long at least one match has been running."""
    matches = (match for competition in event.competitions for match in competition.matches if match.started)
    spans = [
        (moment_of(match.started, now), moment_of(match.ended, now) if match.outcome else now) for match in matches
    ]
    total, covered = timedelta(), datetime.min
    for began, ended in sorted((began, ended) for began, ended in spans if began and ended):
        total += max(ended - max(began, covered), timedelta())
        covered = max(covered, ended)
    return total


def break_during(event: Event, start: datetime, end: datetime) -> Span | None:
    """Find the first daily break that overlaps this stretch, which is at most a day long."""
    spans = _breaks_around(start.date(), event.settings.breaks)
    return next((span for span in spans if span[0] <= end and start < span[1]), None)


@lru_cache(maxsize=16)
def _breaks_around(day: date, breaks: tuple[Break, ...]) -> list[Span]:
    return sorted(
        (datetime.combine(on, each.start), datetime.combine(on + timedelta(each.end < each.start), each.end))
        for each in breaks
        for on in (day - timedelta(1), day, day + timedelta(1))
    )
