"""Where numbers only count the matches, a line that names both sides survives a line that was put in above it."""

from dataclasses import replace

from drawsheet.engine.applying import any_entry
from drawsheet.engine.applying.finding import holds
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Applied, Event
from drawsheet.formats.paired import Paired
from drawsheet.model.entries import NamesAMatch, Pair, Result, Start, Which
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal


def apply_by_names(
    event: Event, competition: Competition, entry: NamesAMatch, line: Line, may_differ: bool = False
) -> Applied | None:
    """Apply the entry without its number. Give None if the number is not to blame, or the names fit no match.

    With `may_differ`, the numbers of a phase with a draw may be wrong too.
    """
    which = entry.match
    if not (which and which.number and (holder := competition.match(which.number))):
        return None
    phase = competition.phase_of(holder)
    is_same_pairing = holds(holder, which)
    if not (phase.is_paired or competition.is_renumbered or may_differ):
        return None
    if is_same_pairing and not _is_another_meeting(competition, entry, holder):
        return None
    try:
        applied = any_entry.apply(event, competition, replace(entry, match=Which(None, which.sides)), line)
    except Refusal:
        return None
    match, competition.is_renumbered = applied[0].about, True
    assert match
    is_new = match.paired is line
    if is_new and isinstance(phase, Paired) and holder in competition.unnumbered and holder.phase == match.phase:
        # The line that was put in moves to the end, so that every number that is written keeps its meaning.
        _exchange_numbers(competition, phase, holder, match)
        if is_same_pairing:
            cause = f"This counts as another meeting of {match.pairing}, beside {holder.id}."
            event.problems.append(line.warning(cause, 'If it is meant to change that result, begin with "correct".'))
        return applied
    if is_new:
        competition.unnumbered.add(match)
    cause = f"{holder.id} is {holder.pairing}, so this line goes by its names."
    event.problems.append(line.warning(cause, "It counts. Check the names, and take the number out.", holder.id))
    return applied


def _is_another_meeting(competition: Competition, entry: NamesAMatch, holder: Match) -> bool:
    """The line that was put in may be about the same two. The very same result is more likely typed twice."""
    if not (holder.outcome and holder in competition.unnumbered):
        return False
    if isinstance(entry, Result):
        return competition.phase_of(holder).accept(holder, entry.match, entry.outcome) != holder.outcome
    return isinstance(entry, Pair | Start)


def _exchange_numbers(competition: Competition, phase: Paired, holder: Match, new: Match) -> None:
    was = competition.place_of(holder)
    phase.exchange_numbers(holder, new)
    if was in competition.plans:
        competition.plans[competition.place_of(holder)] = competition.plans.pop(was)
        competition.planned_at[competition.place_of(holder)] = competition.planned_at.pop(was)
