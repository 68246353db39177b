"""What the organiser could write next."""

from collections.abc import Iterator
from datetime import datetime
from itertools import count
from random import Random
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import word_for_table
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Drawn, Phase
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import Suggestion
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Entry, Pair, Which, sides_in
from drawsheet.model.sides import Player, Side, players_of
from drawsheet.model.text import fold


class Proposal(NamedTuple):
    line: str | None
    """None while the match cannot start."""
    entry: Entry
    sides: tuple[Side, ...]
    remark: str | None = None
    table: int | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        return players_of(self.sides)


def proposal(event: Event, competition: Competition, entry: Entry, remark: str | None = None) -> Proposal:
    word = word_for_table(event.floor, competition)
    return Proposal(write_entry(entry, competition.roster, word), entry, sides_in(entry), remark)


def draw(event: Event, competition: Competition, now: datetime) -> list[Proposal]:
    """The lines that write down the coming phase's draw, whether by the fixed rule or by lot."""
    phase = competition.coming_phase
    return _proposed(event, competition, phase, now) if isinstance(phase, Drawn) else []


def proposals(
    event: Event, competition: Competition, now: datetime, is_asked: bool = False, is_quick: bool = False
) -> list[Proposal]:
    """What play is waiting for. Refuses if only the organiser can pair those who wait."""
    phase = competition.playing
    is_due = not competition.closed_at and (competition.needs_draw or isinstance(phase, Paired))
    return _proposed(event, competition, phase, now, is_asked, is_quick) if phase and is_due else []


def lines_of(proposed: list[Proposal]) -> list[str]:
    return [each.line for each in proposed if each.line]


def _proposed(
    event: Event, competition: Competition, phase: Phase, now: datetime, is_asked: bool = False, is_quick: bool = False
) -> list[Proposal]:
    """The lots depend on the day, the players and how far play has come: asking twice, or a note, changes nothing."""
    day, played = event.calendar.first_day or now.date(), sum(match.has_begun for match in phase.matches)
    lots = Random(
        "\n".join([str(day), str(played), fold(competition.name), *(fold(each.name) for each in phase.seeds)])
    )
    occasion = Occasion(lots, now, event.floor.usable_by(competition), is_asked, is_quick)
    suggested = FORMATS[phase.setup.format].propose(phase, occasion)
    if suggested and isinstance(phase, Paired) and _has_boards(phase):
        suggested = list(_on_boards(event, competition, phase, suggested))
    return [proposal(event, competition, *each) for each in suggested]


def _has_boards(phase: Phase) -> bool:
    return FORMATS[phase.setup.format].table_word == "board"


def _on_boards(
    event: Event, competition: Competition, phase: Paired, suggested: list[Suggestion]
) -> Iterator[Suggestion]:
    """Leaders first. Where there are too few boards, the rest take whichever comes free."""
    taken = {match.table for match in phase.matches if match.round == phase.round}
    numbers, free = (number for number in count(1) if number not in taken), _boards_left(event, competition)
    for entry, remark in suggested:
        if isinstance(entry, Pair) and event.floor.count:
            match = phase.pairing(Which(None, entry.match.sides), by_result=False)
            board = event.floor.table_for(competition, match, free)
            entry, free = Pair(entry.match, board), [each for each in free if each != board]
        elif isinstance(entry, Pair):
            entry = Pair(entry.match, next(numbers))
        yield Suggestion(entry, remark)


def _boards_left(event: Event, competition: Competition) -> list[int]:
    """Not those that a match is waiting for, nor those that an earlier competition is about to be given."""
    running = [each for each in event.competitions if not each.closed_at and isinstance(each.playing, Paired)]
    held = {
        match.table
        for each in running
        for match in each.matches
        if match.is_playable and not ((planned := each.planned(match)) and planned.is_postponed)
    }
    free = [number for number in event.floor.free() if number not in held]
    for earlier in running[: running.index(competition)]:
        if isinstance(phase := earlier.playing, Paired) and _has_boards(phase):
            wanted = [each for each in event.floor.usable_by(earlier) if each in free][: len(phase.free) // 2]
            free = [each for each in free if each not in wanted]
    return free
