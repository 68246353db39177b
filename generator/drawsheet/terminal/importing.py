"""`import` and `new --players`: a list is shown as it was understood, with whatever cannot be entered."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from drawsheet.club.lists.entry_list import EntryList
from drawsheet.club.lists.files import read_list
from drawsheet.club.lists.header import UnknownHeadings
from drawsheet.club.lists.sifting import HOW_TO_KEEP
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay
from drawsheet.journal.disk.decoding import Source, decode, windows_note
from drawsheet.journal.disk.store import read_bytes
from drawsheet.journal.writing import write_player
from drawsheet.model.line import MAIN
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.text import counted, in_words, quote
from drawsheet.model.values import Seeding
from drawsheet.terminal import enrolling
from drawsheet.terminal.asking import Asker, Cancelled, Pipe, confirm, until_accepted
from drawsheet.terminal.club_views import say_columns, warn
from drawsheet.terminal.console import Styled, complain, report, say
from drawsheet.terminal.desk import Desk, pick_competition, unreadable

T = TypeVar("T")
_NEED_QUOTES = frozenset('[]#"')


class _NewEvent(NamedTuple):
    text: str
    players: int
    has_problems: bool


def add_list(desk: Desk, path: Path, chosen: str | None, name_column: str | None) -> int:
    """Gives the exit status."""
    if not desk.path.exists():
        raise Refusal(f"There is no file {desk.path}.", f"To start it: drawsheet new {desk.path} --players {path}")
    event, listed = desk.event(), _read(path, name_column)
    # With only one competition to add to, -c can only be about the earlier event.
    is_about_list = isinstance(listed, Event) and len(event.competitions) == 1
    target = pick_competition(event, None if is_about_list else chosen)
    target.check_not_closed()
    if isinstance(listed, Event):
        listed = _entrants(listed, _source(listed, chosen if is_about_list else None, target.name))
    found = enrolling.sort_out_for(desk, target, listed)
    preview(path, found)
    if not found.new:
        say("There is nobody to add.")
        return int(bool(found.problems or not found.duplicates))
    seeds = enrolling.seeds_for(found.scratch, found.new, listed.seeding)
    addition = enrolling.addition_for(desk, target, found, seeds.lines)
    tell_seeds(seeds)
    warn(each.cause for each in addition.tried.warnings)
    where = f"[{target.name}] in {desk.path}" if len(event.competitions) > 1 else desk.path
    if not _agrees(f"Add {counted(len(found.new), 'player')} to {where}?"):
        hint = "" if _asker().is_terminal else ' To agree through a pipe, send "y".'
        complain("Nothing was changed.", hint)
        return 1
    written = enrolling.add(desk, addition)
    say(Styled(f"Added {counted(len(found.new), 'player')}.", "good"), f" That makes {len(written.after.roster):,}.")
    return 0


def start_with(desk: Desk, starter: str, path: Path, chosen: str | None, name_column: str | None) -> int:
    """Gives the exit status."""
    new = _new_event(starter, path, _read(path, name_column), chosen)
    desk.create(new.text)
    say(f"Wrote {desk.path} with {counted(new.players, 'player')}. To begin: drawsheet run {desk.path}")
    if new.has_problems:
        complain(f"To add the rest, mend {path} and then: drawsheet import {desk.path} {path}")
    return int(new.has_problems)


def offer_event(desk: Desk, path: Path, ask_for_starter: Callable[[Asker], str]) -> None:
    """Writes the desk's file with the players of the list, or raises Refusal."""
    by_hand = f"drawsheet new {desk.path} --players {path}"
    try:
        listed = _read(path, None)
    except UnknownHeadings as unknown:
        raise Refusal(unknown.cause, f"Give its heading or number: {by_hand} --name-column 1") from None
    if not _agrees(f"Start a new event with its players, in {desk.path}?"):
        raise Refusal("Nothing was written.", f"To start it under any name: {by_hand}")
    new = _new_event(ask_for_starter(_asker()), path, listed, None)
    desk.create(new.text)
    say(f"Wrote {desk.path} with {counted(new.players, 'player')}. From now on: drawsheet run {desk.path}")


def with_name_column(read: Callable[[str | None], T], asker: Asker, name_column: str | None = None) -> T:
    """Reads a list, and asks at a terminal which column holds the names if no heading says so."""
    try:
        return read(name_column)
    except UnknownHeadings as unknown:
        if asker.is_terminal:
            say(f"{unknown.finding}:")
            for number, heading in unknown.headings.items():
                say(f"  {number}  {heading}")
            with suppress(Cancelled, EOFError):
                return until_accepted(asker, "Which column holds the names? ", read)
            raise Refusal("No column was chosen, so nothing was read.", unknown.remedy) from None
        raise


