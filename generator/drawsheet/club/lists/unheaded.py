"""Reads the rows of a list that has no headings, by what their cells look like or as the organiser says."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from drawsheet.club.lists.cells import NUMBER, UNUSED, are_answers
from drawsheet.club.lists.rows import ListRow
from drawsheet.journal.names.doubts import is_address
from drawsheet.journal.names.figures import is_blank
from drawsheet.journal.names.players import KEYS, unknown_field
from drawsheet.model import private
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, unquote

Uses = Mapping[int, str]
"""This says what each column holds, by its index."""
PRIVATE = "private"
"""A cell has this use if it holds nothing but a private detail or an address."""

_KEYED = re.compile(r"([^\W\d]\w*) ?= ?(.+)")
_ADD_HEADER = 'Put a row of headings on top, like "Name, Club, Rating"; other columns are then passed over.'
_SAMPLES = 3


class Column(NamedTuple):
    at: int
    samples: list[str]
    guess: str


def columns_in(rows: Sequence[ListRow]) -> list[Column]:
    """Give the columns after the names whose meaning is only guessed, each with what most of its cells look like."""
    guesses: dict[int, Counter[str]] = {}
    for row in rows:
        with suppress(Refusal):
            for at, use in _guesses(row):
                if use != PRIVATE and not _KEYED.fullmatch(row.cells[at]):
                    guesses.setdefault(at, Counter())[use] += 1
    columns = []
    for at, counts in sorted(guesses.items()):
        cells = [row.cell(at) for row in rows if row.cell(at)]
        guess = UNUSED if are_answers(cells) else counts.most_common(1)[0][0]
        columns.append(Column(at, [*dict.fromkeys(cells)][:_SAMPLES], guess))
    return columns


def cells_of(row: ListRow, uses: Uses) -> dict[str, str]:
    cells = {"first name" if "last name" in uses.values() else "name": row.cells[0]}
    for at, use in _guesses(row, uses):
        cell = row.cells[at]
        if use in KEYS and (keyed := _KEYED.fullmatch(cell)):
            # Aliases are parted again later, so each keeps its quotes.
            cell = keyed[2] if use == "alias" else unquote(keyed[2])
        if use == UNUSED and at not in uses and not _is_complete(row):
            raise Refusal(f'Without a header, "{cell[:60]}" cannot be placed.', _ADD_HEADER, cell)
        cells[use] = f"{cells[use]}; {cell}" if use in cells else cell
    return cells


def _guesses(row: ListRow, uses: Uses | None = None) -> Iterator[tuple[int, str]]:
    """Read a row as the results file does: Name; club; rating, and fields like home=The Crown."""
    known = {at: use for at, cell in enumerate(row.cells[1:], 1) if (use := _evident(cell) or (uses or {}).get(at))}
    yield from ((at, use) for at, use in known.items() if row.cells[at])
    rest = [at for at, cell in enumerate(row.cells) if at and at not in known and not is_blank(cell)]
    taken = set(known.values())
    for at in rest:
        is_number = NUMBER.fullmatch(row.cells[at])
        if "club" not in taken and not (is_number and at == rest[-1]):
            use = "club"
        else:
            use = "rating" if is_number and "rating" not in taken else UNUSED
        taken.add(use)
        yield at, use


def _evident(cell: str) -> str | None:
    if (keyed := _KEYED.fullmatch(cell)) and not is_address(cell):
        if fold(keyed[1]) not in KEYS:
            raise unknown_field(keyed[1])
        return fold(keyed[1])
    return PRIVATE if cell and (is_address(cell) or not private.without_details(cell)) else None


def _is_complete(row: ListRow) -> bool:
    """Say whether a row has its name, club and rating, and no stray number that could be the rating's decimals."""
    uses = list(_guesses(row))
    has_both = [use for _, use in uses if use in ("club", "rating", UNUSED)][:2] == ["club", "rating"]
    return has_both and not any(NUMBER.fullmatch(row.cells[at]) for at, use in uses if use in ("club", UNUSED))
