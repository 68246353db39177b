"""Appointments are written as iCalendar text (RFC 5545), so that a subscriber's calendar takes up every change."""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from drawsheet.pages.controls import without_controls

# Calendars demand a time of making. A true one would change every file at every build.
_MADE = datetime(2026, 1, 1, tzinfo=UTC)
_REFRESH = timedelta(hours=6)


class Appointment(NamedTuple):
    uid: str
    sequence: int
    summary: str
    start: date
    """A start with a time is in UTC, which every calendar reads alike without a definition of the zone."""
    length: timedelta
    location: str
    description: str
    is_off: bool


@lru_cache(maxsize=1024)
def written(title: str, appointments: tuple[Appointment, ...]) -> str:
    import icalendar

    calendar = icalendar.Calendar()
    for name, text in {"version": "2.0", "prodid": "-//Drawsheet//Fixtures//EN"}.items():
        calendar.add(name, text)
    calendar.add("x-wr-calname", icalendar.vText(without_controls(title)))
    calendar.add("refresh-interval", icalendar.vDuration(_REFRESH), {"value": "DURATION"})
    for each in appointments:
        entry = icalendar.Event()
        stamp = _MADE + timedelta(seconds=each.sequence)
        fields = {"uid": each.uid, "dtstamp": stamp, "sequence": each.sequence, "dtstart": each.start}
        fields |= {"duration": each.length, "status": "CANCELLED" if each.is_off else "CONFIRMED"}
        fields |= {"summary": each.summary, "location": each.location, "description": each.description}
        for name, value in fields.items():
            if value != "":
                entry.add(name, without_controls(value) if isinstance(value, str) else value)
        calendar.add_component(entry)
    return str(calendar.to_ical().decode())


def following(appointment: Appointment, published: str) -> Appointment:
    """Keep the sequence number ahead of the published calendar's, since an edit by hand leaves no line to count."""
    if not (earlier := _read(published).get(appointment.uid)):
        return appointment
    sequence, was = earlier
    location = without_controls(appointment.location)
    has_changed = was != (appointment.start, appointment.length, location, appointment.is_off)
    return appointment._replace(sequence=max(appointment.sequence, sequence + has_changed))


@lru_cache(maxsize=1024)
def _read(text: str) -> dict[str, tuple[int, tuple[object, ...]]]:
    if not text:
        return {}
    import icalendar

    try:
        entries: list[Any] = icalendar.Calendar.from_ical(text).walk("VEVENT")
        return {
            str(each["uid"]): (
                int(each["sequence"]),
                (each["dtstart"].dt, each["duration"].dt, str(each.get("location", "")), each["status"] == "CANCELLED"),
            )
            for each in entries
        }
    except (ValueError, KeyError, AttributeError, TypeError):
        # A damaged file is simply replaced.
        return {}
