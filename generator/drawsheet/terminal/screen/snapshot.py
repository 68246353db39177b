"""A snapshot holds all that the main thread needs to paint the room at one moment, worked out beforehand."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from drawsheet.desk.narration import first_in_words
from drawsheet.desk.taking_back import vanished
from drawsheet.director.agenda import AgendaItem, agenda, why_idle
from drawsheet.director.clock import is_slow, played_for
from drawsheet.director.queue import playable
from drawsheet.director.what_next import Next, what_next
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.engine.floor import Running, word_for_table
from drawsheet.engine.placings import champion, placings
from drawsheet.model import entries
from drawsheet.model.match import Match, State
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.reports.next_in_words import next_in_words
from drawsheet.reports.words import day_in_view
from drawsheet.terminal.screen.spans import Span, Spans
from drawsheet.terminal.screen.targets import TypeLine

_MOST_DECISIONS, _LETTERS_OF_A_WORD = 60, 4
_ROUTINE = entries.Start | entries.Move | entries.Pair | entries.Round | entries.Plan | entries.DrawLine
_ROUTINE |= entries.Referee


class Station(NamedTuple):
    """A station is a table, or a match that has none."""

    number: int | None
    room: str
    on: Running | None
    state: str = ""
    """This says why a table has no match, such as that it is free."""
    minutes: int | None = None
    is_slow: bool = False


class Surroundings(NamedTuple):
    """The screen shows these things too, which the results file does not say."""

    troubles: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    phones: str | None = None
    ends: datetime | None = None
    draw_lines: int = 0
    """So many typed lines are waiting for the rest of their draw."""
    path: Path = Path()


@dataclass(frozen=True, eq=False)
class Snapshot:
    event: Event
    now: datetime
    using: Competition
    around: Surroundings
    stations: list[Station]
    proposed: list[AgendaItem]
    waiting: list[AgendaItem]
    idle: list[tuple[Competition, str]]
    """These notes say why a competition has nothing to propose, and who sits out."""
    decisions: list[Happening]
    """These results, rulings and other decisions are listed with the latest first."""
    played: int
    to_come: int

    @property
    def is_several(self) -> bool:
        return len(self.event.competitions) > 1

    @property
    def alerts(self) -> list[str]:
        """List what needs attention, the gravest first."""
        lost = [f'{vanished(self.around.lost)} Type "restore" or "restore no".'] if self.around.lost else []
        problems = sorted(self.event.problems, key=lambda each: each.severity != "error")
        return [*lost, *self.around.troubles, *(f"Line {each.line}: {each.message}" for each in problems)]

    @cached_property
    def coming(self) -> dict[Player, Next]:
        """Work out what comes next for each player, soonest first. Only the players' tab and cards need it."""
        return {each.player: each for each in what_next(self.event, self.now).soonest_first}

    def coming_in_words(self, player: Player) -> str:
        step = self.coming[player]
        return next_in_words(
            step, word_for_table(self.event.floor, step.competition), day_in_view(self.event, self.now)
        )

    def tag(self, competition: Competition, room: int) -> Spans:
        """Name a competition, if there are several. If any name is too long for the room, all go by initials."""
        names = [each.name for each in self.event.competitions]
        if max(map(len, names)) > room and len(set(map(_initials, names))) == len(names) > 1:
            return [Span(f"{_initials(competition.name)} ", "dim")]
        return [Span(f"{competition.name} ", "dim")] if self.is_several else []

    def go(self, number: int) -> TypeLine:
        """Give the line that confirms a proposal, as this snapshot numbers them."""
        return TypeLine(f"go {number}", shown=self.proposed)


def _initials(name: str) -> str:
    if len(name.split()) == 1:
        return name[:_LETTERS_OF_A_WORD]
    return "".join(word[0] if word.replace("'", "").isalpha() else word for word in name.split()).upper()


def take_snapshot(event: Event, using: Competition, now: datetime, around: Surroundings) -> Snapshot:
    items, stations = agenda(event, now, is_quick=True), _stations(event, now)
    waiting = [item for item in items if item.match and not item.lines]
    if not event.floor.count:
        shown = {station.on.match for station in stations if station.on}
        in_order = sorted(_open(event), key=lambda each: _planned_for(each, now))
        waiting += [AgendaItem(each, "", [], match=match) for each, match in in_order if match not in shown]
    busy = {item.competition for item in items if not item.needs_thought}
    busy |= {station.on.competition for station in stations if station.on}
    idle = [(each, _why_idle(event, each, now)) for each in event.competitions if each not in busy]
    # Why nobody can be paired takes more than a row to say.
    idle += [
        (item.competition, item.proposals[0].remark or item.words) for item in items if not (item.match or item.lines)
    ]
    idle += [(each, words) for each in event.competitions if (words := _sitting_out(each))]
    matches = [(each, match) for each in event.competitions for match in each.matches]
    decisions = (each for each in reversed(event.history) if not _is_routine(each))
    return Snapshot(
        event,
        now,
        using,
        around,
        stations,
        [item for item in items if item.lines],
        waiting,
        [(each, words) for each, words in idle if words],
        list(islice(decisions, _MOST_DECISIONS)),
        sum(match.state is State.DONE for _, match in matches),
        sum(match.is_to_come and not each.closed_at for each, match in matches),
    )


def _is_routine(happening: Happening) -> bool:
    """A pairing or a start that is cancelled decides nothing either."""
    entry = happening.entry
    return isinstance(entry, _ROUTINE) or (isinstance(entry, entries.Cancel) and not happening.earlier)


def _planned_for(running: Running, now: datetime) -> datetime:
    planned = running.competition.planned(running.match)
    return planned.moment(now.date()) if planned else datetime.max


def _why_idle(event: Event, competition: Competition, now: datetime) -> str:
    if not (competition.closed_at or competition.is_complete):
        return why_idle(event, competition, now)
    rows = placings(competition)
    if winner := champion(rows):
        return f"{winner.name} is the champion."
    state = "Closed" if competition.closed_at else "Every match has been played"
    return f"{state}: {first}." if (first := first_in_words(rows, competition)) else f"{state}."


def _sitting_out(competition: Competition) -> str:
    phase = competition.playing
    resting = phase.resting(phase.round_on) if phase and phase.running else []
    return f"Sitting out: {in_words(each.name for each in resting)}." if resting and not competition.closed_at else ""


def _open(event: Event) -> list[Running]:
    competitions = (each for each in event.competitions if not each.closed_at)
    return [Running(each, match) for each in competitions for match in each.matches if match.is_playable]


def _stations(event: Event, now: datetime) -> list[Station]:
    floor = event.floor
    on_tables = floor.on_tables()

    def station(number: int | None, room: str, on: Running | None) -> Station:
        if not on:
            return Station(number, room, None, floor.idle_state(number or 0))
        gone = played_for(on.match, now)
        minutes = None if gone is None else int(gone.total_seconds() // 60)
        return Station(number, room, on, "", minutes, is_slow(*on, now))

    stations = [
        station(each, floor.spec(each).room, on_tables.get(each)) for each in sorted({*floor.numbers, *on_tables})
    ]
    due = set[Match]() if floor.count else playable(event, now)
    shown = {each.match for each in on_tables.values()}
    for each in _open(event):
        # A match of teams has begun with its first rubber, though no line has started it.
        if (each.match in due or each.match.has_begun) and each.match not in shown:
            own = each.competition.name if len(event.competitions) > 1 else ""
            stations.append(station(None, f"No {floor.word}" if floor.count else own, each))
    return stations
