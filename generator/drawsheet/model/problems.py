"""What is wrong with a line, as a value that can be collected and shown."""

import re
from typing import Literal, NamedTuple

from drawsheet.model.text import plain

_WORD = re.compile(r"\S+")
Severity = Literal["error", "warning"]


class Refusal(Exception):
    """Something that cannot be done. `at` is the piece of the line to point to."""

    def __init__(self, cause: str, remedy: str, at: str = "") -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy
        self.at = at


class Pointless(Refusal):
    """A line that changes nothing as things stand. It may have mattered before a correction, so a file keeps it."""


class Problem(NamedTuple):
    line: int
    column: int
    severity: Severity
    cause: str
    remedy: str
    source: str = ""
    is_slip: bool = False
    """A file may keep this line, but the desk refuses to write it."""

    @property
    def message(self) -> str:
        return f"{self.cause} {self.remedy}"


def column_of(piece: str, source: str) -> int:
    """Where a piece of a tidied line stands in the line as it was typed."""
    # A pattern made from the piece would be simpler, but slow to compile for a file of thousands of bad lines.
    seen, words = _lower(source), _lower(piece).split()[:12]
    starts = [match.start() for match in _WORD.finditer(seen)]
    joined, wanted = " ".join(seen.split()), " ".join(words)
    found = _find(wanted, joined) if wanted else -1
    if found < 0:
        return 1 + len(source) - len(source.lstrip())
    return 1 + starts[joined.count(" ", 0, found)] + found - joined.rfind(" ", 0, found) - 1


def _lower(text: str) -> str:
    """At the same length: only this one letter would grow."""
    return plain(text).replace("İ", "i").lower()


def _find(wanted: str, text: str) -> int:
    """As whole words if possible."""
    first = at = text.find(wanted)
    while at >= 0 and (text[at - 1 : at].isalnum() or text[at + len(wanted) : at + len(wanted) + 1].isalnum()):
        at = text.find(wanted, at + 1)
    return first if at < 0 else at
