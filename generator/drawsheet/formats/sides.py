"""Players take turns at being named first, where that means playing White or starting."""

from drawsheet.formats.paired import Paired
from drawsheet.model.sides import Player

THIRD_TIME = "the same side a third time running, which cannot be avoided"
REMATCH = "a rematch, which cannot be avoided"
_MOST_LEANING = 15


def streak(phase: Paired, player: Player) -> int:
    """Give 1 after the first side twice running and -1 after the second, where sides have names, or else 0."""
    if not phase.side_names:
        return 0
    last = [match.seat_of(player) for match in phase.matches_of(player) if not match.was_forfeited][-2:]
    return (last == [0, 0]) - (last == [1, 1])


def leaning(phase: Paired, player: Player) -> int:
    """Give a figure above zero for someone who has been named first more often, or most recently."""
    counted = (match for match in phase.matches_of(player) if not (phase.side_names and match.was_forfeited))
    sides = [1 if match.seats[0] is player else -1 for match in counted]
    return max(-_MOST_LEANING, min(_MOST_LEANING, 2 * sum(sides) + sum(sides[-1:])))
