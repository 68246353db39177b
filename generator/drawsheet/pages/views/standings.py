"""The `pools` and `standings` views show a table, and its results as a cross table or a wallchart."""

from collections.abc import Iterator, Sequence

from drawsheet.formats.contract import Phase
from drawsheet.formats.views import STILL_TO_COME, StandingsView
from drawsheet.model.outcome import Ending, Outcome
from drawsheet.model.sides import Player
from drawsheet.model.values import Seeding
from drawsheet.pages.cards import name_of
from drawsheet.pages.look.fitting import evenly, fits
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.views.panels import Panel, PanelRow, cut_to_fit, legend, look_of, panel_pages
from drawsheet.pages.words import dotted, going_through, split_ties
from drawsheet.ranking.standings import Standings
from drawsheet.reports.carried import CARRIED, carried_in_words
from drawsheet.reports.columns import LEAGUE, Column, columns, deciders, figure
from drawsheet.reports.language import _, capitalised, ordinal, remembered, said
from drawsheet.reports.wallchart import Wallchart, wallchart

_MOST_CROSSED, _MOST_CHARTED_ROUNDS = 10, 7
_MOST_RUNS, _LEAST_ROWS = 9, 8


def view_name(view: StandingsView) -> str:
    return "pools" if view.is_crossed else "standings"


def standings_pages(view: StandingsView, phase: Phase, key: str) -> tuple[list[Page], bool]:
    """Give the pages of the tables, and whether those in the rotation already show every result."""
    if view.runs and not all(_is_readable(view, phase)):
        return _in_parts(view, phase, key), False
    return _whole(view, phase, key)


def _whole(view: StandingsView, phase: Phase, key: str) -> tuple[list[Page], bool]:
    tables = [table for table in view.standings if table.rows]
    crossed = [_cross_table(view, phase, table) for table in tables]
    is_league = any(len(table.rows) >= LEAGUE for table in tables)
    leading = [
        panel
        for table, cross in zip(tables, crossed, strict=True)
        for panel in _explained(view, table, cross if cross and not is_league else _table(view, phase, table))
    ]
    name, title = view_name(view), said(view.title)
    made = [page._replace(subtitle=said(view.subtitle)) for page in panel_pages(key, name, title, leading)]
    behind = panel_pages(f"{key}.crossed", name, title, [*filter(None, crossed)] if is_league else [])
    made += (page._replace(subtitle=_("Cross table"), turn=Turn.PINNED) for page in behind)
    return made, all(crossed) and not is_league


def _is_readable(view: StandingsView, phase: Phase) -> Iterator[bool]:
    for panel in (_table(view, phase, table) for table in view.standings if table.rows):
        yield fits(panel.width, panel.tile._replace(names=min(len(panel.lines), _LEAST_ROWS)))


def _in_parts(view: StandingsView, phase: Phase, key: str) -> list[Page]:
    """Where the rounds are too many for one table, the wall turns to the latest, and keeps all for looking up."""
    runs, made = [*(view.runs or {}).items()], list[Page]()
    tries = (view._replace(runs=dict(runs[-count:])) for count in range(min(len(runs), _MOST_RUNS), 0, -1))
    latest = next((each for each in tries if all(_is_readable(each, phase))), view._replace(runs={}))
    # The last few holes of a card say nothing by themselves.
    leading = latest._replace(runs={}) if phase.scorebook and not phase.scorebook.comes_by_rounds else latest
    for shown in evenly(len(runs), len(latest.runs)) if latest.runs else ():
        part = view._replace(runs=dict(runs[shown]), moves={})
        made += (each._replace(turn=Turn.PINNED) for each in _whole(part, phase, f"{key}.{shown.start}r")[0])
    return _whole(leading, phase, key)[0] + made


