"""The Draw and Standings tabs are made from the views that each phase's format declares."""

from collections.abc import Iterator, Sequence

from drawsheet.director.agenda import what_next_does
from drawsheet.engine.averages import averages
from drawsheet.engine.competition import Competition
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import RoundView, StandingsView
from drawsheet.model.match import Empty, Match, State
from drawsheet.model.outcome import Duel
from drawsheet.ranking.standings import Standings
from drawsheet.reports.columns import Column, columns
from drawsheet.reports.merits import views_of
from drawsheet.reports.words import result_in_words
from drawsheet.terminal import views
from drawsheet.terminal.screen.panes import Listing, heading
from drawsheet.terminal.screen.short_names import name_within
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.spans import (
    GAP,
    Span,
    Spans,
    aimed,
    centred,
    in_columns,
    padded,
    spread,
    width_of,
    wrapped,
)
from drawsheet.terminal.screen.targets import OpenMatch, OpenPlayer
from drawsheet.terminal.screen.telling import rows_of
from drawsheet.terminal.team_views import averages_table

_MIDDLE, _LEAST_NOTE = 9, 12


def _title(phase: Phase, title: str) -> str:
    return f"{title} · {phase.setup.format}" if phase.setup.number > 1 else title


def the_draw(snapshot: Snapshot, width: int) -> Listing:
    competition = snapshot.using
    if competition.playing and competition.playing.scorebook and not competition.matches:
        # Nothing is drawn where there are only figures.
        return the_standings(snapshot, width)
    rounds = [
        (phase, view)
        for phase in competition.phases
        for view in FORMATS[phase.setup.format].views(phase)
        if isinstance(view, RoundView)
    ]
    drawn = iter(match_rows(competition, [match for _, view in rounds for match in view.matches], width))
    rows, starts = list[Spans](), dict[State, int]()
    for phase, view in rounds:
        states = {match.state for match in view.matches}
        # The tab opens at the first round that is being played, or else at the last that was.
        starts = dict.fromkeys(states, len(rows)) | starts | dict.fromkeys(states & {State.DONE}, len(rows))
        rows.append(heading(_title(phase, view.title), width))
        rows += [row for _ in view.matches for row in next(drawn)]
        if view.resting:
            rows += wrapped([Span(f"  {views.resting_in_words(view)}", "dim")], width, 2)
        rows.append([])
    if not competition.playing and (wanted := competition.settings.players_from):
        rows.append([Span(f"Its {competition.entrant}s are still to come from {wanted.competition}.")])
    elif not competition.playing:
        rows.append([Span(f'There are fewer than two {competition.entrant}s so far. Type "add" and a name.')])
    elif words := what_next_does(competition):
        rows.append([Span(words)])
    return Listing(rows, next((starts[each] for each in (State.PLAYING, State.READY, State.DONE) if each in starts), 0))


