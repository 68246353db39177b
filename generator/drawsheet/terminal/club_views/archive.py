"""Reads the club's past events, and prints them and their people."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from drawsheet.club import folders, people
from drawsheet.club.archive import PastEvent, are_all_of_teams
from drawsheet.desk.replies import Styled, Text
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, in_words
from drawsheet.reports.language import speaking
from drawsheet.terminal.console import complain, say, say_table, warn
from drawsheet.terminal.spreadsheets import Spreadsheets

_MOST_WINNERS = 3


def read(paths: Sequence[Path], competition: str | None, or_records: bool = False) -> folders.Archive:
    """Read the events in these files and folders, keeping only the competition that is asked for, if any."""
    archive = gather(paths)
    if not (archive.events or (or_records and archive.records)):
        remedy = "Name the files, or the folder that holds them as .txt files. Folders inside it are not searched."
        raise Refusal(f"There is no results file in {in_words(map(str, paths), 'or')}.", remedy)
    if competition:
        archive.events, archive.records = folders.with_only(archive.events, competition), []
    return archive


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Give a function to tell how many files are read, and of how many. A bar appears only if that takes long."""
    shown_from, bar = time.monotonic() + folders.PATIENCE, None

    def progress(done: int, total: int) -> None:
        nonlocal bar
        if not bar and time.monotonic() >= shown_from and sys.stderr.isatty():
            bar = stack.enter_context(click.progressbar(length=total, label="Reading", file=sys.stderr))
        if bar:
            bar.update(done - bar.pos)

    with ExitStack() as stack:
        yield progress


def gather(paths: Sequence[Path], but: Path | None = None, with_sgf: bool = False) -> folders.Archive:
    """Read the files, with a word on each one that is left out."""
    with progress_bar() as progress:
        archive = folders.gather(paths, but, progress, with_sgf)
    for severity, text in archive.notes:
        complain(Styled(text, severity))
    # A club that saves one file this way saves them all so, and one note is enough.
    for text in archive.about_encodings[:1]:
        others = len(archive.about_encodings) - 1
        complain(Styled(f"{text} The same goes for {counted(others, 'other file')}." if others else text, "dim"))
    return archive


def show_people(events: Sequence[PastEvent], sheets: Spreadsheets) -> None:
    directory = people.Directory(events)
    if sheets.are_wanted:
        with speaking(events[-1].settings.language):
            sheets.write(people.as_rows(directory.people))
    elif directory.people:
        rows = []
        for each in directory.people:
            rating = "" if each.rating is None else spell(round(each.rating, 3))
            attendance = str(each.events), str(each.last_seen or "")
            rows.append([each.name, each.club or "", rating, *attendance, ", ".join(each.aliases)])
        are_teams = are_all_of_teams(each for event in events for each in event.competitions)
        heads = ("Team" if are_teams else "Player", "Club", "Rating", "Events", "Last event", "Also known as")
        say_table(rows, right=(2, 3), heads=heads)
        everyone = counted(len(rows), "team") if are_teams else counted(len(rows), "person", "people")
        say(f"{everyone} in {counted(len(events), 'event')}.")
    else:
        say("Nobody is listed yet.")
    warn(*directory.doubts)


def show_events(found: folders.Archive, words: str, player: str | None) -> None:
    listed = [(each, ["", "", ""]) for each in found.events]
    if found.has_records or player:
        from drawsheet.terminal.records.listing import with_figures

        listed = with_figures(found, player)
    rows: list[list[Text]] = []
    for event, figures in (each for each in reversed(listed) if each[0].mentions(words)):
        winners = {each.name: in_words(each.winners, most=_MOST_WINNERS) for each in event.competitions if each.winners}
        won = [f"{name}: {who}" if event.has_several else who for name, who in winners.items()]
        about = (str(event.day or ""), Styled(event.title, "bold"), event.settings.venue, _matches(event), event.state)
        rows.append([*about, "".join(won[:1]), *figures, Styled(Path(event.file).name, "dim")])
        rows += ([*[""] * 5, each, *[""] * 4] for each in won[1:])
    heads = ("Date", "Title", "Venue", "Matches", "State", "Winner", "Player", "PR", "MWC loss", "File")
    if rows:
        say_table(rows, right=(3, 7, 8), heads=heads)
    else:
        say(f'No event has "{words}" in its title, venue or date.' if words else "There is no event to list.")


def _matches(event: PastEvent) -> str:
    """Count the matches with a result. The cell stays empty for an event of figures alone, like a quiz."""
    matches = sum(each.matches for each in event.competitions) + event.loose_records
    return "" if not matches and any(each.has_results for each in event.competitions) else str(matches)
