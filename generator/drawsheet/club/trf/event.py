"""Turns a chess report into a results file."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from drawsheet.club.opening import read_file
from drawsheet.club.trf.codes import tiebreak_named
from drawsheet.club.trf.dates import Days, read_days
from drawsheet.club.trf.reading import read_report
from drawsheet.club.trf.report import Report, refusal_at
from drawsheet.club.trf.rounds import RoundRobin, Step, swiss_steps
from drawsheet.engine.replay import replay
from drawsheet.formats.crosstable import UNFINISHED, Cell
from drawsheet.formats.options import POINTS
from drawsheet.journal.disk.decoding import decode, windows_note
from drawsheet.journal.writing import write_entry, write_player
from drawsheet.model.entries import Adjust, Pool
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words, quote, shortened, tidy
from drawsheet.ranking.standings import Row

_Lines = Iterator[tuple[int, str]]
"""Each line of the results file comes with the number of the report's line from which it was made."""

_NEEDS_QUOTES = re.compile('[#"“”„‟″]')
_SETTINGS = {"012": "Title", "022": "Venue", "032": "Federation", "102": "Arbiter"}
_REMARKS = {"112": "deputy arbiter", "122": "time control", "222": "time control"}
_SWISS_TIEBREAKS = "buchholz cut 1, buchholz, sonneborn-berger"
_ROUND_ROBIN_TIEBREAKS = "sonneborn-berger, head-to-head, wins"


class Imported(NamedTuple):
    text: str
    notes: list[str]
    """These say what could not be kept, and what was assumed."""


def import_file(path: Path) -> Imported:
    data = read_file(path)
    try:
        source = decode(data)
        text, notes = import_report(source.text)
    except Refusal as refusal:
        raise Refusal(f"Nothing was written. {path}: {refusal.cause}", refusal.remedy) from None
    return Imported(text, [*filter(None, [windows_note(str(path), source)]), *(f"Note: {each}" for each in notes)])


def import_report(text: str) -> Imported:
    report = read_report(text)
    maker = _Maker(report)
    lines = [*maker.lines()]
    rows = _rows(lines)
    if adjustments := [*maker.adjustments(rows)]:
        lines += adjustments
        rows = _rows(lines)
    notes = [*report.notes, *_other_places(report, rows)]
    version, *rest = (line for _, line in lines)
    return Imported("".join(f"{line}\n" for line in [version, *(f"# {each}" for each in notes), *rest]), notes)


def _rows(lines: list[tuple[int, str]]) -> list[Row]:
    """Play the file, and give its standings in the order of its list."""
    event = replay("".join(f"{line}\n" for _, line in lines), "")
    if event.errors:
        error = event.errors[0]
        raise refusal_at(lines[error.line - 1][0], error.cause, error.remedy)
    competition = event.competitions[0]
    rows = {row.player: row for table in competition.reached[0].standings() for row in table.rows}
    return [rows[player] for player in competition.roster]


def _other_places(report: Report, rows: list[Row]) -> Iterator[str]:
    """Note whose place differs from the report's. A tie that the report splits, by lot if need be, is no difference."""
    ranked = [(each.rank, row) for each, row in zip(report.players.values(), rows, strict=True) if each.rank]
    places = [row.place for row in rows]
    moved = [row.player.name for rank, row in ranked if not row.place <= rank < row.place + places.count(row.place)]
    if moved and report.paired:
        yield f'The places of {in_words(moved)} differ from those in the report. Check "Tiebreaks".'


