"""Reads dates and times of day as people write them."""

import re
from datetime import date, time

from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, shortened

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

TIME = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::[0-9]{2})?(?: ?([ap])\.?m\.?)?(?: |$)", re.I)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>[0-9]{4})"
_FORMS = (
    _YEAR + r"[-/.](?P<month>[0-9]{1,2})[-/.]" + _DAY,
    _DAY + r"\.?[ -](?:of )?(?P<month>[a-z]{3,})\.?,?[ -]" + _YEAR,
    r"(?P<month>[a-z]{3,})\.? " + _DAY + ",? " + _YEAR,
    _DAY + r"\. ?(?P<month>[0-9]{1,2})\. ?" + _YEAR,
    _DAY + r"(?P<either_way>[-/])(?P<month>[0-9]{1,2})[-/]" + _YEAR,
)


def read_date(text: str) -> date:
    written = _WEEKDAY.sub("", fold(text))
    found = next(filter(None, (re.fullmatch(form, written) for form in _FORMS)), None)
    no_date = Refusal(f'"{shortened(text)}" is not a date.', "Write it like 2026-03-13 or 13 March 2026.", text)
    if not found:
        raise no_date
    year, month, day = int(found["year"]), _month(found["month"]), int(found["day"])
    if "either_way" in found.groupdict():
        if month > 12:
            month, day = day, month
        elif 0 < day <= 12 and month not in (0, day):
            raise Refusal(
                f'"{text}" is ambiguous: it could be {day} {MONTHS[month - 1]} or {month} {MONTHS[day - 1]}.',
                f"Write {year}-{month:02}-{day:02} or {year}-{day:02}-{month:02}.",
                text,
            )
    # Any other year is a slip, and at the calendar's ends there is no day before or after.
    if not 1000 <= year < 3000:
        raise Refusal(f'"{shortened(text)}" is not a date from the years 1000 to 2999.', "Check the year.", text)
    try:
        return date(year, month, day)
    except ValueError:
        raise no_date from None


def _month(word: str) -> int:
    if word.isdigit():
        return int(word)
    return next((number for number, name in enumerate(MONTHS, 1) if name.lower().startswith(word)), 0)


def read_time(found: re.Match[str]) -> time:
    hour, minute, half = int(found[1]), int(found[2]), (found[3] or "").lower()
    if minute > 59 or hour > 23 or (half == "a" and hour > 12):
        raise Refusal(f'"{found[0].strip()}" is not a time of day.', "Write it like 19:42 or 7:42 pm.", found[0])
    return time(hour % 12 + (12 if half == "p" else 0) if half else hour, minute)


def score_like_a_time(text: str) -> str | None:
    """Find the 19:30 of "Ana v Dee 19:30". A score like 3:1 gives "", and a line with no such colon gives None."""
    found = re.findall(r"(?<![0-9])[0-9]+ ?: ?[0-9]+", text)
    if not found:
        return None
    return found[0] if len(found) == 1 and re.fullmatch(r"(?:[01]?[0-9]|2[0-3]):[0-5][0-9]", found[0]) else ""


def date_in_words(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"
