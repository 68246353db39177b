"""In a list of places, each name has beside it the figure that ranked the player in their last phase."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.placings import Placing
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.terms import Status
from drawsheet.formats.views import HeatsView, Marks, StandingsView, View
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.reports.columns import ranked_by, ranking_column, rule_in_words
from drawsheet.reports.language import _, ordinal, said
from drawsheet.reports.words import called


class Merit(NamedTuple):
    heading: str = ""
    figure: str = ""
    remark: str = ""
    """This says which round the figure is from."""
    ahead_on: str = ""
    """This rule split a tie with the next player."""
    byes: int = 0
    is_race: bool = False
    """The player was in a race, where wins and losses say nothing."""
    running_place: int | None = None
    plays_to_the_end: bool = False
    """Nobody goes out of the player's phase, and no phase follows it."""
    standing: str = ""
    """This gives their place in one of several pools or heats, which counts for more than the figure."""
    has_rung: bool = False
    is_points: bool = False


def views_of(phase: Phase) -> list[View]:
    views = FORMATS[phase.setup.format].views(phase)
    if not (moves := phase.promotion):
        return views
    marks = Marks(moves.up, moves.undecided, down=moves.down, is_promotion=True)
    return [each._replace(marks=marks) if isinstance(each, StandingsView) else each for each in views]


def move_of(marks: Marks, player: Player) -> str:
    if player in marks.down:
        return Phrase("goes down")
    return Phrase("goes up") if marks.is_promotion and player in marks.through else ""


def is_race(phase: Phase) -> bool:
    return any(match.is_heat for match in phase.matches[:1])


def merits(competition: Competition, views: Callable[[Phase], list[View]] = views_of) -> dict[Player, Merit]:
    made = dict.fromkeys(competition.seeds, Merit())
    for phase in competition.reached:
        made |= {player: Merit(byes=made[player].byes) for player in phase.seeds if player in made}
        # The only table of a bracket is its consolation's, which does not give the places.
        in_heats: dict[Player, str] = {}
        for view in () if phase.is_bracket else views(phase):
            if isinstance(view, HeatsView):
                in_heats |= _in_heats(view)
            elif isinstance(view, StandingsView):
                made |= _in_view(view, phase, made, in_heats if view.measure and view.measure.remarks else {})
    return made


def _in_heats(view: HeatsView) -> dict[Player, str]:
    return {
        player: place_in_table(called(heat), place, len(places)) if len(view.heats) > 1 else ""
        for heat, places in view.heats.items()
        for player, place in places.items()
    }


def place_in_table(table: str, place: int, count: int) -> str:
    return _("{table}: {place} of {count}", table=table, place=ordinal(place), count=count)


def _in_view(
    view: StandingsView, phase: Phase, so_far: dict[Player, Merit], in_heats: dict[Player, str]
) -> dict[Player, Merit]:
    made = {}
    for table in view.standings:
        column = ranking_column(view, table)
        for index, (row, below) in enumerate(zip_longest(table.rows, table.rows[1:])):
            made[row.player] = Merit(
                column.head if column else "",
                column.cells[index] if column else "",
                said(view.measure.remarks.get(row.player, "")) if view.measure else "",
                rule_in_words(below.split_by) if below and below.split_by and below.place != row.place else "",
                so_far.get(row.player, Merit()).byes + view.byes.get(row.player, 0),
                view.runs is not None,
                row.place if view.is_running_order else None,
                phase.setup.is_last and (view.is_crossed or "points" in row.figures or bool(phase.last_round)),
                place_in_table(table.title, row.place, len(table.rows))
                if view.standings[1:]
                else in_heats.get(row.player, ""),
                view.has_rungs,
                ranked_by(view, table.rows) == "points",
            )
    return made


def in_running_order(rows: list[Placing], merit_of: dict[Player, Merit]) -> list[Placing]:
    """Order the players as things stand, since until a series ends their placings give only the last place."""
    placed = (row._replace(place=merit_of[row.player].running_place or row.place) for row in rows)
    return sorted(placed, key=lambda row: row.place)


def status_in_words(row: Placing, merit: Merit) -> str:
    has_finished = row.status is Status.ELIMINATED and (merit.plays_to_the_end or row.place == 1)
    return "finished" if has_finished else str(row.status)
