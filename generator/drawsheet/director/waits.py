"""Each waiting match has a place in the queue, and a rough time at which it will have a table."""

from bisect import insort
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from drawsheet.director import clock
from drawsheet.director.queue import Waiting
from drawsheet.engine.event import Event
from drawsheet.model.match import Match

ONE_SITTING = timedelta(hours=10)
"""A match that takes longer was arranged, or adjourned, and says nothing of the pace."""
_ANY_MOMENT = timedelta(minutes=3)
_TOO_FAR_TO_TELL = timedelta(hours=6)
_ENOUGH_TIMED = 3


class Wait(NamedTuple):
    place: int
    """The match has this place among those of all competitions that lack only a table."""
    is_next: bool
    """Some table will be theirs if it is the next to come free."""
    about: datetime | None


def waits(event: Event, queue: Sequence[Waiting], now: datetime) -> dict[Match, Wait]:
    """Estimate the wait of each match that lacks only a table. One with a time in the plan keeps to that."""
    lined_up = [each for each in queue if each.is_next]
    if not lined_up:
        return {}
    floor, pace = event.floor, _pace(event, now)
    tables, made = _coming_free(event, queue, now, pace), {}
    unclaimed = [table for _, table in tables]
    # Nobody can tell when a match will end that has been on for days.
    can_tell = all((clock.played_for(each.match, now) or timedelta()) < ONE_SITTING for each in floor.running)
    for place, each in enumerate(lined_up, 1):
        competition, match = each.competition, each.match
        claimed = {table for table in unclaimed if floor.table_for(competition, match, [table])}
        unclaimed = [table for table in unclaimed if table not in claimed]
        about = None
        if first := next((one for one in tables if floor.table_for(competition, match, [one[1]])), None):
            pause = clock.break_during(event, first[0], first[0])
            begins = pause[1] if pause else first[0]
            tables.remove(first)
            insort(tables, (begins + pace * competition.expected_length(match), first[1]))
            about = rounded_up(begins) if can_tell and begins - now < _TOO_FAR_TO_TELL else None
        if not ((planned := competition.planned(match)) and planned.time is not None):
            made[match] = Wait(place, bool(claimed), about)
    return made


def rounded_up(moment: datetime) -> datetime:
    """Round up to five minutes, so that an estimate looks like one."""
    return moment.replace(second=0, microsecond=0) + timedelta(minutes=-moment.minute % 5)


def _coming_free(event: Event, queue: Sequence[Waiting], now: datetime, pace: float) -> list[tuple[datetime, int]]:
    """List the tables that are taken or promised, soonest first."""
    taken = {each.table: (each.competition, each.match) for each in queue if each.table}
    tables = []
    for table, (competition, match) in [*taken.items(), *event.floor.on_tables().items()]:
        left = pace * competition.expected_length(match) - (clock.played_for(match, now) or timedelta())
        if table in event.floor.numbers:
            tables.append((now + max(left, _ANY_MOMENT), table))
    return sorted(tables)


def _pace(event: Event, now: datetime) -> float:
    """Measure how long matches are taking, as a multiple of the plan."""
    timed = [each for each in clock.timed_matches(event, now) if each.took < ONE_SITTING]
    planned = sum((each.planned for each in timed), timedelta())
    return sum((each.took for each in timed), timedelta()) / planned if len(timed) >= _ENOUGH_TIMED and planned else 1
