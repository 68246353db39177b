"""Reads a line as the entry whose names fit the roster best, or explains why there is none."""

import re
from contextlib import suppress
from typing import NamedTuple

from drawsheet.journal.grammar import day, figures, links, plans, stats
from drawsheet.journal.grammar.lists import POOL, heat_in_full, read_list_entry
from drawsheet.journal.grammar.referees import is_referee_line, read_referee
from drawsheet.journal.grammar.rewording import reworded
from drawsheet.journal.grammar.scores import score_runs, settle
from drawsheet.journal.grammar.shapes import MARKS, MATCH_NUMBER, VERB, VERSUS, Shape, shapes_of
from drawsheet.model.entries import Cancel, Correct, Draw, Entry, Keep, Note, Pair, Result, Which
from drawsheet.model.outcome import Duel
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.roster import Ambiguous, Fit, Found, Names, the_one
from drawsheet.model.sides import Partners, Side, players_of
from drawsheet.model.text import ALIKE, fold, in_words, masked, nearest, shortened, split_fields, unquote

EXAMPLES = {
    "correct": "correct M2 Dee 3-1 Eve",
    "cancel": "cancel M2",
    "keep": "keep M2",
    "draw": "draw Ana v Bo",
    "note": "note M2: the net broke",
    "pair": "pair Ana v Bo",
    "bye": "bye Ana",
    "round": "round 3",
    "heat": "heat Ana, Bo, Cy",
    "ruling": "ruling Ana, Bo",
    "adjust": "adjust Ana, -3",
    "undo": "undo M2 Dee 3-1 Eve",
    **plans.EXAMPLES,
    **figures.EXAMPLES,
    **day.EXAMPLES,
    **stats.EXAMPLES,
    **links.EXAMPLES,
}
_MIGHT_BE_ENTRY = re.compile(
    rf"^(?:{'|'.join(EXAMPLES)})\b|[-:,½]| [0-9].* [0-9]|^m[0-9]"
    r"| (?:vs?|beats?|def\w*|d|bt|drew|absent|won|wins|lost|w/o)\b",
    re.I,
)
# These lines are not results, but are far more likely slips for one than names.
_NEAR_MISS = re.compile(
    r"(?i:m[0-9]+ (?:[0-9]|both absent))"
    r"|(?:[Mm][0-9]+ )?(.{1,80}?) (?:(?:beats?|won|wins|lost|defeats|defeated|w/o)\b|[0-9]+-[0-9])"
)
_RUBBER = re.compile(r"(?i)(?:correct|cancel) m[0-9]+\.[0-9]|m[0-9]+\.[0-9]+[:,]? .*\b(?:beat|drew|both absent)\b")
_BYE = Found(Fit.FULL_NAME)
# Readings are ranked by how well their names fit. These ranks lie between the values of `Fit`, and lower is better.
_FREE_TEXT = (Fit.NO_ACCENTS + Fit.WHOLE_WORDS) / 2
_ONE_NAME = (Fit.BEGINNING + Fit.NOBODY) / 2
_FOR_ONE_PLAYER_TWICE = 0.5


class _Reading(NamedTuple):
    rank: tuple[float, ...]
    shape: Shape
    found: tuple[Found, ...]


def read_entry(text: str, names: Names, shorthand: bool = False) -> Entry:
    try:
        return _read_entry(text, names, shorthand)
    except Ambiguous:
        raise
    except Refusal:
        if (other := reworded(text)) == masked(text) or other == text:
            raise
        try:
            return _read_entry(other, names, shorthand)
        except Refusal as refusal:
            # A misspelt name is better explained once the words around it are understood.
            if refusal.at and refusal.at in text and _readings(other, names, shorthand):
                raise
        raise


