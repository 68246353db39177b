"""Makes a player of the cells in one row of an entry list. What could be read in two ways is refused."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import inf

from drawsheet.club.lists.headings import NAMES
from drawsheet.journal.names.details import details_in
from drawsheet.journal.names.doubts import garbling_in
from drawsheet.journal.names.figures import EITHER, is_blank, unambiguous
from drawsheet.journal.names.players import either_way, not_a_rating, read_header
from drawsheet.model import limits, private
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, plain, quote, shortened, split_fields, tidy, unquote

NUMBER = re.compile(r"[-+−]?\d[-+\d.,'’ /eE]*")
SAVE_AS_CSV = 'Save the list as "CSV UTF-8".'
UNUSED = "nothing"
"""A column with this use is passed over."""
NO_VALUE = "#FORMULA!"
"""This stands in a workbook's cell for a formula that was saved without its value."""
_AS_WRITTEN = ("home", "id", "title", "fed", "sex", "born")
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5[0-9]{2}")
_ANSWERS = frozenset(
    "yes no y n true false oui non ja nein sí si wahr falsch vrai faux maybe paid unpaid ✓ ✔ ✅ ❌".split()
)
_NO = re.compile(r"❌|(?:no|n|not|non|nein|false|faux|falsch|falso|sorry|can'?t|cannot|declined|absente?)(?![\w/])")
_SEXES = frozenset("m f w male female".split())
_GUARDED = re.compile(r"""^'(?=[-=+@＝＋－＠])|^="(.*)"$""")
_NOT_A_NAME = re.compile(
    r"[-+0-9.,:/ ]+|(?:grand )?totals?\b.*[:0-9].*|total|sum|summe|average|#[A-Z/0]+[!?]|\W+"
    r"|.*(?:</\w+>|\{\W?\w+\W?:|\{$).*",
    re.I,
)
_UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")


class Ratings:
    """Reads a column of ratings. 1.850 may be nearly 2,000 or nearly 2, and the other ratings usually tell which."""

    def __init__(self, column: Iterable[str], heading: str, separator: str) -> None:
        parts = [plain(part).strip() for cell in column for part in cell.split("/")]
        clear = [abs(value) for part in parts if (value := unambiguous(part))]
        self._thousands = ""
        self._decimals = ""
        if min(clear, default=0) >= 100 or re.search("(?i)elo|dwz|ttr|fide", heading):
            self._thousands = ".,"
        elif max(clear, default=100) < 100 or re.search("(?i)dupr", heading):
            self._decimals = ".,"
        elif separator == ",":
            # Where the comma is the decimal mark, spreadsheets put semicolons between the cells.
            self._thousands = ","

    def read(self, cell: str) -> Fraction:
        """Read one cell. A pair's two ratings give their mean."""
        parts = [self._number(part.strip(), cell) for part in plain(cell).split("/", 1)]
        return round(sum(parts, Fraction()) / len(parts), 3)

    def _number(self, text: str, cell: str) -> Fraction:
        if (value := unambiguous(text)) is not None:
            return value
        if not (found := EITHER.fullmatch(text)):
            raise not_a_rating(cell)
        if found[1] not in self._thousands + self._decimals:
            raise either_way(text)
        return Fraction(text.replace(found[1], "" if found[1] in self._thousands else "."))


def as_typed(cell: str) -> str:
    """Take off the marks that keep a spreadsheet from running a cell, or from taking it for a number."""
    return _GUARDED.sub(lambda found: found[1] or "", tidy(cell))


def are_answers(column: Iterable[str]) -> bool:
    """Say whether a form's column holds "Yes" and "No", or "M" and "F", and so neither names nor clubs."""
    cells = [fold(each) for each in column if not is_blank(each)]
    answers = sum(each in _ANSWERS or each.startswith(("yes, ", "no, ")) for each in cells)
    return 2 * answers > len(cells) or (bool(cells) and _SEXES.issuperset(cells))


def is_no(cell: str) -> bool:
    """Say whether a form's answer is like "No" or "Sorry, I can't"."""
    return _NO.match(fold(cell)) is not None


def without_private(cells: dict[str, str]) -> dict[str, str]:
    """Take private details out of the cells that must be understood before there is a player to take them from."""
    public = dict(cells)
    for column in cells.keys() & {*NAMES, "rating", "seed", "no", "handicap"}:
        public[column] = private.without_details(cells[column])
        # With half of a pair gone, the other half would be entered alone.
        if column in NAMES and public[column] and public[column] != private.without_details(cells[column], "?"):
            raise Refusal("One of the pair has a private detail in place of a name.", "Fill in both names.")
    return public


