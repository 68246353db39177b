"""The `clubs` view shows the points that each club or house has won over the whole event."""

from drawsheet.engine.club_points import ClubTable, club_table
from drawsheet.engine.event import Event
from drawsheet.pages.cards import named
from drawsheet.pages.page import Page
from drawsheet.pages.views.panels import Panel, PanelRow, cut_to_fit, panel_pages
from drawsheet.reports.columns import Column, figure
from drawsheet.reports.language import _


def pages(event: Event) -> list[Page]:
    table = club_table(event)
    if not table.rows:
        return []
    points = points_of(table)
    lines = [
        PanelRow(rank, named(row.name, None), (), (cell,), "")
        for rank, row, cell in zip(ranks_of(table), table.rows, points.cells, strict=True)
    ]
    panels = cut_to_fit(Panel(_("Name"), [points], [], lines, progress_of(table)))
    return panel_pages("clubs", "clubs", _("Club points"), panels)


def ranks_of(table: ClubTable) -> list[str]:
    return [str(row.rank) if table.finished else "" for row in table.rows]


def points_of(table: ClubTable) -> Column:
    return Column(_("Points"), [figure(row.points) for row in table.rows], True)


def progress_of(table: ClubTable) -> str:
    if table.finished == table.competitions:
        return ""
    return _("Competitions finished: {done} of {count}", done=table.finished, count=table.competitions)
