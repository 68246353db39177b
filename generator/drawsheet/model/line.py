"""A line of the results file."""

import datetime
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from drawsheet.model.problems import Pointless, Problem, Refusal, Severity, column_of
from drawsheet.model.text import fold

MAIN = "Main"
"""The competition of the lines above the first [section]."""


class Kind(Enum):
    SECTION = auto()
    PLAYERS = auto()
    RESULTS = auto()
    SETTING = auto()
    TEXT = auto()
    """A name or an entry: only the lines around it can tell."""
    BROKEN = auto()


TEXT: Final = Kind.TEXT
"""Most lines are, and Python 3.11 looks an enum's member up slowly."""


@dataclass(slots=True, eq=False)
class Line:
    number: int
    source: str
    """As typed."""
    body: str = ""
    """As typed, without the remark."""
    text: str = ""
    """Tidied, without the time and the remark."""
    remark: str = ""
    time: datetime.time | None = None
    day: datetime.date | None = None
    """Replay fills in an entry's day, since it depends on the lines above."""
    kind: Kind = Kind.TEXT
    key: str = ""
    value: str = ""
    fault: Refusal | None = None

    def error(self, refusal: Refusal) -> Problem:
        """The problem of a line that was refused, which is only a warning if the line was pointless."""
        if isinstance(refusal, Pointless):
            return self.warning(refusal.cause, refusal.remedy, refusal.at)._replace(is_slip=True)
        return self._problem("error", refusal.cause, refusal.remedy, refusal.at)

    def warning(self, cause: str, remedy: str, at: str = "") -> Problem:
        return self._problem("warning", cause, remedy, at)

    def _problem(self, severity: Severity, cause: str, remedy: str, at: str) -> Problem:
        return Problem(self.number, column_of(at or self.text, self.source), severity, cause, remedy, self.source)

    @property
    def moment(self) -> datetime.datetime | None:
        return datetime.datetime.combine(self.day, self.time) if self.day and self.time is not None else None

    def sets(self, key: str) -> bool:
        return bool(self.key) and fold(self.key) == key


def line_number(line: Line | None) -> int:
    return line.number if line else 0
