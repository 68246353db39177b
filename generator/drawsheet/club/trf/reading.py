"""A report's records, checked against their columns and against each other."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from drawsheet.club.lists.rows import lines_of
from drawsheet.formats.crosstable import UNFINISHED, Cell, worth
from drawsheet.formats.options import POINTS
from drawsheet.model import limits
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened, tidy
from drawsheet.model.values import Points

NOT_RATED = "not rated"
"""The remark that marks such a game in a results file."""
NUMBER = slice(4, 8)
WIDTHS = {"sex": 1, "title": 3, "name": 33, "rating": 4, "fed": 3, "id": 11, "born": 10}
_STARTS = {"sex": 9, "title": 10, "name": 14, "rating": 48, "fed": 53, "id": 57, "born": 69}
_GAPS, _FIRST_ROUND = (3, 8, 13, 47, 52, 56, 68, 79, 84), 89
_CELL = re.compile(r"  ( *[0-9]*) ([-WB ]) (.)")
_POINTS = r"[0-9]{1,3}(?:\.[0-9]{1,2})?"
_BYES = {"U": "U", **dict.fromkeys("F+1", "F"), **dict.fromkeys("H=", "H"), **dict.fromkeys("Z-0 ", "Z")}
# Lichess writes Z for a game that is still being played.
_GAMES = {**{code: code for code in "10=WDL+-"}, **dict.fromkeys(" *?Z", UNFINISHED)}
_AGREEING = {"10", "01", "==", "WL", "LW", "DD", "+-", "-+", "--", UNFINISHED * 2}
_ONLY_INFORMS = "012 022 032 042 052 062 072 082 092 102 112 122 132 152 172 182 192 202 212 222 XXC".split()
_SCHEME = {"W": "win", "D": "draw", "L": "loss", "P": "bye", "BBW": "win", "BBD": "draw", "BBL": "loss", "BBU": "bye"}
_AGAIN = "Mend that line, or export the report again from the program that made it."


class Reported(NamedTuple):
    line: int
    about: dict[str, str]
    points: Fraction
    cells: list[Cell]

    def cell(self, round_: int) -> Cell:
        return self.cells[round_ - 1] if round_ <= len(self.cells) else Cell()


@dataclass
class Report:
    players: dict[int, Reported] = field(default_factory=dict)
    """By starting number."""
    heading: list[tuple[int, str, str]] = field(default_factory=list)
    """The line, code and text of each record that only informs."""
    rounds: int | None = None
    """As announced."""
    longest: int = 0
    """The most rounds on any player's line."""
    points: Points = POINTS.default

    @property
    def paired(self) -> int:
        """The latest round with a game in it."""
        rounds = (at for each in self.players.values() for at, cell in enumerate(each.cells, 1) if cell.opponent)
        return max(rounds, default=0)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"line {number}: {refusal.cause}", refusal.remedy) from None


def read_report(text: str) -> Report:
    report = Report()
    for number, source in enumerate(lines_of(text.replace("\N{NO-BREAK SPACE}", " ")), 1):
        if source.strip() and not source.startswith("#"):
            with at_line(number):
                _read_record(report, number, source.rstrip())
    if len(report.players) < 2:
        raise Refusal('It has fewer than two lines of players, which begin with "001".', "Check that it is a TRF.")
    paired = report.paired
    for number, entrant in report.players.items():
        with at_line(entrant.line):
            _check_games(report, number, entrant)
            _check_points(report.points, entrant, paired)
    for line, code, count in report.heading:
        if code == "062" and count.isdecimal() and count.lstrip("0") not in ("", str(len(report.players))):
            with at_line(line):
                raise Refusal(f"It counts {shortened(count)} players, and {len(report.players)} are listed.", _AGAIN)
    return report


def _read_record(report: Report, line: int, source: str) -> None:
    code, rest = source[:3], tidy(source[3:])
    if code == "001":
        number = _whole(source[NUMBER], "starting number", 9999)
        if twin := report.players.get(number):
            raise Refusal(f"Starting number {number} is also on line {twin.line}.", _AGAIN)
        entrant = report.players[number] = _entrant(line, source)
        report.longest = max(report.longest, len(entrant.cells))
        if len(report.players) // 2 * report.longest > limits.MATCHES:
            cause = f"{len(report.players):,} players in {report.longest} rounds pass the limit"
            raise Refusal(f"{cause} of {limits.MATCHES:,} matches.", "Check that it is the right file.")
    elif code in ("142", "XXR"):
        report.rounds = _whole(rest, "number of rounds", limits.ROUNDS)
    elif code == "162" or code in _SCHEME:
        _read_scheme(report, rest if code == "162" else f"{code} {rest}")
    elif code in _ONLY_INFORMS:
        report.heading.append((line, code, rest))
    else:
        raise Refusal(
            f'"{shortened(tidy(source))}" is not a record that Drawsheet reads.',
            "It reads a Swiss without teams or acceleration. If the line does not matter, remove it.",
        )


