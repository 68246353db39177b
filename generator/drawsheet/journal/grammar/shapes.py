"""Lists every way in which a line could be cut into names, a score and words.

A name may hold digits, dashes and keywords, so a line often has several shapes. The roster chooses between them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from drawsheet.journal.grammar.scores import NUMBER, Verb, read_number, score_runs, scores_with_drawn_games
from drawsheet.model import limits
from drawsheet.model.outcome import Decider, Duel, Ending, Score
from drawsheet.model.text import masked

# A name is longest when it is nothing but quotes, which are doubled and then quoted.
_LONGEST_NAME = 2 * limits.NAME_CHARACTERS + 2

MATCH_NUMBER = re.compile(r"m([0-9]{1,6})(?:[:,]? |$)", re.I)
VERB = re.compile(r"(?<= )(?:(beats?|def\.?|d\.|bt\.?)|drew)(?= )", re.I)
VERSUS = re.compile(r"(?<= )(?:vs?\.?|-)(?= )", re.I)
_WON = re.compile(r" (?:won|wins)$", re.I)
_FREE_NUMBER = re.compile(rf"(?<= )({NUMBER})(?:,? |,|$)")
_ENDINGS = {
    "walkover": Ending.WALKOVER,
    "w/o": Ending.WALKOVER,
    "forfeit": Ending.WALKOVER,
    "retired": Ending.RETIRED,
    "ret.": Ending.RETIRED,
    "ret": Ending.RETIRED,
    "both absent": Ending.BOTH_ABSENT,
}
MARKS = (*_ENDINGS, "aet", "penalties", "pens", "tiebreak")
_MARK = re.compile(
    rf"(?: ?,? ?[(\[] ?| ?, ?| )(?:({'|'.join(map(re.escape, _ENDINGS))})|(a\.?e\.?t\.?)"
    rf"|(penalties|pens\.?|tie-?break):? ?([0-9]{{1,3}}) ?[-:] ?([0-9]{{1,3}})) ?[)\]]?$",
    re.I | re.A,
)
_LONGEST_MARK = 28
_NO_CLAIM = Duel(None)


class Shape(NamedTuple):
    keyword: str
    number: int | None
    names: tuple[str, ...]
    verb: Verb | None = None
    claim: Duel = _NO_CLAIM
    """These are the score and marks as written, before anyone has checked that they make sense."""
    note: str = ""


class _Piece(NamedTuple):
    """This is a stretch of a line, both as it was typed and with its quoted names hidden from patterns."""

    typed: str
    seen: str

    def cut(self, start: int, end: int | None = None) -> "_Piece":
        return _Piece(self.typed[start:end], self.seen[start:end])


_Cut = tuple[tuple[str, ...], Verb | None, tuple[Score, ...]]


# A live file is read again at every save, and only its last lines are new.
@lru_cache(maxsize=4096)
def shapes_of(text: str, shorthand: bool = False) -> tuple[Shape, ...]:
    """List the ways to cut a line. `shorthand` adds the prompt's forms that name only one player."""
    line = _Piece(text, masked(text))
    keyword = line.seen.partition(" ")[0].lower()
    rest = line.cut(len(keyword) + 1)
    shapes: list[Shape] = []
    if keyword == "correct":
        shapes += _results(keyword, rest, shorthand)
    elif keyword in ("cancel", "keep"):
        shapes += _matches(keyword, rest, shorthand)
    elif keyword == "pair":
        shapes += (shape for shape in _matches(keyword, rest) if shape.names)
    elif keyword == "draw":
        shapes += (Shape(keyword, None, names) for piece in _stops(rest) for names in _pairs(piece))
    elif keyword in ("note", "note:"):
        shapes += _notes(rest, about_a_match=keyword == "note")
    shapes += _results("", line, shorthand)
    return tuple(shape for shape in shapes if all(0 < len(name) <= _LONGEST_NAME for name in shape.names))


def _stops(piece: _Piece) -> list[_Piece]:
    """Offer the piece without and with a final full stop, which may end the sentence or belong to a name."""
    return [piece.cut(0, len(piece.seen[:-1].rstrip())), piece] if piece.seen.endswith(".") else [piece]


def _numbers(piece: _Piece) -> list[tuple[int | None, _Piece]]:
    found = MATCH_NUMBER.match(piece.seen)
    return [(int(found[1]), piece.cut(found.end())), (None, piece)] if found else [(None, piece)]


