"""Finds the row of an entry list that holds its headings."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from drawsheet.club.lists.cells import NUMBER, are_answers
from drawsheet.club.lists.headings import NAMES, columns_of
from drawsheet.club.lists.rows import COMMENT, ListRow, rows_of, separator_of
from drawsheet.journal.names.doubts import is_address
from drawsheet.journal.names.figures import is_blank
from drawsheet.model import private
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, in_words, quote, shortened

_ROWS_ABOVE_HEADER = 20


class HeadingRow(NamedTuple):
    separator: str
    row: ListRow
    columns: dict[str, int]

    @property
    def has_names(self) -> bool:
        return not self.columns.keys().isdisjoint(NAMES)


class UnknownHeadings(Refusal):
    def __init__(self, row: ListRow) -> None:
        self.headings = {number: shortened(each, 40) for number, each in enumerate(row.cells, 1) if each}
        self.finding = f"None of the headings in line {row.line.number} says that its column holds the names"
        super().__init__(
            f"{self.finding}: {_listed(row)}.",
            'Give its heading or number with --name-column, or call that column "Name". '
            "If the line is a player, put a row of headings above it.",
        )


def find_header(lines: Sequence[str], separators: str) -> HeadingRow | None:
    return _known(lines, separators) or _commented(lines, separators)


def header_naming(column: str, lines: Sequence[str], separators: str) -> HeadingRow:
    """Find the header, with the names in the column that the organiser gave by its heading or its number."""
    known = find_header(lines, separators)
    separator = known.separator if known else separator_of(lines, separators)
    rows = [known.row] if known else list(islice(rows_of(lines, separator), _ROWS_ABOVE_HEADER))
    if not rows:
        raise Refusal("The list is empty.", "Check that it was saved.")
    row = next((each for each in rows if fold(column) in map(fold, each.cells)), None)
    if row:
        index = [*map(fold, row.cells)].index(fold(column))
    else:
        row = next((each for each in rows if each.filled > 1), rows[0])
        index = int(column) - 1 if re.fullmatch("[0-9]{1,4}", column) else -1
    if not 0 <= index < len(row.cells):
        cause = f'There is no column "{shortened(column)}". Line {row.line.number} has {_listed(row)}.'
        raise Refusal(cause, "Give one of those headings, or its number.")
    if not (known or could_be_headings(row)):
        # The first row is a player's, so the header stands above the list and has no headings.
        row = ListRow(Line(0, ""), [""] * max(len(each.cells) for each in rows))
    others = {use: at for use, at in columns_of(row.cells).items() if use not in NAMES and at != index}
    return HeadingRow(separator, row, others | {"name": index})


def could_be_headings(row: ListRow) -> bool:
    return not any(re.fullmatch(r"[-0-9.,:/ ]+", cell) or is_detail(cell) for cell in row.cells)


def is_detail(cell: str) -> bool:
    """Say whether a cell is about one person, and so is no heading."""
    return is_address(cell) or bool(private.kinds_in(cell) or re.match(r"\w+=", cell))


def borne_out(header: HeadingRow, rows: Sequence[ListRow]) -> HeadingRow:
    """Choose the columns again without those whose cells belie their heading, like "Yes" and "No" under "Player"."""
    headings = list(header.row.cells)
    while True:
        columns = columns_of(headings)
        belied = [at for use, at in columns.items() if _is_belied(use, [row.cell(at) for row in rows])]
        if not belied:
            return header._replace(columns=columns)
        for at in belied:
            headings[at] = ""


def _is_belied(use: str, column: list[str]) -> bool:
    if use not in (*NAMES, "club", "home", "rating"):
        return False
    filled = [cell for cell in column if not is_blank(cell)]
    are_figures = all(NUMBER.fullmatch(cell) or not private.without_details(cell) for cell in filled)
    # A form that is answered anonymously has a column "Name" of its own, which stays empty.
    is_empty = use == "name" and bool(column) and not filled
    return is_empty or are_answers(filled) or (use in NAMES and bool(filled) and are_figures)


def _listed(row: ListRow) -> str:
    return in_words((f"{n} {quote(shortened(each, 40))}" for n, each in enumerate(row.cells, 1) if each), most=40)


def _commented(lines: Sequence[str], separators: str) -> HeadingRow | None:
    """Find headings in a comment, like "# First name, Last name", but only in one that is as wide as the rows."""
    for index, line in enumerate(lines[:_ROWS_ABOVE_HEADER]):
        if COMMENT.match(line.strip()):
            header = _known([""] * index + [line.lstrip("# \t")], separators)
            if header and header.has_names and header.row.filled > 1:
                first = next(rows_of(lines[index + 1 :], header.separator), None)
                if first and len(first.cells) == len(header.row.cells):
                    return header
        elif line.strip():
            break
    return None


def _known(lines: Sequence[str], separators: str) -> HeadingRow | None:
    """Find the first row of known headings, or a fuller one that follows it."""
    candidates = []
    for separator in separators:
        for above, row in enumerate(islice(rows_of(lines, separator), _ROWS_ABOVE_HEADER)):
            header = HeadingRow(separator, row, columns_of(row.cells))
            # One known word may well be a team's name, unless it comes first or says just "name".
            telling = header.columns.keys() - {"no", "seed", "category", "handicap"}
            is_sure = len(telling) > 1 or any(fold(cell) == "name" for cell in row.cells)
            is_likely = header.has_names and above < (3 if row.filled > 1 else 1)
            if is_sure or (is_likely and not any(map(NUMBER.fullmatch, row.cells[:3]))):
                candidates.append(header)
    best = None
    for each in sorted(candidates, key=lambda each: (each.row.line.number, -len(each.columns), -len(each.row.cells))):
        # A player's row may hold known words too ("Member", "No"), but it is no fuller than its header.
        is_fuller = best and each.row.filled > best.row.filled and len(each.columns) >= len(best.columns)
        if not best or (each.has_names and (is_fuller or not best.has_names)):
            best = each
    if best and len(best.row.cells) == 1:
        # "Players" above rows of "Ana; Riverside" is a title, not the heading of a single column.
        is_title = separator_of(lines[best.row.line.number :], separators) and fold(best.row.cells[0]) != "name"
        return None if is_title else best._replace(separator="")
    return best
