"""The estimated end is worked out in the background, so that it never holds up the wall."""

import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from drawsheet.director.forecast import estimated_end
from drawsheet.engine.replay import replay_bytes

_AFTER_A_SAVE_SECONDS = 1.0
_BREATH_SECONDS = 0.0005
# The wall rounds the estimate to five minutes, so while nothing is saved it need not be made more often.
_GOOD_FOR = timedelta(minutes=5)


class _Outdated(Exception):
    pass


class Forecaster:
    """`changed` is called from a background thread whenever there is a new estimate."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.ends: datetime | None = None
        self._changed = changed
        self._asked: tuple[bytes, datetime] | None = None

    def ask(self, data: bytes, now: datetime) -> None:
        asked = self._asked
        if not (asked and asked[0] == data and timedelta() <= now - asked[1] < _GOOD_FOR):
            self._asked = question = (data, now.replace(second=0, microsecond=0))
            timer = threading.Timer(_AFTER_A_SAVE_SECONDS, self._work, (question,))
            timer.daemon = True
            timer.start()

    def stop(self) -> None:
        self._asked = None

    def _work(self, question: tuple[bytes, datetime]) -> None:
        def pause() -> None:
            if question is not self._asked:
                raise _Outdated
            # Sleeping hands the interpreter to the prompt and the watcher at once.
            time.sleep(_BREATH_SECONDS)

        try:
            pause()
            ends = estimated_end(partial(replay_bytes, question[0], ""), question[1], pause)
        except Exception:
            # The estimate is outdated or has failed. The wall is better without one than interrupted by one.
            ends = None
        if question is self._asked and ends != self.ends:
            self.ends = ends
            self._changed()
