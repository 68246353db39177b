"""This prints the tables and the queue, and finds people in them."""

from datetime import datetime

from drawsheet.desk.calling import on_table
from drawsheet.desk.replies import Styled, Text
from drawsheet.director.agenda import AgendaItem, agenda, why_idle
from drawsheet.director.clock import is_slow, played_for
from drawsheet.director.what_next import what_next
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import word_for_table
from drawsheet.journal.grammar.shapes import MATCH_NUMBER
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold
from drawsheet.reports.next_in_words import duty_in_words, next_in_words
from drawsheet.reports.rubbers import card_rows
from drawsheet.reports.words import day_in_view
from drawsheet.terminal import team_views, views
from drawsheet.terminal.console import say, say_table

_MOST_WAITING, _MOST_DUTIES = 15, 3


def show_queue(event: Event, now: datetime, only: list[Competition] | None = None) -> list[AgendaItem]:
    """Print the tables and the queue, and give the proposals as they were numbered."""
    several, floor = len(event.competitions) > 1, event.floor
    _show_tables(event, now)
    items = [item for item in agenda(event, now) if only is None or item.competition in only]
    numbered, waiting = [item for item in items if item.lines], [item for item in items if not item.lines]

    def row(number: str, item: AgendaItem) -> list[Text]:
        remark = Styled(item.proposals[0].remark or "", "dim")
        return [Styled(number, "good"), item.competition.name if several else "", item.words, remark]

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
        cells: list[Text] = ["", Styled(floor.idle_state(number), "dim"), "", ""]
        if running:
            competition, match = running
            gone = played_for(match, now)
            slow = ", slow" if is_slow(competition, match, now) else ""
            minutes = "" if gone is None else f"{gone.total_seconds() // 60:.0f} min{slow}"
            cells = [competition.name if len(event.competitions) > 1 else "", f"{match.id} {match.pairing}", minutes]
            referee = event.rota.of(competition, match)
            cells.append(f"{competition.settings.referees.word} {referee.name}" if referee else "")
        rows.append([floor.name(number).capitalize() if number else f"No {floor.word}", about, *cells])
    say_table(rows)


def find(event: Event, text: str, now: datetime) -> None:
    """Look up a name, a club, a match or a table. Whoever plays soonest is listed first."""
    several, rows = len(event.competitions) > 1, list[list[Text]]()
    table, number = on_table(event, text), MATCH_NUMBER.fullmatch(text)
    is_match = False
    for competition in event.competitions:
        wanted = MATCH_NUMBER.match(table[1]) if table and table[0] is competition else number
        if wanted and (match := competition.match(int(wanted[1]))):
            if several:
                say(f"{competition.name}:")
            say_table(*views.match_table(competition, [match]))
            say_table(card_rows(match))
            is_match = True
    named = {player for competition in event.competitions for player in competition.roster.beginning_with(text)}
    named |= team_views.teams_of_members(event, text)
    rows += team_views.member_rows(event, text)
    coming = what_next(event, now)
    for step in coming.soonest_first:
        player, competition = step.player, step.competition
        if player in named or (text and fold(text) in player.clubs) or text == player.start_number:
            words = next_in_words(step, word_for_table(event.floor, competition), day_in_view(event, now))
            rows.append([player.name, competition.name if several else "", step.row.status, words])
    for referee in (
        each for each in event.rota.roster.beginning_with(text) if not each.people.keys() & coming.of_person
    ):
        duties = coming.duties.get(next(iter(referee.people)), [])[:_MOST_DUTIES]
        words = "; ".join(duty_in_words(each, event.floor.word, day_in_view(event, now)) for each in duties)
        rows.append([referee.name, "", "", words or "no match to take"])
    if not (rows or is_match):
        raise Refusal(f'Nothing fits "{text}".', 'Give a name, a club, a match or a table, like "find dee".')
    say_table(rows)
