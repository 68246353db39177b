"""A new event begins with questions about its title, its sport or kind, its tables, its day, and its draw."""

import re
from contextlib import suppress
from datetime import date
from functools import partial

from drawsheet.desk.conversation import Cancelled, Dialogue, chosen
from drawsheet.desk.desk import Desk
from drawsheet.desk.starting import who_referees
from drawsheet.desk.starting.presets import DEFAULT, NAMES, PRESETS, WITHOUT_MATCHES, by_sport, preset_named, starter
from drawsheet.journal.dates import read_date
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.journal.settings.day_values import MOST_TABLES, TABLE_WORDS, when
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, nearest, shortened, tidy


def ask_for_starter(desk: Desk, preset: str | None, title: str = "") -> Dialogue[str]:
    """Make the new file's text. Only a person at a terminal is asked, and Enter always takes the usual answer."""
    more, day = list[str](), desk.clock().date()
    if desk.is_terminal:
        with suppress(Cancelled):
            title = title or (
                yield from desk.until_accepted(f"Title for the wall (Enter for {desk.path.stem}):", as_title)
            )
        with suppress(Cancelled):
            preset = preset or (yield from _ask_for_kind(desk))
        kind = PRESETS[preset or DEFAULT]
        with suppress(Cancelled):
            if kind.played_on:
                question = f"How many {kind.played_on.lower()} (Enter if players find their own):"
                more += yield from desk.until_accepted(question, partial(_as_tables, kind.played_on))
        if usual := kind.value("Starts"):
            day = yield from ask_for_day(desk)
            with suppress(Cancelled):
                starts = yield from desk.until_accepted(f"At what time (Enter for {usual}):", when)
                day = starts.day or day
                more.append(f"Starts: {starts.time:%H:%M}")
        with suppress(Cancelled):
            ways = [("seed", "the strongest meet last, and get the byes"), ("lots", "a random draw")]
            is_drawn = not kind.value("Seeding") and kind.sport != WITHOUT_MATCHES
            if is_drawn and (yield from desk.choose("Seed or draw lots (Enter for seed):", ways)):
                more.append("Seeding: random")
        with suppress(Cancelled):
            more += yield from who_referees.ask(desk, preset or DEFAULT)
    return starter(preset or DEFAULT, day, title, more)


def ask_for_day(desk: Desk) -> Dialogue[date]:
    """Ask for the first day of play, since a timetable is usually made well ahead."""
    today = desk.clock().date()
    with suppress(Cancelled):
        return (yield from desk.until_accepted(f"First day of play (Enter for today, {today}):", read_date))
    return today


def as_title(answer: str) -> str:
    if LINE_END.search(answer):
        raise Refusal("A title is one line.", "Paste the players in a moment, when they are asked for.")
    return tidy(answer)


def _ask_for_kind(desk: Desk) -> Dialogue[str]:
    """Ask for the sport, and then for one of its presets. Answering with a preset's name skips the second step."""
    sports = by_sport()
    lines = [(sport, ", ".join(names)) for sport, names in sports.items()]

    def accept(answer: str) -> Dialogue[str]:
        typed = fold(answer).replace(" ", "-")
        named = [exact] if (exact := preset_named(answer)) else [name for name in PRESETS if name.startswith(typed)]
        try:
            names = named or sports[lines[chosen(lines, answer)][0]]
        except Refusal as refusal:
            close = nearest(fold(answer), tuple(NAMES), 0.7)
            hint = f'Did you mean "{close}"?' if close else "For a sport that is not listed, type 1."
            raise Refusal(refusal.cause, hint) from None
        with suppress(Cancelled):
            if names[1:]:
                kinds = [(name, PRESETS[name].meaning) for name in names]
                return names[(yield from desk.choose(f"Which (Enter for {names[0]}):", kinds))]
        desk.say(f"{names[0]}: {PRESETS[names[0]].meaning}.")
        return names[0]

    return desk.until_accepted(f"Kind of event, or sport (Enter for {DEFAULT}):", accept, lines)


def _as_tables(played_on: str, answer: str) -> list[str]:
    if fold(answer) in ("0", "no", "none"):
        return []
    found = re.fullmatch(r"([1-9][0-9]{0,2}) ?([a-z]*)", fold(answer))
    if not found:
        raise Refusal(
            f'"{shortened(answer)}" is not a number from 1 to {MOST_TABLES}.', 'Type it like 4, or "4 courts".'
        )
    word = next((plural for plural, one in TABLE_WORDS.items() if found[2] in (plural, one)), played_on)
    return [f"{word.capitalize()}: {found[1]}"]
