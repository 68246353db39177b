"""Finds the records in a folder that could be attached. Only the director attaches one."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from drawsheet.backgammon.attached import disagreements, located
from drawsheet.backgammon.caps import Worker
from drawsheet.backgammon.files import open_record
from drawsheet.backgammon.names import Entrants, first_side
from drawsheet.backgammon.record import Record
from drawsheet.club.records import records_at
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.links import Link, entrants_of, links, possible_links
from drawsheet.model.problems import Refusal
from drawsheet.model.text import in_words


class Suggestion(NamedTuple):
    link: Link
    doubts: list[str]


class Found(NamedTuple):
    suggestions: list[Suggestion]
    passed_over: list[str]
    """Each of these sentences says why a file is not suggested."""


def suggest(results: Path, folder: str, event: Event, competition: Competition) -> Found:
    taken = {_key(results, link.file) for each in event.competitions for link in links(event, each)}
    free = [each for each in possible_links(event, competition) if not each.file]
    entrants, found, fitting = Entrants(entrants_of(event, competition)), Found([], []), []
    with Worker() as worker:
        for path in _files(results, folder):
            file = (path.parent.resolve() / path.name).relative_to(results.parent.resolve()).as_posix()
            file = " ".join(file.split())
            if _key(results, file) in taken:
                continue
            try:
                record = open_record(located(results, file), worker, file)
                suggestion = _for_record(record, file, free, entrants, event)
            except Refusal as refusal:
                found.passed_over.append(str(refusal))
            else:
                fitting.append(suggestion)
    # Of two files for one match, the one that agrees with its result is offered.
    offered: dict[str, str] = {}
    for each in sorted(fitting, key=lambda each: bool(each.doubts)):
        if (other := offered.setdefault(each.link.match, each.link.file)) == each.link.file:
            found.suggestions.append(each)
        else:
            found.passed_over.append(f"{each.link.file} fits {each.link.match} too, as {other} does.")
    found.suggestions.sort(key=lambda each: each.link.number)
    return found


def _files(results: Path, name: str) -> list[Path]:
    place = located(results, name)
    with suppress(OSError):
        if place.exists():
            return records_at(place, with_sgf=True) if place.is_dir() else [place]
    raise Refusal(f"There is no folder {name} beside {results.name}.", "Check the name, or copy it in.")


def _key(results: Path, file: str) -> Path | None:
    try:
        return located(results, file).resolve()
    except Refusal:
        return None


def _for_record(record: Record, file: str, free: Sequence[Link], entrants: Entrants, event: Event) -> Suggestion:
    players, first_day = {entrants.meant_by(name) for name in record.names}, event.calendar.first_day
    fitting = []
    for link in (each._replace(file=file) for each in free if set(each.sides) == players):
        doubts = disagreements(record, first_side(record, link, entrants), link)
        fitting.append(Suggestion(link, [each.cause for each in doubts]))
    # Two players may meet again, and then the score may tell their matches apart.
    fitting = [each for each in fitting if not each.doubts and each.link.outcome] or fitting
    if not fitting:
        raise Refusal(f"{file} is between {in_words(record.names)}.", "No match of theirs is waiting for a record.")
    if fitting[1:]:
        remedy = f"Say which, like: attach {fitting[0].link.match}: {file}"
        raise Refusal(f"{file} could be {in_words((each.link.match for each in fitting), 'or')}.", remedy)
    if record.day and first_day and record.day < first_day:
        fitting[0].doubts.append(f"{file} is dated {record.day}, before the event.")
    return fitting[0]