def _read_entry(text: str, names: Names, shorthand: bool) -> Entry:
    if plain_entry := heat_in_full(text, names) or figures.read_keep(text):
        return plain_entry
    with suppress(Refusal):
        # A card is long, so it is read before every cut of it is tried. Its slips are explained further down.
        if card := figures.read_figures(text, names):
            return card
    readings = _readings(text, names, shorthand)
    if text.lower().startswith(("start ", "move ")):
        # With a team called Start Kings, "start Kings v Bo" is still a start, and not a result that lacks its score.
        readings = [each for each in readings if each.shape.verb or each.shape.claim != Duel(None)]
    if not readings or Fit.NOBODY in readings[0].rank:
        if entry := _read_by_keyword(text, names, shorthand):
            return entry
        raise _unreadable(text, names, readings)
    best = readings[0]
    for other in readings[1:]:
        if other.rank == best.rank and _meaning(other) != _meaning(best):
            one, another = (in_words(f'"{name}"' for name in reading.shape.names) for reading in (best, other))
            raise Refusal(
                f"The line can be read in two ways: with {one or 'no names'}, or with {another or 'no names'}.",
                'Put "double quotes" around the names.',
            )
    named = zip(best.shape.names, best.found, strict=True)
    return _entry(best.shape, tuple(_side(typed, found, names) for typed, found in named))


def _read_by_keyword(text: str, names: Names, shorthand: bool) -> Entry | None:
    """Offer a line that has no shape of a result to each of the other readers."""

    def read_match(rest: str) -> Which:
        # "cancel" is followed by a match and nothing else, in any of the ways to name one.
        line = f"cancel {rest}"
        entry = _read_entry(line, names, shorthand) if shapes_of(line, shorthand) else None
        if not isinstance(entry, Cancel):
            raise Refusal(f'"{shortened(unquote(rest))}" is not a match.', 'Write it like "M2" or "Dee v Eve".', rest)
        return entry.match

    return (
        links.read_link(text, names, read_match)
        or day.read_day_entry(text, names, read_match)
        or plans.read_plan_entry(text, read_match)
        or read_referee(text, read_match)
        or stats.read_stat(text, names)
        or figures.read_figures(text, names)
        or read_list_entry(text, names)
    )


def is_entry(text: str, names: Names) -> bool:
    """Say whether a line in a list of players is meant as an entry, right or wrong, and not as one more name."""
    seen = masked(text)
    if not _MIGHT_BE_ENTRY.search(seen):
        return False
    if next(score_runs(seen.removesuffix("."), len(seen)), None) or POOL.match(seen) or _RUBBER.match(seen):
        return True
    # "add Gus" and "close" are about nobody listed, but in small letters they are not names like "Add Ons" either.
    keyword, _, rest = text.partition(" ")
    if fold(keyword) == "undo":
        return is_entry(rest[:500], names) if fold(rest[:4]) != "undo" else True
    if (
        (keyword in ("add", "note", "note:") and rest)
        or (keyword == "delay" and rest.isdigit())
        or text.rstrip(".") in ("close", "reopen")
        or (fold(keyword) == "add" and "=" in rest)
        or is_referee_line(text)
        or _is_list_entry(text, names)
        or _is_about_listed(keyword, rest, names)
    ):
        return True
    near_miss = _NEAR_MISS.match(seen)
    if near_miss and (near_miss[1] is None or names.find(text[slice(*near_miss.span(1))]).fit <= Fit.NO_ACCENTS):
        return True
    return any(_is_meant(reading, seen) for reading in _readings(text, names, shorthand=False))


def _is_list_entry(text: str, names: Names) -> bool:
    try:
        return read_list_entry(text, names) is not None
    except Refusal:
        # A heat with one slip in it still names listed players.
        fields = [field.rpartition(" ")[0] for field in text.split(",")[:50]]
        return bool(MATCH_NUMBER.match(text)) or sum(names.find(field).fit is Fit.FULL_NAME for field in fields) > 1


