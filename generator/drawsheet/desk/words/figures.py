"""At the desk, figures are typed after a few letters of a name, or pasted as the rows of a spreadsheet."""

import re
from collections import Counter
from typing import NamedTuple

from drawsheet.desk.words.requests import WORDS_WITH_MORE
from drawsheet.journal.grammar.figures import AS_IT_IS, FIGURE, round_number
from drawsheet.journal.grammar.reading import EXAMPLES
from drawsheet.journal.settings.keys import is_key
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Fit, Roster
from drawsheet.model.sides import Player, words_of
from drawsheet.model.text import fold, is_quoted, plain, quote, shortened, tidy

ROUND = re.compile(r"(?:round|hole|race|r) ?([0-9]+)\b[:,.]?", re.I)
_NAMED_ROUND = re.compile(rf"(.+?):? {ROUND.pattern}(?: (.*))?", re.I)
_DECIMAL_COMMA = re.compile(r"([-+]?[0-9:]+),([0-9]{1,2})")
_NUMBERED_HEADING = re.compile(r"(?:[^\W\d]+\.? ?)?([0-9]{1,3})(?:\W.*)?")
_OF_THE_NAMES = re.compile("|(?:team|player|boat|helm|golfer|competitor)s?(?: name)?|name|hole|round|race")
_OF_NO_ROUND = re.compile(
    r"|#|no|nr|pos|position|place|rank|table|club|class|sail no|handicap|hcp|out|in|gross|nett?|sum|average|.*total.*"
)
_NUMBER_AND_FIGURE = re.compile(r"(?:^|(?<=, ))[0-9]+(?= [^ ,]+(?:,|$))")
_MOST_WORDS_IN_A_NAME = 12
_SAILING_CODES = {"dnc": "dns", "ocs": "dq", "ufd": "dq", "bfd": "dq", "dsq": "dq", "ret": "dnf", "nsc": "dnf"}
_CODE = re.compile(rf"(?<=[ ,])(?:{'|'.join(_SAILING_CODES)})(?=[ ,]|$)", re.I)

Columns = dict[int, int]
"""A spreadsheet's heading says which round each column holds, counting columns from the names."""


class Typed(NamedTuple):
    name: str
    players: tuple[Player, ...]
    """The name could mean any of these."""
    texts: dict[int, str]
    """The figures are kept by round, or counted from 1 if the line does not say where they belong."""
    says_where: bool


def with_plain_codes(text: str, roster: Roster) -> str:
    """Turn a race officer's codes, like OCS, into the file's three. A word that begins a name is left alone."""
    return _CODE.sub(lambda code: code[0] if roster.beginning_with(code[0]) else _SAILING_CODES[fold(code[0])], text)


def with_names(text: str, roster: Roster) -> str:
    """Put names for start numbers in a list like "1234 1, 88 2", since a finish is written down by sail number."""
    names = {each.start_number: quote(each.name) for each in roster if each.start_number}
    return _NUMBER_AND_FIGURE.sub(lambda it: it[0] if roster.named(it[0]) else names.get(it[0], it[0]), text)


def players_meant(name: str, roster: Roster) -> tuple[Player, ...]:
    """A full name or a start number means one player. A number in a name is never cut short."""
    found = roster.find(name)
    if found.fit <= Fit.NO_ACCENTS or is_quoted(name):
        return found.players
    if numbered := tuple(each for each in roster if each.start_number == name):
        return numbered
    numbers = Counter(word for word in words_of(name) if FIGURE.fullmatch(word))
    return tuple(each for each in roster.beginning_with(name) if numbers <= Counter(words_of(each.name)))


def typed_in(text: str, roster: Roster) -> Typed | None:
    """Read a line like "quiz 8", "quiz round 1 9" or "ana 4 5 4". Any other line gives None."""
    if (found := _NAMED_ROUND.fullmatch(text)) and (players := players_meant(found[1], roster)):
        texts = _split(found[3] or "", found[1])
        return Typed(found[1], players, dict(enumerate(texts, round_number(found[2]))), True)
    cuts = [*re.finditer("[ ,]|$", text)][:_MOST_WORDS_IN_A_NAME]
    for cut in reversed(cuts):
        name, rest = text[: cut.start()].rstrip(":,"), text[cut.end() :]
        if name and not _is_a_command(name, roster) and (players := players_meant(name, roster)):
            # A line like "add 5 Guys" may begin like a name, and is left to the usual reader.
            is_figures = any(map(_looks_like_a_figure, rest.replace(",", " ").split()[:1])) or rest[:1] == ","
            if is_figures or (not rest and FIGURE.fullmatch(name.split()[-1]) and " " in name):
                says_where = text[: cut.start()].endswith(":") and "," in rest
                return Typed(name, players, dict(enumerate(_split(rest, name), 1)), says_where)
    return None


