"""Reads the entries that say when and where: `plan`, `postpone`, `delay`, and `pair` with its table."""

import re
from collections.abc import Callable
from datetime import time

from drawsheet.journal.dates import TIME, read_date, read_time
from drawsheet.journal.grammar.day import table_at_end
from drawsheet.journal.settings import day_values
from drawsheet.journal.settings.values import misfit
from drawsheet.model.entries import Delay, Entry, Pair, Plan, Postpone, Which
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Ambiguous
from drawsheet.model.text import fold, masked, plain

EXAMPLES = {"plan": "plan M3, 10:00, pitch 1", "postpone": "postpone M3, 2026-10-05", "delay": "delay 10"}
_DELAY = re.compile(r"(?i)(?:by )?([-+]?[0-9]+)(?: ?m(?:in(?:ute)?s?)?)?(?:,? from ([0-9].*?))?\.?")
_BEFORE_WHEN = re.compile(r"(?i), ?(?:(?:at|on|to|until|till) )?| (?:at|on|to|until|till) | (?=[0-9])")
_MOST_CUTS = 8


def read_plan_entry(text: str, read_match: Callable[[str], Which]) -> Entry | None:
    """Read a plan, a postponement, a delay or a pairing with its table. Any other line gives None."""
    keyword, _, rest = text.partition(" ")
    keyword = fold(keyword)
    if keyword == "delay" and (minutes := _DELAY.fullmatch(plain(rest))):
        if len(minutes[1].lstrip("-+")) > 4:
            raise misfit(minutes[1], 'Write at most 9,999 minutes, or put a match off with "postpone".')
        return Delay(int(minutes[1]), _time_of_day(minutes[2]) if minutes[2] else None)
    if keyword not in ("plan", "postpone", "pair") or not rest:
        return None
    on_table = None if keyword == "postpone" else table_at_end(rest)
    rest, table = (rest[: on_table.start()], int(on_table[1])) if on_table else (rest, None)
    if on_table and not table:
        raise Refusal(f"There is no {on_table[0].strip(', .')}.", "They are numbered from 1.", on_table[1])
    if keyword == "pair":
        return Pair(read_match(rest), table) if on_table else None
    which, when_text = _match_and_rest(rest, read_match)
    if keyword == "postpone":
        return Postpone(which, read_date(when_text) if when_text else None)
    if not when_text:
        raise Refusal("The plan has no time or date.", f"Write it like: {EXAMPLES['plan']}")
    day, time = day_values.when(when_text) if ":" in when_text else (read_date(when_text), None)
    return Plan(which, day, time, table)


def _time_of_day(text: str) -> time:
    if not (found := TIME.fullmatch(text)):
        raise misfit(text, 'Write a time of day, like "delay 10, from 10:30".')
    return read_time(found)


def _match_and_rest(text: str, read_match: Callable[[str], Which]) -> tuple[Which, str]:
    """Cut the text after its longest beginning that is a match, since names and dates both hold commas and digits."""
    cuts = [
        (len(text), len(text)),
        *(found.span() for found in [*_BEFORE_WHEN.finditer(masked(text))][::-1][:_MOST_CUTS]),
    ]
    refusals = []
    for end, start in cuts:
        try:
            return read_match(text[:end]), text[start:].removesuffix(".")
        except Ambiguous:
            raise
        except Refusal as refusal:
            refusals.append((text[end : end + 1] == ",", refusal))
    raise next((refusal for is_at_comma, refusal in reversed(refusals) if is_at_comma), refusals[0][1])
