"""The words under the line, where they need no replay: a hint, or what Enter does on the screen itself."""

from drawsheet.model.text import counted, shortened
from drawsheet.terminal.screen import cards
from drawsheet.terminal.screen.spans import Span, Spans
from drawsheet.terminal.screen.state import DeskState
from drawsheet.terminal.screen.targets import OpenMatch, OpenTab, Target, TypeLine
from drawsheet.terminal.screen.telling import will


def at_a_question(state: DeskState) -> Spans:
    kept = (
        [Span(" Kept for afterwards: ", "dim"), Span(shortened(state.kept.replace("\n", " ↵ ")))] if state.kept else []
    )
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
    snapshot = state.snapshot
    if state.card:
        return state.card.hint
    on = next(
        (
            station
            for station in snapshot.stations
            if station.on and (station.number or station.on.competition is snapshot.using)
        ),
        None,
    )
    if on and on.on:
        name = f"t{on.number}" if on.number else on.on.match.id
        click = f'Click a match, or type a result like "{name} 3-1".'
    elif snapshot.using.can_pair and not snapshot.using.closed_at and snapshot.proposed:
        click = 'Type "next" for all these pairings, or click one.'
    else:
        click = 'Click a proposal, or type "go".' if snapshot.proposed else ""
    return f"{click} F6 is help; 4 quits.".strip()
