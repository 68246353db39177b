"""Where matches are paired as play goes on, each takes a number that is never given again."""

from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal


class Numbering:
    def __init__(self, first: int) -> None:
        self._first, self.highest = first, first - 1
        self.matches: dict[int, Match | None] = {}
        """A cancelled pairing keeps its number."""

    def free(self, wanted: int | None, most_ahead: int) -> int:
        """Give the next number, or check the one that is wanted."""
        number = self.highest + 1 if wanted is None else wanted
        if number in self.matches or not self._first <= number <= self.highest + most_ahead:
            remedy = f"The next is M{self.highest + 1}; or leave the number out."
            raise Refusal(f"M{number} is not a free match number.", remedy, f"M{number}")
        return number

    def add(self, match: Match) -> None:
        self.matches[match.number] = match
        self.highest = max(self.highest, match.number)

    def cancel(self, match: Match) -> None:
        self.matches[match.number] = None

    def exchange(self, first: Match, second: Match) -> None:
        first.number, second.number = second.number, first.number
        self.matches |= {first.number: first, second.number: second}
