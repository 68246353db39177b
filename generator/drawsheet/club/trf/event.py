"""A report as a results file."""

import re
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from itertools import count
from pathlib import Path

from drawsheet.club.opening import read_file
from drawsheet.club.trf.reading import NOT_RATED, Report, at_line, read_report
from drawsheet.engine.replay import replay
from drawsheet.formats.crosstable import UNFINISHED, Cell, worth
from drawsheet.formats.options import POINTS
from drawsheet.journal.disk.decoding import decode
from drawsheet.journal.writing import write_entry, write_player
from drawsheet.model.entries import Bye, Entry, Pair, Postpone, Result, Which
from drawsheet.model.outcome import Duel, Ending, Number, Score, spell
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player
from drawsheet.model.text import quote
from drawsheet.ranking.points import HALF

_Lines = Iterator[tuple[int, str]]
"""Each line of the results file, after the number of the report's line that it comes from."""

_OUTCOMES = {
    **dict.fromkeys(("10", "WL"), Duel(0, (Score(1, 0),))),
    **dict.fromkeys(("01", "LW"), Duel(1, (Score(0, 1),))),
    **dict.fromkeys(("==", "DD"), Duel(None, (Score(HALF, HALF),))),
    "+-": Duel(0, ending=Ending.WALKOVER),
    "-+": Duel(1, ending=Ending.WALKOVER),
    "--": Duel(None, ending=Ending.BOTH_ABSENT),
}
_NEEDS_QUOTES = re.compile('[#"“”„‟″]')
_SETTINGS = {"012": "Title", "022": "Venue"}
_NOTES = {"032": "Federation", "042": "Start", "052": "End", "102": "Arbiter", "112": "Deputy", "122": "Time control"}


def results_file_from(path: Path) -> str:
    data = read_file(path)
    try:
        return as_results_file(decode(data).text)
    except Refusal as refusal:
        raise Refusal(f"Nothing was written. {path}: {refusal.cause}", refusal.remedy) from None


def as_results_file(text: str) -> str:
    report = read_report(text)
    lines = [*_settings(report), *_play(report)]
    made = "".join(f"{line}\n" for _, line in lines)
    for error in replay(made, "").errors[:1]:
        with at_line(lines[error.line - 1][0]):
            raise Refusal(error.cause, error.remedy)
    return made


def _settings(report: Report) -> _Lines:
    yield 1, "Drawsheet: 1"
    for line, code, text in (each for each in report.heading if each[2]):
        if code in _SETTINGS:
            yield line, f"{_SETTINGS[code]}: {quote(text) if _NEEDS_QUOTES.search(text) else text}"
        elif code == "042" and (day := _day(text)):
            yield line, f"Date: {day}"
        elif code in _NOTES:
            yield line, f"# {_NOTES[code]}: {text}"
    rounds, points = report.rounds or report.longest, report.points
    settings = ["Format: swiss", "Rules: FIDE", "Seeding: listed", *([f"Rounds: {rounds}"] if rounds else [])]
    if points != POINTS.default:
        bye = "" if points.bye is None else f", bye {spell(points.bye)}"
        parts = f"win {spell(points.win)}, draw {spell(points.draw)}, loss {spell(points.loss)}, walkover loss 0"
        settings.append(f"Points: {parts}{bye}")
    yield from ((1, each) for each in (*settings, "Tiebreaks: buchholz cut 1, buchholz, sonneborn-berger"))


def _day(text: str) -> date | None:
    """Only with the year first: any other order could be read two ways."""
    try:
        return date.fromisoformat(re.sub("[/.]", "-", text))
    except ValueError:
        return None


def _play(report: Report) -> _Lines:
    roster, players = Roster(), dict[int, Player]()
    yield from ((1, ""), (1, "Players:"))
    for number, (line, about, _, _) in sorted(report.players.items()):
        if twin := roster.named(about["name"]):
            other = next(report.players[each].line for each in players if players[each] is twin)
            with at_line(line):
                raise Refusal(f"{twin.name} is also on line {other}.", "Add an initial to tell the two apart.")
        details = {key: about[key] for key in ("id", "title", "fed", "sex", "born") if about[key]}
        rating = Fraction(about["rating"]) if about["rating"] else None
        players[number] = Player(about["name"], rating=rating, details=details)
        yield line, write_player(players[number], roster)
        roster.add(players[number])
    yield from ((1, ""), (1, "Results:"))
    matches, paired = count(1), report.paired
    points: dict[int, Number] = dict.fromkeys(players, 0)
    for round_ in range(1, 1 + report.longest):
        yield 1, f"# Round {round_}"
        cells = {number: report.players[number].cell(round_) for number in players}
        for number, entry, remark in (
            *_byes(report, players, round_, paired),
            *_games(cells, players, points, matches),
        ):
            if not isinstance(entry, Postpone) or round_ < paired:
                yield report.players[number].line, write_entry(entry, roster, "board") + remark
        points = {number: before + worth([cells[number]], report.points) for number, before in points.items()}


def _byes(report: Report, players: dict[int, Player], round_: int, paired: int) -> Iterator[tuple[int, Entry, str]]:
    given = {"U": None, "F": report.points.win, "H": report.points.draw, "Z": 0}
    for number, player in players.items():
        cells, cell = report.players[number].cells, report.players[number].cell(round_)
        # In a coming round, a gap before a later bye is no request to miss it.
        if not cell.opponent and (round_ <= paired or cell.result != "Z" or len(cells) == round_):
            yield number, Bye(player, given[cell.result], round_), ""


def _games(
    cells: dict[int, Cell], players: dict[int, Player], points: dict[int, Number], matches: Iterator[int]
) -> list[tuple[int, Entry, str]]:
    """A report keeps no boards, so they are numbered afresh, leaders first."""
    games = [
        (number, cell.opponent)
        for number, cell in cells.items()
        if cell.colour == "w" or (cell.colour == "-" and number < cell.opponent)
    ]
    games.sort(key=lambda game: (-max(map(points.__getitem__, game)), -sum(map(points.__getitem__, game)), min(game)))
    pairs: list[tuple[int, Entry, str]] = []
    results: list[tuple[int, Entry, str]] = []
    for board, (white, black) in enumerate(games, 1):
        which, codes = Which(next(matches), (players[white], players[black])), cells[white].result + cells[black].result
        pairs.append((white, Pair(which, board), ""))
        entry = Postpone(which, None) if UNFINISHED in codes else Result(which, _OUTCOMES[codes])
        results.append((white, entry, f"  # {NOT_RATED}" if codes.isalpha() else ""))
    return pairs + results
