"""The queue at the prompt: showing it, confirming it with `go`, and finding people in it."""

import re
from datetime import datetime

from drawsheet.director.agenda import Item, agenda, check_again, why_idle
from drawsheet.director.clock import is_slow, played_for
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import placings
from drawsheet.journal.grammar.day import TABLE
from drawsheet.journal.grammar.shapes import MATCH_NUMBER
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold
from drawsheet.model.values import When
from drawsheet.reports.language import ordinal
from drawsheet.terminal import narration, saving, views
from drawsheet.terminal.asking import Asker, Cancelled, confirm
from drawsheet.terminal.console import Styled, Text, say, say_table
from drawsheet.terminal.desk import Desk, Plan

_MOST_WAITING = 15
_BY_TABLE = re.compile(rf"{TABLE}[:,]?(?: |$)", re.I)


def show_queue(event: Event, now: datetime, only: list[Competition] | None = None) -> list[Item]:
    """Gives the proposals as they were numbered."""
    several, floor = len(event.competitions) > 1, event.floor
    _show_tables(event, now)
    items = [item for item in agenda(event, now) if only is None or item.competition in only]
    numbered, waiting = [item for item in items if item.lines], [item for item in items if not item.lines]

    def row(number: str, item: Item) -> list[Text]:
        return [
            Styled(number, "good"),
            item.competition.name if several else "",
            item.words,
            Styled(item.proposals[0].remark or "", "dim"),
        ]

    rows: list[list[Text]] = [[Styled("Proposed" if numbered else "Nothing is proposed now.", "bold")]]
    rows += [row(str(number), item) for number, item in enumerate(numbered, 1)]
    rows += [[Styled("Waiting", "bold")], *(row("", item) for item in waiting[:_MOST_WAITING])] if waiting else []
    rows += [[f"  and {len(waiting) - _MOST_WAITING} more"]] if waiting[_MOST_WAITING:] else []
    say_table(rows, right=(0,))
    for competition in only or event.competitions:
        if not any(item.competition is competition for item in items) and (words := why_idle(event, competition, now)):
            say(f"[{competition.name}] " if several else "", words)
    if not floor.count:
        say(Styled('To have matches called to tables, type "Tables: 4".', "dim"))
    return numbered


def _show_tables(event: Event, now: datetime) -> None:
    floor, rows = event.floor, list[list[Text]]()
    on_tables = floor.on_tables()
    spots = [(number, on_tables.get(number)) for number in sorted({*floor.numbers, *on_tables})]
    for number, running in [*spots, *((0, each) for each in floor.running if not each.match.table)]:
        spec = floor.spec(number)
        about = ", ".join(filter(None, [spec.name, spec.room and f"room {spec.room}"]))
        cells: list[Text] = ["", Styled(floor.idle_state(number), "dim"), ""]
        if running:
            competition, match = running
            gone = played_for(match, now)
            minutes = (
                f"{gone.total_seconds() // 60:.0f} min" + (", slow" if is_slow(competition, match, now) else "")
                if gone is not None
                else ""
            )
            cells = [competition.name if len(event.competitions) > 1 else "", f"{match.id} {match.pairing}", minutes]
        rows.append([floor.name(number).capitalize() if number else f"No {floor.word}", about, *cells])
    say_table(rows)


def go(desk: Desk, asker: Asker, which: str, shown: list[Item] | None) -> list[str]:
    """A number means the line that was shown with it, checked again. Gives the competitions that were written to."""
    now = desk.clock()
    current = [item for item in agenda(desk.event(), now) if item.lines]
    if which == "all":
        chosen = [item for item in current if not item.needs_thought]
    elif which:
        numbered = current if shown is None else shown
        if not (which.isascii() and which.isdigit() and 0 < int(which[:6]) <= len(numbered)):
            raise Refusal(f'The queue has no line "{which}".', 'Type "queue" to see it, then "go", "go 2" or "go all".')
        chosen = [numbered[int(which) - 1]]
    else:
        chosen = current[:1]
    if not chosen:
        raise Refusal("Nothing is proposed now.", 'Type "queue" to see what everyone is waiting for.')
    if asker.can_ask and (which == "all" or (not which and chosen[0].needs_thought)):
        say_table(
            [["", item.competition.name if len(desk.event().competitions) > 1 else "", item.words] for item in chosen]
        )
        for competition in dict.fromkeys(item.competition for item in chosen if not item.needs_thought):
            if words := narration.place_given_up(competition):
                say(Styled("This gives up a repechage: ", "warning"), words)
        if not confirm(asker, "Go ahead?"):
            raise Cancelled
    names = list(dict.fromkeys(item.competition.name for item in chosen))
    for name in names:
        narration.tell(
            desk.write(name, _checked(desk, [item for item in chosen if item.competition.name == name])), now
        )
    return names


def _checked(desk: Desk, items: list[Item]) -> Plan:
    def plan(event: Event, competition: Competition) -> list[str]:
        check_again(items, event, competition, desk.clock())
        return saving.with_draw(desk, [line for item in items for line in item.lines])(event, competition)

    return plan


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


def find(event: Event, text: str, now: datetime) -> None:
    """A name, a club, a match or a table."""
    several, rows = len(event.competitions) > 1, list[list[Text]]()
    table, number = on_table(event, text), MATCH_NUMBER.fullmatch(text)
    remarks = {(item.competition, item.words.partition(" ")[0]): item for item in agenda(event, now)}
    for competition in event.competitions:
        wanted = MATCH_NUMBER.match(table[1]) if table and table[0] is competition else number
        if wanted and (match := competition.match(int(wanted[1]))):
            if several:
                say(f"{competition.name}:")
            views.list_matches(competition, [match])
            rows.append([""])
        named = set(competition.roster.beginning_with(text))
        for row in placings(competition, When(now.date(), now.time())):
            if row.player in named or (text and fold(text) in row.player.clubs) or text == row.player.start_number:
                coming, where = competition.next_match(row.player), f"{ordinal(row.place)} place"
                if coming:
                    item = remarks.get((competition, coming.id))
                    table_now = coming.table or (item.proposals[0].table if item else None)
                    note = event.floor.name(table_now) if table_now else item.proposals[0].remark if item else ""
                    where = ", ".join(filter(None, [f"{coming.id} v {coming.against(row.player)}", note]))
                rows.append([row.player.name, competition.name if several else "", row.status, where])
    if not rows:
        raise Refusal(f'Nothing fits "{text}".', 'Give a name, a club, a match or a table, like "find dee".')
    say_table([row for row in rows if len(row) > 1])
