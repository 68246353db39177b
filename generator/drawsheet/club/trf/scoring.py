"""Works out what a chess report's results are worth, and whether its totals agree."""

import re
from fractions import Fraction

from drawsheet.club.trf.player_lines import AGAIN, POINTS_FIGURE, Reported
from drawsheet.club.trf.report import Record, Report, at_line, refusal_at
from drawsheet.formats.crosstable import UNFINISHED, worth
from drawsheet.model.outcome import Number, spell
from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened, tidy
from drawsheet.model.values import Points

_WINS, _DRAWS = ("WW", "BW", "FW", "FPB"), ("WD", "BD", "HPB")
_LOSSES, _ABSENCES = ("WL", "BL"), ("FL", "ZPB")
# JaVaFo's record XXS has a code for every kind of result. Other records have one for several kinds.
_KINDS = {
    **{kind: (kind,) for kind in (*_WINS, *_DRAWS, *_LOSSES, *_ABSENCES, "PAB")},
    **dict.fromkeys(("W", "BBW"), _WINS),
    **dict.fromkeys(("D", "BBD"), _DRAWS),
    **dict.fromkeys(("L", "BBL"), _LOSSES),
    **dict.fromkeys(("A", "Z"), _ABSENCES),
    **dict.fromkeys(("P", "BBU"), ("PAB",)),
    "BBF": ("FL",),
    "BBZ": ("ZPB",),
    "X": ("X",),
}
_USUAL = {_WINS: Fraction(1), _DRAWS: Fraction(1, 2), _LOSSES: Fraction(0), _ABSENCES: Fraction(0)}


def read_scoring(report: Report) -> None:
    values = {kind: value for kinds, value in _USUAL.items() for kind in kinds}
    records = report.all("162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")
    for record in records:
        with at_line(record.line):
            values |= _values_in(record)
    for kinds in (each for each in _USUAL if len({values[kind] for kind in each}) > 1):
        given = ", ".join(f"{kind}={spell(values[kind])}" for kind in kinds)
        cause = f"Drawsheet cannot score these differently: {given}."
        raise refusal_at(records[-1].line, cause, "Give them the same points.")
    report.points = Points(
        values["WW"], values["WD"], values["WL"], values["FL"], bye=values.get("PAB"), absence=values["ZPB"]
    )
    if values.get("X", report.points.draw) != report.points.draw:
        report.notes.append("The points for an unfinished game (X) are not kept: it is paired as a draw.")
    for record in report.all("299"):
        with at_line(record.line):
            _read_bonus(report, record)


def _values_in(record: Record) -> dict[str, Fraction]:
    text = tidy(record.code + record.text if record.code.startswith("BB") else record.text)
    part = rf"([A-Z]+)[ =]?({POINTS_FIGURE}) ?"
    usual = text.upper().replace(",", ".")
    parts = re.findall(part, usual)
    if not re.fullmatch(f"(?:{part})+", usual) or any(code not in _KINDS for code, _ in parts):
        raise Refusal(f'The points "{shortened(text)}" cannot be read.', 'Write them like "162  W 3.0    D 1.0".')
    return {kind: Fraction(value) for code, value in parts for kind in _KINDS[code]}


def _read_bonus(report: Report, record: Record) -> None:
    """Record 299 is a bonus or a penalty if it names no kind of result. It has the points in columns 14 to 17."""
    source = record.code + record.text
    amount, numbers = source[12:17].strip(), report.numbers(source[22:].split())
    if source[3:5].strip() or not numbers or not re.fullmatch(POINTS_FIGURE, amount):
        raise Refusal(
            f'"{shortened(tidy(source))}" gives points in a way that Drawsheet cannot follow.',
            'Remove the line, mend the totals, and give those points with "adjust" afterwards.',
        )
    for number in numbers:
        report.bonuses[number] = report.bonuses.get(number, 0) + Fraction(amount)


def check_totals(report: Report) -> None:
    paired = report.paired
    is_open = any(each.cell(paired).result == UNFINISHED for each in report.players.values())
    # Programs differ in whether a total holds the round that is being played, and the byes that are booked.
    ends = {paired - is_open, paired, paired + 1, report.longest}
    for number, player in report.players.items():
        bonus = report.bonuses.get(number, 0)
        totals = {total for end in ends for total in _totals(report, player, end)}
        if totals.isdisjoint((player.points, player.points - bonus)):
            added_up = _totals(report, player, paired)[0] + bonus
            has = f"{player.about['name']} has {spell(player.points)} points"
            remedy = f'{AGAIN} If a win is not worth 1, add a line like "162  W 3.0    D 1.0".'
            raise refusal_at(player.line, f"{has}, but the results add up to {spell(added_up)}.", remedy)


def _totals(report: Report, player: Reported, end: int) -> list[Number]:
    """Give the points after round `end`, and then the other ways in which a program may have counted them."""
    cells = [player.cell(round_) for round_ in range(1, end + 1)]
    total = worth(cells, report.points)
    totals = [total, worth([cell for round_, cell in player.cells.items() if round_ <= end], report.points)]
    totals.append(total + report.points.draw * sum(cell.result == UNFINISHED for cell in cells))
    if report.system.is_round_robin:
        totals.append(worth([cell for cell in cells if cell.opponent], report.points))
    return totals
