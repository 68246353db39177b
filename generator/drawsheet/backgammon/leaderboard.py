"""Writes the `stat` lines that put each analysed match's PR on the wall and into the season."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from drawsheet.backgammon import files
from drawsheet.backgammon.attached import located
from drawsheet.backgammon.caps import Worker
from drawsheet.backgammon.figures import Sample, figures
from drawsheet.backgammon.names import Entrants, first_side
from drawsheet.engine import stats
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.links import entrants_of, links
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Stat, Which
from drawsheet.model.line import line_number
from drawsheet.model.outcome import Ending
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold

NAME, MARK = "PR", "analysed"
"""Our lines end in this remark, which tells them from a figure that the director typed."""

_PLAYED = (Ending.PLAYED, Ending.RETIRED)
Seat = tuple[int, str]
"""A match's number and a player's name still mean the same once the file has been read afresh."""


def worked_out(results: Path, event: Event, competition: Competition, worker: Worker) -> dict[Seat, Fraction]:
    """Give each PR by match number and player. A record that gives none is left for `check` to explain."""
    found, entrants = dict[Seat, Fraction](), Entrants(entrants_of(event, competition))
    for link in (each for each in links(event, competition) if each.outcome and each.outcome.ending in _PLAYED):
        with suppress(Refusal):
            if record := files.analysed_record(located(results, link.file), worker):
                first = first_side(record, link, entrants)
                for seat, side in enumerate(link.sides):
                    if pr := figures([Sample(record.length, record.decisions[seat ^ first])]).pr:
                        found |= {(link.number, player.name): Fraction(f"{pr.value:.2f}") for player in side.players}
    return found


def lines(wanted: Mapping[Seat, Fraction], event: Event, competition: Competition) -> list[str]:
    """Give only what the file lacks. A typed figure stays, and one of ours goes when its record is detached."""
    written = list(_changes(event, competition, wanted))
    declared = competition.settings.stats
    if written and fold(NAME) not in (fold(each.name) for each in declared):
        others = [f"{each.name} {each.summary}{' low' if each.low_is_good else ''}" for each in declared]
        written.insert(0, f"Stats: {', '.join([*others, f'{NAME} mean low'])}")
    return written


def _changes(event: Event, competition: Competition, wanted: Mapping[Seat, Fraction]) -> Iterator[str]:
    written_at = {
        (each.match, player.name): each.line
        for each in event.history
        if each.match and each.competition is competition and isinstance(each.entry, Stat)
        if any(fold(name) == fold(NAME) for name, _ in each.entry.figures)
        for player in each.players
    }
    standing = {
        (each.match, each.name): each.value
        for each in stats.figures(event, competition)
        if fold(each.statistic.name) == fold(NAME)
    }
    attached_at = {each.number: line_number(each.line) for each in links(event, competition)}
    for seat in dict.fromkeys([*wanted, *written_at]):
        old, new, number = standing.get(seat), wanted.get(seat), seat[0]
        if old is not None and (line := written_at.get(seat)):
            is_only_out_of_reach = new is None and 0 < attached_at.get(number, 0) < line.number
            if line.remark != MARK or is_only_out_of_reach:
                continue
        # A line can no longer name someone whom a substitute has replaced.
        if old != new and (player := competition.roster.named(seat[1])):
            yield f"{write_entry(Stat(Which(number, (player,)), ((NAME, new),)), competition.roster)}  # {MARK}"
