"""The desk knows the day and the hour where the file does not, so it completes `plan`, `postpone` and `delay`."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, time, timedelta

from drawsheet.desk.desk import Desk
from drawsheet.desk.shorthand import Meaning
from drawsheet.engine.applying.plans import to_be_played
from drawsheet.engine.event import Event
from drawsheet.journal.dates import MONTHS, TIME, WEEKDAYS, read_date, read_time
from drawsheet.model import entries
from drawsheet.model.line import Line, line_number
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, masked

_PUTS_OFF = re.compile(r"(?i)^(?:postpone|adjourn) | (?:postponed|adjourned|put off) ")
_MONTH = "|".join(f"{name}|{name[:3]}" for name in MONTHS) + "|sept"
_WEEKDAY = "|".join(f"{name}|{name[:3]}" for name in WEEKDAYS)
_NUMBER = r"[0-9]{1,2}(?:st|nd|rd|th|\.)?"
_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?: ?[ap]m)?"
# A team may be called Sheffield Wednesday, so a day stands after a comma, a small word or the match's number.
_WHEN = re.compile(
    r"(?i)(?:(?:, ?| )(?:to|until|till|on|for) |, ?|(?<=[0-9]) )"
    rf"(?P<day>today|tomorrow|(?:next )?(?:{_WEEKDAY})"
    rf"|(?:(?:{_WEEKDAY}),? )?(?:{_NUMBER} (?:of )?(?:{_MONTH})|(?:{_MONTH}) {_NUMBER}|[0-9]{{1,2}}/[0-9]{{1,2}}))"
    rf"(?:,? (?:at )?(?P<time>{_CLOCK}))?(?P<table>,? (?:on )?(?:table|court|board|pitch) ?[0-9]+)?\.?$"
)
_HOUR_AT_END = re.compile(rf"(?i)(?:,? (?:at|to|until|till))?,? (?P<time>{_CLOCK})\.?$")
# The 29th of February may be this many years away.
_YEARS_AHEAD = 8


def with_full_date(text: str, today: date) -> str:
    """Turn the "15 March", "Friday" or "tomorrow" of a `plan` or a `postpone` into the next such date."""
    seen = masked(text)
    found = _WHEN.search(seen) if fold(text).startswith("plan ") or _PUTS_OFF.search(seen) else None
    if not found:
        return text
    hour = f" {found['time']}" if found["time"] else ""
    return f"{text[: found.start()]} to {_next_such_day(found['day'], today)}{hour}{found['table'] or ''}"


def _next_such_day(typed: str, today: date) -> date:
    word = fold(typed).removeprefix("next ")
    if word in ("today", "tomorrow"):
        return today + timedelta(word == "tomorrow")
    for number, weekday in enumerate(WEEKDAYS):
        if fold(weekday).startswith(word):
            return today + timedelta((number - today.weekday() - 1) % 7 + 1)
    for year in range(today.year, today.year + _YEARS_AHEAD + 1):
        with suppress(Refusal):
            if (day := read_date(f"{typed}{'/' if '/' in typed else ' '}{year}")) >= today:
                return day
    raise Refusal(f'"{typed}" is not a date, or could be two.', 'Type it like "15 March" or "2026-03-15".')


def without_hour(text: str) -> tuple[str, time | None]:
    """A `postpone` line has no time of day, so one that is typed with it is taken off."""
    found = _HOUR_AT_END.search(masked(text)) if _PUTS_OFF.search(masked(text)) else None
    hour = found and TIME.fullmatch(found["time"])
    return (text[: found.start()], read_time(hour)) if found and hour else (text, None)


def at_hour(meaning: Meaning, hour: time) -> list[Meaning]:
    """A postponed match keeps the time of its plan, so that is written first. A time alone only plans it anew."""
    entry, competition = meaning.entry, meaning.competition
    if not (isinstance(entry, entries.Postpone) and meaning.match):
        raise Refusal(f"{hour:%H:%M} is not understood there.", 'Type it like "postpone M3, 2026-10-05 19:30".')
    planned = competition.planned(meaning.match)
    plan = meaning._replace(entry=entries.Plan(entry.match, entry.day or (planned.day if planned else None), hour))
    return [plan, meaning] if entry.day else [plan]


def of_what_is_to_come(desk: Desk, delay: entries.Delay, typed: Line | None) -> entries.Delay:
    """Limit a delay to what is still to come. If no starts are typed, a match whose time has come is under way."""
    event, now = desk.event(), desk.clock()
    if delay.since or _are_starts_typed(event):
        return delay
    minute = typed.time if typed and typed.time is not None else time(now.hour, now.minute)
    times = _times_on(event, now.date())
    if not times or times[0] >= minute:
        return delay
    if coming := [each for each in times if each >= minute]:
        return replace(delay, since=coming[0])
    raise Refusal(
        f"The day's last matches were planned for {times[-1]:%H:%M}, so nothing is still to come.",
        f'If they have not begun, type "delay {delay.minutes} from {times[-1]:%H:%M}".',
    )


def tell_what_stays(desk: Desk, event: Event, delay: entries.Delay) -> None:
    if not (delay.since and event.calendar.day and delay.minutes > 0):
        return
    if staying := [each for each in _times_on(event, event.calendar.day) if each < delay.since]:
        desk.say(
            f"The {staying[-1]:%H:%M} matches stay. If they have not begun, "
            f'type "undo" and then "delay {delay.minutes} from {staying[-1]:%H:%M}".'
        )


def _times_on(event: Event, day: date) -> list[time]:
    """List the times of the day's matches that have neither a start nor a result, earliest first."""
    plans = (planned for _, match, planned in to_be_played(event) if not match.started)
    return sorted({each.time for each in plans if each.day == day and each.time is not None})


def _are_starts_typed(event: Event) -> bool:
    """Say whether this club types `start` lines, going by the running matches and the last one that was played."""
    played = (each for one in event.competitions for each in one.matches if each.outcome and not each.was_forfeited)
    last = max(played, key=lambda match: line_number(match.line), default=None)
    return bool(event.floor.running or (last and last.started))
