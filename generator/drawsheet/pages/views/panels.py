"""Tables on the wall are cut to fit, and set side by side."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from drawsheet.formats.views import Marks
from drawsheet.model.sides import Player
from drawsheet.pages.cards import Name
from drawsheet.pages.look.fitting import SMALLER, Tile, evenly, fits, grids, width
from drawsheet.pages.page import Page
from drawsheet.pages.words import dotted
from drawsheet.reports.columns import Column
from drawsheet.reports.language import _

_MOST_ROWS, _MOST_NARROW_ROWS = 16, 12


class PanelRow(NamedTuple):
    place: str
    name: Name
    crossed: tuple[str | None, ...]
    """These are the results against each row, or in each round. There is none against oneself."""
    cells: tuple[str, ...]
    look: str
    reason: str = ""
    """This says why the player goes on, or does not, where the place does not."""

    @property
    def width(self) -> float:
        return round(self.name.width + SMALLER * width(self.reason), 1)

    @property
    def own_column(self) -> int | None:
        return self.crossed.index(None) + 1 if None in self.crossed else None


class Panel(NamedTuple):
    title: str
    heads: list[Column]
    crossed: list[str]
    """Each column of results is headed by the number of a row, or of a round."""
    lines: list[PanelRow]
    note: str

    @property
    def widths(self) -> list[float]:
        """Give the width in em of each column of results, and then of each column of figures."""
        cell = max(map(width, {each or "" for line in self.lines for each in line.crossed}), default=0)
        figures = [_column_width(each.head, *each.cells) for each in self.heads]
        return [round(max(cell * 0.8 + 0.5, 2), 1)] * len(self.crossed) + figures

    @property
    def keys(self) -> tuple[bool, ...]:
        return tuple(each.is_key for each in self.heads)

    @property
    def tile(self) -> Tile:
        return Tile(beside=3.4 + sum(self.widths), above=3.5, names=len(self.lines), least=1.7)

    @property
    def width(self) -> float:
        return max(line.width for line in self.lines)


@lru_cache(maxsize=4096)
def _column_width(head: str, *cells: str) -> float:
    return round(0.55 + max(0.62 * width(head), 0.92 * max(map(width, cells)), 1), 1)


def look_of(player: Player, marks: Marks, is_above_line: bool) -> str:
    mark = "through" if player in marks.through else "undecided" if player in marks.undecided else ""
    mark = "through up" if mark == "through" and marks.is_promotion else "down" if player in marks.down else mark
    return " ".join(filter(None, [mark, "line" if is_above_line else "", "out" if player in marks.out else ""]))


def legend(players: Sequence[Player], marks: Marks) -> str:
    """Explain only the marks that these players have."""
    return dotted(
        "▲ " + _("goes up") if marks.is_promotion and any(each in marks.through for each in players) else "",
        "▼ " + _("goes down") if any(each in marks.down for each in players) else "",
        "★ " + _("leads the category") if any(each in marks.leaders for each in players) else "",
    )


def cut_to_fit(panel: Panel) -> list[Panel]:
    """A long table continues in further panels, of about the same length."""
    tile, widest, count = panel.tile, panel.width, len(panel.lines)
    rows = min(count, _MOST_ROWS)
    # Two side by side read better than one that is stretched across the screen.
    if grids([widest, widest], float, tile._replace(names=ceil(rows / 2)), 2)[0].columns[0] == 2:
        rows = min(count, _MOST_NARROW_ROWS)
    while rows > 1 and not fits(widest, tile._replace(names=rows)):
        rows -= 1
    return [
        panel._replace(lines=panel.lines[part], heads=[each._replace(cells=each.cells[part]) for each in panel.heads])
        for part in evenly(count, rows)
    ]


def panel_pages(key: str, view: str, title: str, panels: Sequence[Panel]) -> list[Page]:
    if not panels:
        return []
    tile = Tile(*map(max, zip(*(panel.tile for panel in panels), strict=True)))
    made = grids(panels, lambda panel: panel.width, tile, 6)
    return [Page(f"{key}.{index}", view, title, (grid, tile), template="tables") for index, grid in enumerate(made)]
