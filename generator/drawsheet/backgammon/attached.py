"""Finds the record that a link names, and where it disagrees with the result. The director's word always stands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from drawsheet.backgammon.caps import Worker
from drawsheet.backgammon.files import is_done, open_record
from drawsheet.backgammon.names import Entrants, first_side
from drawsheet.backgammon.record import Record
from drawsheet.engine.event import Event
from drawsheet.engine.links import Link, entrants_of, links
from drawsheet.model.outcome import Duel, Ending
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.text import counted, fold

_STANDS = 'The result stands. If it is wrong, use "correct"; if the file is, "detach".'


def located(results: Path, file: str) -> Path:
    """A line cannot hold two spaces in a row, and systems differ on capitals and accents, so those are let pass."""
    path = Path("/") if file.startswith("/") else results.parent
    try:
        for name in file.split("/"):
            is_spelt_otherwise = path.is_dir() and not (path / name).exists()
            alike = [each for each in path.iterdir() if _key(each.name) == _key(name)] if is_spelt_otherwise else []
            path = alike[0] if len(alike) == 1 else path / name
        if path.resolve().is_relative_to(results.parent.resolve()):
            return path
    except (OSError, RuntimeError, ValueError):
        raise Refusal(f"{file} cannot be read.", "Give a file that you may open.") from None
    raise Refusal(
        f"{file} leads out of the results file's folder.", "Copy the record into that folder, or one below it."
    )


def _key(name: str) -> str:
    return " ".join(fold(name).split())


def warnings(results: Path, event: Event, first_line: int = 0, analysed_only: bool = False) -> list[Problem]:
    """Give what is wrong with each record whose link or result stands at the first line or below it."""
    every = [(competition, link) for competition in event.competitions for link in links(event, competition)]
    uses = Counter(_key(link.file) for _, link in every)
    entrants_in = cache(lambda competition: Entrants(entrants_of(event, competition)))
    found: list[Problem] = []
    with Worker() as worker:
        for competition, link in every:
            if link.line and max(link.line.number, link.result_line) >= first_line:
                doubts = _doubts(results, link, entrants_in(competition), worker, analysed_only)
                if uses[_key(link.file)] > 1:
                    doubts.append(Refusal(f"{link.file} is attached to another match too.", "Detach the wrong one."))
                found += (link.line.warning(each.cause, each.remedy, link.file) for each in doubts)
    return found


def _doubts(results: Path, link: Link, entrants: Entrants, worker: Worker, analysed_only: bool) -> list[Refusal]:
    try:
        if analysed_only and not is_done(located(results, link.file), None):
            return []
        record = open_record(located(results, link.file), worker, link.file)
        return list(disagreements(record, first_side(record, link, entrants), link))
    except Refusal as refusal:
        return [refusal]


def disagreements(record: Record, first: int, link: Link) -> Iterator[Refusal]:
    """`first` is the side of the record that is the match's first side."""
    names, score = [each.name for each in link.sides], [record.score[first], record.score[1 - first]]
    recorded, outcome = f"{names[0]} {score[0]}-{score[1]} {names[1]}", link.outcome
    if not record.length:
        yield Refusal(f"{link.file} records money games, and not a match.", "Check that it is the right file.")
    elif link.length and link.length != record.length:
        yield Refusal(f"{link.file} is a match to {record.length}, but {link.match} is to {link.length}.", _STANDS)
    if record.length and isinstance(outcome, Duel) and not _agrees(record, first, outcome):
        told = f"is unfinished, and stops at {recorded}" if record.is_unfinished else f"has {recorded}"
        yield Refusal(f"{link.file} {told}, but the result of {link.match} is {_in_words(outcome, names)}.", _STANDS)
    elif record.is_unfinished and not outcome:
        yield Refusal(f"{link.file} is unfinished, and stops at {recorded}.", "Save it again when the match is over.")
    if record.illegal_plays:
        cause = f"{link.file} has {counted(record.illegal_plays, 'move')} that the dice do not allow."
        yield Refusal(cause, "If the record is at fault, mend it. Such a move is left out of the figures.")


def _agrees(record: Record, first: int, outcome: Duel) -> bool:
    """A last game may be worth more than was needed, so a score past the length agrees with the length."""
    if record.winner is None:
        return outcome.ending is Ending.RETIRED
    if outcome.winner != record.winner ^ first:
        return False
    typed = [outcome.sets[0].of(seat) for seat in (0, 1)] if len(outcome.sets) == 1 else [None, None]
    return all(
        points is None or min(points, record.length) == min(record.score[seat ^ first], record.length)
        for seat, points in enumerate(typed)
    )


def _in_words(outcome: Duel, names: Sequence[str]) -> str:
    if outcome.sets:
        played = f"{names[0]} {' '.join(map(str, outcome.sets))} {names[1]}"
    else:
        played = " v ".join(names) if outcome.winner is None else f"a win for {names[outcome.winner]}"
    return ", ".join([played, *outcome.marks])
