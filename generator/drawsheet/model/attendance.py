"""Who has withdrawn from a competition, and who is away for a while."""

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
    """With the number of the line that says so."""
    finishing: set[Player] = field(default_factory=set)
    """Withdrawn, but playing their running match to its end."""
    absent: dict[Player, When | int | None] = field(default_factory=dict)
    """Until a time, until a round, or until they return."""
    absent_in: dict[Player, int] = field(default_factory=dict)
    """The phase whose rounds are meant. The absence ends with it at the latest."""
    latest: When | None = None
    """The time of the latest entry: the only clock that replay has."""
    is_closed: bool = False
    """Everyone has gone home, which is how a social or a ladder ends."""

    def is_away(self, player: Player, now: When | None = None) -> bool:
        """Until a time, or until they return. Whether a round has come is for the phase to say."""
        until = self.absent.get(player, 0)
        return not has_come(until, now or self.latest) if isinstance(until, When) else until is None
