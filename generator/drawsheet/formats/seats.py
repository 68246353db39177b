"""Players are put together into sides, and sides into the seats of matches."""

from collections.abc import Sequence

from drawsheet.model.match import Empty, Match
from drawsheet.model.sides import Partners, Player, Side


def side_of(players: list[Player]) -> Side:
    return Partners(tuple(players)) if players[1:] else players[0]


def in_groups(sides: Sequence[Side], size: int = 2) -> list[tuple[Side, ...]]:
    """Group neighbours in a list, leaving out any who are left over at its end."""
    return [tuple(sides[start : start + size]) for start in range(0, len(sides) - size + 1, size)]


def exchange_in(match: Match, first: Player, second: Player) -> None:
    """Put each of these two wherever the other sits in the match."""
    other = {first: second, second: first}
    match.seats = [
        seat if isinstance(seat, Empty) else side_of([other.get(each, each) for each in seat.players])
        for seat in match.seats
    ]
