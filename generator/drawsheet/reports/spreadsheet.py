"""Rows are written as CSV that Excel opens correctly."""

import csv
import io
from collections.abc import Iterable


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    # The mark at the start is how Excel knows that it is UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey and a workbook cannot hold."""
    return "".join(each if each.isprintable() or each in "\u200c\u200d" else ascii(each)[1:-1] for each in text)


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else text
