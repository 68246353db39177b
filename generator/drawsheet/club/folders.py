"""Reads folders of results files. One bad file is named, and does not stop the rest."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from drawsheet.club.archive import PastEvent, is_results_file, remember
from drawsheet.club.opening import encoding_note, read_file, unreadable
from drawsheet.club.people import Directory
from drawsheet.club.records import records_at
from drawsheet.engine.replay import replay_bytes
from drawsheet.journal.disk.decoding import decode
from drawsheet.model.problems import Refusal, Severity
from drawsheet.model.sides import Player
from drawsheet.model.text import counted, fold, in_words

PATIENCE = 1.0
"""After this many seconds a progress bar appears, or a completion settles for the files read so far."""
_FILES_A_PROCESS, _MOST_PROCESSES = 50, 8


class _Read(NamedTuple):
    event: PastEvent | None = None
    note: tuple[Severity, str] | None = None
    digest: bytes = b""
    about_encoding: str | None = None


@dataclass
class Archive:
    events: list[PastEvent] = field(default_factory=list)
    notes: list[tuple[Severity, str]] = field(default_factory=list)
    about_encodings: list[str] = field(default_factory=list)
    records: list[Path] = field(default_factory=list)
    """These are the backgammon records among the files, which nothing has opened yet."""
    _dated: dict[bytes, PastEvent] = field(default_factory=dict)

    @property
    def has_errors(self) -> bool:
        return any(severity == "error" for severity, _ in self.notes)

    @property
    def has_records(self) -> bool:
        return bool(self.records) or any(each.links for event in self.events for each in event.competitions)

    def add(self, found: _Read) -> None:
        event = found.event
        if event and event.day and (first := self._dated.setdefault(found.digest, event)) is not event:
            self.notes.append(("warning", f"{event.file} is a copy of {first.file}, so it is passed over."))
        else:
            self.events += filter(None, [event])
            self.notes += filter(None, [found.note])
            self.about_encodings += filter(None, [found.about_encoding])


def gather(
    paths: Sequence[Path], but: Path | None, progress: Callable[[int, int], None], with_sgf: bool = False
) -> Archive:
    """Read the events, oldest first. `progress` is told how many files have been read, and of how many."""
    files: dict[Path, tuple[Path, bool]] = {}
    records: dict[Path, Path] = {}
    for path in paths:
        try:
            path.stat()
            inside = _files_in(path) if path.is_dir() else None
            records |= {each.resolve(): each for each in records_at(path, with_sgf)}
        except OSError as error:
            raise unreadable(path, error) from None
        for each in [path] if inside is None else inside:
            files.setdefault(each.resolve(), (each, inside is None))
    for other in [*records, *([but.resolve()] if but else [])]:
        files.pop(other, None)
    archive = Archive(records=list(records.values()))
    for done, found in enumerate(_read_all(list(files.values())), 1):
        archive.add(found)
        progress(done, len(files))
    archive.events.sort(key=lambda event: event.order)
    return archive


class PastPlayers:
    """Offers the people of the folder's other results files for completion. They are read when first asked for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unread: list[Path] | None = None
        self._archive = Archive()
        self._players: list[Player] = []

    def __call__(self) -> list[Player]:
        if self._unread is None:
            self._unread = []
            with suppress(OSError):
                others = (each for each in _files_in(self._path.parent) if each.resolve() != self._path.resolve())
                self._unread = sorted(others, key=lambda each: each.stat().st_mtime)
        if self._unread:
            # The newest are read first. In a vast archive, each further press of Tab reaches further back.
            deadline = time.monotonic() + PATIENCE
            while self._unread and time.monotonic() < deadline:
                self._archive.add(_read_one((self._unread.pop(), False)))
            people = Directory(sorted(self._archive.events, key=lambda event: event.order)).people
            self._players = [Player(each.name, each.club, each.rating) for each in people]
        return self._players


def _files_in(folder: Path) -> list[Path]:
    """List a folder's results files, each before its "copy". Backups like night.txt~ would count an event twice."""
    named = (each for each in folder.iterdir() if each.suffix.lower() in (".txt", "") and each.name[-1] != "~")
    return sorted((each for each in named if each.name[0] not in ".~#" and each.is_file()), key=lambda each: each.stem)


def with_only(events: Sequence[PastEvent], name: str) -> list[PastEvent]:
    """Keep the events that have this competition, and drop their other competitions."""
    names = {fold(each.name): each.name for event in events for each in event.competitions}
    fitting = [key for key in names if key == fold(name)] or [key for key in names if key.startswith(fold(name))]
    if len(fitting) != 1:
        raise Refusal(f'There is no competition "{name}".', f"Choose {in_words(names.values(), 'or')}.")
    kept = ((event, [each for each in event.competitions if fold(each.name) == fitting[0]]) for event in events)
    return [event._replace(competitions=competitions) for event, competitions in kept if competitions]


def _read_one(file: tuple[Path, bool]) -> _Read:
    """Read one event. The flag says that its file was named by itself, and not found in a folder."""
    path, is_named = file
    try:
        data = read_file(path)
    except Refusal as refusal:
        return _Read(note=("error", str(refusal)))
    event = replay_bytes(data, path.stem)
    note: tuple[Severity, str] | None = None
    if event.is_refused:
        note = "error", f"{path} is left out. {event.problems[0].message}"
        return _Read(note=note) if is_named or path.suffix else _Read()
    text, errors = decode(data).text, event.errors
    if not (is_results_file(event, text) or (is_named and not errors)):
        note = "warning", f"{path} is not a results file, so it is passed over."
        return _Read(note=note) if is_named else _Read()
    if errors:
        told = f"{path} has {counted(len(errors), 'error')}; the rest of it counts. Line {errors[0].line}: "
        note = "error", f'{told}{errors[0].cause} See "drawsheet check".'
    return _Read(remember(event, text, str(path)), note, sha256(data).digest(), encoding_note(path, event, data))


def _read_all(files: Sequence[tuple[Path, bool]]) -> Iterator[_Read]:
    """Read the files in order. Years of them are shared out among the processors, where the system allows that."""
    done, processes = 0, min(len(files) // _FILES_A_PROCESS, os.cpu_count() or 1, _MOST_PROCESSES)
    if processes > 1:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        with suppress(OSError, NotImplementedError, BrokenExecutor), ExitStack() as stack:
            pool = ProcessPoolExecutor(processes, initializer=_ignore_ctrl_c)
            stack.callback(pool.shutdown, cancel_futures=True)
            for found in pool.map(_read_one, files, chunksize=10):
                yield found
                done += 1
    yield from map(_read_one, files[done:])


def _ignore_ctrl_c() -> None:
    """Leave Ctrl-C to the first process, since it reaches every process and only one should answer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
