"""Reads `Stats: PR mean low`, which declares figures, and `stat M3 Ana: PR 4.2`, which records them."""

import re

from drawsheet.journal.grammar.shapes import MATCH_NUMBER
from drawsheet.journal.settings.values import misfit, number, several
from drawsheet.model.entries import Stat, Which
from drawsheet.model.outcome import Number
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Fit, Names, the_one
from drawsheet.model.sides import NONE, Partners
from drawsheet.model.stats import Statistic, Summary
from drawsheet.model.text import fold, masked, plain, shortened, split_fields, unquote

EXAMPLES = {"stat": "stat M3 Ana: PR 4.2, 180s 2"}
_LIKE = f"Write it like: {EXAMPLES['stat']}"
_DECLARED = re.compile(r'(?i)([^:;"#=]{1,40}?) (mean|total|best)(?: (low|high))?\.?')
# A colon between digits is in the score or the time of someone called Stat.
_LINE = re.compile(r"(?i)stat ([^:]+?) ?(?:(?<![0-9])(?<![0-9] ):|:(?! ?[0-9]+(?![^ ,.]))) ?(.+)")
_FIGURE = re.compile(r"(.+?)(?: ?[=:] ?| )([^ ]+?)\.?")


def read_statistics(text: str) -> tuple[Statistic, ...]:
    declared = several(_statistic)(plain(text))
    _check_once([each.name for each in declared])
    return declared


def _statistic(text: str) -> Statistic:
    if not (found := _DECLARED.fullmatch(text)):
        remedy = 'Give a short name, then "mean", "total" or "best", and "low" if less is better'
        raise misfit(text, f"{remedy}: PR mean low, 180s total.")
    return Statistic(found[1], Summary(fold(found[2])), fold(found[3] or "") == "low")


def is_stat(text: str, names: Names) -> bool:
    """Say whether a line in a list of players records figures, and is not one more name."""
    found = _LINE.fullmatch(masked(text))
    return bool(
        found
        and re.search(r"(?:[0-9]|none)\.?$", text)
        and names.find(MATCH_NUMBER.sub("", text[slice(*found.span(1))], 1)).players
    )


def read_stat(text: str, names: Names) -> Stat | None:
    """Read a `stat` line. Any other line gives None."""
    if not (found := _LINE.fullmatch(masked(text))):
        return None
    who = text[slice(*found.span(1))]
    numbered = MATCH_NUMBER.match(who) if names.find(who).fit is not Fit.FULL_NAME else None
    match, who = (int(numbered[1]), who[numbered.end() :]) if numbered else (None, who)
    if not who:
        raise Refusal("The line does not say whose figures these are.", _LIKE)
    is_shared = names.partners_change and names.find(who).fit is not Fit.FULL_NAME
    players = tuple(dict.fromkeys(the_one(each, names) for each in (split_fields(who, "/") if is_shared else [who])))
    figures = tuple(map(_figure, filter(None, split_fields(plain(text[found.start(2) :]), ",;"))))
    if not figures:
        raise Refusal("The line has no figures.", _LIKE)
    _check_once([name for name, _ in figures])
    if players[1:]:
        return Stat(Which(match, (Partners(players),)), figures)
    return Stat(Which(match, players), figures, players[0].person_meant(unquote(who)))


def _figure(text: str) -> tuple[str, Number | None]:
    if not (found := _FIGURE.fullmatch(text)):
        remedy = "Write numbers like 4.2 and 1000, each after its name." if text.isdigit() else _LIKE
        raise Refusal(f'"{shortened(text)}" is not a name with its figure.', remedy, text)
    return found[1], None if fold(found[2]) == NONE else number(found[2])


def _check_once(names: list[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f'"{shortened(name)}" is in the line twice.', "Give each figure once.", name)
        seen.add(fold(name))
