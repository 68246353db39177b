"""Describes the prizes for which only some players are eligible."""

from fractions import Fraction
from typing import NamedTuple

from drawsheet.model.outcome import spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.model.text import fold
from drawsheet.model.values import Money


class CategoryPrizes(NamedTuple):
    """These prizes are for one category, or else for everyone under a rating."""

    category: str
    under: Fraction | None
    amounts: tuple[Money, ...] = ()

    @property
    def name(self) -> str:
        return self.category or Phrase("under {rating}", rating=spell(self.under))

    @property
    def title(self) -> str:
        """Give the key of the setting that declares these prizes."""
        return f"Prizes for {self.name}" if self.category else f"Prizes {self.name}"

    def admits(self, player: Player) -> bool:
        if self.under is None:
            return fold(self.category) in map(fold, player.categories)
        return player.rating is not None and player.rating < self.under
