"""People type settings with no colon, under another name, or with slashes between the values. This reads those."""

import re
from contextlib import suppress

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Floor
from drawsheet.formats import FORMATS
from drawsheet.journal.lines import read_line
from drawsheet.journal.settings.day_values import TABLE_WORDS
from drawsheet.journal.settings.keys import TITLES, is_key, read_setting
from drawsheet.model.line import Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, masked

_PLACES = ("stations", "setups", "consoles", "machines", "lanes", "rinks", "sheets", "fields", "oches", "mats")
"""Matches are played on these too, though the pages have no word for them."""
_DISCARDS = "Discards"
"""The file has no such key, and says "Count: all but 2" instead."""
_OTHER_KEYS = {
    "Pools": ("groups",),
    "Pool size": ("group size", "groups of", "pools of", "players per group", "players per pool", "per group"),
    "Qualify": ("qualifiers", "through"),
    "Third place": ("3rd place", "bronze", "bronze match", "third place match"),
    "Rounds": ("holes", "races"),
    "Length": ("first to", "race to"),
    "Fee": ("entry fee", "entry", "buy in", "buy-in"),
    "Club points": ("house points",),
    "Prizes": ("prize", "prize money", "payout", "payouts"),
    "Tiebreaks": ("tiebreak", "tie-breaks", "tie breaks", "tiebreakers"),
    "Most players": ("max players", "maximum players"),
    "Message": ("announce", "announcement", "banner"),
    "Breaks": ("break", "lunch"),
    "Referees": ("refs",),
    "Venue": ("location",),
    _DISCARDS: ("discards", "discard", "throwouts"),
}
_LISTS = ("prizes", "consolation prizes", "points", "place points", "club points")
_COUNT_FIRST = re.compile(r"([0-9]{1,4}) ([^\W\d]+)")
_OF_A_CATEGORY = re.compile(r"(?i)prizes (?P<after>\S+)|(?P<before>\S+)['’]s? prizes?")
_MOST_WORDS_IN_A_KEY = 4


def plural_of(floor: Floor) -> str:
    return next(plural for plural, word in TABLE_WORDS.items() if word == floor.word)


def with_colon(line: Line, event: Event, competition: Competition) -> Line:
    """Put a setting like "Groups: 5" into the file's words. Any other line is given back as it is."""
    colon = masked(line.text).find(":")
    if colon < 0 or line.time is not None or line.kind not in (Kind.TEXT, Kind.SETTING):
        return line
    typed, value = line.text[:colon].strip(), line.text[colon + 1 :].strip()
    key = _key(typed, event, competition) or _prizes_for(typed)
    is_usual = is_key(typed) and key and not _is_place(typed, competition) and _value(key, value) == value
    return (key and not is_usual and _line(key, value, line)) or line


def without_colon(line: Line, event: Event, competition: Competition) -> Line | None:
    """Make a setting of "tables 6", "6 tables" or "best of = 5"."""
    counted = _COUNT_FIRST.fullmatch(line.text)
    words = [counted[2], counted[1]] if counted else line.text.replace("=", " ", 1).split()
    words = words[1:] if words and fold(words[0]) == "set" else words
    for size in range(min(_MOST_WORDS_IN_A_KEY, len(words) - 1), 0, -1):
        typed = " ".join(words[:size])
        # "table 3 1-0" is a result, and so is a line that begins with a team called Venue.
        is_result = typed[-1].isdigit() or any(each.roster.with_words(typed) for each in event.competitions)
        if not is_result and (key := _key(typed, event, competition)):
            return _line(key, " ".join(words[size:]), line)
    return None


def _is_place(typed: str, competition: Competition) -> bool:
    """Say whether this is a word for tables. "Lanes" is one, unless the format has lanes of its own."""
    name = fold(typed).removeprefix("number of ")
    return name in _PLACES and not any(FORMATS[each].option(name.capitalize()) for each in competition.settings.format)


def _key(typed: str, event: Event, competition: Competition) -> str | None:
    name = fold(typed).removeprefix("number of ")
    if _is_place(typed, competition):
        name = plural_of(event.floor)
    titles = {fold(title): title for title in TITLES}
    titles |= {other: title for title, others in _OTHER_KEYS.items() for other in others}
    return None if name == "drawsheet" else titles.get(name, typed.capitalize() if is_key(typed) else None)


def _prizes_for(typed: str) -> str | None:
    """Turn "Prizes women" or "Women's prize" into "Prizes for women"."""
    found = _OF_A_CATEGORY.fullmatch(typed)
    return f"Prizes for {found['after'] or found['before']}" if found else None


def _value(key: str, value: str) -> str:
    if fold(key) not in _LISTS or "," in value:
        return value
    with suppress(Refusal):
        read_setting(key, value)
        return value
    parts = re.split(r" ?[/;] ?|(?<=[0-9%])(?: ?- ?| )(?=[€$£0-9])", value.replace(" 1/2 ", " 0.5 "))
    if fold(key).endswith("prizes") and parts[1:]:
        numbers = [each.removesuffix("%") for each in parts]
        # 50/30/20 is how a pot is split.
        if all(re.fullmatch("[0-9]{1,3}", each) for each in numbers) and (
            "%" in value or sum(map(int, numbers)) == 100
        ):
            parts = [f"{each}%" for each in numbers]
    return ", ".join(parts)


def _line(key: str, value: str, typed: Line) -> Line | None:
    if key == _DISCARDS:
        key, value = "Count", "all" if fold(value) in ("0", "no", "none") else f"all but {value}"
    remark = f"  # {typed.remark}" if typed.remark else ""
    line = read_line(f"{key}: {_value(key, value)}{remark}")
    return line if line and line.kind is Kind.SETTING else None
