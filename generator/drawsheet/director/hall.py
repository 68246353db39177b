"""The hall knows who and what is free. The queue, the timetable and the forecast ask it when a match may start."""

from bisect import insort
from collections.abc import Iterable
from datetime import datetime, timedelta

from drawsheet.director.clock import moment_of
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running
from drawsheet.model.line import Line, line_number
from drawsheet.model.match import Match
from drawsheet.model.people import Person


def starts_at(competition: Competition, event: Event, now: datetime) -> datetime | None:
    if not (starts := competition.settings.starts):
        return None
    return datetime.combine(starts.day or competition.starts_on or event.calendar.first_day or now.date(), starts.time)


def _latest_results(event: Event) -> dict[Person, Line]:
    """Find the line of each person's latest result."""
    played = (match for competition in event.competitions for match in competition.matches if match.ended)
    in_order = sorted(played, key=lambda match: line_number(match.ended))
    latest = {player: match.ended for match in in_order if match.ended for player in match.players}
    # A person may be a player in several competitions.
    players = sorted(latest, key=lambda player: latest[player].number)
    return {person: latest[player] for player in players for person in player.people}


class Hall:
    """The hall begins as the event stands, and follows the starts and ends that its user imagines."""

    def __init__(self, event: Event, now: datetime) -> None:
        self._event, self._now = event, now
        self.free_tables = event.floor.free()
        self.busy = {person: (each, each.match.table) for person, each in event.floor.people_playing().items()}
        """Each busy person is in this match, at this table."""
        self.on_duty = {
            person: each for each in event.floor.running if (one := event.rota.of(*each)) for person in one.people
        }
        """Each of these people referees this match."""
        self.freed_by = _latest_results(event)
        self.freed_at = {
            person: at for person, line in self.freed_by.items() if (at := moment_of(line, now)) and at <= now
        }

    def is_free(self, people: Iterable[Person]) -> bool:
        return not any(person in self.busy or person in self.on_duty for person in people)

    def rested_at(self, competition: Competition, person: Person) -> datetime:
        return self.freed_at.get(person, datetime.min) + timedelta(minutes=competition.settings.rest)

    def may_start_at(self, competition: Competition, people: Iterable[Person]) -> datetime:
        """Give the earliest moment that "Starts" and "Rest" allow for people who are free."""
        begins = starts_at(competition, self._event, self._now) or datetime.min
        return max([begins, *(self.rested_at(competition, person) for person in people)])

    def due_at(self, competition: Competition, match: Match) -> datetime:
        """Give the moment for which a match is planned, or the earliest possible if it has no plan."""
        planned = competition.planned(match)
        return planned.moment(self._now.date()) if planned else datetime.min

    def table_for(self, competition: Competition, match: Match) -> int | None:
        """A match that is meant for a table waits for that one."""
        if meant := self._event.floor.meant_for(competition, match):
            return meant if meant in self.free_tables else None
        return self._event.floor.table_for(competition, match, self.free_tables)

    def begin(self, running: Running, people: Iterable[Person], table: int | None) -> None:
        self.busy |= dict.fromkeys(people, (running, table))
        self.free_tables = [each for each in self.free_tables if each != table]

    def end(self, people: Iterable[Person], table: int | None, at: datetime) -> None:
        for person in people:
            self.busy.pop(person, None)
            self.freed_at[person] = at
        if table:
            insort(self.free_tables, table)
