"""A new timetable must fit around the league matches whose plans stay as they are."""

from collections import defaultdict
from collections.abc import Container
from datetime import date, datetime

from drawsheet.engine.applying.plans import to_be_played
from drawsheet.engine.event import Event
from drawsheet.model.match import Match
from drawsheet.model.people import Person


class KeptPlans:
    def __init__(self, event: Event, planned_anew: Container[Match]) -> None:
        self._on: dict[date, list[tuple[datetime, datetime, set[Person | int]]]] = defaultdict(list)
        for competition, match, planned in to_be_played(event):
            if competition.settings.every and planned.day and planned.time is not None and match not in planned_anew:
                start = planned.moment(planned.day)
                held: set[Person | int] = {*match.people, *filter(None, [planned.table])}
                self._on[planned.day].append((start, start + competition.slot(match), held))

    def ends(self) -> set[datetime]:
        return {end for day in self._on.values() for _, end, _ in day}

    def held(self, since: datetime, until: datetime) -> set[Person | int]:
        """Give the people and the tables that are wanted at some time between these moments."""
        day = self._on.get(since.date(), ())
        return {each for start, end, held in day if start < until and since < end for each in held}
