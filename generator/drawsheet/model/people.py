"""A person is one thing throughout an event: in every competition, alone or in a pair, and under any later name."""

from dataclasses import dataclass

from drawsheet.model.text import fold


@dataclass(slots=True, eq=False)
class Person:
    """A team that is entered under its own name counts as one person, since it too can be in only one place."""

    key: str
    """Their present name is kept here, folded."""
    first_key: str
    """Lots are drawn by the folded name under which they were first entered, so that a rename changes no draw."""


class People:
    """Everyone in an event is known here, by the name that they have now."""

    def __init__(self) -> None:
        self._by_key: dict[str, Person] = {}

    def called(self, name: str) -> Person:
        """Give the person of this name, who is new if nobody has had it."""
        key = fold(name)
        if key not in self._by_key:
            self._by_key[key] = Person(key, key)
        return self._by_key[key]

    def rename(self, old: str, new: str) -> None:
        """If someone has the new name already, the two turn out to be one. The old name is free for another."""
        if person := self._by_key.pop(fold(old), None):
            person.key = fold(new)
            self._by_key.setdefault(person.key, person)
