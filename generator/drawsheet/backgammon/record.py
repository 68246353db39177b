"""Drawsheet keeps this much of a record: who played, how it ended, and what each decision cost."""

from datetime import date
from typing import NamedTuple

ERROR = 0.02
"""A decision that loses this much equity is an error. One that loses less is a slip."""

CHECKER_PLAY, NO_DOUBLE, DOUBLE, TAKE, PASS = "checker play", "no double", "double", "take", "pass"
DOUBLE_MATCH_POINT, CRAWFORD, AFTER_CRAWFORD, OTHER_SCORE = "double match point", "Crawford", "after Crawford", "other"
BAR, OFF = 25, 0

Steps = list[list[int]]
"""A play is a list of steps, each from one point to another, numbered as the player who moves sees them."""


class Choice(NamedTuple):
    words: str
    steps: Steps


class Position(NamedTuple):
    """The board at an error is kept as the player who erred saw it."""

    board: list[int]
    """Points 1 to 24 count the player's checkers up and the opponent's down. 25 is their bar, and 0 the opponent's."""
    dice: list[int]
    cube: int
    cube_owner: str
    """The cube is "centered", or belongs to the "player" or the "opponent"."""
    score: list[int]
    plan: str
    """Only the engine can name the game plan, so this is empty without it."""
    played: Choice
    best: Choice


class Decision(NamedTuple):
    """Only decisions that count towards PR are kept, so forced moves and obvious cubes are not."""

    game: int
    action: str
    at_score: str
    loss: float
    mwc_loss: float
    seconds: float | None = None
    position: Position | None = None
    """Only an error has its position."""


class Record(NamedTuple):
    """Whatever comes in twos is in the order of `names`."""

    names: list[str]
    length: int
    """Money games have a length of 0."""
    score: list[int]
    event: str
    day: date | None
    rolls: str
    """This digest of the dice is the same in every format that the match is saved in."""
    illegal_plays: int
    level: str
    """The program and the depth of the analysis are named here. A record that has no analysis leaves it empty."""
    decisions: list[list[Decision]]

    @property
    def winner(self) -> int | None:
        """Nobody has won money games, or a match that stops short of its length."""
        return next((side for side in (0, 1) if 0 < self.length <= self.score[side]), None)

    @property
    def is_unfinished(self) -> bool:
        return bool(self.length) and self.winner is None

    @property
    def lacks_plans(self) -> bool:
        return any(each.position and not each.position.plan for own in self.decisions for each in own)


def moved(board: list[int], steps: Steps) -> list[int]:
    """Give the board after the steps, with any blot that they hit on the bar."""
    board = list(board)
    for start, end in steps:
        board[start] -= 1
        if end != OFF:
            if board[end] == -1:
                board[end], board[0] = 0, board[0] + 1
            board[end] += 1
    return board
