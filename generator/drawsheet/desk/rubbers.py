"""A score card is typed here, a rubber at a time or all in one go with `card`."""

import re
from contextlib import suppress

from drawsheet.desk import entering, narration, shorthand, taking_back
from drawsheet.desk.conversation import Cancelled, Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.finding_rubbers import fixture_meant
from drawsheet.desk.replies import TextTable
from drawsheet.desk.words.requests import request_in
from drawsheet.desk.words.rubbers import Fixture, Typed
from drawsheet.engine.applying.rubber_lines import check_has_rubbers, team_match
from drawsheet.engine.applying.rubbers import check_number
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar.rubbers import rubber_line
from drawsheet.journal.lines import read_line
from drawsheet.model.entries import RubberEntry, Which
from drawsheet.model.line import Line
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.rubbers import names_of
from drawsheet.model.text import fold, unquote
from drawsheet.reports.rubbers import card_rows

_CARD = re.compile(r"(?i)(?:score ?)?card(?: (.+))?")
_MOST_NEW_PLAYERS, _MOST_NAMESAKES = 4, 2


def enter(desk: Desk, line: Line, competitions: list[Competition]) -> Dialogue[Competition | None]:
    """Enter the line if it is about rubbers, and give its competition. Any other line gives None."""
    using = competitions[0]
    if not using.roster.named(line.text.partition(" ")[0]):
        check_has_rubbers(using, line.text)
    if not (competitions := [each for each in competitions if each.settings.rubbers]):
        return None
    if (asked := _CARD.fullmatch(line.text)) and (found := _card_meant(asked[1] or "", competitions)):
        yield from _go_through_card(desk, *found)
        return found[0]
    if not (meant := (yield from fixture_meant(desk, line.text, competitions))):
        return None
    yield from _write(desk, *meant, line)
    return meant[0].competition


def _write(desk: Desk, fixture: Fixture, typed: Typed, line: Line | None) -> Dialogue[None]:
    if typed.number is not None:
        order = max(fixture.card.order, fixture.competition.settings.rubbers, key=len)
        check_number(fixture.match, typed.number, order)
    if typed.keyword == "cancel":
        entry = RubberEntry(Which(fixture.match.number), typed.number or 0, typed.keyword)
    else:
        entry = yield from _with_new_players(desk, fixture, typed)
    *joining, text = fixture.lines_for(entry)
    written = desk.write(fixture.competition.name, entering.with_draw(desk, [*joining, entering.as_typed(text, line)]))
    for each in joining:
        desk.say_saved(f"{each}.")
    narration.tell(desk, written)


def _with_new_players(desk: Desk, fixture: Fixture, typed: Typed) -> Dialogue[RubberEntry]:
    for _ in range(_MOST_NEW_PLAYERS):
        try:
            return fixture.read(typed)
        except Refusal as refusal:
            if refusal.kind is not Reason.NO_SUCH_PLAYER or not desk.can_ask:
                raise
            unknown = refusal
        typed = yield from _ask_who(desk, fixture, typed, unknown)
    return fixture.read(typed)


def _ask_who(desk: Desk, fixture: Fixture, typed: Typed, unknown: Refusal) -> Dialogue[Typed]:
    """Ask whether a name that is in neither squad is a new player, and for whom. It may be only a slip."""
    name = unquote(unknown.at)
    elsewhere = [each.name for each in desk.event().squads.members.find(unknown.at).players[:_MOST_NAMESAKES]]
    new = [] if fold(name) in map(fold, elsewhere) else [name.title() if name.islower() else name]
    joining = [(seat, each) for each in (*new, *elsewhere) for seat in (0, 1)]
    ways = [
        (fixture.teams[seat].name, f"{each} joins this squad" if each in new else f"{each} plays for them too")
        for seat, each in joining
    ]
    ways += [(unknown.meant, "that is who is meant")] if unknown.meant else []
    desk.say(f"{joining[0][1]} is in neither squad of {fixture.match.id} ({fixture.match.pairing}).")
    choice = yield from desk.choose("A new player? For whom (Enter for nobody)?", ways)
    if choice < len(joining):
        fixture.join(*joining[choice])
        return typed
    as_a_word = rf"(?<![^ /]){re.escape(unknown.at)}(?![^ /,.])"
    return typed._replace(rest=re.sub(as_a_word, lambda _: unknown.meant, typed.rest, count=1))


def _card_meant(text: str, competitions: list[Competition]) -> tuple[Competition, int] | None:
    """Find the match after the word "card". Names mean the match whose card is unfinished, or else their next."""
    refusals = []
    for competition in competitions if text else ():
        try:
            # A note may be about any match, played or not, so its reader finds the match for a card too.
            match = shorthand.meanings(f"note {text}: card", competition)[0].match
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if match and re.match(r"(?i)m[0-9]", text) is None and not (match.card and not match.card.is_full):
            is_awaited = match.outcome and not match.card and not match.was_forfeited
            coming = (each for each in competition.matches_to_come(match.players[0]) if each.players == match.players)
            match = match if is_awaited else next(coming, match)
        if match:
            return competition, team_match(competition, match.number).number
    if competitions[0].roster.beginning_with("card"):
        return None
    if refusals:
        raise refusals[0]
    raise Refusal("That does not say whose card it is.", 'Type it like "card M4" or "card crown v anchor".')


def _go_through_card(desk: Desk, competition: Competition, number: int) -> Dialogue[None]:
    """Ask for each empty rubber. Each is saved as it comes, so that stopping loses nothing."""

    def now() -> Fixture:
        fresh = desk.competition(competition.name)
        return Fixture(desk.event().squads, fresh, team_match(fresh, number))

    def accept(answer: str) -> Dialogue[None]:
        if fold(answer) in ("-", "skip"):
            skipped.add(rubber)
            return
        if request_in(answer) == ("undo", ""):
            taking_back.undo(desk, [competition.name])
            return
        line = read_line(answer)
        text = line.text if line else answer
        own = rubber_line(text)
        if own and own.match != number:
            raise Refusal(f"This is the card of M{number}.", "Press Enter to leave it first.")
        typed = Typed(own.rest, own.keyword, own.number) if own else Typed(text, "", rubber)
        with suppress(Cancelled):
            yield from _write(desk, now(), typed, line)

    fixture, skipped = now(), set[int]()
    label = f"{narration.label(desk.event(), competition)}M{number}, {fixture.match.pairing}"
    if rows := card_rows(fixture.match):
        desk.tell(TextTable(rows))
    if not fixture.empty:
        desk.say(f'{label}: the card is full. To change a rubber, type like "correct M{number}.1 3-2".')
        return
    desk.say(f'{label}. Type each rubber like "dave 3-1 al". "-" skips one, and Enter stops.')
    with suppress(Cancelled):
        while rubber := next((each for each in fixture.empty if each not in skipped), 0):
            asked: Dialogue[object] = desk.until_accepted(_question(fixture, rubber), accept)
            yield from asked
            fixture = now()


def _question(fixture: Fixture, number: int) -> str:
    turn = fixture.card.order[number - 1]
    sides = [names_of(side) or letter for side, letter in zip(fixture.due(number), turn.letters, strict=False)]
    return f"{fixture.match.id}.{number} {' v '.join(sides) or ('doubles' if turn.is_doubles else '')}".strip() + ":"
