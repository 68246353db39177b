"""Who plays: a player, or several who share a seat."""

import re
from dataclasses import dataclass
from fractions import Fraction

from drawsheet.model.text import fold, without_accents

_BETWEEN_WORDS = re.compile(r'[\s,/;:()"]+')


@dataclass(slots=True, eq=False)
class Player:
    """A person, a team or a doubles pair."""

    name: str
    club: str | None = None
    rating: Fraction | None = None
    start_number: str | None = None
    aliases: tuple[str, ...] = ()
    marked_name: str = ""
    """With its list mark, "4. Dee". Entries in older files call it that."""

    @property
    def people(self) -> list[str]:
        """Folded. The same name in two competitions, alone or in a pair, is one person."""
        return fold(self.name).split(" / ")

    def person_meant(self, typed: str) -> str:
        """The one of a pair whom the text names, in full or by beginnings of words. Empty if it names the whole."""
        people, starts = self.name.split(" / "), words_of(typed)
        fitting = [each for each in people if words_of(each) == starts] or [
            each for each in people if all(any(word.startswith(start) for word in words_of(each)) for start in starts)
        ]
        return fitting[0] if len(fitting) == 1 < len(people) else ""

    @property
    def clubs(self) -> frozenset[str]:
        """Folded. A pair may come from two."""
        return frozenset(map(fold, self.club.split(" / "))) if self.club else frozenset()


def words_of(text: str) -> list[str]:
    return [word for part in _BETWEEN_WORDS.split(without_accents(fold(text))) if (word := part.rstrip("."))]
