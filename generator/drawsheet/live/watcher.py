"""Rebuilds the pages whenever the file is saved, however it is saved."""

import gc
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from drawsheet.live.folder import OutputFolder, fingerprint
from drawsheet.live.site import Site, Trouble, heartbeat

# Network folders send no events, so events are only hints to look sooner than this.
_LOOK_SECONDS = 0.5
_BEAT_SECONDS = 2.0
_SETTLE_SECONDS = 0.02
_DOUBTFUL_SETTLE_SECONDS = 0.7
_BROKEN_OFF_SECONDS = 10


class _Hints(FileSystemEventHandler):
    """Passes on an event only if the file has changed: Windows reports our own reading, and macOS respells names."""

    def __init__(self, path: Path, hint: threading.Event) -> None:
        self._path, self._hint = path, hint
        self._seen = fingerprint(path)

    def on_any_event(self, event: FileSystemEvent) -> None:
        earlier, self._seen = self._seen, fingerprint(self._path)
        if self._seen != earlier:
            self._hint.set()


class Watcher:
    """Keeps the pages fresh. `build` makes them, `share` gets every file written, and `tell` hears of trouble."""

    def __init__(
        self,
        path: Path,
        folder: OutputFolder,
        read: Callable[[Path], bytes],
        build: Callable[[bytes], Site],
        share: Callable[[Site, Mapping[str, str]], None],
        tell: Callable[[str], None],
    ) -> None:
        self._path, self._folder = path, folder
        self._read, self._build, self._share, self._tell = read, build, share, tell
        self._hint, self._stopping, self._outdated = threading.Event(), threading.Event(), threading.Event()
        self._observer = Observer()
        self._thread = threading.Thread(target=self._watch, name="watcher", daemon=True)
        self._site: Site | None = None
        self._shown = b""
        self._is_written = False
        self._minute = 0
        self._beaten = 0.0
        self._trouble = ""

    def start(self) -> None:
        """Makes the first pages before it returns. Raises Trouble, but outlives any other error in the build."""
        try:
            self._update()
        except Trouble:
            raise
        except Exception:
            self._try_update()
        # Without events (a system limit, an odd file system), looking twice a second still works.
        with suppress(Exception):
            self._observer.schedule(_Hints(self._path, self._hint), str(self._path.resolve().parent))
            self._observer.start()
        self._thread.start()

    def rebuild(self) -> None:
        """Make the pages again, for when they should change although the file has not."""
        self._outdated.set()
        self._hint.set()

    def stop(self) -> None:
        """Brings the pages up to date, and tells them that no more will come."""
        self._stopping.set()
        self._hint.set()
        self._thread.join()
        self._try_update()
        if self._site:
            with suppress(Trouble):
                self._beat(self._site, is_live=False)
        if self._observer.is_alive():
            self._observer.stop()
            self._observer.join()

    def _watch(self) -> None:
        while True:
            # A build that keeps failing must not keep the computer busy.
            self._hint.wait(_BEAT_SECONDS if self._trouble else _LOOK_SECONDS)
            self._hint.clear()
            if self._stopping.is_set():
                return
            self._try_update()

    def _try_update(self) -> None:
        """Update the pages. If that fails the last good ones stay, with no heartbeat, and soon say they are stale."""
        trouble = ""
        try:
            self._update()
        except Trouble as error:
            trouble = f"The wall is not being updated. {error}"
        except Exception as error:
            trouble = f"The wall is not being updated: making its pages failed ({error!r}). The results file is safe."
        if trouble != self._trouble:
            self._trouble = trouble
            self._tell(trouble)

    def _update(self) -> None:
        data = self._settled()
        # The pages show the time, so each new minute is news too.
        minute = int(time.time() // 60)
        if not self._site or data != self._shown or minute != self._minute or self._outdated.is_set():
            self._outdated.clear()
            # Forgetting the minute has a failed build tried again, whatever called for it.
            self._minute = 0
            self._site = self._build(data)
            self._shown, self._minute, self._is_written = data, minute, False
        site = self._site
        if self._is_written and time.monotonic() - self._beaten < _BEAT_SECONDS:
            return
        is_news = not (self._is_written and self._folder.has(site.files))
        if is_news:
            # Phones are served from memory, and need not suffer for a full disk.
            self._share(site, heartbeat(site.version, is_live=True))
            self._folder.write(site.files)
            self._is_written = True
            self._folder.remove_all_but({*site.files, *heartbeat(site.version, is_live=True)})
        self._beat(site, is_live=True)
        if is_news:
            # Nobody waits now. Left to the program's rare sweeps, old builds would pile up by the megabyte.
            gc.collect()

    def _beat(self, site: Site, is_live: bool) -> None:
        stamp = heartbeat(site.version, is_live)
        self._share(site, stamp)
        self._folder.write(stamp)
        self._beaten = time.monotonic()

    def _settled(self) -> bytes:
        """Read the file once it has stopped changing. One that looks cut short gets longer to finish."""
        shown = self._shown
        data: bytes | OSError = self._look()
        since = time.monotonic()
        while not (self._site and data == shown):
            # Some editors delete the file and then write it anew.
            patience = _DOUBTFUL_SETTLE_SECONDS if isinstance(data, OSError) else _patience(data, shown)
            if self._stopping.is_set():
                patience = min(patience, _DOUBTFUL_SETTLE_SECONDS)
            if time.monotonic() - since >= patience:
                break
            time.sleep(_SETTLE_SECONDS)
            earlier, data = data, self._look()
            if data != earlier and not (isinstance(data, OSError) and isinstance(earlier, OSError)):
                since = time.monotonic()
        if isinstance(data, OSError):
            raise Trouble(f"{self._path} cannot be read ({data.strerror or data}). Put it back.")
        if shown and not data:
            raise Trouble(f"{self._path} is empty. Save it again, or put it back.")
        return data

    def _look(self) -> bytes | OSError:
        try:
            return self._read(self._path)
        except OSError as error:
            return error


def _patience(data: bytes, shown: bytes) -> float:
    """Say for how many seconds the file must stay as it is to count as saved."""
    ends = (b"\n", b"\r", b"\n\0", b"\r\0")
    if data and shown.startswith(data) and not (data.endswith(ends) or shown[len(data) :].startswith(ends)):
        return _BROKEN_OFF_SECONDS if data != shown else _SETTLE_SECONDS
    lost_its_end = shown.endswith(ends) and not data.endswith(ends)
    return _DOUBTFUL_SETTLE_SECONDS if len(data) < len(shown) or lost_its_end else _SETTLE_SECONDS
