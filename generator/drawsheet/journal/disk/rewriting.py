"""Changes a line of the results file in such a way that a crash leaves either the old file or the new one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from drawsheet.journal.disk.store import beside
from drawsheet.model.problems import Refusal


def rewrite(path: Path, data: bytes) -> None:
    """Replace the whole file in one step. The caller must hold the file's lock."""
    new = beside(path, "new")
    try:
        # Renaming would get round a file that is read-only.
        path.open("r+b").close()
        with new.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, new)
        new.replace(os.path.realpath(path))
    except OSError as error:
        with suppress(OSError):
            new.unlink()
        cause = f"Nothing was saved: {path.name} cannot be written ({error.strerror or error})."
        raise Refusal(cause, "Close any program that locks it, and check that its folder is writable.") from None
