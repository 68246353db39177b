"""These words under the typed line need no replay: a hint, or what Enter does on the screen itself."""

from drawsheet.desk.narration import TIMETABLE_HINT
from drawsheet.desk.words import examples
from drawsheet.director.agenda import what_next_does
from drawsheet.director.timetable import lacks_timetable
from drawsheet.engine.competition import Competition
from drawsheet.engine.floor import word_for_table
from drawsheet.model.match import Match
from drawsheet.model.text import counted, shortened
from drawsheet.terminal.screen import cards
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.spans import Span, Spans
from drawsheet.terminal.screen.state import DeskState
from drawsheet.terminal.screen.targets import OpenMatch, OpenTab, Target, TypeLine
from drawsheet.terminal.screen.telling import will


def at_a_question(state: DeskState) -> Spans:
    typed = shortened(state.kept.replace("\n", " ↵ "))
    kept = [Span(" Kept for afterwards: ", "dim"), Span(typed)] if state.kept else []
    return [Span("Type the answer and Enter. Esc cancels.", "dim"), *kept]


def on_the_screen(state: DeskState, target: Target | None) -> Spans:
    if target is None:
        return [Span(_hint(state), "dim")]
    if isinstance(target, TypeLine):
        lines = [each for each in target.text.splitlines() if each.strip()]
        return will(f"takes these {counted(len(lines), 'line')}, one after another. Esc drops them.")
    if state.card and state.focus is not None and target == state.card.offers[state.focus].target:
        return will("chooses", Span(state.card.offers[state.focus].label, "bold"))
    if isinstance(target, OpenMatch) and (card := cards.card_for(state.snapshot, target)):
        return will(
            "opens the card of", Span(f"{card.title[0]}  {' v '.join(each.label for each in card.names)}", "bold")
        )
    return will("keeps these finds in view. Esc drops them.") if isinstance(target, OpenTab) else []


def _hint(state: DeskState) -> str:
    return state.card.hint if state.card else f"{_to_do(state.snapshot)} F6 is help; 4 quits.".strip()


def _to_do(snapshot: Snapshot) -> str:
    using = snapshot.using
    if lacks_timetable(using):
        return TIMETABLE_HINT
    for station in snapshot.stations:
        if station.on and (station.number or station.on.competition is using):
            return _how_to_enter(snapshot, *station.on)
    if words := what_next_does(using):
        return words
    if any(not item.needs_thought for item in snapshot.proposed):
        return 'Click a proposal, or type "go".'
    if using.closed_at:
        return 'Type "prizes", or "print standings".'
    if using.is_due_to_close:
        return 'Type "close" to end it.'
    return "" if using.is_complete else f"Type {examples.a_result(using)}."


def _how_to_enter(snapshot: Snapshot, competition: Competition, match: Match) -> str:
    phase = competition.phase_of(match)
    if match.lanes:
        return f'Type "{match.id}" and its {len(match.lanes)} figures, lane by lane, or click the heat.'
    if not match.is_two_sided:
        return f"Click a {match.noun}, or type 2 to be asked for each score."
    if competition.settings.rubbers:
        return f'Click a match, or type "card {match.id}" for its score card.'
    name = f"{word_for_table(snapshot.event.floor, competition)[0]}{match.table}" if match.table else match.id
    length, best_of = phase.distance(match)
    won = best_of // 2 + 1 if best_of else length or (1 if phase.side_names else 3)
    return f'Click a match, or type a result like "{name} {won}-{won // 2}".'
