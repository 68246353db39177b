"""The wall shows the timetable with the nearest dates first."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from drawsheet.engine.event import Event
from drawsheet.pages.cards import CardLine
from drawsheet.pages.look.fitting import Area, evenly, name_size, typical
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.plans import Fixture, runs_over_days
from drawsheet.pages.timetable import Day, FixtureCell, days, postponed
from drawsheet.pages.views.rounds import MOST_KEPT
from drawsheet.pages.words import dotted
from drawsheet.reports.language import _, short_date

_MOST_PITCHES, _MOST_SLOTS, _MOST_LISTED = 4, 14, 8
# A 4:3 screen leaves this much beside the times and under the headings, in rem.
_WIDTH, _HEIGHT = 51, 33


class Timetable(NamedTuple):
    """A page holds one grid, or two lists side by side."""

    days: Sequence[Day]
    rows: int
    typical: float

    @property
    def is_stacked(self) -> bool:
        return _is_stacked(len(self.days[0].heads), self.rows)


def _is_stacked(pitches: int, rows: int) -> bool:
    """One side above the other gives names more room, where columns are narrow or rows are tall."""
    return pitches > 2 or (pitches == 2 and rows < 8)


def pages(event: Event, planned: Sequence[Fixture], today: date) -> list[Page]:
    if len(planned) > MOST_KEPT:
        near = sorted(planned, key=lambda each: abs((each.planned.day or today) - today))
        kept = {each.planned.day for each in near[:MOST_KEPT]}
        planned = [each for each in planned if each.planned.day in kept or each.is_postponed]
    every = days(event, planned, today)
    coming = [each for each in every if (each.day or today) >= today and not each.is_played]
    past = [each for each in reversed(every) if (each.day or today) < today or each.is_played]
    soon = [*coming[:1], *postponed(event, planned)]
    names_days = runs_over_days(planned, max(today, event.calendar.first_day or today))
    made = _pages("coming", _("Fixtures"), soon, coming[1:], names_days)
    return made + _pages("past", _("Results") if soon else _("Fixtures"), past[:1], past[1:], names_days)


def _pages(key: str, title: str, near: list[Day], far: list[Day], names_days: bool) -> list[Page]:
    pieces = [piece for day in near for piece in _pieces(day)]
    # The played morning of a long day makes way for the afternoon.
    up = [each for each in pieces if not each.is_played] or pieces
    groups: list[list[Day]] = []
    for piece in (*pieces, *(piece for day in far for piece in _pieces(day))):
        if groups and len(groups[-1]) == 1 and not (piece.heads or groups[-1][0].heads):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    made = []
    for index, group in enumerate(groups):
        first, turn = group[0], Turn.ALWAYS if any(each in up for each in group) else Turn.PINNED
        subtitle = short_date(first.day) if first.day and first.heads and names_days else ""
        if turn is Turn.PINNED and first.heads and first in pieces:
            # A phone folds the played morning away, or it would open there.
            turn, subtitle = Turn.NEVER, dotted(subtitle, f"{first.rows[0].head}–{first.rows[-1].head}")
        names = (side.name for day in group for each in day.cards for side in each.sides if side.name)
        timetable = Timetable(group, max(len(each.rows) for each in group), typical(name.width for name in names))
        made.append(Page(f"{key}.{index}", "fixtures", title, timetable, subtitle, turn))
    return made


def _pieces(day: Day) -> Iterator[Day]:
    for part in day.narrowed(_MOST_PITCHES):
        rows = [row._replace(cells=[*map(_in_short, row.cells)]) for row in part.rows]
        most = _most_rows(part._replace(rows=rows))
        yield from (part._replace(rows=rows[each]) for each in evenly(len(rows), most))


def _in_short(cell: FixtureCell | None) -> FixtureCell | None:
    """A heat's names are too many for a slot, and have a page of their own."""
    if not cell or len(cell.card.sides) == 2:
        return cell
    return cell._replace(card=cell.card._replace(sides=(CardLine(None, cell.called),)))


def _most_rows(day: Day) -> int:
    widest, pitches = max(each.width for each in day.cards), len(day.heads)

    def room(rows: int) -> Area:
        """Give the room for one name, as styles/fixtures-wall.css sets it."""
        if _is_stacked(pitches, rows):
            return Area(_WIDTH / pitches - 3, (_HEIGHT / rows - 1.3) / 2)
        return Area(_WIDTH / pitches / 2 - 4.5, _HEIGHT / rows - 0.3) if pitches else Area(11, _HEIGHT / rows - 1.5)

    most = _MOST_SLOTS if pitches else _MOST_LISTED
    return next((rows for rows in range(most, 1, -1) if name_size(max(0.8 * widest, 5), room(rows)) >= 1), 1)
