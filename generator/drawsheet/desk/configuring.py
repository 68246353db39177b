"""A setting that is typed at the desk is checked, asked about and written here."""

import re
from datetime import date

from drawsheet.desk import entering, narration, refereeing, second_stage
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Written
from drawsheet.desk.starting import another
from drawsheet.desk.words import answers
from drawsheet.engine import foresight
from drawsheet.engine.competition import Competition
from drawsheet.formats import FORMATS
from drawsheet.journal.settings.keys import read_setting
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Scope, Setting
from drawsheet.model.text import counted, fold

_TOP_CUT = re.compile(
    r"(?:top[- ]?cut|top|cut)(?: ?[:=] ?| )?(?:to |at |of )?(?:the )?(?:top )?([0-9]{1,4})(?: cut)?\.?"
)
_PLATE = "Plate"


def set_setting(desk: Desk, competition: Competition, line: Line) -> Dialogue[None]:
    lines = [line.source.strip()]
    setting = read_setting(line.key, line.value)
    may_mean_a_plate = _may_mean_a_plate(competition, setting)
    if may_mean_a_plate and desk.is_terminal and (yield from _is_for_non_qualifiers(desk, competition)):
        another.create(desk, _name_for_plate(desk, competition), competition)
        return
    # A new format has to be typed before the settings that make it playable.
    written = yield from _write(desk, competition, lines, setting.scope, must_be_playable=setting.field != "format")
    desk.say_saved(line.text)
    if may_mean_a_plate and not desk.is_terminal:
        first, last = competition.settings.format[0], competition.settings.format[-1]
        desk.say(
            f"That is for those who lose in the {last}. For those who do not get through the {first}, "
            f'type "undo" and then "[{_PLATE}] from non-qualifiers".'
        )
    refereeing.tell_of_setting(desk, written.event, setting)
    if setting.field == "prizes":
        answers.tell_of_missing_fee(desk, written.after)
    if isinstance(day := setting.value, date) and day > desk.clock().date() and day != written.event.calendar.first_day:
        desk.say(f'That only dates the lines after it. To have play begin on that day, type "Starts: {day} 10:00".')
    narration.tell_warnings(desk, written)
    if setting.field == "players_from":
        yield from second_stage.offer_exact_number(desk, written.after)


def _write(
    desk: Desk, competition: Competition, lines: list[str], scope: Scope, must_be_playable: bool = True
) -> Dialogue[Written]:
    tried = desk.tried(competition.name, lines)
    if must_be_playable and (fault := foresight.fault_in_later_phases(competition, tried.after, tried.first_line)):
        raise fault.refusal
    if competition.has_opened and scope is not Scope.EVENT:
        yield from entering.ask_first(desk, competition.name, lines)
    return desk.write(competition.name, lines)


def _may_mean_a_plate(competition: Competition, setting: Setting) -> bool:
    """Where some never reach the knockout, "consolation" is what many clubs call a bracket for those."""
    formats = competition.settings.format
    if setting.title != "Consolation" or setting.value != "yes" or setting.aim is not None:
        return False
    return bool(formats[1:]) and not FORMATS[formats[1]].takes_everyone


def _is_for_non_qualifiers(desk: Desk, competition: Competition) -> Dialogue[bool]:
    first, last = competition.settings.format[0], competition.settings.format[-1]
    ways = [
        ("non-qualifiers", f"those who do not get through the {first}"),
        ("losers", f"those who lose in the {last}"),
    ]
    return (yield from desk.choose("Who is the consolation for?", ways)) == 0


def _name_for_plate(desk: Desk, competition: Competition) -> str:
    event = desk.event()
    for each in event.followers:
        if each.source is competition and each.wanted.qualified is False:
            raise Refusal(f"The non-qualifiers play in {each.competition.name} already.", "Nothing more is needed.")
    return f"{competition.name} {_PLATE}" if event.competitions[1:] else _PLATE


def top_cut_in(text: str, competition: Competition) -> int | None:
    """Find the 8 in "Top 8" or "Cut: 8". Beside a team called Top Guns, "top 8" may be that team's score."""
    found = _TOP_CUT.fullmatch(fold(text))
    is_score = found and ":" not in text and competition.roster.with_words(text.split()[0])
    return int(found[1]) if found and not is_score else None


def set_top_cut(desk: Desk, competition: Competition, size: int) -> Dialogue[None]:
    """Send so many on from the first phase, and add a knockout for them if none follows it."""
    formats, phases = competition.settings.format, competition.phases
    rules = FORMATS[formats[0]].rules
    if rules.is_bracket or rules.is_open_ended or formats[2:]:
        remedy = 'Type "help settings" for "Format" and "Qualify", which say what follows and who goes on.'
        raise Refusal(f"A top cut does not fit the {' then '.join(formats)}.", remedy)
    if not 2 <= size <= len(competition.roster):
        cause = f"A top cut of {size} does not fit {counted(len(competition.roster), competition.entrant)}."
        raise Refusal(cause, "Give at least 2, and no more than have entered.")
    pools = max(1, len(phases[0].standings()))
    if size < pools:
        raise Refusal(
            f"A top cut of {size} leaves out the winners of some of the {pools} pools.", f"Give {pools} or more."
        )
    lines = [f"Qualify: {size // pools}", *([f"Extra qualifiers: {size % pools}"] if pools > 1 else [])]
    # A switch would end the first phase before the cut does.
    if phases[0].settings.values.get("Switch"):
        lines.append("Switch: none")
    lines += [] if formats[1:] else [f"Format: {formats[0]} then knockout"]
    written = yield from _write(desk, competition, lines, Scope.PHASE)
    desk.say_saved(f"The top {size} go on to the {written.after.settings.format[1]}.")
    narration.tell_warnings(desk, written)
