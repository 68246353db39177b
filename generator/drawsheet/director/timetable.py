"""`timetable` gives every match to come a time and a table. Several orders are tried, and the best is kept."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from heapq import heappop, heappush
from itertools import count, zip_longest
from random import Random
from typing import NamedTuple

from drawsheet.director.clock import break_during, moment_of
from drawsheet.director.hall import Hall, starts_at
from drawsheet.director.kept_plans import KeptPlans
from drawsheet.director.league import Season, season
from drawsheet.director.referees import Candidates, has_referees
from drawsheet.director.waits import rounded_up
from drawsheet.engine.applying.plans import feeders, to_be_played
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running
from drawsheet.model.entries import Plan, Postpone
from drawsheet.model.match import NOT_KNOWN, Match
from drawsheet.model.people import People, Person
from drawsheet.model.problems import Refusal
from drawsheet.model.values import Planned

# A small event is tried in many orders, a big one in few.
_MOST_TRIES, _FEWEST_TRIES, _MATCHES_IN_ALL = 60, 2, 2500
_MOST_PLANNED = 5000
_LEAST_LEFT = timedelta(minutes=5)
"""A running match is taken to last at least this much longer."""
_LONGEST_PUT_BACK = timedelta(days=2)
"""A match that the breaks put back by more than this fits between no two of them."""


@dataclass(eq=False)
class _Fixture:
    competition: Competition
    match: Match
    slot: timedelta
    people: list[Person]
    """These people are known to play it. A seat that waits for a result counts as a person too."""
    earliest: datetime
    maybe: frozenset[Person] = frozenset()
    """These people may come to play it, and are in another competition too."""
    after: list["_Fixture"] = field(default_factory=list)
    source: Competition | None = None
    """Its players are still to come from this other competition."""
    tail: timedelta = timedelta()
    """The longest chain of matches from this one on takes so long. The longest chain goes first."""


class _Timetable(NamedTuple):
    ends: datetime
    without_referee: int
    back_to_back: int
    longest_wait: timedelta
    slots: dict[_Fixture, tuple[datetime, int | None]]

    @property
    def cost(self) -> tuple[datetime, int, int, timedelta]:
        """Of several timetables, the one with the least of this is kept."""
        return self.ends, self.without_referee, self.back_to_back, self.longest_wait


def timetable(event: Event, now: datetime) -> list[tuple[Competition, Plan]]:
    """Make a `plan` entry for each match to come, in order of time, unless it is planned like that already."""
    check_size(event)
    entered = Counter(person for each in event.competitions for person in _people_in(each))
    shared = {person for person, count in entered.items() if count > 1}
    leagues = season(event, now)
    fixtures = [each for one in event.competitions for each in _fixtures(event, one, shared, leagues, now)]
    if not fixtures:
        if any(not planned.is_postponed for _, _, planned in to_be_played(event)):
            return []
        remedy = 'Where players are paired round by round, type "next" first.'
        raise Refusal("No match is waiting to be planned.", remedy)
    _put_cups_after_their_sources(event, fixtures)
    tries = max(_FEWEST_TRIES, min(_MOST_TRIES, _MATCHES_IN_ALL // len(fixtures)))
    best = min((_Planner(event, fixtures, seed, now).plan() for seed in range(tries)), key=lambda each: each.cost)
    return [
        (each.competition, Plan(each.match.in_short, start.date(), start.time(), table))
        for each, (start, table) in sorted(best.slots.items(), key=lambda item: (item[1][0], item[1][1] or 0))
        if each.competition.planned(each.match) != Planned(start.date(), start.time(), table)
    ]


def running_until(competition: Competition, match: Match, now: datetime) -> datetime:
    until = max((moment_of(match.started, now) or now) + competition.slot(match), now + _LEAST_LEFT)
    return until.replace(second=0, microsecond=0)


def check_size(event: Event) -> None:
    """Refuse an event that is too big, before its draw or any order is worked out."""
    matches = (match for each in event.competitions if not each.closed_at for match in each.matches)
    waiting = sum(match.is_to_come and not match.has_begun for match in matches)
    if waiting > _MOST_PLANNED:
        cause = f"A timetable takes at most {_MOST_PLANNED:,} matches, and {waiting:,} are waiting."
        raise Refusal(cause, 'Play fewer legs or smaller pools, or let "queue" call the matches.')


def lacks_timetable(competition: Competition) -> bool:
    """Say whether the settings call for a timetable, and a match is still without a time."""
    settings = competition.settings
    return bool((settings.every or settings.slot) and not competition.closed_at) and any(
        match.is_to_come and not (match.has_begun or competition.planned(match)) for match in competition.matches
    )


def _people_in(competition: Competition) -> frozenset[Person]:
    return frozenset(person for player in competition.roster for person in player.people)


def _fixtures(
    event: Event, competition: Competition, shared: set[Person], leagues: Season, now: datetime
) -> list[_Fixture]:
    made: dict[Match, _Fixture] = {}
    # A seat with no source waits for these matches: the phase before, or the round of heats before.
    stage: list[_Fixture] = []
    first_moment, everyone = _first_moment(event, competition, now), _people_in(competition)
    unknown = People()
    put_off = {
        each.match: each.entry.day
        for each in event.history
        if each.competition is competition and isinstance(each.entry, Postpone) and each.entry.day
    }
    for phase in () if competition.closed_at else competition.phases:
        earlier, previous_round = [*made.values()], None
        for match in (each for each in phase.matches if each.outcome or each.is_to_come):
            sources = [*feeders(match)]
            if match.round != previous_round:
                stage, previous_round = earlier if match.sources else [*made.values()], match.round
            planned = competition.planned(match)
            if match.has_begun or (planned and planned.is_postponed and not planned.day):
                continue
            if competition.settings.every and match not in leagues.nights:
                continue
            is_by_hand = match in leagues.by_hand
            earliest = leagues.nights.get(match) or _earliest(
                planned, first_moment, is_by_hand, put_off.get(match.number)
            )
            seats = [unknown.called(str(source)) for source in match.sources if source]
            people = [*match.people, *seats]
            fixture = made[match] = _Fixture(competition, match, competition.slot(match), people, earliest)
            fixture.after = [made[each] for each in sources if each in made]
            feeding = frozenset(person for each in sources if each.is_to_come for person in each.people)
            fixture.maybe = (feeding & shared).union(*(each.maybe for each in fixture.after))
            is_later_phase = match.phase > len(competition.reached)
            unfed = (seat for seat, source in zip_longest(match.seats, match.sources) if not source)
            if NOT_KNOWN in unfed or (is_later_phase and not sources):
                fixture.after, fixture.maybe = fixture.after + stage, everyone & shared
            elif is_later_phase and len(sources) < len(match.seats):
                fixture.after, fixture.maybe = fixture.after + earlier, everyone & shared
    _add_tails([*made.values()])
    return [*made.values()]


def _earliest(planned: Planned | None, first_moment: datetime, is_by_hand: bool, put_off_to: date | None) -> datetime:
    """A match that was moved to a later day stays there, even once a timetable has given it a time on that day."""
    if not (planned and planned.day):
        return first_moment
    is_moved_by_hand = is_by_hand and planned.day > first_moment.date()
    if planned.is_postponed or is_moved_by_hand or (put_off_to and planned.day >= put_off_to):
        return datetime.combine(planned.day, first_moment.time() if planned.time is None else planned.time)
    return first_moment


def _put_cups_after_their_sources(event: Event, fixtures: list[_Fixture]) -> None:
    """A cup that has no players yet waits for the whole first phase that gives them."""
    waiting = [each for each in event.followers if each.competition.phases and not each.competition.playing]
    seats = People()
    for cup in waiting:
        source, own = cup.source, [each for each in fixtures if each.competition is cup.competition]
        before = [each for each in fixtures if each.competition is source and each.match.phase == 1]
        others = (each for each in event.competitions if each is not source and not event.follower(each))
        shared = _people_in(source) & {person for each in others for person in _people_in(each)}
        for fixture in own:
            fixture.source, fixture.maybe = source, shared
            fixture.after = fixture.after + ([] if fixture.after and all(fixture.match.sources) else before)
            # In a round robin of seats, nobody may be in two matches at once either.
            fixture.people += (seats.called(f"{source.name} {hint}") for hint in fixture.match.hints)
    if waiting:
        _add_tails(fixtures)


def _add_tails(fixtures: list[_Fixture]) -> None:
    waited_for: dict[_Fixture, timedelta] = defaultdict(timedelta)
    own: dict[Person, timedelta] = defaultdict(timedelta)
    for fixture in reversed(fixtures):
        fixture.tail = fixture.slot + max(waited_for[fixture], *(own[person] for person in fixture.people), timedelta())
        own |= dict.fromkeys(fixture.people, fixture.tail)
        for earlier in fixture.after:
            waited_for[earlier] = max(waited_for[earlier], fixture.tail)


def _first_moment(event: Event, competition: Competition, now: datetime) -> datetime:
    starts, day = starts_at(competition, event, now), event.calendar.first_day
    if not starts and day and day > now.date():
        raise Refusal("A timetable needs to know when play begins.", 'Type it like "Starts: 2026-09-07 19:30".')
    soon = rounded_up(now)
    return starts if starts and starts > soon else soon


def _urgency(fixture: _Fixture, chance: float) -> tuple[timedelta, int]:
    """Of a bracket's last matches, the final has the lowest number, and is kept for the end."""
    if fixture.tail == fixture.slot and fixture.competition.phase_of(fixture.match).is_bracket:
        return fixture.tail, fixture.match.number
    return fixture.tail + chance * fixture.slot, 0


