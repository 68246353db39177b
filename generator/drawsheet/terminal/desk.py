"""The one way in which the prompt changes a results file: lock, read afresh, check by replay, append, sync."""

import sys
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.engine.replay import replay_bytes
from drawsheet.journal.disk import store
from drawsheet.journal.disk.decoding import LINE_END, Source, check_size, decode
from drawsheet.journal.disk.spare_copy import Action, Lost, SpareCopy
from drawsheet.journal.lines import read_line
from drawsheet.model.line import Kind
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.text import fold, in_words, nearest, quote
from drawsheet.terminal.console import complain
from drawsheet.terminal.interrupts import ignoring

Clock = Callable[[], datetime]
Plan = Callable[[Event, Competition], list[str]]
"""Says which lines to write, from the file as it is under the lock. It may refuse, and must not ask."""

_TRIES = 5


class Written(NamedTuple):
    before: Competition
    after: Competition
    event: Event
    first_line: int
    warnings: list[Problem]

    @property
    def happenings(self) -> list[Happening]:
        return [each for each in self.event.history if each.line.number >= self.first_line]


class IsAList(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is a list of players, not a results file, so it is left as it is.",
            f"To start an event with these players: drawsheet run {path}",
        )


class _Prepared(NamedTuple):
    written: Written
    data: bytes
    addition: bytes
    action: Action


@lru_cache(maxsize=2)
def replayed(data: bytes, file_title: str) -> Event:
    """The prompt and the watcher see the same saves, so whichever comes first replays for both."""
    return replay_bytes(data, file_title)


def pick_competition(event: Event, name: str | None) -> Competition:
    """The one that is named, or else the one that the file ends in."""
    if found := event.competition(name or event.last_section):
        return found
    names = tuple(competition.name for competition in event.competitions)
    starting = [each for each in event.competitions if fold(each.name).startswith(fold(name or ""))]
    if len(starting) == 1:
        return starting[0]
    close = nearest(name or "", names)
    raise Refusal(
        f'There is no competition "{name}".', f"Did you mean {close}?" if close else f"Choose {in_words(names, 'or')}."
    )


def unreadable(path: Path, error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError):
        return Refusal(f"There is no file {path}.", 'Check the name and the folder, or start one with "drawsheet run".')
    return Refusal(f"{path} cannot be read ({error.strerror or error}).", "Give a text file that you may open.")


