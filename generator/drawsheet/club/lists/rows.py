"""Splits the text of an entry list into rows of cells."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from drawsheet.club.lists.cells import as_typed
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.model import limits
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import masked, split_fields, tidy, unquote

SEPARATORS = "\t;,|"
COMMENT = re.compile(r"#(?! ?[0-9]|[A-Z/0]+[!?]|[,;\t])")


class ListRow(NamedTuple):
    line: Line
    cells: list[str]
    fault: Refusal | None = None
    broken: Mapping[int, str] = {}
    """These cells run over several lines, as remarks may. They are listed by column."""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def with_cell(self, index: int, cell: str) -> "ListRow":
        return self._replace(cells=[cell if at == index else each for at, each in enumerate(self.cells)])


def lines_of(text: str) -> list[str]:
    """Split the text into lines, without the empty rows at the end, of which a spreadsheet may save a million."""
    text = text.removesuffix("\x1a")
    end = LINE_END.search(text, len(text.rstrip(f"{SEPARATORS} \r\n")))
    lines = LINE_END.split(text[: end.end()] if end else text, limits.LIST_ROWS)
    if len(lines) > limits.LIST_ROWS and lines[-1]:
        raise Refusal(f"It has more than the limit of {limits.LIST_ROWS:,} lines.", "Check that it is the right file.")
    return lines


def with_tabs_for_gaps(lines: list[str]) -> list[str]:
    """Part the columns of a table that was lined up with spaces, as one is when it is copied from a PDF."""
    filled = [line[: limits.LINE_CHARACTERS].strip() for line in lines if line.strip()]
    lined_up = sum(bool(re.search(r"[^\W\d][.)]? {3,}\w", line)) and not re.search("[\t;|]", line) for line in filled)
    return [re.sub(" {2,}", "\t", line.strip()) for line in lines] if 2 * lined_up > max(len(filled), 2) else lines


def rows_of(lines: Sequence[str], separator: str) -> Iterator[ListRow]:
    """Read the rows, leaving out empty ones and comments. A quoted cell may run over several lines."""
    index = 0
    while index < len(lines):
        source = lines[index][: limits.LINE_CHARACTERS]
        line, fault = Line(index + 1, source, source, tidy(source)), None
        # Each row has a reader of its own, so that one stray quote cannot swallow the rest of the list.
        following = (f"{each}\n" for each in lines[index : index + 100])
        reader = csv.reader(following, delimiter=separator or "\t", skipinitialspace=True, strict=True)
        try:
            cells, index = next(reader), index + reader.line_num
        except csv.Error:
            cells, index = [], index + 1
        if (not cells and line.text) or (re.search("[“”„]", source) and not source.count('"')):
            fields = split_fields(source, separator)
            cells = [*map(unquote, fields)]
            if stray := next((each for each in fields if each.startswith('"') and each.count('"') % 2), None):
                fault = Refusal("A quotation mark is opened and never closed.", "Close it, or remove it.", stray)
        del cells[limits.LIST_COLUMNS :]
        broken = {number: as_typed(cell) for number, cell in enumerate(cells) if "\n" in cell.strip()}
        if any(cells := [*map(as_typed, cells)]) and not COMMENT.match(line.text):
            yield ListRow(line, cells, fault, broken)


def separator_of(lines: Sequence[str], separators: str) -> str:
    """Guess the separator of a list without a header. "Carlsen, Magnus" is one name, by the space after its comma."""
    seen = [masked(each.strip().replace("\t", "\0")) for each in lines if len(each) <= limits.LINE_CHARACTERS]
    signs = {"\t": "\0", ";": ";", "|": r"\|", ",": r",(?! )|, [-+]?[0-9][0-9. /]*$"}
    counts = {
        each: sum(bool(re.search(signs.get(each, re.escape(each)), line)) for line in seen) for each in separators
    }
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else ""
