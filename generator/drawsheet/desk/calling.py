"""`go` confirms the queue's proposals, and a match may be named by its table: "t4 3-1", "board 2 tom won"."""

import re
from collections.abc import Sequence
from functools import partial

from drawsheet.desk import entering, narration, seating
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled, TextTable
from drawsheet.director.agenda import AgendaItem, agenda, check_again
from drawsheet.engine.applying.finding import check_no_draw_waits
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running, word_for_table
from drawsheet.model.problems import Refusal
from drawsheet.model.text import masked

PLACE = r"(?P<place>(?:table|court|board|pitch|station|setup|lane|rink|field|bd|ct|[tbcps]) ?(?P<number>[0-9]{1,3}))"
_FIRST = re.compile(rf"(?P<verb>(?:cancel|move|note) )?{PLACE}(?:[:,]?(?: |$))", re.I)
_BARE = re.compile(r"([0-9]{1,3})[:,]? (?:[0-9½=+-]|[.,]5|draw|adjourned|postponed)", re.I)
_LAST = re.compile(rf",? (?:on |at |to )?{PLACE}\.?$", re.I)


def go(desk: Desk, which: str, shown: list[AgendaItem] | None) -> Dialogue[list[str]]:
    """Write the chosen proposals, and name their competitions. A number means the proposal that was shown with it."""
    event = desk.event()
    current = [item for item in agenda(event, desk.clock()) if item.lines]
    chosen = [item for item in current if not item.needs_thought] if which == "all" else current[:1]
    if which not in ("", "all"):
        numbered = current if shown is None else shown
        if not (which.isascii() and which.isdigit() and 0 < int(which[:6]) <= len(numbered)):
            raise Refusal(f'The queue has no line "{which}".', 'Type "queue" to see it, then "go", "go 2" or "go all".')
        chosen = [numbered[int(which) - 1]]
    if not chosen:
        for competition in event.competitions:
            check_no_draw_waits(competition)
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
        written = desk.write(name, partial(_checked, desk, own))
        if seating.has_heats_to_seat(written.after) and all(each.is_draw_line for each in written.happenings):
            narration.tell_seating(desk, written)
        else:
            narration.tell(desk, written)
    return names


def _checked(desk: Desk, items: list[AgendaItem], event: Event, competition: Competition) -> list[str]:
    check_no_draw_waits(competition)
    check_again(items, event, competition, desk.clock())
    return entering.with_draw(desk, [line for item in items for line in item.lines])(event, competition)


def on_table(event: Event, text: str, competitions: Sequence[Competition] = ()) -> tuple[Competition, str] | None:
    """Turn "t4 3-1" into its competition and "M7 3-1". The first of `competitions` is the one in use."""
    competitions = competitions or event.competitions
    paired = _paired_on_tables(competitions)
    if paired and (bare := _BARE.match(text)) and not competitions[0].roster.find(bare[1]).players:
        text = f"table {text}"
    found = _FIRST.match(masked(text))
    if not (found and (event.floor.count or event.floor.running or paired)) or _is_a_name(event, found):
        return None
    number, verb = int(found["number"]), (found["verb"] or "").lower()
    if not (running := (paired | event.floor.on_tables()).get(number)):
        if verb == "note ":
            return None
        if not 0 < number <= (event.floor.count or number):
            raise Refusal(f"There is no {event.floor.name(number)}.", f"They run from 1 to {event.floor.count}.")
        remedy = 'Name a player instead, like "dee 3-1", or type "queue" to see what is being played.'
        raise Refusal(f"No match is on {word_for_table(event.floor, competitions[0])} {number}.", remedy)
    if verb == "note " and ":" not in found[0]:
        return None
    colon = ":" if verb == "note " else ""
    return running.competition, f"{verb}{running.match.id}{colon} {text[found.end() :]}".strip()


def _paired_on_tables(competitions: Sequence[Competition]) -> dict[int, Running]:
    """List the matches of each round that is on, by the board or court that they were paired on."""
    found: dict[int, Running] = {}
    for competition in (each for each in reversed(competitions) if not each.closed_at):
        if phase := competition.playing:
            on = phase.round_on if phase.by_rounds else 0
            due = (each for each in phase.running.values() if on in (0, each.round))
            found |= {each.table: Running(competition, each) for each in due if each.table}
    return found


def with_usual_table(event: Event, text: str) -> str:
    """Spell out the table at the end of a `start` or a `move`, so that "on t4" becomes ", table 4"."""
    found = _LAST.search(masked(text)) if text.lower().startswith(("start ", "move ")) else None
    if not found or " " not in text[: found.start()] or _is_a_name(event, found):
        return text
    return f"{text[: found.start()]}, table {found['number']}"


def _is_a_name(event: Event, found: re.Match[str]) -> bool:
    """Beside a player called P12, "p1" is the beginning of a name."""
    place = found["place"]
    is_letter = re.fullmatch(r"(?i)[^t] ?[0-9]+", place)
    rosters = (each.roster for each in event.competitions)
    return any(roster.beginning_with(place) if is_letter else roster.with_words(place) for roster in rosters)
