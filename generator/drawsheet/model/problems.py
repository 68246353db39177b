"""A refusal is raised when something cannot be done. A problem is an error or a warning that stands at a line."""

import re
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from drawsheet.model.text import plain

_WORD = re.compile(r"\S+")
_MOST_WORDS = 12
Severity = Literal["error", "warning"]


class Reason(StrEnum):
    """Some code has to tell these kinds of refusal apart. None reads a message, so any message may be reworded."""

    OTHER = auto()
    NO_SUCH_PLAYER = auto()
    NO_SUCH_SETTING = auto()
    NOT_AN_ENTRY = auto()
    NO_SCORE = auto()
    NO_VALUE = auto()
    ONLY_A_TIME = auto()
    DOES_NOT_APPLY = auto()
    ALREADY_SO = auto()
    ALREADY_ENTERED = auto()
    NAMES_DISAGREE = auto()
    TOO_FEW_PLAYERS = auto()
    NOT_DRAWN = auto()
    DRAWN_ALREADY = auto()
    SET_TOO_LATE = auto()
    AWAITS_RULING = auto()


class Refusal(Exception):
    """Something cannot be done. `at` is the piece of the line to point to, and `meant` our guess at what it means."""

    def __init__(self, cause: str, remedy: str, at: str = "", kind: Reason = Reason.OTHER, meant: str = "") -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause, self.remedy = cause, remedy
        self.at, self.kind, self.meant = at, kind, meant


class Pointless(Refusal):
    """The line changes nothing as things stand. It may have mattered before a correction, so a file keeps it."""


class Problem(NamedTuple):
    line: int
    column: int
    severity: Severity
    cause: str
    remedy: str
    source: str = ""
    is_slip: bool = False
    """A file may keep this line, but the desk refuses to write it."""
    kind: Reason = Reason.OTHER
    meant: str = ""

    @property
    def message(self) -> str:
        return f"{self.cause} {self.remedy}"

    @property
    def refusal(self) -> Refusal:
        return Refusal(self.cause, self.remedy, kind=self.kind, meant=self.meant)

    @property
    def wherever(self) -> "Problem":
        """This is the problem without its place, by which it is known again after it has moved to another line."""
        return self._replace(line=0, column=0, source="")


def column_of(piece: str, source: str) -> int:
    """Find the column at which a piece of a tidied line stands in the line as it was typed."""
    # A pattern made from the piece would be simpler, but slow to compile for a file of thousands of bad lines.
    seen, words = _lower(source), _lower(piece).split()[:_MOST_WORDS]
    starts = [match.start() for match in _WORD.finditer(seen)]
    joined, wanted = " ".join(seen.split()), " ".join(words)
    found = _find(wanted, joined) if wanted else -1
    if found < 0:
        return 1 + len(source) - len(source.lstrip())
    return 1 + starts[joined.count(" ", 0, found)] + found - joined.rfind(" ", 0, found) - 1


def _lower(text: str) -> str:
    """Lower the case without changing the length. Only the dotted İ would grow."""
    return plain(text).replace("İ", "i").lower()


def _find(wanted: str, text: str) -> int:
    """Give the first place where it stands as whole words, or else the first place of all."""
    first = at = text.find(wanted)
    while at >= 0 and (text[at - 1 : at].isalnum() or text[at + len(wanted) : at + len(wanted) + 1].isalnum()):
        at = text.find(wanted, at + 1)
    return first if at < 0 else at
