"""Each team of a dated event gets a calendar file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from drawsheet.director.sure_seats import label
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.entries import Delay, Plan, Postpone
from drawsheet.pages import words
from drawsheet.pages.plans import Fixture, by_team
from drawsheet.pages.templating import digest
from drawsheet.reports.language import _, said

_MOST_LETTERS = 32
# Calendars demand a time of making. A true one would change every file at every build.
_MADE = datetime(2026, 1, 1, tzinfo=UTC)


class Calendars(NamedTuple):
    names: dict[str, str]
    """A team's folded name gives the name of its file."""
    files: dict[str, str]


class _Appointment(NamedTuple):
    uid: str
    sequence: int
    summary: str
    start: date
    length: timedelta
    location: str
    description: str
    is_off: bool


def calendars(event: Event, planned: Sequence[Fixture]) -> Calendars:
    if not planned:
        return Calendars({}, {})
    diary = _Diary(event)
    booked = {each.match: made for each in planned if (made := diary.appointment(each))}
    teams = by_team(each for each in planned if each.match in booked)
    names = _file_names(teams)
    files = {
        names[key]: _written(words.dotted(own[0][0].name, event.title), tuple(booked[each.match] for _, each in own))
        for key, own in teams.items()
    }
    return Calendars(names, files)


class _Diary:
    """The diary counts the changes to each match's date, by which a calendar tells a moved match from a new one."""

    def __init__(self, event: Event) -> None:
        self._event, self._delays = event, 0
        self._changes = Counter[tuple[Competition, int | None]]()
        self._last_day: dict[tuple[Competition, int | None], date] = {}
        self._season: date | None = None
        for each in event.history:
            self._delays += isinstance(each.entry, Delay)
            if isinstance(each.entry, Plan | Postpone):
                self._changes[each.competition, each.match] += 1
                if day := each.entry.day or (event.calendar.first_day if isinstance(each.entry, Plan) else None):
                    self._last_day[each.competition, each.match] = day
                    # Next year's file may have the same name.
                    self._season = self._season or day

    def appointment(self, fixture: Fixture) -> _Appointment | None:
        """A match that is postponed without a date is cancelled on its old day, or a phone would keep it there."""
        event, (competition, match, planned) = self._event, fixture
        if not (day := planned.day or self._last_day.get((competition, match.number))):
            return None
        identity = f"{event.file_title}\n{self._season}\n{competition.name}\n{competition.place_of(match)}"
        sides = f" {_('v')} ".join(said(label(match, side)) for side in range(len(match.seats)))
        is_off = fixture.is_postponed and not planned.day
        return _Appointment(
            f"{digest(identity).hex()[:32]}@drawsheet",
            self._changes[competition, match.number] + self._delays,
            words.dotted(_("Postponed") if is_off else "", sides),
            day if planned.time is None else datetime.combine(day, planned.time),
            timedelta(1) if planned.time is None else competition.slot(match),
            words.dotted("" if fixture.ground else event.settings.venue, *fixture.where(event.floor.word)),
            words.dotted(event.title, words.which(event, competition), fixture.stake),
            is_off,
        )


def _file_names(teams: Iterable[str]) -> dict[str, str]:
    """Name each team's file. Where letters do not tell two teams apart, a digest of the name does."""
    plain = {key: words.for_a_file(key)[:_MOST_LETTERS].strip("-") for key in teams}
    uses = Counter(plain.values())
    return {
        key: f"team-{name}.ics" if name and uses[name] == 1 else f"team-{name}_{digest(key).hex()[:8]}.ics"
        for key, name in plain.items()
    }


@lru_cache(maxsize=1024)
def _written(title: str, appointments: tuple[_Appointment, ...]) -> str:
    import icalendar

    calendar = icalendar.Calendar()
    for name, text in {"version": "2.0", "prodid": "-//Drawsheet//Fixtures//EN"}.items():
        calendar.add(name, text)
    calendar.add("x-wr-calname", icalendar.vText(title))
    for each in appointments:
        entry = icalendar.Event()
        # Times have no zone: 19:30 is 19:30 wherever the club is.
        fields = {"uid": each.uid, "dtstamp": _MADE, "sequence": each.sequence, "dtstart": each.start}
        fields |= {"duration": each.length, "status": "CANCELLED" if each.is_off else "CONFIRMED"}
        fields |= {"summary": each.summary, "location": each.location, "description": each.description}
        for name, value in fields.items():
            if value != "":
                entry.add(name, value)
        calendar.add_component(entry)
    return str(calendar.to_ical().decode())