def preview(path: Path, found: enrolling.Sorted) -> None:
    if found.new:
        rows = [[str(number), *enrolling.details(player)] for number, player in enumerate(found.new, 1)]
        say_columns(("", "Player", "Club", "Rating", "Start number", "Also known as"), rows, right=(0, 3))
    for note in found.listed.notes:
        say(Styled(note, "dim"))
    if left_out := found.listed.left_out:
        complain(Styled(f"{counted(len(left_out), 'line')} left out.", "warning"), f" {HOW_TO_KEEP}")
    for line in left_out:
        complain("  ", line)
    if found.duplicates:
        complain(Styled(f"{counted(len(found.duplicates), 'duplicate')}, left out:", "warning"))
    for duplicate in found.duplicates:
        complain("  ", duplicate)
    if found.problems:
        complain(Styled(f"{counted(len(found.problems), 'line')} cannot be entered:", "error"))
    report(path, found.problems)


def tell_seeds(seeds: enrolling.Seeds) -> None:
    if seeds.told:
        say(seeds.told)


def _new_event(starter: str, path: Path, listed: EntryList | Event, chosen: str | None) -> _NewEvent:
    """An earlier event with several competitions gives as many sections, unless one is chosen."""
    if isinstance(listed, EntryList):
        lists = {MAIN: listed}
    else:
        sources = [pick_competition(listed, chosen)] if chosen else _with_own_list(listed)
        lists = {each.name: _entrants(listed, each) for each in sources}
    text, count, problems = starter.removesuffix("Players:\n"), 0, set[Problem]()
    for name, each in lists.items():
        found = enrolling.sort_out(each, replay(starter, "").competitions[0], Source(""))
        seeds = enrolling.seeds_for(found.scratch, found.new, each.seeding)
        if len(lists) > 1:
            text += f"\n[{name if _NEED_QUOTES.isdisjoint(name) else quote(name)}]\n"
            say(Styled(f"[{name}]", "bold"))
        preview(path, found._replace(problems=[problem for problem in found.problems if problem not in problems]))
        tell_seeds(seeds)
        lines = [*seeds.lines, "Players:", *(write_player(player, found.scratch.roster) for player in found.new)]
        text += "".join(f"{line}\n" for line in lines)
        count, problems = count + len(found.new), problems | {*found.problems}
    if not count:
        raise Refusal(f"No player could be read from {path}, so nothing was written.", "Check the list, and try again.")
    for error in replay(text, "").errors[:1]:
        raise Refusal(f"Nothing was written. {error.cause}", error.remedy)
    return _NewEvent(text, count, bool(problems))


def _read(path: Path, name_column: str | None) -> EntryList | Event:
    try:
        data = read_bytes(path)
        listed = with_name_column(lambda column: read_list(path, data, column), _asker(), name_column)
    except OSError as error:
        raise unreadable(path, error) from None
    except Refusal as refusal:
        refusal.cause = f"{path}: {refusal.cause}"
        raise
    # A workbook is no text, and has no encoding to tell.
    with suppress(Refusal):
        names = [player.name for _, player in listed.players] if isinstance(listed, EntryList) else []
        if note := windows_note(str(path), decode(data), names):
            complain(Styled(note, "dim"))
    return listed


def _with_own_list(event: Event) -> list[Competition]:
    return [each for each in event.competitions if not each.settings.players_from]


def _source(event: Event, chosen: str | None, target: str) -> Competition:
    sources = _with_own_list(event)
    if found := pick_competition(event, chosen) if chosen else event.competition(target):
        return found
    if len(sources) > 1:
        raise Refusal(
            f"{event.title} has several competitions.",
            f"Choose {in_words((each.name for each in sources), 'or')} with -c. "
            "If both files have several, the two competitions need the same name.",
        )
    return sources[0]


def _entrants(event: Event, competition: Competition) -> EntryList:
    """Start numbers stay with their event."""
    players = [(competition.listed_at[each], replace(each, start_number=None)) for each in competition.roster]
    seeding = competition.settings.seeding
    is_chosen = "seeding" in competition.set_at and seeding is not Seeding.RANDOM
    return EntryList(players, event.errors, [], seeding=seeding if is_chosen else Seeding.RATING)


def _asker() -> Asker:
    """Plain lines in and out: these few questions need no completion."""
    asker = Pipe()
    asker.is_terminal = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    return asker


def _agrees(question: str) -> bool:
    with suppress(EOFError):
        return confirm(_asker(), question)
    return False
