"""Turns the cells of an .xlsx workbook into tab-separated text, for the reader of entry lists."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

from drawsheet.club.lists.cells import NO_VALUE
from drawsheet.journal.disk.decoding import check_size
from drawsheet.journal.names.figures import EITHER
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.text import quote

_UNPACKED_BYTES = 4 * limits.FILE_BYTES
_ROWS_IN_ALL = 2_000_000
# This many tags are enough for the most players, with thirty columns each.
_TAGS, _COST_OF_A_STYLE = 750_000, 10
_HOLDS_CELLS = re.compile("worksheets/|sharedStrings|calcChain")
_CONTROL = re.compile("_x00[01][0-9A-Fa-f]_")
_DAMAGED = "The workbook is damaged, or is not an .xlsx workbook.", 'Save it again as .xlsx, or as "CSV UTF-8".'
_TOO_MUCH_TEXT = "The workbook holds more text than the limit of 5 MB."
_SMALLER = "Copy the list of players into a new workbook, and use that."


class Worksheet(NamedTuple):
    title: str
    text: str
    hidden_rows: set[int]


class _Markup(NamedTuple):
    """This is what openpyxl does not tell of a sheet when it reads only the values."""

    merged: list[tuple[int, range]]
    """Each merged cell is given by its column and its rows."""
    without_value: list[tuple[int, int]]
    """Each formula that has no value is given by its row and its column."""
    hidden_rows: set[int]


def is_workbook(data: bytes) -> bool:
    """Recognise a workbook by the names of its parts, which can be seen even in one that is cut short."""
    return data.startswith(b"PK\x03\x04") and re.search(rb"xl/(?:workbook|worksheets|_rels)", data) is not None


def read_workbook(data: bytes) -> list[Worksheet]:
    """Read the visible sheets that have anything in them."""
    from openpyxl import load_workbook

    check_size(len(data))
    try:
        # openpyxl warns of styles and extensions that it does not know, and only the values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
            sheets = [*_sheets(each for each in book.worksheets if each.sheet_state == "visible")]
    except Refusal:
        raise
    except Exception:
        # A damaged workbook fails with whatever zipfile, zlib, the XML parser or openpyxl happens to raise.
        raise Refusal(*_DAMAGED) from None
    return [sheet for sheet in sheets if sheet.text.strip()]


def _unpacked(data: bytes) -> io.BytesIO:
    """Copy the workbook within the size limits, since openpyxl would unpack and build whatever it is given."""
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as measured:
        parts = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > _UNPACKED_BYTES:
            raise Refusal("The workbook unpacks to more than the limit of 20 MB.", _SMALLER)
        for part in parts:
            # Only a deflated part stops unpacking at the size that it states, and only when that size is asked for.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal(*_DAMAGED)
            xml = archive.open(part).read(part.file_size)
            # An entity can stand for any amount of text, and no spreadsheet writes one.
            if b"<!ENTITY" in xml.replace(b"\0", b""):
                raise Refusal(*_DAMAGED)
            tags += xml.count(b"<") * (1 if _HOLDS_CELLS.search(part.filename) else _COST_OF_A_STYLE)
            if tags > _TAGS:
                raise Refusal("The workbook has far more cells or styles than a list of players needs.", _SMALLER)
            measured.writestr(part.filename, xml)
    return copy


def _sheets(sheets: Iterable[Any]) -> Iterator[Worksheet]:
    """Read each sheet, counting rows and text as they come: a few bytes can name a far row or repeat a long text."""
    rows = letters = 0
    for sheet in sheets:
        # Some programs state a wrong size, which would cut the list short.
        sheet.reset_dimensions()
        table = {}
        for number, row in enumerate(sheet.iter_rows(max_col=limits.LIST_COLUMNS, values_only=True), 1):
            if (rows := rows + 1) > _ROWS_IN_ALL:
                raise Refusal(f"The workbook has more than {_ROWS_IN_ALL:,} rows.", _SMALLER)
            if row.count(None) == len(row):
                continue
            if number > limits.LIST_ROWS:
                cause = f"{quote(sheet.title)} has something in row {number:,}, and the limit is {limits.LIST_ROWS:,}."
                raise Refusal(cause, _SMALLER)
            if (letters := letters + sum(len(each) for each in row if isinstance(each, str))) > limits.FILE_BYTES:
                raise Refusal(_TOO_MUCH_TEXT, _SMALLER)
            table[number] = {column: _cell(value) for column, value in enumerate(row) if value is not None}
        markup = _markup_of(sheet)
        for number, column in markup.without_value:
            table.setdefault(number, {})[column] = NO_VALUE
        letters += _fill_merged(table, markup.merged, limits.FILE_BYTES - letters)
        yield Worksheet(sheet.title, _as_text(table), markup.hidden_rows)


def _markup_of(sheet: Any) -> _Markup:
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    with sheet._get_source() as source:
        root = ElementTree.parse(source).getroot()
    markup, number = _Markup([], [], set()), 0
    for row in root.iterfind("{*}sheetData/{*}row"):
        number = int(float(row.get("r", number + 1)))
        if row.get("hidden") in ("1", "true"):
            markup.hidden_rows.add(number)
        for place, cell in enumerate(row, 1):
            # A formula whose value is the empty text is marked as text.
            if cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
                column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else place
                if number <= limits.LIST_ROWS and column <= limits.LIST_COLUMNS:
                    markup.without_value.append((number, column - 1))
    for merged in root.iterfind("{*}mergeCells/{*}mergeCell"):
        left, top, _, bottom = range_boundaries(merged.attrib["ref"])
        if left and top and bottom:
            markup.merged.append((left - 1, range(top, min(bottom, limits.LIST_ROWS) + 1)))
    return markup


def _fill_merged(table: dict[int, dict[int, str]], merged: list[tuple[int, range]], room: int) -> int:
    """Give each row the club, say, that one tall cell shows beside it. Return how much text that may have added."""
    letters = 0
    for column, rows in merged:
        text = table.get(rows.start, {}).get(column, "")
        if (letters := letters + len(rows) * (1 + len(text))) > room:
            raise Refusal(_TOO_MUCH_TEXT, _SMALLER)
        for number in filter(table.__contains__, rows if text else ()):
            table[number].setdefault(column, text)
    return letters


def _as_text(table: dict[int, dict[int, str]]) -> str:
    text, columns = io.StringIO(), range(1 + max(map(max, table.values()), default=0))
    rows = (table.get(number) for number in range(1, 1 + max(table, default=0)))
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([row.get(column, "") for column in columns] if row else [] for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.6f}".rstrip("0").removesuffix(".")
        # As text, 4.125 could be in the thousands.
        return f"{text}0" if EITHER.fullmatch(text) else text
    # Excel writes a control character as its code, like _x000D_ for the line end of a pasted name.
    text = _CONTROL.sub(" ", str(value))
    return text.replace("\r", " ").replace("\n", " ").replace("\t", " ")
