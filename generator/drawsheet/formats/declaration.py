"""A declaration is all that the rest of the program is told about a format."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from drawsheet.formats.contract import Phase
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.parting import DrawSeat
from drawsheet.formats.terms import Fault, Proposal
from drawsheet.formats.views import View
from drawsheet.model.phrases import Phrase
from drawsheet.model.settings import Changes, Option, PhaseSettings
from drawsheet.model.sides import Player

P = TypeVar("P", bound=Phase)


@dataclass(frozen=True)
class Format(Generic[P]):
    names: tuple[str, ...]
    """`Format:` accepts these names for it. Its own comes first."""
    rules: type[P]
    settings: tuple[Option[Any], ...]
    most_matches: Callable[[int, PhaseSettings], int]
    """This counts the matches of so many players, without making them."""
    propose: Callable[[P, Occasion], list[Proposal]]
    """This proposes the draw, or the next pairings. Replay never calls it."""
    views: Callable[[P], list[View]]
    shape: Callable[[P], str]
    """This gives the words that follow "12 players" when the organiser is told what they make."""
    qualified: str = Phrase("qualified for the next phase")
    family: str = ""
    """Settings that are aimed at the format of this name reach this one too."""
    spoken_of_as: str = ""
    """A message that lists formats calls it this, where its own name will not do. Related formats may share it."""
    partners_change: bool = False
    takes_everyone: bool = False
    """Nobody goes out in the pools before it."""
    entrant: Callable[[PhaseSettings], str] = lambda settings: "player"
    """This gives the word for one who takes part, unless teams do."""
    table_word: str = "table"
    pool_word: str = "pool"
    has_rungs: bool = False
    """Its places are rungs, so `adjust` moves a player up or down instead of giving points."""
    redraws: Callable[[PhaseSettings, PhaseSettings], bool] | None = None
    """This says whether new settings would make another draw, where that takes more than seeing that they differ."""
    unused: Callable[[PhaseSettings], Iterable[Fault]] = lambda settings: ()
    """This finds those of its settings that others make pointless."""
    has_consolation: Callable[[PhaseSettings], bool] = lambda settings: False
    carried_on: Callable[[P], list[list[Player]]] | None = None
    """This gives the order in which the next event of a series begins: one list, or one for each box."""
    seed_order_of_equals: Callable[[PhaseSettings, Player], tuple[Any, ...]] = lambda settings, player: ()
    """This orders players of equal rating, where the rules do not leave that to the list."""
    is_self_arranged: bool = False
    """Its players agree among themselves when to meet, so its matches have no order until they are played."""
    may_challenge: Callable[[P], dict[Player, list[Player]]] = lambda phase: {}
    """This lists whom each player may challenge, best placed first, where the rules limit that."""
    seating: Callable[[P], list[list[DrawSeat]]] = lambda phase: []
    """This gives the seats of each bracket of qualifiers, as they can be printed before anyone has qualified."""
    rules_for: Callable[[PhaseSettings], type[P] | None] = lambda settings: None
    """This gives a subclass of the rules, where some settings need one."""

    def option(self, title: str) -> Option[Any] | None:
        return next((each for each in self.settings if each.title == title), None)

    def heeds(self, title: str, value: object) -> bool:
        """Say whether the format takes this value, which may be meant for another format's setting of that title."""
        option = self.option(title)
        return not (option and option.only) or value in option.only

    def differ(self, old: PhaseSettings, new: PhaseSettings) -> list[Option[Any]]:
        return [option for option in self.settings if old[option] != new[option]]

    def is_redrawn(self, old: PhaseSettings, new: PhaseSettings) -> bool:
        is_other = any(option.changes is Changes.DRAW for option in self.differ(old, new))
        return is_other and (not self.redraws or self.redraws(old, new))
