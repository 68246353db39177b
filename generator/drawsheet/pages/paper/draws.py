"""A later bracket's draw is printed line by line: each seat and bye, and who may change seats with whom."""

from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_lowercase
from typing import NamedTuple

from drawsheet.formats.parting import DrawSeat
from drawsheet.model.sides import Player
from drawsheet.pages.paper.stages import Stage, seating
from drawsheet.reports.language import _


class DrawRow(NamedTuple):
    line: int
    player: Player | None
    """A bye has no stand-in."""
    letter: str


class DrawList(NamedTuple):
    rows: list[DrawRow]
    matches: list[str]
    """Each two rows make the match with this number."""


def draw_lists(stage: Stage) -> list[DrawList]:
    """A draw is listed only where a seat depends on more than a place, since the bracket names every other."""
    phase, parts = stage.phase, seating(stage.phase)
    if not stage.has_stand_ins or all(seat.group is None for part in parts for seat in part):
        return []
    first_round = iter(match for match in phase.matches if not any(match.sources))
    lines = count(1)
    return [DrawList(_rows(part, lines), [stage.id(next(first_round)) for _ in part[::2]]) for part in parts]


def with_lines(stage: Stage) -> Stage:
    """Make the printed bracket refer to the draw's lines for all who may change seats."""
    rows = (row for each in draw_lists(stage) for row in each.rows if row.letter)
    return stage._replace(lines={row.player: row.line for row in rows})


def how_to_part(stage: Stage) -> str:
    """These words give the rule of formats/parting.py, and the two must change together."""
    setup = stage.phase.setup
    has_pools = len({each.pool for each in setup.entry.through if each.pool}) > 1
    if not setup.competition.keep_apart:
        mates = _("Mates are players from one pool.")
    elif has_pools:
        mates = _(
            "Mates are players from one club or pool, and count twice if from both. "
            "Do the following with only the best of each pool written in, and then again with everyone."
        )
    else:
        mates = _("Mates are players from one club.")
    rule = _(
        "Go down the draw in pencil. Swap anyone who has a mate in their half with the topmost one of the same letter "
        "for whom that helps. It helps if fewer mates then share a match or, with as many, a block of 4 lines, "
        "then of 8, and so on. Repeat until no swap helps."
    )
    return f"{mates} {rule}"


def _rows(seats: Sequence[DrawSeat], lines: Iterator[int]) -> list[DrawRow]:
    groups = [*dict.fromkeys(seat.group for seat in seats if seat.group is not None)]
    return [
        DrawRow(
            next(lines),
            seat.entrant.player if seat.entrant else None,
            "" if seat.group is None else _letter(groups.index(seat.group)),
        )
        for seat in seats
    ]


def _letter(index: int) -> str:
    """After z come aa, bb and so on."""
    turns, letter = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[letter] * (turns + 1)
