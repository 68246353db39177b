#!/usr/bin/env python3
"""Starts Drawsheet, after installing it into .venv if that is needed. Any arguments are passed on.

It must stay readable by Python 3.6, so that an old Python gets advice and not a syntax error.
"""

# ruff: noqa: T201

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
STAMP = VENV / "drawsheet-installed"
OLDEST = (3, 11)


class CannotStart(Exception):
    pass


def fingerprint() -> str:
    digest = hashlib.sha256()
    for path in sorted([PROJECT / "pyproject.toml", *PROJECT.glob("generator/**/*"), *PROJECT.glob("templates/**/*")]):
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith("."):
            digest.update(os.fsencode(path.relative_to(PROJECT)) + b"\0" + path.read_bytes())
    return digest.hexdigest()


def has(module: str) -> bool:
    """Whether .venv starts, is new enough, and can import the module."""
    probe = f"import sys, {module}; sys.exit(sys.version_info < {OLDEST})"
    try:
        return subprocess.call([PYTHON, "-I", "-c", probe], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def work(doing: str, advice: str, *command: str) -> None:
    """Shows a dot a second, and what the command printed only if it fails."""
    print(doing, end=" ", file=sys.stderr, flush=True)
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process:
            while process.poll() is None:
                try:
                    process.wait(1)
                except subprocess.TimeoutExpired:
                    print(".", end="", file=sys.stderr, flush=True)
        print(" failed" if process.returncode else " done", file=sys.stderr)
        if process.returncode:
            log.seek(0)
            raise CannotStart("\n".join([*log.read().decode(errors="replace").splitlines()[-8:], "", advice]))


def install() -> None:
    if not has("pip.__main__"):
        # Without --clear, a folder that an older Python made would keep that Python.
        advice = f"{VENV} could not be made. The folder must be writable; Debian and Ubuntu also need python3-venv."
        work("Making .venv", advice, sys.executable, "-m", "venv", "--clear", str(VENV))
    advice = "Drawsheet could not be installed. That needs the internet, once: connect, and start again."
    pip = [PYTHON, "-I", "-m", "pip", "install", "--disable-pip-version-check", "--retries", "1"]
    work("Installing Drawsheet, which takes about a minute", advice, *pip, str(PROJECT))


def prepare() -> None:
    if sys.version_info < OLDEST:
        raise CannotStart(
            f"Drawsheet needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
            "Install the latest from https://www.python.org/downloads/, then start again in a new window."
        )
    wanted, was_whole = fingerprint(), STAMP.is_file() and has("drawsheet.__main__")
    if was_whole and STAMP.read_text() == wanted:
        return
    try:
        install()
    except CannotStart:
        # A hall without internet is no reason to stop the evening.
        if not (was_whole and has("drawsheet.__main__")):
            raise
        print("The update needs the internet, so the copy that was installed before is started.", file=sys.stderr)
    else:
        STAMP.write_text(wanted)


def main() -> int:
    try:
        prepare()
    except (CannotStart, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. The next start carries on.", file=sys.stderr)
        return 1
    # With -P, a file in the organiser's folder cannot stand in for a module.
    command = [PYTHON, "-P", "-m", "drawsheet", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl-C reaches both processes, and is Drawsheet's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    status = main()
    if status and os.name == "nt" and not sys.argv[1:] and sys.stdin.isatty() and sys.stdout.isatty():
        # The window of a double click would close before it is read.
        input("Press Enter to close.")
    sys.exit(status)
