"""One screenful of the wall."""

from enum import StrEnum
from typing import NamedTuple


class Turn(StrEnum):
    """Whether the wall turns to a page by itself. A pinned screen, the keys, phones and paper reach them all."""

    ALWAYS = "always"
    PINNED = "pinned"
    """Only on a screen that is pinned to its view."""
    NEVER = "never"
    """The same, and a phone folds it away."""


class Page(NamedTuple):
    key: str
    """Stays the same from one build to the next, so that an update keeps the wall's place."""
    view: str
    title: str
    content: object
    """What the view's template draws."""
    subtitle: str = ""
    turn: Turn = Turn.ALWAYS
    template: str = ""
    """If it is not the view's own."""
    is_verdict: bool = False
    """It says where people finished, and so stays in the rotation while other competitions go on."""

    def continues(self, before: "Page") -> bool:
        """Phones and paper run the two together, under one heading."""
        is_same_list = self.view in ("now", "players") or self.subtitle == before.subtitle
        stands_alone = self.view == "bracket" or Turn.NEVER in (self.turn, before.turn)
        return (self.view, self.title) == (before.view, before.title) and is_same_list and not stands_alone
