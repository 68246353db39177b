"""A format's proposals become lines that the organiser could write next."""

from collections.abc import Iterator
from datetime import datetime
from itertools import count
from random import Random

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import word_for_table
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import Proposal
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Entry, Pair, Which, sides_in
from drawsheet.model.sides import together
from drawsheet.model.text import fold


def proposal(event: Event, competition: Competition, entry: Entry, remark: str | None = None) -> Proposal:
    word = word_for_table(event.floor, competition)
    return Proposal(entry, remark, write_entry(entry, competition.roster, word), sides_in(entry))


def draw(event: Event, competition: Competition, now: datetime) -> list[Proposal]:
    """Propose the lines that write down the coming phase's draw, whether by the fixed rule or by lot."""
    phase = competition.coming_phase
    return _proposed(event, competition, phase, now) if phase and not phase.is_paired else []


def proposals(
    event: Event, competition: Competition, now: datetime, is_asked: bool = False, is_quick: bool = False
) -> list[Proposal]:
    """Propose the draw or the pairings that play waits for. Refuse if only the organiser can pair the players."""
    phase = competition.playing
    if (
        not phase
        or competition.closed_at
        or not (phase.needs_draw or phase.is_paired or phase.seats_rounds_ahead or phase.round_to_seat)
    ):
        return []
    return _proposed(event, competition, phase, now, is_asked, is_quick)


def all_rounds(event: Event, competition: Competition, now: datetime) -> list[Proposal]:
    """Propose the heats of as many rounds as can be seated now."""
    phase = competition.playing
    return _proposed(event, competition, phase, now, is_asked=True, is_for_all_rounds=True) if phase else []


def lines_of(proposed: list[Proposal]) -> list[str]:
    return [each.line for each in proposed if each.line]


def _proposed(
    event: Event,
    competition: Competition,
    phase: Phase,
    now: datetime,
    is_asked: bool = False,
    is_quick: bool = False,
    is_for_all_rounds: bool = False,
) -> list[Proposal]:
    """The lots depend on the day, the players and how far play has come: asking twice, or a note, changes nothing."""
    day, played = event.calendar.first_day or now.date(), sum(match.has_begun for match in phase.matches)
    names = [fold(competition.name), *(together(one.first_key for one in each.people) for each in phase.seeds)]
    lots = Random("\n".join([str(day), str(played), *names]))
    occasion = Occasion(lots, now, event.floor.usable_by(competition), is_asked, is_quick, is_for_all_rounds)
    proposed = FORMATS[phase.setup.format].propose(phase, occasion)
    if proposed and (paired := competition.paired_phase) and _has_boards(paired):
        proposed = list(_on_boards(event, competition, paired, proposed))
    return [proposal(event, competition, each.entry, each.remark) for each in proposed]


def _has_boards(phase: Phase) -> bool:
    return FORMATS[phase.setup.format].table_word == "board"


def _on_boards(event: Event, competition: Competition, phase: Paired, proposed: list[Proposal]) -> Iterator[Proposal]:
    """Give the leaders the first boards. Where there are too few, the rest take whichever comes free."""
    taken = {match.table for match in phase.matches if match.round == phase.round}
    numbers, free = (number for number in count(1) if number not in taken), _boards_left(event, competition)
    for entry, remark, *_ in proposed:
        if isinstance(entry, Pair) and event.floor.count:
            match = phase.pairing(Which(None, entry.match.sides), by_result=False)
            board = event.floor.table_for(competition, match, free)
            entry, free = Pair(entry.match, board), [each for each in free if each != board]
        elif isinstance(entry, Pair):
            entry = Pair(entry.match, next(numbers))
        yield Proposal(entry, remark)


def _boards_left(event: Event, competition: Competition) -> list[int]:
    """List the free boards that no match is waiting for, and no earlier competition is about to be given."""
    running = [each for each in event.competitions if not each.closed_at and each.paired_phase]
    held = {
        match.table
        for each in running
        for match in each.matches
        if match.is_playable and not ((planned := each.planned(match)) and planned.is_postponed)
    }
    free = [number for number in event.floor.free() if number not in held]
    for earlier in running[: running.index(competition)]:
        if (phase := earlier.paired_phase) and _has_boards(phase):
            wanted = [each for each in event.floor.usable_by(earlier) if each in free][: len(phase.free) // 2]
            free = [each for each in free if each not in wanted]
    return free
