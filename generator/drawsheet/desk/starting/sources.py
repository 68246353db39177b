"""A new event's names need not be typed: they may come from a paste, a sign-up file, or last time."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from drawsheet.club.lists.entry_list import EntryList, read_entry_list
from drawsheet.club.lists.files import LIST_ENDINGS
from drawsheet.desk.conversation import Cancelled, Dialogue, chosen
from drawsheet.desk.desk import Desk, section_line
from drawsheet.desk.replies import Styled
from drawsheet.desk.starting import enrolling, importing, list_reading, series
from drawsheet.desk.starting.race_lists import by_race
from drawsheet.journal.disk.decoding import LINE_END, Source
from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened
from drawsheet.model.values import Seeding

_MOST_OFFERED = 5


def ask(desk: Desk) -> Dialogue[Seeding | None]:
    """Ask where the names come from, and add them. Give the seeding that the list calls for, if any were added."""
    ways = [("type", "one to a line, or Ana, Bo, Cy"), ("paste", "from a chat, a mail or a spreadsheet")]
    ways.append(("file", "a sign-up list: a workbook, a CSV or a text file"))
    if earlier := [each for each in series.recent(desk.path.parent, but=desk.path) if each.players][:1]:
        ways.append(("last time", f"the {earlier[0].players} of {earlier[0].path.name}"))

    def accept(answer: str) -> Dialogue[Seeding | None]:
        # The first choice invites "Ana, Bo, Cy", and people type that at once.
        if LINE_END.search(answer) or answer.count(",") > 1:
            return (yield from take_paste(desk, answer))
        way = ways[chosen(ways, answer)][0]
        if way == "last time":
            listed = yield from list_reading.entry_list_in(desk, earlier[0].path)
            missing = yield from series.ask_who_is_missing(desk, [player for _, player in listed.players])
            listed.players[:] = [each for each in listed.players if each[1].name not in missing]
            return _add(desk, earlier[0].path, listed)
        return (yield from _ask_for_file(desk)) if way == "file" else None

    with suppress(Cancelled):
        question = "Where do the names come from (Enter to type them):"
        asked: Dialogue[Seeding | None] = desk.until_accepted(question, accept, ways)
        return (yield from asked)
    return None


def take_paste(desk: Desk, text: str) -> Dialogue[Seeding | None]:
    listed = yield from list_reading.read_asking(desk, partial(read_entry_list, Source(text)))
    return _add(desk, Path("pasted"), listed)


def _ask_for_file(desk: Desk) -> Dialogue[Seeding | None]:
    offered = series.newest_first(desk.path.parent, (*LIST_ENDINGS, ".xlsx"))[:_MOST_OFFERED]

    def accept(answer: str) -> Dialogue[Seeding | None]:
        path = _file_meant(answer, offered, desk.path.parent)
        if (seeding := _add(desk, path, (yield from list_reading.entry_list_in(desk, path)))) is None:
            raise Refusal(f"No player could be read from {path}.", "Give another file, or press Enter to type them.")
        return seeding

    question = "Which file? Drag it here, or type its name:"
    return desk.until_accepted(question, accept, [(each.name, "") for each in offered])


def _file_meant(answer: str, offered: Sequence[Path], folder: Path) -> Path:
    if numbered := {str(number): each for number, each in enumerate(offered, 1)}.get(answer):
        return numbered
    # A dragged file comes in quotes, after "& " in PowerShell, or with backslashes before its spaces on a Mac.
    bare = answer.removeprefix("& ").strip().strip("\"'")
    for name in (answer, bare, bare.replace("\\", "")):
        # Not every answer can be a file's name at all.
        with suppress(OSError, RuntimeError):
            for path in (Path(name).expanduser(), folder / name):
                if path.is_file():
                    return path
    raise Refusal(
        f'There is no file "{shortened(bare, 200)}".', "Drag it into this window, or press Enter to type them."
    )


def _add(desk: Desk, path: Path, listed: EntryList) -> Seeding | None:
    """Enter the listed players, and give the seeding that the list calls for. If nobody is entered, give None."""
    if not desk.competition().roster and (races := by_race(listed, desk.competition())):
        _add_races(desk, path, races)
        return listed.seeding
    found = enrolling.sort_out_for(desk, desk.competition(), listed)
    importing.tell_list(desk, path, found)
    if found.new:
        enrolling.add(desk, enrolling.addition_for(desk, desk.competition(), found, ()))
    return listed.seeding if found.new else None


def _add_races(desk: Desk, path: Path, races: dict[str, EntryList]) -> None:
    lines = []
    for name, listed in races.items():
        found = enrolling.sort_out_for(desk, desk.competition(), listed)
        desk.say(Styled(f"[{name}]", "bold"))
        importing.tell_list(desk, path, found)
        lines += ["", section_line(name), *enrolling.seeding_for(desk, found.scratch, found.new, listed.seeding)]
        lines += ["Players:", *found.lines]
    desk.write(None, lines, names=True)
    desk.say_saved(f'There are {len(races)} races. Turn to one like "use {next(iter(races))}".')
