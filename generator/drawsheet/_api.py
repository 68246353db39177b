"""These are the documented Python functions, and what the commands share with them."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay, replay_bytes
from drawsheet.journal.disk.store import read_bytes
from drawsheet.pages.look.logo import read_logo


@contextmanager
def _without_sweeping() -> Iterator[None]:
    """A replay makes many objects and frees few, so the garbage collector would take a fifth of its time in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class LoadedEvent:
    """This is an event as its results file has it. Bad lines are listed under "problems"; they raise nothing."""

    def __init__(self, event: Event) -> None:
        self._event = event

    @_without_sweeping()
    def to_dict(self) -> dict[str, Any]:
        """Give what `drawsheet export` prints."""
        from drawsheet.reports.export import to_dict

        return to_dict(self._event, datetime.now())


@_without_sweeping()
def load(path: str | os.PathLike[str]) -> LoadedEvent:
    """Read a results file. Raises OSError if it cannot be opened."""
    return LoadedEvent(read_event(Path(path)))


@_without_sweeping()
def loads(text: str) -> LoadedEvent:
    """Read the text of a results file."""
    return LoadedEvent(replay(text, "Tournament"))


@_without_sweeping()
def build(path: str | os.PathLike[str], output: str | os.PathLike[str] = "output") -> None:
    """Write the pages of a results file into a folder.

    Raises OSError if the file cannot be opened or the pages cannot be written, and ValueError if the file as a whole
    cannot be read as a results file.
    """
    event = read_event(Path(path))
    if event.is_refused:
        raise ValueError(f"{path}: {event.problems[0].message}")
    write_pages(Path(path), event, Path(output), datetime.now())


def read_event(path: Path) -> Event:
    event = replay_bytes(read_bytes(path), path.stem)
    logo = read_logo(path, event.settings.logo, event.logo_line)
    event.problems = sorted([*event.problems, *logo.problems], key=lambda problem: problem.line)
    return event


def write_pages(path: Path, event: Event, output: Path, now: datetime) -> None:
    from drawsheet.director.forecast import estimated_end
    from drawsheet.live.folder import OutputFolder
    from drawsheet.live.site import heartbeat
    from drawsheet.pages.paper import sheet_mark
    from drawsheet.pages.render import render

    ends = estimated_end(lambda: read_event(path), now) if event.is_timed else None
    folder = OutputFolder(output)
    site = render(event, now, ends=ends, logo=read_logo(path, event.settings.logo), published=folder.text_of)
    files = site.files | heartbeat(site.version, is_live=False)
    with folder:
        folder.write(files)
        folder.remove_all_but(set(files))
        folder.remove_unless(sheet_mark.NAME, lambda page: sheet_mark.is_sheet_of(event, page))
