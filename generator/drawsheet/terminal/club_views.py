"""The directory and the list of events as text."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from drawsheet.club import people
from drawsheet.club.archive import PastEvent
from drawsheet.model.outcome import spell
from drawsheet.model.text import counted, in_words
from drawsheet.reports.language import speaking
from drawsheet.terminal.console import Styled, Text, complain, say, say_table
from drawsheet.terminal.spreadsheets import Spreadsheets


def say_columns(heads: Sequence[str], rows: Sequence[Sequence[Text]], right: Iterable[int] = ()) -> None:
    """A table, without the heads of columns that have nothing in them."""
    is_used = [
        any(cell if isinstance(cell, str) else cell.text for cell in column) for column in zip(*rows, strict=True)
    ]
    say_table(
        [[Styled(head if used else "", "dim") for head, used in zip(heads, is_used, strict=True)], *rows], {*right}
    )


def warn(doubts: Iterable[str]) -> None:
    for doubt in doubts:
        complain(Styled(doubt, "warning"))


def show_people(events: Sequence[PastEvent], sheets: Spreadsheets) -> None:
    directory = people.Directory(events)
    if sheets.are_wanted:
        with speaking(events[-1].settings.language):
            sheets.write(people.as_rows(directory.people))
    elif directory.people:
        rows = [
            [
                each.name,
                each.club or "",
                "" if each.rating is None else spell(round(each.rating, 3)),
                str(each.events),
                str(each.last_seen or ""),
                ", ".join(each.aliases),
            ]
            for each in directory.people
        ]
        say_columns(("Player", "Club", "Rating", "Events", "Last event", "Also known as"), rows, right=(2, 3))
        say(f"{counted(len(rows), 'person', 'people')} in {counted(len(events), 'event')}.")
    else:
        say("Nobody is listed yet.")
    warn(directory.doubts)
    warn(
        f'{in_words(each.name for each in alike)} count as different people. If they are one, add "; alias='
        f'{alike[0].name}" to a line that lists {alike[-1].name}.'
        for alike in directory.lookalikes()
    )


def show_events(events: Sequence[PastEvent], words: str) -> None:
    rows: list[list[Text]] = []
    for event in (each for each in reversed(events) if each.mentions(words)):
        won = [
            (f"{each.name}: " if event.has_several else "") + each.champion
            for each in event.competitions
            if each.champion
        ]
        matches = sum(each.results for each in event.competitions)
        about = (str(event.day or ""), Styled(event.title, "bold"), event.settings.venue, str(matches), event.state)
        rows.append([*about, "".join(won[:1]), Styled(Path(event.file).name, "dim")])
        rows += (["", "", "", "", "", each, ""] for each in won[1:])
    if rows:
        say_columns(("Date", "Title", "Venue", "Matches", "State", "Winner", "File"), rows, right=(3,))
    else:
        say(f'No event has "{words}" in its title, venue or date.')
