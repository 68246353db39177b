"""Puts results as newspapers, websites and chats write them into the file's own words.

This is tried only on a line that cannot be read as it stands, so it changes the meaning of no other line.
"""

import re
from datetime import time

from drawsheet.journal.names.list_marks import mark_of
from drawsheet.model.roster import Roster
from drawsheet.model.text import masked

_SCORE = r"[0-9]{1,3} ?[-:] ?[0-9]{1,3}"
_SET = rf"\[?{_SCORE}\]?(?:\([0-9]+\))?"
_SETS = rf"{_SET}(?:,? {_SET})*"
_DOTTED_TIME = re.compile(r"([01]?[0-9]|2[0-3])[.h]([0-5][0-9]) ")
# Most files never need the patterns below, so each is compiled only when it is first used.
_SLASHED = r"(?<![^ (,])(?!1/2\b)([0-9]{1,2})/([0-9]{1,2})(?![^ ),.(])"
_LOSERS_POINTS = r"(?<=[ (])-?[0-9]{1,2}(?:, ?-?[0-9]{1,2}){1,6}(?=\)|\.?$)"
_EXTRA_TIME = r"(?i),? \(?(?:a\.?e\.?t\.?|after extra time|n\. ?v\.)\)?(?![^ ,])"
_PENALTIES = r"(?:on )?(?:pen(?:s|alties|alty)?\.?|p\.?|pso|i\. ?e\.|t\.?a\.?b\.?)"
_SHOOT_OUT = rf"(?i),? \(?(?:({_SCORE}) {_PENALTIES}(?: ({_SCORE}))?|{_PENALTIES}:? ({_SCORE}))\)?(?![^ ,])"
_PART_SCORES = (
    rf"(?i) \((?:h\.?t\.?:? |half[- ]?time:? )?({_SETS})(?: h\.?t\.?)?\)|,? (?:h\.?t\.?|half[- ]?time):? {_SCORE}"
)
_VERB_THEN_SCORE = rf"(?i) (lost|won|drew) ({_SETS}) (?:to|against|with|v) (.+)"
_LOST_TO = rf"(?i)((?:correct )?(?:m[0-9]+ )?)(.+?) (?:lost|loses) (?:to|against) (.+?)(?:,? ({_SETS}))?(,.*|\.)?"
_BEAT = r"(?i) (?:defeats|defeated|(?:won|wins) against) "
_LONGEST = 500
_GAME = 11


def time_in_report(text: str, roster: Roster) -> time | None:
    """Read the 20.00 of "20.00 Dee 2-1 Ana" as a time, unless it is part of a name."""
    mark = mark_of(text)
    found = _DOTTED_TIME.match(mark.rest if mark else text)
    return time(int(found[1]), int(found[2])) if found and not roster.with_words(found[0]) else None


def reworded(text: str) -> str:
    """Put a reported result into the file's own words. Text that needs no change comes back as it is."""
    if len(text) > _LONGEST:
        return text
    if mark := mark_of(text):
        text = mark.rest
    if found := _DOTTED_TIME.match(text):
        text = text[found.end() :]
    if masked(text).count('"') == text.count('"'):
        # With no quoted name to protect, dashes can be made plain.
        text = masked(text)
    text = re.sub(_SLASHED, r"\1-\2", text)
    text = re.sub(_LOSERS_POINTS, _as_games, text)
    text, extra_times = re.subn(_EXTRA_TIME, "", text)
    text, penalties = _without_shoot_out(_without_part_scores(text))
    text = re.sub(_VERB_THEN_SCORE, _score_last, text)
    text = _winner_first(re.sub(_BEAT, " beat ", text))
    marks = ["aet" if extra_times else "", f"penalties {penalties}" if penalties else ""]
    return ", ".join([text, *filter(None, marks)])


def _as_games(found: re.Match[str]) -> str:
    """Spell out table tennis games that are given by the loser's points alone, with a minus for a game lost."""
    games = []
    for points in found[0].replace(" ", "").split(","):
        low = abs(int(points))
        high = max(_GAME, low + 2)
        games.append(f"{low}-{high}" if points.startswith("-") else f"{high}-{low}")
    return " ".join(games)


def _pairs(text: str) -> list[tuple[int, int]]:
    return [(int(one), int(other)) for one, other in re.findall("([0-9]+) ?[-:] ?([0-9]+)", text)]


def _without_part_scores(text: str) -> str:
    """Drop a half-time score. Sets behind a total, as in "3-1 (11-9, 9-11, 11-5, 11-7)", take the total's place."""
    found = re.search(_PART_SCORES, text)
    totals = list(re.finditer(_SCORE, text[: found.start()])) if found else []
    if not (found and totals):
        return text
    total, parts, rest = totals[-1], _pairs(found[1] or ""), text[found.end() :]
    first, second = _pairs(total[0])[0]
    if all(one <= first and other <= second for one, other in parts):
        return text[: found.start()] + rest
    if (sum(one > other for one, other in parts), sum(one < other for one, other in parts)) == (first, second):
        return text[: total.start()] + found[1] + text[total.end() : found.start()] + rest
    if first == second and len(parts) == 1:
        return f"{text[: found.start()]}{rest}, tiebreak {found[1]}"
    return text


def _without_shoot_out(text: str) -> tuple[str, str]:
    found = re.search(_SHOOT_OUT, text)
    if not found:
        return text, ""
    # "5-3 pen. 1-1" and "1-1 pen. 5-3" are the same: the match is the level one.
    *match, shoot_out = sorted(filter(None, found.groups()), key=lambda score: len(set(*_pairs(score))))
    return " ".join([text[: found.start()], *match]) + text[found.end() :], shoot_out


def _score_last(found: re.Match[str]) -> str:
    verb = {"lost": "lost to", "won": "beat", "drew": "drew"}[found[1].casefold()]
    return f" {verb} {found[3].removesuffix('.')} {found[2]}"


def turned(score: str) -> str:
    """Give the same score from the other side: "1-3" becomes "3-1"."""
    return re.sub("([0-9?]+) ?[-:] ?([0-9?]+)", r"\2-\1", score)


def winners_first(score: str) -> str:
    """Put the winner's numbers first, since people say both "lost 1-3" and "lost 3-1"."""
    is_behind = sum((one > other) - (one < other) for one, other in _pairs(score)) < 0
    return turned(score) if is_behind or " ?" in score else score


def _winner_first(text: str) -> str:
    found = re.fullmatch(_LOST_TO, text)
    if not found:
        return text
    before, loser, winner, sets, marks = found.groups("")
    # Only a retirement's score may favour the loser.
    sets = turned(sets) if "ret" in marks.lower() else winners_first(sets)
    return f"{before}{winner} beat {loser} {sets}".rstrip() + marks
