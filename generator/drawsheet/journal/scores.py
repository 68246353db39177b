"""How a match ended: the score, the sets, and the words that may follow them."""

import re
from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from drawsheet.journal.problems import Refusal

Number = int | Fraction

NUMBER = r"(?:1/2|[0-9]{0,9}½|[0-9]{1,9}(?:\.[0-9]{1,3})?)"
_SET = re.compile(
    rf"(\[)?({NUMBER}|\?) ?[-:] ?({NUMBER}|\?)(?(1)\])(?: ?\(([0-9]{{1,3}}(?:-[0-9]{{1,3}})?)\))?(?=[ ,]|$)"
)
_SET_START = re.compile(r"(?:(?<![^ ])|(?<=[^\W\d][:,]))[0-9½?\[]")
_BETWEEN_SETS = re.compile(r" ?, ?| ")
_MOST_SETS, _MOST_IN_A_NAME = 99, 2


class Verb(Enum):
    BEAT = "beat"
    DREW = "drew"


class Ending(Enum):
    PLAYED = ""
    WALKOVER = "walkover"
    RETIRED = "retired"
    BOTH_ABSENT = "both absent"


class Score(NamedTuple):
    """One set, or the only score of a match. None is a score that nobody noted."""

    first: Number | None
    second: Number | None
    tiebreak: str = ""
    """The 4 of 7-6(4)."""
    bracketed: bool = False
    """A match tie-break, [10-8]."""

    def __str__(self) -> str:
        text = f"{spell(self.first)}-{spell(self.second)}"
        return (f"[{text}]" if self.bracketed else text) + (f"({self.tiebreak})" if self.tiebreak else "")

    @property
    def numbers(self) -> list[Number]:
        return [number for number in (self.first, self.second) if number is not None]

    @property
    def leader(self) -> int | None:
        if self.first is None or self.second is None or self.first == self.second:
            return None
        return int(self.second > self.first)

    @property
    def shoot_out(self) -> "Score | None":
        """The 4-2 of a level 1-1 (4-2), which is too high to be the score at half-time."""
        first, _, second = self.tiebreak.partition("-")
        if (
            second
            and first != second
            and self.first == self.second
            and max(int(first), int(second)) > (self.first or 0)
        ):
            return Score(int(first), int(second))
        return None

    def of(self, side: int) -> Number | None:
        return self.second if side else self.first

    def flipped(self) -> "Score":
        return Score(self.second, self.first, "-".join(reversed(self.tiebreak.split("-"))), self.bracketed)


class Decider(NamedTuple):
    word: str
    """'penalties' or 'tiebreak'."""
    score: Score


class Finish(NamedTuple):
    """One player's part in a heat."""

    value: Number | None
    """None for dnf, dns or dq, and for a place in an order that has not been scored yet."""
    text: str = ""
    """As written. Empty for a place in an order."""
    place: int = 0


class Outcome(NamedTuple):
    winner: int | None
    """The side, 0 or 1. None after a draw, or when both were absent."""
    sets: tuple[Score, ...] = ()
    ending: Ending = Ending.PLAYED
    decider: Decider | None = None
    extra_time: bool = False
    finishes: tuple[Finish, ...] = ()
    """For a heat, in place of the sets."""

    @property
    def is_draw(self) -> bool:
        return self.winner is None and self.ending is not Ending.BOTH_ABSENT and not self.finishes

    @property
    def total(self) -> Score | None:
        """The score, or the sets won."""
        if len(self.sets) < 2:
            return self.sets[0] if self.sets else None
        leaders = [score.leader for score in self.sets]
        if self.ending is Ending.RETIRED and not self._last_set_looks_finished():
            leaders.pop()
        return Score(leaders.count(0), leaders.count(1))

    @property
    def marks(self) -> list[str]:
        """The words after the score, as they are written."""
        decided = f"{self.decider.word} {self.decider.score}" if self.decider else ""
        return [mark for mark in ("aet" if self.extra_time else "", decided, self.ending.value) if mark]

    def flipped(self) -> "Outcome":
        return Outcome(
            None if self.winner is None else 1 - self.winner,
            tuple(score.flipped() for score in self.sets),
            self.ending,
            self.decider and Decider(self.decider.word, self.decider.score.flipped()),
            self.extra_time,
        )

    def decided(self) -> "Outcome":
        """A draw like 1-1 (4-2), taken as won by the score in brackets. Any other outcome stays as it is."""
        if not (self.is_draw and len(self.sets) == 1 and (shoot_out := self.sets[0].shoot_out)):
            return self
        level = self.sets[0]._replace(tiebreak="")
        return self._replace(winner=shoot_out.leader, sets=(level,), decider=Decider("tiebreak", shoot_out))

    def _last_set_looks_finished(self) -> bool:
        *earlier, last = (max(score.numbers, default=0) for score in self.sets)
        return last >= min(earlier) and last - min(self.sets[-1].numbers, default=0) >= 2


def spell(number: Number | None) -> str:
    if number is None:
        return "?"
    if number < 0:
        return f"-{spell(-number)}"
    whole, part = divmod(number, 1)
    return str(whole) + (f"{float(part):.3f}".rstrip("0")[1:] if part else "")


def read_number(text: str) -> Number | None:
    if text.isdigit():
        return int(text)
    if text == "?":
        return None
    number = Fraction(text.replace("½", ".5"))
    return number.numerator if number.denominator == 1 else number


def score_runs(text: str, latest_start: int) -> Iterator[tuple[int, int, tuple[Score, ...]]]:
    """The stretches of the text that read as one or more sets: the start, the end and the sets of each.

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


def settle(verb: Verb | None, claim: Outcome) -> Outcome:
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
            raise Refusal("The result has no score and no winner.", "Write it like: Ana 3-1 Bo, or: Ana beat Bo")
        winner = 0 if verb is Verb.BEAT else None
    elif verb is Verb.BEAT and winner != 0:
        raise Refusal(
            f'The score {shown} contradicts "beat".', "Name the winner first, and put the winner's score first.", shown
        )
    elif verb is Verb.DREW and claim.total and claim.total.leader is not None:
        raise Refusal(f'The score {shown} contradicts "drew".', 'Give a level score, or leave out "drew".', shown)
    return Outcome(winner, *claim[1:])


def _ahead(claim: Outcome) -> int | None:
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


def _not_played_out(verb: Verb | None, claim: Outcome) -> Outcome:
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
