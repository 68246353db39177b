"""Where every place is played for: which places each match is about. Byes pass, and the places close up."""

from drawsheet.formats.knockout.bracket import Way
from drawsheet.formats.knockout.wiring import Wiring
from drawsheet.model.match import BYE, LOSER, WINNER, Match
from drawsheet.model.phrases import Phrase, nth


class Stakes:
    def __init__(self, wiring: Wiring) -> None:
        self._bracket = wiring.bracket
        self._seats = {
            match: (each.ahead, 2 * len(matches))
            for each in wiring.playoffs
            for matches in each.rounds
            for match in matches
        }
        """Counting byes: how many seats are placed ahead of its players, and how many it is about."""
        self.finals = [each.rounds[-1][0] for each in wiring.playoffs]
        self.tiers: dict[Way, int] = {}
        for match, (ahead, size) in self._seats.items():
            # Only two who are both absent leave before a final. They come after all whom they could have met.
            self.tiers[LOSER, match] = 2 * (ahead + size) + (size > 2)
        self.tiers |= {(WINNER, final): 2 * self._seats[final][0] + 2 for final in self.finals}

    def name(self, match: Match) -> str:
        ahead, size = self._seats[match]
        first, last = self._players_in(ahead) + 1, self._players_in(ahead + size)
        if last - first < 2:
            return Phrase("For {place} place", place=nth(first))
        return Phrase("{first} to {last}", first=nth(first), last=nth(last))

    def _players_in(self, seats: int) -> int:
        """Of the first so many."""
        return sum(2 - final.seats.count(BYE) for final in self.finals[: seats // 2])
