"""Reads numbers as spreadsheets write them, in any country."""

import re
from fractions import Fraction

from drawsheet.model.text import plain

EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
"""In such a number, the point or comma could stand before the thousands or before the decimals."""
_PLAIN = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]{1,6})?|[-+]?[0-9][.,][0-9]{1,6}[Ee][-+]0?[0-8]")
_GROUPED = re.compile(r"([-+]?[0-9]{1,3}([ ',.])[0-9]{3}(?:\2[0-9]{3})?)(?:(?!\2)[.,]([0-9]{1,6}))?")
_NOTHING = frozenset("- -- ? n/a #n/a n.a. na nan null none unknown unrated nr nc aucun kein keine ninguno".split())


def unambiguous(text: str) -> Fraction | None:
    if EITHER.fullmatch(text):
        return None
    if _PLAIN.fullmatch(text):
        return Fraction(text.replace(",", "."))
    found = _GROUPED.fullmatch(text)
    return Fraction(f"{found[1].replace(found[2], '')}.{found[3] or 0}") if found else None


def is_blank(cell: str) -> bool:
    return not cell or plain(cell).lower() in _NOTHING
