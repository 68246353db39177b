"""Reads how a match ended: the score, the sets, and the words that may follow them."""

import re
from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from itertools import islice

from drawsheet.model.outcome import Duel, Ending, Number, Score
from drawsheet.model.problems import Reason, Refusal

NUMBER = r"(?:1/2|[0-9]{0,9}½|[0-9]{1,9}(?:\.[0-9]{1,3})?)"
_SET = re.compile(
    rf"(\[)?({NUMBER}|\?) ?[-:] ?({NUMBER}|\?)(?(1)\])(?: ?\(([0-9]{{1,3}}(?:-[0-9]{{1,3}})?)\))?(?=[ ,]|$)"
)
# Each number has one digit, so that a date is no score.
_WITH_DRAWN_GAMES = re.compile(r"(?<![^ :,])([0-9])-([0-9])-([0-9])(?=[ ,]|$)")
_SET_START = re.compile(r"(?:(?<![^ ])|(?<=[^\W\d][:,]))[0-9½?\[]")
_BETWEEN_SETS = re.compile(r" ?, ?| ")
_MOST_SETS, _MOST_IN_A_NAME = 99, 2


class Verb(Enum):
    BEAT = "beat"
    DREW = "drew"


def read_number(text: str) -> Number | None:
    if text.isdigit():
        return int(text)
    if text == "?":
        return None
    number = Fraction(text.replace("½", ".5"))
    return number.numerator if number.denominator == 1 else number


def score_runs(text: str, latest_start: int) -> Iterator[tuple[int, int, tuple[Score, ...]]]:
    """Find the stretches of the text that read as one or more sets, and give the start, end and sets of each.

    A name may begin or end with something like a set, so a long run also comes with a few left off either end.
    """
    inside: set[int] = set()
    for start in _SET_START.finditer(text, 0, latest_start + 1):
        found: list[re.Match[str]] = []
        position = len(text) if start.start() in inside else start.start()
        while len(found) < _MOST_SETS and (each := _SET.match(text, position)):
            found.append(each)
            gap = _BETWEEN_SETS.match(text, each.end())
            position = gap.end() if gap else len(text)
        inside.update(each.start() for each in found[_MOST_IN_A_NAME + 1 :])
        sets = tuple(Score(read_number(each[2]), read_number(each[3]), each[4] or "", bool(each[1])) for each in found)
        for count in range(max(1, len(sets) - _MOST_IN_A_NAME), len(sets) + 1):
            yield start.start(), found[count - 1].end(), sets[:count]


def scores_with_drawn_games(text: str) -> Iterator[tuple[int, int, tuple[Score, ...]]]:
    """Find scores like 2-0-1. `score_runs` leaves them out, since "FC 4-4-2" in a list of players is still a name."""
    for found in islice(_WITH_DRAWN_GAMES.finditer(text), 2 * _MOST_IN_A_NAME + 1):
        yield *found.span(), (Score(int(found[1]), int(found[2]), drawn=int(found[3])),)


def settle(verb: Verb | None, claim: Duel) -> Duel:
    """Work out who won from the words and the numbers of a result, which must agree."""
    if claim.ending is not Ending.PLAYED:
        return _not_played_out(verb, claim)
    if any(len(score.numbers) < 2 for score in claim.sets):
        if verb is not Verb.BEAT or len(claim.sets) > 1:
            raise Refusal("With a ? the score does not show who won.", "Write it like: Ana beat Bo 7-?", "?")
        if claim.sets[0].first == 0:
            raise Refusal(
                'The score 0-? contradicts "beat".', "Put the winner's score first, like: Ana beat Bo ?-0", "0-?"
            )
        return claim._replace(winner=0)
    winner = _ahead(claim)
    shown = ", ".join([" ".join(map(str, claim.sets)), *claim.marks]).strip(", ")
    if not claim.sets and not claim.decider:
        if verb is None:
            remedy = "Write it like: Ana 3-1 Bo, or: Ana beat Bo"
            raise Refusal("The result has no score and no winner.", remedy, kind=Reason.NO_SCORE)
        winner = 0 if verb is Verb.BEAT else None
    elif verb is Verb.BEAT and winner != 0:
        raise Refusal(
            f'The score {shown} contradicts "beat".', "Name the winner first, and put the winner's score first.", shown
        )
    elif verb is Verb.DREW and claim.total and claim.total.leader is not None:
        raise Refusal(f'The score {shown} contradicts "drew".', 'Give a level score, or leave out "drew".', shown)
    return Duel(winner, *claim[1:])


def _ahead(claim: Duel) -> int | None:
    if len(claim.sets) > 1 and (level := next((score for score in claim.sets if score.leader is None), None)):
        raise Refusal(f"The set {level} is level.", "Every set needs a winner: check its score.", str(level))
    total, decider = claim.total, claim.decider
    if not decider:
        return total.leader if total else None
    if total and total.leader is not None:
        raise Refusal(
            f'The score {total} is not level, so "{decider.word}" cannot decide it.',
            f"Give the level score first, like: Ana 1-1 Bo, {decider.word} 4-2",
        )
    if decider.score.leader is None:
        raise Refusal(f"The {decider.word} score {decider.score} is level.", "Give the score that decided the match.")
    return decider.score.leader


def _not_played_out(verb: Verb | None, claim: Duel) -> Duel:
    words = claim.ending.value
    if claim.ending is Ending.BOTH_ABSENT:
        if verb or claim.sets or claim.decider or claim.extra_time:
            raise Refusal("With both absent there is no score and no winner.", "Write it like: Ana v Bo, both absent")
        return claim
    if verb is not Verb.BEAT:
        raise Refusal(f'"{words}" does not say who won.', f"Name the winner first, like: Ana beat Bo, {words}")
    if claim.ending is Ending.WALKOVER and (claim.sets or claim.decider or claim.extra_time):
        raise Refusal("A walkover has no score.", 'Leave out the score, or write "retired" if play had begun.')
    return claim._replace(winner=0)
