"""Actions tell and ask without printing or waiting. One that asks is a generator, which yields its questions."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import TypeVar

from drawsheet.desk import replies
from drawsheet.desk.replies import Question, Reply, Sentence, Text
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, in_words, shortened

T = TypeVar("T")
Dialogue = Generator[Question, str, T]
MOST_CHOICES = 9
"""A question offers at most so many choices. Beyond that, the organiser is asked to type more."""


class Cancelled(Exception):
    """The organiser said no, or gave an empty answer."""


class Conversation:
    def __init__(self, can_ask: bool, is_terminal: bool) -> None:
        """`do` cannot ask. A pipe can be asked, but only a person at a terminal gets the questions that are rare."""
        self.can_ask, self.is_terminal = can_ask, is_terminal
        self._told: list[replies.Said] = []
        self._written: list[replies.Written] = []

    def begin(self, action: Callable[[], Dialogue[Reply | None] | Reply | None]) -> Reply:
        """Run the action as far as its first question, or to its end."""
        return self._go_on(_result_of(action), None)

    def tell(self, said: replies.Said) -> None:
        self._told.append(said)

    def say(self, *parts: Text) -> None:
        self.tell(Sentence(parts))

    def say_saved(self, words: str) -> None:
        self.tell(replies.Done(words))

    def complain(self, *parts: Text) -> None:
        self.tell(Sentence(parts, is_trouble=True))

    def ask(self, question: Question) -> Dialogue[str]:
        if not self.can_ask:
            remedy = "Give the whole entry, like: M2 Dee 3-1 Eve"
            raise Refusal("That needs an answer, and nobody can be asked.", remedy)
        return (yield question)

    def confirm(self, text: str) -> Dialogue[bool]:
        """Ask for a yes or a no. Only a person is asked again, since a script's next line must stay its next line."""
        answer = yield from self.ask(Question(text, is_yes_no=True))
        while self.is_terminal and answer.strip() and not is_yes_or_no(answer):
            self.tell(Refusal(f'"{shortened(answer)}" is neither yes nor no.', "Type y or n first."))
            answer = yield from self.ask(Question(text, is_yes_no=True, is_repeated=True))
        return is_yes(answer)

    def insist(self, text: str) -> Dialogue[None]:
        """Cancel the action unless the answer is yes."""
        if not (yield from self.confirm(text)):
            raise Cancelled

    def until_accepted(
        self, text: str, accept: Callable[[str], Dialogue[T] | T], choices: Sequence[tuple[str, str]] = ()
    ) -> Dialogue[T]:
        """Ask until `accept` takes the answer, and explain each one that it refuses. An empty answer cancels."""
        question = Question(text, choices)
        while answer := (yield from self.ask(question)):
            try:
                return (yield from _result_of(partial(accept, answer)))
            except Refusal as refusal:
                self.tell(refusal)
            question = Question(text, choices, is_repeated=True)
        raise Cancelled

    def choose(self, text: str, choices: Sequence[tuple[str, str]]) -> Dialogue[int]:
        """Give the index of the choice that the organiser names by its number, its word or that word's beginning."""
        return self.until_accepted(text, partial(chosen, choices), choices)

    def _go_on(self, dialogue: Dialogue[Reply | None], answer: str | BaseException | None) -> Reply:
        reply = Reply()
        try:
            if answer is None:
                question = next(dialogue)
            else:
                question = dialogue.send(answer) if isinstance(answer, str) else dialogue.throw(answer)
            question.answer, reply = partial(self._go_on, dialogue), question
        except StopIteration as end:
            reply = end.value or (replies.Saved() if self._written else reply)
        except Cancelled:
            self.say("Nothing was changed.")
        except Refusal as refusal:
            reply = replies.Refused(refusal)
        except (EOFError, KeyboardInterrupt) as cause:
            reply = replies.Interrupted(cause)
        reply.told, reply.written, self._told, self._written = self._told, self._written, [], []
        return reply


def chosen(choices: Sequence[tuple[str, str]], answer: str) -> int:
    words, typed = [fold(word) for word, _ in choices], fold(answer)
    fitting = [index for index, word in enumerate(words) if typed in (word, str(index + 1))]
    fitting = fitting or [index for index, word in enumerate(words) if word.startswith(typed)]
    if len(choices) == 1 and not fitting and is_yes_or_no(answer):
        # A question with a single choice reads like one for a yes or a no.
        if is_yes(answer):
            return 0
        raise Cancelled
    if len(fitting) != 1:
        numbers = in_words(map(str, range(1, len(choices) + 1)), "or")
        raise Refusal(f'"{shortened(answer)}" is not one of the choices.', f"Type {numbers}.")
    return fitting[0]


def is_yes(answer: str) -> bool:
    return fold(answer) in ("y", "yes")


def is_yes_or_no(answer: str) -> bool:
    return is_yes(answer) or fold(answer) in ("n", "no")


def _result_of(action: Callable[[], Dialogue[T] | T]) -> Dialogue[T]:
    """An action that never asks may be a plain function."""
    result = action()
    return (yield from result) if isinstance(result, Generator) else result
