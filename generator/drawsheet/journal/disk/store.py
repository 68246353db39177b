"""Reads the results file afresh from the disk, and adds to it so that nothing is lost."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader, FileIO
from pathlib import Path

from drawsheet.model import limits
from drawsheet.model.problems import Refusal

_LOCK_SECONDS = 10
_OPEN_TRIES = 20
_HIDDEN_ON_WINDOWS = 0x2


class ChangedMeanwhile(Exception):
    """An editor saved the file between the check and the write. Locks do not stop editors."""


def read_bytes(path: Path) -> bytes:
    """Read the file, or just enough of it to tell that it passes the limit."""
    with BufferedReader(_open(path, "rb")) as file:
        return file.read(limits.FILE_BYTES + 1)


def beside(path: Path, suffix: str) -> Path:
    """Name a hidden file next to the results. Every link to the results leads to the same one."""
    # Path.resolve would raise on a link that leads in a circle.
    real = Path(os.path.realpath(path))
    return real.parent / f".{real.name}.{suffix}"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other prompts from writing between our read and our append."""
    from filelock import FileLock, Timeout

    from drawsheet import locks

    lock = FileLock(beside(path, "lock"))
    try:
        locks.acquire(lock, _LOCK_SECONDS)
    except locks.CannotLock:
        raise Refusal(
            f"Nothing can be saved in {path.name}: its folder cannot lock files, as on some network drives.",
            "Move the file to a folder on this computer's own disk, and start again there.",
        ) from None
    except Timeout:
        raise Refusal(f"Another Drawsheet is holding {path.name}. Nothing was saved.", "Try again.") from None
    except OSError as error:
        raise _not_saved(path, error) from None
    try:
        yield
    finally:
        lock.release()


def append(path: Path, addition: bytes, expected: bytes) -> None:
    """Add to the file in one write that is on the disk on return. It is opened anew, since a save may replace it."""
    try:
        with _open(path, "r+b", os.O_APPEND) as file:
            if file.readall() != expected:
                raise ChangedMeanwhile
            try:
                _write_and_sync(file.fileno(), addition)
            except BaseException:
                with suppress(OSError):
                    file.truncate(len(expected))
                raise
    except OSError as error:
        raise _not_saved(path, error) from None


def create(path: Path, text: str) -> None:
    """Write a new file, but never over one that exists."""
    try:
        with path.open("xb", buffering=0) as file:
            try:
                _write_and_sync(file.fileno(), text.replace("\n", os.linesep).encode())
            except BaseException:
                file.close()
                path.unlink()
                raise
    except FileExistsError:
        raise Refusal(f"{path} already exists.", "Choose another name; the file was left as it is.") from None
    except OSError as error:
        raise _not_saved(path, error) from None
    # A new file's name lives in its folder. Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def append_to_log(path: Path, addition: bytes) -> None:
    with path.open("ab", buffering=0) as file:
        _write_and_sync(file.fileno(), addition)
    if sys.platform == "win32":
        import ctypes

        # There, a dot hides nothing.
        ctypes.windll.kernel32.SetFileAttributesW(str(path), _HIDDEN_ON_WINDOWS)


def _open(path: Path, mode: str, more_flags: int = 0) -> FileIO:
    def opener(name: str, flags: int) -> int:
        # Windows refuses while an editor, a virus scanner or a sync program holds the file, which is seldom for long.
        for _ in range(_OPEN_TRIES if sys.platform == "win32" else 0):
            with suppress(PermissionError):
                return os.open(name, flags | more_flags)
            time.sleep(0.025)
        return os.open(name, flags | more_flags)

    return FileIO(path, mode, opener=opener)


def _write_and_sync(descriptor: int, data: bytes) -> None:
    # A write comes up short only when the disk is nearly full; the next one then says why.
    while data:
        data = data[os.write(descriptor, data) :]
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Not every file system offers the full one.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _not_saved(path: Path, error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError):
        remedy = "Check that its folder is there, then try again."
    elif isinstance(error, PermissionError):
        remedy = "Make the file and its folder writable, and close any program that locks it, then try again."
    else:
        remedy = "Check that the disk has room and can be written to, then try again."
    return Refusal(f"Nothing was saved: {path.name} cannot be written ({error.strerror or error}).", remedy)
