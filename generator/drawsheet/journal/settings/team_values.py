"""Reads `Rubbers`, `Team score` and the `Squad` lines."""

import re
from typing import NamedTuple

from drawsheet.journal.settings.values import misfit, one_of, several, whole
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.rubbers import Turn
from drawsheet.model.settings import Scope, Setting
from drawsheet.model.sides import people_in
from drawsheet.model.text import fold, is_quoted, masked, plain, shortened, split_fields, unquote

# A team called Squad Goals has results too, in which a score comes before the colon or after it.
_SQUAD_LINE = re.compile(
    r"(?i)squad (?![^:]*(?:[0-9] ?- ?[0-9]+ | beat | drew ))[^:;]{1,170}:(?! ?[0-9]+(?: ?[-:.,]|$| ))"
)
_SQUAD_KEY = re.compile(r"(?i)squad (.+)")
_LETTERS = re.compile(r"([a-m]) ?(?:-| v ) ?([n-z])")
_KINDS = {"singles": Turn(is_doubles=False), "doubles": Turn(is_doubles=True)}
_LIKE = 'Write it like "Squad Crown A: Dave, Pete, Sue".'


class Squad(NamedTuple):
    team: str
    names: tuple[str, ...]


team_score = one_of({"rubbers": "rubbers", "games": "games"})


def order_of_play(text: str) -> tuple[Turn, ...]:
    if fold(text) == "none":
        return ()
    if text[:1].isdigit():
        return (Turn(),) * whole(1, limits.RUBBERS)(text)
    order = several(_turn)(plain(text))
    if len(order) > limits.RUBBERS:
        raise misfit(text, f"Give at most {limits.RUBBERS} rubbers.")
    return order


def _turn(text: str) -> Turn:
    if found := _LETTERS.fullmatch(fold(text)):
        return Turn((found[1].upper(), found[2].upper()), is_doubles=False)
    if fold(text) not in _KINDS:
        raise misfit(text, "Give a number, or the order of play like: A-X, B-Y, doubles, A-Y, B-X")
    return _KINDS[fold(text)]


def is_squad_line(seen: str) -> bool:
    return _SQUAD_LINE.match(seen) is not None


def is_squad_key(key: str) -> bool:
    return _SQUAD_KEY.fullmatch(key) is not None


def members_in(value: str) -> list[str]:
    """List the names of a squad's line without checking them."""
    return [unquote(each) for each in split_fields(value, ",;") if each]


def read_squad(key: str, value: str) -> Setting:
    names = tuple(map(_member, filter(None, split_fields(value, ",;"))))
    if not names:
        raise Refusal("The squad has nobody in it.", _LIKE, key)
    return Setting("Squad", Scope.COMPETITION, Squad(unquote(key.partition(" ")[2].strip()), names))


def _member(text: str) -> str:
    name = unquote(text)
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise Refusal(f'"{shortened(text)}" is no name: a name has 1 to 80 characters.', _LIKE, text)
    if people_in(name)[1:] or (not is_quoted(text) and re.search(r"(?:^| )(?:and|&) ", masked(text))):
        raise Refusal(f'"{shortened(name)}" is more than one person.', "Put a comma between the names.", text)
    return name
