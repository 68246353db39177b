"""The settings of lives say how many each player has, when matches are paired and when the phase ends."""

import re
from typing import NamedTuple

from drawsheet.formats.options import Pairing, read_pairing
from drawsheet.journal.settings.values import misfit, or_none, whole, words
from drawsheet.model import limits
from drawsheet.model.settings import Changes, Option


class EndingLength(NamedTuple):
    length: int
    players: int


def _switch(text: str) -> int:
    size = whole(2, limits.PLAYERS)(text)
    if size & (size - 1):
        raise misfit(text, "Write a power of two, like 8 or 16.")
    return size


def _ending_length(text: str) -> EndingLength:
    found = re.fullmatch(r"([1-9][0-9]{0,3}) from ([1-9][0-9]{0,3})(?: players)?", words(text))
    if not found:
        raise misfit(text, 'Write it like "9 from 6 players".')
    return EndingLength(int(found[1]), int(found[2]))


LIVES_EACH = Option("Lives", whole(1, 20), 2, Changes.DRAW)
SWITCH = Option("Switch", or_none(_switch), None, Changes.CUT)
PAIRING = Option("Pairing", read_pairing, Pairing(), Changes.MATCHES)
ENDING_LENGTH = Option("Ending length", or_none(_ending_length), None)
