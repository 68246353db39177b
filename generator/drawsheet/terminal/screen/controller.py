"""The controller changes the screen after each key, each click and each piece of news from the clerk."""

from collections.abc import Callable
from dataclasses import replace

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from drawsheet.desk.desk import section_line
from drawsheet.desk.replies import Interrupted, Refused, Reply, Request
from drawsheet.director.agenda import AgendaItem
from drawsheet.terminal.screen import cards, foretelling, tabs, targets, telling
from drawsheet.terminal.screen.background import Background
from drawsheet.terminal.screen.clerk import TAB_FOR, Clerk, Post
from drawsheet.terminal.screen.panes import Listing
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.spans import Span, Spans
from drawsheet.terminal.screen.state import DeskState
from drawsheet.terminal.screen.targets import ROOM, OpenMatch, OpenPlayer, OpenTab, Target, TypeLine
from drawsheet.terminal.screen.turns import Keyed, Turns

# Answers like "y" and "2" would only be in the way when the arrow key brings back earlier lines.
_LONGEST_SHORT_ANSWER = 3


class Controller:
    def __init__(self, clerk: Clerk, line: Buffer, post: Post, leave: Callable[[BaseException | None], None]) -> None:
        self.state, self.line = DeskState(clerk.snapshot), line
        self._clerk, self._leave = clerk, leave
        self._turns = Turns(self.state, clerk, self._take)
        self._previews = Background[Spans](post, self._previewed)
        self._listings = Background[tuple[OpenTab, Listing]](post, self._listed)
        self._sent_from: tuple[cards.DeskCard, str] | None = None
        """This card and score come back if the line that is being entered is refused."""
        self._is_clicked = False

    def stop(self) -> None:
        self._previews.stop()
        self._listings.stop()

    def prepare(self, width: int) -> None:
        """Before each painting, ask for whatever the screen now lacks, and wait for none of it."""
        state, text = self.state, self.line.text
        tab, snapshot = state.tab_for(text), state.snapshot
        if tab != ROOM:
            self._listings.ask((tab, snapshot, width), lambda: (tab, tabs.listing(snapshot, tab, width)))
        target = None if state.question else state.meaning(text)
        if isinstance(target, TypeLine) and "\n" not in target.text:
            if self._previews.ask((target, snapshot), lambda: telling.foretold_by(self._clerk.preview(target))):
                # The old preview is dimmed until the new one comes, since emptying it at every key would flicker.
                state.preview = [span._replace(style="dim") for span in state.preview]
            return
        self._previews.ask(None, None)
        if self._turns.is_busy and not text:
            state.preview = [Span("Working…", "dim")]
        elif state.question:
            state.preview = foretelling.at_a_question(state)
        else:
            state.preview = foretelling.on_the_screen(state, target)

    def press_enter(self) -> None:
        text = self.line.text.strip()
        self.line.reset(append_to_history=not self.state.question or len(text) > _LONGEST_SHORT_ANSWER)
        self._turns.type(text)

    def interrupt(self) -> None:
        self.line.reset()
        if self.state.card and not self.state.question:
            self.state.card = None
        else:
            self._turns.type(KeyboardInterrupt())

    def end_input(self) -> None:
        self._turns.type(EOFError())

    def go_back(self) -> None:
        """Leave the innermost thing that is open: the question, the line, the card or the tab."""
        state = self.state
        if state.question:
            self.line.reset()
            self._turns.answer(KeyboardInterrupt())
        elif self.line.text:
            self.line.reset()
        elif state.card:
            state.card = None
        else:
            self._show(ROOM)

    def click(self, target: Target) -> None:
        state, text = self.state, self.line.text
        if isinstance(target, targets.AtTable):
            if text.endswith(f" {state.snapshot.event.floor.word} ") and not state.question:
                self.line.insert_text(str(target.number))
                self.press_enter()
            elif target.usual:
                self.click(target.usual)
        elif isinstance(target, targets.GiveAnswer):
            self._turns.answer(target.text)
        elif state.question and not isinstance(target, OpenTab | targets.TurnPage):
            nudge = [Span("Answer the question first, or press Esc.", "warning")]
            state.told += [] if nudge in state.told else [nudge]
        elif state.card and isinstance(target, TypeLine) and target.after_score is not None:
            score = text if cards.is_score(text) else ""
            self._put("" if score else text)
            self._do(state.card.with_score(target, score), score)
        else:
            self._put("" if text.startswith("/") and not isinstance(target, targets.TurnPage) else text)
            self._do(target)

    def turn_page(self, pages: int, name: str = "") -> None:
        panes = (each for each in self.state.panes if each.total > each.height and name in ("", each.name))
        if pane := next(panes, None):
            self.state.scroll(pane, pages * max(pane.height - 1, 1))

    def replied(self, reply: Reply) -> None:
        state, was_asking = self.state, self.state.question
        if isinstance(reply, Interrupted) and isinstance(reply.cause, EOFError):
            self._leave(None)
            return
        if isinstance(reply, Request):
            self._grant(reply)
        self._turns.replied(reply)
        if isinstance(reply, Refused) and self._sent_from and not (state.card or self.line.text):
            state.card = self._sent_from[0]
            self._put(self._sent_from[1])
        self._sent_from = None
        if was_asking and not state.question and state.kept:
            self._put("\n".join(filter(None, [state.kept, self.line.text])))
            state.kept = ""
        elif state.question and not was_asking and self._is_clicked and self.line.text:
            state.kept = self.line.text
            self._put("")

    def saw(self, snapshot: Snapshot) -> None:
        state = self.state
        if snapshot.using.name != state.snapshot.using.name:
            state.offsets.pop("tab", None)
        state.snapshot = snapshot
        if card := state.card:
            state.card = cards.card_for(snapshot, card.subject)
            # If it stayed open, a click meant as a result would correct another desk's result.
            if not state.card or state.card.stamp != card.stamp:
                state.card = None
                state.told = [[Span(f"{card.title[0]} has just changed, so its card is closed.", "warning")]]
            elif len(state.card.offers) != len(card.offers):
                state.focus = None

    def rested(self) -> None:
        self._turns.is_busy = False
        self._turns.go_on()

    def failed(self, error: BaseException) -> None:
        self._leave(error)

    def _take(self, keyed: Keyed, shown: list[AgendaItem]) -> None:
        if isinstance(keyed, EOFError):
            self._leave(None)
            self._turns.is_busy = True
        elif target := self.state.meaning(keyed) if isinstance(keyed, str) else TypeLine("quit"):
            score = keyed if isinstance(keyed, str) and cards.is_score(keyed) else ""
            self._do(replace(target, shown=shown) if isinstance(target, TypeLine) else target, score, is_clicked=False)
            # Choosing Retired on a card must not lose the score so far.
            if score and isinstance(target, OpenMatch):
                self._put(score)

    def _do(self, target: Target, score: str = "", is_clicked: bool = True) -> None:
        state = self.state
        match target:
            case TypeLine():
                is_offered = state.card and (is_clicked or score or state.focus is not None)
                self._sent_from = (state.card, score) if state.card and is_offered else None
                state.card, self._is_clicked = None, is_clicked
                self._turns.enter(target)
            case targets.BeginLine(text, competition):
                self._show(ROOM)
                self._put(text)
                if competition != state.snapshot.using.name:
                    self._turns.enter(TypeLine(section_line(competition)))
                state.told = [[Span(f"Click the {state.snapshot.event.floor.word} to move it to, or type its number.")]]
            case OpenMatch() | OpenPlayer():
                self._open(target)
            case OpenTab():
                self._show(target)
            case targets.TurnPage(pane, pages):
                self.turn_page(pages, pane)
            case targets.GoBack():
                state.card = None

    def _open(self, subject: OpenMatch | OpenPlayer) -> None:
        state = self.state
        is_placing = isinstance(subject, OpenMatch) and subject.order and state.card
        state.card, state.focus = cards.card_for(state.snapshot, subject), state.focus if is_placing else None
        state.told = []

    def _show(self, tab: OpenTab) -> None:
        state = self.state
        state.tab, state.card, state.offsets = tab, None, {}
        if not state.question:
            state.told = []

    def _grant(self, request: Request) -> None:
        if request.word == "queue" and self.state.tab == ROOM:
            self._show(OpenTab("queue"))
        elif request.word in TAB_FOR:
            self._show(OpenTab(TAB_FOR[request.word], request.rest))
        elif request.word in ("qr", "serve"):
            self._show(OpenTab("qr"))

    def _put(self, text: str) -> None:
        if text != self.line.text:
            self.line.reset(Document(text))

    def _previewed(self, preview: Spans | Exception) -> None:
        self.state.preview = [Span(f"No preview ({preview!r}).", "dim")] if isinstance(preview, Exception) else preview

    def _listed(self, made: tuple[OpenTab, Listing] | Exception) -> None:
        if isinstance(made, Exception):
            failure = Span(f"This could not be shown ({made!r}). The results file is safe.", "error")
            made = (self.state.tab_for(self.line.text), Listing([[failure]]))
        self.state.listing = made
