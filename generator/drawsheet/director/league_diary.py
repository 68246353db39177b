"""While a league is planned, its diary holds who plays on which of its nights."""

from collections import defaultdict
from datetime import date, datetime

from drawsheet.director.league_nights import Nights
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats.contract import Phase
from drawsheet.model.match import Match
from drawsheet.model.sides import Player

_ABOUT_THE_NIGHTS = ("starts", "every", "skip")


class League:
    """A league knows the nights of one competition, and on which of them each team plays."""

    def __init__(self, event: Event, competition: Competition, now: datetime) -> None:
        self.competition, self.nights = competition, Nights(event, competition, now)
        # A season that is typed in after it began has its first rounds in the past.
        is_new = not competition.plans and not any(each.has_begun for each in competition.matches)
        self.first_week = 0 if is_new else self.nights.week_after(now)
        self.weeks_of_source = 0
        """A cup begins only after the weeks of the competition that gives it its players."""
        self.busy: dict[tuple[Player, date], Match] = {}
        self.weeks: dict[Match, int] = {}
        self.waiting: list[Match] = []
        """These matches need a night."""
        phase = competition.playing
        self.table = phase if phase and phase.is_all_play_all else None
        """The matches of this phase may be played in any order."""
        matches = self.table.matches if self.table else ()
        # Everyone who was in the draw plays in one of its first two rounds.
        early = {team for match in matches if match.round <= 2 for team in match.players}
        self.latecomers = {team for match in matches for team in match.players} - early
        self.drawn_teams: dict[str, set[Player]] = defaultdict(set)
        for match in matches:
            self.drawn_teams[match.branch].update(set(match.players) - self.latecomers)

    def is_in_table(self, match: Match) -> bool:
        return self.table is not None and match.phase == self.table.setup.number

    def waiting_in_table(self) -> list[Match]:
        return [*filter(self.is_in_table, self.waiting)]

    def is_late(self, match: Match) -> bool:
        return not self.latecomers.isdisjoint(match.players)

    def is_free(self, match: Match, week: int) -> bool:
        day = self.nights.day(week)
        return week >= self.first_week and all(self.busy.get((team, day), match) is match for team in match.players)

    def hold(self, match: Match, day: date) -> None:
        self.weeks[match] = self.nights.week_of(day)
        self.busy |= {(team, day): match for team in match.players}

    def release(self, match: Match) -> int:
        week = self.weeks.pop(match)
        for team in match.players:
            del self.busy[team, self.nights.day(week)]
        return week

    def weeks_before(self, phase: Phase) -> int:
        """Count the weeks that the phases before this one take."""
        weeks = self.weeks_of_source
        for earlier in self.competition.phases[: phase.setup.number - 1]:
            real = (each for each in earlier.matches if each.outcome or each.is_to_come)
            weeks = max([weeks, *(self.weeks.get(each, weeks + each.round - 1) + 1 for each in real)])
        return weeks

    def is_outdated(self, match: Match) -> bool:
        """Say whether a plan is from before the nights were changed."""
        competition = self.competition
        planned, line = competition.planned(match), competition.planned_at[competition.place_of(match)]
        assert planned
        assert planned.day
        night = self.nights.start(max(self.nights.week_of(planned.day), 0))
        if night.date() != planned.day or not (planned.table or planned.time == night.time()):
            return True
        return any(at.number > line.number for name, at in competition.set_at.items() if name in _ABOUT_THE_NIGHTS)
