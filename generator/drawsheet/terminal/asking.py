"""Questions, and the ways of answering them that need no keyboard."""

import locale
import sys
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, in_words
from drawsheet.terminal.console import harmless, refuse, say

T = TypeVar("T")


class Cancelled(Exception):
    """The organiser gave an empty answer."""


class Asker(Protocol):
    is_terminal: bool
    can_ask: bool

    def ask(self, question: str) -> str:
        """One line. Raises EOFError when there will be no more."""


class Pipe:
    is_terminal, can_ask = False, True

    def ask(self, question: str) -> str:
        sys.stdout.write(harmless(question))
        sys.stdout.flush()
        data = sys.stdin.buffer.readline() if sys.stdin else b""
        if not data:
            say()
            raise EOFError
        try:
            answer = data.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            answer = data.decode(locale.getencoding(), "surrogateescape").strip()
        if not sys.stdin.isatty():
            say(answer)
        return answer


class Nobody:
    """For `do`, which refuses wherever the prompt would ask."""

    is_terminal, can_ask = False, False

    def ask(self, question: str) -> str:
        raise Refusal("That needs an answer, and nobody can be asked.", "Give the whole entry, like: M2 Dee 3-1 Eve")


def until_accepted(asker: Asker, question: str, accept: Callable[[str], T]) -> T:
    """A wrong answer is explained and asked again. An empty one cancels."""
    while answer := asker.ask(question):
        try:
            return accept(answer)
        except Refusal as refusal:
            refuse(refusal)
    raise Cancelled


def choose(asker: Asker, question: str, choices: Sequence[tuple[str, str]]) -> int:
    """Offers (word, meaning) pairs, and takes a number, a word or its beginning."""
    for number, (word, meaning) in enumerate(choices, 1):
        say(f"  {number}  {word}{meaning and ': '}{meaning}")

    def accept(answer: str) -> int:
        words, typed = [fold(word) for word, _ in choices], fold(answer)
        fitting = [index for index, word in enumerate(words) if typed in (word, str(index + 1))]
        fitting = fitting or [index for index, word in enumerate(words) if word.startswith(typed)]
        if len(fitting) != 1:
            numbers = in_words(map(str, range(1, len(choices) + 1)), "or")
            raise Refusal(f'"{answer}" is not one of the choices.', f"Type {numbers}.")
        return fitting[0]

    return until_accepted(asker, question, accept)


def confirm(asker: Asker, question: str) -> bool:
    return fold(asker.ask(f"{question} (y/n) ")) in ("y", "yes")
