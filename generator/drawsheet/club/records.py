"""Tells a backgammon record from a results file, without importing anything that reads one."""

import re
from contextlib import suppress
from pathlib import Path

_ENDINGS = (".mat", ".xg", ".bgf", ".gvab", ".sgf")
_FIRST_GAME = re.compile(rb"(?i)[0-9] points? match\s+game 1\s")
_START = 4096


def is_record(path: Path) -> bool:
    """A .mat file is often saved as .txt, and then only its first lines give it away."""
    if path.suffix.lower() == ".txt":
        with suppress(OSError), path.open("rb") as file:
            return bool(_FIRST_GAME.search(file.read(_START).replace(b"\0", b"")))
    return path.suffix.lower() in _ENDINGS


def records_at(path: Path, with_sgf: bool = False) -> list[Path]:
    """Give the records in a folder, or the file if it is one. In a folder, an .sgf may well be a game of Go."""
    if not path.is_dir():
        return [path] if is_record(path) else []
    shown = (
        each for each in path.iterdir() if each.name[0] not in ".~#" and (with_sgf or each.suffix.lower() != ".sgf")
    )
    return sorted(each for each in shown if each.is_file() and is_record(each))
