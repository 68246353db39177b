"""Neighbouring competitions that both have `Promote` are divisions of one league, the first being the highest."""

from collections.abc import Container, Iterator
from itertools import groupby, pairwise

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats import FORMATS
from drawsheet.formats.options import PROMOTE_DIVISIONS
from drawsheet.model.line import Line
from drawsheet.model.problems import Problem
from drawsheet.model.sides import Player
from drawsheet.model.text import fold
from drawsheet.ranking.levels import Level
from drawsheet.ranking.promotion import Promotion


class _Divisions:
    def __init__(self, event: Event) -> None:
        # A cup that is listed between two divisions does not part them.
        self.all = [each for each in event.competitions if _could_be_one(each)]
        wanted = [_exchanged(upper, lower) for upper, lower in pairwise(self.all)]
        lines = [0, *wanted, 0]
        self.linked = {each: index for index, each in enumerate(self.all) if lines[index] or lines[index + 1]}
        gone = {team for each in self.linked for team in each.attendance.withdrawn}
        self.promotion = Promotion([_table(each) if each in self.linked else [] for each in self.all], gone, wanted)


def _could_be_one(competition: Competition) -> bool:
    has_option = FORMATS[competition.settings.format[-1]].option("Promote") is PROMOTE_DIVISIONS
    return has_option and len(competition.settings.format) == 1 and not competition.settings.players_from


def _exchanged(upper: Competition, lower: Competition) -> int:
    """Two competitions that have a name in common, as singles and a handicap do, exchange nobody."""
    count = min(each.settings_of(1)[PROMOTE_DIVISIONS] for each in (upper, lower))
    names = {fold(each.name) for each in upper.roster} if count else set()
    return count if names.isdisjoint(fold(each.name) for each in lower.roster) else 0


def _table(competition: Competition) -> list[Level]:
    rows = [row for table in competition.playing.standings() for row in table.rows] if competition.playing else []
    levels = [[row.player for row in level] for _, level in groupby(rows, key=lambda row: row.place)]
    return levels or [[*competition.roster]]


def mark_moves(event: Event, defaults: Container[Line]) -> Iterator[Problem]:
    """Tell each division's phase who goes up and down. Warn of a tie for a move, and of a `Promote` that is idle."""
    divisions = _Divisions(event)
    for competition in event.competitions:
        if competition in divisions.linked and (phase := competition.playing):
            is_closed = bool(competition.closed_at)
            phase.promotion = divisions.promotion.moves(divisions.linked[competition], is_closed or phase.is_played_out)
            if phase.promotion.undecided:
                yield competition.heading.warning(*phase.promotion.tie_in_words(is_closed))
        elif competition not in divisions.linked and (line := _promote_line(competition)) and line not in defaults:
            yield line.warning(
                '"Promote" changes nothing here, because there is no division to exchange teams with.',
                'Divisions are neighbouring [sections] of one phase, each with "Promote" and teams of its own.',
            )


def _promote_line(competition: Competition) -> Line | None:
    """Find the line that asks for promotion between divisions."""
    for number, name in enumerate(competition.settings.format, 1):
        if FORMATS[name].option("Promote") is PROMOTE_DIVISIONS and competition.settings_of(number)[PROMOTE_DIVISIONS]:
            return competition.phase_lines.setting([PROMOTE_DIVISIONS], number, name)[-1]
    return None


def next_season(event: Event) -> dict[Competition, list[Player]]:
    """Give each division's teams after promotion and relegation, in the order in which they finished."""
    divisions = _Divisions(event)
    tables = divisions.promotion.next_tables()
    # Before the first result, there are no tables to go by.
    has_begun = any(each.has_results for each in divisions.linked)
    return {each: tables[index] for each, index in divisions.linked.items() if has_begun}
