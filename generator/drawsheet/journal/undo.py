"""Drops the lines that an `undo` takes back, before any of them is replayed."""

from collections import defaultdict
from typing import NamedTuple

from drawsheet.journal.dates import TIME
from drawsheet.model.line import MAIN, Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, shortened


class Remaining(NamedTuple):
    lines: list[Line]
    """These lines are left to replay. An undo that took nothing back is still here, with its refusal."""
    undos: list[tuple[str, Line, Line]]
    """Each undo is listed after its competition's folded name, and before the line that it took back."""
    undoable: dict[str, list[Line]]
    """These lines can still be taken back. They are listed oldest first, by the competition's folded name."""


def drop_undone(lines: list[Line]) -> Remaining:
    undoable: dict[str, list[Line]] = defaultdict(list)
    undos = []
    competition = fold(MAIN)
    for line in lines:
        stack = undoable[competition]
        if line.kind is Kind.TEXT and line.text[:5].lower().rstrip() == "undo":
            if stack and repeats(line.text[5:], stack[-1].text):
                undos.append((competition, line, stack.pop()))
            else:
                line.refusal = _not_the_latest(stack)
        elif line.kind is Kind.TEXT or _counts(line):
            stack.append(line)
        elif line.kind is Kind.SECTION:
            competition = fold(line.value)
    dropped = {line for _, undo, undone in undos for line in (undo, undone)}
    return Remaining([line for line in lines if line not in dropped], undos, undoable)


def _counts(line: Line) -> bool:
    if line.kind in (Kind.PLAYERS, Kind.RESULTS):
        return bool(line.value)
    return not (line.kind is Kind.SECTION or line.sets("date") or line.sets("drawsheet"))


def repeats(repeated: str, original: str) -> bool:
    said, wanted = fold(repeated).rstrip("."), fold(original).rstrip(".")
    timed = TIME.match(said)
    return said == wanted or (timed is not None and said[timed.end() :] == wanted)


def _not_the_latest(stack: list[Line]) -> Refusal:
    if not stack:
        return Refusal("There is nothing to undo.", 'Remove the line. To change a result, use "correct" or "cancel".')
    return Refusal(
        f'Undo takes back only the latest line, which is "{shortened(stack[-1].text, 200)}" (line {stack[-1].number}).',
        'Repeat that text after "undo", or change an earlier result with "correct" or "cancel".',
    )
