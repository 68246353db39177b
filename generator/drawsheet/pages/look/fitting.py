"""This module estimates how much fits on a page, on every shape of screen, in a wide font.

Lengths are in rem. The style sheet makes 1rem the smallest size that a name may have.
"""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Area(NamedTuple):
    width: float
    height: float


STAGES = (Area(76, 35), Area(56.5, 35), Area(42, 65))
"""The header and footer leave these areas of a 16:9, a 4:3 and an upright screen."""

SMALLER = 0.75
"""The words beside a name are set at this share of its size."""

# The page's script tightens a name before it lets it overflow, so the widest font need not fit untouched.
_TIGHTENED = 0.8
_LINE = 1.15
_LOST_IN_WRAPPING = 1.25


@lru_cache(maxsize=16384)
def width(text: str) -> float:
    """Estimate a text's width in em, as the widest common bold font sets it."""
    return round(sum(map(_character_width, text)), 1)


@lru_cache(maxsize=4096)
def _character_width(character: str) -> float:
    if character in " ijlI.,:;'!|/":
        return 0.36
    if character in "frt-()":
        return 0.47
    if character in "mwMWШЩЖЮшщжю@%½":
        return 1.02
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.05 if character.isalpha() else 1.25
    return 0.77 if character.isupper() else 0.68


def typical(widths: Iterable[float]) -> float:
    """Choose the width to size a page's names by, so that most are set alike and only the longest shrink."""
    ordered = sorted(widths) or [0]
    return round(min(max(0.88 * ordered[len(ordered) * 4 // 5], 5), 13), 1)


class Tile(NamedTuple):
    """A tile is one box of a grid. It needs this much room beside and above its lines of names."""

    beside: float
    above: float
    names: int
    least: float = 0
    """Each line needs at least this height."""


class Grid(NamedTuple, Generic[T]):
    items: Sequence[T]
    columns: tuple[int, ...]
    """There is a number of columns, and of rows, for each shape of screen."""
    rows: tuple[int, ...]
    typical: float

    @property
    def sizes(self) -> str:
        """Tell the style sheet the grid's shape on each screen, and the width to size its names by."""
        shapes = zip(("wide", "square", "tall"), self.columns, self.rows, strict=True)
        counts = "".join(f"--{screen}-columns:{columns};--{screen}-rows:{rows};" for screen, columns, rows in shapes)
        return f"{counts}--typical:{self.typical}"


def name_size(name_width: float, box: Area) -> float:
    """Find the largest size at which a name fits a box, on one line or several."""
    return max(
        min(box.height / (lines * _LINE), box.width * lines / (name_width * (_LOST_IN_WRAPPING if lines > 1 else 1)))
        for lines in range(1, 8)
    )


def grids(
    items: Sequence[T], width_of: Callable[[T], float], tile: Tile, most: int, stages: tuple[Area, ...] = STAGES
) -> list[Grid[T]]:
    """Cut items into as few pages as keep every name readable, and as evenly as that allows."""
    widths = [width_of(item) for item in items]

    def cut(limit: int) -> list[Grid[T]]:
        pages, start = [], 0
        while start < len(items):
            count = min(limit, len(items) - start)
            while not (columns := _columns(count, ceil(max(widths[start : start + count])), tile, stages)):
                count -= 1
            rows = tuple(ceil(count / each) for each in columns)
            pages.append(Grid(items[start : start + count], columns, rows, typical(widths[start : start + count])))
            start += count
        return pages

    full = cut(most)
    even = cut(ceil(len(items) / len(full))) if len(full) > 1 else full
    return even if len(even) == len(full) else full


def evenly(count: int, most: int) -> list[slice]:
    """Cut so many items into the fewest runs of at most `most`, of about the same length."""
    size = ceil(count / ceil(count / most))
    return [slice(start, start + size) for start in range(0, count, size)]


@lru_cache(maxsize=4096)
def fits(widest: float, tile: Tile) -> bool:
    """Say whether one such tile would be readable with a page to itself."""
    return all(_merit(1, widest, tile, stage, 1)[0] for stage in STAGES)


def _merit(count: int, widest: float, tile: Tile, stage: Area, columns: int) -> tuple[bool, float]:
    height = stage.height / ceil(count / columns) - tile.above
    box = Area(stage.width / columns - tile.beside, height / tile.names)
    # Wrapping may rescue the longest name, but the others should be large on one line.
    on_one_line = min(box.height / _LINE, box.width / min(max(widest, 9), 14))
    is_readable = box.width >= 7 and name_size(max(widest * _TIGHTENED, 9), box) >= 1
    return is_readable and box.height >= tile.least, on_one_line


@lru_cache(maxsize=4096)
def _columns(count: int, widest: int, tile: Tile, stages: tuple[Area, ...]) -> tuple[int, ...] | None:
    merits = [[_merit(count, widest, tile, stage, each) for each in range(1, min(count, 4) + 1)] for stage in stages]
    best = tuple(1 + each.index(max(each)) for each in merits)
    return best if count == 1 or all(max(each)[0] for each in merits) else None
