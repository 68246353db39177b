"""The real program in a pseudo-terminal, whose screen is read as a person would read it."""

import os
import select
import struct
import time
from contextlib import contextmanager, suppress

from wcwidth import wcswidth

from drawsheet.terminal.screen.canvas import DOUBLE_CLICK_SECONDS
from helpers import started

ESCAPE, ENTER, CTRL_C, CTRL_D = "\x1b", "\r", "\x03", "\x04"
UP, DOWN, RIGHT, LEFT, PAGE_DOWN = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[6~"
F1, F2, F3, F4, F5, F6 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~", "\x1b[17~"
# The other screen, three kinds of mouse report, and marked pastes.
MODES = ("1049", "1000", "1003", "1006", "2004")
_END_OF_PAINTING = b"\x1b[?25h"
_PATIENCE = 60


class Window:
    def __init__(self, descriptor, columns, rows):
        # Like fcntl and termios, it is not needed where these tests are skipped.
        import pyte

        self.descriptor, self.process, self.received = descriptor, None, bytearray()
        self.screen = pyte.Screen(columns, rows)
        self._stream, self._clicked = pyte.ByteStream(self.screen), None
        self.resize(columns, rows)
        self._settings = self._modes()

    def resize(self, columns, rows):
        import fcntl
        import termios

        self.screen.resize(rows, columns)
        fcntl.ioctl(self.descriptor, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def _modes(self):
        import termios

        return termios.tcgetattr(self.descriptor)

    def read(self, seconds=0.0):
        with suppress(OSError):
            while select.select([self.descriptor], [], [], seconds)[0] and (more := os.read(self.descriptor, 65536)):
                self.feed(more)
                seconds = 0

    def feed(self, data):
        self.received += data
        self._stream.feed(data)

    @property
    def rows(self):
        return [self._row(y) for y in range(self.screen.lines)]

    def _row(self, y):
        cells = self.screen.buffer[y]
        return "".join(cells[x].data for x in range(self.screen.columns)).rstrip()

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def line(self):
        return self._row(self.screen.cursor.y).strip().removeprefix(">").strip()

    def until(self, condition):
        """It is never judged on half a painting. The limit only ends a test that has already failed."""
        deadline = time.monotonic() + _PATIENCE
        self.read()
        while not (self.received.rfind(b"\x1b[?25l") <= self.received.rfind(_END_OF_PAINTING) and condition()):
            assert time.monotonic() < deadline, f"It never happened. The screen:\n{self.text}"
            self.read(0.02)

    def sees(self, *texts, but_not=()):
        """A text may run over the end of a row."""

        def is_so():
            flowing = " ".join(self.text.split())
            return all(" ".join(each.split()) in flowing for each in texts) and not any(
                each in flowing for each in but_not
            )

        self.until(is_so)

    def press(self, *keys):
        os.write(self.descriptor, "".join(keys).encode())

    def enter(self, *lines):
        self.press(*(line + ENTER for line in lines))

    def paste(self, text):
        self.press(f"\x1b[200~{text}\x1b[201~")

    def place_of(self, text):
        self.until(lambda: text in self.text)
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        return wcswidth(row[: row.index(text)]), y

    def click(self, text, times=1):
        x, y = self.place_of(text)
        if self._clicked and self._clicked[1] == y and abs(self._clicked[0] - x) <= 1:
            # Or it would be the second half of a double click.
            time.sleep(DOUBLE_CLICK_SECONDS)
        self._clicked = (x, y)
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m" * times)

    def wheel_down(self, text, times):
        x, y = self.place_of(text)
        self.press(f"\x1b[<65;{x + 1};{y + 1}M" * times)

    def ends(self):
        """Gives the exit status, once it is sure that the terminal is as it was found."""
        self.until(lambda: self.process.poll() is not None)
        self.read()
        for mode in MODES:
            assert self.received.rfind(f"\x1b[?{mode}h".encode()) <= self.received.rfind(f"\x1b[?{mode}l".encode())
        assert (self._modes(), self.screen.cursor.hidden) == (self._settings, False)
        return self.process.returncode


@contextmanager
def window(*arguments, size=(80, 24), **options):
    ours, theirs = os.openpty()
    opened = Window(ours, *size)
    usual = {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": ""}
    opened.process = started(arguments, terminal=theirs, **usual | options)
    with opened.process:
        try:
            yield opened
        finally:
            opened.process.kill()
            os.close(ours)
            os.close(theirs)
