"""Holds what a chess report says, once it has been read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from drawsheet.club.trf.codes import System
from drawsheet.club.trf.player_lines import AGAIN, HIGHEST, Reported, whole
from drawsheet.formats.options import POINTS
from drawsheet.model.outcome import HALF, Duel, Ending, Number, Score
from drawsheet.model.problems import Refusal
from drawsheet.model.values import Points

NOT_RATED = "not rated"
"""This remark marks a game in a results file as one that does not count for ratings."""
OUTCOMES = {
    **dict.fromkeys(("10", "WL"), Duel(0, (Score(1, 0),))),
    **dict.fromkeys(("01", "LW"), Duel(1, (Score(0, 1),))),
    **dict.fromkeys(("==", "DD"), Duel(None, (Score(HALF, HALF),))),
    "+-": Duel(0, ending=Ending.WALKOVER),
    "-+": Duel(1, ending=Ending.WALKOVER),
    "--": Duel(None, ending=Ending.BOTH_ABSENT),
}


class Record(NamedTuple):
    line: int
    code: str
    text: str
    """This is everything after the code, still in its columns."""


class Game(NamedTuple):
    round: int
    white: int
    black: int
    results: str
    """White's result code is followed by Black's."""


@dataclass
class Report:
    players: dict[int, Reported] = field(default_factory=dict)
    """The players are listed by starting number, in the order of the seeds."""
    records: list[Record] = field(default_factory=list)
    """These are all the records except the players' own."""
    system: System = field(default_factory=System)
    rounds: int | None = None
    """This many rounds were announced."""
    points: Points = POINTS.default
    is_black_first: bool = False
    kept_apart: list[list[int]] = field(default_factory=list)
    bonuses: dict[int, Number] = field(default_factory=dict)
    """These points come from no game or bye."""
    standings: dict[int, Number] = field(default_factory=dict)
    """These are the totals of those whose games and byes do not tell the whole story."""
    notes: list[str] = field(default_factory=list)
    """The organiser must be told these things, because the results file cannot keep them."""

    def all(self, *codes: str) -> list[Record]:
        return [each for each in self.records if each.code in codes and each.text.strip()]

    def text(self, code: str) -> str:
        return next((" ".join(each.text.split()) for each in self.all(code)), "")

    def numbers(self, words: list[str]) -> list[int]:
        """Read a record's list of players, in which 0000 stands for nobody."""
        numbers = [whole(word, "starting number", HIGHEST) for word in words if word.strip("0")]
        if unknown := [each for each in numbers if each not in self.players]:
            raise Refusal(f"No player has the starting number {unknown[0]}.", AGAIN)
        return [*dict.fromkeys(numbers)]

    @property
    def games(self) -> list[Game]:
        """List each game once. A forfeit may have no colours, and then the lower number is named first."""
        return sorted(
            Game(round_, number, cell.opponent, cell.result + self.players[cell.opponent].cell(round_).result)
            for number, player in self.players.items()
            for round_, cell in player.cells.items()
            if cell.colour == "w" or (cell.colour == "-" and number < cell.opponent)
        )

    @property
    def paired(self) -> int:
        """Give the latest round with a game in it."""
        return max(
            (at for each in self.players.values() for at, cell in each.cells.items() if cell.opponent), default=0
        )

    @property
    def longest(self) -> int:
        """Give the latest round on any player's line."""
        return max((round_ for each in self.players.values() for round_ in each.cells), default=0)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal_at(number, refusal.cause, refusal.remedy) from None


def refusal_at(line: int, cause: str, remedy: str) -> Refusal:
    return Refusal(f"line {line}: {cause}", remedy)
