"""What the organiser could write next."""

from datetime import datetime
from random import Random
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import word_for_table
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Drawn, Phase
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.paired import Paired
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Entry, sides_in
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


def proposals(event: Event, competition: Competition, now: datetime, is_asked: bool = False) -> list[Proposal]:
    """What play is waiting for."""
    phase = competition.playing
    is_due = not competition.closed_at and (competition.needs_draw or isinstance(phase, Paired))
    return _proposed(event, competition, phase, now, is_asked) if phase and is_due else []


def lines_of(proposed: list[Proposal]) -> list[str]:
    return [each.line for each in proposed if each.line]


def _proposed(
    event: Event, competition: Competition, phase: Phase, now: datetime, is_asked: bool = False
) -> list[Proposal]:
    """The lots depend on the day, the players and how far play has come: asking twice, or a note, changes nothing."""
    day, played = event.calendar.first_day or now.date(), sum(match.has_begun for match in phase.matches)
    lots = Random(
        "\n".join([str(day), str(played), fold(competition.name), *(fold(each.name) for each in phase.seeds)])
    )
    occasion = Occasion(lots, now, event.floor.usable_by(competition), is_asked)
    return [proposal(event, competition, *each) for each in FORMATS[phase.setup.format].propose(phase, occasion)]
