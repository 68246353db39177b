"""Reads a chess report's records, and checks them against each other."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from drawsheet.club.trf import codes
from drawsheet.club.trf.player_lines import (
    AGAIN,
    HIGHEST,
    NUMBER,
    POINTS_FIGURE,
    Reported,
    name_for_report,
    read_player_line,
    whole,
)
from drawsheet.club.trf.report import OUTCOMES, Record, Report, at_line
from drawsheet.club.trf.scoring import check_totals, read_scoring
from drawsheet.formats.crosstable import UNFINISHED, Cell
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.text import in_words, shortened, tidy

RULER = re.compile(r" +1(?: +[0-9]{1,3}){4,} *$|(?:1234567890){4}|DDD[ -]SSSS")
"""Swiss-Manager numbers and labels the columns above its players."""
_KNOWN = (
    *"012 022 032 042 052 062 072 082 092 102 112 122 132 142 152 162 172 182 192 202 212 222 240 260 299".split(),
    *"XXC XXP XXR XXS XXZ BBW BBD BBL BBZ BBF BBU".split(),
)
_OF_TEAMS = "013 300 310 320 330 352 362 801 802".split()
_NATIONAL = re.compile(r"(?!XX)[A-Z]{3} [ 0-9]{3}[0-9](?: |$)")
_OTHER_FILES = {
    r'\[Event "': "a PGN file of games",
    r"\A\s*(?:\{|\[\s*[\[{\"])": "a JSON file",
    r"\A\s*<": "a web page or an XML file",
    r"(?im)^(?:Drawsheet|Players|Results):": "a results file",
    r"\A.*[,;\t].*[\r\n]+.*[,;\t]": "a list or a table",
}
_SPELLING = re.compile(r'### Player ([0-9]{1,4}) is spelt (".*")\.')
_STANDING = re.compile(rf"### Player ([0-9]{{1,4}}) has ({POINTS_FIGURE}) points in the standings\.")


def read_report(text: str) -> Report:
    lines = [each.rstrip() for each in LINE_END.split(text.removesuffix("\x1a"))]
    _check_is_a_report(text, lines)
    report = Report()
    for number, source in enumerate(lines, 1):
        if source and not source.startswith("#") and not RULER.match(source):
            with at_line(number):
                _read_line(report, number, source)
    report.players = dict(report.players.items() if "rank" in _choices(report) else sorted(report.players.items()))
    _read_system(report)
    for record in report.all(*_READERS):
        with at_line(record.line):
            _READERS[record.code](report, record)
    for number, entrant in report.players.items():
        with at_line(entrant.line):
            _check_games(report, number, entrant)
    read_scoring(report)
    check_totals(report)
    for record in report.all("240", "XXZ", "260", "XXP"):
        with at_line(record.line):
            (_read_byes if record.code in ("240", "XXZ") else _read_kept_apart)(report, record)
    _read_comments(report, lines)
    return report


def _check_is_a_report(text: str, lines: list[str]) -> None:
    if sum(each.startswith("001") for each in lines) > 1:
        return
    is_report = any(each.startswith(("001 ", "012 ")) for each in lines)
    kind = next((kind for sign, kind in _OTHER_FILES.items() if re.search(sign, text[:2000])), None)
    if kind and not is_report:
        raise Refusal(
            f"This is {kind}, not a chess report (TRF).",
            "Export a FIDE rating report from your pairing program. For a list of players, use --players.",
        )
    raise Refusal('It has fewer than two lines of players, which begin with "001".', "Check that it is a TRF.")


def _read_line(report: Report, line: int, source: str) -> None:
    code = source[:3]
    if code == "001":
        number = whole(source[NUMBER], "starting number", HIGHEST)
        if twin := report.players.get(number):
            raise Refusal(f"Starting number {number} is also on line {twin.line}.", AGAIN)
        entrant = report.players[number] = read_player_line(line, source)
        if len(report.players) // 2 * (rounds := max(entrant.cells, default=0)) > limits.MATCHES:
            cause = f"{len(report.players):,} players in {rounds} rounds pass the limit"
            raise Refusal(f"{cause} of {limits.MATCHES:,} matches.", "Check that it is the right file.")
    elif code in _KNOWN:
        report.records.append(Record(line, code, source[3:].replace("\N{NO-BREAK SPACE}", " ")))
    elif code in _OF_TEAMS:
        raise codes.not_paired("an event with teams", tidy(source))
    elif code in ("250", "XXA"):
        # A program may list every player here, with no points for any.
        if code == "250" or source[8:].strip("0. "):
            raise codes.not_paired("an accelerated Swiss", tidy(source))
    elif _NATIONAL.match(source):
        if (note := f"The national ratings and numbers ({code}) are left out.") not in report.notes:
            report.notes.append(note)
    else:
        raise Refusal(
            f'"{shortened(tidy(source))}" is not a record that Drawsheet knows.',
            "If the line does not matter, remove it.",
        )


def _choices(report: Report) -> list[str]:
    return [word for record in report.all("XXC") for word in record.text.lower().split()]


def _read_system(report: Report) -> None:
    for record in report.all("192") or report.all("092"):
        with at_line(record.line):
            text = tidy(record.text)
            is_coded = record.code == "192"
            report.system = codes.system_coded(text, report.text("182")) if is_coded else codes.system_described(text)


def _check_count(report: Report, record: Record) -> None:
    count = tidy(record.text)
    if count.isdecimal() and count.lstrip("0") not in ("", str(len(report.players))):
        raise Refusal(f"It counts {shortened(count)} players, and {len(report.players)} are listed.", AGAIN)


def _read_rounds(report: Report, record: Record) -> None:
    rounds = whole(record.text, "number of rounds", limits.ROUNDS)
    if report.rounds not in (None, rounds):
        raise Refusal(f"It gives {rounds} rounds, and an earlier line gives {report.rounds}.", AGAIN)
    report.rounds = rounds
    # Lichess marks whoever has left as absent from the next round, even if there is none.
    for player in report.players.values():
        for round_ in [each for each, cell in player.cells.items() if each > rounds and cell == Cell()]:
            del player.cells[round_]


def _read_first_colour(report: Report, record: Record) -> None:
    for word in (each for each in record.text.lower().split() if each != "rank"):
        if word not in ("w", "white", "white1", "b", "black", "black1"):
            raise Refusal(f'The first colour, "{shortened(word)}", is neither White nor Black.', AGAIN)
        report.is_black_first = word.startswith("b")


_READERS = {
    "062": _check_count,
    "142": _read_rounds,
    "XXR": _read_rounds,
    "152": _read_first_colour,
    "XXC": _read_first_colour,
}


def _check_games(report: Report, number: int, entrant: Reported) -> None:
    for round_, cell in entrant.cells.items():
        _check_round(report, round_)
        if not cell.opponent:
            continue
        if cell.opponent == number or not (opponent := report.players.get(cell.opponent)):
            raise Refusal(f"The opponent in round {round_}, {cell.opponent}, is not another player.", AGAIN)
        other = opponent.cell(round_)
        colours, results = cell.colour + other.colour, cell.result + other.result
        has_colours = colours in ("wb", "bw") or (colours == "--" and "-" in results)
        if other.opponent != number or not has_colours or results not in (*OUTCOMES, UNFINISHED * 2):
            raise Refusal(
                f'Round {round_}, "{str(cell).strip()}", does not agree with "{str(other).strip()}" '
                f"on line {opponent.line}.",
                AGAIN,
            )


def _check_round(report: Report, round_: int) -> None:
    if report.rounds and round_ > report.rounds:
        raise Refusal(f"It has a round {round_}, and the event has only {report.rounds}.", AGAIN)


def _read_byes(report: Report, record: Record) -> None:
    """Record 240 books a bye for any round, and XXZ an absence from the next."""
    words = re.sub("[,/]", " ", record.text.upper()).split()
    if record.code == "XXZ":
        code, round_ = "Z", report.paired + 1
    elif len(words) > 1 and words[0] in ("F", "H", "Z"):
        code, round_, words = words[0], whole(words[1], "round", limits.ROUNDS), words[2:]
    else:
        raise Refusal("This bye cannot be read.", 'Write its kind, its round and its players, like "240 H 003 0026".')
    if code == "Z" and report.rounds and round_ > report.rounds:
        return
    _check_round(report, round_)
    paired = report.paired
    for player in (report.players[number] for number in report.numbers(words)):
        if round_ > paired:
            player.cells.setdefault(round_, Cell(result=code))
        if player.cell(round_) != Cell(result=code) and (record.code == "240" or player.cell(round_).opponent):
            raise Refusal(f"This bye does not agree with round {round_} on line {player.line}.", AGAIN)


def _read_kept_apart(report: Report, record: Record) -> None:
    """Record 260 holds for some rounds, and XXP for all."""
    words = record.text.split()
    coming, end = report.paired + 1, report.rounds or report.longest
    first, last = 1, max(coming, end)
    if record.code == "260":
        first, last = (whole(each, "round", 999) for each in [*words, "", ""][:2])
        words = words[2:]
    numbers = report.numbers(words)
    if len(numbers) < 2 or report.system.is_round_robin:
        return
    if first <= coming and last >= end:
        report.kept_apart.append(numbers)
    elif last >= coming:
        names = in_words(report.players[each].about["name"] for each in numbers)
        report.notes.append(
            f"{names} must not meet in rounds {first} to {last}. That is not kept, so check the pairings."
        )


def _read_comments(report: Report, lines: list[str]) -> None:
    """Drawsheet's own reports say in comments what the columns cannot hold."""
    for found in filter(None, map(_STANDING.fullmatch, lines)):
        report.standings[int(found[1])] = Fraction(found[2])
    spelt = spellings(lines)
    for number, player in report.players.items():
        player.about["name"] = spelt.get((str(number), player.about["name"]), player.about["name"])


def spellings(lines: Sequence[str]) -> dict[tuple[str, str], str]:
    """Give the whole names by starting number and shortened name, so that a name edited in its column stays edited."""
    spelt = {}
    for found in filter(None, map(_SPELLING.match, lines)):
        with suppress(ValueError):
            name = tidy(json.loads(found[2]))
            spelt[found[1], name_for_report(name)] = name
    return spelt
