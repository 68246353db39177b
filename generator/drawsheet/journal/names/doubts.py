"""Recognises lines that get pasted into a list of players and are probably not players."""

import re
from contextlib import suppress
from functools import lru_cache

from drawsheet.model import limits
from drawsheet.model.text import is_quoted, plain, shortened, split_fields, tidy

RESERVES = re.compile(
    r"(?i)\W*(?:reserves?(?: list)?|wait(?:ing)?[- ]?list|stand-?by|subs|substitutes|maybes?|not (?:playing|coming)"
    r"|can'?t (?:make it|come|play)|ersatz|warteliste|rempla[cç]ants|liste d'attente|suplentes|lista de espera)\W*"
)
"""The names under such a heading are not in the event."""

_STREET = r"[0-9]{1,4}[a-z]?,? (?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive)\b"
_ADDRESS = rf"(?i)https?://|\bwww\.|^{_STREET}|^[0-9]{{1,4}},? rue |(?:stra(?:ß|ss)e|str\.) [0-9]{{1,3}}\b"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = rf"[0-9]{{1,4}}([./-])[0-9]{{1,2}}\1[0-9]{{2,4}}|[0-9](?:st|nd|rd|th)? {_MONTH},? 20[0-9]{{2}}"
_WEEKDAY = rf"(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (?:[0-9]{{1,2}}(?:st|nd|rd|th)? {_MONTH}|{_MONTH} [0-9])"
_CLOCK = r"\b[0-9]{1,2}(?::[0-9]{2}\b|(?:\.[0-9]{2})? ?[ap]m\b)"
_HEADING = re.compile(
    r"(?i):[*_]*$|^([-=~_*])\1+ .* \1+$|^\*[^*]+\*$|^(?:round|week|day|group|pool|division) (?:[0-9]+|[a-h])$"
    r"|^(?:reserves|reserve list|wait(?:ing)?[- ]?list)$"
)
# These patterns are compiled only when a name first needs them, which in most lists none does.
_KINDS = {
    "a ruled line": r"^[!-/:-@\[-`{-~ ─-▟…•·]{3,}$",
    "an empty place": r"(?i)^(?:[0-9]{1,4}[.)]|[-*•]|tb[acd]|\?+)$",
    "a heading": _HEADING.pattern,
    "an address": _ADDRESS,
    "a date or a time": rf"(?i){_DATE}|{_WEEKDAY}|{_CLOCK}",
    "a setting that does not exist": r"^[^\W\d][^:]{0,39}(?:: \S|:\w+$)|^[^\W\d][\w ]+ = \S|^[a-z]\w+=\S",
    "a result that cannot be read": (
        r". (?:vs?\.?|beats?|bt\.?|def\.?|defeat(?:s|ed)|lost to|drew with|w/o) .|. - .+ [0-9Xx=]$"
        r"|[^\W\d] [0-9]{1,2}-[0-9]{1,2} [A-ZÀ-Þ]"
        r"|. [0-9]{1,3}(?:[/x]|, ?-?)[0-9]{1,3}\b|^\D+ [0-9]{1,2},? [^\W\d]\D+ [0-9]{1,2}$"
    ),
    "a remark": r"^\([^()]+\)$|\((?:maybe|late|tbc|reserve|if|not|only|paid|until|after)\b|\s\+ ?[1-9]$",
}
# Names have small words too ("van der", "of the"), but not these.
_SENTENCE_WORDS = frozenset(
    "is are was will would might can cannot must should please bring need needs who what when your you we "
    "starts start come comes coming pay sorry thanks anyone everyone".split()
)
# Nearly every name is like this, and the patterns above are slow for a list of thousands.
_PLAIN_NAME = re.compile(r"[A-ZÀ-Þ][a-zß-ž]*(?: (?:O'|Mc)?[A-ZÀ-Þ][a-zß-ž]+(?:-[A-Z][a-z]+)?)?(?: ?[0-9]{1,4})?(?:;|$)")
_WORD = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=limits.PLAYERS)
def doubt_about(line: str) -> str | None:
    """Say what a line of a list, without its list mark, looks like instead of a player. Quotes end all doubt."""
    if _PLAIN_NAME.match(line) and not _HEADING.search(line.partition(";")[0]):
        return None
    name = split_fields(tidy(line.replace("\t", ";")), ";")[0]
    return None if is_quoted(name) or is_quoted(split_fields(name, ",")[0]) else _looks_like(plain(name))


def is_address(text: str) -> bool:
    """Say whether the text is a web or street address. E-mail addresses are left to `model/private.py`."""
    return re.search(_ADDRESS, text) is not None


def garbling_in(text: str) -> str | None:
    """Say what the text was meant to be, if UTF-8 has been read as Windows-1252 at some time."""
    with suppress(UnicodeError):
        if not text.isascii():
            return f'"{shortened(text)}" is garbled, and was probably "{shortened(text.encode("cp1252").decode())}".'
    return None


def in_doubt(name: str, kind: str) -> str:
    return f'"{shortened(name, 80)}" looks like {kind}'


def _looks_like(name: str) -> str | None:
    if kind := next((kind for kind, pattern in _KINDS.items() if re.search(pattern, name)), None):
        return kind
    words = _WORD.findall(name)
    small = [word for word in words if word.islower()]
    is_sentence = (
        (len(words) >= 3 and not _SENTENCE_WORDS.isdisjoint([*small, words[0].lower()]) and len(small) >= 2)
        or (len(small) >= 3 and name.endswith((".", "?", "!")))
        or (len(small) >= 5 and " / " not in name and not name.islower())
    )
    return "a sentence" if is_sentence else None
