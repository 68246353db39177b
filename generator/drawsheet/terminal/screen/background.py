"""A thread does the work that typing must not wait for, and drops all but the latest that was asked for."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from drawsheet.terminal.screen.clerk import Post

T = TypeVar("T")
# The head start is long enough for the key that called for the work to be painted first.
_HEAD_START_SECONDS = 0.012
# Work that takes longer than the gap between two keys is begun only at a pause in the typing.
_HEAVY_SECONDS, _PAUSE_SECONDS = 0.08, 0.15


class Background(Generic[T]):
    """`done` is called in the main thread, with the result or the error, unless other work was asked for since."""

    def __init__(self, post: Post, done: Callable[[T | Exception], None]) -> None:
        self._post, self._done = post, done
        self._key: object = None
        self._work: Callable[[], T] | None = None
        self._asked, self._is_stopped = threading.Event(), False
        threading.Thread(target=self._run, daemon=True).start()

    def ask(self, key: object, work: Callable[[], T] | None) -> bool:
        """Ask for work to be done, and say whether it differs from what was last asked for."""
        if key == self._key:
            return False
        self._key, self._work = key, work
        if work:
            self._asked.set()
        return True

    def stop(self) -> None:
        self._is_stopped = True
        self._asked.set()

    def _run(self) -> None:
        heaviest = 0.0
        while self._asked.wait():
            self._asked.clear()
            if self._is_stopped:
                return
            if self._asked.wait(_PAUSE_SECONDS if heaviest > _HEAVY_SECONDS else _HEAD_START_SECONDS):
                continue
            if work := self._work:
                began = time.thread_time()
                result: T | Exception
                try:
                    result = work()
                except Exception as error:
                    result = error
                heaviest = max(time.thread_time() - began, 0.95 * heaviest)
                self._post(partial(self._deliver, work, result))

    def _deliver(self, work: Callable[[], T], result: T | Exception) -> None:
        if work is self._work:
            self._done(result)