def match_rows(competition: Competition, matches: Sequence[Match], width: int) -> Iterator[list[Spans]]:
    """Draw the rows of each match, with the names of all the matches lined up."""
    digits = max((len(match.id) for match in matches), default=0)
    labels = (views.seat_in_short(match, side) for match in matches if len(match.seats) == 2 for side in (0, 1))
    wide = min(max(map(width_of, labels), default=0), (width - digits - _MIDDLE - _LEAST_NOTE - 6) // 2)
    for match in matches:
        head, outcome = Span(f"  {match.id:<{digits}}  ", "accent" if match.is_playable else "dim"), match.outcome
        note = _note(competition, match)
        if not match.is_two_sided:
            words = result_in_words(match.sides, outcome) if outcome else match.pairing
            rows = wrapped([head, Span(words), note], width, digits + 4)
        else:
            first, second = (
                name_within(views.seat_in_short(match, side), wide, _style(match, side)) for side in (0, 1)
            )
            middle = centred([Span(_between(match.duel), "bold" if outcome else "dim")], _MIDDLE)
            rows = [[head, *spread([], first, wide), *middle, *padded(second, wide), note]]
        yield [aimed(padded(row, width), OpenMatch(competition.name, match.number)) for row in rows]


def _style(match: Match, side: int) -> str:
    if isinstance(match.seats[side], Empty):
        return "dim"
    return "bold" if match.outcome and match.outcome.winner == side else ""


def _between(outcome: Duel | None) -> str:
    if not outcome:
        return "v"
    # A retirement or a shoot-out may go against the score.
    if outcome.total and outcome.total.leader == outcome.winner:
        return str(outcome.total)
    return "drew" if outcome.is_draw else {0: "beat", 1: "lost to", None: "-"}[outcome.winner]


def _note(competition: Competition, match: Match) -> Span:
    if competition.closed_at and match.is_to_come:
        return Span("  not played", "dim")
    if when := views.when_planned(competition, match):
        return Span(f"  {when}")
    if match.is_playable and match.card:
        return Span(f"  playing, {match.card.score}", "good")
    if match.is_playable:
        return Span(f"  {f'on {match.where}' if match.table else match.state.value}", "good" if match.started else "")
    if not (outcome := match.duel):
        return Span("")
    sets = " ".join(map(str, outcome.sets)) if outcome.sets[1:] or _between(outcome) != str(outcome.total) else ""
    notes = [*outcome.marks, "upset" if competition.is_upset(match) else "", sets]
    return Span(f"  {', '.join(filter(None, notes))}", "dim")


def the_standings(snapshot: Snapshot, width: int) -> Listing:
    """List the tables of the phase being played, then everyone's place, then the tables of earlier phases."""
    competition = snapshot.using
    phases = [_tables(competition, phase, width) for phase in reversed(competition.reached)]
    everyone = views.standings_table(competition, snapshot.now, in_brief=True)
    places = [heading("Places", width), *rows_of(everyone), []]
    for table in averages(competition):
        places += [heading(table.title, width), *rows_of(averages_table(table)), []]
    first = [] if competition.is_complete or not phases else phases.pop(0)
    return Listing([*first, *places, *(row for rows in phases for row in rows)])


def _tables(competition: Competition, phase: Phase, width: int) -> list[Spans]:
    shown = (view for view in views_of(phase) if isinstance(view, StandingsView))
    rows = []
    for view in shown:
        for table in view.standings:
            rows += [heading(_title(phase, table.title), width), *_table(competition, view, table, width), []]
    return rows


def _table(competition: Competition, view: StandingsView, table: Standings, width: int) -> list[Spans]:
    figures = _columns_within(view, table, width)
    cells = [[Span(""), Span(""), *(Span(each.head, "dim") for each in figures), Span("")]]
    for index, row in enumerate(table.rows):
        own = (Span(each.cells[index], "bold" if each.is_key else "") for each in figures)
        cells.append(
            [Span(str(row.place), "dim"), Span(row.player.name), *own, Span(views.move_in_words(view, row.player))]
        )
    head, *drawn = in_columns(cells, width, (0, *range(2, 2 + len(figures))))
    rows = [
        aimed(spans, OpenPlayer(competition.name, row.player.name))
        for spans, row in zip(drawn, table.rows, strict=True)
    ]
    if 0 < table.through < len(rows):
        rows.insert(table.through, [Span("  - - - the qualifying line", "dim")])
    level = views.level_in_words(view, table)
    return [head, *rows, *(wrapped([Span(f"  {level}", "dim")], width, 2) if level else [])]


def _columns_within(view: StandingsView, table: Standings, width: int) -> list[Column]:
    """Leave out the earliest rounds of a long series, since the names and the totals matter more."""
    figures = columns(table, view)
    room = width - max((width_of(f"{GAP}{row.place}{GAP}{row.player.name}") for row in table.rows), default=0)
    widths = [len(GAP) + max(map(width_of, [each.head, *each.cells])) for each in figures]
    rounds = min(len(view.runs or ()), view.most_runs)
    return figures[next((first for first in range(rounds) if sum(widths[first:]) < room), rounds) :]