class Desk:
    def __init__(self, path: Path, clock: Clock) -> None:
        self.path, self.clock = path, clock
        self.copy = SpareCopy(path)
        self._copy_path = store.beside(path, "typed")
        self._lost: tuple[tuple[bytes, int], list[Lost]] | None = None
        self._was_there = False

    def event(self) -> Event:
        """The file as it is now."""
        return self._read()[1]

    def lost(self) -> list[Lost]:
        """What the prompt wrote and the file no longer holds."""
        data = self._read()[0]
        if not self._lost or self._lost[0] != self._with_copy(data):
            # Under the lock, or another prompt's line could be in the copy and not yet in what we read.
            with store.locked(self.path):
                data, event = self._read()
                self._lost = (self._with_copy(data), self.copy.lost_from(decode(data).text, event.calendar.first_day))
        return self._lost[1]

    def let_go(self, lost: list[Lost]) -> None:
        with store.locked(self.path):
            self._in_copy(lambda: self.copy.let_go(lost))
        self._lost = None

    def create(self, text: str) -> None:
        store.create(self.path, text)
        self._in_copy(self.copy.start_afresh)

    def write(
        self,
        competition: str | None,
        plan: Plan,
        check: Callable[[Written], None] | None = None,
        *,
        names: bool = False,
        restoring: Lost | None = None,
    ) -> Written:
        """Entries get the time put before them. With `names`, the lines are players and are written as they are."""
        if not self._was_there:
            # A sign-up list is refused before the lock leaves a hidden file beside it.
            self._read()
        with store.locked(self.path):
            for _ in range(_TRIES):
                try:
                    return self._write(competition, plan, check, names, restoring)
                except store.ChangedMeanwhile:
                    continue
        raise Refusal(f"Nothing was saved: {self.path.name} keeps changing.", "Wait for the editor, then try again.")

    def tried(self, competition: str | None, plan: Plan, *, names: bool = False) -> Written:
        """What writing would do. Nothing is written."""
        return self._prepare(competition, plan, names, self.clock()).written

    def _prepare(self, name: str | None, plan: Plan, names: bool, now: datetime) -> _Prepared:
        data, event = self._read()
        competition, source = pick_competition(event, name), decode(data)
        lines = plan(event, competition)
        if not names:
            lines = [f"{now:%H:%M} {line}" if _needs_time(line) else line for line in lines]
        addition = source.encode(source.addition(_headings(event, competition, lines, now, names) + lines))
        check_size(len(data) + len(addition))
        after = replayed(data + addition, self.path.stem)
        first_line = _count_lines(source) + 1
        known = {(problem.line, problem.cause) for problem in event.problems}
        fresh = [problem for problem in after.problems if (problem.line, problem.cause) not in known]
        if error := next((each for each in fresh if each.severity == "error" and each.line >= first_line), None):
            raise Refusal(error.cause, error.remedy)
        warnings = [problem for problem in fresh if problem.severity == "warning"]
        written = Written(competition, pick_competition(after, competition.name), after, first_line, warnings)
        first_date = str(after.calendar.first_day or "")
        action = Action(competition.name, now.isoformat(timespec="minutes"), lines, names, first_date)
        return _Prepared(written, data, addition, action)

    def _write(
        self, name: str | None, plan: Plan, check: Callable[[Written], None] | None, names: bool, restoring: Lost | None
    ) -> Written:
        now = datetime.fromisoformat(restoring.action.day) if restoring else self.clock()
        written, data, addition, action = self._prepare(name, plan, names, now)
        if check:
            check(written)
        was_whole = self._lost == (self._with_copy(data), [])
        # At a keyboard, Ctrl-C is answered with "Cancelled", which from here on would be untrue.
        with ignoring(*(["SIGINT"] if sys.stdin and sys.stdin.isatty() else [])):
            store.append(self.path, addition, expected=data)
            if restoring:
                self._in_copy(lambda: self.copy.let_go([restoring]))
            self._in_copy(lambda: self.copy.keep(action))
        if was_whole:
            self._lost = (self._with_copy(data + addition), [])
        return written

    def _with_copy(self, data: bytes) -> tuple[bytes, int]:
        """The file alone is not enough: another prompt's line may have come and gone since we last looked."""
        try:
            return data, self._copy_path.stat().st_size
        except OSError:
            return data, 0

    def _read(self) -> tuple[bytes, Event]:
        try:
            data = store.read_bytes(self.path)
        except OSError as error:
            if self._was_there and isinstance(error, FileNotFoundError):
                remedy = 'Put it back, then try again. An older copy will do: "restore" adds what was typed since.'
                raise Refusal(f"{self.path} is gone, so nothing can be saved.", remedy) from None
            raise unreadable(self.path, error) from None
        event = replayed(data, self.path.stem)
        if not (self._was_there or event.history):
            from drawsheet.club.lists.files import is_sign_up_list

            if is_sign_up_list(self.path, data, event):
                raise IsAList(self.path)
        self._was_there = True
        if event.is_refused:
            raise Refusal(f"{self.path}: {event.problems[0].cause}", event.problems[0].remedy)
        return data, event

    def _in_copy(self, change: Callable[[], None]) -> None:
        try:
            change()
        except OSError as error:
            complain(f'The spare copy for "restore" could not be written ({error.strerror or error}).')


def _needs_time(text: str) -> bool:
    line = read_line(text)
    return line is not None and line.kind is Kind.TEXT and line.time is None


def _count_lines(source: Source) -> int:
    return len(LINE_END.findall(source.text + source.addition([])))


def _headings(event: Event, competition: Competition, lines: list[str], now: datetime, names: bool) -> list[str]:
    headings = []
    if fold(event.last_section) != fold(competition.name):
        is_plain = not any(mark in competition.name for mark in '[]#"')
        headings += ["", f"[{competition.name if is_plain else quote(competition.name)}]"]
    if names:
        return headings + (["Players:"] if headings or competition.results_begin else [])
    if times := [line.time for line in filter(None, map(read_line, lines)) if line.time is not None]:
        # A result from before midnight may be typed after it.
        at = datetime.combine(now.date(), times[-1])
        now = at - timedelta(1) if now.hour < 6 and at.hour >= 18 else now
        if competition.results_begin is None:
            headings += ["", "Results:"][bool(headings) :]
        if not event.calendar.is_on(now):
            headings.append(f"Date: {now.date()}")
    return headings
