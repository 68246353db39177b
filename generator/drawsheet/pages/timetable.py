"""For the wall and paper, a busy day's matches make a grid of times by pitches, and any other day's a list."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import zip_longest
from math import inf
from typing import NamedTuple

from drawsheet.engine.event import Event
from drawsheet.pages.cards import Card, card
from drawsheet.pages.look.fitting import evenly
from drawsheet.pages.news.duties import taken_by
from drawsheet.pages.plans import Fixture
from drawsheet.pages.words import dotted, table_name, which
from drawsheet.reports.language import _, capitalised, long_date
from drawsheet.reports.words import called


class FixtureCell(NamedTuple):
    card: Card
    about: str
    where: str = ""
    """The column's heading is repeated here for a phone, which has no room for columns."""
    mark: str = ""
    called: str = ""
    """The wall says this in place of more than two names."""
    referee: str = ""


class FixtureRow(NamedTuple):
    head: str
    cells: Sequence[FixtureCell | None]
    resting: str = ""


class Day(NamedTuple):
    day: date | None
    title: str
    heads: list[str]
    """A grid has a heading for each pitch. A list has none, and one match in each row."""
    rows: list[FixtureRow]

    @property
    def cards(self) -> list[Card]:
        return [cell.card for row in self.rows for cell in row.cells if cell]

    @property
    def is_played(self) -> bool:
        return all(each.news for each in self.cards)

    def narrowed(self, most: int) -> Iterator["Day"]:
        """Cut a grid into several, each with at most so many pitches."""
        for own in evenly(len(self.heads) or 1, most):
            rows = [row._replace(cells=row.cells[own]) for row in self.rows if any(row.cells[own])]
            yield self._replace(heads=self.heads[own], rows=rows)


def days(event: Event, planned: Sequence[Fixture], today: date = date.min) -> list[Day]:
    """Lay out each day, leaving out the matches that are postponed until further notice."""
    by_day: dict[date | None, list[Fixture]] = {}
    for each in planned:
        if each.planned.day or not each.planned.is_postponed:
            by_day.setdefault(each.planned.day, []).append(each)
    made = []
    for day, own in by_day.items():
        is_grid = any(each.table for each in own) and len({each.time for each in own}) > 1
        made.append((_grid if is_grid else _list)(event, day, own, today))
    return made


def postponed(event: Event, planned: Sequence[Fixture]) -> list[Day]:
    """Postponed matches are listed together, because whoever looks for one does not know its date."""
    cells = [_cell(event, each, date.min, each.ground) for each in planned if each.is_postponed]
    return [Day(None, _("Postponed"), [], [FixtureRow("", [cell]) for cell in cells])] if cells else []


def _grid(event: Event, day: date | None, own: list[Fixture], today: date) -> Day:
    tables = sorted({each.table or 0 for each in own}, key=lambda table: table or inf)
    heads = {table: table_name(event.floor.word, table) or capitalised(_("to be decided")) for table in tables}
    slots: dict[str, dict[int, list[FixtureCell]]] = {}
    for each in own:
        cell = _cell(event, each, today, dotted(each.stake, each.ground), heads[each.table or 0])
        slots.setdefault(each.time, {table: [] for table in tables})[each.table or 0].append(cell)
    # Two matches that are planned for one pitch at once both show.
    rows = [FixtureRow(time, cells) for time, slot in slots.items() for cells in zip_longest(*slot.values())]
    return Day(day, long_date(day) if day else "", [*heads.values()], rows)


def _list(event: Event, day: date | None, own: list[Fixture], today: date) -> Day:
    shared = own[0].time if len({each.time for each in own}) == 1 else ""
    has_grounds, rows = any(each.ground for each in own), []
    for each in own:
        place = dotted("" if shared else each.time, "" if has_grounds else each.stake, *each.where(event.floor.word))
        rows.append(FixtureRow("", [_cell(event, each, today, place)]))
    return Day(day, dotted(long_date(day) if day else "", shared), [], rows)


def _cell(event: Event, fixture: Fixture, today: date, about: str, where: str = "") -> FixtureCell:
    (competition, match, planned), mark = fixture, _("Postponed") if fixture.is_postponed else ""
    if planned.day and planned.day < today and not match.has_begun:
        mark = _("result awaited")
    about, referee = dotted(which(event, competition), about), taken_by(competition, event.rota.of(competition, match))
    return FixtureCell(card(competition, match), about, where, mark, called(match), referee)
