"""`timetable` shows a plan for every match, asks, and writes its lines."""

from drawsheet.desk import narration, refereeing
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import TextTable
from drawsheet.director import proposals
from drawsheet.director.league import season
from drawsheet.director.league_draw import draws
from drawsheet.director.sharing import share_duties
from drawsheet.director.timetable import check_size, timetable
from drawsheet.engine.applying.finding import any_match, check_no_draw_waits
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Plan, Referee
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, in_words

_MOST_SHOWN = 40


def write_timetable(desk: Desk) -> Dialogue[None]:
    seen, now = desk.event(), desk.clock()
    check_size(seen)
    for competition in (each for each in seen.competitions if not each.closed_at):
        check_no_draw_waits(competition)
    lines = {competition.name: proposals.lines_of(own) for competition, own in draws(seen, now).items()}
    event = desk.imagined(lines)
    plans = timetable(event, now)
    duties = share_duties(event, plans, now)
    if not (plans or duties):
        raise Refusal("The timetable would stay as it is.", 'To move one match, type it like "plan M3, 10:00".')
    if plans:
        _show(desk, event, plans)
    if crowded := season(event, now).crowded:
        desk.say(
            f"{in_words(crowded)} cannot host every match in its own week, so the timetable uses more weeks "
            "rather than book a ground twice."
        )
    refereeing.tell_duties(desk, event, duties)
    if desk.can_ask:
        yield from desk.insist("Write this timetable?")
    if [each.line.source for each in desk.event().history] != [each.line.source for each in seen.history]:
        raise Refusal("The file has changed since the timetable was worked out.", 'Type "timetable" again.')
    entries: list[tuple[Competition, Plan | Referee]] = [*plans, *duties]
    for competition, entry in entries:
        lines[competition.name].append(write_entry(entry, competition.roster, event.floor.word))
    written = desk.write_each({name: own for name, own in lines.items() if own})
    done = counted(len(plans), "match is", "matches are") if plans else counted(len(duties), "duty is", "duties are")
    desk.say_saved(f'{done} planned. "print" gives the page.')
    narration.tell_warnings(desk, written)


def _show(desk: Desk, event: Event, plans: list[tuple[Competition, Plan]]) -> None:
    has_days, rows = len({plan.day for _, plan in plans}) > 1, []
    for competition, plan in plans[:_MOST_SHOWN]:
        match = any_match(competition, plan.match)
        when = f"{plan.day} {plan.time:%H:%M}" if has_days else f"{plan.time:%H:%M}"
        where = event.floor.name(plan.table) if plan.table else ""
        rows.append([when, where, f"{narration.label(event, competition)}{match.id} {match.pairing}"])
    desk.tell(TextTable(rows))
    first, last = plans[0][1], plans[-1][1]
    more = f"And {len(plans) - _MOST_SHOWN} more. " if plans[_MOST_SHOWN:] else ""
    day = f" on {last.day}" if has_days else ""
    if any(each.plans for each in event.competitions):
        desk.say(f"{more}Any other match keeps its plan.")
    else:
        desk.say(
            f"{more}The first starts at {first.time:%H:%M} on {first.day}, and the last at {last.time:%H:%M}{day}."
        )