def player_of(cells: dict[str, str], ratings: Ratings, encoding: str) -> Player:
    for cell in (cell for column, cell in cells.items() if column != UNUSED):
        _check_value(cell)
        _check_letters(cell, encoding)
    name = _name(cells)
    club, rating, number, alias = (cells.get(each, "") for each in ("club", "rating", "no", "alias"))
    aliases = () if is_blank(alias) else tuple(filter(None, map(unquote, split_fields(alias, ";"))))
    for each in aliases:
        _check_length(each, limits.NAME_CHARACTERS)
    _check_length(number, limits.START_NUMBER_CHARACTERS)
    details = details_in(cells)
    for key in (key for key in _AS_WRITTEN if not is_blank(cells.get(key, ""))):
        _check_length(cells[key], limits.NAME_CHARACTERS)
        # Some programs give every number of a column a decimal point.
        details[key] = cells[key].removesuffix(".0")
    rated = None if is_blank(rating) else ratings.read(rating)
    start_number = None if is_blank(number) else number
    if read_header(f"{quote(name)}; {quote(club)}"):
        # The results file would take it for its own header.
        raise Refusal("This looks like a row of headings, not a player.", "Remove the row.", name)
    return Player(name, None if is_blank(club) else club, rated, start_number, aliases, details=details)


def seed_of(cell: str) -> float:
    """Read a seed. An empty cell gives infinity, so that the unseeded come last."""
    if is_blank(cell) or cell == "0":
        return inf
    if not (found := re.fullmatch(r"[#(\[]?([0-9]{1,4})(?:[.,]0*|[)\]]|st|nd|rd|th|[-/][0-9]{1,4})?", plain(cell))):
        raise Refusal(f'The seed "{shortened(cell)}" is not a whole number.', "Write it like 3, or leave it out.", cell)
    return int(found[1])


def _name(cells: dict[str, str]) -> str:
    parts = [cells[column] for column in NAMES if cells.get(column)]
    if "one of pair" in cells and len(parts) == 1:
        raise Refusal(f"{parts[0]} has no partner.", "Fill in both players of the pair.")
    if len(parts) == 2 and f" {fold(parts[0])} " in f" {fold(parts[1])} " and fold(parts[0]) != fold(parts[1]):
        # The column taken for surnames holds the whole name.
        parts = parts[1:] if "last name" in cells else parts
    name = (" / " if "one of pair" in cells else " ").join(parts)
    if not name:
        raise Refusal("The name is missing.", "Fill it in, or remove the row.")
    _check_length(name, limits.NAME_CHARACTERS)
    if _NOT_A_NAME.fullmatch(name) and not any(each > "\u2100" for each in name):
        raise Refusal(
            f'"{shortened(name)}" does not look like a name.',
            'Check that the first row has headings like "Name, Club, Rating". If it is a name, type it at the prompt.',
            name,
        )
    return name


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise Refusal(f'"{shortened(text)}" is longer than {most} characters.', "Shorten it.", text)


def _check_value(cell: str) -> None:
    if NO_VALUE in cell:
        remedy = "Open the workbook in a spreadsheet program, and save it again."
        raise Refusal("A cell holds a formula that was saved without its value.", remedy, cell)
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise Refusal(f'"{cell}" is what a spreadsheet shows for a broken formula.', "Mend the cell.", cell)


def _check_letters(cell: str, encoding: str) -> None:
    if found := _UNREADABLE.search(cell):
        raise Refusal("The row holds something that is not a letter in this encoding.", SAVE_AS_CSV, found[0])
    if cell.isascii():
        return
    if cause := garbling_in(cell):
        raise Refusal(cause, "Mend it.", cell)
    if encoding == "cp1252" and _is_misread(cell):
        raise Refusal(f'"{shortened(cell)}" looks garbled: the list\'s encoding is not known.', SAVE_AS_CSV, cell)


def _is_misread(cell: str) -> bool:
    """Look for signs and capitals inside words, where an old Mac, DOS or eastern encoding was read as the western."""
    for word in plain(cell).split():
        if sum(each.isalpha() and not each.isascii() for each in word) >= 3 and not re.search("[A-Za-z]", word):
            return True
        for before, each in zip(f" {word}", word, strict=False):
            if not each.isascii() and (each.isupper() and before.islower() if each.isalpha() else each not in "·°«»®"):
                return True
    return False
