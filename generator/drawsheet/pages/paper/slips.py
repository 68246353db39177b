"""A slip is a match on paper: what is known is printed, and the rest is left blank to be written in."""

from typing import NamedTuple

from drawsheet.model.match import BYE, NOT_KNOWN, WINNER, Empty, Feeder, Match
from drawsheet.model.sides import Side
from drawsheet.pages import words
from drawsheet.pages.cards import Name, name_in, name_of, own_distance, result_of
from drawsheet.pages.paper.stages import Stage, StandIn
from drawsheet.reports.language import _
from drawsheet.reports.words import finish_in_words

# The longest match that is commonly played, a snooker final, has this many games.
_MOST_GAMES = 35
IF_FIRST_MATCH = "*"


class SlipSeat(NamedTuple):
    name: Name | None
    hint: str = ""
    """A blank seat says whose name to write in it."""
    score: str = ""
    mark: str = ""
    has_won: bool = False


class Slip(NamedTuple):
    id: str
    seats: list[SlipSeat]
    games: list[str]
    """With a `Best of`, there is a box for each game."""


def slip(stage: Stage, match: Match) -> Slip:
    games = empty_games(own_distance(stage.phase, match).best_of)
    if match.outcome and match.is_two_sided:
        games = [str(each) for each in match.outcome.sets] if match.outcome.sets[1:] else []
    return Slip(stage.id(match), [_seat(stage, match, side) for side in range(len(match.seats))], games)


def empty_games(best_of: int | None) -> list[str]:
    return [""] * min(best_of, _MOST_GAMES) if best_of and best_of > 1 else []


def is_real(match: Match) -> bool:
    """A match with a bye is never played, and nor is one whose two seats wait for the same loser."""
    return BYE not in match.seats and not _is_for_one_loser(match)


def _is_for_one_loser(match: Match) -> bool:
    """When two who both had byes meet, either would lose a first match, so both plate seats wait for that loser."""
    waited_for = [(each.role, each.match) for each in match.sources if each]
    return len(waited_for) == 2 and waited_for[0] == waited_for[1]


def is_replay(match: Match) -> bool:
    """Say whether this is the second final of a double elimination, which the first may make needless."""
    sources = [each for each in match.sources if each and each.only_if is not None]
    return len(sources) == 2 and sources[0].match is sources[1].match and sources[0].role is not sources[1].role


def origin(match: Match, side: int) -> tuple[Match, int]:
    """Look through the matches that are never played, to the seat by which their player comes."""
    while match.sources and (source := match.sources[side]) and source.role is WINNER and not is_real(source.match):
        match = source.match
        side = 1 - match.seats.index(BYE) if BYE in match.seats else 0
    return match, side


def feeder(match: Match, side: int) -> Feeder | None:
    """Find the printed match that fills this seat, with its condition if that is still open."""
    fed, place = origin(match, side)
    source = fed.sources[place] if fed.sources else None
    if source and (_is_for_one_loser(fed) or is_replay(fed) or fed.seats[place] is not NOT_KNOWN):
        return source._replace(only_if=None)
    return source


def seat_of(side: Side) -> SlipSeat:
    return SlipSeat(None, side.name) if isinstance(side, StandIn) else SlipSeat(name_of(side))


def _seat(stage: Stage, match: Match, side: int) -> SlipSeat:
    seat, outcome = match.seats[side], match.outcome
    if isinstance(seat, Empty):
        return SlipSeat(None, _hint(stage, match, side))
    if seat in stage.lines:
        return SlipSeat(None, _("Line {line} ({label})", line=stage.lines[seat], label=seat.name))
    if not outcome:
        return SlipSeat(name_in(match, side, seat)) if match.lanes and not isinstance(seat, StandIn) else seat_of(seat)
    if not match.is_two_sided:
        return SlipSeat(name_in(match, side, seat), score=finish_in_words(outcome.written(side)))
    score, mark, standing = result_of(match, side)
    return SlipSeat(name_of(seat), "", score, mark, standing == "won")


def _hint(stage: Stage, match: Match, side: int) -> str:
    if lane := match.lane_of(side):
        return words.lane(lane)
    if not (source := feeder(match, side)):
        return words.seat(match, side) if match.hints else ""
    return words.fed_by(source.role, stage.id(source.match)) + ("" if source.only_if is None else IF_FIRST_MATCH)
