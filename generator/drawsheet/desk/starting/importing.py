"""`import` and `new --players` show a list as it was understood, with whatever cannot be entered."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from drawsheet.club.lists import files, header, sifting
from drawsheet.club.lists.cells import UNUSED
from drawsheet.club.lists.entry_list import EntryList
from drawsheet.club.lists.unheaded import Column, Uses
from drawsheet.club.opening import pick_competition, read_file
from drawsheet.desk.conversation import Cancelled, Dialogue
from drawsheet.desk.desk import Desk, section_line
from drawsheet.desk.replies import ProblemList, Reply, Styled, TextTable, Unfinished
from drawsheet.desk.starting import enrolling, kinds, not_coming, presets
from drawsheet.desk.starting.race_lists import by_race
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay
from drawsheet.journal.disk.decoding import Source, decode, windows_note
from drawsheet.journal.names.doubts import garbling_in, in_doubt
from drawsheet.journal.writing import write_player
from drawsheet.model import private
from drawsheet.model.line import MAIN
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import counted, fold, in_words, quote, shortened
from drawsheet.model.values import Seeding

Listed = TypeVar("Listed", bound=EntryList | Event)
# This maps the organiser's word for what a column may hold to the list reader's.
_USES = {
    "club": "club", "rating": "rating", "surname": "last name", "category": "category", "handicap": "handicap",
    "start number": "no", "ground": "home", "nothing to keep": UNUSED,
}  # fmt: skip


def add_list(desk: Desk, path: Path, chosen: str | None, name_column: str | None) -> Dialogue[Reply | None]:
    if not desk.path.exists():
        raise Refusal(f"There is no file {desk.path}.", f"To start it: drawsheet new {desk.path} --players {path}")
    event, listed = desk.event(), (yield from _read(desk, path, name_column))
    # With only one competition to add to, -c can only be about the earlier event.
    is_about_list = isinstance(listed, Event) and len(event.competitions) == 1
    target = pick_competition(event, None if is_about_list else chosen)
    target.check_not_closed()
    if isinstance(listed, Event):
        listed = _entrants(listed, _source(listed, chosen if is_about_list else None, target.name))
    if own := [each for name, each in by_race(listed, target).items() if fold(name) == fold(target.name)]:
        desk.say(f"Only those of the race {target.name} are taken. Choose another with -c.")
        listed = listed._replace(players=own[0].players, notes=[])
    found = enrolling.sort_out_for(desk, target, listed)
    tell_list(desk, path, found)
    if not (found.new or found.squads):
        desk.say("There is nobody to add.")
        return Unfinished() if found.problems or not found.duplicates else None
    seeding = enrolling.seeding_for(desk, found.scratch, found.new, listed.seeding)
    addition = enrolling.addition_for(desk, target, found, seeding)
    for warning in addition.tried.warnings:
        desk.complain(Styled(warning.cause, "warning"))
    players = counted(len(found.new), target.entrant)
    if found.squads:
        players = f"{counted(len(found.new), 'team')} and the people of {counted(len(found.squads), 'squad')}"
    where = f"[{target.name}] in {desk.path}" if len(event.competitions) > 1 else desk.path
    if not (yield from _agrees(desk, f"Add {players} to {where}?")):
        desk.complain("Nothing was changed.", "" if desk.is_terminal else ' To agree through a pipe, send "y".')
        return Unfinished()
    written = enrolling.add(desk, addition)
    desk.say(Styled(f"Added {players}.", "good"), f" That makes {len(written.after.roster):,}.")
    return None


def start_with(desk: Desk, starter: str, path: Path, chosen: str | None, column: str | None) -> Dialogue[Reply | None]:
    listed = yield from _read(desk, path, column)
    if not _create(desk, starter, path, listed, chosen, "To begin"):
        return None
    desk.complain(f"To add the rest, mend {path} and then: drawsheet import {desk.path} {path}")
    return Unfinished()


def entry_list_in(desk: Desk, path: Path) -> Dialogue[EntryList]:
    """Read the players in a file. If it is an earlier event with several competitions, ask which is meant."""
    listed = yield from _read(desk, path, None)
    if isinstance(listed, EntryList):
        return listed
    sources = _with_own_list(listed)
    index = (yield from desk.choose("Which competition?", [(each.name, "") for each in sources])) if sources[1:] else 0
    return _entrants(listed, sources[index])


def name_for_event(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-{n}.txt" if n > 1 else f"{path.stem}.txt") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def offer_event(desk: Desk, path: Path, preset: str | None) -> Dialogue[None]:
    """Offer to start an event with the players of a list that was opened as a results file."""
    desk.say(f"{path} is a list of players, and will be left as it is.")
    if (earlier := path.with_suffix(".txt")) != path and earlier.exists():
        desk.say(f"To carry on with {earlier} instead: drawsheet run {earlier}")
    by_hand = f"drawsheet new {desk.path} --players {path}"
    try:
        listed = yield from _read(desk, path, None)
    except header.UnknownHeadings as unknown:
        raise Refusal(unknown.cause, f"Give its heading or number: {by_hand} --name-column 1") from None
    # The full-screen desk will soon cover whatever is said after the last question.
    shown = _sorted_out(listed, presets.starter(presets.DEFAULT)) if isinstance(listed, EntryList) else None
    if shown:
        tell_list(desk, path, shown)
    if not (yield from _agrees(desk, f"Start a new event with its players, in {desk.path}?")):
        raise Refusal("Nothing was written.", f"To start it under any name: {by_hand}")
    starter = yield from kinds.ask_for_starter(desk, preset)
    _create(desk, starter, path, listed, None, "From now on", shown.new if shown else None)


def read_asking(
    desk: Desk, read: Callable[[str | None, Uses | None], Listed], name_column: str | None = None
) -> Dialogue[Listed]:
    """Read a list, and ask at a terminal about whatever it leaves in doubt."""
    listed = yield from _read_columns(desk, read, name_column)
    if isinstance(listed, EntryList):
        yield from not_coming.settle(desk, listed)
    return listed


def _read_columns(
    desk: Desk, read: Callable[[str | None, Uses | None], Listed], name_column: str | None
) -> Dialogue[Listed]:
    """Ask at a terminal what the columns hold where no heading says so."""
    try:
        listed = read(name_column, None)
    except header.UnknownHeadings as unknown:
        if desk.is_terminal:
            desk.say(f"{unknown.finding}:")
            for number, heading in unknown.headings.items():
                desk.say(f"  {number}  {heading}")
            with suppress(Cancelled, EOFError):
                return (yield from desk.until_accepted("Which column holds the names?", lambda it: read(it, None)))
            raise Refusal("No column was chosen, so nothing was read.", unknown.remedy) from None
        raise
    columns, uses = listed.guessed if isinstance(listed, EntryList) and desk.is_terminal else (), {}
    for column in columns:
        uses[column.at] = yield from _ask_for_use(desk, column)
    return listed if all(uses[each.at] == each.guess for each in columns) else read(name_column, uses)


def _ask_for_use(desk: Desk, column: Column) -> Dialogue[str]:
    desk.say(f"A column has no heading: {', '.join(quote(shortened(each, 24)) for each in column.samples)}.")
    guess = next(word for word, use in _USES.items() if use == column.guess)
    with suppress(Cancelled):
        index = yield from desk.choose(f"What does it hold (Enter for {guess})?", [(word, "") for word in _USES])
        return [*_USES.values()][index]
    return column.guess


def tell_list(desk: Desk, path: Path, found: enrolling.Sorted) -> None:
    if found.new:
        rows = [[str(number), *enrolling.details(player)] for number, player in enumerate(found.new, 1)]
        heads = ("", found.scratch.entrant.capitalize(), *enrolling.DETAILS)
        desk.tell(TextTable(rows, right=(0, 3), heads=heads))
    for line in found.squads:
        desk.say("  ", line)
    for note in [*found.listed.notes, *found.notes]:
        desk.say(Styled(note, "dim"))
    if left_out := found.listed.left_out:
        heading = Styled(f"{counted(len(left_out), 'line')} left out.", "warning")
        desk.complain(heading, "\n  ".join([f" {sifting.HOW_TO_KEEP}", *left_out]))
    if found.duplicates:
        heading = Styled(f"{counted(len(found.duplicates), 'duplicate')}, left out:", "warning")
        desk.complain(heading, "\n  ".join(["", *found.duplicates]))
    if found.problems:
        desk.complain(Styled(f"{counted(len(found.problems), 'line')} cannot be entered:", "error"))
        desk.tell(ProblemList(path, found.problems))


def _create(
    desk: Desk,
    starter: str,
    path: Path,
    listed: EntryList | Event,
    chosen: str | None,
    then: str,
    shown: list[Player] | None = None,
) -> bool:
    """Write a new file with the listed players, and say whether some lines had problems.

    An earlier event gives each competition unless one is chosen. Players who were `shown` are not shown again.
    """
    if isinstance(listed, EntryList):
        lists = by_race(listed, replay(starter, "").competitions[0]) or {MAIN: listed}
    else:
        sources = [pick_competition(listed, chosen)] if chosen else _with_own_list(listed)
        lists = {each.name: _entrants(listed, each) for each in sources}
    *above, heading = starter.splitlines(keepends=True)
    text, count, problems = "".join(above), 0, set[Problem]()
    for name, each in lists.items():
        found = _sorted_out(each, starter)
        if len(lists) > 1:
            text += f"\n{section_line(name)}\n"
            desk.say(Styled(f"[{name}]", "bold"))
        if found.new != shown:
            tell_list(desk, path, found._replace(problems=[one for one in found.problems if one not in problems]))
        seeding = enrolling.seeding_for(desk, found.scratch, found.new, each.seeding)
        lines = [
            *seeding,
            heading.strip(),
            *(write_player(player, found.scratch.roster) for player in found.new),
            *found.squads,
        ]
        text += "".join(f"{line}\n" for line in lines)
        count, problems = count + len(found.new), problems | {*found.problems}
    if not count:
        raise Refusal(f"No player could be read from {path}, so nothing was written.", "Check the list, and try again.")
    for error in replay(text, "").errors[:1]:
        raise Refusal(f"Nothing was written. {error.cause}", error.remedy)
    desk.create(text)
    entrants = counted(count, found.scratch.entrant)
    if isinstance(listed, EntryList) and len(lists) > 1:
        entrants = f"{counted(count, 'entry', 'entries')} in {len(lists)} races"
    desk.say(f"Wrote {desk.path} with {entrants}. {then}: drawsheet run {desk.path}")
    return bool(problems)


def _sorted_out(listed: EntryList, starter: str) -> enrolling.Sorted:
    return enrolling.sort_out(listed, replay(starter, "").competitions[0], Source(""))


def _agrees(desk: Desk, question: str) -> Dialogue[bool]:
    with suppress(EOFError):
        return (yield from desk.confirm(question))
    return False


def _read(desk: Desk, path: Path, name_column: str | None) -> Dialogue[EntryList | Event]:
    data = read_file(path)
    try:
        listed = yield from read_asking(desk, partial(files.read_list, path, data), name_column)
    except Refusal as refusal:
        refusal.cause = f"{path}: {refusal.cause}"
        raise
    # A workbook is no text, and has no encoding to tell.
    with suppress(Refusal):
        names = [player.name for _, player in listed.players] if isinstance(listed, EntryList) else []
        if note := windows_note(str(path), decode(data), names):
            desk.complain(Styled(note, "dim"))
    return listed


def _with_own_list(event: Event) -> list[Competition]:
    return [each for each in event.competitions if not each.settings.players_from]


def _source(event: Event, chosen: str | None, target: str) -> Competition:
    sources = _with_own_list(event)
    if found := pick_competition(event, chosen) if chosen else event.competition(target):
        return found
    if len(sources) > 1:
        choose = f"Choose {in_words((each.name for each in sources), 'or')} with -c."
        both = "If both files have several, the two competitions need the same name."
        raise Refusal(f"{event.title} has several competitions.", f"{choose} {both}")
    return sources[0]


def _entrants(event: Event, competition: Competition) -> EntryList:
    """Start numbers stay with their event. A doubtful name comes along only if it has been played under."""
    players, problems, left_out, with_details = [], event.errors, [], []
    for player in competition.roster:
        line, (name, doubt) = competition.listed_at[player], competition.doubts.get(player, ("", ""))
        if cause := garbling_in(player.name) or garbling_in(player.club or ""):
            problems.append(line.error(Refusal(cause, "Mend it, and save the file as UTF-8.")))
        elif name == player.name and not event.history:
            left_out.append(f"Line {line.number}: {in_doubt(name, doubt)}.")
        else:
            players.append((line, replace(player, start_number=None)))
        # Replay has taken the details out already. An id or a birthday in its own field is kept.
        shown = line.body.replace(player.details.get("id", ""), "").replace(player.details.get("born", ""), "")
        if private.kinds_in(shown):
            with_details.append(line)
    seeding = competition.settings.seeding
    is_chosen = "seeding" in competition.set_at and seeding is not Seeding.RANDOM
    notes = sifting.about_private(with_details)
    return EntryList(players, problems, notes, left_out, seeding if is_chosen else Seeding.RATING)
