"""`undo` takes back the last action, and `restore` writes again what has vanished from the file."""

import re
from collections.abc import Collection

from drawsheet.desk import narration
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Done, Styled, Written
from drawsheet.engine import foresight
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.disk.spare_copy import Lost
from drawsheet.journal.lines import read_line
from drawsheet.journal.undo import repeats
from drawsheet.model.line import Kind
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, fold, in_words


def undo(desk: Desk, among: Collection[str] | None) -> str:
    """Undo the last action in these competitions, or with None in the whole event, and name its competition."""
    _check_not_just_created(desk)
    competition = foresight.next_to_undo(desk.event(), among, _actions(desk))
    undone: list[str] = []

    def plan(event: Event, fresh: Competition) -> list[str]:
        if foresight.next_to_undo(event, among, _actions(desk)) is not fresh:
            raise Refusal("Something else was entered just now, so nothing was undone.", 'Type "history" to see it.')
        undone[:] = [line.text for line in foresight.covered_by_undo(event, fresh, _actions(desk))]
        return [f"undo {text}" for text in reversed(undone)]

    written = desk.write(competition.name, plan)
    others = [text for text in undone if not foresight.is_draw_line(text)]
    _tell_undone(desk, written, (["the draw"] if len(others) < len(undone) else []) + others)
    return competition.name


def _check_not_just_created(desk: Desk) -> None:
    """The file has no way to undo a section, and the result before it is not what was meant."""
    lines = [line for action in _actions(desk)[-1:] for line in map(read_line, action) if line]
    # A section line that ends the action only returns to a competition that was there before.
    sections = [line.value for line in lines[:-1] or lines if line.kind is Kind.SECTION]
    if created := [name for name in sections if desk.event().competition(name)]:
        remedy = f"Delete the lines of {in_words(created)} in an editor"
        remedy += f', and "{lines[0].text}" above them.' if lines[0].kind is Kind.SETTING else "."
        raise Refusal("A new competition cannot be undone.", f'{remedy} To take back a result, use "cancel".')


def undo_line(desk: Desk, text: str, competitions: list[Competition]) -> None:
    """Undo the line that the text repeats, in the first competition where that is the latest line."""
    latest = desk.event().undoable
    fitting = (each for each in competitions if (own := latest.get(fold(each.name))) and repeats(text, own[-1].text))
    _tell_undone(desk, desk.write(next(fitting, competitions[0]).name, [f"undo {text}"]), [text])


def _tell_undone(desk: Desk, written: Written, texts: list[str]) -> None:
    for text in texts:
        desk.tell(Done(narration.label(written.event, written.after) + text, is_undo=True))


def _actions(desk: Desk) -> list[list[str]]:
    return [action.lines for action in desk.copy.actions().values() if action.lines and not action.are_names]


def vanished(lines: Collection[str]) -> str:
    return f"{counted(len(lines), 'line')} typed here vanished from the file."


def announce(desk: Desk, lost: list[Lost]) -> None:
    lines = [line for each in lost for line in each.action.lines]
    desk.complain(Styled(vanished(lines), "warning"), " Was an older copy saved?")
    others = [line for line in lines if not foresight.is_draw_line(line.partition(" ")[2])]
    for line in narration.shortlist((["the draw"] if len(others) < len(lines) else []) + others):
        desk.complain("  ", line)
    desk.complain('Type "restore" to write them again, or "restore no" to let them go.')


def restore(desk: Desk, wanted: bool) -> None:
    lost = desk.lost()
    if not lost:
        raise Refusal("There is nothing to restore.", "Every line typed at the prompt is in the file.")
    if not wanted:
        desk.let_go(lost)
        desk.say("Those lines are let go.")
        return
    failures: list[str] = []
    passed_over: set[str] = set()
    for each in lost:
        # A correction of a result that did not come back would change whatever stands in its place.
        last = each.action.lines[-1]
        matches = {f"{each.action.competition} {number}" for number in re.findall(r"\bM[0-9]+\b", last)}
        if failure := f'"{last}" was not restored either.' if matches & passed_over else _restore(desk, each):
            failures.append(failure)
            passed_over |= matches
    if failures:
        raise Refusal("\n".join(failures), 'Mend the file and type "restore" again, or type "restore no".')


def _restore(desk: Desk, lost: Lost) -> str:
    """Write a lost action again, or give the reason why it no longer fits the file."""

    def plan(event: Event, competition: Competition) -> list[str]:
        if not set(lost.action.lines) <= set(desk.copy.actions()[lost.number].lines):
            raise Refusal("Another prompt has dealt with it.", "")
        # A result typed since may have written the same draw again.
        lines = list(filter(None, map(read_line, lost.action.lines)))
        drawn = [line for line in lines if line.kind is Kind.TEXT and foresight.is_draw_line(line.text)]
        kept = [line.source for line in lines if competition.coming_phase or line not in drawn]
        return kept or lost.action.lines

    try:
        desk.write(lost.action.competition, plan, names=lost.action.are_names, restoring=lost)
    except Refusal as refusal:
        return f'"{lost.action.lines[-1]}" was not restored: {refusal.cause}'
    more = " (with the lines before it)" if lost.action.lines[1:] else ""
    desk.say(Styled("Restored: ", "good"), lost.action.lines[-1], more)
    return ""
