"""Draws an address as a QR code, always black on white."""

import io
from itertools import groupby
from typing import Any

import qrcode
from qrcode.constants import ERROR_CORRECT_L


def _code(url: str) -> "qrcode.QRCode[Any]":
    # The least error correction gives the biggest squares, which matters more on a far wall.
    code = qrcode.QRCode(error_correction=ERROR_CORRECT_L, border=2)
    code.add_data(url)
    return code


def as_svg(url: str) -> str:
    """Draw each row as one broken line. The library's own SVG is four times the size, and every phone loads this."""
    rows, path = _code(url).get_matrix(), ""
    for number, row in enumerate(rows):
        runs = ((is_dark, len([*run])) for is_dark, run in groupby(row))
        path += f"M0 {number}.5" + "".join(f"h{length}" if is_dark else f"m{length} 0" for is_dark, length in runs)
    return f'<svg viewBox="0 0 {len(rows)} {len(rows)}"><path stroke="#000" d="{path}"/></svg>'


def as_text(url: str, colour: bool, blocks: bool) -> str:
    """Draw the code for a terminal. `blocks` says whether that can print half-block characters."""
    code = _code(url)
    if not blocks:
        dark, light, end = ("\x1b[40m  ", "\x1b[107m  ", "\x1b[0m") if colour else ("  ", "##", "")
        return "\n".join("".join(dark if cell else light for cell in row) + end for row in code.get_matrix())
    drawn = io.StringIO()
    # Without colour the terminal is taken to be dark, so the light squares are the ones to print.
    code.print_ascii(drawn, invert=not colour)
    rows = drawn.getvalue().replace("\u00a0", " ").splitlines()
    return "\n".join(f"\x1b[30;107m{row}\x1b[0m" if colour else row for row in rows)
