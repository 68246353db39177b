"""Serves the generated pages from memory, for reading only."""

import errno
import gzip
import hashlib
import socket
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from drawsheet.live.connections import Connections
from drawsheet.live.site import Site, Trouble

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".ics": "text/calendar"}
_PACKET = 1400
# A big page is 5% smaller at this level than at the usual 6, and hardly smaller at 9.
_COMPRESSION = 8


class _Packed(NamedTuple):
    body: bytes
    zipped: bytes
    tag: str
    type: str


class Shelf:
    """Holds the pages that are being served. They are replaced all at once, so the server's thread needs no lock."""

    def __init__(self) -> None:
        self._current: tuple[Mapping[str, str], str] = ({}, "")
        self._packed: dict[str, tuple[str, _Packed]] = {}

    def put(self, site: Site, stamp: Mapping[str, str]) -> None:
        self._current = ({**site.files, **stamp}, site.policy)

    def get(self, name: str) -> tuple[_Packed, str] | None:
        texts, policy = self._current
        if name not in texts:
            return None
        # A page is compressed on first request, so that a night without phones pays nothing.
        packed = self._packed.get(name)
        if not packed or packed[0] is not texts[name]:
            body = texts[name].encode(errors="replace")
            tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
            file = _Packed(body, gzip.compress(body, _COMPRESSION, mtime=0), tag, _TYPES[PurePosixPath(name).suffix])
            packed = self._packed[name] = (texts[name], file)
        return packed[1], policy

    def once_served(self, name: str) -> bool:
        return name in self._packed


class _Handler(BaseHTTPRequestHandler):
    """Uses the standard library's HTTP to turn the bytes of a request into the pieces of its answer."""

    def __init__(self, shelf: Shelf, request: bytes) -> None:
        self._shelf, self._body = shelf, b""
        self.rfile, self.wfile = BytesIO(request), (head := BytesIO())
        self.handle_one_request()
        # A long body stays apart, so that a crowd of slow phones shares one copy of it.
        self.pieces = [head.getvalue(), self._body] if len(self._body) > _PACKET else [head.getvalue() + self._body]

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        name = "index.html" if path == "/" else path.removeprefix("/")
        found = self._shelf.get(name)
        if not found or self.command not in ("GET", "HEAD"):
            # A phone that wakes may reload the page of a competition that has since been renamed.
            onward = {"Refresh": "0; url=/"} if name.endswith(".html") and self._shelf.once_served(name) else {}
            self._answer(HTTPStatus.NOT_FOUND, b"Not found\n", {"Content-Type": "text/plain"} | onward)
            return
        file, policy = found
        headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if file.tag in self.headers.get("If-None-Match", ""):
            self._answer(HTTPStatus.NOT_MODIFIED, None, headers)
            return
        headers["Content-Type"] = f"{file.type}; charset=utf-8"
        if zipped := self._takes_gzip():
            headers["Content-Encoding"] = "gzip"
        self._answer(HTTPStatus.OK, file.zipped if zipped else file.body, headers, policy)

    def __getattr__(self, name: str) -> Any:
        """Give every method but GET and HEAD the same 404 as an unknown path."""
        if name.startswith("do_"):
            return self.do_GET
        raise AttributeError(name)

    def _takes_gzip(self) -> bool:
        offers = (
            offer.replace(" ", "").partition(";q=") for offer in self.headers.get("Accept-Encoding", "").split(",")
        )
        return any(name == "gzip" and (not weight or weight.strip("0.")) for name, _, weight in offers)

    def _answer(
        self, status: HTTPStatus, body: bytes | None, headers: dict[str, str], policy: str = "default-src 'none'"
    ) -> None:
        # Chromium ignores an ETag that comes over HTTP/1.0.
        if self.request_version == "HTTP/1.1":
            self.protocol_version = "HTTP/1.1"
        self.send_response_only(status)
        if body is not None:
            headers |= {"Content-Length": str(len(body)), "Content-Security-Policy": policy}
        for name, value in (headers | {"X-Content-Type-Options": "nosniff", "Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        if body and self.command != "HEAD":
            self._body = body

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Refuse plainly, since the usual answer quotes the request as HTML and names the version of Python."""
        self._answer(HTTPStatus(code), b"Bad request\n", {"Content-Type": "text/plain"})


class Server:
    """Listens on one address and on loopback."""

    def __init__(self, shelf: Shelf, host: str, port: int) -> None:
        listeners = []
        try:
            listeners.append(_listen(host, port))
            address, port = listeners[0].getsockname()[:2]
            if address not in (LOOPBACK, EVERY_ADDRESS):
                listeners.append(_listen(LOOPBACK, port))
        except (OSError, TypeError) as error:
            for listener in listeners:
                listener.close()
            # A TypeError is how bind refuses a host that cannot be a name.
            raise _trouble(error if isinstance(error, OSError) else OSError("not an address"), host, port) from None
        self.port = port
        self._connections = Connections(listeners, lambda request: _Handler(shelf, request).pieces)

    def stop(self) -> None:
        self._connections.stop()


def _listen(host: str, port: int) -> socket.socket:
    # This leaves out SO_REUSEADDR on Windows, where it would let a second server take a port that is in use.
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024)


def _trouble(error: OSError, host: str, port: int) -> Trouble:
    if error.errno in (errno.EADDRINUSE, errno.EACCES):
        state = "taken by another program" if error.errno == errno.EADDRINUSE else "not allowed on this computer"
        return Trouble(f"Port {port} is {state}. Start again with another, such as --port {max(port, 8770) + 1}.")
    reason = str(error.strerror or error).partition(" (while")[0]
    return Trouble(
        f"The server cannot listen on {host} ({reason}). Give --host one of this computer's addresses, or leave it out."
    )
