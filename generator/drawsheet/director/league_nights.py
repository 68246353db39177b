"""A competition with `Every` has its playing nights, and this tells the plans made for them from those made by hand."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from drawsheet.director.hall import starts_at
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.model.entries import Plan
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal

_LAST_DAY = datetime(2999, 1, 1)
_FEWEST_DAYS = 3
"""A league's timetable covers at least so many days."""


class Nights:
    """The nights are numbered from 0, and called weeks whatever the gap between them."""

    def __init__(self, event: Event, competition: Competition, now: datetime) -> None:
        if not (first := starts_at(competition, event, now)):
            raise Refusal("A timetable needs to know when play begins.", 'Type it like "Starts: 2026-09-07 19:30".')
        every, skip = competition.settings.every or 1, set(competition.settings.skip)
        turns = (first + timedelta(every * turn) for turn in range((_LAST_DAY - first).days // every))
        self._coming = (night for night in turns if night.date() not in skip)
        self._known: list[datetime] = []

    def start(self, week: int) -> datetime:
        while week >= len(self._known):
            if not (night := next(self._coming, None)):
                raise Refusal("The timetable would run past the year 2998.", 'Check "Starts" and "Every".')
            self._known.append(night)
        return self._known[week]

    def day(self, week: int) -> date:
        return self.start(week).date()

    def week_after(self, moment: datetime) -> int:
        """Give the first week whose night starts after this moment."""
        while not self._known or self._known[-1] <= moment:
            self.start(len(self._known))
        return bisect_right(self._known, moment)

    def week_of(self, day: date) -> int:
        """Give the last week that is played on or before this day, or -1."""
        return self.week_after(datetime.combine(day, time.max)) - 1


def planned_by_timetable(competition: Competition, happenings: list[Happening]) -> set[Match]:
    """Find the matches whose latest `plan` line `timetable` wrote, given what has happened in the competition.

    The file does not say who wrote a line. But `timetable` writes many at once, in order of time, and in a league they
    fall on the same night of several weeks. Any other plan counts as made by hand.
    """
    every, found = competition.settings.every, set[Match]()

    def night(plan: Plan) -> tuple[object, ...]:
        if not (every and plan.day):
            return ()
        return None if every % 7 else plan.day.weekday(), None if plan.table else plan.time

    for run in _written_at_once(happenings):
        found -= run.keys()
        has_weeks = len({plan.day for plan in run.values()}) >= _FEWEST_DAYS
        if len(run) >= len(competition.roster) and (has_weeks or not every):
            ((usual, _),) = Counter(map(night, run.values())).most_common(1)
            found |= {match for match, plan in run.items() if night(plan) == usual}
    return found


def _written_at_once(happenings: list[Happening]) -> Iterator[dict[Match, Plan]]:
    run: dict[Match, Plan] = {}
    last: Happening | None = None
    for each in happenings:
        if not (isinstance(each.entry, Plan) and each.about):
            continue
        if last and (each.about in run or not _follows(last, each)):
            yield run
            run = {}
        run[each.about], last = each.entry, each
    if run:
        yield run


def _follows(above: Happening, below: Happening) -> bool:
    first, second = (each.entry.day if isinstance(each.entry, Plan) else None for each in (above, below))
    is_next_line = below.line.number == above.line.number + 1 and below.line.time == above.line.time
    return is_next_line and (first or date.min) <= (second or date.min)
