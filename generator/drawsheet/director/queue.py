"""One queue serves all competitions. It says which match goes to which table, and why the others wait."""

from collections.abc import Container
from datetime import date, datetime
from typing import NamedTuple

from drawsheet.director.clock import break_during
from drawsheet.director.hall import Hall, starts_at
from drawsheet.director.referees import Candidates, has_referees, referees_for
from drawsheet.director.track import on_the_track
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running
from drawsheet.model.line import Line, line_number
from drawsheet.model.match import Match, State
from drawsheet.model.people import Person
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.model.values import Planned, When, when_of


class Waiting(NamedTuple):
    competition: Competition
    match: Match
    since: Line | None
    table: int | None = None
    remark: str | None = None
    """This says why the match cannot start or, if it has a table, something that is worth knowing."""
    is_next: bool = False
    """The match could start but for a table, and none of its players is wanted sooner."""
    referee: Player | None = None
    """This referee would take the match if it started on its table now."""


def queue(event: Event, now: datetime, without: Container[Match] = ()) -> list[Waiting]:
    """List the ready matches in planned order, and then longest wait first. Without tables there is no queue."""
    if not event.floor.count:
        return []
    hall, result, next_up = _Obstacles(event, now, without), [], set[Person]()
    in_turn = [each for each in _by_wait(event, hall) if each.match not in without]
    for each in _refereed_first(event, in_turn, now, without) if has_referees(event) else in_turn:
        competition, match, people = each.competition, each.match, each.match.people
        if reason := hall.reason(competition, match):
            result.append(each._replace(remark=reason))
        elif table := hall.table_for(competition, match):
            hall.begin(Running(competition, match), people, table)
            pause = break_during(event, now, now + competition.expected_length(match))
            remark = f"runs into the break at {pause[0]:%H:%M}" if pause else None
            result.append(each._replace(table=table, remark=remark))
        else:
            result.append(each._replace(remark=f"no free {event.floor.word}", is_next=next_up.isdisjoint(people)))
            next_up.update(people if result[-1].is_next else ())
    if not has_referees(event):
        return result
    called = [(Running(each.competition, each.match), each.table) for each in result if each.table]
    next_up |= event.rota.taken_by(player for each in result if each.is_next for player in each.match.players)
    chosen = referees_for(event, hall, called, next_up, now)
    return [each._replace(referee=chosen.get(each.match)) for each in result]


def _refereed_first(event: Event, in_turn: list[Waiting], now: datetime, without: Container[Match]) -> list[Waiting]:
    """A match that would use up its pool's referees lets others pass, and takes any table that they leave."""
    hall, candidates, passed = _Obstacles(event, now, without), Candidates(event), set[Match]()
    for competition, match, *_ in in_turn:
        if (table := hall.table_for(competition, match)) and not hall.reason(competition, match):
            if competition.planned(match) or candidates.leave_one_over(hall, competition, match):
                hall.begin(Running(competition, match), match.people, table)
            else:
                passed.add(match)
    return sorted(in_turn, key=lambda each: each.match in passed)


def coming_match(competition: Competition, player: Player, without: Container[Match]) -> Match | None:
    """Find the player's next match, passing over those in `without`."""
    if (match := competition.next_match(player)) not in without:
        return match

    def in_order(each: Match) -> tuple[datetime, int]:
        return planned.moment(date.min) if (planned := competition.planned(each)) else datetime.max, each.round

    rest = (each for each in competition.matches_of(player) if each.is_to_come and each not in without)
    return min(rest, key=in_order, default=None)


def playable(event: Event, now: datetime, without: Container[Match] = ()) -> set[Match]:
    """Where tables are not managed, find the matches that are running or whose players could sit down now."""
    hall, found = _Obstacles(event, now, without), {each.match for each in event.floor.running}
    for competition in event.competitions:
        if competition.playing and not competition.closed_at:
            coming = {player: coming_match(competition, player, without) for player in competition.playing.seeds}
            wanted = filter(None, set(coming.values()))
            due = (match for match in wanted if all(coming.get(player) is match for player in match.players))
            found |= {match for match in due if match.is_playable and not hall.reason(competition, match)}
    # Only one heat has the track at a time.
    first = [each.match for each in on_the_track(event, without)[:1]]
    return {match for match in found if not match.lanes or match.started or match in first}


def obstacle(event: Event, competition: Competition, match: Match, now: datetime) -> str | None:
    """Say why a match could not start even with a table and the first claim on its players."""
    return _Obstacles(event, now).reason(competition, match)


