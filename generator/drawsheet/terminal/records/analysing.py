"""`analyse` analyses every record that needs it, and then writes the PRs into the results files."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from drawsheet.backgammon import events, files, leaderboard
from drawsheet.backgammon.attached import located, warnings
from drawsheet.backgammon.caps import Worker
from drawsheet.backgammon.figures import Sample, figures
from drawsheet.backgammon.record import Record
from drawsheet.club.folders import Archive
from drawsheet.desk.desk import Clock
from drawsheet.desk.replies import Styled
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, in_words
from drawsheet.terminal.asking import desk_for
from drawsheet.terminal.club_views import archive
from drawsheet.terminal.console import refuse, report, say

_USUAL_LEVEL, _STEPS = "fast", 1000
_GET_THE_ENGINE = (
    'In Drawsheet\'s folder, "python3 start.py analyse" offers to install it, or use: pip install ".[backgammon]"\n'
    "There is none for Linux on ARM. Analyse on another computer, and copy the .analysis files back."
)


def analyse(paths: Sequence[Path], level: str | None, clock: Clock) -> int:
    """Analyse the records at these paths, and give the exit status."""
    found = archive.gather(paths, with_sgf=True)
    # A file whose last record was detached still has that record's figures to lose.
    results = [event.file for event in found.events if any(each.links or each.figures for each in event.competitions)]
    if not (found.records or results):
        remedy = 'Attach one at the desk, like "attach M3: matches/r1.mat", or name the records or their folder.'
        raise Refusal(f"There is no record in {in_words(map(str, paths), 'or')}.", remedy)
    with Worker() as worker:
        refusals = _analyse_all(_records_of(found), worker, level)
        for file in results:
            try:
                _write_figures(Path(file), worker, clock)
            except Refusal as refusal:
                refusals.append(refusal)
    for each in refusals:
        refuse(each)
    return int(bool(refusals) or found.has_errors)


def _records_of(found: Archive) -> list[Path | Refusal]:
    records: dict[object, Path | Refusal] = {}
    for event, link in events.links_of(found.events):
        try:
            path = located(Path(event.file), link.file)
            records.setdefault(path.resolve(), path)
        except Refusal as refusal:
            records[refusal] = refusal
    return [*records.values(), *(path for path in found.records if path.resolve() not in records)]


def _analyse_all(records: Sequence[Path | Refusal], worker: Worker, level: str | None) -> list[Refusal]:
    refusals = [each for each in records if isinstance(each, Refusal)]
    paths = [each for each in records if isinstance(each, Path)]
    to_do, without_engine = [path for path in paths if not files.is_done(path, level)], 0
    if done := len(paths) - len(to_do):
        say(Styled(f"{counted(done, 'record is', 'records are')} analysed already.", "dim"))
    elif not records:
        say("No record is attached.")
    for number, path in enumerate(to_do, 1):
        try:
            record = _analysed(path, worker, level or _USUAL_LEVEL, f"{number} of {len(to_do)}")
        except Refusal as refusal:
            refusals.append(refusal)
        except KeyboardInterrupt:
            raise Refusal("Stopped. What was finished is kept.", "Give the same command to carry on.") from None
        else:
            without_engine += not record.level
            _tell(path, record)
    if without_engine:
        cause = f"{counted(without_engine, 'record needs', 'records need')} the engine, which is not installed."
        refusals.append(Refusal(cause, _GET_THE_ENGINE))
    return refusals


def _analysed(path: Path, worker: Worker, level: str, label: str) -> Record:
    is_hidden = not (sys.stderr.isatty() and files.has_engine())
    with click.progressbar(length=_STEPS, label=f"Analysing {label}", file=sys.stderr, hidden=is_hidden) as bar:
        record = files.analyse(path, worker, level, lambda share: bar.update(round(share * _STEPS) - bar.pos))
        bar.update(_STEPS - bar.pos)
    return record


def _tell(path: Path, record: Record) -> None:
    if record.level:
        prs = (figures([Sample(record.length, own)]).pr for own in record.decisions)
        told = ", ".join(f"{name} PR {pr.value:.2f}" for name, pr in zip(record.names, prs, strict=True) if pr)
        ending = " The match is unfinished." if record.is_unfinished else ""
        say(f"{path}: {told or 'no decisions'}", Styled(f" ({record.level}).", "dim"), ending)


def _write_figures(file: Path, worker: Worker, clock: Clock) -> None:
    """The file is read afresh, because the desk has gone on while the engine worked."""
    desk = desk_for(file, clock, can_ask=False)
    event = desk.event()
    for competition in event.competitions:
        # No record is opened under the lock, where the desk would have to wait for it.
        wanted = leaderboard.worked_out(file, event, competition, worker)
        if leaderboard.lines(wanted, event, competition):
            written = desk.write(competition.name, partial(leaderboard.lines, wanted), is_timed=False)
            say(Styled("Saved. ", "good"), f"{counted(len(written.happenings), 'PR')} in {file}.")
    report(file, warnings(file, desk.event(), analysed_only=True))
