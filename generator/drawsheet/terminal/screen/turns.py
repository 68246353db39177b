"""Lines and answers take turns at the clerk, in the order in which they came."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from drawsheet.desk.conversation import is_yes_or_no
from drawsheet.desk.replies import Interrupted, Question, Refused, Reply
from drawsheet.director.agenda import AgendaItem
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.model.text import counted, shortened
from drawsheet.terminal.screen import telling
from drawsheet.terminal.screen.clerk import Clerk
from drawsheet.terminal.screen.spans import Span, Spans
from drawsheet.terminal.screen.state import DeskState
from drawsheet.terminal.screen.targets import TypeLine

Keyed = str | EOFError | KeyboardInterrupt
_NOT_AN_ANSWER = [Span("Answer y or n first.", "warning")]


class Turns:
    """What is typed ahead may be an answer, so it gets its meaning only when its turn comes. A paste never answers."""

    def __init__(self, state: DeskState, clerk: Clerk, take: Callable[[Keyed, list[AgendaItem]], None]) -> None:
        self._state, self._clerk, self._take = state, clerk, take
        self._typed: deque[tuple[Keyed, list[AgendaItem]]] = deque()
        self._lines: deque[TypeLine] = deque()
        self.is_busy = self._is_answered = False
        self._entered = self._refused = 0
        self._troubles: list[Spans] = []

    def type(self, keyed: Keyed) -> None:
        self._typed.append((keyed, self._state.snapshot.proposed))
        self.go_on()

    def answer(self, answer: Keyed) -> None:
        """Answer with a click or Esc, which can only be meant for the question on the screen."""
        if self._state.question and not (self._is_answered or self._typed):
            self.type(answer)

    def enter(self, line: TypeLine) -> None:
        texts = LINE_END.split(line.text)
        self._lines += [replace(line, text=text) for text in texts if text.strip() or len(texts) == 1]
        self.go_on()

    def go_on(self) -> None:
        state = self._state
        while not self.is_busy:
            if self._lines and not state.question:
                line = self._lines.popleft()
                self.is_busy, state.asked_by = True, line.text
                self._clerk.enter(line)
            elif self._typed and state.question:
                self._answer(state.question, self._typed.popleft()[0])
            elif self._typed:
                self._take(*self._typed.popleft())
            else:
                if not state.question:
                    self._entered, self._refused, self._troubles = 0, 0, []
                return

    def _answer(self, question: Question, answer: Keyed) -> None:
        state = self._state
        if isinstance(answer, str) and question.is_yes_no and not is_yes_or_no(answer):
            state.kept = "\n".join(filter(None, [state.kept, answer]))
            state.told += [] if _NOT_AN_ANSWER in state.told else [_NOT_AN_ANSWER]
            return
        self.is_busy = self._is_answered = True
        self._clerk.answer(question, answer)

    def replied(self, reply: Reply) -> None:
        state, told = self._state, telling.told_by(reply)
        state.offsets.pop("told", None)
        self._is_answered = False
        state.question = reply if isinstance(reply, Question) else None
        if state.question:
            state.told = told
            return
        if isinstance(reply, Interrupted) and self._lines:
            told.append([Span(f"{counted(len(self._lines), 'more line')} not entered.", "warning")])
            self._lines.clear()
        self._entered += 1
        self._refused += isinstance(reply, Refused)
        # The next line's reply comes too soon for this one to be read, and a refusal must not go unseen.
        state.told = told
        if troubles := telling.troubles_in(reply):
            line = Span(f"{shortened(state.asked_by, 40)}: ", "dim")
            self._troubles += [[line, *troubles[0]], *troubles[1:]]
        if self._entered > 1:
            refused = [Span(f" {self._refused} refused:", "error")] if self._refused else []
            count = [Span(f"{counted(self._entered - self._refused, 'line')} taken.", "good"), *refused]
            others = [] if isinstance(reply, Refused) else [row for row in told if row not in troubles]
            state.told = [count, *self._troubles, *others]
