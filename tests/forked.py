"""The real command in a process of its own, forked from one that has imported it already.

Importing is most of what a short test costs. The full sweeps start every process afresh instead.
"""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing import reduction
from pathlib import Path
from unittest import mock


def may_fork():
    """Elsewhere forking is unsafe or missing, and benchmarks measure the real thing."""
    return sys.platform == "linux" and "PYTEST_CURRENT_TEST" in os.environ


class Forked:
    """As much of a Popen as the tests use."""

    def __init__(self, arguments, environment, output=None, terminal=None, before=None):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["warmed_up"])
        reading, writing = os.pipe()
        streams = map(_Handed, (reading, output.fileno()) if output else (terminal, terminal))
        self._process = context.Process(target=_run, args=(arguments, environment, *streams, before))
        # Before Python 3.12.8, the process that forks does not inherit our path.
        with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join([str(Path(__file__).parent), *sys.path])):
            self._process.start()
        os.close(reading)
        self.pid, self.stdin = self._process.pid, os.fdopen(writing, "wb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(BrokenPipeError):
            self.stdin.close()
        self.wait()

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "it never ended"
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class _Handed(int):
    """A file descriptor that arrives open in the new process."""

    def __reduce__(self):
        return _received, (reduction.DupFd(self),)


def _received(duplicate):
    return duplicate.detach()


def prepare(before):
    """Makes the process like one in a new window, even if these tests run under nohup or in the background."""
    import fcntl
    import termios

    if os.isatty(0):
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if before:
        before()


def _run(arguments, environment, reading, writing, before):
    from drawsheet.__main__ import main

    for number, descriptor in enumerate((reading, writing, writing)):
        os.dup2(descriptor, number)
    os.environ.clear()
    os.environ.update(environment)
    streams = [os.fdopen(number, mode, encoding="utf-8", closefd=False) for number, mode in enumerate("rww")]
    streams[2].reconfigure(line_buffering=True, errors="backslashreplace")
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__ = streams
    sys.argv, sys.dont_write_bytecode = ["drawsheet", *map(str, arguments)], True
    prepare(before)
    main()
