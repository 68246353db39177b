"""The standings, the prizes and the wallchart are printed to be read, and not filled in."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from drawsheet.engine import prizes
from drawsheet.engine.averages import Averages, averages
from drawsheet.engine.club_points import club_table
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import consolation, placings
from drawsheet.formats.contract import Phase
from drawsheet.formats.terms import Status
from drawsheet.formats.views import StandingsView
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.pages.cards import Name, name_of, named
from drawsheet.pages.look.fitting import evenly
from drawsheet.pages.views.clubs import points_of, progress_of, ranks_of
from drawsheet.pages.words import ROUNDS_CALLED, dotted, record, split_ties
from drawsheet.ranking.standings import Standings
from drawsheet.reports.columns import Column, columns, deciders
from drawsheet.reports.language import _, capitalised, money, said
from drawsheet.reports.merits import in_running_order, merits, move_of, views_of
from drawsheet.reports.prize_list import prize_list
from drawsheet.reports.rubbers import average_columns, least_in_words, team_column
from drawsheet.reports.wallchart import wallchart

# So many letters of a wallchart's rounds fit across a page, beside the names and the totals.
_CHART_LETTERS = 88
_MOST_RUNS = 10


class Listing(NamedTuple):
    title: str
    leads: list[str]
    """Before each name stands a place, a row's number, or what a prize is for."""
    names: list[Name | None]
    columns: list[Column]
    note: str = ""


def standings(competition: Competition) -> list[Listing]:
    return [*_places_and_tables(competition), *map(_averages, averages(competition))]


def club_points(event: Event) -> list[Listing]:
    table = club_table(event)
    if not table.rows:
        return []
    names = [named(row.name, None) for row in table.rows]
    return [Listing(_("Club points"), ranks_of(table), [*names], [points_of(table)], progress_of(table))]


def _averages(table: Averages) -> Listing:
    ranks, names = [str(row.rank) for row in table.rows], [name_of(row.member) for row in table.rows]
    return Listing(
        said(table.title), ranks, [*names], [team_column(table), *average_columns(table)], least_in_words(table)
    )


def _places_and_tables(competition: Competition) -> list[Listing]:
    """Everyone's place comes first, unless one table says it all."""
    whole = [*_tables(competition)]
    tables = [_table(part, table) for _phase, view, table in whole for part in _in_parts(view)]
    if not competition.reached or (len(whole) == 1 and len(competition.reached) == 1):
        return tables
    # While pools are played, nobody has a place outside their own.
    is_first_phase = tables and len(competition.reached) == 1 and not _is_over(competition)
    return tables if is_first_phase else [_places(competition), *_consolation(competition), *tables]


def prize_winners(competition: Competition) -> list[Listing]:
    won, currency = prize_list(competition), prizes.currency_of(competition.settings)
    amounts = Column(_("Prize"), [money(each.amount, currency) for each in won], True)
    names = [name_of(each.player) if each.player else None for each in won]
    leads = [capitalised(each.won_for) for each in won]
    return [Listing("", leads, names, [amounts, Column(_("Signature"), [""] * len(won))])] if won else []


def wallcharts(competition: Competition) -> list[Listing]:
    return [each for tabled in _tables(competition) for each in _charts(*tabled)]


class Kind(NamedTuple):
    title: Phrase
    make: Callable[[Competition], list[Listing]]
    when_empty: tuple[str, str]
    """An organiser who asks for an empty listing is given this cause and remedy."""


KINDS = {
    "standings": Kind(Phrase("Standings"), standings, ("There are no standings yet.", "Enter the players and draw.")),
    "prizes": Kind(
        Phrase("Prizes"),
        prize_winners,
        ("No prizes are set.", 'Type "Prizes: 100, 50", or "Fee: 5" and "Prizes: 50/30/20".'),
    ),
    "wallchart": Kind(
        Phrase("Wallchart"),
        wallcharts,
        ("A wallchart needs results in a Swiss, pools, a league or a social.", 'Try "print standings".'),
    ),
}


def _tables(competition: Competition) -> Iterator[tuple[Phase, StandingsView, Standings]]:
    for phase in reversed(competition.reached):
        for view in views_of(phase):
            if isinstance(view, StandingsView) and view.is_up:
                yield from ((phase, view, table) for table in view.standings if table.rows)


def _in_parts(view: StandingsView) -> list[StandingsView]:
    """More rounds than fit across a page go on in further tables."""
    runs = [*(view.runs or {}).items()]
    if min(len(runs), view.most_runs) <= _MOST_RUNS:
        return [view]
    parts = [dict(runs[shown]) for shown in evenly(len(runs), _MOST_RUNS)]
    return [view._replace(runs=part, subtitle=dotted(said(view.subtitle), _share(view, part))) for part in parts]


def _share(view: StandingsView, shown: Collection[int]) -> str:
    """The totals stand beside only some of the rounds, so the heading says that they are of all."""
    return _(
        "{rounds} {first}–{last}, with the totals of all {count}",
        rounds=ROUNDS_CALLED[view.round_word],
        first=min(shown),
        last=max(shown),
        count=len(view.runs or ()),
    )


def _is_over(competition: Competition) -> bool:
    return bool(competition.closed_at or competition.is_complete)


def _table(view: StandingsView, table: Standings) -> Listing:
    players = [row.player for row in table.rows]
    moves = [said(move_of(view.marks, player)) for player in players]
    return Listing(
        dotted(said(table.title), said(view.subtitle)),
        [str(row.place) for row in table.rows],
        [*map(name_of, players)],
        [*_clubs(players), *columns(table, view), *([Column("", moves)] if any(moves) else [])],
        split_ties(deciders(table.rows)),
    )


def _places(competition: Competition) -> Listing:
    """List everyone in order, leaving the place blank for whoever is still in."""
    merit_of, is_over = merits(competition), _is_over(competition)
    rows = in_running_order(placings(competition), merit_of)
    places, results = [], []
    for row in rows:
        merit, has_left = merit_of[row.player], row.status is Status.WITHDRAWN
        places.append(str(row.place) if is_over or has_left or row.status is Status.ELIMINATED else "")
        result = dotted(merit.remark, merit.figure) if merit.is_race else record(row, merit.byes)
        results.append(dotted(result, _("withdrawn") if has_left else ""))
    players = [row.player for row in rows]
    title = _("Final places") if is_over else _("Standings")
    return Listing(title, places, [*map(name_of, players)], [*_clubs(players), Column(_("Result"), results)])


def _consolation(competition: Competition) -> list[Listing]:
    rows = consolation(competition) if _is_over(competition) else []
    return [_table(StandingsView("", []), Standings("", Phrase("Consolation"), rows))] if rows else []


def _clubs(players: Sequence[Player]) -> list[Column]:
    clubs = [each.club or "" for each in players]
    return [Column(capitalised(_("club")), clubs)] if any(clubs) else []


def _charts(phase: Phase, view: StandingsView, table: Standings) -> Iterator[Listing]:
    """More rounds than fit across a page go on in further charts, and only the last has the totals."""
    if not (view.rounds and (chart := wallchart(phase, view, table))):
        return
    widest = 2 + max(len(cell) for each in chart.rounds for cell in each.cells)
    numbers = [str(number) for number in range(1, len(table.rows) + 1)]
    names: list[Name | None] = [name_of(row.player) for row in table.rows]
    for shown in evenly(len(chart.rounds), max(1, _CHART_LETTERS // widest)):
        totals = [] if chart.rounds[shown.stop :] else chart.totals
        yield Listing(said(table.title), numbers, names, chart.rounds[shown] + totals, chart.key)
