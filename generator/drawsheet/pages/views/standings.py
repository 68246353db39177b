"""The `pools` and `standings` views: tables, cut to fit and set side by side."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import HeatsView, Marks, RoundView, StandingsView
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel, Ending, HeatResult
from drawsheet.model.sides import Player
from drawsheet.pages.cards import Name, bye_card, card, name_of
from drawsheet.pages.look.fitting import Tile, fits, grids, width
from drawsheet.pages.page import Page
from drawsheet.pages.words import dotted
from drawsheet.ranking.standings import Standings
from drawsheet.reports.columns import Column, columns, deciders, figure
from drawsheet.reports.language import _, ngettext, said

_MOST_ROWS, _MOST_NARROW_ROWS, _MOST_CROSSED = 16, 12, 10
_PAIRING = Tile(beside=7, above=1.9, names=2)


class PanelRow(NamedTuple):
    place: str
    name: Name
    crossed: list[str | None]
    """The result against each row in turn; None against oneself."""
    cells: list[str]
    look: str


class Panel(NamedTuple):
    title: str
    heads: list[Column]
    crossed: list[str]
    """A short name over each column of the cross table."""
    lines: list[PanelRow]
    note: str
    widths: list[float]
    """In em: of the cross table's columns, then of the figures'."""

    @property
    def tile(self) -> Tile:
        return Tile(beside=3.4 + sum(self.widths), above=3.5, names=len(self.lines), least=1.7)

    @property
    def width(self) -> float:
        return max(line.name.width for line in self.lines)


def standings_pages(view: StandingsView, phase: Phase, key: str) -> list[Page]:
    panels = []
    for table in view.standings:
        players = [row.player for row in table.rows] if view.is_crossed and len(table.rows) <= _MOST_CROSSED else []
        if view.is_running_order:
            table = table._replace(rows=[replace(row, place=number) for number, row in enumerate(table.rows, 1)])
        panels += _table(
            table, view.marks, [[_between(view, phase, one, other) for other in players] for one in players]
        )
    made = _pages(key, "pools" if view.is_crossed else "standings", said(view.title), panels)
    return [page._replace(subtitle=said(view.subtitle)) for page in made]


def round_pages(view: RoundView, competition: Competition, key: str) -> list[Page]:
    cards = [*(card(competition, match) for match in view.matches), *map(bye_card, view.resting)]
    made = grids(cards, lambda each: each.width, _PAIRING, 18)
    return [
        Page(f"{key}.{index}", "standings", said(view.title), grid, template="cards") for index, grid in enumerate(made)
    ]


def heats_pages(view: HeatsView, key: str) -> list[Page]:
    panels = [panel for match, places in view.heats.items() for panel in _heat(view, match, places)]
    return _pages(key, "standings", said(view.title), panels)


def _heat(view: HeatsView, match: Match, places: dict[Player, int]) -> list[Panel]:
    finishes = match.outcome.finishes if isinstance(match.outcome, HeatResult) else ()
    texts = {player: finish.text for player, finish in zip(match.players, finishes, strict=False)}
    order, wanted = list(places or match.players), view.going_on
    line = wanted.players if wanted and wanted.players and not wanted.overall and match.outcome else 0
    lines = [
        PanelRow(
            str(places.get(each, "")),
            name_of(each),
            [],
            [texts.get(each, "")],
            _look(each, view.marks, number == line),
        )
        for number, each in enumerate(order, 1)
    ]
    note = _going_through(wanted.players or 0, wanted.overall) if wanted else ""
    heads = [Column(_("Result"), [texts.get(each, "") for each in order], True)]
    return _cut(Panel(_("Heat {match}", match=match.id), heads, [], lines, note, _widths(heads)))


def _table(table: Standings, marks: Marks, crossed: list[list[str | None]]) -> list[Panel]:
    # A cross table shows the draws and losses itself.
    heads = columns(table, ("won",)) if crossed else columns(table)
    has_begun = any(row.figures.get("played") or row.figures.get("points") for row in table.rows)
    line = table.through if table.through < len(table.rows) else 0
    lines = [
        PanelRow(
            str(row.place) if has_begun else "",
            name_of(row.player),
            crossed[index] if crossed else [],
            [column.cells[index] for column in heads],
            _look(row.player, marks, index + 1 == line) + (" out" if row.figures.get("lives") == 0 else ""),
        )
        for index, row in enumerate(table.rows)
    ]
    note = _going_through(line)
    cell = max((width(each or "") for row in crossed for each in row), default=0)
    whole = Panel(
        said(table.title),
        heads,
        _short_names([each.name.text for each in lines]) if crossed else [],
        lines,
        note,
        [max(cell * 0.8 + 0.5, 2)] * len(crossed) + _widths(heads),
    )
    if crossed and not fits(whole.width, whole.tile):
        whole = whole._replace(crossed=[], lines=[each._replace(crossed=[]) for each in lines], widths=_widths(heads))
    panels, start = [], 0
    for panel in _cut(whole):
        split = deciders(table.rows[max(start - 1, 0) : start + len(panel.lines)][:9])
        panels.append(panel._replace(note=dotted(panel.note, split)))
        start += len(panel.lines)
    return panels


def _going_through(count: int, of_all_heats: bool = False) -> str:
    if of_all_heats:
        note = ngettext("The best of all heats goes through", "The best {count} of all heats go through", count)
    else:
        note = ngettext("The winner goes through", "The top {count} go through", count)
    return note if count else ""


def _short_names(names: list[str]) -> list[str]:
    """Three letters each, cut in the first way that tells them all apart; or else the rows' numbers."""
    split = [name.replace("/", " ").split() or [name] for name in names]
    ways = (
        [name[:3] for name in names],
        [words[-1][:3] for words in split],
        ["".join(word[0] for word in words)[:3] for words in split],
        [name[0] + name[1:][-2:] for name in names],
    )
    return next((way for way in ways if len(set(way)) == len(names)), [str(row + 1) for row in range(len(names))])