class _Planner:
    """The planner goes through the day, and gives each table that comes free the most pressing match that can start."""

    def __init__(self, event: Event, fixtures: list[_Fixture], seed: int, now: datetime) -> None:
        self._event, self._hall, self._order = event, Hall(event, now), count()
        # The first try keeps to the rounds. The others let rested players go first, and then add some chance.
        self._prefers_rested = seed > 0
        lots, shuffle = Random(seed), seed % 4 if seed > 1 else 0
        self._left = sorted(fixtures, key=lambda each: _urgency(each, shuffle * lots.random()), reverse=True)
        self._slots: dict[_Fixture, tuple[datetime, int | None]] = {}
        self._wanted_until: dict[Person, dict[Competition, datetime]] = defaultdict(dict)
        self._back_to_back, self._longest_wait = 0, timedelta()
        self._candidates, self._without_referee = Candidates(event) if has_referees(event) else None, 0
        self._moments: list[tuple[datetime, int, list[Person], int | None]] = []
        """At each of these moments the planner looks again, and these people and this table come free."""
        self._running_until: dict[Match, datetime] = {}
        for competition, match in event.floor.running:
            self._running_until[match] = until = running_until(competition, match, now)
            self._look_at(until, match.people, match.table)
        self._kept = KeptPlans(event, {each.match for each in fixtures})
        for moment in {each.earliest for each in fixtures} | self._kept.ends():
            self._look_at(moment)

    def plan(self) -> _Timetable:
        while self._left:
            if not self._moments:
                stuck = self._left[0]
                cause = f"No {self._event.floor.word} is ever free for {stuck.match.id} of {stuck.competition.name}."
                raise Refusal(cause, 'Check "Rooms", "Out of service", "Breaks" and the reserved ones.')
            now = self._moments[0][0]
            while self._moments and self._moments[0][0] == now:
                _, _, people, table = heappop(self._moments)
                self._hall.end(people, table, now)
            for only_refereed in (True, False) if self._candidates else (False,):
                for only_rested in (True, False) if self._prefers_rested else (False,):
                    self._fill(now, only_rested, only_refereed)
        ends = max(start + each.slot for each, (start, _) in self._slots.items())
        return _Timetable(ends, self._without_referee, self._back_to_back, self._longest_wait, self._slots)

    def _look_at(self, moment: datetime, people: Iterable[Person] = (), table: int | None = None) -> None:
        heappush(self._moments, (moment, next(self._order), [*people], table))

    def _fill(self, now: datetime, only_rested: bool, only_refereed: bool) -> None:
        hall, has_tables, later = self._hall, self._event.floor.count, set[datetime]()
        for fixture in self._left:
            if has_tables and not hall.free_tables:
                break
            is_free = fixture.earliest <= now and hall.busy.keys().isdisjoint(fixture.people)
            if not (is_free and (due := self._due(fixture, now))):
                continue
            freed = [hall.freed_at[person] for person in fixture.match.people if person in hall.freed_at]
            if due > now:
                later.add(due)
            elif not (only_rested and now in freed) and (not only_refereed or self._has_referee(fixture)):
                held = self._kept.held(now, now + fixture.slot)
                free = [each for each in hall.free_tables if each not in held]
                table = self._event.floor.table_for(fixture.competition, fixture.match, free)
                if (table or not has_tables) and held.isdisjoint(fixture.people):
                    self._book(fixture, now, table, freed)
        self._left = [each for each in self._left if each not in self._slots]
        for moment in later - {each[0] for each in self._moments}:
            self._look_at(moment)

    def _has_referee(self, fixture: _Fixture) -> bool:
        return not self._candidates or self._candidates.leave_one_over(self._hall, fixture.competition, fixture.match)

    def _due(self, fixture: _Fixture, now: datetime) -> datetime | None:
        """Give the earliest start. There is none while a feeder has no time, or if it fits between no two breaks."""
        if not all(each in self._slots for each in reversed(fixture.after)):
            return None
        competition, rest = fixture.competition, timedelta(minutes=fixture.competition.settings.rest)
        ends = [self._slots[each][0] + each.slot for each in fixture.after]
        ends += (until for match, until in self._running_until.items() if self._waits_for(fixture, match))
        for person in (*fixture.people, *fixture.maybe):
            ends += (until for other, until in self._wanted_until.get(person, {}).items() if other is not competition)
        due = max(now, self._hall.may_start_at(competition, fixture.people), *(end + rest for end in ends))
        while pause := break_during(self._event, due, due + fixture.slot - timedelta(seconds=1)):
            if (due := pause[1]) > now + _LONGEST_PUT_BACK + rest:
                return None
        return due

    def _waits_for(self, fixture: _Fixture, running: Match) -> bool:
        """Say whether someone who may come to play the fixture could be in the running match now, or is its referee."""
        people = (*fixture.people, *self._event.rota.taken_by(fixture.match.players))
        if any((duty := self._hall.on_duty.get(each)) and duty.match is running for each in people):
            return True
        is_own = any(each and each.match(running.number) is running for each in (fixture.competition, fixture.source))
        return NOT_KNOWN in fixture.match.seats and (is_own or not fixture.maybe.isdisjoint(running.people))

    def _book(self, fixture: _Fixture, now: datetime, table: int | None, freed: list[datetime]) -> None:
        self._slots[fixture] = (now, table)
        self._without_referee += not self._has_referee(fixture)
        self._back_to_back += freed.count(now)
        self._longest_wait = max([self._longest_wait, *(now - each for each in freed)])
        self._hall.begin(Running(fixture.competition, fixture.match), fixture.people, table)
        self._look_at(now + fixture.slot, fixture.people, table)
        for person in (*fixture.people, *fixture.maybe):
            wanted = self._wanted_until[person]
            wanted[fixture.competition] = max(now + fixture.slot, wanted.get(fixture.competition, now))
