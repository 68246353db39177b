"""This opens the full-screen desk, and leaves the terminal as it was found."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import ThreadedCompleter
from prompt_toolkit.layout import Layout

from drawsheet.club.folders import PastPlayers
from drawsheet.desk.actions import Actions
from drawsheet.desk.replies import Reply
from drawsheet.terminal import interrupts
from drawsheet.terminal.keyboard import KEYWORDS, Words
from drawsheet.terminal.screen import telling
from drawsheet.terminal.screen.canvas import Canvas
from drawsheet.terminal.screen.clerk import Clerk
from drawsheet.terminal.screen.controller import Controller
from drawsheet.terminal.screen.keys import key_bindings
from drawsheet.terminal.screen.spans import Span
from drawsheet.terminal.windows_console import terminal_input

if TYPE_CHECKING:
    from drawsheet.terminal.live_wall import LiveWall

# Painting a key takes a dozen system calls. After each, a busy thread keeps the interpreter this long; usually 5 ms.
_SWITCH_SECONDS = 0.0002
_ESCAPE_SECONDS = 0.1


class DeskApp:
    def __init__(self, actions: Actions, wall: "LiveWall | None") -> None:
        actions.desk.shows_the_queue = True
        self._clerk = Clerk(actions, wall)
        words = Words(KEYWORDS, self._names, PastPlayers(actions.desk.path))
        line = Buffer(completer=ThreadedCompleter(words), multiline=False)
        self.controller = Controller(self._clerk, line, self._post, self._leave)
        canvas = Canvas(self.controller)
        self.application = Application[None](
            Layout(canvas, canvas.window),
            key_bindings=key_bindings(self.controller),
            full_screen=True,
            mouse_support=True,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            input=terminal_input(),
        )
        self.application.ttimeoutlen = _ESCAPE_SECONDS

    def run(self) -> None:
        try:
            with interrupts.ending_in_turn(self.application):
                # The library's own handler would print a crash and carry on, over the desk.
                self.application.run(pre_run=self._begin, set_exception_handler=False)
        finally:
            self.controller.stop()
            with interrupts.ignoring("SIGHUP", "SIGINT"):
                self._clerk.stop()

    def _begin(self) -> None:
        asyncio.get_running_loop().set_exception_handler(lambda _, about: self._crashed(about.get("exception")))
        self._clerk.start(self.controller, self._post)

    def _crashed(self, error: BaseException | None) -> None:
        if error:
            self._leave(error)

    def _leave(self, error: BaseException | None) -> None:
        if self.application.future and not self.application.is_done:
            if error:
                self.application.exit(exception=error)
            else:
                self.application.exit()

    def _post(self, work: Callable[[], object]) -> None:
        def in_the_main_thread() -> None:
            if self.application.is_running and not self.application.is_done:
                work()
                self.application.invalidate()

        # The loop may close at any moment.
        with suppress(RuntimeError):
            if loop := self.application.loop:
                loop.call_soon_threadsafe(in_the_main_thread, context=self.application.context)

    def _names(self) -> list[str]:
        snapshot = self.controller.state.snapshot
        competitions = (snapshot.using, *snapshot.event.competitions)
        return list(dict.fromkeys(player.name for each in competitions for player in each.roster))


def open_desk(actions: Actions, wall: "LiveWall | None", opening: Reply) -> None:
    """Run the desk until the organiser quits. What `opening` told is shown again, since the desk covers it."""
    desk = DeskApp(actions, wall)
    address = [[Span("The wall: ", "dim"), Span(wall.address)]] if wall else []
    desk.controller.state.told = telling.told_by(opening) or address
    with ExitStack() as afterwards:
        afterwards.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_SECONDS)
        # A garbage collection stops every thread, and most of what it would look through is the program itself.
        gc.freeze()
        afterwards.callback(gc.unfreeze)
        if wall:
            wall.is_quiet = True
            afterwards.callback(setattr, wall, "is_quiet", False)
        desk.run()
