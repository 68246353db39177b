"""Records who has withdrawn from a competition, and who is away for a while."""

from dataclasses import dataclass, field

from drawsheet.model.sides import Player
from drawsheet.model.values import When


def has_come(due: When, now: When | None) -> bool:
    if now is None:
        return False
    return (now.day, now.time) >= (due.day, due.time) if due.day and now.day else now.time >= due.time


@dataclass(eq=False)
class Attendance:
    withdrawn: dict[Player, int] = field(default_factory=dict)
    """Each player who has withdrawn is kept with the number of the line that says so."""
    finishing: set[Player] = field(default_factory=set)
    """These players have withdrawn, but are playing their running match to its end."""
    absent: dict[Player, When | int | None] = field(default_factory=dict)
    """Each of these players is away until a time, until a round, or (with None) until they return."""
    absent_in: dict[Player, int] = field(default_factory=dict)
    """An absence until a round counts the rounds of this phase, and ends with it at the latest."""
    latest: When | None = None
    """This is the time of the latest entry, which is the only clock that replay has."""
    is_closed: bool = False
    """Everyone has gone home, which is how a social or a ladder ends."""

    def is_away(self, player: Player, now: When | None = None) -> bool:
        """Say whether the player is away until a later time or until they return. Rounds are for the phase to judge."""
        until = self.absent.get(player, 0)
        return not has_come(until, now or self.latest) if isinstance(until, When) else until is None
