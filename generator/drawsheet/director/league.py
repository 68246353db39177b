"""Each match of a competition with `Every` gets a night. The grounds are shared over the whole event."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from enum import Enum, auto
from itertools import count, islice
from typing import NamedTuple

from drawsheet.director.home_legs import Booking, Ways, turned_round
from drawsheet.director.league_diary import League
from drawsheet.director.league_nights import planned_by_timetable
from drawsheet.engine.applying.plans import feeders, ground_of
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.model.match import Match
from drawsheet.model.sides import Player
from drawsheet.model.text import fold

_MOST_COMPARED = 8
"""In a packed season, a ground's next match is chosen among so many that fit the week."""


class _Way(Enum):
    BY_ROUNDS = auto()
    TURNING_TOGETHER = auto()
    """The smaller divisions rest between the legs."""
    PACKED = auto()
    """The rounds are given up, and the busiest grounds are used every week."""


class Season(NamedTuple):
    nights: dict[Match, datetime]
    """These matches are to be planned, from these moments on. Every other match of a league stays as it is."""
    crowded: list[str]
    """These grounds had no room for a match in its own week."""
    by_hand: set[Match]
    """In any competition, these matches were planned by hand."""


def season(event: Event, now: datetime) -> Season:
    happenings: dict[Competition, list[Happening]] = defaultdict(list)
    for each in event.history:
        happenings[each.competition].append(each)
    playing = [each for each in event.competitions if not each.closed_at]
    loose = {match for each in playing for match in planned_by_timetable(each, happenings[each])}
    by_hand = {match for each in playing for match in each.matches if each.planned(match) and match not in loose}
    best = _Planner(event, loose, now, _Way.BY_ROUNDS)
    if best.crowded:
        best = min(best, _Planner(event, loose, now, _Way.TURNING_TOGETHER), key=lambda each: len(each.crowded))
    if crowded := [*dict.fromkeys(best.crowded)]:
        best = min(best, _Planner(event, loose, now, _Way.PACKED), key=lambda each: max(each.nights.values()))
    return Season(best.nights, crowded, by_hand)


def leg_length(teams: int) -> int:
    """Count the rounds in which so many teams all meet once."""
    return max(teams - 1 + teams % 2, 1)


def week_of_round(number: int, own_leg: int, longest_leg: int) -> int:
    """A smaller division may wait at the turn for the largest, so that their home weeks still mirror each other."""
    leg, index = divmod(number - 1, own_leg)
    return leg * max(own_leg, longest_leg) + index