def _marks(piece: _Piece, claim: Duel = _NO_CLAIM) -> list[tuple[_Piece, Duel]]:
    """Offer the piece without and with closing words such as "walkover", since a name may end in one."""
    found = _MARK.search(piece.seen, max(0, len(piece.seen) - _LONGEST_MARK))
    more = None
    if found and found[1] and claim.ending is Ending.PLAYED:
        more = claim._replace(ending=_ENDINGS[found[1].casefold()])
    elif found and found[2] and not claim.extra_time:
        more = claim._replace(extra_time=True)
    elif found and found[3] and not claim.decider:
        word = "tiebreak" if found[3][0] in "tT" else "penalties"
        more = claim._replace(decider=Decider(word, Score(int(found[4]), int(found[5]))))
    return [*_marks(piece.cut(0, found.start()), more), (piece, claim)] if found and more else [(piece, claim)]


def _results(keyword: str, line: _Piece, shorthand: bool) -> Iterator[Shape]:
    for sentence in _stops(line):
        for unmarked, claim in _marks(sentence):
            for number, piece in _numbers(unmarked):
                for names, verb, sets in _cuts(piece, number is not None, shorthand):
                    yield Shape(keyword, number, names, verb, Duel(None, sets, *claim[2:]))


def _cuts(piece: _Piece, numbered: bool, shorthand: bool) -> Iterator[_Cut]:
    if piece.seen.endswith(")") and (opening := piece.seen.find(" (")) > 0:
        inside = piece.seen[opening + 2 : -1]
        for _, end, sets in score_runs(inside, 0):
            if end == len(inside):
                yield from _before_score(piece.cut(0, opening), sets, numbered, shorthand)
    for start, end, sets in (*score_runs(piece.seen, 2 * _LONGEST_NAME + 12), *scores_with_drawn_games(piece.seen)):
        if end == len(piece.seen):
            yield from _before_score(piece.cut(0, len(piece.seen[:start].rstrip(" ,:"))), sets, numbered, shorthand)
        elif start:
            yield (piece.typed[: start - 1], piece.typed[end:].lstrip(" ,")), None, sets
    yield from _before_score(piece, (), numbered, shorthand)
    if piece.seen[-1:].isdigit() or piece.seen.endswith("½"):
        yield from _score_beside_each(piece)


def _before_score(piece: _Piece, sets: tuple[Score, ...], numbered: bool, shorthand: bool) -> Iterator[_Cut]:
    if not piece.seen:
        if numbered:
            yield (), None, sets
        return
    for verb in VERB.finditer(piece.seen, 0, _LONGEST_NAME + 8):
        first, second = piece.typed[: verb.start() - 1], piece.typed[verb.end() + 1 :]
        if not verb[1] and second.lower().startswith("with "):
            yield (first, second[5:]), Verb.DREW, sets
        yield (first, second), Verb.BEAT if verb[1] else Verb.DREW, sets
    for names in _pairs(piece):
        yield names, None, sets
    if shorthand:
        if won := _WON.search(piece.seen):
            yield (piece.typed[: won.start()],), Verb.BEAT, sets
        if sets or numbered:
            yield (piece.typed,), None if sets else Verb.BEAT, sets


def _score_beside_each(piece: _Piece) -> Iterator[_Cut]:
    numbers = list(_FREE_NUMBER.finditer(piece.seen, 0, 2 * _LONGEST_NAME + 30))
    if not numbers or numbers[-1].end(1) != len(piece.seen):
        return
    last = numbers.pop()
    for middle in numbers:
        names = (piece.typed[: middle.start() - 1], piece.typed[middle.end() : last.start() - 1])
        yield names, None, (Score(read_number(middle[1]), read_number(last[1])),)
        # "Schalke 04 Hannover 96" is two names and no score.
        for end in (middle.end(1), middle.start() - 1):
            yield (piece.typed[:end], piece.typed[middle.end() :]), None, ()


def _pairs(piece: _Piece) -> Iterator[tuple[str, ...]]:
    for versus in VERSUS.finditer(piece.seen, 0, _LONGEST_NAME + 5):
        yield piece.typed[: versus.start() - 1], piece.typed[versus.end() + 1 :]


def _matches(keyword: str, line: _Piece, shorthand: bool = False) -> Iterator[Shape]:
    for sentence in _stops(line):
        for number, piece in _numbers(sentence):
            if number is not None and not piece.seen:
                yield Shape(keyword, number, ())
            yield from (Shape(keyword, number, names) for names in _pairs(piece))
            if shorthand:
                yield Shape(keyword, number, (piece.typed,))


def _notes(line: _Piece, about_a_match: bool) -> Iterator[Shape]:
    colon = line.seen.find(":")
    if about_a_match and colon > 0:
        for shape in _matches("note", line.cut(0, len(line.seen[:colon].rstrip()))):
            yield shape._replace(note=line.typed[colon + 1 :].strip())
    yield Shape("note", None, (), note=line.typed)
