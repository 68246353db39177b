"""A line of the results file keeps what was typed, and the pieces that it was cut into."""

import datetime
from dataclasses import dataclass
from enum import Enum, auto

from drawsheet.model.problems import Pointless, Problem, Refusal, Severity, column_of
from drawsheet.model.text import fold

MAIN = "Main"
"""The lines above the first [section] belong to a competition of this name."""


class Kind(Enum):
    SECTION = auto()
    PLAYERS = auto()
    RESULTS = auto()
    SETTING = auto()
    TEXT = auto()
    """The line is a name or an entry, and only the lines around it can tell which."""
    BROKEN = auto()


@dataclass(slots=True, eq=False)
class Line:
    number: int
    source: str
    """This is the line as it was typed."""
    body: str = ""
    """This is the source without its remark."""
    text: str = ""
    """This is the body, tidied and without its time."""
    remark: str = ""
    time: datetime.time | None = None
    day: datetime.date | None = None
    """Replay fills in an entry's day, since it depends on the lines above."""
    kind: Kind = Kind.TEXT
    key: str = ""
    value: str = ""
    refusal: Refusal | None = None
    """This is set if the line can be refused without replaying anything."""

    def error(self, refusal: Refusal) -> Problem:
        """Make the problem of a line that was refused, which is only a warning if the line was pointless."""
        if isinstance(refusal, Pointless):
            return self.problem("warning", refusal)._replace(is_slip=True)
        return self.problem("error", refusal)

    def warning(self, cause: str, remedy: str, at: str = "") -> Problem:
        return self.problem("warning", Refusal(cause, remedy, at))

    def problem(self, severity: Severity, why: Refusal) -> Problem:
        column = column_of(why.at or self.text, self.source)
        return Problem(
            self.number, column, severity, why.cause, why.remedy, self.source, kind=why.kind, meant=why.meant
        )

    @property
    def moment(self) -> datetime.datetime | None:
        return datetime.datetime.combine(self.day, self.time) if self.day and self.time is not None else None

    def sets(self, key: str) -> bool:
        return bool(self.key) and fold(self.key) == key


def line_number(line: Line | None) -> int:
    return line.number if line else 0
