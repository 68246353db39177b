"""Reads `Prizes for U18` and `Prizes under 1600`, whose keys hold a value of their own."""

import re
from fractions import Fraction

from drawsheet.journal.names.figures import unambiguous
from drawsheet.journal.settings import day_values
from drawsheet.journal.settings.values import amounts
from drawsheet.model.categories import CategoryPrizes
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Scope, Setting
from drawsheet.model.text import masked, plain, shortened, unquote
from drawsheet.model.values import Money

KEY = re.compile(r"(?i)prizes? (?:for|(under|below)) (.+)")
_SCORE = re.compile(r"(?i)prizes? for [^:]* [0-9]+(?::[0-9]| : [0-9])")


def is_line(seen: str) -> bool:
    """Say whether a line sets such prizes. Its colon may stand between digits, but so may that of a team's score."""
    key = seen.partition(":")[0]
    return bool(KEY.fullmatch(key)) and ";" not in key and not _SCORE.match(seen)


def read(key: re.Match[str], value: str) -> Setting:
    under: Fraction | None = None
    if key[1] and (under := unambiguous(plain(key[2]))) is None:
        raise Refusal(f'"{shortened(key[2])}" is not a plain rating.', 'Write it like "Prizes under 1600: 15".', key[2])
    if not key[1] and ("," in masked(key[2]) or not unquote(key[2])):
        raise Refusal("A line of prizes is for one category.", "Give each category a line of its own.", key[2])
    prizes = CategoryPrizes("" if key[1] else unquote(key[2]), under)
    if not value:
        raise Refusal(f"{prizes.title} has no value.", "Write the amounts after the colon, like 20, 10.", key[0])
    try:
        return Setting(prizes.title, Scope.COMPETITION, prizes._replace(amounts=amounts(_amount)(value)))
    except Refusal as refusal:
        raise Refusal(f"{prizes.title}: {refusal.cause}", refusal.remedy, refusal.at) from None


def _amount(text: str) -> Money:
    if "%" in text:
        raise Refusal("These come on top of the fund, so they are no share of it.", "Write amounts, like 20, 10.", text)
    return day_values.money(text)