class _Planner:
    """What is planned stays where it can. The rest takes its round's week, or else the first week that is free."""

    def __init__(self, event: Event, loose: set[Match], now: datetime, way: _Way) -> None:
        self.nights: dict[Match, datetime] = {}
        self.crowded: list[str] = []
        """A ground is listed once for each match that it put off."""
        self._event, self._now, self._taken = event, now, set[Booking]()
        self._full_until: dict[tuple[League, str], int] = {}
        playing = [each for each in event.competitions if each.settings.every and not each.closed_at]
        leagues = [League(event, each, now) for each in playing]
        movable = {league: self._keep_fixed(league, loose) for league in leagues}
        for league, matches in movable.items():
            self._keep_what_fits(league, matches)
            league.first_week = max(league.first_week, league.weeks_before(league.table) if league.table else 0)
        sizes = (len(teams) for league in leagues for teams in league.drawn_teams.values())
        longest_leg = leg_length(max(sizes, default=0)) if way is _Way.TURNING_TOGETHER else 0
        if way is _Way.PACKED:
            self._pack(leagues)
        else:
            for league in leagues:
                self._pencil_in(league, longest_leg)
            self._share_grounds(leagues)
        for league in leagues:
            self._wait_for_source(league, leagues)
            self._plan_the_rest(league)

    def _wait_for_source(self, league: League, leagues: list[League]) -> None:
        cup = None if league.competition.playing else self._event.follower(league.competition)
        for source in (each for each in leagues if cup and each.competition is cup.source):
            if weeks := [week for match, week in source.weeks.items() if match.phase == 1]:
                league.weeks_of_source = max(league.nights.week_of(source.nights.day(max(weeks))) + 1, 0)

    def _booking(self, league: League, match: Match, day: date) -> set[Booking]:
        return {(fold(ground), day)} if (ground := ground_of(league.competition, match)) else set()

    def _book(self, league: League, match: Match, day: date) -> None:
        league.hold(match, day)
        self._taken |= self._booking(league, match, day)

    def _plan(self, league: League, match: Match, week: int) -> None:
        self._book(league, match, league.nights.day(week))
        self.nights[match] = league.nights.start(week)

    def _fits(self, league: League, match: Match, week: int) -> bool:
        booking = self._booking(league, match, league.nights.day(week))
        return league.is_free(match, week) and self._taken.isdisjoint(booking)

    def _keep_fixed(self, league: League, loose: set[Match]) -> list[tuple[Match, date]]:
        """Book whatever is played, past or planned by hand. Give the other planned matches, with their days."""
        movable = []
        for match in (each for each in league.competition.matches if each.outcome or each.is_to_come):
            planned = league.competition.planned(match)
            if not (planned and planned.day):
                is_off = planned and planned.is_postponed
                if not (match.has_begun or is_off):
                    league.waiting.append(match)
                continue
            start = datetime.combine(planned.day, planned.time or league.nights.start(0).time())
            is_to_come = not match.has_begun and start > self._now
            if is_to_come and match in loose and not planned.is_postponed:
                movable.append((match, planned.day))
            # A match that was conceded leaves its night and its ground to others.
            elif not (match.was_forfeited and start > self._now):
                self._book(league, match, planned.day)
                if is_to_come and (planned.time is None or (self._event.floor.count and not planned.table)):
                    self.nights[match] = start
        return movable

    def _keep_what_fits(self, league: League, movable: list[tuple[Match, date]]) -> None:
        is_outdated = any(league.is_outdated(match) for match, _ in movable)
        last_day = max((day for match, day in movable if not league.is_late(match)), default=date.max)
        clashing: list[Match] = []
        for match, day in sorted(movable, key=lambda each: each[1]):
            could_be_sooner = league.is_late(match) and day > last_day
            waits = not league.is_in_table(match) and (league.waiting or clashing)
            if is_outdated or could_be_sooner or waits:
                league.waiting.append(match)
            elif self._fits(league, match, league.nights.week_of(day)):
                self._book(league, match, day)
            else:
                clashing.append(match)
        league.waiting = sorted(league.waiting + clashing, key=lambda match: match.number)

    def _pencil_in(self, league: League, longest_leg: int) -> None:
        """Give the table's matches weeks in which both teams are free, without a thought for the grounds yet."""
        if not league.table:
            return
        first, left = league.weeks_before(league.table), []
        for match in league.waiting_in_table():
            own_leg = leg_length(len(league.drawn_teams[match.branch]))
            week = first + week_of_round(match.round, own_leg, longest_leg or own_leg)
            if not league.is_late(match) and league.is_free(match, week):
                league.hold(match, league.nights.day(week))
            else:
                left.append(match)
        for week in count(league.first_week):
            if not left:
                return
            # Whoever was at home last week would rather be away now.
            for match in sorted(left, key=lambda each: _repeats(league, each, week)):
                if league.is_free(match, week):
                    league.hold(match, league.nights.day(week))
            left = [match for match in left if match not in league.weeks]

    def _share_grounds(self, leagues: list[League]) -> None:
        pairings = [(league, legs) for league in leagues for legs in _pairings(league)]
        weeks = [[league.weeks[match] for match in legs] for league, legs in pairings]
        ways: list[Ways] = []
        for (league, legs), own in zip(pairings, weeks, strict=True):
            as_drawn, turned = (self._bookings(league, legs, each) for each in (own, own[::-1]))
            ways.append((as_drawn, turned))
        turns = turned_round(ways, self._taken)
        for league, legs in pairings:
            for match in legs:
                league.release(match)
        for index, is_turned in turns.items():
            league, legs = pairings[index]
            for match, week in zip(legs, weeks[index][:: -1 if is_turned else 1], strict=True):
                self._plan(league, match, week)
        # Where a pairing fits neither way, one of its legs may still have its week.
        for index, (league, legs) in enumerate(pairings):
            if index in turns:
                continue
            for match in legs:
                if fitting := [week for week in weeks[index] if self._fits(league, match, week)]:
                    self._plan(league, match, fitting[0])
                else:
                    self.crowded.append(ground_of(league.competition, match))

    def _pack(self, leagues: list[League]) -> None:
        """Fill week after week, beginning with the grounds and the teams that have most left to play."""
        left: dict[str, dict[Match, League]] = defaultdict(dict)
        matches = [(match, league) for league in leagues for match in league.waiting_in_table()]
        for match, league in sorted(matches, key=lambda each: each[0].round):
            left[fold(ground_of(league.competition, match)) or match.id + league.competition.name][match] = league
        to_play = Counter(team for match, _ in matches for team in match.players)
        for week in count():
            for own in sorted(left.values(), key=len, reverse=True):
                fitting = (match for match, league in own.items() if self._fits(league, match, week))
                if choice := [*islice(fitting, _MOST_COMPARED)]:
                    match = max(choice, key=lambda each: max(to_play[team] for team in each.players))
                    self._plan(own.pop(match), match, week)
                    to_play.subtract(match.players)
            if not any(left.values()):
                return

    def _bookings(self, league: League, legs: list[Match], weeks: list[int]) -> set[Booking]:
        days = map(league.nights.day, weeks)
        return {each for match, day in zip(legs, days, strict=True) for each in self._booking(league, match, day)}

    def _plan_the_rest(self, league: League) -> None:
        """Plan what found no room, and then the matches that must come in order, as in a knockout."""
        waiting = {match for match in league.waiting if match not in self.nights}
        for phase in league.competition.phases if waiting else ():
            first, round_ends, weeks = league.weeks_before(phase), dict[int, int](), dict[Match, int]()
            for match in (each for each in phase.matches if each.outcome or each.is_to_come):
                week = first if phase is league.table else first + match.round - 1
                if sources := [weeks[each] for each in feeders(match) if each in weeks]:
                    week = max(sources) + 1
                elif not match.is_playable:
                    week = max(week, round_ends.get(match.round - 1, -1) + 1)
                if match in waiting:
                    self._plan(league, match, self._first_free(league, match, week))
                weeks[match] = league.weeks.get(match, week)
                round_ends[match.round] = max(weeks[match], round_ends.get(match.round, 0))

    def _first_free(self, league: League, match: Match, earliest: int) -> int:
        ground = fold(ground_of(league.competition, match))
        week = self._full_until.get((league, ground), league.first_week)
        while (ground, league.nights.day(week)) in self._taken:
            week += 1
        self._full_until[league, ground] = week
        return next(each for each in count(max(week, earliest)) if self._fits(league, match, each))


def _repeats(league: League, match: Match, week: int) -> int:
    """Count the teams that would be at home, or away, for the second week running. A latecomer counts double."""
    day = league.nights.day(max(week - 1, 0))
    before = ((team, league.busy.get((team, day))) for team in match.players)
    again = (team for team, last in before if last and last.seat_of(team) == match.seat_of(team))
    return sum(2 if team in league.latecomers else 1 for team in again)


def _pairings(league: League) -> Iterator[list[Match]]:
    """Put each pencilled match together with its return match, where that is pencilled in too."""
    alone: dict[tuple[Player, ...], list[Match]] = defaultdict(list)
    for match in (each for each in league.waiting if each in league.weeks):
        if first_legs := alone[tuple(reversed(match.players))]:
            yield [first_legs.pop(), match]
        else:
            alone[tuple(match.players)].append(match)
    yield from ([match] for matches in alone.values() for match in matches)
