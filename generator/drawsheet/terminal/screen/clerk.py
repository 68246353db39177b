"""The clerk's thread enters lines one at a time, and between them follows the file and the clock."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Protocol

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import section_line
from drawsheet.desk.replies import Interrupted, Question, Refused, Reply, Request
from drawsheet.engine.event import Event
from drawsheet.live.folder import fingerprint
from drawsheet.model.problems import Refusal
from drawsheet.terminal.errands import run_errand
from drawsheet.terminal.screen.snapshot import Snapshot, Surroundings, take_snapshot
from drawsheet.terminal.screen.targets import TypeLine

if TYPE_CHECKING:
    from drawsheet.terminal.live_wall import LiveWall

Post = Callable[[Callable[[], object]], None]
"""This has a function called in the main thread."""

TAB_FOR = {
    "queue": "room", "show": "draw", "standings": "standings", "find": "players", "history": "history", "help": "help",
    "problems": "problems",
}  # fmt: skip
_LOOK_SECONDS, _PAINTING_SECONDS, _QUICK_REPLY_SECONDS = 0.25, 0.015, 0.02
# A network folder may be slow to report a new size or time.
_READ_ANYWAY_SECONDS = 5


class Listener(Protocol):
    def replied(self, reply: Reply) -> None: ...

    def saw(self, snapshot: Snapshot) -> None: ...

    def rested(self) -> None:
        """The reply and the room that followed it have both been given."""

    def failed(self, error: BaseException) -> None: ...


class Clerk:
    def __init__(self, actions: Actions, wall: "LiveWall | None") -> None:
        self._actions, self._wall = actions, wall
        self._jobs: SimpleQueue[Callable[[], Reply] | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._has_replied = threading.Event()
        self.snapshot = self._look(None)

    def start(self, listener: Listener, post: Post) -> None:
        self._thread = threading.Thread(target=self._work, args=(listener, post), name="clerk", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """A line that is being written is finished first."""
        self._jobs.put(None)
        if self._thread:
            self._thread.join()

    def enter(self, line: TypeLine) -> None:
        """A quick reply is waited for, so that one painting both empties the line and confirms it."""
        self._has_replied.clear()
        self._jobs.put(lambda: self._granted(_entered(self._actions, line)))
        self._has_replied.wait(_QUICK_REPLY_SECONDS)

    def answer(self, question: Question, answer: str | EOFError | KeyboardInterrupt) -> None:
        self._jobs.put(lambda: self._granted(question.answer(answer)))

    def preview(self, line: TypeLine) -> Reply:
        """Give the reply that the line would get, without entering it. Any thread may call this."""
        return _entered(self._actions.rehearsal(), line)

    def _work(self, listener: Listener, post: Post) -> None:
        signs = None
        try:
            while True:
                try:
                    job = self._jobs.get(timeout=_LOOK_SECONDS)
                except Empty:
                    earlier, signs = signs, self._signs()
                    if signs != earlier:
                        self._follow(listener, post)
                    continue
                if not job:
                    return
                post(partial(listener.replied, job()))
                self._has_replied.set()
                # The confirmation is painted before the queue is worked out, and not in a race with it.
                time.sleep(_PAINTING_SECONDS)
                self._follow(listener, post)
                post(listener.rested)
        except Exception as error:
            post(partial(listener.failed, error))

    def _signs(self) -> object:
        """Gather cheap signs that something has changed. Reading the file instead would wake the wall's watcher."""
        desk, wall = self._actions.desk, self._wall
        of_wall = wall and (wall.troubles, wall.phone_address, wall.ends)
        return fingerprint(desk.path), desk.clock().minute, of_wall, time.monotonic() // _READ_ANYWAY_SECONDS

    def _follow(self, listener: Listener, post: Post) -> None:
        last = self.snapshot
        try:
            self.snapshot = self._look(last)
        except Refusal as refusal:
            # The room stays as it was last seen.
            around = last.around._replace(troubles=(str(refusal),))
            self.snapshot = last if around == last.around else replace(last, around=around)
        if self.snapshot is not last:
            post(partial(listener.saw, self.snapshot))

    def _look(self, last: Snapshot | None) -> Snapshot:
        desk = self._actions.desk
        event, now = desk.event(), desk.clock()
        try:
            name = self._actions.competition().name
        except Refusal:
            # An editor has renamed or removed the one in use, and "use" must still be possible.
            name = ""
        using, around = event.competition(name) or event.competitions[0], self._surroundings(event)
        if last and last.using is using and f"{last.now:%d %H:%M}" == f"{now:%d %H:%M}":
            return last if last.around == around else replace(last, around=around)
        return take_snapshot(event, using, now, around)

    def _surroundings(self, event: Event) -> Surroundings:
        around = Surroundings(draw_lines=len(self._actions.draw_so_far), path=self._actions.desk.path)
        # A folder that cannot be locked can still be looked at.
        with suppress(Refusal):
            lost = self._actions.desk.lost()
            around = around._replace(lost=tuple(line for each in lost for line in each.action.lines))
        if wall := self._wall:
            ends = wall.ends if event.is_timed else None
            return around._replace(troubles=tuple(wall.troubles), phones=wall.phone_address, ends=ends)
        return around

    def _granted(self, reply: Reply) -> Reply:
        """See to a request, unless it is for a tab, which the controller opens."""
        if not isinstance(reply, Request) or reply.word in TAB_FOR:
            return reply
        desk = self._actions.desk
        done = desk.begin(partial(run_errand, desk, self._wall, reply))
        reply.told = [*reply.told, *done.told]
        return done if isinstance(done, Question | Refused | Interrupted) else reply


def _entered(actions: Actions, line: TypeLine) -> Reply:
    actions.shown = line.shown
    if line.competition:
        switched = actions.enter(section_line(line.competition))
        if isinstance(switched, Refused | Question):
            return switched
    reply = actions.enter(line.text)
    return reply.answer(line.answer) if line.answer and isinstance(reply, Question) else reply
