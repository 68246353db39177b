"""A match on paper: what is known is printed, and the rest is left blank to be written in."""

from typing import NamedTuple

from drawsheet.formats.contract import Phase
from drawsheet.model.match import BYE, Empty, Match
from drawsheet.model.outcome import Duel, HeatResult
from drawsheet.pages import words
from drawsheet.pages.cards import Name, name_of, result_of
from drawsheet.reports.words import finish_in_words

# The longest match that is commonly played, a snooker final.
_MOST_GAMES = 35


class SlipSeat(NamedTuple):
    name: Name | None
    hint: str = ""
    """Whose name to write here."""
    score: str = ""
    mark: str = ""
    has_won: bool = False


class Slip(NamedTuple):
    id: str
    seats: list[SlipSeat]
    games: list[str]
    """A box for each, where there is a `Best of`."""


def slip(phase: Phase, match: Match) -> Slip:
    games = empty_games(phase.distance(match).best_of)
    if isinstance(match.outcome, Duel):
        games = [str(each) for each in match.outcome.sets] if match.outcome.sets[1:] else []
    return Slip(match.id, [_seat(match, side) for side in range(len(match.seats))], games)


def empty_games(best_of: int | None) -> list[str]:
    return [""] * min(best_of, _MOST_GAMES) if best_of and best_of > 1 else []


def is_real(match: Match) -> bool:
    return BYE not in match.seats


def _seat(match: Match, side: int) -> SlipSeat:
    seat, outcome = match.seats[side], match.outcome
    if isinstance(seat, Empty):
        origin, place = words.origin(match, side)
        has_origin = origin.hints or (origin.sources and origin.sources[place])
        return SlipSeat(None, words.seat(origin, place) if has_origin else "")
    if isinstance(outcome, HeatResult):
        return SlipSeat(name_of(seat), score=finish_in_words(outcome.finishes[side].text))
    score, mark, standing = result_of(outcome, side) if outcome else ("", "", "")
    return SlipSeat(name_of(seat), "", score, mark, standing == "won")
