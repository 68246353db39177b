"""The real desk through what else happens on a night: other writers, a full disk, a resize, and every way out."""

import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from hardships import limit
from helpers import NOW, load, read, sweep, write
from screen.halls import NIGHT
from screen.window import CTRL_C, CTRL_D, ENTER, ESCAPE, F2, UP, window

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
both_sizes = pytest.mark.parametrize("size", sweep([(80, 24)], [(80, 24), (120, 40)]), ids="{0[0]}x{0[1]}".format)
ENTERING, RUNNING = ("--now", NOW, "enter", "night.txt"), ("--now", NOW, "run", "night.txt", "--no-open")


@pytest.fixture(autouse=True)
def night(in_a_scratch_folder):
    write(NIGHT)


@contextmanager
def opened(*arguments, **options):
    with window(*arguments, **options) as desk:
        desk.sees("Standings", "F6 is help")
        yield desk


def save_in_an_editor(text):
    write(text, "night.new").replace("night.txt")


@both_sizes
def test_it_follows_an_editor_under_a_half_typed_line_and_offers_what_a_save_wiped_out(size):
    with opened(*RUNNING, size=size) as desk:
        desk.press("t1 3-")
        older = read() + "20:12 M2 0-3\n"
        save_in_an_editor(older + "Ana beat Nobody\n")
        desk.sees("1 of 7 played", "2 free", "1 thing needs attention", "Line 10:", "> t1 3-")
        desk.enter("1")
        desk.sees("Saved. M1", "2 of 7 played")
        save_in_an_editor(older)
        desk.sees("1 of 7 played", "1 line typed here vanished")
        desk.click("vanished")
        desk.sees("20:15 M1 Ana Roy 3-1 Hal Dubois")
        desk.enter("restore")
        desk.sees("Restored:", "2 of 7 played", "Nothing needs attention")
        Path("night.txt").rename("elsewhere.txt")
        desk.sees("night.txt is gone")
        Path("elsewhere.txt").rename("night.txt")
        desk.sees("Nothing needs attention")


@both_sizes
def test_a_second_desks_result_closes_the_card_rather_than_be_corrected_by_it(size):
    with opened(*ENTERING, size=size) as first, opened(*ENTERING, size=size) as second:
        first.click("Dee Tanaka")
        first.sees("Who won?")
        second.enter("t2 3-0")
        second.sees("Saved.")
        first.sees("M2 has just changed", "2 free", but_not=["Who won?"])
        first.enter("go")
        second.sees("Cy Okafor", "Flo Weber", but_not=["2 free", "no free table"])


@both_sizes
def test_a_full_disk_is_told_and_the_line_can_be_entered_once_there_is_room(size):
    before = read()
    fill_the_disk = limit("RLIMIT_FSIZE", len(before) + 20)
    with opened(*ENTERING, size=size, before=fill_the_disk, PYTHONDONTWRITEBYTECODE="1") as desk:
        desk.enter("t2 3-1")
        desk.sees("Nothing was saved", "0 of 7 played")
        assert read() == before
        save_in_an_editor(before.replace("Title: Club night\n", "").replace("19:30 ", "").replace("20:05 ", ""))
        desk.sees(but_not=["Club night"])
        desk.press(UP, ENTER)
        desk.sees("Saved. M2")


def test_a_resize_keeps_the_line_and_even_a_tiny_window_takes_results():
    with opened(*ENTERING) as desk:
        desk.press("t2 3-1")
        desk.resize(120, 40)
        desk.until(lambda: desk.screen.cursor.y == 37 and desk.line == "t2 3-1" and len(desk.rows[2]) == 119)
        desk.resize(30, 8)
        desk.sees("Enlarge the window")
        desk.press(ENTER)
        desk.until(lambda: load()["M2"]["winner"])
        desk.resize(80, 24)
        desk.sees("Standings", "2 free")
        desk.enter("4")
        assert desk.ends() == 0


@both_sizes
def test_ctrl_c_closes_a_card_drops_the_line_and_asks_before_it_stops_the_wall(size):
    with opened(*RUNNING, size=size) as desk:
        desk.enter("t1")
        desk.sees("Who won?")
        desk.press(CTRL_C)
        desk.sees("Next", but_not=["Who won?"])
        desk.press("t1 3-", CTRL_C)
        desk.sees("stop updating the wall?", but_not=["> t1 3-"])
        desk.press(ESCAPE)
        desk.sees("Cancelled.")
        desk.press("Message: Last orders", ENTER, CTRL_C, "y", ENTER)
        assert desk.ends() == 0
    assert ("Last orders" in read("output/index.html"), '"live": false' in read("output/stamp.js")) == (True, True)


def test_lines_typed_ahead_of_ctrl_d_are_saved():
    with opened(*ENTERING) as desk:
        desk.press("t1 3-0\rt2 3-0\r", CTRL_D)
        assert desk.ends() == 0
    assert (load()["M1"]["winner"], load()["M2"]["winner"]) == ("Ana Roy", "Dee Tanaka")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_terminal_as_it_was_and_the_wall_stopped(name):
    with opened(*RUNNING) as desk:
        desk.process.send_signal(getattr(signal, name))
        assert (desk.ends(), b"Traceback" in desk.received) == (0, False)
    assert '"live": false' in read("output/stamp.js")


@pytest.mark.parametrize(
    ("broken", "keys"),
    [("controller.Controller.click", F2), ("frame.draw_card", "t1\r"), ("clerk.Clerk._granted", "t1 3-0\r")],
    ids=["in a key", "in painting", "in an action"],
)
def test_a_crash_leaves_the_terminal_as_it_was_and_shows_its_cause(broken, keys):
    program = (
        "from unittest import mock; from drawsheet.__main__ import main; "
        f"mock.patch('drawsheet.terminal.screen.{broken}', side_effect=KeyError('broken')).start(); main()"
    )
    with opened(*ENTERING, command=[sys.executable, "-c", program]) as desk:
        desk.press(keys)
        assert desk.ends() == 1
        assert b"KeyError: 'broken'" in desk.received.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize(
    ("flags", "options"),
    [(["--plain"], {}), ([], {"size": (79, 24)}), ([], {"size": (80, 23)}), ([], {"TERM": "dumb"})],
    ids=["asked for", "narrow", "low", "dumb"],
)
def test_the_scrolling_prompt_stays_and_asks_again_after_any_other_answer(flags, options):
    with window(*ENTERING, *flags, **options) as prompt:
        for shown, line in (("2 enter a result", "withdraw cy"), ("Go ahead?", "t2 3-1"), ("Answer y or n", "y")):
            prompt.sees(shown)
            prompt.enter(line)
        prompt.sees("Saved. Cy Okafor withdraws")
        assert b"\x1b[?1049h" not in prompt.received


def test_the_code_for_phones_fits_the_smallest_window():
    with opened(*RUNNING, "--serve", "--host", "127.0.0.1", "--port", "0") as desk:
        desk.click("phones 127.0.0.1")
        desk.sees("For phones", "http://127.0.0.1:", but_not=["PgDn"])
        desk.enter("serve off")
        desk.sees("Nothing is being served", but_not=["127.0.0.1"])
