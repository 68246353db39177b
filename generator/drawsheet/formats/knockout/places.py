"""Where every place is played for, each match is about a run of places. Those places close up around byes."""

from itertools import accumulate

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
        """Each match has so many seats placed ahead of its players, and is about so many, counting byes."""
        self.finals = [each.rounds[-1][0] for each in wiring.playoffs]
        self._counted: tuple[int, list[int]] = (-1, [])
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
        """Count the players, leaving out byes, in the best-placed so many seats."""
        changes, totals = self._counted
        if changes != self._bracket.bye_changes:
            totals = [0, *accumulate(2 - final.seats.count(BYE) for final in self.finals)]
            self._counted = self._bracket.bye_changes, totals
        return totals[seats // 2]