def _read_scheme(report: Report, text: str) -> None:
    if not re.fullmatch(rf"(?:[A-Z]+ ?{_POINTS} ?)+", text):
        raise Refusal(f'The points "{shortened(text)}" cannot be read.', 'Write them like "162  W 3.0    D 1.0".')
    for letter, value in re.findall(r"([A-Z]+) ?([0-9.]+)", text):
        if letter in _SCHEME:
            report.points = report.points._replace(**{_SCHEME[letter]: Fraction(value)})  # type: ignore[arg-type]
        elif letter != "X" and Fraction(value):
            raise Refusal(
                f'Points for "{letter}" cannot be given.', "Only a win, a draw, a loss and the bye can score."
            )


def _whole(text: str, what: str, most: int) -> int:
    text = text.strip()
    if not (re.fullmatch("[0-9]{1,4}", text) and 1 <= int(text) <= most):
        raise Refusal(f'The {what}, "{shortened(text)}", is not from 1 to {most}.', _AGAIN)
    return int(text)


def fields_of(source: str) -> dict[str, str]:
    """Of a player's line. What is not known is left blank, or written as 0."""
    about = {key: tidy(source[start : start + WIDTHS[key]]) for key, start in _STARTS.items()}
    return about | {key: "" for key in ("rating", "id", "born") if not about[key].strip("0/.")}


def _entrant(line: int, source: str) -> Reported:
    source = source.ljust(_FIRST_ROUND)
    if gap := next((each for each in _GAPS if source[each] != " "), None):
        raise Refusal(f"The fields are out of line: column {gap + 1} should be blank.", _AGAIN)
    about = fields_of(source)
    if about["rating"]:
        _whole(about["rating"], "rating", 9999)
    if not about["name"]:
        raise Refusal("The name is missing.", _AGAIN)
    if not re.fullmatch(_POINTS, points := source[80:84].strip().replace(",", ".")):
        raise Refusal(f'The points in columns 81 to 84, "{points}", are not a number.', _AGAIN)
    if len(starts := range(_FIRST_ROUND, len(source), 10)) > limits.ROUNDS:
        raise Refusal(f"It has {len(starts):,} rounds, and the limit is {limits.ROUNDS}.", _AGAIN)
    cells = [_cell(source[start : start + 10].ljust(10), number) for number, start in enumerate(starts, 1)]
    return Reported(line, about, Fraction(points), cells)


def _cell(text: str, round_: int) -> Cell:
    if found := _CELL.fullmatch(text.upper()):
        opponent, colour = int(found[1].strip() or 0), found[2].lower().replace(" ", "-")
        if result := (_GAMES if opponent else _BYES).get(found[3]):
            return Cell(opponent, colour if opponent else "-", result)
    raise Refusal(f'Round {round_}, "{text.strip()}", is not an opponent, a colour and a result.', _AGAIN)


def _check_games(report: Report, number: int, entrant: Reported) -> None:
    for round_, cell in enumerate(entrant.cells, 1):
        if report.rounds and round_ > report.rounds:
            raise Refusal(f"It has a round {round_}, and the event has only {report.rounds}.", _AGAIN)
        if not cell.opponent:
            continue
        if cell.opponent == number or not (opponent := report.players.get(cell.opponent)):
            raise Refusal(f"The opponent in round {round_}, {cell.opponent}, is not another player.", _AGAIN)
        other = opponent.cell(round_)
        colours, results = cell.colour + other.colour, cell.result + other.result
        has_colours = colours in ("wb", "bw") or (colours == "--" and "-" in results)
        if other.opponent != number or not has_colours or results not in _AGREEING:
            raise Refusal(
                f'Round {round_}, "{str(cell).strip()}", does not agree with "{str(other).strip()}" '
                f"on line {opponent.line}.",
                _AGAIN,
            )


def _check_points(points: Points, entrant: Reported, paired: int) -> None:
    """Some programs count a bye that is booked for a coming round, and some do not."""
    if entrant.points not in (worth(entrant.cells[:rounds], points) for rounds in (paired, paired + 1, None)):
        raise Refusal(
            f"{entrant.about['name']} has {spell(entrant.points)} points, "
            f"but the results add up to {spell(worth(entrant.cells, points))}.",
            'Mend that line. If a win is not worth 1, add a line like "162  W 3.0    D 1.0".',
        )
