"""What is said and asked when a command opens a file."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from drawsheet.engine.event import Event
from drawsheet.journal.disk.decoding import decode, windows_note
from drawsheet.journal.disk.store import read_bytes
from drawsheet.model.problems import Refusal
from drawsheet.terminal.console import Styled, complain, report, say
from drawsheet.terminal.desk import Desk, IsAList


def tell_encoding(path: Path, event: Event) -> None:
    # Whoever reads the file says why it cannot be read.
    with suppress(OSError, Refusal):
        names = (player.name for each in event.competitions for player in each.roster)
        if note := windows_note(str(path), decode(read_bytes(path)), names):
            complain(Styled(note, "dim"))


def tell_warnings(desk: Desk) -> None:
    """A file that still needs its players has them told once the names are in."""
    from drawsheet.terminal.first_run import needs_players

    event = desk.event()
    tell_encoding(desk.path, event)
    if not needs_players(event):
        report(desk.path, [problem for problem in event.problems if problem.severity == "warning"])


def instead_of_a_list(desk: Desk, preset: str | None) -> Desk | None:
    """If the desk's file is a sign-up list: a desk for the new event that the organiser agreed to make of it."""
    try:
        if desk.path.exists():
            desk.event()
    except IsAList:
        from drawsheet.terminal import first_run, importing

        path = desk.path
        names = (path.with_name(f"{path.stem}-{n}.txt" if n > 1 else f"{path.stem}.txt") for n in count(1))
        fresh = Desk(next(name for name in names if not name.exists()), desk.clock)
        say(f"{path} is a list of players, and will be left as it is.")
        if (earlier := path.with_suffix(".txt")) != path and earlier.exists():
            say(f"To carry on with {earlier} instead: drawsheet run {earlier}")
        importing.offer_event(fresh, path, lambda asker: first_run.ask_for_starter(fresh, asker, preset))
        return fresh
    return None
