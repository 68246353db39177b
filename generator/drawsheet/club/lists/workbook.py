"""The cells of an .xlsx workbook as tab-separated text, one line to a row, for the reader of entry lists."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from drawsheet.journal.disk.decoding import check_size
from drawsheet.journal.names.figures import EITHER
from drawsheet.model import limits
from drawsheet.model.problems import Refusal

_UNPACKED_BYTES = 4 * limits.FILE_BYTES
_ROWS, _COLUMNS = 5 * limits.PLAYERS, 200
_SMALLER = "Copy the list of players into a new workbook, and use that."


class Worksheet(NamedTuple):
    title: str
    text: str


def is_workbook(data: bytes) -> bool:
    """By the names of its parts, which can be seen even in one that is cut short."""
    return data.startswith(b"PK\x03\x04") and re.search(rb"xl/(?:workbook|worksheets|_rels)", data) is not None


def read_workbook(data: bytes) -> list[Worksheet]:
    """The visible sheets that have anything in them."""
    from openpyxl import load_workbook

    check_size(len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _UNPACKED_BYTES:
                raise Refusal("The workbook unpacks to more than the limit of 20 MB.", _SMALLER)
        # openpyxl warns of styles and extensions that it does not know, and only the values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = []
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                # Some programs state a wrong size, which would cut the list short.
                sheet.reset_dimensions()
                sheets.append(Worksheet(sheet.title, _as_text(sheet.iter_rows(max_col=_COLUMNS, values_only=True))))
    except Refusal:
        raise
    except Exception:
        # A damaged workbook fails with whatever zipfile, zlib, the XML parser or openpyxl happens to raise.
        remedy = 'Save it again as .xlsx, or as "CSV UTF-8".'
        raise Refusal("The workbook is damaged, or is not an .xlsx workbook.", remedy) from None
    return [sheet for sheet in sheets if sheet.text.strip()]


def _as_text(rows: Iterable[tuple[object, ...]]) -> str:
    table, rest = [], iter(rows)
    for row in islice(rest, _ROWS):
        width = max((index for index, value in enumerate(row, 1) if value is not None), default=0)
        table.append([*map(_cell, row[:width])])
    if any(row.count(None) < len(row) for row in islice(rest, _ROWS)):
        raise Refusal(f"A sheet has more than {_ROWS:,} rows.", _SMALLER)
    text, width = io.StringIO(), max(map(len, table), default=0)
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for cells in table:
        writer.writerow(cells + [""] * (width - len(cells)) if cells else [])
        # Many cells can refer to one long text, so a small workbook can still spell out to a vast one.
        if text.tell() > limits.FILE_BYTES:
            raise Refusal("A sheet holds more text than the limit of 5 MB.", _SMALLER)
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.6f}".rstrip("0").removesuffix(".")
        # As text, 4.125 could be in the thousands.
        return f"{text}0" if EITHER.fullmatch(text) else text
    text = "" if value is None else str(value)
    return text.replace("\r", " ").replace("\n", " ").replace("\t", " ")
