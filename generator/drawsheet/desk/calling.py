"""Confirming the queue's proposals with `go`, and naming a match by its table."""

import re
from functools import partial

from drawsheet.desk import entering, narration
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled, TextTable
from drawsheet.director.agenda import Item, agenda, check_again
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.grammar.day import TABLE
from drawsheet.model.problems import Refusal

_BY_TABLE = re.compile(rf"{TABLE}[:,]?(?: |$)", re.I)


def go(desk: Desk, which: str, shown: list[Item] | None) -> Dialogue[list[str]]:
    """A number means the line that was shown with it, checked again. Gives the competitions that were written to."""
    event = desk.event()
    current = [item for item in agenda(event, desk.clock()) if item.lines]
    chosen = [item for item in current if not item.needs_thought] if which == "all" else current[:1]
    if which not in ("", "all"):
        numbered = current if shown is None else shown
        if not (which.isascii() and which.isdigit() and 0 < int(which[:6]) <= len(numbered)):
            raise Refusal(f'The queue has no line "{which}".', 'Type "queue" to see it, then "go", "go 2" or "go all".')
        chosen = [numbered[int(which) - 1]]
    if not chosen:
        raise Refusal("Nothing is proposed now.", 'Type "queue" to see what everyone is waiting for.')
    if desk.can_ask and (which == "all" or (not which and chosen[0].needs_thought)):
        several = len(event.competitions) > 1
        desk.tell(TextTable([[item.competition.name if several else "", item.words] for item in chosen]))
        for competition in dict.fromkeys(item.competition for item in chosen if not item.needs_thought):
            if words := narration.place_given_up(competition):
                desk.say(Styled("This gives up a repechage: ", "warning"), words)
        yield from desk.insist("Go ahead?")
    names = list(dict.fromkeys(item.competition.name for item in chosen))
    for name in names:
        own = [item for item in chosen if item.competition.name == name]
        narration.tell(desk, desk.write(name, partial(_checked, desk, own)))
    return names


def _checked(desk: Desk, items: list[Item], event: Event, competition: Competition) -> list[str]:
    check_again(items, event, competition, desk.clock())
    return entering.with_draw(desk, [line for item in items for line in item.lines])(event, competition)


def on_table(event: Event, text: str) -> tuple[Competition, str] | None:
    """For "t4 3-1": the competition, and the text with the match's number in place of the table."""
    found = _BY_TABLE.match(text)
    if not found or not (event.floor.count or event.floor.running):
        return None
    if any(each.roster.with_words(found[0]) for each in event.competitions):
        return None
    if not (running := event.floor.on_tables().get(int(found[1]))):
        raise Refusal(f"No match is on {event.floor.name(int(found[1]))}.", 'Type "queue" to see what is being played.')
    return running.competition, f"{running.match.id} {text[found.end() :]}"
