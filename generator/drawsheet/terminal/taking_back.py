"""`undo` and `restore`."""

import re
from collections.abc import Collection
from itertools import takewhile

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.disk.spare_copy import Action, Lost
from drawsheet.journal.grammar.lists import draw_line_kind
from drawsheet.journal.lines import read_line
from drawsheet.journal.undo import repeats
from drawsheet.model.line import Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, fold
from drawsheet.terminal.console import Styled, complain, say
from drawsheet.terminal.desk import Desk, Written

_MOST_NAMED = 12


def undo(desk: Desk, among: Collection[str] | None) -> str:
    """The last action in any of these competitions, or with None in the whole event. Gives its competition."""
    competition = _acted_last(desk, desk.event(), among)
    undone: list[Line] = []

    def plan(event: Event, fresh: Competition) -> list[str]:
        if _acted_last(desk, event, among) is not fresh:
            raise Refusal("Something else was entered just now, so nothing was undone.", 'Type "history" to see it.')
        undone[:] = _last_action(_actions(desk), event, fresh)
        return [f"undo {line.text}" for line in reversed(undone)]

    written = desk.write(competition.name, plan)
    others = [line.text for line in undone if not _is_draw(line.text)]
    _tell_undone(written, (["the draw"] if len(others) < len(undone) else []) + others)
    return competition.name


def undo_line(desk: Desk, text: str, competitions: list[Competition]) -> None:
    """In the first competition whose latest line the text repeats."""
    latest = desk.event().undoable
    fitting = (
        each for each in competitions for line in latest.get(fold(each.name), [])[-1:] if repeats(text, line.text)
    )
    _tell_undone(desk.write(next(fitting, competitions[0]).name, lambda *_: [f"undo {text}"]), [text])


def _tell_undone(written: Written, texts: list[str]) -> None:
    for text in texts:
        say(Styled("Undone: ", "good"), f"[{written.after.name}] " if len(written.event.competitions) > 1 else "", text)


def _actions(desk: Desk) -> list[Action]:
    return [action for action in desk.copy.actions().values() if action.lines and not action.are_names]


def _acted_last(desk: Desk, event: Event, among: Collection[str] | None) -> Competition:
    actions = _actions(desk)
    if actions and (line := read_line(actions[-1].lines[-1])) and line.sets("date"):
        raise Refusal("A date cannot be undone.", 'Type the right one. To take back a result, use "cancel".')
    last_lines = {
        each: lines[-1].number
        for each in event.competitions
        if (among is None or each.name in among) and (lines := _last_action(actions, event, each))
    }
    if not last_lines:
        raise Refusal("There is nothing to undo.", "To change the players or the settings, edit the file.")
    return max(last_lines, key=last_lines.__getitem__)


def _last_action(actions: list[Action], event: Event, competition: Competition) -> list[Line]:
    standing = event.undoable.get(fold(competition.name), [])
    for action in reversed(actions):
        tail = standing[-len(action.lines) :]
        if action.lines == [line.source for line in tail]:
            return tail
    # Of what was typed in an editor, the list of players and the settings above it are not actions.
    entries = [line for line in standing if line.number >= (competition.results_begin or float("inf"))]
    return list(takewhile(lambda line: _is_draw(line.text), reversed(entries)))[::-1] or entries[-1:]


def _is_draw(text: str) -> bool:
    return draw_line_kind(text) is not None


def announce(lost: list[Lost]) -> None:
    lines = [line for each in lost for line in each.action.lines]
    complain(
        Styled(f"{counted(len(lines), 'line')} typed here vanished from the file.", "warning"),
        " Was an older copy saved?",
    )
    others = [line for line in lines if not _is_draw(line.partition(" ")[2])]
    named = (["the draw"] if len(others) < len(lines) else []) + others
    for line in named[:_MOST_NAMED]:
        complain("  ", line)
    if len(named) > _MOST_NAMED:
        complain(f"  and {len(named) - _MOST_NAMED} more")
    complain('Type "restore" to write them again, or "restore no" to let them go.')


def restore(desk: Desk, wanted: bool) -> None:
    lost = desk.lost()
    if not lost:
        raise Refusal("There is nothing to restore.", "Every line typed at the prompt is in the file.")
    if not wanted:
        desk.let_go(lost)
        say("Those lines are let go.")
        return
    failures: list[str] = []
    passed_over: set[str] = set()
    for each in lost:
        # A correction of a result that did not come back would change whatever stands in its place.
        matches = {
            f"{each.action.competition} {number}" for number in re.findall(r"\bM[0-9]+\b", each.action.lines[-1])
        }
        failure = (
            f'"{each.action.lines[-1]}" was not restored either.' if matches & passed_over else _restore(desk, each)
        )
        if failure:
            failures.append(failure)
            passed_over |= matches
    if failures:
        raise Refusal("\n".join(failures), 'Mend the file and type "restore" again, or type "restore no".')


def _restore(desk: Desk, lost: Lost) -> str:
    """Gives the reason if the action no longer fits the file."""

    def plan(event: Event, competition: Competition) -> list[str]:
        if not set(lost.action.lines) <= set(desk.copy.actions()[lost.number].lines):
            raise Refusal("Another prompt has dealt with it.", "")
        # A result typed since may have written the same draw again.
        lines = filter(None, map(read_line, lost.action.lines))
        is_drawn = not competition.coming_phase
        kept = [line.source for line in lines if not (is_drawn and line.kind is Kind.TEXT and _is_draw(line.text))]
        return kept or lost.action.lines

    try:
        desk.write(lost.action.competition, plan, names=lost.action.are_names, restoring=lost)
    except Refusal as refusal:
        return f'"{lost.action.lines[-1]}" was not restored: {refusal.cause}'
    say(
        Styled("Restored: ", "good"),
        lost.action.lines[-1],
        " (with the lines before it)" if len(lost.action.lines) > 1 else "",
    )
    return ""
