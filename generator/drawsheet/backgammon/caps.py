"""Runs the library in a process of its own, which is ended if it takes too much memory or time.

A few bytes can make the library unpack gigabytes, count to a billion or crash the engine. A desk must survive.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any, NamedTuple, Self

import psutil

from drawsheet.backgammon.record import Record

Progress = Callable[[float], None]
"""Such a function is told how much of a record has been analysed, from 0 to 1."""


class Cap(NamedTuple):
    megabytes: int
    seconds: float
    """This is processor time without a sign of progress, so that a busy or sleeping laptop fails no record."""


READING, ANALYSING = Cap(300, 10), Cap(2000, 300)
_BETWEEN_LOOKS = 0.02
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
"""Windows has classes of priority, and other systems have numbers."""


class Worker:
    """The process starts with the first request, and again after a request that ended it."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._process: psutil.Process | None = None
        self._time_at_progress = 0.0
        self._fault = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def ask(self, data: bytes, kind: str, level: str = "", progress: Progress | None = None) -> Record | str:
        """Give the record, analysed if a level is named, or the end of a sentence that says what is wrong with it."""
        try:
            process = self._process or self._start()
        except (OSError, EOFError, psutil.Error):
            self._stop()
            return "could not be read, because the reader of records does not start"
        is_answered = Event()
        try:
            if level:
                with suppress(psutil.AccessDenied):
                    process.nice(_LOW_PRIORITY)
            self._fault, self._time_at_progress = "is damaged", _time_of(process)
            limits = (process, process.memory_info().rss, ANALYSING if level else READING, is_answered)
            Thread(target=self._watch, args=limits, daemon=True).start()
            self._send((data, kind, level))
            while isinstance(answer := self._receive(), float):
                self._time_at_progress = _time_of(process)
                if progress:
                    progress(answer)
            return answer if isinstance(answer, Record) else str(answer)
        except (OSError, EOFError, pickle.UnpicklingError, psutil.Error):
            self._stop()
            return self._fault
        finally:
            is_answered.set()

    def _start(self) -> psutil.Process:
        # With -P, a file in the organiser's folder cannot stand in for a module.
        command = [sys.executable, "-P", "-m", "drawsheet.backgammon.worker"]
        self._child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        # On Windows our own child is only a launcher, so the worker says which process it is.
        self._process = psutil.Process(self._receive())
        return self._process

    def _send(self, request: object) -> None:
        assert self._child
        assert self._child.stdin
        pickle.dump(request, self._child.stdin)
        self._child.stdin.flush()

    def _receive(self) -> Any:
        assert self._child
        assert self._child.stdout
        return pickle.load(self._child.stdout)

    def _watch(self, process: psutil.Process, bytes_before: int, cap: Cap, is_answered: Event) -> None:
        with suppress(psutil.Error):
            while not is_answered.wait(_BETWEEN_LOOKS):
                if process.memory_info().rss - bytes_before > cap.megabytes * 2**20:
                    self._fault = f"is damaged or too large: it took over {cap.megabytes} MB of memory"
                elif _time_of(process) - self._time_at_progress > cap.seconds:
                    self._fault = f"is damaged or too large: it took over {cap.seconds:g} seconds"
                else:
                    continue
                process.kill()
                return

    def _stop(self) -> None:
        child, process, self._child, self._process = self._child, self._process, None, None
        if process:
            with suppress(psutil.Error):
                process.kill()
        if child:
            with suppress(OSError), child:
                child.kill()


def _time_of(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
