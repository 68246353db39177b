"""Takes a short cut through the lines that make up nearly all of a file, where only one reading is possible."""

import re
from functools import lru_cache

from drawsheet.journal.grammar.figures import read_figure
from drawsheet.journal.grammar.scores import Verb, settle
from drawsheet.journal.settings.day_values import when
from drawsheet.model.entries import Draw, Entry, Figure, Figures, Pair, Plan, Pool, Result, Start, Which
from drawsheet.model.outcome import Duel, Score
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Partners, Side

_KEYWORDS = ("pair ", "start ", "plan ", "score ", "draw ", "Pool ")
_SETS = r"[0-9]{1,9}-[0-9]{1,9}(?: [0-9]{1,9}-[0-9]{1,9}){0,20}"
NAMES_AND_SCORE = rf"([^ ]++(?: [^ ]++)*?) ({_SETS}|beat) (.+)"
_RESULT = re.compile(rf"(?:M([0-9]{{1,6}}) )?(?:({_SETS})|{NAMES_AND_SCORE})")
_DRAW = re.compile(r"draw (.+?) v (.+)")
_POOL = re.compile(r"Pool ([A-Z]{1,3}): (.+)")
_FIGURE = re.compile(r"score round ([1-9][0-9]?): ([^,]+) ([0-9]{1,6})")
_TABLE = r"(?:table|court|board|pitch) (?P<table>[1-9][0-9]{0,2}|(?<=board )[1-9][0-9]{3})"
_WHEN = r"(?P<when>[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2})"
_ARRANGED = re.compile(
    r"(?P<keyword>pair|start|plan) M(?P<number>[0-9]{1,6}) (?P<first>.+?) v (?P<second>[^,]+)"
    rf"(?:, {_WHEN})?(?:, {_TABLE})?"
)
# Every save replays the same lines, and finding where a result's first name ends is the slowest part of reading it.
_as_result = lru_cache(maxsize=4096)(_RESULT.fullmatch)


def read_usual(text: str, roster: Roster) -> Entry | None:
    """Give the same entry as `read_entry` would, or None if the line needs that closer look."""
    if roster.has_odd_name_in(text):
        return None
    if text.startswith(_KEYWORDS):
        return _by_keyword(text, roster)
    if not (found := _as_result(text)):
        return None
    number = int(found[1]) if found[1] else None
    if found[2]:
        return None if number is None else Result(Which(number), usual_outcome(found[2]))
    sides = _sides(found[3], found[5], roster)
    return Result(Which(number, sides), usual_outcome(found[4])) if sides else None


def _by_keyword(text: str, roster: Roster) -> Entry | None:
    if found := _ARRANGED.fullmatch(text):
        sides = _sides(found["first"], found["second"], roster)
        return _arranged(found, Which(int(found["number"]), sides)) if sides else None
    if found := _FIGURE.fullmatch(text):
        player = roster.named(found[2])
        return Figures((Figure(player, int(found[1]), read_figure(found[3])),)) if player else None
    if found := _DRAW.fullmatch(text):
        first, second = roster.named(found[1]), roster.named(found[2])
        return Draw((first, second)) if first and (second or found[2] == "bye") and first is not second else None
    if found := _POOL.fullmatch(text):
        seats = dict.fromkeys(filter(None, map(roster.named, typed := found[2].split(", "))))
        return Pool(found[1], tuple(seats)) if len(seats) == len(typed) else None
    return None


def _arranged(found: re.Match[str], which: Which) -> Entry | None:
    keyword, table = found["keyword"], int(found["table"]) if found["table"] else None
    if found["when"]:
        return Plan(which, *when(found["when"]), table) if keyword == "plan" else None
    if keyword == "pair":
        return Pair(which, table)
    # Without a table, the end of a start's second name could be read as one.
    return Start(which, table) if keyword == "start" and table else None


def _sides(one: str, other: str, roster: Roster) -> tuple[Side, Side] | None:
    first, second = roster.named(one), roster.named(other)
    if first and second:
        return None if first is second else (first, second)
    return sides_with_partners(one, other, roster) if roster.partners_change else None


def sides_with_partners(one: str, other: str, roster: Roster) -> tuple[Side, Side] | None:
    """Find two sides, each of one full name or of several like "Ana / Bo", in which nobody is named twice."""
    first, second = _side(one, roster), _side(other, roster)
    if not (first and second):
        return None
    players = first.players + second.players
    return (first, second) if len(set(players)) == len(players) else None


def _side(text: str, roster: Roster) -> Side | None:
    if player := roster.named(text):
        return player
    players = tuple(filter(None, map(roster.named, typed := text.split("/"))))
    return Partners(players) if len(players) == len(typed) else None


@lru_cache(maxsize=4096)
def usual_outcome(text: str) -> Duel:
    if text == "beat":
        return settle(Verb.BEAT, Duel(None))
    pairs = (score.split("-") for score in text.split())
    return settle(None, Duel(None, tuple(Score(int(first), int(second)) for first, second in pairs)))
