"""Reads the days of an event and of its rounds from a chess report, and writes them into one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from drawsheet.club.trf.player_lines import FIRST_ROUND
from drawsheet.club.trf.report import Report
from drawsheet.engine.calendar import Calendar
from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Phase
from drawsheet.journal.dates import read_date
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened

_SHORT = re.compile(r"([0-9]{2})([-/.])([0-9]{2})[-/.]([0-9]{2})")


class Days(NamedTuple):
    start: date | None
    end: date | None
    rounds: dict[int, date]


def read_days(report: Report) -> Days:
    """Read the dates of the event and its rounds. One that could be either of two days is noted and left out."""
    start, end = (_day(report, report.text(code), f"The {what}") for code, what in (("042", "start"), ("052", "end")))
    written: dict[int, str] = {}
    for source in (record.code + record.text for record in report.all("132")):
        # A date stands above its round, unless the program has only listed them.
        is_listed = source[3:FIRST_ROUND].strip()
        for found in re.finditer(r"(?<= )\S+", source):
            written[len(written) + 1 if is_listed else (found.start() - FIRST_ROUND) // 10 + 1] = found[0]
    days = {round_: _day(report, text, f"The date of round {round_}", start, end) for round_, text in written.items()}
    return Days(start, end, {round_: day for round_, day in days.items() if day})


def _day(report: Report, text: str, what: str, start: date | None = None, end: date | None = None) -> date | None:
    if not text.strip("0/.- "):
        return None
    readings = [text]
    if short := _SHORT.fullmatch(text):
        # FIDE puts the year first. Some programs put the day first, which shows if the event's own dates are known.
        first, mark, month, last = short.groups()
        year_first, day_first = f"20{first}-{month}-{last}", f"20{last}-{month}-{first}"
        readings = [year_first, day_first] if start or end else [year_first]
        if mark == "." and not (start or end):
            readings = []
    for reading in readings:
        with suppress(Refusal):
            day = read_date(reading)
            if not short or _is_during(day, start, end):
                return day
    report.notes.append(f'{what}, "{shortened(text)}", is left out, because it is not clear which day that is.')
    return None


def _is_during(day: date, start: date | None, end: date | None) -> bool:
    is_within_a_year = all(abs((day - each).days) < 366 for each in (start, end) if each)
    return is_within_a_year and (start or day) <= day <= (end or day)


def date_records(calendar: Calendar, competition: Competition, phase: Phase) -> Iterator[str]:
    """Write the records for the dates. A round is dated by the day on which most of its games were played."""
    days: dict[int, list[date]] = defaultdict(list)
    for match in phase.matches:
        if day := _day_of(calendar, competition, match):
            days[match.round].append(day)
    known = [*filter(None, (calendar.first_day, calendar.day)), *(day for each in days.values() for day in each)]
    if known:
        yield from (f"042 {min(known):%Y/%m/%d}", f"052 {max(known):%Y/%m/%d}")
    if days:
        usual = {round_: Counter(sorted(each)).most_common(1)[0][0] for round_, each in days.items()}
        columns = (f"  {usual[each]:%y/%m/%d}" if each in usual else " " * 10 for each in range(1, max(usual) + 1))
        yield "132".ljust(FIRST_ROUND) + "".join(columns)


def _day_of(calendar: Calendar, competition: Competition, match: Match) -> date | None:
    """Give the day of a game. A result may be typed days later, so a start or a plan is the better witness."""
    planned = competition.planned(match)
    if planned and planned.day and not match.started:
        return planned.day
    line = match.started or match.ended or match.paired
    return calendar.day_at(line) if line else None
