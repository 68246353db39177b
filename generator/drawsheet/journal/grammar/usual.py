"""A short cut for the lines that make up nearly all of a file, where only one reading is possible."""

import re
from functools import lru_cache

from drawsheet.journal.grammar.scores import Verb, settle
from drawsheet.model.entries import Draw, Entry, Pair, Pool, Result, Start, Which
from drawsheet.model.outcome import Duel, Score
from drawsheet.model.roster import Roster

_SETS = r"[0-9]{1,9}-[0-9]{1,9}(?: [0-9]{1,9}-[0-9]{1,9}){0,20}"
_RESULT = re.compile(rf"(?:M([0-9]{{1,6}}) )?(?:({_SETS})|([^ ]++(?: [^ ]++)*?) ({_SETS}|beat) (.+))")
_DRAW = re.compile(r"draw (.+?) v (.+)")
_POOL = re.compile(r"Pool ([A-Z]{1,3}): (.+)")
_TABLE = r"(?:table|court|board|pitch) ([1-9][0-9]{0,2}|(?<=board )[1-9][0-9]{3})"
_PAIR = re.compile(rf"(pair|start) M([0-9]{{1,6}}) (.+?) v ([^,]+)(?:, {_TABLE})?")


def read_usual(text: str, roster: Roster) -> Entry | None:
    """What read_entry would give, or None where that takes a closer look."""
    if roster.has_tricky_names or roster.partners_change:
        return None
    if found := _DRAW.fullmatch(text):
        first, second = roster.named(found[1]), roster.named(found[2])
        if first and (second or found[2] == "bye") and first is not second:
            return Draw((first, second))
    elif found := _POOL.fullmatch(text):
        seats = dict.fromkeys(filter(None, map(roster.named, typed := found[2].split(", "))))
        if len(seats) == len(typed):
            return Pool(found[1], tuple(seats))
    elif found := _PAIR.fullmatch(text):
        first, second = roster.named(found[3]), roster.named(found[4])
        # Without a table, the end of a start's second name could be read as one.
        if first and second and first is not second and (found[5] or found[1] == "pair"):
            which = Which(int(found[2]), (first, second))
            return (Start if found[1] == "start" else Pair)(which, int(found[5]) if found[5] else None)
    elif found := _RESULT.fullmatch(text):
        number = int(found[1]) if found[1] else None
        if found[2]:
            return None if number is None else Result(Which(number), _outcome(found[2]))
        first, second = roster.named(found[3]), roster.named(found[5])
        if first and second and first is not second:
            return Result(Which(number, (first, second)), _outcome(found[4]))
    return None


@lru_cache(maxsize=4096)
def _outcome(text: str) -> Duel:
    if text == "beat":
        return settle(Verb.BEAT, Duel(None))
    pairs = (score.split("-") for score in text.split())
    return settle(None, Duel(None, tuple(Score(int(first), int(second)) for first, second in pairs)))
