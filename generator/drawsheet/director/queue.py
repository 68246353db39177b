"""One queue for all competitions: which match goes to which table, and why the others wait."""

from datetime import datetime, timedelta
from typing import NamedTuple

from drawsheet.director.clock import break_during, expected, moment_of
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.line import Line
from drawsheet.model.match import Match, State
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.model.values import When


class Waiting(NamedTuple):
    competition: Competition
    match: Match
    since: Line | None
    table: int | None = None
    remark: str | None = None
    """Why it cannot start; or with a table, something to know."""
    is_next: bool = False
    """It could start but for a table, and none of its players is wanted sooner."""


def queue(event: Event, now: datetime) -> list[Waiting]:
    """Longest wait first. Empty where tables are not managed."""
    floor = event.floor
    if not floor.count:
        return []
    people = _People(event, now)
    free, result = floor.free(), []
    next_up: set[str] = set()
    for each in _by_wait(event, people):
        competition, match = each.competition, each.match
        persons = {person for player in match.players for person in player.people}
        if reason := not_before(competition, event, now) or people.reason(competition, match):
            result.append(each._replace(remark=reason))
        elif table := floor.table_for(competition, match, free):
            free.remove(table)
            people.called |= dict.fromkeys(persons, table)
            pause = break_during(event, now, now + expected(competition, match))
            result.append(
                each._replace(table=table, remark=f"runs into the break at {pause[0]:%H:%M}" if pause else None)
            )
        else:
            result.append(each._replace(remark=f"no free {floor.word}", is_next=next_up.isdisjoint(persons)))
            next_up |= persons if result[-1].is_next else set()
    return result


def playable(event: Event, now: datetime) -> set[Match]:
    """Where tables are not managed: the matches that are running, and those whose players could sit down now."""
    people, found = _People(event, now), {each.match for each in event.floor.running}
    for competition in event.competitions:
        if competition.playing and not (competition.closed_at or not_before(competition, event, now)):
            coming = {player: competition.next_match(player) for player in competition.playing.seeds}
            due = (
                each for each in set(coming.values()) if each and all(coming.get(one) is each for one in each.players)
            )
            found |= {match for match in due if match.is_playable and not people.reason(competition, match)}
    return found


def obstacle(event: Event, competition: Competition, match: Match, now: datetime) -> str | None:
    """Why a match could not start even with a table and the first claim on its players."""
    return not_before(competition, event, now) or _People(event, now).reason(competition, match)


def not_before(competition: Competition, event: Event, now: datetime) -> str | None:
    """Says when a competition starts, while that is still to come."""
    due = starts_at(competition, event, now)
    if not due or due <= now:
        return None
    if due.date() != now.date():
        return Phrase("starts at {time} on {day}", time=f"{due:%H:%M}", day=due.date())
    return Phrase("starts at {time}", time=f"{due:%H:%M}")


def starts_at(competition: Competition, event: Event, now: datetime) -> datetime | None:
    if not (starts := competition.settings.starts):
        return None
    return datetime.combine(starts.day or competition.starts_on or event.calendar.first_day or now.date(), starts.time)


def _by_wait(event: Event, people: "_People") -> list[Waiting]:
    waiting = []
    for competition in event.competitions:
        phase = None if competition.closed_at else competition.playing
        earlier = [match.line for each in competition.chain.live[:-1] for match in each.matches if match.line]
        opened = max(earlier, key=_number, default=None)
        for match in (match for match in (phase.matches if phase else ()) if match.state is State.READY):
            freed = [people.freed.get(person) for player in match.players for person in player.people]
            sources = [source.match.line for source in match.sources if source]
            waiting.append(Waiting(competition, match, max([opened, match.paired, *freed, *sources], key=_number)))
    return sorted(waiting, key=lambda each: _number(each.since))


def _number(line: Line | None) -> int:
    return line.number if line else 0


class _People:
    """Where everyone is, across the whole event."""

    def __init__(self, event: Event, now: datetime) -> None:
        self._event, self._now = event, now
        self._playing = event.floor.people_playing()
        self.called: dict[str, int] = {}
        self.freed: dict[str, Line] = {}
        self._away: dict[str, tuple[Competition, Player]] = {}
        for competition in event.competitions:
            for match in competition.matches:
                for person in (person for player in match.players for person in player.people):
                    if match.ended and match.ended.number > _number(self.freed.get(person)):
                        self.freed[person] = match.ended
            for player, until in competition.attendance.absent.items():
                if len(player.people) == 1 and not isinstance(until, int):
                    self._away[player.people[0]] = (competition, player)

    def reason(self, competition: Competition, match: Match) -> str | None:
        floor, rest = self._event.floor, timedelta(minutes=competition.settings.rest)
        for player in match.players:
            for person, name in zip(player.people, player.name.split(" / "), strict=False):
                for owner, away in ((competition, player), self._away.get(person, (competition, player))):
                    if owner.playing and owner.playing.is_absent(away, When(self._now.date(), self._now.time())):
                        return f"{away.name} is absent{until_in_words(owner.attendance.absent[away])}"
                if running := self._playing.get(person):
                    where = running.match.id if running.competition is competition else running.competition.name
                    return f"{name} plays {where}" + (
                        f", {floor.name(running.match.table)}" if running.match.table else ""
                    )
                if person in self.called:
                    return f"{name} is called to {floor.name(self.called[person])} first"
                ended = moment_of(self.freed.get(person), self._now)
                if rest and ended and ended <= self._now < ended + rest:
                    return f"{name} rests until {ended + rest:%H:%M}"
        return None


def until_in_words(until: When | int | None) -> str:
    return f" until {until.time:%H:%M}" if isinstance(until, When) else f" until round {until}" if until else ""
