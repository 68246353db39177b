"""Reads a player's categories and handicap into the form in which `Player.details` keeps them."""

import re

from drawsheet.journal.names.figures import is_blank
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import NONE
from drawsheet.model.text import fold, plain, shortened, split_fields, unquote

_HANDICAP = re.compile(r"[-+]?[0-9]{1,4}(?:\.[0-9]{1,3})?")
_DECIMAL_COMMA = re.compile(r",(?=[0-9]{1,2}$)")


def read_categories(text: str) -> str:
    # A form joins the boxes that were ticked with either mark.
    names = [each for field in split_fields(text, ",;") if not is_blank(each := unquote(field))]
    joined = ", ".join({fold(name): name for name in names}.values())
    if len(joined) > limits.NAME_CHARACTERS:
        cause = f'"{shortened(text)}" is longer than {limits.NAME_CHARACTERS} characters.'
        raise Refusal(cause, "Shorten the categories, like U18, women.", text)
    return joined or NONE


def read_handicap(text: str) -> str:
    """Tidy a handicap. It stays text, because in golf +2 is not 2."""
    if is_blank(text):
        return NONE
    number = "0" if fold(text) in ("scratch", "scr") else _DECIMAL_COMMA.sub(".", plain(text)).replace("½", ".5")
    number = re.sub(r"^([-+]?)\.", r"\g<1>0.", number)
    if not _HANDICAP.fullmatch(number):
        remedy = "Write it like 3, -2 or 12.4, or leave it out."
        raise Refusal(f'The handicap "{shortened(text)}" is not a plain number.', remedy, text)
    return number.rstrip("0").rstrip(".") if "." in number else number


READERS = {"category": read_categories, "handicap": read_handicap}


def details_in(cells: dict[str, str]) -> dict[str, str]:
    """Read the categories and the handicap from one row of a table."""
    return {key: value for key, read in READERS.items() if (value := read(cells.get(key, ""))) != NONE}
