"""The desk tells a player what comes next in these words. The pages' are in `pages/news/whereabouts.py`."""

from datetime import date

from drawsheet.director.duties import Duty
from drawsheet.director.onward import Onward
from drawsheet.director.what_next import Cue, Next
from drawsheet.model.text import in_words
from drawsheet.reports.language import ordinal
from drawsheet.reports.words import plan_in_short


def next_in_words(step: Next, table_word: str, today: date) -> str:
    """Give words like "M5 v Ana, 10:15, pitch 1", or the place of someone with nothing to come."""
    missing = f"result awaited for {in_words(match.id for match in step.unreported)}" if step.unreported else ""
    coming = _coming(step, table_word, today)
    if step.cue is Cue.SIT_OUT:
        coming = f"sits out round {step.sits_out}" + (f", then {coming}" if step.match else "")
    return "; ".join(filter(None, [coming, step.duty and duty_in_words(step.duty, table_word, today), missing]))


def duty_in_words(duty: Duty, table_word: str, today: date) -> str:
    when = plan_in_short(duty.competition, duty.planned, today) if duty.planned else ""
    return ", ".join(
        filter(None, [f"{duty.word} of {duty.match.id}", when, f"{table_word} {duty.table}" if duty.table else ""])
    )


def _onward(onward: Onward, table_word: str, today: date) -> str:
    cup, match = onward.cup, onward.match
    if not cup:
        return "waiting for a ruling" if onward.is_level else "waiting for the other results"
    parts = [f"through to {cup.name}", f"{match.id} v {onward.against}" if match else ""]
    if match and (planned := cup.planned(match)):
        parts += [plan_in_short(cup, planned, today), f"{table_word} {planned.table}" if planned.table else ""]
    return ", ".join(filter(None, parts))


def _coming(step: Next, table_word: str, today: date) -> str:
    if step.cue is Cue.REPORT:
        return ""
    if step.to_play:
        return f"still to play {in_words(side.name for side in step.to_play)}"
    if step.may_challenge:
        return f"may challenge {in_words((each.name for each in step.may_challenge), 'or')}"
    if step.onward:
        return _onward(step.onward, table_word, today)
    if not step.match:
        return f"{ordinal(step.row.place)} place"
    parts = [
        f"{step.match.id} v {in_words(each if isinstance(each, str) else each.name for each in step.against)}",
        plan_in_short(step.competition, step.planned, today) if step.planned else "",
        f"{table_word} {step.table}" if step.table else "",
        f"{ordinal(step.wait.place)} in the queue" if step.wait else "",
        f"about {step.wait.about:%H:%M}" if step.wait and step.wait.about else "",
        step.obstacle,
    ]
    return ", ".join(filter(None, parts))
