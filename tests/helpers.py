"""Ways to play a little results file, and to run the real command."""

import io
import os
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import drawsheet
from drawsheet.terminal.commands import main
from forked import Forked, may_fork, prepare

NOW = "2026-03-13 20:15"
ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "drawsheet"]
SERVING = ("run", "night.txt", "--no-open", "--serve", "--host", "127.0.0.1", "--port", "0")


def sweep(few, full):
    """Gives the seeds or sizes of a sweep: few by default, and all of them where DRAWSHEET_FULL is set, as in CI."""
    return full if os.environ.get("DRAWSHEET_FULL") else few


def share_of(cases, turn, turns):
    """Gives every case in full, and by default one share of them, so that tests with different turns split the work."""
    return sweep(list(cases)[turn::turns], list(cases))


class Played:
    """The export of an event, with short ways to ask about one of its competitions."""

    def __init__(self, event, competition=0):
        self.event = event
        self.errors = {p["line"]: p["message"] for p in event["problems"] if p["severity"] == "error"}
        self.warnings = [p["message"] for p in event["problems"] if p["severity"] == "warning"]
        self.state = event["competitions"][competition] if event["competitions"] else {}

    def __getitem__(self, key):
        return self.match(key) if key.startswith("M") else self.state[key]

    def match(self, number):
        return next(match for match in self.state["matches"] if match["id"] == number)

    @property
    def error(self):
        (only,) = self.errors.values()
        return only

    @property
    def players(self):
        return [player["name"] for player in self.state["players"]]

    @property
    def ready(self):
        return [" v ".join(match["players"]) for match in self.state["matches"] if match["state"] == "ready"]

    @property
    def places(self):
        return {row["name"]: row["rank"] for row in self.state["standings"]}

    @property
    def statuses(self):
        return {row["name"]: row["status"] for row in self.state["standings"]}


def text_of(*parts):
    return "".join(textwrap.dedent(part).strip("\n") + "\n" for part in parts)


def attempt(*parts, competition=0):
    return Played(drawsheet.loads(text_of(*parts)).to_dict(), competition)


def play(*parts, competition=0):
    """Like attempt, for a file that must have no errors."""
    played = attempt(*parts, competition=competition)
    assert played.errors == {}
    return played


def load(name="night.txt", competition=0):
    return Played(drawsheet.load(name).to_dict(), competition)


def write(text, name="night.txt"):
    Path(name).write_bytes(textwrap.dedent(text).lstrip("\n").encode())
    return Path(name)


def read(name="night.txt"):
    return Path(name).read_text(encoding="utf-8")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, keys=(), now=NOW):
    """The command, in this process, with the keys coming through a pipe."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="", write_through=True) for _ in range(2))
    stdin = io.TextIOWrapper(io.BytesIO("".join(f"{key}\n" for key in keys).encode()))
    argv = ["drawsheet", "--now", now, *map(str, arguments)]
    status = 0
    with mock.patch.multiple(sys, stdin=stdin, argv=argv), mock.patch("signal.signal"):
        try:
            with redirect_stdout(out), redirect_stderr(err):
                main()
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def type_at_prompt(*keys, now=NOW):
    return run("enter", "night.txt", keys=keys, now=now)


def eventually(condition, seconds=60):
    """Waits for something that must happen. The limit only ends a test that has already failed."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def started(arguments, output=None, terminal=None, before=None, command=COMMAND, **environment):
    """Starts the command in the terminal, or else with a pipe to read from and the file `output` to write to.

    The new process calls `before` first. That must be a function which it can import, or a partial of one.
    """
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | environment
    if sweep(may_fork(), False) and command is COMMAND:
        return Forked(arguments, environment, output, terminal, before)
    reading, writing = (subprocess.PIPE, output) if output else (terminal, terminal)
    return subprocess.Popen(
        [*command, *map(str, arguments)],
        stdin=reading,
        stdout=writing,
        stderr=writing,
        env=environment,
        preexec_fn=None if sys.platform == "win32" else lambda: prepare(before),
    )


class Session:
    """The real command in a process of its own, with its output in a file."""

    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def wait_for(self, text):
        eventually(lambda: text in self.output or self.process.poll() is not None)
        assert text in self.output
        return self.output.partition(text)[2].partition("\n")[0]


@contextmanager
def session(*arguments, before=None):
    log = Path(f"session-{time.monotonic_ns()}.log").resolve()
    with log.open("wb") as output, started(arguments, output, before=before) as process:
        try:
            yield Session(process, log)
        finally:
            process.kill()
