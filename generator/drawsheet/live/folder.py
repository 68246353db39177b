"""Writes whole files into the output folder, and never replaces or removes one that is not ours."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from drawsheet import locks
from drawsheet.live.site import Trouble

_COMMENTS = {".html": "<!-- {} -->\n", ".js": "/* {} */\n", ".css": "/* {} */\n"}
_CALENDAR = "BEGIN:VCALENDAR\r\n"
_REPLACE_TRIES = 20


def _signature(name: str) -> bytes:
    """Give the first line of a file of ours. It holds the name, so that a copy under another name is left alone."""
    if name.endswith(".ics"):
        # A calendar has no comments, and nothing may stand before its own first line.
        return f"{_CALENDAR}X-DRAWSHEET-FILE:{name}\r\n".encode()
    return _COMMENTS[Path(name).suffix].format(f"Drawsheet writes and replaces {name}").encode()


def _is_blank(path: Path) -> bool:
    """Say whether a file is empty or full of zeros, as a power cut can leave one of ours. It holds nothing to lose."""
    return path.is_file() and not path.read_bytes().strip(b"\0")


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def fingerprint(path: Path) -> tuple[int, int, int] | None:
    """Give a value that changes when the file is written or replaced, and not when it is read."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


class OutputFolder:
    """Writes the pages. Only one program holds the folder at a time, for the length of its `with` block."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock_path = path / ".drawsheet.lock"
        self._lock = FileLock(self._lock_path, thread_local=False)
        self._locked: int | None = None
        self._as_left: dict[str, object] = {}

    def __enter__(self) -> Self:
        self._claim()
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release(force=True)

    def has(self, names: Iterable[str]) -> bool:
        """Say whether these files are as we left them: not deleted, nor put back from an older copy."""
        return all((found := fingerprint(self.path / name)) and found == self._as_left.get(name) for name in names)

    def text_of(self, name: str) -> str:
        """Give what one of our files holds now, or nothing if there is none."""
        with suppress(OSError):
            return (self.path / name).read_bytes().decode(errors="replace")
        return ""

    def write(self, files: Mapping[str, str]) -> None:
        if not (self._lock.is_locked and self._lock_file() == self._locked):
            self._claim()
        self._write(files)

    def write_aside(self, name: str, text: str) -> None:
        """Write a page that is no part of the wall. It takes no lock, since a watcher may be holding that."""
        with suppress(OSError):
            self.path.mkdir(parents=True, exist_ok=True)
        self._write({name: text})

    def _write(self, files: Mapping[str, str]) -> None:
        try:
            for path in (self.path / name for name in files):
                if path.exists() and not (self._is_ours(path) or _is_blank(path)):
                    raise Trouble(
                        f"{path} was not written by Drawsheet, so it was left alone. "
                        "Move it, or choose another folder with -o."
                    )
            for name, text in files.items():
                data = _signature(name) + text.removeprefix(_CALENDAR).encode(errors="replace")
                # A sync folder would send every team's calendar again with each result.
                if not (name.endswith(".ics") and _holds(self.path / name, data)):
                    self._replace(name, data)
                self._as_left[name] = fingerprint(self.path / name)
        except Trouble:
            raise
        except OSError as error:
            raise self._trouble(error) from None

    def remove_all_but(self, names: set[str]) -> None:
        """Removes the walls of competitions that are gone, each known by its data script, and old calendars."""
        with suppress(OSError):
            for path in self.path.glob("*.ics"):
                if path.name not in names and self._is_ours(path):
                    path.unlink()
            for data in self.path.glob("*.data.js"):
                for path in (data.with_name(data.name.replace(".data.js", ".html")), data):
                    if path.name not in names and self._is_ours(path):
                        path.unlink()

    def remove_unless(self, name: str, belongs: Callable[[str], bool]) -> None:
        """Removes a page that was written aside, if its text shows that it no longer belongs here."""
        path = self.path / name
        with suppress(OSError):
            if self._is_ours(path) and not belongs(path.read_text(encoding="utf-8", errors="replace")):
                path.unlink()

    def _claim(self) -> None:
        """Take the folder's lock. This is done again if the folder is deleted or replaced, which loses the lock."""
        self._lock.release(force=True)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            locks.acquire(self._lock, 0.5)
            self._locked = self._lock_file()
        except locks.CannotLock:
            raise Trouble(
                f"The pages cannot be written to {self.path}: it cannot lock files, as on some network drives. "
                "Move the event to a folder on this computer's own disk, or choose one for the pages with -o."
            ) from None
        except Timeout:
            raise Trouble(
                f"Another Drawsheet is already watching and writing to {self.path}. "
                'Use "drawsheet enter" for a second prompt, or choose another folder with -o.'
            ) from None
        except OSError as error:
            raise self._trouble(error) from None

    def _lock_file(self) -> int | None:
        """Identify the lock file without its time, which a second watcher may change in trying the lock."""
        return found[0] if (found := fingerprint(self._lock_path)) else None

    def _is_ours(self, path: Path) -> bool:
        signature = _signature(path.name).rstrip()
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(signature)) == signature

    def _replace(self, name: str, data: bytes) -> None:
        scratch = self.path / f".{name}.drawsheet"
        try:
            scratch.write_bytes(data)
            for tries_left in reversed(range(_REPLACE_TRIES)):
                try:
                    scratch.replace(self.path / name)
                    return
                except PermissionError:
                    # Windows refuses while a browser or a virus scanner has the target open.
                    if not tries_left:
                        raise
                    time.sleep(0.025)
        finally:
            scratch.unlink(missing_ok=True)

    def _trouble(self, error: OSError) -> Trouble:
        remedy = "Check that the disk has room, or choose another folder with -o."
        if isinstance(error, PermissionError):
            # Windows says the same of a page that another program holds as of one that may not be written.
            remedy = (
                "A sync folder (OneDrive, Dropbox) or a virus scanner may be holding a page, or the folder is "
                "read-only. Pause the syncing, or choose a folder outside it with -o."
            )
        return Trouble(f"The pages cannot be written to {self.path} ({error.strerror or error}). {remedy}")
