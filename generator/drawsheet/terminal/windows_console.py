"""The keys from a Windows console are mended here, so that pastes and emoji arrive as they do from other terminals.

Windows 10's console does not mark a paste, but sends it as if it were typed at once. Every Windows console sends an
emoji in two halves. prompt_toolkit passes both on as they come.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import groupby

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

# This is longer than a pause within a paste, and shorter than one between typed keys.
_PAUSE_SECONDS = 0.02
_BREAKS = {"\r": Keys.Enter, "\n": Keys.ControlJ, "\t": Keys.Tab}
# One line and its Enter may have been typed while the program was busy, so only more text after a break makes a paste.
_SEVERAL_LINES_OR_CELLS = re.compile(r"[^\r\n\t][\r\n\t]+[^\r\n\t]")


def terminal_input() -> Input:
    keys = get_app_session().input
    # The class of a Windows console's input cannot be imported on other systems.
    return WindowsConsole(keys) if hasattr(keys, "console_input_reader") else keys


class WindowsConsole(Input):
    def __init__(self, console: Input) -> None:
        self._console = console
        self._first_half: list[KeyPress] = []

    def read_keys(self) -> list[KeyPress]:
        keys = self._first_half + self._burst()
        self._first_half = [keys.pop()] if keys and "\ud800" <= keys[-1].key <= "\udbff" else []
        return list(_mended(keys))

    def _burst(self) -> list[KeyPress]:
        """Read all of a paste, which takes several reads and may be cut anywhere. A single typed key never waits."""
        keys = self._console.read_keys()
        if sum(map(_is_text, keys)) > 1:
            while more := self._console.read_keys() or self._after_a_pause():
                keys += more
                if not any(map(_is_text, more)):
                    # A moving mouse could keep this going for ever.
                    break
        return keys

    def _after_a_pause(self) -> list[KeyPress]:
        time.sleep(_PAUSE_SECONDS)
        return self._console.read_keys()

    def flush_keys(self) -> list[KeyPress]:
        return self._console.flush_keys()

    def fileno(self) -> int:
        return self._console.fileno()

    def typeahead_hash(self) -> str:
        return self._console.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self._console.closed

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._console.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._console.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._console.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._console.detach()


def _mended(keys: list[KeyPress]) -> Iterator[KeyPress]:
    for is_text, run in groupby(keys, _is_text):
        if is_text:
            yield from _typed_or_pasted(_with_halves_joined("".join(key.data for key in run)))
        else:
            yield from (KeyPress(key.key, _with_halves_joined(key.data)) for key in run)


def _typed_or_pasted(text: str) -> list[KeyPress]:
    if _SEVERAL_LINES_OR_CELLS.search(text):
        return [KeyPress(Keys.BracketedPaste, text)]
    return [KeyPress(_BREAKS.get(character, character), character) for character in text]


def _is_text(key: KeyPress) -> bool:
    return not isinstance(key.key, Keys) or key.data in _BREAKS


def _with_halves_joined(text: str) -> str:
    """Join the halves of each emoji. A lone half stays, so that the line is refused and not saved without it."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
