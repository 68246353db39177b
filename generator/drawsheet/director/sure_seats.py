"""A player may be sure of a seat like "winner of pool A" while the phase before is still being played."""

from drawsheet.engine.competition import Competition
from drawsheet.model.match import BYE, NOT_KNOWN, WINNER, Match
from drawsheet.model.sides import Player


def origin(match: Match, side: int) -> tuple[Match, int]:
    """A bye is drawn nowhere, so this looks through any to the seat by which their player comes."""
    while match.sources and (source := match.sources[side]) and source.role is WINNER and BYE in source.match.seats:
        match, side = source.match, 1 - source.match.seats.index(BYE)
    return match, side


def label(match: Match, side: int) -> str:
    """Say who has a seat, or will."""
    if match.seats[side] is NOT_KNOWN:
        match, side = origin(match, side)
    return match.label(side)


def sure_seats(competition: Competition) -> dict[tuple[Match, int], Player]:
    """Find who is sure of each seat of the coming phase. Whoever has a bye is in the match that follows it."""
    if not (sure := competition.sure_of_labels):
        return {}
    seats = ((match, side) for match in competition.phases[-1].matches if match.is_to_come for side in (0, 1))
    return {seat: sure[label(*seat)] for seat in seats if label(*seat) in sure}
