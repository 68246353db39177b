"""The wall, phones, paper and calendars share these words for when and where planned matches are played."""

from collections.abc import Iterable, Sequence
from datetime import date, time
from math import inf
from typing import NamedTuple

from drawsheet.engine.applying.plans import ground_of
from drawsheet.engine.competition import Competition
from drawsheet.formats import FORMATS
from drawsheet.formats.options import HOME_AND_AWAY
from drawsheet.model.line import line_number
from drawsheet.model.match import Match
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.model.text import fold
from drawsheet.model.values import Planned
from drawsheet.pages.cards import round_of
from drawsheet.pages.words import dotted, table_name
from drawsheet.reports.language import _, said, short_date


class Fixture(NamedTuple):
    competition: Competition
    match: Match
    planned: Planned

    @property
    def table(self) -> int | None:
        """The table that a match was really put on counts for more than the planned one."""
        return self.match.table or self.planned.table

    @property
    def is_postponed(self) -> bool:
        """Say whether the match is off until further notice. With a new date, it is a match like any other."""
        return self.planned.is_postponed and not (self.planned.day or self.match.has_begun)

    @property
    def time(self) -> str:
        return "" if self.planned.time is None else f"{self.planned.time:%H:%M}"

    @property
    def stake(self) -> str:
        """Say what a match is for, as in "For 7th place". Beside a time, a pool is named without its round."""
        name = self.competition.round_name(self.match)
        if isinstance(name, Phrase) and (pool := name.values.get("pool")):
            return _("Pool {pool}", pool=pool)
        # A bracket's match shows its number, since a later match says "Winner of M32".
        is_named = self.competition.phase_of(self.match).is_bracket
        return dotted(self.match.id if is_named else "", round_of(self.competition, self.match))

    @property
    def ground(self) -> str:
        return ground_of(self.competition, self.match)

    def where(self, word: str) -> tuple[str, str]:
        return self.ground, table_name(word, self.table)

    def when(self, with_day: bool) -> str:
        if self.is_postponed:
            return _("Postponed")
        day = self.planned.day if with_day or self.planned.is_postponed or not self.time else None
        return " ".join(filter(None, [short_date(day) if day else "", self.time]))


def fixtures(competitions: Iterable[Competition]) -> list[Fixture]:
    """List the planned matches in the order of play. Those postponed until further notice come last."""
    made = [
        Fixture(competition, match, planned)
        for competition in competitions
        if competition.plans
        for match in competition.matches
        if (match.outcome or (match.is_to_come and not competition.closed_at))
        and (planned := competition.planned(match))
    ]
    return sorted(made, key=lambda each: (each.planned.moment(date.min), each.planned.time or time(), each.table or 0))


def by_team(planned: Iterable[Fixture]) -> dict[str, list[tuple[Player, Fixture]]]:
    """Group the fixtures by each team's folded name, which is the same in every competition."""
    teams: dict[str, list[tuple[Player, Fixture]]] = {}
    for fixture in planned:
        for player in fixture.match.players:
            teams.setdefault(fold(player.name), []).append((player, fixture))
    return teams


def later_phases(planned: Sequence[Fixture], today: date | None = None) -> dict[Competition, str]:
    """Say when each next phase starts. Nobody knows their match in it yet, and they must not go home before it."""
    made: dict[Competition, str] = {}
    with_day = runs_over_days(planned, today)
    for each in planned:
        is_undrawn = each.match.phase > len(each.competition.reached) - each.competition.needs_draw
        if is_undrawn and each.match.phase > 1 and each.competition not in made and not each.is_postponed:
            made[each.competition] = _("Next stage from {when}", when=each.when(with_day))
    sources = {fold(each.competition.name): each.competition for each in planned}
    for each in (each for each in planned if not (each.competition.playing or each.is_postponed)):
        if (wanted := each.competition.settings.players_from) and (source := sources.get(fold(wanted.competition))):
            made.setdefault(source, _("Next stage from {when}", when=each.when(with_day)))
    return made


def runs_over_days(planned: Iterable[Fixture], today: date | None = None) -> bool:
    """Say whether times need dates. `today` counts as a day, since a time alone would be taken for today's."""
    return len({today, *(each.planned.day for each in planned)} - {None}) > 1


def is_self_arranged(competition: Competition, match: Match) -> bool:
    return FORMATS[competition.phase_of(match).setup.format].is_self_arranged


def in_order_of_play(competition: Competition, matches: Sequence[Match]) -> Sequence[Match]:
    """Where players arrange a phase's matches themselves, only the results tell the order, and the numbers do not."""
    if not (matches and is_self_arranged(competition, matches[0])):
        return matches
    return sorted(matches, key=lambda match: line_number(match.ended or match.line) if match.outcome else inf)


def day_played(competition: Competition, match: Match) -> str:
    """A result is dated only where players arrange their matches, since no round or plan tells the day there."""
    day = match.ended.day if match.outcome and match.ended and is_self_arranged(competition, match) else None
    return short_date(day) if day else ""


def with_dated_results(competition: Competition) -> set[Player]:
    phases = (phase for phase in competition.reached if FORMATS[phase.setup.format].is_self_arranged)
    dated = (match for phase in phases for match in phase.matches if day_played(competition, match))
    return {player for match in dated for player in match.players}


def seat_names(competition: Competition, match: Match) -> tuple[str, ...]:
    """Name the seats White and Black, or home and away, unless it makes no difference who is named first."""
    phase = competition.phase_of(match)
    if names := phase.side_names:
        return tuple(map(said, names))
    return (_("home"), _("away")) if phase.settings[HOME_AND_AWAY] and len(match.seats) == 2 else ()
