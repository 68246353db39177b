"""Pastes and emoji from a stand-in for the console of Windows 10."""

import asyncio
import threading
from datetime import datetime
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import DummyOutput

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.terminal import windows_console
from drawsheet.terminal.keyboard import Words, asker
from drawsheet.terminal.screen.app import DeskApp
from helpers import NOW, eventually, read, write

TROPHY_IN_HALVES = "\ud83c\udfc6"
FOUR = "Players: Ana, Bo, Cy, Dee\n"


def keys_from(*reads):
    """What the program gets when each read of the console gives one of these texts. An empty one is a pause."""
    waiting, parsed = list(reads), []
    parser = Vt100Parser(parsed.append)

    def read_keys():
        parsed.clear()
        parser.feed(waiting.pop(0) if waiting else "")
        return list(parsed)

    console, keys = windows_console.WindowsConsole(SimpleNamespace(read_keys=read_keys)), []
    while waiting:
        keys += console.read_keys()
    return [(Keys.BracketedPaste, key.data) if key.key == Keys.BracketedPaste else key.key for key in keys]


@pytest.mark.parametrize("text", ["M1 3-1\rM2 3-0", "M1 3-1\r\nM2 3-0\r\n", "\rAna\r\rBo\r", "Ana\tHilltop\r"])
def test_lines_or_cells_that_come_at_once_are_one_paste(text):
    assert keys_from(text) == [(Keys.BracketedPaste, text)]


@given(st.integers(2, 30), st.booleans())
def test_a_paste_is_whole_wherever_the_reads_cut_it(cut, pauses):
    text = f"add Ana {TROPHY_IN_HALVES}\radd Bo\radd Cy\radd Dee\r"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(windows_console, "_PAUSE_SECONDS", 0)
        keys = keys_from(text[:cut], *[""] * pauses, text[cut:])
    assert keys == [(Keys.BracketedPaste, "add Ana 🏆\radd Bo\radd Cy\radd Dee\r")]


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        (["y", "\r", "n", "\r"], ["y", Keys.Enter, "n", Keys.Enter]),
        (["t1\r"], ["t", "1", Keys.Enter]),
        (["\rt"], [Keys.Enter, "t"]),
        (["an\t"], ["a", "n", Keys.Tab]),
        (["a\x1b[D\rb"], ["a", Keys.Left, Keys.Enter, "b"]),
    ],
)
def test_typing_stays_typing_even_when_the_program_was_busy(reads, keys):
    assert keys_from(*reads) == keys


def test_an_emoji_is_one_character_however_its_halves_come():
    assert keys_from(TROPHY_IN_HALVES) == keys_from(*TROPHY_IN_HALVES) == ["🏆"]
    assert keys_from(f"\x1b[200~{TROPHY_IN_HALVES}\x1b[201~") == [(Keys.BracketedPaste, "🏆")]
    assert keys_from("\ud83c", "a") == ["\ud83c", "a"]


@pytest.fixture
def console():
    # Once a browser test has run in this process, Playwright's loop counts as running, and no other could start.
    playwrights = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.console_input_reader = None
        yield keys
    asyncio._set_running_loop(playwrights)


def test_the_prompt_takes_a_paste_as_one_answer(console):
    # The End key stands between the paste and the Enter, in place of the time that a person takes.
    console.send_text("Ana\rBo\r\x1b[F\r")
    assert asker(Words((), tuple), str)("> ") == "Ana\nBo"


def test_at_the_desk_a_paste_waits_for_enter(console):
    desk = DeskApp(Actions(Desk(write(FOUR), lambda: datetime.fromisoformat(NOW), is_terminal=True)), None)
    seen = []

    def paste_and_enter():
        try:
            console.send_text("M1 3-1\rM2 3-0\r")
            eventually(lambda: "M2" in desk.controller.line.text + read())
            seen.extend([desk.controller.line.text, read()])
            console.send_text("\r")
            eventually(lambda: "M2" in read())
        finally:
            console.send_text("\x15\x04")

    typist = threading.Thread(target=paste_and_enter)
    typist.start()
    desk.run()
    typist.join()
    assert (seen, "3-1" in read(), "3-0" in read()) == (["M1 3-1\nM2 3-0", FOUR], True, True)