def _is_a_command(name: str, roster: Roster) -> bool:
    """With teams called Good Eggs and Feeling Lucky, "go 1" and "fee 5" still mean what they always do."""
    word = fold(name)
    is_known = word in (*EXAMPLES, *WORDS_WITH_MORE) or is_key(word)
    return is_known and not (roster.named(name) or (word != "go" and roster.with_words(name)))


def _looks_like_a_figure(text: str) -> bool:
    return bool(FIGURE.fullmatch(plain(text))) or text[0].isdigit() or text == AS_IT_IS


def _split(text: str, name: str) -> list[str]:
    if not text:
        raise Refusal(f'"{shortened(name)}" has no figure after it.', f'Type it like "{shortened(name)} 7".')
    if found := _DECIMAL_COMMA.fullmatch(text):
        remedy = f"Type {found[1]}.{found[2]} for one, or put a space between two."
        raise Refusal(f'"{text}" could be one figure or two.', remedy)
    return [each or AS_IT_IS for each in re.split(" ?, ?| ", text.rstrip(", "))]


def one_figure(text: str) -> str:
    """Where only one figure can be meant, a comma in it is a decimal point."""
    return f"{found[1]}.{found[2]}" if (found := _DECIMAL_COMMA.fullmatch(text)) else text


def cells_of(text: str) -> list[str]:
    return [tidy(cell) for cell in text.split("\t")]


def heading_in(cells: list[str], roster: Roster) -> Columns | None:
    """Read a row like "Team, R1, R2, Total". Rounds without numbers, like "Music", are counted from the first."""
    heads = [fold(cell).rstrip(".:") for cell in cells]
    names = [index for index, head in enumerate(heads) if _OF_THE_NAMES.fullmatch(head)]
    if not names or any(roster.named(cell) for cell in cells) or (not heads[names[0]] and names[0]):
        return None
    at = next((index for index in names if heads[index]), 0)
    if not heads[at] and _is_a_name_and_a_figure(heads):
        return None
    rounds = {index: head for index, head in enumerate(heads[at + 1 :], 1) if not _OF_NO_ROUND.fullmatch(head)}
    numbered = {index: int(found[1]) for index, head in rounds.items() if (found := _NUMBERED_HEADING.fullmatch(head))}
    if numbered:
        return numbered
    # A lone column like "Score" does not say which round it is.
    return {index: number for number, index in enumerate(rounds, 1)} if len(rounds) > 1 else dict.fromkeys(rounds, 0)


def _is_a_name_and_a_figure(heads: list[str]) -> bool:
    """A heading may leave its first cell empty, and so may the row of someone who shares a place."""
    first, second, *_ = [*filter(None, heads), "", ""]
    is_a_name = not (_NUMBERED_HEADING.fullmatch(first) or _OF_NO_ROUND.fullmatch(first))
    return is_a_name and FIGURE.fullmatch(one_figure(second)) is not None


def row_in(cells: list[str], roster: Roster, columns: Columns | None) -> Typed:
    """Read a pasted row. A place or a number before the name is passed over, and an empty cell changes nothing."""
    named = (index for index, cell in enumerate(cells) if cell and not FIGURE.fullmatch(cell.rstrip(".=")))
    at = next(named, 0)
    if not (players := players_meant(cells[at], roster)):
        raise roster.unknown(cells[at])
    own = dict(enumerate(map(one_figure, cells[at + 1 :]), 1))
    texts = {columns[index]: text for index, text in own.items() if index in columns} if columns else own
    says_where = 0 not in texts if columns else len(own) > 1
    return Typed(cells[at], players, {number or 1: text or AS_IT_IS for number, text in texts.items()}, says_where)
