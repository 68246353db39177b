"""All printing goes through here, so that nothing in a results file can act as a control code."""

import io
import os
import sys
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import TextIO

from drawsheet.desk.replies import Styled, Text
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.text import counted
from drawsheet.terminal.screen.spans import Spans, as_table, harmless, width_of

_STYLES = {"bold": "1", "dim": "2", "good": "1;32", "error": "1;31", "warning": "1;33"}
_EXCERPT = 100
"""A problem shows this many characters of its line on either side of the mistake."""


def prepare() -> None:
    """Set the output up for colours, and to print a ? for a character that the console lacks instead of failing."""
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


def say(*parts: Text, stream: TextIO | None = None) -> None:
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


def say_rows(rows: Iterable[Spans]) -> None:
    for row in rows:
        say(*(Styled(span.text, span.style) for span in row))


def say_table(rows: Sequence[Sequence[Text]], right: Container[int] = (), heads: Sequence[str] = ()) -> None:
    say_rows(as_table(rows, right, heads))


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
            indent = " " * width_of(problem.source[start : problem.column - 1])
            complain("    ", indent, Styled("^", problem.severity))
        complain("    ", problem.remedy)


def tally(problems: Sequence[Problem]) -> str:
    errors = sum(problem.severity == "error" for problem in problems)
    counts = ((errors, "error"), (len(problems) - errors, "warning"))
    return " and ".join(counted(*count) for count in counts if count[0]) or "no problems"


def list_problems(path: Path, problems: Sequence[Problem]) -> None:
    report(path, problems)
    say(f"{path} has {tally(problems)}.")
