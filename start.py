#!/usr/bin/env python3
"""Starts Drawsheet, after installing it into .venv if that is needed. Any arguments are passed on.

It must stay readable by Python 3.6, so that an old Python gets advice and not a syntax error.
"""

# ruff: noqa: T201

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
# An older wheel is better than newer source, which needs a compiler that a club's laptop does not have.
PIP = [PYTHON, "-I", "-m", "pip", "install", "--prefer-binary", "--disable-pip-version-check", "--retries", "1"]
STAMP = VENV / "drawsheet-installed"
OLDEST = (3, 11)
LINES_SHOWN = 15
DOWNLOADS = "https://www.python.org/downloads/"
NO_WHEEL = "A library that Drawsheet needs does not come ready-made for this Python. {other_python}"

# pip ends with the same status whatever went wrong, so its words must tell. The first of these that fits is the cause:
# pip reports a lost connection as a missing package too, and may have got over one before it failed at something else.
CAUSES = [
    (r"Errno (28|122)\]|WinError 112\]", "The disk is full. Make room, and start again."),
    (
        r"Long Path|WinError 206\]",
        "This folder's path is too long for Windows. Move it to a short one, like C:\\Drawsheet, and start again.",
    ),
    (
        r"(?<!connection: )\[(Errno (13|30)|WinError (5|32))\]",
        "A file could not be written. Close any other Drawsheet, pause OneDrive or Dropbox, or move this folder to "
        "one of your own. Then start again.",
    ),
    (r"Failed building wheel for (?!drawsheet)|Rust compiler|Rust not found|Visual C\+\+|Unknown compiler", NO_WHEEL),
    (r"ssl module.* not available|ssl-missing", "This Python cannot make secure connections. Install one from {site}."),
    (
        r"CERTIFICATE_VERIFY_FAILED|SSLError|ssl-verification-failed",
        "The connection is not trusted. Check this computer's date, sign in to the Wi-Fi in a browser, or use another "
        "network. Then start again.",
    ),
    (
        r"ProxyError|proxy-connection-failed",
        "This computer's proxy does not let the download through. Turn it off or use another network, and start again.",
    ),
    (
        r"Connection ?(Error|broken)|TimeoutError|incomplete-download|connection-(failed|timeout)",
        "That needs the internet, once: connect, and start again.",
    ),
    (
        r"No matching distribution|ResolutionImpossible|requires a different Python",
        "A library that Drawsheet needs was not offered for this Python. If this network filters downloads, use "
        "another. {other_python}",
    ),
    (r"(?s)\.tar\.gz.*subprocess-exited-with-error", NO_WHEEL),
]


class CannotStart(Exception):
    def __init__(self, advice: str, printed: str = "") -> None:
        super().__init__(advice)
        self.printed = printed


def cause_of(printed: str, otherwise: str) -> str:
    if sysconfig.get_platform() == "win-arm64":
        # rustworkx has no wheel for Windows on ARM, which runs x64 programs too.
        other_python = f'Replace it with the x64 Python, "Windows installer (64-bit)" at {DOWNLOADS}windows/.'
    else:
        other_python = f"Try a 64-bit Python from {DOWNLOADS}, one version before the newest."
    for sign, cause in CAUSES:
        if re.search(sign, printed):
            return cause.format(other_python=other_python, site=DOWNLOADS)
    return otherwise


def leave_system_folder() -> None:
    """The Store's Python and the install manager start a double-clicked file in System32, where nothing is saved."""
    windows = os.environ.get("SYSTEMROOT")
    if windows and Path.cwd() in (Path(windows), Path(windows, "System32"), Path(windows, "SysWOW64")):
        os.chdir(PROJECT)


def fingerprint() -> str:
    digest = hashlib.sha256()
    for path in sorted([PROJECT / "pyproject.toml", *PROJECT.glob("generator/**/*"), *PROJECT.glob("templates/**/*")]):
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith("."):
            digest.update(os.fsencode(path.relative_to(PROJECT)) + b"\0" + path.read_bytes())
    return digest.hexdigest()


def has(module: str) -> bool:
    """Say whether .venv starts, is new enough, and can import the module."""
    return passes(f"import sys, {module}; sys.exit(sys.version_info < {OLDEST})")


def is_from_this_python() -> bool:
    ours = (sys.version, sysconfig.get_platform())
    return passes(f"import sys, sysconfig; sys.exit((sys.version, sysconfig.get_platform()) != {ours!r})")


def passes(probe: str) -> bool:
    try:
        return subprocess.call([PYTHON, "-I", "-c", probe], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def work(doing: str, failure: str, usual_cause: str, *command: str) -> None:
    """Run a command. Show a dot a second, and what the command printed only if it fails."""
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
            printed = log.read().decode(errors="replace")
            raise CannotStart(f"{failure} {cause_of(printed, usual_cause)}", printed)


def install() -> None:
    # Someone who was told to get another Python must not be left with the .venv of the one that failed.
    if not (has("pip.__main__") and (is_from_this_python() or has("drawsheet.__main__"))):
        # Without --clear, a folder that another Python made would keep that Python.
        venv = [sys.executable, "-m", "venv", "--clear", str(VENV)]
        usual_cause = "The folder must be writable; Debian and Ubuntu also need python3-venv."
        work("Making .venv", f"{VENV} could not be made.", usual_cause, *venv)
    doing = "Installing Drawsheet, which takes about a minute"
    work(doing, "Drawsheet could not be installed.", "The lines above say why.", *PIP, str(PROJECT))


def offer_engine() -> None:
    """Only `analyse` needs the backgammon engine, so only those who give that command are asked about it."""
    is_made_for_us = sys.platform != "linux" or sysconfig.get_platform() == "linux-x86_64"
    if "analyse" not in sys.argv[1:] or not (is_made_for_us and sys.stdin.isatty()) or has("bgsage"):
        return
    try:
        if input("Install the backgammon engine? It needs the internet, once. (y/n) ").strip().lower() in ("y", "yes"):
            failure = "The engine could not be installed."
            work("Installing the engine", failure, "The lines above say why.", *PIP, f"{PROJECT}[backgammon]")
    except CannotStart as error:
        # Records that come with an analysis need no engine.
        report(error)
    except EOFError:
        print()


def report(error: CannotStart) -> None:
    if error.printed:
        print(*error.printed.splitlines()[-LINES_SHOWN:], "", sep="\n", file=sys.stderr)
    print(error, file=sys.stderr)


def prepare() -> None:
    if sys.version_info < OLDEST:
        raise CannotStart(
            f"Drawsheet needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
            f"Install the latest from {DOWNLOADS}, then start again in a new window."
        )
    if not (PROJECT / "pyproject.toml").is_file():
        # Windows unpacks only the one file that is double-clicked inside a zip.
        raise CannotStart("start.py needs the rest of its folder. Extract the whole zip, and start it from there.")
    wanted, was_whole = fingerprint(), STAMP.is_file() and has("drawsheet.__main__")
    if was_whole and STAMP.read_text() == wanted:
        return
    try:
        install()
    except CannotStart as error:
        # A hall without internet is no reason to stop the evening.
        if not (was_whole and has("drawsheet.__main__")):
            raise
        report(error)
        print("For now, the copy that was installed before is started.", file=sys.stderr)
    else:
        STAMP.write_text(wanted)


def main() -> int:
    try:
        leave_system_folder()
        prepare()
        offer_engine()
    except CannotStart as error:
        report(error)
        return 1
    except OSError as error:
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