class _Maker:
    def __init__(self, report: Report) -> None:
        self._report, self._roster = report, Roster()
        self._players: dict[int, Player] = {}
        self._round_robin = RoundRobin(report) if report.system.is_round_robin else None

    def lines(self) -> _Lines:
        report, days = self._report, read_days(self._report)
        yield 1, "Drawsheet: 1"
        for code, title in _SETTINGS.items():
            if text := ", ".join(tidy(each.text) for each in report.all(code)):
                yield report.all(code)[0].line, f"{title}: {quote(text) if _NEEDS_QUOTES.search(text) else text}"
        if remarks := [
            f'the {_REMARKS[each.code]} "{shortened(tidy(each.text), 200)}"' for each in report.all(*_REMARKS)
        ]:
            report.notes.append(f"There is no setting for {in_words(remarks)}.")
        # Without the rounds' own dates, a date above them would claim that they were all played on that day.
        is_dated_above = bool(days.rounds) or days.start == days.end or not report.paired
        if days.start and is_dated_above:
            yield 1, f"Date: {days.start}"
        yield from ((1, each) for each in (*self._format(), *self._points(), f"Tiebreaks: {self._tiebreaks()}"))
        for numbers in report.kept_apart:
            yield 1, "Keep apart: " + ", ".join(quote(report.players[each].about["name"]) for each in numbers)
        yield from ((1, ""), (1, "Players:"), *self._list(), (1, ""), (1, "Results:"))
        yield from self._results(days, is_dated_above)

    def _format(self) -> Iterator[str]:
        report = self._report
        if self._round_robin:
            report.notes += self._round_robin.notes()
            yield from ("Format: round robin", "Seeding: listed")
            if self._round_robin.legs > 1:
                yield f"Legs: {self._round_robin.legs}"
            if self._round_robin.keeps_colours:
                yield "Sides: White, Black"
            return
        rules = "Rules: FIDE" if report.system.is_fide else "Sides: White, Black"
        yield from ("Format: swiss", rules, "Seeding: listed")
        if rounds := report.rounds or report.longest:
            yield f"Rounds: {rounds}"
        if not report.rounds:
            report.notes.append('The report does not give the number of rounds. If more are to come, set "Rounds".')
        if report.is_black_first:
            yield "First colour: black"
        self._note_leavers(rounds)

    def _note_leavers(self, rounds: int) -> None:
        paired, players = self._report.paired, self._report.players.values()
        missing = [each.about["name"] for each in players if each.cell(paired) == Cell() and rounds not in each.cells]
        if missing and 0 < paired < rounds:
            self._report.notes.append(f'{in_words(missing)} missed round {paired}. "withdraw" anyone who has left.')

    def _points(self) -> Iterator[str]:
        points = self._report.points
        if points != POINTS.default:
            parts = {"win": points.win, "draw": points.draw, "loss": points.loss, "walkover loss": points.walkover_loss}
            of_swiss = {} if self._round_robin else {"bye": points.bye, "absence": points.absence or None}
            given = (f"{name} {spell(value)}" for name, value in {**parts, **of_swiss}.items() if value is not None)
            yield f"Points: {', '.join(given)}"

    def _tiebreaks(self) -> str:
        report = self._report
        codes = (report.text("202") or report.text("212")).upper().replace(",", " ").split()
        if not codes:
            usual = _ROUND_ROBIN_TIEBREAKS if self._round_robin else _SWISS_TIEBREAKS
            report.notes.append(f"The report names no tie-breaks, so these are used: {usual}.")
            return usual
        if not report.text("202") and codes[0] != "PTS":
            report.notes.append(f"The report ranks by {shortened(codes[0])} first, and Drawsheet by points.")
        names = {code: tiebreak_named(code) for code in codes if code != "PTS"}
        if lost := [shortened(code) for code, name in names.items() if not name]:
            report.notes.append(
                f"These tie-breaks are left out, because Drawsheet has none like them: {in_words(lost)}."
            )
        return ", ".join(filter(None, names.values())) or "none"

    def _list(self) -> _Lines:
        lines: dict[Player, int] = {}
        for number, (line, about, *_) in self._report.players.items():
            if twin := self._roster.named(about["name"]):
                cause = f"{twin.name} is also on line {lines[twin]}."
                raise refusal_at(line, cause, "Add an initial to tell the two apart.")
            details = {key: about[key] for key in ("id", "title", "fed", "sex", "born") if about[key]}
            rating = Fraction(about["rating"]) if about["rating"] else None
            player = self._players[number] = Player(about["name"], rating=rating, details=details)
            lines[player] = line
            yield line, write_player(player, self._roster)
            self._roster.add(player)

    def _results(self, days: Days, is_dated_above: bool) -> _Lines:
        report, players, round_robin = self._report, self._players, self._round_robin
        if round_robin and round_robin.draw != [*players]:
            yield 1, write_entry(Pool("A", tuple(players[each] for each in round_robin.draw)), self._roster)
        steps = round_robin.steps(players) if round_robin else swiss_steps(report, players)
        day, paired, dated = days.start if is_dated_above else None, report.paired, set()
        for round_, own in groupby(steps, lambda step: step.round):
            yield 1, f"# Round {round_}"
            if round_ <= paired and round_ in days.rounds:
                dated.add(round_)
                if day != days.rounds[round_]:
                    day = days.rounds[round_]
                    yield 1, f"Date: {day}"
            yield from map(self._line, own)
        if days.start and not is_dated_above:
            day = days.start
            yield 1, f"Date: {day}"
        lost = [f"round {round_} ({each})" for round_, each in days.rounds.items() if round_ not in dated]
        if days.end and days.end != day:
            if self._is_over:
                yield 1, f"Date: {days.end}"
            else:
                lost.append(f"the end ({days.end})")
        if lost:
            report.notes.append(f"The dates of {in_words(lost)} are left out, since they are still to come.")

    @property
    def _is_over(self) -> bool:
        report = self._report
        is_open = any(UNFINISHED in game.results for game in report.games)
        return not is_open and report.paired >= (report.rounds or report.longest or 1)

    def _line(self, step: Step) -> tuple[int, str]:
        remark = f"  # {step.remark}" if step.remark else ""
        return self._report.players[step.number].line, write_entry(step.entry, self._roster, "board") + remark

    def adjustments(self, rows: list[Row]) -> _Lines:
        """Give the points that come from no game or bye."""
        report = self._report
        for (number, player), row in zip(self._players.items(), rows, strict=True):
            has = row.figures["points"]
            if amount := report.standings.get(number, has + report.bonuses.get(number, 0)) - has:
                yield self._line(Step(0, number, Adjust(player, amount)))
