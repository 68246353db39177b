"""A page is one screenful of the wall."""

from enum import StrEnum
from typing import NamedTuple


class Turn(StrEnum):
    """The wall turns to some pages by itself. A pinned screen, the keys, phones and paper reach them all."""

    ALWAYS = "always"
    PINNED = "pinned"
    """Only a screen that is pinned to the page's view turns to it."""
    NEVER = "never"
    """The page is treated as a pinned one, and a phone also folds it away."""


class Page(NamedTuple):
    key: str
    """The key stays the same from one build to the next, so that an update keeps the wall's place."""
    view: str
    title: str
    content: object
    subtitle: str = ""
    turn: Turn = Turn.ALWAYS
    template: str = ""
    """The content is drawn by this template, or else by the one named after the view."""
    is_verdict: bool = False
    """The page says where people finished, and so stays in the rotation while other competitions go on."""

    def continues(self, before: "Page") -> bool:
        """Say whether phones and paper run this page on from the one before, under one heading."""
        is_same_list = self.view in ("now", "players") or self.subtitle == before.subtitle
        stands_alone = self.view == "bracket" or Turn.NEVER in (self.turn, before.turn)
        return (self.view, self.title) == (before.view, before.title) and is_same_list and not stands_alone
