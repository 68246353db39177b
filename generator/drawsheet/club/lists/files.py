"""Tells a sign-up list from a results file, and reads either for its players."""

import re
from pathlib import Path

from drawsheet.club.archive import is_results_file
from drawsheet.club.lists import other_files, trf, workbook
from drawsheet.club.lists.cells import SAVE_AS_CSV
from drawsheet.club.lists.entry_list import EntryList, read_entry_list, row_of_headings
from drawsheet.club.lists.unheaded import Uses
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay_bytes
from drawsheet.journal.disk.decoding import Source, decode
from drawsheet.journal.names.players import read_header
from drawsheet.model.problems import Refusal
from drawsheet.model.text import in_words, quote

LIST_ENDINGS = (".csv", ".tsv", ".trf")
_OF_RESULTS_FILES = re.compile(r"(?im)^ *(?:(?:players|teams) ?: *[^\s#]|\[|undo )")


def is_sign_up_list(path: Path, data: bytes, event: Event) -> bool:
    """Say whether the file is a sign-up list, which results at its end would spoil. Other data is refused."""
    if event.is_refused:
        return _is_workbook(path, data)
    source = decode(data)
    if is_results_file(event, source.text) or not source.text.strip():
        return False
    other_files.check_text(source.text)
    if path.suffix.lower() in LIST_ENDINGS or trf.is_trf(source.text):
        return True
    headings = None if _has_settings(event) else row_of_headings(source)
    return headings is not None and not read_header(headings)


def read_list(path: Path, data: bytes, name_column: str | None, uses: Uses | None = None) -> EntryList | Event:
    other_files.check_bytes(data)
    if _is_workbook(path, data):
        return _from_workbook(data, name_column, uses)
    other_files.check_not_packed(data)
    try:
        source = decode(data)
    except Refusal as refusal:
        raise Refusal(refusal.cause, f"{SAVE_AS_CSV} An .xlsx workbook will do too. It may have up to 5 MB.") from None
    other_files.check_text(source.text)
    return _earlier_event(path, data, source) or read_entry_list(source, name_column, uses)


def _earlier_event(path: Path, data: bytes, source: Source) -> Event | None:
    is_named_as_list = path.suffix.lower() in LIST_ENDINGS
    if trf.is_trf(source.text) or (is_named_as_list and "Results:" not in source.text):
        return None
    event = replay_bytes(data, path.stem)
    if is_named_as_list:
        return event if event.history else None
    if event.is_refused:
        raise Refusal(event.problems[0].cause, event.problems[0].remedy)
    # A bare "Players:" heads many a sign-up list, which needs sifting like any other.
    if not (event.history or _has_settings(event) or _OF_RESULTS_FILES.search(source.text)):
        return None
    is_table = not event.history and "drawsheet:" not in source.text.lower() and row_of_headings(source)
    return event if not is_table and (is_results_file(event, source.text) or _has_settings(event)) else None


def _is_workbook(path: Path, data: bytes) -> bool:
    return workbook.is_workbook(data) or (path.suffix.lower() in (".xlsx", ".xlsm") and data.startswith(b"PK"))


def _has_settings(event: Event) -> bool:
    is_set = any(line.key for lines in event.undoable.values() for line in lines)
    return is_set or bool(event.calendar.first_day) or len(event.competitions) > 1


def _from_workbook(data: bytes, name_column: str | None, uses: Uses | None) -> EntryList:
    """Read the first sheet that has a column of names, since a page of instructions may come before it."""
    if not (sheets := workbook.read_workbook(data)):
        raise Refusal("The workbook is empty.", "Check that it was saved.")
    chosen = next((each for each in sheets if row_of_headings(Source(each.text))), sheets[0])
    listed = read_entry_list(Source(chosen.text), name_column, uses, separators="\t")
    if hidden := [str(line.number) for line, _ in listed.players if line.number in chosen.hidden_rows]:
        listed.notes.append(f"Hidden rows are read too: {in_words(hidden)}.")
    if others := [quote(each.title) for each in sheets if each is not chosen]:
        listed.notes.insert(0, f"Only the sheet {quote(chosen.title)} is read, not {in_words(others, 'or')}.")
    return listed
