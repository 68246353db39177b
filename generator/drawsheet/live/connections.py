"""Serves every connection on one thread that never waits for any of them.

A thread for each would compete with the prompt, and on Windows could not be woken to give way.
"""

import re
import selectors
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

# Windows can wait on no more than 512 sockets.
_MOST_CONNECTIONS = 400
_PATIENCE_SECONDS = 5
_LOOK_SECONDS = 0.2
_LONGEST_REQUEST = 32_000
_REQUEST_END = re.compile(rb"\n\r?\n")
_TLS_HANDSHAKE = b"\x16"


@dataclass
class _Caller:
    deadline: float
    request: bytes = b""
    unsent: list[memoryview] = field(default_factory=list)


class Connections:
    """Takes one request from each caller, sends the pieces that `answer` makes of it, and hangs up."""

    def __init__(self, listeners: list[socket.socket], answer: Callable[[bytes], list[bytes]]) -> None:
        self._listeners, self._answer = listeners, answer
        self._most = _most_connections()
        self._callers: dict[socket.socket, _Caller] = {}
        self._selector = selectors.DefaultSelector()
        for listener in listeners:
            listener.setblocking(False)
            self._selector.register(listener, selectors.EVENT_READ, listener)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="server", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._selector.close()
        for each in [*self._callers, *self._listeners]:
            each.close()

    def _serve(self) -> None:
        swept = time.monotonic()
        while not self._stopping.is_set():
            for key, _ in self._selector.select(_LOOK_SECONDS):
                if key.data in self._listeners:
                    self._admit(key.data)
                elif key.data in self._callers:
                    self._attend(key.data)
            if (now := time.monotonic()) - swept > _LOOK_SECONDS:
                swept = now
                for connection in [each for each, caller in self._callers.items() if caller.deadline < now]:
                    self._hang_up(connection)

    def _admit(self, listener: socket.socket) -> None:
        if len(self._callers) >= self._most:
            # Whoever has been silent for longest gives way.
            self._hang_up(min(self._callers, key=lambda each: self._callers[each].deadline))
        # The caller may have left already.
        with suppress(OSError):
            connection = listener.accept()[0]
            connection.setblocking(False)
            self._selector.register(connection, selectors.EVENT_READ, connection)
            self._callers[connection] = _Caller(time.monotonic() + _PATIENCE_SECONDS)

    def _attend(self, connection: socket.socket) -> None:
        caller = self._callers[connection]
        try:
            if not caller.unsent:
                more = connection.recv(_LONGEST_REQUEST)
                caller.request += more
                if caller.request.startswith(_TLS_HANDSHAKE):
                    # A browser that tries HTTPS first turns to HTTP as soon as that fails.
                    self._hang_up(connection)
                    return
                if _REQUEST_END.search(caller.request):
                    caller.unsent = [memoryview(piece) for piece in self._answer(caller.request)]
                    self._selector.modify(connection, selectors.EVENT_WRITE, connection)
                elif more and len(caller.request) < _LONGEST_REQUEST:
                    return
            while caller.unsent:
                rest = caller.unsent[0][connection.send(caller.unsent[0]) :]
                caller.unsent[:1] = [rest] if rest else []
                caller.deadline = time.monotonic() + _PATIENCE_SECONDS
        except BlockingIOError:
            return
        except Exception:
            # A phone that hangs up is no news, and no request may end the server.
            pass
        self._hang_up(connection)

    def _hang_up(self, connection: socket.socket) -> None:
        del self._callers[connection]
        self._selector.unregister(connection)
        with suppress(OSError):
            connection.close()


def _most_connections() -> int:
    """Limit the connections, so that phones cannot use up the open files that saving a result needs."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return _MOST_CONNECTIONS if allowed < 0 else min(_MOST_CONNECTIONS, allowed // 2)
