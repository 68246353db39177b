"""An action changes a results file in only one way: lock, read afresh, check by replay, append, sync."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime, timedelta
from functools import cache, lru_cache, partial
from pathlib import Path
from threading import Lock

from drawsheet.club.opening import pick_competition, unreadable
from drawsheet.desk.conversation import Conversation
from drawsheet.desk.replies import Written
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay, replay_bytes
from drawsheet.journal.disk import rewriting, store
from drawsheet.journal.disk.decoding import LINE_END, check_size, decode
from drawsheet.journal.disk.spare_copy import Action, Lost, SpareCopy
from drawsheet.journal.lines import read_line
from drawsheet.model.line import Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, quote

Clock = Callable[[], datetime]
LinesFor = Callable[[Event, Competition], list[str]]
"""This says which lines to write, from the file as it is under the lock. It may refuse."""
ToWrite = LinesFor | list[str]
Guard = Callable[[], AbstractContextManager[object]]

_TRIES = 5
_DAWN, _DUSK = 6, 18


class IsAList(Refusal):
    def __init__(self, path: Path) -> None:
        cause = f"{path} is a list of players, not a results file, so it is left as it is."
        super().__init__(cause, f"To start an event with these players: drawsheet run {path}")


# A `start` needs three states of the file: as it is, with the line as typed, and with the line that names its table.
@lru_cache(maxsize=3)
def _replay_of(data: bytes, file_title: str) -> tuple[AbstractContextManager[bool], Callable[[], Event]]:
    return Lock(), cache(partial(replay_bytes, data, file_title))


def replayed(data: bytes, file_title: str) -> Event:
    """The preview, the save and the watcher see the same bytes, so the first replays them and the others wait."""
    lock, replay_once = _replay_of(data, file_title)
    with lock:
        return replay_once()


class Desk(Conversation):
    def __init__(
        self, path: Path, clock: Clock, can_ask: bool = True, is_terminal: bool = False, guard: Guard = nullcontext
    ) -> None:
        """`guard` is entered while lines go to the disk, so that a terminal can hold off Ctrl-C."""
        super().__init__(can_ask, is_terminal)
        self.path, self.clock, self._guard = path, clock, guard
        self.copy = SpareCopy(path)
        self._lost: tuple[tuple[bytes, int], list[Lost]] | None = None
        self._was_there = self.is_rehearsal = False
        self.shows_the_queue = False
        """Where the queue is always in view, no reply needs to work out what comes next."""

    def rehearsal(self) -> "Desk":
        """Make another desk on the same file, which takes no lock and only pretends to write."""
        twin = Desk(self.path, self.clock, self.can_ask, self.is_terminal)
        twin._was_there, twin.is_rehearsal, twin.shows_the_queue = self._was_there, True, self.shows_the_queue
        return twin

    def event(self) -> Event:
        return self._read()[1]

    def event_above(self, line: Line) -> Event:
        """Replay the event as it was before this line was written."""
        lines = LINE_END.split(decode(self.data()).text)
        return replay("\n".join(lines[: line.number - 1]), self.path.stem)

    def competition(self, name: str | None = None) -> Competition:
        return pick_competition(self.event(), name)

    def lost(self) -> list[Lost]:
        """List what the desk wrote and the file no longer holds."""
        data = self.data()
        if not self._lost or self._lost[0] != self._with_copy(data):
            # Without the lock, another desk's line could be in the copy and not yet in what we read.
            with self._locked():
                data, event = self._read()
                self._lost = (self._with_copy(data), self.copy.lost_from(decode(data).text, event.calendar.first_day))
        return self._lost[1]

    def let_go(self, lost: list[Lost]) -> None:
        with self._locked():
            self._in_copy(lambda: self.copy.let_go(lost))
        self._lost = None

    def create(self, text: str) -> None:
        store.create(self.path, text)
        self._in_copy(self.copy.start_afresh)

    def write(
        self,
        competition: str | None,
        plan: ToWrite,
        check: Callable[[Written], None] | None = None,
        *,
        names: bool = False,
        is_timed: bool = True,
        restoring: Lost | None = None,
    ) -> Written:
        """Append the lines, each entry with the time before it. With `names` they are players, who get no time."""
        if not self._was_there:
            # A sign-up list is refused before the lock leaves a hidden file beside it.
            self._read()
        with self._locked():
            for _ in range(_TRIES):
                now = datetime.fromisoformat(restoring.action.day) if restoring else self.clock()
                written, data, addition = self._prepare(competition, plan, names, now if is_timed else None)
                if check:
                    check(written)
                day, first_date = now.isoformat(timespec="minutes"), str(written.event.calendar.first_day or "")
                action = Action(written.before.name, day, written.lines, names, first_date)
                with suppress(store.ChangedMeanwhile):
                    if not self.is_rehearsal:
                        self._append(data, addition, [action], restoring)
                    self._written.append(written)
                    return written
        raise Refusal(f"Nothing was saved: {self.path.name} keeps changing.", "Wait for the editor, then try again.")

    def write_each(self, lines: Mapping[str, list[str]]) -> Written:
        """Append entries to several competitions at once, so that all are saved or none, with a single replay."""
        first, *others = lines
        with self._locked():
            now = self.clock()
            timed = {name: [f"{now:%H:%M} {line}" for line in own] for name, own in lines.items()}
            further = [line for name in others for line in ("", section_line(name), "Results:", *timed[name])]
            written, data, addition = self._prepare(first, timed[first] + further, False, now)
            day, first_date = now.isoformat(timespec="minutes"), str(written.event.calendar.first_day or "")
            actions = [Action(name, day, own, False, first_date) for name, own in timed.items()]
            try:
                if not self.is_rehearsal:
                    self._append(data, addition, actions, None)
            except store.ChangedMeanwhile:
                raise Refusal(f"Nothing was saved: {self.path.name} has just changed.", "Type it again.") from None
            self._written.append(written)
            return written

    def rewrite(self, seen: bytes, data: bytes) -> None:
        """Replace the whole file, which is only for mending a line above others. It must still hold `seen`."""
        with self._locked():
            if self.data() != seen:
                raise Refusal(f"Nothing was saved: {self.path.name} has just changed.", "Type it again.")
            if not self.is_rehearsal:
                with self._guard():
                    rewriting.rewrite(self.path, data)

    def data(self) -> bytes:
        return self._read()[0]

    def tried(self, competition: str | None, plan: ToWrite, *, names: bool = False) -> Written:
        """Work out what writing the lines would do, without writing them."""
        return self._prepare(competition, plan, names, self.clock())[0]

    def imagined(self, lines: Mapping[str, list[str]]) -> Event:
        """Replay the event as it would be with these lines in each of these competitions."""
        data, event = self._read()
        source, added = decode(data), list[str]()
        for name, own in lines.items():
            added += [section_line(name), "Results:", *own] if event.competitions[1:] else ["Results:", *own]
        return replay_bytes(data + source.encode(source.addition(added)), self.path.stem)

    def _prepare(
        self, name: str | None, plan: ToWrite, names: bool, now: datetime | None
    ) -> tuple[Written, bytes, bytes]:
        """Check the lines by replay. Give what they would do, the file's bytes, and the bytes to add."""
        data, event = self._read()
        competition, source = pick_competition(event, name), decode(data)
        lines = plan(event, competition) if callable(plan) else plan
        if now and not names:
            lines = [f"{now:%H:%M} {line}" if _needs_time(line) else line for line in lines]
        addition = source.encode(source.addition(_headings(event, competition, lines, now, names) + lines))
        check_size(len(data) + len(addition))
        after = replayed(data + addition, self.path.stem)
        first_line = len(LINE_END.findall(source.text + source.addition([]))) + 1
        fresh = sorted({*after.problems} - {*event.problems})
        own = (each for each in fresh if each.line >= first_line)
        if error := next((each for each in own if each.severity == "error" or each.is_slip), None):
            raise error.refusal
        warnings = [problem for problem in fresh if problem.severity == "warning"]
        # A new file's only competition, while it is empty, gives way to the first sections that are written.
        gives_way = not (competition.roster or after.competition(competition.name))
        changed = pick_competition(after, None if gives_way else competition.name)
        return Written(competition, changed, after, lines, first_line, warnings), data, addition

    def _append(self, data: bytes, addition: bytes, actions: list[Action], restoring: Lost | None) -> None:
        was_whole = self._lost == (self._with_copy(data), [])
        with self._guard():
            store.append(self.path, addition, expected=data)
            if restoring:
                self._in_copy(lambda: self.copy.let_go([restoring]))
            for action in actions:
                self._in_copy(partial(self.copy.keep, action))
        if was_whole:
            self._lost = (self._with_copy(data + addition), [])

    def _locked(self) -> AbstractContextManager[None]:
        return nullcontext() if self.is_rehearsal else store.locked(self.path)

    def _with_copy(self, data: bytes) -> tuple[bytes, int]:
        """Pair the file with its spare copy's size, since another desk's line may have come and gone unseen."""
        with suppress(OSError):
            return data, store.beside(self.path, "typed").stat().st_size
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
            if not self.is_rehearsal:
                change()
        except OSError as error:
            self.complain(f'The spare copy for "restore" could not be written ({error.strerror or error}).')


def section_line(name: str) -> str:
    return f"[{quote(name)}]" if set(name) & set('[]#"') else f"[{name}]"


def _needs_time(text: str) -> bool:
    line = read_line(text)
    return line is not None and line.kind is Kind.TEXT and line.time is None


def _headings(event: Event, competition: Competition, lines: list[str], now: datetime | None, names: bool) -> list[str]:
    headings = [] if fold(event.last_section) == fold(competition.name) else ["", section_line(competition.name)]
    if names:
        return headings + (["Players:"] if headings or competition.results_begin else [])
    if now and (times := [line.time for line in filter(None, map(read_line, lines)) if line.time is not None]):
        # A result from before midnight may be typed after it.
        at = datetime.combine(now.date(), times[-1])
        now = at - timedelta(1) if now.hour < _DAWN and at.hour >= _DUSK else now
        if competition.results_begin is None:
            headings += ["Results:"] if headings else ["", "Results:"]
        if not event.calendar.is_on(now):
            headings.append(f"Date: {now.date()}")
    return headings
