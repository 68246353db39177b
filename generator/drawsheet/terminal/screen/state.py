"""This holds what is on the screen. Only the main thread reads or changes it."""

from dataclasses import dataclass, field

from drawsheet.desk.replies import Question
from drawsheet.terminal.screen import cards
from drawsheet.terminal.screen.cards import DeskCard
from drawsheet.terminal.screen.panes import Listing, Pane
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.spans import Spans
from drawsheet.terminal.screen.targets import ROOM, OpenTab, Target, TypeLine


@dataclass(eq=False)
class DeskState:
    snapshot: Snapshot
    tab: OpenTab = ROOM
    listing: tuple[OpenTab, Listing] | None = None
    card: DeskCard | None = None
    focus: int | None = None
    """This is the index of the card's offer that Enter would choose."""
    told: list[Spans] = field(default_factory=list)
    question: Question | None = None
    asked_by: str = ""
    """This typed line brought the question."""
    kept: str = ""
    """This was typed while a question was in the way, and comes back afterwards."""
    preview: Spans = field(default_factory=list)
    offsets: dict[str, int] = field(default_factory=dict)
    panes: list[Pane] = field(default_factory=list)
    """These are the panes as they were last drawn, the uppermost layer first."""

    def tab_for(self, text: str) -> OpenTab:
        """A search shows its finds as it is typed."""
        return OpenTab("players", text[1:].strip()) if text.startswith("/") and not self.question else self.tab

    def meaning(self, text: str) -> Target | None:
        """Say what Enter does with this text on the line, when no question waits."""
        text, card = text.strip(), self.card
        if card and (not text or cards.is_score(text)):
            target = card.offers[self.focus].target if self.focus is not None else card.by_score if text else None
            if isinstance(target, TypeLine) and target.after_score is not None:
                return card.with_score(target, text)
            return target
        if text.startswith("/"):
            return OpenTab("players", text[1:].strip())
        if not text and not self.snapshot.around.draw_lines:
            return None
        return cards.match_named(self.snapshot, text) or TypeLine(text, shown=self.snapshot.proposed)

    def scroll(self, pane: Pane, rows: int) -> None:
        moved = pane.at(pane.offset + rows)
        self.offsets[pane.name] = moved.offset
        # Several turns of the wheel may come before the next painting.
        self.panes = [moved if each is pane else each for each in self.panes]

    def step(self, by: int) -> None:
        """Move the focus left or right on a card, within the names or within the buttons."""
        if card := self.card:
            names, offers = len(card.names), len(card.offers)
            if self.focus is None:
                self.focus = int(by > 0 and names == 2)
            else:
                first, end = (0, names) if self.focus < names else (names, offers)
                self.focus = min(max(self.focus + by, first), end - 1)

    def climb(self, is_down: bool) -> None:
        if card := self.card:
            self.focus = len(card.names) if is_down else None
