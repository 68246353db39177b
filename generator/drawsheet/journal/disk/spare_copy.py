"""Keeps a hidden copy of what the prompt wrote, in case an editor saves an older file over the results."""

import json
from collections import Counter
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from drawsheet.journal.disk import store
from drawsheet.journal.lines import read_line, split_lines
from drawsheet.model.line import Kind, Line
from drawsheet.model.text import fold


class Action(NamedTuple):
    """These lines were written together."""

    competition: str
    day: str
    lines: list[str]
    are_names: bool = False
    first_date: str = ""
    """This was the file's first `Date:` when the lines were written."""

    def is_before(self, first_day: date) -> bool:
        """Say whether the lines belong to an earlier event than the one that now begins on this day."""
        today, typed_on = first_day.isoformat(), self.day[: len("2026-03-13")]
        if any(line and line.time is not None for line in map(read_line, self.lines)):
            return (self.first_date or typed_on) < today
        # Names and settings may be typed days ahead, of an event that is then dated or put off.
        return bool(self.first_date) and self.first_date <= typed_on < today


class Lost(NamedTuple):
    number: int
    action: Action
    """It holds only the lines that are gone."""


class SpareCopy:
    """Keeps a log with one JSON record on each line. Write to it only under the results file's lock."""

    def __init__(self, results: Path) -> None:
        self._path = store.beside(results, "typed")

    def keep(self, action: Action) -> None:
        self._append(action._asdict())

    def let_go(self, lost: list[Lost]) -> None:
        self._append({"let go": {str(each.number): each.action.lines for each in lost}})

    def start_afresh(self) -> None:
        if self._path.exists():
            self._append({"afresh": True})

    def actions(self) -> dict[int, Action]:
        actions: dict[int, Action] = {}
        try:
            records = self._path.read_bytes().splitlines()
        except OSError:
            return actions
        for number, text in enumerate(records):
            # A record that a crash cut short was never confirmed.
            with suppress(ValueError, TypeError, KeyError, AttributeError):
                record = json.loads(text)
                if "afresh" in record:
                    actions.clear()
                elif "let go" in record:
                    for key, gone in record["let go"].items():
                        left = Counter(actions[int(key)].lines) - Counter(gone)
                        actions[int(key)] = actions[int(key)]._replace(lines=list(left.elements()))
                else:
                    actions[number] = Action(**record)
        return actions

    def lost_from(self, text: str, first_day: date | None) -> list[Lost]:
        """List the typed lines that the text lacks, other than those that were edited."""
        actions = self._of_this_event(first_day)
        lost = _missing(actions, split_lines(text))
        # An older copy lacks the end of what was typed. A name or a setting with a later one still there was edited.
        kinds: set[str] = set()
        for number, action in reversed(actions.items()):
            kind = _kind_of(action)
            if kind in kinds:
                lost.pop(number, None)
            elif kind and number not in lost:
                kinds.add(kind)
        return [Lost(number, actions[number]._replace(lines=lines)) for number, lines in lost.items()]

    def _of_this_event(self, first_day: date | None) -> dict[int, Action]:
        """Leave out what was typed for an earlier event, since clubs empty last week's file and give it a new date."""
        actions = self.actions()
        past = (number for number, action in reversed(actions.items()) if first_day and action.is_before(first_day))
        last = next(past, -1)
        return {number: action for number, action in actions.items() if number > last}

    def _append(self, record: dict[str, object]) -> None:
        store.append_to_log(self._path, b"\n" + json.dumps(record).encode())


def _missing(actions: dict[int, Action], in_file: list[Line]) -> dict[int, list[str]]:
    """Give each action's lines that are gone. One whose time and first word are still there was only edited."""
    present = Counter(map(_exactly, in_file))
    changed: list[tuple[int, Line]] = []
    for number, action in actions.items():
        for line in filter(None, map(read_line, action.lines)):
            if present[_exactly(line)] > 0:
                present[_exactly(line)] -= 1
            else:
                changed.append((number, line))
    others: Counter[object] = Counter()
    for line in in_file if changed else ():
        if present[_exactly(line)] > 0:
            present[_exactly(line)] -= 1
            others[_roughly(line)] += 1
    lost: dict[int, list[str]] = {}
    for number, line in changed:
        if others[_roughly(line)] > 0:
            others[_roughly(line)] -= 1
        else:
            lost.setdefault(number, []).append(line.source)
    return lost


def _kind_of(action: Action) -> str:
    """Give "names", or the key of the setting that the action wrote. Entries have no kind."""
    if action.are_names:
        return "names"
    first = read_line(action.lines[0]) if action.lines else None
    return fold(first.key) if first and first.kind is Kind.SETTING else ""


def _exactly(line: Line) -> object:
    return line.time, fold(line.text)


def _roughly(line: Line) -> object:
    return line.time, fold(line.key if line.kind is Kind.SETTING else line.text.partition(" ")[0])
