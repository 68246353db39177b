"""The small records in which formats and shared code talk to each other."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from drawsheet.model.attendance import Attendance
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.problems import Problem
from drawsheet.model.settings import CompetitionSettings, PhaseSettings
from drawsheet.model.text import in_words
from drawsheet.ranking.levels import Cut


class Status(StrEnum):
    WINNER = "winner"
    WITHDRAWN = "withdrawn"
    UNDECIDED = "undecided"
    QUALIFIED = "qualified"
    PLAYING = "playing"
    ABSENT = "absent"
    READY = "ready"
    BYE = "bye"
    WAITING = "waiting"
    ELIMINATED = "eliminated"


class Setup(NamedTuple):
    """What a phase is made from."""

    number: int
    format: str
    first_match: int
    entry: Cut
    competition: CompetitionSettings
    settings: PhaseSettings
    is_last: bool
    attendance: Attendance


class Distance(NamedTuple):
    """How far a match is played."""

    length: int | None
    best_of: int | None


ANY_DISTANCE = Distance(None, None)


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


class Fault(NamedTuple):
    """Settings that cannot be played as they stand. It is reported at the latest line that set one of the fields."""

    fields: tuple[str, ...]
    cause: str
    remedy: str
    is_error: bool = True


def held_warning(match: Match, line: Line, later: Sequence[Match]) -> Problem:
    numbers = [each.id for each in later]
    cancels = ", then ".join(f'"cancel {each}"' for each in numbers)
    return line.warning(
        f"The correction of {match.id} moved nobody, because {in_words(numbers[::-1], most=99)} "
        f"{'has' if len(numbers) == 1 else 'have'} been played since.",
        f'Write {cancels} to move the players, or "keep {match.id}" to leave them.',
    )
