"""Recognises a private detail: an e-mail address, a phone number or a date of birth.

Pages may be published, so no field of a player shows one. There is no way to overrule that, which is why the patterns
spare the numbers that real names hold: "Schalke 04", "TSV 1860", "1400-1599" and "Class of 2025/2026".
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from drawsheet.model import limits
from drawsheet.model.sides import Player, people_in, together
from drawsheet.model.text import in_words, plain, tidy

EMAIL, PHONE, BIRTHDAY = "an e-mail address", "a phone number", "a date of birth"

# No page shows these two fields, and a rating officer needs them as they are.
_NEVER_SHOWN = ("id", "born")
# No sport rates anyone this high, but a phone number without its first zero reads as a rating.
_LEAST_PHONE_NUMBER = 1_000_000
_HIGHEST_RATING = 3000

_MAY_HOLD_ONE = re.compile(r"(?i)[@＠]|[(\[]at[)\]]|[0-9].*[0-9].*[0-9]")
_IN_ADDRESS = r"""[^\s@＠,;/<>()\[\]"]"""
# Few files hold any private detail, so the long patterns are compiled only when they are first used.
_EMAIL = (
    rf"(?i)(?<!{_IN_ADDRESS}){_IN_ADDRESS}++(?:[@＠]| @ | ?[(\[]at[)\]] ?)"
    rf"(?:[\w-]++\.[^\W\d]{{2}}|[\w-]++\.[\w-]++\.|gmail|hotmail|outlook|yahoo|icloud|gmx){_IN_ADDRESS}*+"
)
_DAY, _MONTH, _YEAR = r"(?:[12][0-9]|3[01]|0?[1-9])", r"(?:1[0-2]|0?[1-9])", r"(?:19|20)[0-9]{2}"
_MONTH_NAME = (
    r"(?:jan(?:uary?|vier|v)?|ene(?:ro)?|feb(?:ruary?|rero)?|f[eé]v(?:rier|r)?|mar(?:ch|s|zo)?|m[aä]rz|apr(?:il)?"
    r"|a[vb]r(?:il)?|ma[iy]|mayo|jun(?:e|io?)?|juin|jul(?:y|io?)?|juil(?:let)?|aug(?:ust)?|ao[uû]t|ago(?:sto)?"
    r"|sep(?:t|tember|ti?embre)?|o[ck]t(?:ober|obre|ubre)?|nov(?:ember|i?embre)?|d[eé][cz](?:ember|embre)?"
    r"|dic(?:iembre)?)\.?"
)
_DATES = (
    rf"{_YEAR}(?P<a>[-./]){_MONTH}(?P=a){_DAY}",
    rf"{_DAY}(?P<b>[-./]|\. ){_DAY}(?P=b)(?:{_YEAR}|[0-9]{{2}})",
    rf"{_DAY}(?:st|nd|rd|th|er|\.)?(?: of | de |[-/ ])?{_MONTH_NAME}(?:(?: de |, |[-/ ])?{_YEAR}|[-/][0-9]{{2}})",
    rf"\b{_MONTH_NAME} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
)
# A spreadsheet puts midnight after a date.
_DATE = rf"(?i)(?<![0-9])(?<![0-9][-./])(?:{'|'.join(_DATES)})(?:[ T]0?0:00(?::00)?)?(?![-./]?[0-9])"
_DIGITS = r"(?:\(?\+ ?|\(|(?<![^\W\d])(?<![0-9])|(?=0|[0-9]{9}))[0-9]++(?:(?:[ ().-]{1,3}| ?/ ?)[0-9]++)*+"
_SHORT_PHONE = r"[(+]*0.*|\(?\+.*|[0-9]{8}|[0-9]{2}(?:[ .-][0-9]{2}){3}|[0-9]{3}[-.][0-9]{4}"
_LABEL = r"(?:\b(?:tel|phone|mob(?:ile)?|cell|handy|e-?mail|mail(?:to)?|dob|born|geb)\b[.:= ]*)?"
_GAP = "\0"
_AROUND_GAP = rf"(?i)[-,;:|/ ]*[(\[<]?{_LABEL}{_GAP}[)\]>]?[-,;:|/]*"


def kinds_in(text: str) -> list[str]:
    """Gives the kinds of private detail that the text holds, in words."""
    return list(dict.fromkeys(_with_gaps(text)[1]))


def without_details(text: str, stand_in: str = "") -> str:
    """Takes out each detail with its brackets. `stand_in` replaces a name, or half a pair, of which nothing is left."""
    gapped, kinds = _with_gaps(text)
    if not kinds:
        return text
    public = together(filter(None, (_closed_up(half) or stand_in for half in people_in(gapped))))
    # Two numbers that a detail stood between may now read as one.
    return without_details(public, stand_in)


def held_by(player: Player) -> str:
    """Says which private details a page would show of this player. It is empty if there are none."""
    kinds = [kind for text in _shown(player) for kind in _with_gaps(text)[1]]
    if _is_rated_by_phone(player):
        kinds.append(PHONE)
    return in_words(dict.fromkeys(kinds)) if kinds else ""


def take_from(player: Player) -> None:
    """Clear the private details from every field but the name, which cannot simply be left empty."""
    player.club = without_details(player.club or "") or None
    player.start_number = without_details(player.start_number or "") or None
    player.rating = None if _is_rated_by_phone(player) else player.rating
    player.aliases = tuple(filter(None, map(without_details, player.aliases)))
    details = {key: value if key in _NEVER_SHOWN else _list_without(value) for key, value in player.details.items()}
    player.details = {key: value for key, value in details.items() if value}


def _list_without(text: str) -> str:
    """Take the private details out of a list, keeping the commas between the categories on either side of one."""
    return without_details(", ".join(filter(None, map(_closed_up, _with_gaps(text)[0].split(", ")))))


def _closed_up(gapped: str) -> str:
    return tidy(re.sub(_AROUND_GAP, " ", gapped)).strip("-,;:|/ ") if _GAP in gapped else gapped


def _shown(player: Player) -> Iterator[str]:
    details = [value for key, value in player.details.items() if key not in _NEVER_SHOWN] if player.details else []
    return filter(None, (player.name, player.club, player.start_number, *player.aliases, *details))


def _is_rated_by_phone(player: Player) -> bool:
    return player.rating is not None and abs(player.rating.numerator) >= _LEAST_PHONE_NUMBER * player.rating.denominator


@lru_cache(maxsize=2 * limits.PLAYERS)
def _with_gaps(text: str) -> tuple[str, tuple[str, ...]]:
    """Gives the text with a gap for each detail, and the kind of each."""
    if not _MAY_HOLD_ONE.search(plain(text)):
        return text, ()
    kinds = []
    for kind, pattern in ((EMAIL, _EMAIL), (BIRTHDAY, _DATE), (PHONE, _DIGITS)):
        # Working from the right, a gap moves nothing that is still to come.
        for found in reversed([*re.finditer(pattern, plain(text))]):
            if kind != PHONE or _is_phone_number(found[0]):
                text = text[: found.start()] + _GAP + text[found.end() :]
                kinds.append(kind)
    return text, tuple(kinds)


def _is_phone_number(run: str) -> bool:
    groups = re.findall("[0-9]+", run)
    digits = sum(map(len, groups))
    if digits < 7:
        return False
    if re.fullmatch(_SHORT_PHONE, run):
        # "800-1200" is a band of ratings.
        return not re.fullmatch(r"[1-9][05]0-1[0-9](?:[05]0|[49]9)", run)
    # Years and ratings come in twos, perhaps beside the number of a team.
    long = [each for each in groups if len(each) > 2]
    are_years = len(groups) - len(long) < 2 and all(len(each) == 4 and int(each) <= _HIGHEST_RATING for each in long)
    is_decimal = re.fullmatch(r"[0-9]{1,4}\.[0-9]+", run)
    return digits >= 8 and not (are_years or is_decimal or " / " in run)
