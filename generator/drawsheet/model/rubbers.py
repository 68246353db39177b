"""A match between two teams is made of rubbers between named people, which its score card holds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from drawsheet.model.line import Line
from drawsheet.model.outcome import Duel, Number, Score
from drawsheet.model.problems import Problem
from drawsheet.model.sides import Player, together

Lineup = tuple[Player, ...]
"""These members of a squad played a rubber together. It is empty where the team had nobody, or nobody is named."""


class Turn(NamedTuple):
    """This is one rubber's place in the order of play. Where only a number is set, it says nothing."""

    letters: tuple[str, ...] = ()
    """The first side's player and the second's go by these letters, like A and X."""
    is_doubles: bool | None = None


class Rubber(NamedTuple):
    number: int
    sides: tuple[Lineup, Lineup]
    outcome: Duel
    """Like the sides, it is in the order of the match's seats."""
    worth: tuple[Number, Number]
    """The rubber adds this much to each team's score."""
    line: Line
    doubt: Problem | None = None

    @property
    def is_doubles(self) -> bool:
        return len(self.sides[0]) > 1 or len(self.sides[1]) > 1


@dataclass(slots=True, eq=False)
class ScoreCard:
    order: tuple[Turn, ...]
    rubbers: dict[int, Rubber] = field(default_factory=dict)
    outcome: Duel | None = None
    """The rubbers gave the match this outcome. If the match has another, that one was stated, and stands."""
    started: Line | None = None
    """Its first rubber was written on this line."""

    @property
    def in_order(self) -> list[Rubber]:
        return [self.rubbers[number] for number in sorted(self.rubbers)]

    @property
    def is_full(self) -> bool:
        return len(self.rubbers) >= len(self.order)

    @property
    def score(self) -> Score:
        first, second = (sum(each.worth[seat] for each in self.rubbers.values()) for seat in (0, 1))
        return Score(first, second)

    @property
    def latest(self) -> Rubber:
        return max(self.rubbers.values(), key=lambda each: each.line.number)

    def lettered(self) -> dict[str, Player]:
        """Say who each letter is, as far as the rubbers show. A substitute takes the letter over."""
        return {
            letter: side[0]
            for rubber in self.in_order
            for letter, side in zip(self.order[rubber.number - 1].letters, rubber.sides, strict=False)
            if len(side) == 1
        }


def names_of(side: Lineup) -> str:
    return together(member.name for member in side)
