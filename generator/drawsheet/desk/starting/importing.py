"""`import` and `new --players` show a list as it was understood, with whatever cannot be entered."""

import itertools
from contextlib import suppress
from pathlib import Path

from drawsheet.club.lists import header, sifting
from drawsheet.club.lists.entry_list import EntryList
from drawsheet.club.opening import pick_competition
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk, section_line
from drawsheet.desk.replies import ProblemList, Reply, Styled, TextTable, Unfinished
from drawsheet.desk.starting import enrolling, kinds, list_reading, presets
from drawsheet.desk.starting.race_lists import by_race
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay
from drawsheet.journal.disk.decoding import Source
from drawsheet.model.line import MAIN
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import counted, fold, in_words


def add_list(desk: Desk, path: Path, chosen: str | None, name_column: str | None) -> Dialogue[Reply | None]:
    if not desk.path.exists():
        raise Refusal(f"There is no file {desk.path}.", f"To start it: drawsheet new {desk.path} --players {path}")
    event, listed = desk.event(), (yield from list_reading.read_path(desk, path, name_column))
    # With only one competition to add to, -c can only be about the earlier event.
    is_about_list = isinstance(listed, Event) and len(event.competitions) == 1
    target = pick_competition(event, None if is_about_list else chosen)
    target.check_not_closed()
    if isinstance(listed, Event):
        listed = list_reading.entrants_of(listed, _source(listed, chosen if is_about_list else None, target.name))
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
    listed = yield from list_reading.read_path(desk, path, column)
    if not _create(desk, starter, path, listed, chosen, "To begin"):
        return None
    desk.complain(f"To add the rest, mend {path} and then: drawsheet import {desk.path} {path}")
    return Unfinished()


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
        listed = yield from list_reading.read_path(desk, path, None)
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
        sources = [pick_competition(listed, chosen)] if chosen else list_reading.with_own_list(listed)
        lists = {each.name: list_reading.entrants_of(listed, each) for each in sources}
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
        text += "".join(f"{line}\n" for line in [*seeding, heading.strip(), *found.lines])
        count, problems = count + len(found.new), problems | {*found.problems}
    if not count:
        raise Refusal(f"No player could be read from {path}, so nothing was written.", "Check the list, and try again.")
    if errors := replay(text, "").errors:
        raise Refusal(f"Nothing was written. {errors[0].cause}", errors[0].remedy)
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


def _source(event: Event, chosen: str | None, target: str) -> Competition:
    sources = list_reading.with_own_list(event)
    if found := pick_competition(event, chosen) if chosen else event.competition(target):
        return found
    if len(sources) > 1:
        choose = f"Choose {in_words((each.name for each in sources), 'or')} with -c."
        both = "If both files have several, the two competitions need the same name."
        raise Refusal(f"{event.title} has several competitions.", f"{choose} {both}")
    return sources[0]
