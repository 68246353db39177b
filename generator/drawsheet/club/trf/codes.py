"""Translates between FIDE's codes for pairing systems and tie-breaks and Drawsheet's names for them."""

import re
from typing import NamedTuple

from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened
from drawsheet.ranking.tiebreaks import TIEBREAKS

PROGRAM = "Drawsheet"
_FIDE_TIEBREAKS = {
    "head-to-head": "DE",
    "wins": "WIN",
    "buchholz": "BH",
    "buchholz cut 1": "BH/C1",
    "buchholz median": "BH/M1",
    "sonneborn-berger": "SB",
    "progressive": "PS",
    "koya": "KS",
    "black games": "BPG",
    "average rating": "ARO",
}
TIEBREAK_CODES = {name: _FIDE_TIEBREAKS.get(name, "OTHER_" + re.sub("[ -]", "_", name.upper())) for name in TIEBREAKS}
"""FIDE asks that a tie-break which it does not define begins with OTHER_."""
_TIEBREAK_NAMES = {code: name for name, code in TIEBREAK_CODES.items()}

_DUTCH = re.compile("FIDE_DUTCH(?:_202[56])?")
_ROUND_ROBIN = re.compile("(?:FIDE|BERGER|CUSTOM)_(DOUBLE)?ROUNDROBIN(?:_G([1-9][0-9]?))?")
_ROUND_ROBIN_IN_WORDS = re.compile(r"(?i)robin|berger|all.play.all|\brr\b|rundenturnier|toutes.rondes|girone|\bliga\b")
_OTHERS = {
    "team": "a team event",
    "baku": "a Swiss with the Baku acceleration",
    "acc[eé]l[eé]r": "an accelerated Swiss",
    "dubov": "a Swiss by the Dubov system",
    "burstein": "a Swiss by the Burstein system",
    r"\blim\b": "a Swiss by the Lim system",
    "double.?swiss": "a double Swiss",
    "dutch_2017": "a Swiss by the Dutch rules of 2017",
    "scheveningen": "a Scheveningen event",
    "schiller": "a Schiller event",
    "amalfi": "a Swiss by the Amalfi system",
    "keizer": "a Keizer event",
    "knock": "a knockout",
}
_ONLY = "Drawsheet takes a Dutch Swiss or a round robin of single players."


class System(NamedTuple):
    is_round_robin: bool = False
    legs: int = 1
    is_fide: bool = True


def tiebreak_named(code: str) -> str | None:
    """Give our name for a FIDE tie-break. Earlier editions of the codes wrote BH/C1 as BH-C1 or BH#C1."""
    return _TIEBREAK_NAMES.get(re.sub("[-#]", "/", code.upper()))


def system_coded(code: str, program: str) -> System:
    """Read record 192. A custom Swiss is known only if Drawsheet paired it."""
    code = code.upper()
    if _DUTCH.fullmatch(code):
        return System()
    if found := _ROUND_ROBIN.fullmatch(code):
        return System(True, 2 if found[1] else int(found[2] or 1))
    if code == "CUSTOM_SWISS" and program == PROGRAM:
        return System(is_fide=False)
    raise not_paired(_other_system(code) or "an event with a pairing system of its own", code)


def system_described(words: str) -> System:
    """Read record 092, which is free text."""
    if other := _other_system(words):
        raise not_paired(other, words)
    if _ROUND_ROBIN_IN_WORDS.search(words):
        return System(True, 2 if re.search("(?i)doub?le|dop|doble", words) else 1)
    return System()


def _other_system(text: str) -> str | None:
    return next((what for sign, what in _OTHERS.items() if re.search(sign, text, re.I)), None)


def not_paired(what: str, sign: str) -> Refusal:
    return Refusal(
        f'This is the report of {what} ("{shortened(sign)}").',
        f"{_ONLY} To go on with it as one of those, remove the lines that say otherwise.",
    )
