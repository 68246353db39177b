"""There are a few moments that Ctrl-C or a closing terminal must not cut short."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from prompt_toolkit.application import Application

ENDINGS = ("SIGTERM", "SIGHUP", "SIGBREAK")
"""A closed terminal or a polite kill sends one of these. Signals go by name, since each system lacks some."""


def ignoring(*names: str) -> AbstractContextManager[None]:
    return _handling(signal.SIG_IGN, names)


@contextmanager
def ending_in_turn(application: "Application[Any]") -> Iterator[None]:
    """End the program only once the application has stopped. An exit from within its event loop can hang for ever."""
    is_signalled = False

    def stop() -> None:
        if is_signalled and application.future and not application.is_done:
            application.exit(exception=EOFError)

    def note_signal(*_: object) -> None:
        nonlocal is_signalled
        is_signalled = True
        # The loop may close at any moment.
        with suppress(RuntimeError):
            if loop := application.loop:
                loop.call_soon_threadsafe(stop)

    application.pre_run_callables.append(stop)
    try:
        with _handling(note_signal, ENDINGS):
            yield
    finally:
        if is_signalled:
            sys.exit(0)


@contextmanager
def _handling(handler: Callable[..., None] | signal.Handlers, names: tuple[str, ...]) -> Iterator[None]:
    """Signals only reach the main thread. One that is ignored, as under nohup, stays so."""
    with ExitStack() as afterwards:
        for name in names if threading.current_thread() is threading.main_thread() else ():
            if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
                afterwards.callback(signal.signal, number, signal.signal(number, handler))
        yield
