"""The agenda holds all that could be confirmed now, across the event, in the order in which `go` numbers it."""

from datetime import datetime
from typing import NamedTuple

from drawsheet.director import proposals
from drawsheet.director.onward import cups_of
from drawsheet.director.queue import not_before, obstacle, playable, queue
from drawsheet.director.sharing import duty_entry
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.stalls import awaited
from drawsheet.formats.terms import Proposal
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Close, Note, Repechage, Start
from drawsheet.model.match import Match, State
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted
from drawsheet.model.values import when_of


class AgendaItem(NamedTuple):
    """A numbered step of the agenda holds the proposals that are confirmed together."""

    competition: Competition
    words: str
    proposals: list[Proposal]
    needs_thought: bool = False
    """This is a choice for the organiser, which `go all` leaves alone."""
    match: Match | None = None
    """Confirming the item starts this match."""
    is_pairing: bool = False

    @property
    def lines(self) -> list[str]:
        return [proposal.line for proposal in self.proposals if proposal.line]


def agenda(event: Event, now: datetime, is_quick: bool = False) -> list[AgendaItem]:
    """List what could be confirmed now. With `is_quick`, a pairing that is slow to work out is left off."""
    starts = []
    for competition, match, _, table, remark, _, referee in queue(event, now):
        entry = Start(match.in_short, table)
        line = write_entry(entry, competition.roster, event.floor.word) if table else None
        words = f"{match.id} {match.pairing}" + (f", {event.floor.name(table)}" if table else "")
        own = [Proposal(entry, remark, line, match.sides)]
        if table and referee is not event.rota.of(competition, match):
            own.append(proposals.proposal(event, competition, duty_entry(competition, match, referee)))
        words += f", {competition.settings.referees.word} {referee.name}" if referee else ""
        starts.append(AgendaItem(competition, words, own, match=match))
    others = [item for competition in event.competitions for item in _own(event, competition, now, is_quick)]
    items = [*starts, *others]
    return sorted(items, key=lambda item: (not item.lines, item.needs_thought))


def why_idle(event: Event, competition: Competition, now: datetime) -> str:
    """Say why a competition has nothing on the agenda. There is nothing to say once it is over."""
    if not competition.closed_at and (starts := not_before(competition, event, now)):
        return f"Play {starts}."
    if due := competition.held_until(now):
        return f"The next pairings are due at {due:%H:%M}."
    if _has_broken_draw(competition):
        return 'The written draw has an error. Type "problems" to see it.'
    return str(awaited(event, competition) or what_next_does(competition))


def what_next_does(competition: Competition, opening: str = "Type") -> str:
    """Say in a sentence what "next" would do, or nothing unless a draw or a pairing is due."""
    if competition.closed_at or _has_broken_draw(competition):
        return ""
    if (playing := competition.playing) and (number := playing.round_to_seat):
        more = ', or "next all" for every round' if playing.seats_rounds_ahead and number != playing.last_round else ""
        return f'{opening} "next" to seat round {number}{more}.'
    if not (competition.needs_draw or competition.can_pair):
        return ""
    if not (phase := competition.paired_phase):
        return f'{opening} "next" to make the draw.'
    whom = f"round {phase.coming_round}" if phase.by_rounds else "those who are free"
    return f'{opening} "next" to pair {whom}.'


def _has_broken_draw(competition: Competition) -> bool:
    return bool(competition.waiting_draw and competition.coming_phase)


def check_again(shown: list[AgendaItem], event: Event, competition: Competition, now: datetime) -> None:
    """Refuse items from an earlier look at the file that it would still take, but that no longer make sense."""
    proposed = [item.lines for item in agenda(event, now) if item.competition is competition]
    for item in (item for item in shown if item.lines not in proposed):
        # Starts and pairings may be taken up in any order, though each one changes what is proposed next.
        if item.match:
            match = competition.match(item.match.number)
            reason = obstacle(event, competition, match, now) if match and match.state is State.READY else None
        else:
            is_sound = item.is_pairing and _field(item.competition, now) == _field(competition, now)
            reason = None if is_sound else "things have changed since the queue was shown"
        if reason:
            raise Refusal(f'"{item.words}" is no longer proposed: {reason}.', 'Type "queue" to see it as it is now.')


def _field(competition: Competition, now: datetime) -> object:
    """Give what the pairings depend on: the phase, its round, and who is there."""
    phase, gone = competition.paired_phase, competition.attendance.withdrawn
    if not phase:
        return None
    there = (each for each in phase.seeds if not (each in gone or phase.is_absent(each, when_of(now))))
    return phase.setup.number, phase.round, {each.name for each in there}


def _timed_round(event: Event, competition: Competition, now: datetime) -> list[AgendaItem]:
    """Where no tables are managed, only a timer needs to know when a round starts. Its matches start together."""
    if event.floor.count or competition.can_pair or not (competition.playing and competition.playing.timer):
        return []
    could_start = playable(event, now)
    ready = [match for match in competition.playing.matches if match.state is State.READY and match in could_start]
    starts = [proposals.proposal(event, competition, Start(match.in_short, None)) for match in ready]
    words = f"start {counted(len(ready), 'match', 'matches')}, and the timer"
    return [AgendaItem(competition, words, starts)] if starts else []


def _own(event: Event, competition: Competition, now: datetime, is_quick: bool) -> list[AgendaItem]:
    """List what one competition has to confirm, apart from the starts that the queue calls."""
    # A second draw under one that has an error would be set aside with it.
    if competition.closed_at or _has_broken_draw(competition):
        return []
    choices = [
        proposals.proposal(event, competition, Repechage(each), "a qualifier has withdrawn")
        for each in competition.next_best()
    ]
    # Closing the pools would shut out the rulings and corrections that their cups may still need.
    cups = [each.competition for each in cups_of(event, competition) if each.competition.phases]
    if competition.is_due_to_close and all(each.is_complete or each.closed_at for each in cups):
        choices.append(proposals.proposal(event, competition, Close(), "every match is played"))
    items = [AgendaItem(competition, each.line or "", [each], needs_thought=True) for each in choices]
    if not_before(competition, event, now):
        return items
    items += _timed_round(event, competition, now)
    try:
        proposed = proposals.proposals(event, competition, now, is_quick=is_quick)
    except Refusal as refusal:
        return [*items, AgendaItem(competition, "the next pairings", [Proposal(Note(None, ""), str(refusal))])]
    if proposed and competition.needs_draw:
        return [*items, AgendaItem(competition, "make the draw", proposed)]
    if proposed and competition.playing and (number := competition.playing.round_to_seat):
        return [*items, AgendaItem(competition, f"seat round {number}", proposed)]
    if proposed[1:] and (phase := competition.paired_phase) and phase.pairs_rounds_ahead:
        # Which round a pairing belongs to depends on the lines before it, so they are written together.
        words = f"pair round {phase.round_to_pair(proposed[0].entry)}"
        return [*items, AgendaItem(competition, words, proposed, is_pairing=True)]
    return items + [AgendaItem(competition, each.line or "", [each], is_pairing=True) for each in proposed]
