"""Reads the values of the settings about tables, times and money."""

import re
from datetime import date
from fractions import Fraction

from drawsheet.journal.dates import TIME, read_date, read_time
from drawsheet.journal.settings.values import misfit, one_of, several, words
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, plain, split_fields, unquote
from drawsheet.model.values import Break, Money, PlayersFrom, Share, TableSpec, When

MOST_TABLES = 999
TABLE_WORDS = {"tables": "table", "courts": "court", "boards": "board", "pitches": "pitch"}


def _misfit(text: str, example: str) -> Refusal:
    return misfit(text, f"Write it like {example}.")


def table_numbers(text: str) -> frozenset[int]:
    numbers: set[int] = set()
    for part in [] if words(text) == "none" else plain(text).split(",")[:MOST_TABLES]:
        found = re.fullmatch(r"([1-9][0-9]{0,2})(?: ?- ?([1-9][0-9]{0,2}))?", part.strip())
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise _misfit(text, '7, 12 or 3-5, or "none"')
        numbers.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return frozenset(numbers)


def table_spec(text: str) -> TableSpec:
    spec = TableSpec()
    for field in filter(None, split_fields(text, ";")):
        key = fold(field)
        if key == "reserved":
            spec = spec._replace(is_reserved=True)
        elif key.startswith(("for pool ", "for group ")):
            spec = spec._replace(pool=key.split()[2].upper())
        elif key.startswith("for "):
            spec = spec._replace(player=field[4:])
        elif key.startswith("room "):
            spec = spec._replace(room=unquote(field[5:]))
        elif spec.name or len(field) > 40:
            raise _misfit(field, '"Stream; room A; reserved; for Ana"')
        elif key != "ordinary":
            spec = spec._replace(name=unquote(field))
    return spec


def rooms(text: str) -> tuple[str, ...]:
    names = [] if words(text) == "all" else split_fields(text, ",")
    return tuple(fold(unquote(name)).removeprefix("room ") for name in names if name)


def when(text: str) -> When:
    for start in (0, *(space.end() for space in re.finditer(" ", text))):
        if found := TIME.fullmatch(plain(text), start):
            return When(read_date(text[:start].rstrip(" ,")) if start else None, read_time(found))
    raise _misfit(text, "14:00 or 2026-03-14 09:00")


def one_break(text: str) -> Break:
    ends = [TIME.fullmatch(part.strip()) for part in plain(text).split("-")]
    times = [read_time(found) for found in ends if found]
    if len(ends) != 2 or len(set(times)) != 2:
        raise _misfit(text, "12:30-13:30")
    return Break(*times)


def money(text: str) -> Money:
    found = re.fullmatch(r"([^\d\s%.,+-]{0,3}) ?([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?([^\d\s%.,+-]{0,3})", plain(text))
    if not found or (found[1] and found[3]):
        raise _misfit(text, "20, €20 or 12.50")
    return Money(Fraction(found[2].replace(",", ".")), found[1] or found[3])


def share(text: str) -> Share:
    percent = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?) ?%", text)
    if percent and Fraction(percent[1]) > 100:
        raise Refusal(f"{text} is more than 100%.", "Give a smaller share.", text)
    return Share(Fraction(percent[1])) if percent else Share(fixed=money(text))


def retention(text: str) -> Share:
    parts = [share(part.strip()) for part in text.split("+", 1)]
    if len(parts) == 2 and bool(parts[0].percent) == bool(parts[1].percent):
        raise _misfit(text, "10%, 50 or 10% + 50")
    return Share(max(part.percent for part in parts), max(part.fixed for part in parts))


def players_from(text: str) -> PlayersFrom:
    if paired := re.fullmatch(r"(?i)(.+?),? in pairs\.?", text):
        wanted = players_from(paired[1]) if not words(paired[1]).endswith("in pairs") else None
        if not (wanted and wanted.places) or wanted.of_each or len(wanted.places) % 2:
            raise _misfit(text, '"Social, places 1-8, in pairs", with an even number of places')
        return wanted._replace(in_pairs=True, is_exact=False)
    name, _, who = (part.strip() for part in text.rpartition(","))
    if not name:
        raise _misfit(text, '"Singles, non-qualifiers"')
    if found := re.fullmatch(r"(?:top ([1-9][0-9]{0,3})|(places? .+)) of each", words(who)):
        places = range(1, int(found[1]) + 1) if found[1] else players_from(f"{name}, {found[2]}").places
        if not places or found[0].count("of each") > 1:
            raise _misfit(text, '"Groups, places 3-4 of each"')
        return PlayersFrom(unquote(name), None, places, of_each=True)
    if words(who) == "the rest":
        return PlayersFrom(unquote(name), None, None, is_the_rest=True)
    if found := re.fullmatch(r"places? ([1-9][0-9]{0,3})(?: (?:to )?([1-9][0-9]{0,3}))?", words(who)):
        return PlayersFrom(unquote(name), None, range(int(found[1]), int(found[2] or found[1]) + 1))
    if found := re.fullmatch(r"best ([1-9][0-9]{0,3})", words(who)):
        return PlayersFrom(unquote(name), None, range(1, int(found[1]) + 1), is_exact=True)
    examples = dict.fromkeys(("places 1-8", "best 4", "top 2 of each", "places 3-4 of each", "the rest"))
    chosen = one_of({"qualifiers": True, "non-qualifiers": False, **examples})(who)
    return PlayersFrom(unquote(name), chosen, None)


def every(text: str) -> int:
    """Read an interval such as "2 weeks" as a number of days."""
    found = re.fullmatch(r"([1-9][0-9]? )?(day|week|fortnight)s?", words(text))
    if not found:
        raise _misfit(text, '"week", "2 weeks" or "day"')
    return int(found[1] or 1) * {"day": 1, "week": 7, "fortnight": 14}[found[2]]


def dates(text: str) -> tuple[date, ...]:
    # The comma of "December 28, 2026" is part of the date.
    return several(read_date)(re.sub(r", ?(?=[0-9]{4}(?:,|$))", " ", text))
