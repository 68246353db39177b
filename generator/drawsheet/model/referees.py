"""Describes who takes a competition's matches, and what they are called."""

from dataclasses import dataclass

REFEREE = "referee"
REFEREE_WORDS = {"Referees": REFEREE, "Umpires": "umpire", "Markers": "marker"}
"""Each of these settings says the same, and gives the word for one who takes a match."""


@dataclass(frozen=True, eq=False)
class Referees:
    word: str = REFEREE
    names: tuple[str, ...] = ()
    """These are the names as the setting spelt them. The event's rota knows what they are now."""
    are_players: bool = False

    @property
    def are_wanted(self) -> bool:
        return self.are_players or bool(self.names)

    @property
    def title(self) -> str:
        return f"{self.word.capitalize()}s"


NO_REFEREES = Referees()
