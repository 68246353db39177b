"""Opens a record's file, and the analysis that is kept beside it. The record itself is never written to."""

import json
import os
import re
from contextlib import suppress
from datetime import date
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from drawsheet.backgammon.caps import Progress, Worker
from drawsheet.backgammon.record import Choice, Decision, Position, Record
from drawsheet.model.problems import Refusal

ENGINE = "bgsage"
_MOST_MEGABYTES = 5
_HEADING = b"drawsheet analysis 1 "
_SIGNATURES = {
    "xg": re.compile(rb"RGMH"),
    "gvab": re.compile(rb"OGXM"),
    "bgf": re.compile(rb'\{[^\n]*"BGF"'),
    "sgf": re.compile(rb"(?:\xef\xbb\xbf)?\s*\(;"),
    "mat": re.compile(rb"(?s).*?[Gg]ame +[0-9]+ *[\r\n]"),
}
_START = 8192
_SAVE_AGAIN = "Save it again from the program that recorded it, as .mat, .xg or .bgf."


def has_engine() -> bool:
    return find_spec(ENGINE) is not None


def open_record(path: Path, worker: Worker, name: str = "") -> Record:
    """Give the record with its kept analysis, if there is one. A refusal calls the file by `name`."""
    data = _read(path, name or str(path))
    return _kept(path, data) or _asked(worker, data, name or str(path))


def analysed_record(path: Path, worker: Worker) -> Record | None:
    """A .mat file has no analysis of its own, so it need not be read unless one is kept beside it."""
    data = _read(path, str(path))
    record = _kept(path, data) or (None if _kind_of(data) == "mat" else _asked(worker, data, str(path)))
    return record if record and record.level else None


def is_done(path: Path, level: str | None) -> bool:
    """There is more to do if another level is asked for, or if the engine has come since and can add game plans."""
    record = None
    with suppress(Refusal):
        record = _kept(path, _read(path, str(path)))
    if not record:
        return False
    program, _, depth = record.level.partition(", ")
    return not (has_engine() and (record.lacks_plans or (program == ENGINE and level not in (None, depth))))


def analyse(path: Path, worker: Worker, level: str, progress: Progress) -> Record:
    """Keep the record's own analysis, or else the engine's. Without either, the record comes back unanalysed."""
    data = _read(path, str(path))
    record = _asked(worker, data, str(path))
    if not record.level and has_engine():
        record = _asked(worker, data, str(path), level, progress)
    if record.level:
        keep(path, data, record)
    return record


def analysis_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.analysis")


def in_natural_order(path: Path) -> str:
    """A record need not say when it began, so r2.mat is taken to come before r10.mat."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), path.name.lower())


def _read(path: Path, name: str) -> bytes:
    try:
        if not path.is_file():
            raise Refusal(f"There is no file {name}.", "Check the name, or copy the record in.")
        with path.open("rb") as file:
            data = file.read(_MOST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise Refusal(f"{name} cannot be read ({error.strerror or error}).", "Give a file that you may open.") from None
    if len(data) > _MOST_MEGABYTES * 2**20:
        raise Refusal(f"{name} is too large for a record, at over {_MOST_MEGABYTES} MB.", "Save the one match alone.")
    return data


def _kind_of(data: bytes) -> str | None:
    # Without its zeros, the start of a text in UTF-16 looks like any other.
    start = data[:_START].replace(b"\0", b"")
    return next((kind for kind, signature in _SIGNATURES.items() if signature.match(start)), None)


def _asked(worker: Worker, data: bytes, name: str, level: str = "", progress: Progress | None = None) -> Record:
    kind = _kind_of(data)
    if kind == "sgf":
        remedy = 'Open it in GNU Backgammon, choose File, Export, and save it as a Jellyfish match, ".mat".'
        raise Refusal(f"{name} is an .sgf file, which cannot be read.", remedy)
    if not kind:
        raise Refusal(f"{name} is not a record of a backgammon match.", "Give a .mat, .xg or .bgf file.")
    answer = worker.ask(data, kind, level, progress)
    if isinstance(answer, str):
        raise Refusal(f"{name} {answer}.", _SAVE_AGAIN)
    return answer


def _heading(data: bytes, body: bytes) -> bytes:
    """The digest covers the record and its analysis, so that a change to either has the analysis made anew."""
    return _HEADING + sha256(data + body).hexdigest().encode()


def keep(path: Path, data: bytes, record: Record) -> None:
    body = json.dumps(record, default=str, separators=(",", ":")).encode()
    target, draft = analysis_of(path), path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(_heading(data, body) + b"\n" + body)
        draft.replace(target)
    except OSError as error:
        cause = f"{target} cannot be written ({error.strerror or error})."
        raise Refusal(cause, "Move the records to a folder that you may write in.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _kept(path: Path, data: bytes) -> Record | None:
    with suppress(Refusal, ValueError, TypeError):
        heading, _, body = _read(analysis_of(path), "").partition(b"\n")
        if heading.strip() == _heading(data, body).strip():
            record = Record(*json.loads(body))
            day = date.fromisoformat(str(record.day)) if record.day else None
            return record._replace(day=day, decisions=[list(map(_decision, own)) for own in record.decisions])
    return None


def _decision(fields: Any) -> Decision:
    if position := fields[-1]:
        position[-2:] = [Choice(*each) for each in position[-2:]]
        fields[-1] = Position(*position)
    return Decision(*fields)