def not_before(competition: Competition, event: Event, now: datetime) -> str | None:
    """Say when a competition starts, while that is still to come."""
    due = starts_at(competition, event, now)
    if not due or due <= now:
        return None
    if due.date() != now.date():
        return Phrase("starts at {time} on {day}", time=f"{due:%H:%M}", day=due.date())
    return Phrase("starts at {time}", time=f"{due:%H:%M}")


def _by_wait(event: Event, hall: Hall) -> list[Waiting]:
    waiting = []
    for competition in event.competitions:
        phase = None if competition.closed_at else competition.playing
        earlier = [match.line for each in competition.reached[:-1] for match in each.matches if match.line]
        opened = max(earlier, key=line_number, default=None)
        for match in (match for match in (phase.matches if phase else ()) if match.state is State.READY):
            freed = map(hall.freed_by.get, match.people)
            sources = [source.match.line for source in match.sources if source]
            waiting.append(Waiting(competition, match, max([opened, match.paired, *freed, *sources], key=line_number)))
    return sorted(waiting, key=lambda each: (_planned_order(each, hall), line_number(each.since)))


def _planned_order(each: Waiting, hall: Hall) -> tuple[datetime, int]:
    planned = each.competition.planned(each.match)
    return (hall.due_at(each.competition, each.match), planned.table or 0) if planned else (datetime.max, 0)


class _Obstacles(Hall):
    """This hall can also say why a match cannot start in it now."""

    def __init__(self, event: Event, now: datetime, without: Container[Match] = ()) -> None:
        super().__init__(event, now)
        self._without = without
        # Someone who is away from one competition is away from all.
        self._away = {
            person: (competition, player)
            for competition in event.competitions
            for player, until in competition.attendance.absent.items()
            if not isinstance(until, int) and len(player.people) == 1
            for person in player.people
        }

    def reason(self, competition: Competition, match: Match) -> str | None:
        floor, now = self._event.floor, self._now
        if (planned := competition.planned(match)) and self.due_at(competition, match) > now:
            return plan_in_words(planned, now)
        if waits := not_before(competition, self._event, now) or _waits_in_its_round(competition, match, self._without):
            return waits
        for player in match.players:
            for person, name in player.people.items():
                for owner, away in ((competition, player), self._away.get(person, (competition, player))):
                    phase = owner.playing if away in owner.attendance.absent else None
                    if phase and phase.is_absent(away, when_of(now)):
                        return f"{away.name} is absent{until_in_words(owner.attendance.absent[away])}"
                if person in self.busy:
                    (other, on), table = self.busy[person]
                    where = floor.name(table) if table else ""
                    if not on.started:
                        return f"{name} is called to {where} first"
                    return f"{name} plays {on.id if other is competition else other.name}" + (where and f", {where}")
                if duty := self.on_duty.get(person):
                    return f"{name} is the {duty.competition.settings.referees.word} of {duty.match.id}"
                if (rested := self.rested_at(competition, person)) > now:
                    return f"{name} rests until {rested:%H:%M}"
        return self._member_on_duty(match) if self.on_duty else None

    def _member_on_duty(self, match: Match) -> str | None:
        for member in (each for team in match.players for each in self._event.squads.of(team)):
            if duty := next(filter(None, map(self.on_duty.get, member.people)), None):
                return f"{member.name} is the {duty.competition.settings.referees.word} of {duty.match.id}"
        return None


def _waits_in_its_round(competition: Competition, match: Match, without: Container[Match]) -> str | None:
    """Where rounds are paired ahead, a match waits for its players' earlier ones, and for a leaver's stand-in."""
    if (phase := competition.phase_of(match)).pairs_rounds_ahead:
        for player in match.players:
            if player in competition.attendance.withdrawn:
                return f"{player.name} has withdrawn"
            first = phase.running.get(player)
            first = coming_match(competition, player, without) if first in without else first
            if first and first.round < match.round and first.state is State.READY:
                return f"{player.name} plays {first.id} first"
    return None


def plan_in_words(planned: Planned, now: datetime) -> str:
    if planned.is_postponed:
        return Phrase("postponed to {day}", day=planned.day) if planned.day else Phrase("postponed")
    if planned.time is None:
        return Phrase("planned for {day}", day=planned.day)
    if planned.day in (None, now.date()):
        return Phrase("planned for {time}", time=f"{planned.time:%H:%M}")
    return Phrase("planned for {time} on {day}", time=f"{planned.time:%H:%M}", day=planned.day)


def until_in_words(until: When | int | None) -> str:
    return f" until {until.time:%H:%M}" if isinstance(until, When) else f" until round {until}" if until else ""