def _table(view: StandingsView, phase: Phase, table: Standings, crossed: Sequence[list[str | None]] = ()) -> Panel:
    heads, marks = columns(table, view, bool(crossed)), view.marks
    if not crossed and view.has_chart and phase.setup.competition.seeding is Seeding.RATING:
        ratings = [figure(row.player.rating) if row.player.rating else "" for row in table.rows]
        heads.insert(0, Column(capitalised(_("rating")), ratings))
    has_begun = view.has_rungs or any(
        row.figures.get(name) for row in table.rows for name in ("played", "won", "points")
    )
    line = table.through if table.through < len(table.rows) else 0
    lines = [
        PanelRow(
            str(row.place) if has_begun and row.player not in view.unplaced else str(index + 1) if crossed else "",
            name_of(row.player),
            tuple(crossed[index]) if crossed else (),
            tuple(column.cells[index] for column in heads),
            look_of(row.player, marks, index + 1 == line) + " held" * (row.player in view.awaited),
            said(marks.reasons.get(row.player, "")),
        )
        for index, row in enumerate(table.rows)
    ]
    numbers = [str(row + 1) for row in range(len(crossed))]
    note = dotted(going_through(line, phase), view.cups, carried_in_words(phase, table, bool(crossed)))
    return Panel(_title(view, table), heads, numbers, lines, note)


def _title(view: StandingsView, table: Standings) -> str:
    """A table does not repeat the title of its page."""
    return _("Name") if table.title == view.title else said(table.title)


def _explained(view: StandingsView, table: Standings, whole: Panel) -> list[Panel]:
    panels, start = [], 0
    for panel in cut_to_fit(whole):
        end = start + len(panel.lines)
        marks = legend([row.player for row in table.rows[start:end]], view.marks)
        split = split_ties(deciders(table.rows[max(start - 1, 0) : end]))
        is_held = any(row.player in view.awaited for row in table.rows[start:end])
        held = f"{STILL_TO_COME} {_('keeps its place until its figure is in')}" if is_held else ""
        panels.append(panel._replace(note=dotted(panel.note, marks, split, held)))
        start = end
    return panels


def _cross_table(view: StandingsView, phase: Phase, table: Standings) -> Panel | None:
    if not view.is_crossed or len(table.rows) > _MOST_CROSSED:
        return None
    players = [row.player for row in table.rows]
    panel = _table(view, phase, table, [_results(view, phase, each, players) for each in players])
    return panel if fits(panel.width, panel.tile) else None


def _results(view: StandingsView, phase: Phase, player: Player, players: list[Player]) -> list[str | None]:
    """Give a player's results against each of `players`, and None against themselves."""
    against = dict.fromkeys(players, "")
    for match in () if player in view.dropped else phase.counted_for(player):
        if match.outcome:
            cell = _cell(match.outcome, match.seat_of(player)) + CARRIED * (match.phase < phase.setup.number)
            for other in match.players:
                if other in against and other not in view.dropped:
                    against[other] = f"{against[other]} {cell}".lstrip()
    return [None if other is player else cell for other, cell in against.items()]


@remembered
def _cell(outcome: Outcome, side: int) -> str:
    if not (duel := outcome.duel):
        return ordinal(outcome.place(side))
    if (total := duel.total) and duel.ending is Ending.PLAYED and len(total.numbers) == 2 and not duel.decider:
        return "-".join(figure(total.numbers[each]) for each in (side, 1 - side))
    return _("D") if duel.is_draw else _("W") if duel.winner == side else _("L")


def chart_pages(view: StandingsView, phase: Phase, key: str) -> list[Page]:
    """Chart everyone's opponent and points by round. Many rounds take several charts; the last has the totals."""
    made = []
    for table in view.standings if view.has_chart else ():
        if chart := wallchart(phase, view, table):
            for shown in evenly(len(chart.rounds), _MOST_CHARTED_ROUNDS):
                panels = cut_to_fit(_chart(view, table, chart, shown))
                made += panel_pages(f"{key}.{shown.start}", view_name(view), _("Wallchart"), panels)
    return [page._replace(turn=Turn.PINNED) for page in made]


def _chart(view: StandingsView, table: Standings, chart: Wallchart, shown: slice) -> Panel:
    rounds, totals = chart.rounds[shown], [] if chart.rounds[shown.stop :] else chart.totals
    lines = []
    for index, row in enumerate(table.rows):
        results, sums = (tuple(each.cells[index] for each in own) for own in (rounds, totals))
        lines.append(PanelRow(str(index + 1), name_of(row.player), results, sums, ""))
    return Panel(_title(view, table), totals, [each.head for each in rounds], lines, chart.key)