def _is_about_listed(typed: str, rest: str, names: Names) -> bool:
    """Say whether a line that begins with the word `typed` is an entry about a listed player or a match."""
    keyword = fold(typed)
    if keyword == "score":
        return figures.is_figures(f"{typed} {rest}", names)
    if keyword == "stat":
        return stats.is_stat(f"stat {rest}", names)
    if keyword in links.EXAMPLES:
        # Anything less plain was a name in earlier releases, and stays one.
        return typed == "attach" and bool(MATCH_NUMBER.match(rest)) and ":" in rest
    if keyword not in EXAMPLES or keyword in ("note", "add", "close", "reopen"):
        return False
    first = re.split(rf"[,:]|{VERSUS.pattern}", rest, maxsplit=1)[0].strip()
    fit, players, _ = names.find(first)
    if MATCH_NUMBER.match(rest):
        return True
    if keyword not in day.EXAMPLES:
        return fit <= Fit.NO_ACCENTS and first != rest
    # Part of a name will do, unless the line looks like a team's name: "Return Kings" beside "Kings Arms".
    is_sure = typed.islower() or first != rest or any(each.includes(first) for each in players)
    return fit <= (Fit.WHOLE_WORDS if is_sure else Fit.NO_ACCENTS)


def _is_meant(reading: _Reading, seen: str) -> bool:
    """Say whether a reading fits the listed players too well for the line to be a new name."""
    shape, fits = reading.shape, [found.fit for found in reading.found if found is not _BYE]
    if not fits:
        return shape.number is not None and bool(shape.keyword)
    if not (shape.keyword or shape.verb or shape.claim.sets or re.search(r"(?i) vs?\.? ", seen)):
        return False
    # "Ann D. Lee" and "Nancy Drew Smith" hold a verb by chance, and numbers are common in teams' names.
    verbs = [verb[0] for verb in (*VERB.finditer(seen), *VERSUS.finditer(seen))]
    if (
        verbs
        and not shape.keyword
        and all(verb.istitle() and verb.lower() in ("d.", "v", "v.", "drew") for verb in verbs)
    ):
        return max(fits) <= Fit.NO_ACCENTS
    is_sure = any(verb.lower() in ("beat", "beats", "def", "def.", "bt", "drew") for verb in verbs)
    return min(fits) <= (Fit.WHOLE_WORDS if is_sure else Fit.NO_ACCENTS) or (
        max(fits) < Fit.NOBODY and len({found.players for found in reading.found}) > 1
    )


def _readings(text: str, names: Names, shorthand: bool) -> list[_Reading]:
    readings = []
    for shape in shapes_of(text, shorthand):
        found = tuple(
            _BYE if shape.keyword == "draw" and name.lower() == "bye" else _find(name, names) for name in shape.names
        )
        readings.append(_Reading(_rank(shape, found), shape, found))
    return sorted(readings, key=lambda reading: reading.rank)


def _find(text: str, names: Names) -> Found:
    parts = split_fields(text, "/") if names.partners_change else ()
    if len(parts) < 2 or names.find(text).fit is Fit.FULL_NAME:
        return names.find(text)
    found = [*map(names.find, parts)]
    fit, players = max(each.fit for each in found), tuple(player for each in found for player in each.players)
    return Found(fit, () if fit is Fit.NOBODY else players, are_partners=True)


def _side(typed: str, found: Found, names: Names) -> Side | None:
    """Give the side that a name means. Only the best reading gets here, since a wrong cut may leave half a name."""
    if found.are_partners:
        return Partners(tuple(the_one(part, names) for part in split_fields(typed, "/")))
    if len(found.players) > 1:
        raise Ambiguous(typed, found.players)
    return next(iter(found.players), None)


