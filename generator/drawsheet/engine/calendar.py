"""The calendar knows which day an entry's time falls on."""

from datetime import date, datetime, time, timedelta

from drawsheet.model.line import Line

_EVENING, _MORNING = time(18), time(6)


class Calendar:
    def __init__(self) -> None:
        self.first_day: date | None = None
        self._written: date | None = None
        self.day: date | None = None
        self._latest: time | None = None
        self._set_at: dict[int, date] = {}

    def set_day(self, day: date, line: Line) -> None:
        self._set_at[line.number] = day
        self.first_day = self.first_day or day
        self._written, self.day, self._latest = day, day, None

    def day_at(self, line: Line) -> date | None:
        """Give the day on which a line was written, whether or not it has a time."""
        return line.day or next((day for number, day in reversed(self._set_at.items()) if number < line.number), None)

    def place(self, at: time) -> date | None:
        self.day, self._latest = self._day_of(at), at
        return self.day

    def is_on(self, now: datetime) -> bool:
        """Say whether an entry that is timed now can do without a `Date:` line before it."""
        return self._written == self._day_of(now.time()) == now.date()

    def _day_of(self, at: time) -> date | None:
        past_midnight = self._latest is not None and self._latest >= _EVENING and at < _MORNING
        return self.day + timedelta(1) if past_midnight and self.day and self.day < date.max else self.day
