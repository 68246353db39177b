"""At a keyboard the prompt has completion, history and a status line, and no message breaks the typed line."""

import re
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.patch_stdout import patch_stdout

from drawsheet.desk.words.requests import WORDS, WORDS_WITH_MORE
from drawsheet.journal.grammar.reading import EXAMPLES
from drawsheet.journal.settings.keys import TITLES
from drawsheet.journal.writing import write_player
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player, words_of
from drawsheet.model.text import fold
from drawsheet.terminal import interrupts
from drawsheet.terminal.screen.spans import harmless
from drawsheet.terminal.windows_console import terminal_input

KEYWORDS = tuple(dict.fromkeys([*WORDS, *WORDS_WITH_MORE, *EXAMPLES, *(f"{each}:" for each in TITLES[1:])]))
_MOST_OFFERS = 30
_NEWCOMER = re.compile(r"(?i)\s*(?:add +|replace [^:]+: *)")


class Words(Completer):
    """Keywords are completed at the start of a line, and names anywhere, from the beginning of any of their words."""

    def __init__(
        self, keywords: Iterable[str], names: Callable[[], Iterable[str]], past: Callable[[], Iterable[Player]] = tuple
    ) -> None:
        self._keywords, self._names, self._past = tuple(keywords), names, past
        self.is_listing = False
        """The question asks for one more player."""

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        newcomer = _NEWCOMER.match(before)
        if self.is_listing or newcomer:
            yield from self._newcomers(before[newcomer.end() :] if newcomer and not self.is_listing else before)
            return
        # Longest first, so that "ana si" completes as one name.
        starts = [index for index in range(len(before)) if before[index - 1 : index] in ("", " ")][-4:]
        # People from other events come second, or they would spoil the one completion that a result needs.
        for names in (self._names, lambda: (player.name for player in self._past())):
            for start in starts:
                typed = before[start:]
                offers = [name for name in names() if _begins(name, typed)]
                if not start:
                    offers += [word for word in self._keywords if word.lower().startswith(typed.lower())]
                if offers and typed.strip():
                    yield from (Completion(f"{each} ", -len(typed), harmless(each)) for each in offers[:_MOST_OFFERS])
                    return

    def _newcomers(self, typed: str) -> Iterator[Completion]:
        """Offer past players who are not entered yet, with the club and the rating that they last had."""
        entered = set(map(fold, self._names()))
        offers = [each for each in self._past() if _begins(each.name, typed) and fold(each.name) not in entered]
        for player in offers[:_MOST_OFFERS]:
            line = harmless(write_player(player, Roster()))
            yield Completion(line, -len(typed), line)


def _begins(name: str, typed: str) -> bool:
    words, wanted = words_of(name), " ".join(words_of(typed)) + (" " if typed.endswith(" ") else "")
    return bool(wanted.strip()) and any(" ".join(words[index:]).startswith(wanted) for index in range(len(words)))


def asker(words: Words, status: Callable[[], str]) -> Callable[[str], str] | None:
    """Make a function that asks a question, or None without a real terminal. A paste of many lines is one answer."""
    try:
        session = PromptSession[str](
            completer=words,
            complete_while_typing=False,
            reserve_space_for_menu=3,
            bottom_toolbar=lambda: harmless(status()),
            refresh_interval=1,
            input=terminal_input(),
        )
    except Exception as error:
        # Windows calls NUL and some shells terminals. The error's class cannot be imported anywhere else.
        if type(error).__name__ != "NoConsoleScreenBufferError":
            raise
        return None

    def ask(question: str) -> str:
        with patch_stdout(raw=True), interrupts.ending_in_turn(session.app):
            return session.prompt(harmless(question)).strip()

    return ask
