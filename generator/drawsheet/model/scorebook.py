"""A scorebook holds a figure for each player in each round, as far as they have come in."""

from collections import Counter
from collections.abc import Container, Iterable

from drawsheet.model.outcome import Finish
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player


def no_matches() -> Refusal:
    cause = "Here nobody meets anyone: each player has a figure for each round."
    return Refusal(cause, 'Give them like "score round 1: Ana 7, Bo 9".')


class Scorebook:
    def __init__(self, players: Iterable[Player], rounds: int, word: str = "round") -> None:
        self.rounds, self.word = rounds, word
        """People call one of its rounds by this word: "round", "hole" or "race". The file always says "round"."""
        self.cards: dict[Player, dict[int, Finish]] = {player: {} for player in players}
        """Each player's figures are kept by round, counting from 1."""
        self.comes_by_rounds = True
        """The figures come round by round, as in a quiz, until a whole card is handed in, as in golf."""
        self._filled = Counter[int]()

    @property
    def latest(self) -> int:
        """This is the last round in which anyone has a figure, or 0."""
        return max(self._filled, default=0)

    def write(self, player: Player, number: int, finish: Finish | None) -> None:
        """Write a figure over any earlier one, or with None clear it."""
        card = self.cards[player]
        self._filled[number] += (finish is not None) - (card.pop(number, None) is not None)
        if finish:
            card[number] = finish
        elif not self._filled[number]:
            del self._filled[number]

    def empty_rounds(self, player: Player) -> list[int]:
        return [number for number in range(1, self.rounds + 1) if number not in self.cards[player]]

    def lacking(self, number: int, gone: Container[Player]) -> list[Player]:
        """List those who are still there and have nothing in this round."""
        return [player for player, card in self.cards.items() if number not in card and player not in gone]

    def round_on(self, gone: Container[Player]) -> int:
        """Give the latest round until it is all in, then the next, and after the last the first that has a gap."""
        latest = max(self.latest, 1)
        in_turn = (*range(latest, self.rounds + 1), *range(1, latest))
        return next((number for number in in_turn if self.lacking(number, gone)), latest)
