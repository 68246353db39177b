"""Lists the matches that each referee has still to take, as a part of what comes next."""

from collections.abc import Container, Sequence
from datetime import datetime
from typing import NamedTuple

from drawsheet.director.queue import Waiting
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.match import Match
from drawsheet.model.people import Person
from drawsheet.model.sides import Player
from drawsheet.model.values import Planned


class Duty(NamedTuple):
    competition: Competition
    match: Match
    referee: Player
    table: int | None
    planned: Planned | None
    is_called: bool
    """The match has not started, and a free table is waiting for it."""
    moment: datetime
    """The duty begins at this time. It is the earliest possible for a running match, and the latest if unknown."""

    @property
    def word(self) -> str:
        return self.competition.settings.referees.word


def duties_to_come(event: Event, queue: Sequence[Waiting], over: Container[Match], now: datetime) -> list[Duty]:
    """List the duties, soonest first. A match that is called has the referee whom `go` would give it."""
    called = {each.match: each for each in queue if each.table}
    made = [
        Duty(each.competition, match, each.referee, each.table, each.competition.planned(match), True, now)
        for match, each in called.items()
        if each.referee
    ]
    for competition, match, referee in event.rota.duties(event.competitions):
        planned = competition.planned(match)
        if match.started and not match.outcome:
            made.append(Duty(competition, match, referee, match.table, None, False, datetime.min))
        elif not (match.outcome or match in called or match in over):
            moment = max(planned.moment(now.date()), now) if planned else datetime.max
            table = event.floor.meant_for(competition, match)
            made.append(Duty(competition, match, referee, table, planned, False, moment))
    return sorted(made, key=lambda each: each.moment)


def by_person(duties: Sequence[Duty]) -> dict[Person, list[Duty]]:
    own: dict[Person, list[Duty]] = {}
    for duty in duties:
        for person in duty.referee.people:
            own.setdefault(person, []).append(duty)
    return own
