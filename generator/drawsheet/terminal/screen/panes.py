"""A pane is a part of the screen that scrolls. Ruled lines part one from the next."""

from typing import NamedTuple

from drawsheet.terminal.screen.spans import Span, Spans, joined, spread
from drawsheet.terminal.screen.targets import TurnPage


class Listing(NamedTuple):
    """This holds all the rows of a tab, including those that are scrolled out of sight."""

    rows: list[Spans]
    start: int = 0
    """The tab opens at this row."""


class Pane(NamedTuple):
    name: str
    top: int
    """The pane begins at this row of the screen."""
    height: int
    offset: int
    total: int

    @property
    def below(self) -> int:
        return max(self.total - self.offset - self.height, 0)

    def at(self, offset: int) -> "Pane":
        return self._replace(offset=max(min(offset, self.total - self.height), 0))

    def cut(self, rows: list[Spans]) -> list[Spans]:
        return filled(rows[self.offset : self.offset + self.height], self.height)

    def arrows(self) -> Spans:
        """Draw the arrows that turn the page, for the rule below the pane."""
        up = [Span(" ▲ PgUp ", "accent", TurnPage(self.name, -1))] if self.offset else []
        down = [Span(" ▼ PgDn ", "accent", TurnPage(self.name, 1))] if self.below else []
        return joined([up, down], Span("─", "line"))


def filled(rows: list[Spans], height: int) -> list[Spans]:
    return rows[: max(height, 0)] + [[] for _ in range(height - len(rows))]


def rule(width: int, left: Spans, right: Spans) -> Spans:
    line = Span("─", "line")
    return spread([line, *left], [*right, line], width, "─", "line")


def heading(title: str, width: int) -> Spans:
    return spread([Span(f"{title} ", "bold")], [], width, "╌", "line")
