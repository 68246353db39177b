"""A room full of phones on loopback, each asking what the page's script asks, for tests and benchmarks."""

import asyncio
import gzip
import re
import socket
import sys
import threading
import time
from contextlib import suppress
from functools import lru_cache
from random import Random

# What Chrome on Android sends with a script tag.
HEADERS = (
    "Connection: keep-alive\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36\r\n"
    "Accept: */*\r\nReferer: http://192.168.100.100:8770/\r\n"
    "Accept-Encoding: gzip, deflate\r\nAccept-Language: en-GB,en-US;q=0.9,en;q=0.8\r\n"
)
GIVE_UP_SECONDS = 8


class Crowd:
    """Runs from `with` to its end. `seen` holds, for each phone, when it first had each of the `versions`."""

    def __init__(self, port, phones, idle, poll_seconds=2.0):
        self.seen = [{} for _ in range(phones)]
        self.versions = {}
        self.failures, self.requests, self.largest_poll = [], 0, 0
        self._port, self._idle, self._poll_seconds = port, idle, poll_seconds
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._gather()), daemon=True)

    def __enter__(self):
        if sys.platform != "win32":
            import resource

            allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, len(self.seen) + self._idle + 200), most))
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._leaving.set()
        self._thread.join()

    def all_have(self, version):
        return all(version in seen for seen in self.seen)

    async def _gather(self):
        lots = Random(1)
        idlers = [asyncio.create_task(self._idler()) for _ in range(self._idle)]
        await asyncio.gather(*(self._phone(seen, lots.uniform(0, self._poll_seconds)) for seen in self.seen))
        for idler in idlers:
            idler.cancel()

    async def _idler(self):
        """Says nothing, and comes back when it is dropped."""
        while not self._leaving.is_set():
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
                try:
                    await reader.read()
                finally:
                    writer.close()
            await asyncio.sleep(0.1)

    async def _phone(self, seen, arrives):
        await asyncio.sleep(arrives)
        has = version_in(await self._get(""))
        while not self._leaving.is_set():
            seen.setdefault(has, time.time())
            wanted = version_in(await self._get(f"stamp.js?{time.time() * 1000:.0f}"))
            if wanted and wanted != has:
                data = await self._get(f"index.data.js?{wanted}")
                has = version_in(data) or has
                self.versions.setdefault(has, data)
                seen.setdefault(has, time.time())
            await asyncio.sleep(self._poll_seconds)

    async def _get(self, path):
        self.requests += 1
        request = f"GET /{path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n{HEADERS}\r\n".encode()
        try:
            answer = await asyncio.wait_for(self._ask(request), GIVE_UP_SECONDS)
        except OSError as error:
            self.failures.append(f"{path}: {error!r}")
            return ""
        head, _, body = answer.partition(b"\r\n\r\n")
        if b" 200 " not in head[:13] or f"Content-Length: {len(body)}\r\n".encode() not in head + b"\r\n":
            self.failures.append(f"{path}: {answer[:40]}")
            return ""
        if path.startswith("stamp.js"):
            self.largest_poll = max(self.largest_poll, len(request) + len(answer))
        return unpacked(body) if b"Encoding: gzip" in head else body.decode()

    async def _ask(self, request):
        # A real phone speaks as soon as it is connected. If this one waited its turn behind hundreds of idlers, a full
        # server would take it for one of them and drop it.
        with socket.create_connection(("127.0.0.1", self._port), GIVE_UP_SECONDS) as connection:
            connection.sendall(request)
            connection.setblocking(False)
            answer = b""
            while more := await asyncio.get_running_loop().sock_recv(connection, 1 << 16):
                answer += more
            return answer


@lru_cache(maxsize=16)
def unpacked(body):
    """Real phones do this side by side, not one after another."""
    return gzip.decompress(body).decode()


def version_in(text):
    """Of a page, its data script or the stamp."""
    found = re.search(r'version(?:=|": ?)"(\w+)"', text)
    return found and found[1]


def port_of(address):
    return int(re.search(r":(\d+)/", address)[1])
