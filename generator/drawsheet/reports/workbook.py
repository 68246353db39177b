"""Rows are written as an .xlsx workbook, which every Excel opens alike, whatever its list separator."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from drawsheet.reports.spreadsheet import printable

_AUTHOR = "Drawsheet"
_WIDEST = 40


def as_xlsx(rows: Sequence[Sequence[object]]) -> bytes:
    """The first row must hold the headings."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.properties.creator = book.properties.lastModifiedBy = _AUTHOR
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, each in enumerate(row, 1):
            value: Any = printable(each) if isinstance(each, str) else each
            if value not in (None, ""):
                cell = sheet.cell(number, column, value)
                if isinstance(value, str):
                    # openpyxl takes "=Ana" for a formula, and "#N/A" for an error.
                    cell.data_type = "s"
    for column, values in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, column).font = Font(bold=True)
        widest = max(len(str(value)) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(widest + 2, _WIDEST)
    sheet.freeze_panes = "A2"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def is_our_workbook(path: Path) -> bool:
    """A workbook that somebody has saved since is theirs. Spreadsheets note who saved last."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open("docProps/core.xml") as properties:
            return f">{_AUTHOR}</cp:lastModifiedBy>".encode() in properties.read(10_000)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError):
        return False
