"""Works out where a board's checkers and a play's arrows are drawn. The player's home board is at the bottom right."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from drawsheet.backgammon.record import BAR, DOUBLE, OFF, PASS, TAKE, Choice, Position, Steps, moved

CHECKERS = 15
POINT, LEFT, TOP, BOTTOM = 40, 56, 28, 452
"""A point is as wide as a checker. The cube stands to the left of the field, and the tray to its right."""
_MIDDLE, _BAR_X, _TRAY_X = (TOP + BOTTOM) // 2, LEFT + 6 * POINT + POINT // 2, LEFT + 13 * POINT + 28
_STEP, _HIGHEST = 37, 5
_CUBE_HEIGHTS = {"player": BOTTOM - 20, "opponent": TOP + 20}
_ARROW_STOPS_SHORT = 9


class Checker(NamedTuple):
    x: int
    y: int
    is_own: bool
    label: int
    """The top checker of a stack that is too high to draw says how many there are."""


class Arrow(NamedTuple):
    start: tuple[int, int]
    tip: tuple[int, int]
    end: tuple[int, int]


class Cube(NamedTuple):
    x: int
    y: int
    value: int


class Drawing(NamedTuple):
    checkers: list[Checker]
    arrows: list[Arrow]
    cube: Cube
    borne_off: tuple[int, int]
    pips: tuple[int, int]


def drawing(position: Position, choice: Choice) -> Drawing:
    board = position.board
    own = {point: board[point] for point in range(1, BAR + 1) if board[point] > 0}
    other = {BAR - point: -board[point] for point in range(1, BAR) if board[point] < 0} | {BAR: board[0]}
    return Drawing(
        list(_checkers(board)),
        list(_arrows(board, choice.steps)),
        _cube(position, choice),
        (CHECKERS - sum(own.values()), CHECKERS - sum(other.values())),
        (_pips(own), _pips(other)),
    )


def x_of(point: int) -> int:
    column = 12 - point if point <= 12 else point - 13
    return LEFT + POINT // 2 + POINT * (column + (column >= 6))


def _cube(position: Position, choice: Choice) -> Cube:
    """A cube on offer lies on the field. Otherwise it stands at its owner's end, or between the two."""
    if choice.words in (DOUBLE, PASS):
        return Cube(LEFT + 3 * POINT, _MIDDLE, 2 * position.cube)
    owner, value = ("player", 2 * position.cube) if choice.words == TAKE else (position.cube_owner, position.cube)
    return Cube(LEFT // 2, _CUBE_HEIGHTS.get(owner, _MIDDLE), value)


def _pips(checkers: dict[int, int]) -> int:
    return sum(point * count for point, count in checkers.items())


def _place(point: int, height: int) -> tuple[int, int]:
    """A checker on the bar waits in the half of the board that it will enter."""
    rise = POINT // 2 + _STEP * min(height, _HIGHEST - 1)
    if point in (0, BAR):
        return _BAR_X, _MIDDLE + (-1 if point else 1) * (rise + POINT // 2)
    return x_of(point), BOTTOM - rise if point <= 12 else TOP + rise


def _checkers(board: list[int]) -> Iterator[Checker]:
    for point, count in enumerate(board):
        for height in range(min(abs(count), _HIGHEST)):
            label = abs(count) if height + 1 == _HIGHEST < abs(count) else 0
            yield Checker(*_place(point, height), count > 0 and point > 0, label)


def _arrows(board: list[int], steps: Steps) -> Iterator[Arrow]:
    for start, end in steps:
        x, y = _place(start, max(board[start] - 1, 0))
        to_x, to_y = (_TRAY_X, _MIDDLE + 60) if end == OFF else _place(end, max(board[end], 0))
        short = _ARROW_STOPS_SHORT / (hypot(to_x - x, to_y - y) or 1)
        yield Arrow((x, y), (round(to_x + (x - to_x) * short), round(to_y + (y - to_y) * short)), (to_x, to_y))
        board = moved(board, [[start, end]])