def _widths(heads: Sequence[Column]) -> list[float]:
    return [round(0.55 + max(0.62 * width(each.head), 0.92 * max(map(width, each.cells)), 1), 1) for each in heads]


def _look(player: Player, marks: Marks, is_above_line: bool) -> str:
    return ("through" if player in marks.through else ("undecided" if player in marks.undecided else "")) + (
        " line" if is_above_line else ""
    )


def _between(view: StandingsView, phase: Phase, player: Player, other: Player) -> str | None:
    if player is other:
        return None
    cells = []
    is_dropped = player in view.dropped or other in view.dropped
    for match in () if is_dropped else phase.matches_of(player):
        if other in match.seats and isinstance(outcome := match.outcome, Duel):
            side, total = match.seats.index(player), outcome.total
            if total and outcome.ending is Ending.PLAYED and len(total.numbers) == 2 and not outcome.decider:
                cells.append("-".join(figure(total.numbers[each]) for each in (side, 1 - side)))
            else:
                cells.append(_("D") if outcome.is_draw else _("W") if outcome.winner == side else _("L"))
    return " ".join(cells)


def _cut(panel: Panel) -> list[Panel]:
    """A long table continues in further panels, of about the same length."""
    # A narrow table reads better as two side by side than stretched across the screen.
    rows = min(len(panel.lines), _MOST_ROWS if panel.tile.beside > 19 else _MOST_NARROW_ROWS)
    while rows > 1 and not fits(panel.width, panel.tile._replace(names=rows)):
        rows -= 1
    rows = ceil(len(panel.lines) / ceil(len(panel.lines) / rows))
    return [panel._replace(lines=panel.lines[start : start + rows]) for start in range(0, len(panel.lines), rows)]


def _pages(key: str, view: str, title: str, panels: list[Panel]) -> list[Page]:
    if not panels:
        return []
    tile = Tile(*map(max, zip(*(panel.tile for panel in panels), strict=True)))
    made = grids(panels, lambda panel: panel.width, tile, 6)
    return [Page(f"{key}.{index}", view, title, (grid, tile), template="tables") for index, grid in enumerate(made)]
