"""The floor holds the tables, which all competitions share, and knows who is playing on them."""

from collections.abc import Iterator
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.formats import FORMATS
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.people import Person
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.settings import Setting
from drawsheet.model.sides import Player, words_of
from drawsheet.model.text import fold, quote
from drawsheet.model.values import TableSpec

_ORDINARY = TableSpec()


class Running(NamedTuple):
    competition: Competition
    match: Match

    @property
    def is_on(self) -> bool:
        return self.match.started is not None and self.match.outcome is None


class Floor:
    def __init__(self) -> None:
        self.count = 0
        """The count is zero while tables are not managed."""
        self.word = "table"
        self.out_of_service: frozenset[int] = frozenset()
        self._specs: dict[int, tuple[TableSpec, Line]] = {}
        self._changed_at: Line | None = None
        self._started: dict[Match, Running] = {}
        self._starts_of: dict[Person, list[Running]] = {}
        """Like `_started` and `_put_on`, this may still hold matches that have ended."""
        self._put_on: dict[int, Running] = {}

    @property
    def numbers(self) -> range:
        return range(1, self.count + 1)

    @property
    def running(self) -> list[Running]:
        """List the running matches in the order in which they started."""
        return [each for each in self._started.values() if each.is_on]

    def spec(self, number: int) -> TableSpec:
        return self._specs[number][0] if number in self._specs else _ORDINARY

    def name(self, number: int) -> str:
        return f"{self.word} {number}"

    def idle_state(self, number: int) -> str:
        spec = self.spec(number)
        if number in self.out_of_service:
            return Phrase("out of service")
        if spec.is_reserved or spec.player:
            return Phrase("reserved")
        return Phrase("for pool {pool}", pool=spec.pool) if spec.pool else Phrase("free")

    def on_tables(self) -> dict[int, Running]:
        return {each.match.table: each for each in self.running if each.match.table}

    def on_table(self, number: int) -> Running | None:
        running = self._put_on.get(number)
        return running if running and running.is_on and running.match.table == number else None

    def playing(self, person: Person) -> list[Running]:
        return [each for each in self._starts_of.get(person, ()) if each.is_on]

    def people_playing(self) -> dict[Person, Running]:
        return {person: each for each in self.running for person in each.match.people}

    def change(self, setting: Setting, line: Line) -> None:
        value = setting.value
        if isinstance(value, TableSpec):
            self._specs |= dict.fromkeys(setting.tables, (value, line))
            return
        if isinstance(value, frozenset):
            if self.count and (unknown := value - set(self.numbers)):
                raise self._no_such(min(unknown))
            self.out_of_service = value
        elif isinstance(value, int):
            self.count, self.word = value, setting.word
        self._changed_at = line

    def follow_names(self, renamed: list[tuple[Competition, Player]], names: dict[str, str]) -> None:
        """A table stays with someone who is about to be renamed. `names` gives the new name for each folded old one."""
        for number, (spec, line) in self._specs.items():
            if spec.player and any(each.roster.find(spec.player).players == (player,) for each, player in renamed):
                typed = set(words_of(spec.player))
                new = next((new for old, new in names.items() if typed <= set(words_of(old))), None)
                self._specs[number] = (spec._replace(player=quote(new)) if new else spec, line)

    def started(self, competition: Competition, match: Match) -> None:
        self._started.pop(match, None)
        running = self._started[match] = Running(competition, match)
        self.put(running, match.table)
        for person in match.people:
            self._starts_of[person] = [*self.playing(person), running]

    def put(self, running: Running, table: int | None) -> None:
        running.match.table = table
        if table:
            self._put_on[table] = running

    def look_again(self) -> None:
        """Work out afresh who is in each running match, after a change of names or of players."""
        self._starts_of.clear()
        for running in self.running:
            self.started(*running)

    def is_in_rooms(self, number: int, competition: Competition) -> bool:
        return not competition.settings.rooms or fold(self.spec(number).room) in competition.settings.rooms

    def table_for(self, competition: Competition, match: Match, free: list[int]) -> int | None:
        """Choose a table that is kept for this match, or else the lowest ordinary one."""
        usable = (each for each in free if self._is_usable(each, competition))
        ordinary = None
        for number in usable:
            spec = self.spec(number)
            if _is_kept_for(spec, competition, match):
                return number
            if spec.is_ordinary and not ordinary:
                ordinary = number
        return ordinary

    def usable_by(self, competition: Competition) -> list[int]:
        """List the ordinary tables that a competition may use, busy or not."""
        usable = (each for each in self.numbers if self._is_usable(each, competition))
        return [each for each in usable if self.spec(each).is_ordinary]

    def _is_usable(self, number: int, competition: Competition) -> bool:
        return number not in self.out_of_service and self.is_in_rooms(number, competition)

    def meant_for(self, competition: Competition, match: Match) -> int | None:
        """Give the table that a match was paired or planned on, while that table can be used."""
        planned = competition.planned(match)
        table = match.table or (planned.table if planned else None)
        return table if table and table <= (self.count or table) and table not in self.out_of_service else None

    def free(self) -> list[int]:
        return [number for number in self.numbers if not self.on_table(number)]

    def check_usable(self, number: int, competition: Competition) -> None:
        if number < 1 or number > (self.count or number):
            raise self._no_such(number)
        if self._is_usable(number, competition):
            return
        name = self.name(number).capitalize()
        if number in self.out_of_service:
            raise Refusal(f"{name} is out of service.", 'Choose another, or change "Out of service".', str(number))
        cause = f"{name} is not in a room of {competition.name}."
        raise Refusal(cause, 'Choose another, or change "Rooms".', str(number))

    def _no_such(self, number: int) -> Refusal:
        return Refusal(f"There is no {self.name(number)}.", f"They run from 1 to {self.count or 999}.", str(number))

    def warnings(self, competitions: list[Competition]) -> Iterator[Problem]:
        for number, (competition, match) in self.on_tables().items():
            if self._changed_at and (number in self.out_of_service or number > (self.count or number)):
                other = self.table_for(competition, match, self.free())
                yield self._changed_at.warning(
                    f"{self.name(number).capitalize()} is out of service, and {match.id} ({match.pairing}) is on it.",
                    f'Write "move {match.id}, {self.name(other)}".' if other else "Move it when another is free.",
                )
        for number, (spec, line) in self._specs.items():
            if self.count and number > self.count and number - 1 <= self.count:
                yield line.warning(f"There is no {self.name(number)}.", f"They run from 1 to {self.count}.")
            if spec.player and not any(each.roster.find(spec.player).players for each in competitions):
                yield line.warning(f'No player is called "{spec.player}".', "Check the spelling.", spec.player)
        rooms = {fold(spec.room) for spec, _ in self._specs.values()}
        for competition in competitions if self.count else ():
            for room in (room for room in competition.settings.rooms if room not in rooms):
                remedy = f'Name its {self.word}s like "Tables 1-4: room {room}".'
                yield competition.heading.warning(f'No {self.word} is in room "{room}".', remedy)


def _is_kept_for(spec: TableSpec, competition: Competition, match: Match) -> bool:
    if spec.player:
        named = competition.roster.find(spec.player).players
        return len(named) == 1 and named[0] in match.players
    return bool(spec.pool) and spec.pool == match.branch


def word_for_table(floor: Floor, competition: Competition) -> str:
    """A format may number its boards even where tables are not managed. A match of teams has several boards."""
    if floor.count:
        return floor.word
    phase = competition.playing
    return FORMATS[phase.setup.format].table_word if phase and not competition.settings.rubbers else "table"
