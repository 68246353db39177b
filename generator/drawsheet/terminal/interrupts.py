"""There are a few moments that Ctrl-C or a closing terminal must not cut short."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def ignoring(*names: str) -> Iterator[None]:
    """Ignore these signals meanwhile. They go by name, since Windows lacks some, and only reach the main thread."""
    with ExitStack() as afterwards:
        for name in names if threading.current_thread() is threading.main_thread() else ():
            if number := getattr(signal, name, None):
                afterwards.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
