"""The real program in processes of its own, through the accidents of a night."""

import os
import re
import select
import shutil
import signal
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random

import psutil
import pytest

from hardships import give_up_privileges, limit
from helpers import SERVING, eventually, load, read, run, session, started, sweep, write
from phones import Crowd, port_of, version_in
from playing import field

FOUR = "Players: Ana, Bo, Cy, Dee\n"
RUN = ("run", "night.txt", "--no-open")
ENDINGS = {"index.html": b"</html>", "index.data.js": b"})", "stamp.js": b"})"}
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits, signals or a pseudo-terminal")


@pytest.fixture(autouse=True)
def no_half_page_is_ever_there(in_a_scratch_folder):
    halves, is_over = [], threading.Event()

    def look():
        while not is_over.wait(sweep(0.01, 0.002)):
            for name, ending in ENDINGS.items():
                with suppress(OSError):
                    if not Path("output", name).read_bytes().rstrip().endswith(ending):
                        halves.append(name)

    looking = threading.Thread(target=look)
    looking.start()
    yield
    is_over.set()
    looking.join()
    assert halves == []


@pytest.fixture
def small_disk(monkeypatch):
    """Python would leave its own compiled files cut short on it."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


def on_wall(text):
    with suppress(OSError):
        return text in read("output/index.html") and text in read("output/index.data.js")


def test_writers_killed_at_random_lose_no_confirmed_result_and_enter_none_twice():
    players, kills = sweep((32, 4), (64, 7))
    write(field(players))
    lots, writers = Random(7), []
    with ExitStack() as stack:

        def start(*command):
            # Each tries every match, with a score of its own.
            writers.append(stack.enter_context(session(*command)))
            writers[-1].type(*(f"M{number} {len(writers)}-0" for number in range(1, players)))
            return writers[-1]

        desks = [RUN, ("enter", "night.txt"), ("enter", "night.txt")]
        running = [start(*command) for command in desks]
        for results in sorted(lots.sample(range(1, players - 4), kills)):
            eventually(lambda results=results: read().count("-0 ") >= results)
            time.sleep(lots.uniform(0, 0.02))
            victim = lots.randrange(len(desks))
            running[victim].process.kill()
            running[victim].process.wait()
            running[victim] = start(*desks[victim])
        for writer in running:
            writer.process.stdin.close()
            assert writer.process.wait(60) == 0
    confirmed = [each for writer in writers for each in re.findall(r"> (M\d+) (\d+)-0\nSaved", writer.output)]
    played = load()
    assert len(confirmed) >= players - 1 - kills
    assert all(played[match]["scores"] == [int(score), 0] for match, score in confirmed)
    assert (read().count("-0 "), read().count(" draw "), played.errors) == (players - 1, players // 2, {})
    assert not any("vanished" in writer.output or "Traceback" in writer.output for writer in writers)
    assert version_in(read("output/stamp.js")) == version_in(read("output/index.html"))


@on_posix
def test_a_disk_that_fills_in_the_middle_of_a_line_says_so_and_leaves_the_file_as_it_was(small_disk):
    write(FOUR)
    with session("enter", "night.txt", before=limit("RLIMIT_FSIZE", 50_000)) as desk:
        desk.type("M1 3-1")
        desk.wait_for("Saved.")
        before = write(read().ljust(49_990, "#") + "\n").read_bytes()
        desk.type("M2 3-1")
        desk.wait_for("Check that the disk has room")
        assert (Path("night.txt").read_bytes(), desk.output.count("Saved.")) == (before, 1)
        write(read().replace("#", ""))
        desk.type("M2 3-1")
        eventually(lambda: desk.output.count("Saved.") == 2)
    assert (load().ready, load().errors) == (["Ana v Bo"], {})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can change the limits of a running process")
def test_with_no_room_for_the_pages_results_are_saved_phones_follow_and_the_old_wall_stays_whole(small_disk):
    import resource

    write(FOUR)
    with session(*SERVING) as desk, Crowd(port_of(desk.wait_for("Phones: ")), 1, 0, 0.05) as crowd:
        eventually(lambda: on_wall("127.0.0.1") and crowd.all_have(version_in(read("output/stamp.js"))))
        room = resource.prlimit(desk.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(desk.process.pid, resource.RLIMIT_FSIZE, (12_000, room[1]))
        versions = len(crowd.seen[0])
        desk.type("Message: Last orders")
        desk.wait_for("The wall is not being updated")
        eventually(lambda: len(crowd.seen[0]) > versions)
        assert ("Last orders" in read(), on_wall("Last orders")) == (True, False)
        resource.prlimit(desk.process.pid, resource.RLIMIT_FSIZE, room)
        desk.wait_for("up to date again")
        assert on_wall("Last orders")


def test_a_read_only_file_says_so_and_takes_the_result_once_it_is_writable():
    path = write(FOUR)
    path.chmod(0o444)
    with session("enter", "night.txt", before=give_up_privileges) as desk:
        desk.type("M1 3-1")
        desk.wait_for("Make the file and its folder writable")
        assert (read(), "Saved." in desk.output) == (FOUR, False)
        path.chmod(0o644)
        desk.type("M1 3-1")
        desk.wait_for("Saved.")
    assert load()["M1"]["winner"] == "Ana"


def test_an_older_copy_saved_over_another_desks_result_is_noticed_by_a_prompt_that_never_saw_it():
    write(FOUR)
    with session(*RUN) as desk:
        desk.wait_for("> ")
        run("do", "night.txt", "Message: Last orders")
        eventually(lambda: on_wall("Last orders"))
        write(FOUR, "night.tmp").replace("night.txt")
        eventually(lambda: not on_wall("Last orders"))
        desk.type("")
        desk.wait_for("vanished")
        desk.type("restore")
        eventually(lambda: on_wall("Last orders"))


def test_a_deleted_file_takes_no_results_and_an_older_copy_put_back_is_made_whole():
    path = write(FOUR)
    with session(*RUN) as desk:
        desk.type("M1 3-1", "Message: Last orders")
        eventually(lambda: on_wall("Last orders"))
        path.unlink()
        desk.type("M2 3-1")
        desk.wait_for("is gone, so nothing can be saved")
        desk.wait_for("The wall is not being updated")
        assert (path.exists(), on_wall("Last orders")) == (False, True)
        write(FOUR)
        desk.type("restore", "M2 3-1", "M3 3-1", "Message: Good night")
        eventually(lambda: on_wall("Good night"))
    assert (load()["champion"], load().errors) == ("Ana", {})


@on_posix
def test_an_output_folder_put_back_from_an_older_copy_is_brought_up_to_date_and_held():
    write(FOUR)
    with session(*RUN) as desk:
        desk.wait_for("> ")
        shutil.copytree("output", "older", ignore=shutil.ignore_patterns(".*.drawsheet"))
        desk.type("Message: Last orders")
        eventually(lambda: on_wall("Last orders"))
        desk.process.send_signal(signal.SIGSTOP)
        # Until it has stopped, it may still be renaming files.
        eventually(lambda: psutil.Process(desk.process.pid).status() == psutil.STATUS_STOPPED)
        shutil.rmtree("output")
        Path("older").rename("output")
        desk.process.send_signal(signal.SIGCONT)
        eventually(lambda: on_wall("Last orders"))
        assert "already watching" in run("build", "night.txt").err


@on_posix
def test_with_256_open_files_a_crowd_of_phones_stops_no_result_and_sees_them_all():
    write(field(16))
    with (
        session(*SERVING, before=limit("RLIMIT_NOFILE", 256)) as desk,
        Crowd(port_of(desk.wait_for("Phones: ")), phones=50, idle=300, poll_seconds=0.5) as crowd,
    ):
        eventually(lambda: crowd.all_have(version_in(read("output/index.html"))))
        desk.type(*(f"M{number} 3-1" for number in range(1, 16)), "Message: Good night")
        eventually(lambda: on_wall("Good night") and crowd.all_have(version_in(read("output/index.html"))))
        assert (load()["champion"], "open files" in desk.output) == ("P1", False)
    assert crowd.largest_poll < 1000


@contextmanager
def terminal(*arguments):
    """Gives the process, a way to type and wait for an answer, and the window, to close."""
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    seen = bytearray()

    def has_shown(text):
        with suppress(OSError):
            while select.select([ours], [], [], 0)[0] and (more := os.read(ours, 65536)):
                seen.extend(more)
        return text.encode() in seen

    def press(keys, until):
        seen.clear()
        os.write(ours, keys.encode())
        eventually(lambda: has_shown(until))

    with (
        os.fdopen(ours, "rb", buffering=0) as window,
        started(arguments, terminal=theirs, TERM="xterm", PROMPT_TOOLKIT_NO_CPR="1") as process,
    ):
        os.close(theirs)
        try:
            yield process, press, window
        finally:
            process.kill()


@on_posix
def test_ctrl_c_drops_a_half_typed_line_asks_before_it_quits_and_leaves_the_wall_up_to_date():
    write(FOUR)
    with terminal(*RUN, "--plain") as (process, press, _):
        press("", until="\x1b[?2004h")
        press("Message: Last orders\r", until="Saved.")
        press("M1 3-", until="3-")
        press("\x03", until="stop updating")
        press("y\r", until="y")
        eventually(lambda: press("", until="") or process.poll() is not None)
    assert (process.returncode, on_wall("Last orders"), "M1" in read()) == (0, True, False)
    assert '"live": false' in read("output/stamp.js")


@on_posix
@pytest.mark.parametrize(
    ("command", "is_ready"),
    [(RUN, "Standings"), ((*RUN, "--plain"), "\x1b[?2004h"), (("watch", "night.txt"), "Ctrl-C stops")],
)
def test_a_closed_terminal_leaves_the_wall_up_to_date(command, is_ready):
    write(FOUR + "#" * 99 + "\n")
    with terminal(*command) as (process, press, window):
        press("", until=is_ready)
        # A shorter file is waited for, and this one has an error that there will be nowhere to print.
        write(FOUR + "Message: Last orders\nAna beat Nobody\n")
        window.close()
        # The shell passes on a hang-up of its own.
        time.sleep(0.3)
        process.send_signal(signal.SIGHUP)
        process.wait(20)
    assert (on_wall("Last orders"), '"live": false' in read("output/stamp.js")) == (True, True)


@on_posix
def test_under_nohup_a_hang_up_is_ignored():
    write(FOUR)
    with session(*RUN, before=partial(signal.signal, signal.SIGHUP, signal.SIG_IGN)) as desk:
        desk.type("M1 3-1")
        eventually(lambda: "M1" in read())
        desk.process.send_signal(signal.SIGHUP)
        desk.type("Message: Last orders")
        eventually(lambda: on_wall("Last orders"))