def _rank(shape: Shape, found: tuple[Found, ...]) -> tuple[float, ...]:
    """Rank a reading by its names, the worst-fitting one first. The lowest rank wins."""
    if shape.keyword == "note" and shape.number is None:
        # A note's free text gives way to a result by full names, and to a note about a match.
        if not found:
            return _FREE_TEXT, _FREE_TEXT
        return (_FREE_TEXT, Fit.FULL_NAME) if all(each.players for each in found) else (Fit.NOBODY,)
    fits = sorted((each.fit for each in found), reverse=True)
    if len(found) == 2 and len(found[0].players) == 1 and found[0].players == found[1].players:
        return fits[0] + _FOR_ONE_PLAYER_TWICE, fits[1]
    if len(fits) == 1:
        # One name is the prompt's shorthand, which any reading with both players beats.
        return max(fits[0], _ONE_NAME), fits[0]
    return tuple(fits) or (Fit.FULL_NAME, Fit.FULL_NAME)


def _meaning(reading: _Reading) -> tuple[object, ...]:
    return reading.shape._replace(names=()), reading.found


def _entry(shape: Shape, seats: tuple[Side | None, ...]) -> Entry:
    sides = tuple(filter(None, seats))
    players = players_of(sides)
    if twice := next((each for each in players if players.count(each) > 1), None):
        where = "on both sides" if sum(twice in side.players for side in sides) > 1 else "twice"
        raise Refusal(f"{twice.name} is named {where}.", "Name each player once.", shape.names[-1])
    which = Which(shape.number, sides)
    if shape.keyword == "draw":
        return Draw(tuple(seat.players[0] if seat else None for seat in seats))
    if shape.keyword == "note":
        if not shape.note:
            raise Refusal("The note is empty.", f"Write it like: {EXAMPLES['note']}")
        return Note(which if players or shape.number is not None else None, shape.note)
    if shape.keyword in ("cancel", "keep"):
        return Cancel(which) if shape.keyword == "cancel" else Keep(which)
    if shape.keyword == "pair":
        return Pair(which)
    return (Correct if shape.keyword else Result)(which, settle(shape.verb, shape.claim))


def _unreadable(text: str, names: Names, readings: list[_Reading]) -> Refusal:
    first = text.partition(" ")[0]
    keyword = fold(first)
    if readings:
        # Among shapes that fit equally badly, the one that explains most of the line leaves the shortest names.
        best = min(readings, key=lambda reading: (reading.rank, sum(map(len, reading.shape.names))))
        typed = next(name for name, found in zip(best.shape.names, best.found, strict=True) if found.fit is Fit.NOBODY)
        parts = split_fields(typed, "/") if names.partners_change else ()
        return _stray_words(typed, names) or names.unknown(next((p for p in parts if not names.find(p).players), typed))
    if keyword in EXAMPLES:
        return Refusal(f'"{keyword}" is not complete.', f"Write it like: {EXAMPLES[keyword]}", first)
    if not text:
        remedy = "Write the entry after the time, or remove the line."
        return Refusal("The line has a time and nothing else.", remedy, kind=Reason.ONLY_A_TIME)
    close = nearest(first, tuple(EXAMPLES), ALIKE)
    return Refusal(
        f'"{shortened(text)}" is not a result, an entry or a setting.',
        f'Did you mean "{close}"?'
        if close
        else 'Write a result like "Ana 3-1 Bo". Names belong under "Players:", and a setting has no time before it.',
        kind=Reason.NOT_AN_ENTRY,
    )


def _stray_words(typed: str, names: Names) -> Refusal | None:
    """Explain a good name that has a misspelt word before or after it."""
    before, _, after = typed.partition(" ")
    if (close := nearest(before, tuple(EXAMPLES), ALIKE)) and names.find(MATCH_NUMBER.sub("", after, 1)).players:
        return Refusal(f'"{before}" is not an entry.', f'Did you mean "{close}"?', before)
    name, *rest = re.split(r", ?| \(", typed, maxsplit=1)
    if rest and names.find(name).players:
        words = rest[0].rstrip(")")
        close = nearest(words.partition(" ")[0], MARKS)
        remedy = f'Did you mean "{close}"?' if close else 'Put " # " in front of a remark.'
        return Refusal(f'"{words}" is not understood after a result.', remedy, words)
    return None
