"""These notes tell the organiser how a list was understood."""

from collections.abc import Iterator, Sequence

from drawsheet.club.lists.header import (
    HeadingRow,
    could_be_headings,
)
from drawsheet.club.lists.headings import COLUMNS, NAMES
from drawsheet.club.lists.rows import ListRow
from drawsheet.model.text import in_words, masked, quote, shortened

ABOUT_TRAILING_RATINGS = 'The number after a name is taken for its rating. To keep it in the name, use "double quotes".'
_USE_IN_WORDS = {"no": "start number", "home": "ground", "id": "FIDE ID", "fed": "federation"}


def about_titles(rows: Sequence[ListRow]) -> Iterator[str]:
    for row in rows:
        yield f"Line {row.line.number} is taken for a title: {shortened(' '.join(row.cells).strip())}"


def about_columns(header: HeadingRow) -> Iterator[str]:
    cells, uses = header.row.cells, dict[str, list[str]]()
    if not header.row.filled:
        yield f"There are no headings, so only column {header.columns['name'] + 1} is used."
        return
    for column in (each for each in COLUMNS if each in header.columns):
        use = "name" if column in NAMES else _USE_IN_WORDS.get(column, column)
        uses.setdefault(use, []).append(quote(shortened(cells[header.columns[column]])))
    yield "Columns: " + ", ".join(f"{use} from {in_words(headings)}" for use, headings in uses.items()) + "."
    if others := [each for index, each in enumerate(cells) if each and index not in header.columns.values()]:
        yield f"Not used: {in_words(quote(shortened(each, 30)) for each in others)}."


def about_halves(rows: Sequence[ListRow], header: HeadingRow) -> Iterator[str]:
    halves = [header.columns[each] for each in ("first name", "last name") if each in header.columns]
    short = [row for row in rows if sum(bool(row.cell(index)) for index in halves) == 1]
    if short and len(halves) == 2:
        yield f"Only half a name in line {in_words(str(row.line.number) for row in short)}."


def about_cells(rows: Sequence[ListRow], is_headed: bool) -> Iterator[str]:
    if rows and rows[0].filled > 1 and could_be_headings(rows[0]) and not is_headed:
        yield f"Line {rows[0].line.number} is taken for a player. If it holds headings, give --name-column."
    if row := next((each for each in rows if "," in each.cells[0] and "," in masked(each.line.text)), None):
        yield f'"{shortened(row.cells[0])}" is read as one name, comma and all. Write "Name; club" to give a club.'
