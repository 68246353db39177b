"""A list of players is read here, with a question wherever only the organiser can say what it means."""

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
from drawsheet.club.opening import read_file
from drawsheet.desk.conversation import Cancelled, Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled
from drawsheet.desk.starting import not_coming
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.disk.decoding import decode, windows_note
from drawsheet.journal.names.doubts import garbling_in, in_doubt
from drawsheet.model import private
from drawsheet.model.problems import Refusal
from drawsheet.model.text import quote, shortened
from drawsheet.model.values import Seeding

Listed = TypeVar("Listed", bound=EntryList | Event)
# This maps the organiser's word for what a column may hold to the list reader's.
_USES = {
    "club": "club", "rating": "rating", "surname": "last name", "category": "category", "handicap": "handicap",
    "start number": "no", "ground": "home", "nothing to keep": UNUSED,
}  # fmt: skip


def read_path(desk: Desk, path: Path, name_column: str | None) -> Dialogue[EntryList | Event]:
    """Read a sign-up list, or an earlier event that is to give its players."""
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


def entry_list_in(desk: Desk, path: Path) -> Dialogue[EntryList]:
    """Read the players in a file. If it is an earlier event with several competitions, ask which is meant."""
    listed = yield from read_path(desk, path, None)
    if isinstance(listed, EntryList):
        return listed
    sources = with_own_list(listed)
    index = (yield from desk.choose("Which competition?", [(each.name, "") for each in sources])) if sources[1:] else 0
    return entrants_of(listed, sources[index])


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


def with_own_list(event: Event) -> list[Competition]:
    return [each for each in event.competitions if not each.settings.players_from]


def entrants_of(event: Event, competition: Competition) -> EntryList:
    """List an earlier event's players. Start numbers stay behind, as does a doubtful name from before any play."""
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
