"""Printing, so that whatever a file holds reaches the terminal as text and nothing else."""

import io
import os
import re
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from drawsheet.desk.replies import Styled, Text
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.text import counted

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"bold": "1", "dim": "2", "good": "1;32", "error": "1;31", "warning": "1;33"}
_EXCERPT = 100
_collecting = ContextVar[list[tuple[Text, ...]] | None]("collecting", default=None)


def prepare() -> None:
    """A console that lacks a character prints a ? for it, rather than failing."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write files and pipes in its local code page, which lacks most of the world's names.
            is_local = sys.platform == "win32" and not stream.isatty() and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if is_local else None, errors="replace")
    if sys.platform == "win32" and any(stream and stream.isatty() for stream in (sys.stdout, sys.stderr)):
        # Running any command through the shell switches an old Windows console over to ANSI colours.
        os.system("")


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def harmless(text: str) -> str:
    return _CONTROLS.sub(lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


@lru_cache(maxsize=1024)
def cells(text: str) -> int:
    """How many columns of the terminal the text takes."""
    text = harmless(text)
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


@contextmanager
def collected() -> Iterator[list[tuple[Text, ...]]]:
    """What this thread says meanwhile is kept instead of printed, for the full-screen desk to show."""
    said: list[tuple[Text, ...]] = []
    token = _collecting.set(said)
    try:
        yield said
    finally:
        _collecting.reset(token)


def say(*parts: Text, stream: TextIO | None = None) -> None:
    if (said := _collecting.get()) is not None:
        said.append(parts)
        return
    stream = stream or sys.stdout
    if has_colour(stream):
        line = "".join(map(_coloured, parts))
    else:
        line = harmless("".join(part if isinstance(part, str) else part.text for part in parts))
    stream.write(line.rstrip(" ") + "\n")
    stream.flush()


def _coloured(part: Text) -> str:
    text, style = (part, "") if isinstance(part, str) else part
    return f"\x1b[{_STYLES[style]}m{harmless(text)}\x1b[0m" if style else harmless(text)


def say_table(rows: Sequence[Sequence[Text]], right: Container[int] = (), heads: Sequence[str] = ()) -> None:
    """Rows in columns, leaving out the empty ones. A row of one cell is a heading."""
    table = [[Styled(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    if heads:
        is_used = (any(cell.text for cell in column) for column in zip(*table, strict=True))
        table.insert(0, [Styled(head if used else "", "dim") for head, used in zip(heads, is_used, strict=True)])
    body = [row for row in table if len(row) > 1]
    widths = [max(cells(cell.text) for cell in column) for column in zip(*body, strict=True)]
    for row in table:
        parts: list[Text] = list(row) if len(row) == 1 else []
        for index, cell in enumerate(row if len(row) > 1 else ()):
            padding = " " * (widths[index] - cells(cell.text))
            if widths[index]:
                parts += ("  ", padding, cell) if index in right else ("  ", cell, padding)
        say(*parts)


def complain(*parts: Text) -> None:
    say(*parts, stream=sys.stderr)


def warn(*doubts: str) -> None:
    for doubt in doubts:
        complain(Styled(doubt, "warning"))


def refuse(refusal: Refusal) -> None:
    complain(Styled(refusal.cause, "error"), "\n", refusal.remedy)


def report(path: Path, problems: Iterable[Problem]) -> None:
    for problem in problems:
        place = f"{path}:{problem.line}:{problem.column}: "
        complain(place, Styled(problem.severity, problem.severity), f": {problem.cause}")
        if problem.source:
            start = max(0, problem.column - 1 - _EXCERPT)
            complain("    ", problem.source[start : problem.column + _EXCERPT])
            complain(" " * (4 + cells(problem.source[start : problem.column - 1])), Styled("^", problem.severity))
        complain("    ", problem.remedy)


def tally(problems: Sequence[Problem]) -> str:
    errors = sum(problem.severity == "error" for problem in problems)
    counts = ((errors, "error"), (len(problems) - errors, "warning"))
    return " and ".join(counted(*count) for count in counts if count[0]) or "no problems"


def list_problems(path: Path, problems: Sequence[Problem]) -> None:
    report(path, problems)
    say(f"{path} has {tally(problems)}.")
