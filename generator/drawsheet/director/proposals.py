"""What the organiser could write next."""

from datetime import datetime
from functools import singledispatch
from random import Random
from typing import NamedTuple

from drawsheet.director import draws
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats.contract import Phase
from drawsheet.formats.lives import proposals as lives
from drawsheet.formats.swiss import proposals as swiss
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import DrawLine, Entry, named_in
from drawsheet.model.sides import Player
from drawsheet.model.text import fold


class Proposal(NamedTuple):
    line: str | None
    """None while the match cannot start."""
    players: tuple[Player, ...]
    remark: str | None = None
    table: int | None = None


@singledispatch
def draw_entries(phase: Phase, lots: Random) -> list[DrawLine]:
    """A format that has a draw registers how it is made."""
    return []


@singledispatch
def _pairings(phase: Phase, lots: Random, now: datetime) -> list[tuple[Entry, str | None]]:
    """A format that pairs as it goes registers how."""
    return []


@singledispatch
def held_until(phase: Phase, now: datetime) -> datetime | None:
    """When proposals that wait for the clock are due."""
    return None


draw_entries.register(draws.bracket)
draw_entries.register(draws.pools)
draw_entries.register(draws.heats)
_pairings.register(swiss.pairings)
_pairings.register(lives.pairings)
held_until.register(lives.next_batch)


def draw(event: Event, competition: Competition, now: datetime) -> list[Proposal]:
    """The lines that write down the coming phase's draw, whether by the fixed rule or by lot."""
    phase = competition.coming_phase
    entries = draw_entries(phase, _lots(event, competition, phase, now)) if phase else []
    return [Proposal(write_entry(entry, competition.roster), named_in(entry)) for entry in entries]


def proposals(event: Event, competition: Competition, now: datetime) -> list[Proposal]:
    """What play is waiting for."""
    phase = competition.playing
    if not phase or competition.closed_at:
        return []
    if phase.needs_draw:
        return draw(event, competition, now)
    return [
        Proposal(write_entry(entry, competition.roster), named_in(entry), remark)
        for entry, remark in _pairings(phase, _lots(event, competition, phase, now), now)
    ]


def lines_of(proposed: list[Proposal]) -> list[str]:
    return [proposal.line for proposal in proposed if proposal.line]


def _lots(event: Event, competition: Competition, phase: Phase, now: datetime) -> Random:
    """They depend on the day, the players and how far play has come: asking twice, or a note, changes nothing."""
    day, played = event.calendar.first_day or now.date(), sum(match.has_begun for match in phase.matches)
    return Random(
        "\n".join([str(day), str(played), fold(competition.name), *(fold(each.name) for each in phase.seeds)])
    )
