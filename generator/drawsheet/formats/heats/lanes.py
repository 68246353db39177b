"""Unless a line says otherwise, the best seeds get the middle lanes and, in a timed final, the last heat."""

from collections.abc import Container, Sequence
from typing import TypeVar

from drawsheet.model.entries import Heat
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player

T = TypeVar("T")
_LEAST_IN_A_TIMED_HEAT = 3


def from_the_middle(lanes: int) -> list[int]:
    """List the lanes from best to worst, as swimming does: 3, 4, 2, 5, 1, 6."""
    middle = (lanes + 1) // 2
    return sorted(range(1, lanes + 1), key=lambda lane: (abs(lane - middle), lane < middle))


def in_lanes(seeds: Sequence[T], lanes: int | None) -> tuple[list[T], tuple[int, ...]]:
    """Put a heat's seeds in the order of their lanes, and give those lanes."""
    if not lanes:
        return [*seeds], ()
    seated = dict(zip(from_the_middle(max(lanes, len(seeds))), seeds, strict=False))
    return [seated[lane] for lane in sorted(seated)], tuple(sorted(seated))


def slowest_first(seeds: Sequence[T], heats: int, size: int) -> list[list[T]]:
    """Fill the heats of a timed final from the last. The first keeps enough for a race, if the field allows."""
    least, made, left = min(_LEAST_IN_A_TIMED_HEAT, len(seeds) // heats), [], [*seeds]
    for earlier in reversed(range(heats)):
        count = min(size, len(left) - least * earlier) if earlier else len(left)
        made.append(left[:count])
        left = left[count:]
    return made[::-1]


def check_line(heat: Heat, lanes: int | None) -> None:
    if heat.lanes and not lanes:
        raise Refusal('"-" leaves a lane empty, but these heats have no lanes.', 'Write a line like "Lanes: 6" above.')
    if lanes and (needed := max(heat.lanes, default=len(heat.seats))) > lanes:
        raise Refusal(f"This heat takes {needed} lanes, and there are {lanes}.", "Move someone to another heat.")


def as_written(heat: Heat, lanes: int | None) -> tuple[int, ...]:
    return (heat.lanes or tuple(range(1, len(heat.seats) + 1))) if lanes else ()


def free_lanes(heat: Match, lanes: int | None) -> list[int]:
    return [lane for lane in from_the_middle(lanes or 0) if lane not in heat.lanes]


def add_to(heat: Match, player: Player, lanes: int | None, had: Container[int] = ()) -> None:
    """Give a latecomer the best free lane, and if possible one that they have not had."""
    if not lanes:
        heat.seats.append(player)
        return
    lane = min(free_lanes(heat, lanes), key=had.__contains__)
    heat.lanes = tuple(sorted((*heat.lanes, lane)))
    heat.seats.insert(heat.lanes.index(lane), player)


def take_from(heat: Match, player: Player) -> None:
    seat = heat.seats.index(player)
    heat.lanes = heat.lanes[:seat] + heat.lanes[seat + 1 :]
    del heat.seats[seat]
