"""The processor time of each wait at the desk and the wall, for one file. against_release.py runs this on both sides.

Run: python tests/benchmarks/waits.py FILE MATCH...

For each wait in turn, it enters a result for each match in a copy of the file. Before each result it waits for Enter,
so that two of these can take turns, and afterwards it prints the wait's name and its seconds. It uses nothing but
Drawsheet itself, so that an installed release can run it.
"""

import gc
import io
import shutil
import sys
import tempfile
import time
from contextlib import redirect_stdout
from datetime import datetime
from pathlib import Path

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Saved
from drawsheet.terminal import asking
from drawsheet.terminal.live_wall import LiveWall
from drawsheet.terminal.screen import frame, telling
from drawsheet.terminal.screen.snapshot import Surroundings, take_snapshot
from drawsheet.terminal.screen.state import DeskState

NOW = datetime(2026, 3, 13, 21)
COLUMNS, ROWS = 120, 40


def timed(work, *arguments):
    gc.collect()
    sys.stdin.readline()
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def at_the_prompt(path, lines):
    actions = Actions(Desk(path, lambda: NOW))

    def confirm(line):
        asking.converse(actions.announce_lost())
        with redirect_stdout(io.StringIO()):
            assert isinstance(asking.converse(actions.enter(line)), Saved)

    for line in lines:
        yield timed(confirm, line)


def at_the_full_screen(path, lines):
    """Each line is entered without its preview, which is the longer wait."""
    actions = Actions(Desk(path, lambda: NOW, is_terminal=True))
    actions.desk.shows_the_queue = True

    def confirm(state, line):
        reply = actions.enter(line)
        assert isinstance(reply, Saved), reply
        state.told = telling.told_by(reply)
        frame.compose(state, "", 0, [], COLUMNS, ROWS)

    for line in lines:
        state = DeskState(take_snapshot(actions.desk.event(), actions.competition(), NOW, Surroundings()))
        frame.compose(state, line, len(line), [], COLUMNS, ROWS)
        yield timed(confirm, state, line)


def on_the_wall(path, lines):
    """This is the watcher's work for a save. It leaves out noticing the save, and the browser's painting."""
    with LiveWall(path, path.parent / "output", lambda: NOW, None, 0, tells_warnings=False) as wall:
        # The estimated end is made in the background, where nobody waits for it.
        wall._forecaster.ask = lambda data, now: None

        def show(data):
            wall._folder.write(wall._build(data).files)

        data = path.read_bytes()
        for line in lines:
            data += f"{NOW:%H:%M} {line}\n".encode()
            yield timed(show, data)


WAITS = {"prompt": at_the_prompt, "full screen": at_the_full_screen, "wall": on_the_wall}


def measure(wait, file, matches):
    with tempfile.TemporaryDirectory() as folder:
        yield from wait(Path(shutil.copy(file, folder)), [f"{match} 3-1" for match in matches])


if __name__ == "__main__":
    gc.set_threshold(200_000, 2)
    for name, wait in WAITS.items():
        for seconds in measure(wait, sys.argv[1], sys.argv[2:]):
            print(f"{name}: {seconds}", flush=True)
