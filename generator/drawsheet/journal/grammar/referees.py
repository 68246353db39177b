"""Reads `Referees: Ann, Bob`, which says who takes the matches, and `referee M3: Ann`, which says who takes one."""

import re
from collections.abc import Callable

from drawsheet.journal.settings.values import misfit
from drawsheet.model import limits, private
from drawsheet.model.entries import Referee, Which
from drawsheet.model.problems import Refusal
from drawsheet.model.referees import REFEREE_WORDS, Referees
from drawsheet.model.sides import NONE, Player
from drawsheet.model.text import fold, is_quoted, masked, split_fields, unquote

_MOST_NAMED = 200
_THE_PLAYERS = {"players", "teams"}
_WORD = "|".join(REFEREE_WORDS.values())
_LINE = re.compile(rf"(?i)({_WORD}) ([^:]+?) ?: ?(.*)")
_BY_NUMBER = re.compile(rf"(?:{_WORD}) [Mm][0-9]+ ?:")


def read_referees(word: str, text: str) -> Referees:
    fields = [*filter(None, split_fields(text, ",;"))]
    keywords = {fold(each).rstrip(".") for each in fields} & {NONE, *_THE_PLAYERS}
    if not fields or (keywords and fields[1:]):
        raise misfit(text, 'Write names with commas between them, or else "players" or "none" alone.')
    if keywords:
        return Referees(word, are_players=NONE not in keywords)
    if len(fields) > _MOST_NAMED:
        raise misfit(text, f"Give at most {_MOST_NAMED} names.")
    # A phone number that follows a name after a comma is not one more referee.
    names = (name for name in map(_name, fields) if private.without_details(name))
    return Referees(word, tuple({fold(name): name for name in names}.values()))


def _name(text: str) -> str:
    if not 0 < len(name := unquote(text).strip()) <= limits.NAME_CHARACTERS:
        raise misfit(text, f"A name has 1 to {limits.NAME_CHARACTERS} characters.")
    return name


def is_referee_line(text: str) -> bool:
    """Say whether a line in a list of players is this entry. With a capital letter, it has always been a name."""
    return _BY_NUMBER.match(text) is not None


def read_referee(text: str, read_match: Callable[[str], Which]) -> Referee | None:
    """Read a `referee` line. Any other line gives None."""
    if not (found := _LINE.fullmatch(masked(text))):
        return None
    word, which, typed = fold(found[1]), read_match(text[slice(*found.span(2))]), text[found.start(3) :]
    if not typed:
        raise Refusal(f"The line does not say who the {word} is.", f"Write it like: {word} M3: Ann")
    if fold(typed).rstrip(".") == NONE:
        return Referee(which, None, word)
    return Referee(which, Player(_name(typed)), word, is_exact=is_quoted(typed))
