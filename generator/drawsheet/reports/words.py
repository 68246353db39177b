"""Phrases that the terminal and the pages share."""

from collections.abc import Sequence
from functools import lru_cache

from drawsheet.formats.terms import Distance
from drawsheet.model.outcome import Duel, Ending, HeatResult, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Side
from drawsheet.reports.language import _, capitalised, in_decimals, ordinal, said

_NO_SCORE = {"dnf": Phrase("dnf"), "dns": Phrase("dns"), "dq": Phrase("dq"), "w/o": Phrase("w/o")}
_ONE_OF = {"Semi-finals": Phrase("Semi-final"), "Quarter-finals": Phrase("Quarter-final")}


@lru_cache(maxsize=256)
def one_of_round(name: str) -> str:
    """'Semi-final' for a match of the 'Semi-finals'."""
    if isinstance(name, Phrase) and isinstance(inner := name.values.get("round"), str):
        return Phrase(name.template, **name.values | {"round": one_of_round(inner)})
    return _ONE_OF.get(name, name)


def distance_in_words(distance: Distance) -> str:
    length, best_of = distance
    parts = [best_of and _("best of {number}", number=best_of), length and _("to {number}", number=length)]
    return capitalised(", ".join(part for part in parts if part))


def finish_in_words(written: str) -> str:
    """A time, a score or a mark like "dnf", in the language of the pages."""
    return said(_NO_SCORE.get(written.lower()) or in_decimals(written))


def score_in_words(outcome: Duel) -> str:
    """The score from the winner's side, with its marks."""
    outcome = outcome.flipped() if outcome.winner == 1 else outcome
    return ", ".join(filter(None, [" ".join(map(str, outcome.sets)), *outcome.marks]))


def result_in_words(players: Sequence[Side], outcome: Outcome) -> str:
    if isinstance(outcome, HeatResult):
        placed = sorted(zip(outcome.finishes, players, strict=True), key=lambda pair: pair[0].place)
        return ", ".join(
            f"{ordinal(each.place) + ' ' if each.value is not None else ''}{player.name} {each.text}".rstrip()
            for each, player in placed
        )
    first, second = (player.name for player in (players[::-1] if outcome.winner == 1 else players))
    if outcome.ending is Ending.BOTH_ABSENT:
        return f"{first} and {second} were both absent"
    said = f"{first} {'drew with' if outcome.is_draw else 'beat'} {second}"
    return said + (" " if outcome.sets else ", " if outcome.marks else "") + score_in_words(outcome)
