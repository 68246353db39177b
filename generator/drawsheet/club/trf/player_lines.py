"""Reads a player's line in a chess report (record 001), whose fields stand in fixed columns."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from drawsheet.formats.crosstable import UNFINISHED, Cell
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.text import plain, shortened, tidy, without_accents

AGAIN = "Mend that line, or export the report again from the program that made it."
POINTS_FIGURE = r"-?[0-9]{1,3}(?:\.[0-9]{1,2})?"
NUMBER = slice(4, 8)
WIDTHS = {"sex": 1, "title": 3, "name": 33, "rating": 4, "fed": 3, "id": 11, "born": 10}
FIRST_ROUND = 89
HIGHEST = 9999
"""A starting number and a rating have four columns each."""
_STARTS = {"sex": 9, "title": 10, "name": 14, "rating": 48, "fed": 53, "id": 57, "born": 69}
_NAME, _POINTS, _RANK = slice(14, 47), slice(80, 84), slice(85, 89)
_GAPS = (3, 8, 13, 47, 52, 56, 68, 79, 84)
_CELL = re.compile(r"  ( *[0-9]*) ([-WB ]) (.)")
_BYES = {"U": "U", **dict.fromkeys("F+1", "F"), **dict.fromkeys("H=", "H"), **dict.fromkeys("Z-0 ", "Z")}
# Lichess writes Z for a game that is still being played.
_GAMES = {**{code: code for code in "10=WDL+-"}, **dict.fromkeys(" *?Z", UNFINISHED)}


class Reported(NamedTuple):
    line: int
    about: dict[str, str]
    points: Fraction
    rank: int | None
    cells: dict[int, Cell]
    """A round that is left blank has no cell."""

    def cell(self, round_: int) -> Cell:
        return self.cells.get(round_, Cell())


def whole(text: str, what: str, most: int) -> int:
    text = text.strip()
    if not (re.fullmatch("[0-9]{1,4}", text) and 1 <= int(text) <= most):
        raise Refusal(f'The {what}, "{shortened(text)}", is not from 1 to {most}.', AGAIN)
    return int(text)


def name_for_report(name: str) -> str:
    """Spell a name without accents, as FIDE's lists do, since programs disagree on how wide an accented letter is."""
    letters = "".join(map(_without_accent, unicodedata.normalize("NFC", plain(name))))
    return (letters if letters.isascii() else name).encode()[: WIDTHS["name"]].decode(errors="ignore").strip()


def _without_accent(letter: str) -> str:
    bare = without_accents(letter.casefold()).replace("þ", "th")
    return bare.capitalize() if letter.isupper() else bare


def in_columns(source: str) -> str:
    """Give the line with one column for each character. Some programs pad a name by its bytes instead."""
    source = source.replace("\N{NO-BREAK SPACE}", " ")
    if re.search("[\ud800-\udfff]", source):
        raise Refusal("The line holds bytes that are not text in this file's encoding.", AGAIN)
    data = source.encode()
    head, name, tail = (part.decode(errors="ignore") for part in (data[: _NAME.start], data[_NAME], data[_NAME.stop :]))
    readings = (source, unicodedata.normalize("NFC", source), head + name.ljust(WIDTHS["name"]) + tail)
    best = min((each.ljust(FIRST_ROUND) for each in readings), key=_misfits)
    if gap := next((each for each in _GAPS if not best[each].isspace()), None):
        raise Refusal(f"The fields are out of line: column {gap + 1} should be blank.", AGAIN)
    if _has_run_on(best):
        raise Refusal(f'The fields are out of line: the name runs on into "{tidy(best[_NAME])}".', AGAIN)
    return best


def _misfits(source: str) -> int:
    return sum(not source[each].isspace() for each in _GAPS) + _has_run_on(source) + (not _has_points_in_place(source))


def _has_points_in_place(source: str) -> bool:
    return source[_POINTS][2] in ".,"


def _has_run_on(source: str) -> bool:
    """Say whether a rating has slipped into the name's columns, and the rest of the line is out of place too."""
    return re.search(r"\S {2,}[0-9]", source[_NAME]) is not None and not _has_points_in_place(source)


def fields_of(source: str) -> dict[str, str]:
    """Read the fields of a line that is in its columns. Programs write an unknown value as a blank, 0 or u."""
    about = {key: tidy(source[start : start + WIDTHS[key]]) for key, start in _STARTS.items()}
    about["sex"] = about["sex"] if about["sex"].lower() in ("m", "w", "f") else ""
    return about | {key: "" for key in ("rating", "id", "born") if not about[key].strip("0/.")}


def read_player_line(line: int, source: str) -> Reported:
    source = in_columns(source)
    about = fields_of(source)
    if about["rating"]:
        whole(about["rating"], "rating", HIGHEST)
    if not about["name"]:
        raise Refusal("The name is missing.", AGAIN)
    if not re.fullmatch(POINTS_FIGURE, points := source[_POINTS].strip().replace(",", ".")):
        raise Refusal(f'The points in columns 81 to 84, "{points}", are not a number.', AGAIN)
    if len(starts := range(FIRST_ROUND, len(source), 10)) > limits.ROUNDS:
        raise Refusal(f"It has {len(starts):,} rounds, and the limit is {limits.ROUNDS}.", AGAIN)
    texts = {round_: source[start : start + 10].ljust(10) for round_, start in enumerate(starts, 1)}
    cells = {round_: _cell(text, round_) for round_, text in texts.items() if text.strip()}
    rank = source[_RANK].strip()
    return Reported(line, about, Fraction(points), int(rank) if rank.isdecimal() else None, cells)


def _cell(text: str, round_: int) -> Cell:
    if found := _CELL.fullmatch(text.upper()):
        opponent, colour = int(found[1].strip() or 0), found[2].lower().replace(" ", "-")
        if result := (_GAMES if opponent else _BYES).get(found[3]):
            return Cell(opponent, colour if opponent else "-", result)
    raise Refusal(f'Round {round_}, "{text.strip()}", is not an opponent, a colour and a result.', AGAIN)
