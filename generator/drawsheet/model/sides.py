"""A seat is held by a player, or by several who share it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from drawsheet.model.people import Person
from drawsheet.model.text import fold, without_accents

NONE = "none"
"""In a later line, this word takes away a category, a handicap or a figure."""
_BETWEEN_WORDS = re.compile(r'[\s,/;:()"]+')


def people_in(name: str) -> list[str]:
    """Split a pair like "Ana / Bo" into its two names. Any other name stays whole."""
    return name.split(" / ")


def together(names: Iterable[str]) -> str:
    return " / ".join(names)


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(word for part in _BETWEEN_WORDS.split(without_accents(fold(text))) if (word := part.rstrip(".")))


@dataclass(slots=True, eq=False)
class Player:
    """A player is whoever is entered and ranked: a person, a team or a fixed pair."""

    name: str
    club: str | None = None
    rating: Fraction | None = None
    start_number: str | None = None
    aliases: tuple[str, ...] = ()
    marked_name: str = ""
    """A name with a list mark ("4. Dee") or a private detail is kept whole here, since entries may use it."""
    details: Mapping[str, str] = field(default_factory=dict)
    """The fields that only some clubs use, such as "home", are kept under their keys."""
    people: Mapping[Person, str] = field(default_factory=dict)
    """A competition's list fills in the one person, or those of a pair, each with their name as it is spelt there."""

    @property
    def players(self) -> tuple["Player", ...]:
        return (self,)

    def includes(self, name: str) -> bool:
        """Say whether this is the full name of the player, or of one of a pair."""
        return fold(name) in map(fold, (self.name, *people_in(self.name)))

    @property
    def categories(self) -> tuple[str, ...]:
        """The categories are as they were spelt, so fold them before comparing."""
        text = self.details.get("category", NONE)
        return () if text == NONE else tuple(text.split(", "))

    @property
    def handicap(self) -> str:
        """The handicap is a number as it was written, or empty."""
        return self.details.get("handicap", "").replace(NONE, "")

    @property
    def clubs(self) -> frozenset[str]:
        """The clubs' names are folded. A pair may come from two clubs."""
        return frozenset(map(fold, people_in(self.club))) if self.club else frozenset()

    def person_meant(self, typed: str) -> str:
        """Give the one of a pair whom the text names, in full or by beginnings of words, or "" if it names both."""
        people, starts = people_in(self.name), words_of(typed)
        fitting = [each for each in people if words_of(each) == starts] or [
            each for each in people if all(any(word.startswith(start) for word in words_of(each)) for start in starts)
        ]
        return fitting[0] if len(fitting) == 1 < len(people) else ""


@dataclass(frozen=True, eq=False)
class Partners:
    """Partners are ranked singly, and share a seat for one match. Their order does not matter."""

    players: tuple[Player, ...]
    start_number = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Partners) and set(self.players) == set(other.players)

    def __hash__(self) -> int:
        return hash(frozenset(self.players))

    @property
    def name(self) -> str:
        return together(player.name for player in self.players)


Side = Player | Partners
"""A side is whoever holds a seat."""


def players_of(sides: Iterable[Side]) -> tuple[Player, ...]:
    return tuple([player for side in sides for player in side.players])
