"""A format's table as headed columns of text, for the terminal and the wall."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from drawsheet.model.outcome import Number, spell
from drawsheet.model.phrases import Phrase
from drawsheet.ranking.standings import Row, Standings
from drawsheet.ranking.tiebreaks import TIEBREAKS
from drawsheet.reports.language import _, in_decimals, said

_HEADS = {"played": Phrase("P"), "won": Phrase("W"), "drawn": Phrase("D"), "lost": Phrase("L"), "for": Phrase("For")}
_RULING = Phrase("ruling")


class Column(NamedTuple):
    head: str
    cells: list[str]
    is_key: bool = False
    """The figure that the table is ordered by."""


def columns(table: Standings, counts: tuple[str, ...] = ("played", "won", "drawn", "lost")) -> list[Column]:
    """Only those that say something."""
    rows = table.rows
    figures = rows[0].figures if rows else {}
    made = [
        Column(said(_HEADS[name]), [figure(row.figures[name]) for row in rows])
        for name in counts
        if name in figures and (name != "drawn" or any(row.figures[name] for row in rows))
    ]
    has_scores = any(row.figures.get("for") or row.figures.get("against") for row in rows)
    if has_scores and "lost" not in figures:
        made.append(Column(said(_HEADS["for"]), [figure(row.figures["for"]) for row in rows]))
    for name in rows[0].tiebreaks if rows else ():
        tiebreak = TIEBREAKS[name]
        if tiebreak.heading and (has_scores or not tiebreak.is_of_scores) and _says_something(name, rows):
            made.append(Column(said(tiebreak.heading), [_tiebreak(name, row.tiebreaks[name]) for row in rows]))
    if "lives" in figures:
        most = max(row.figures["lives"] + row.figures["lost"] for row in rows)
        lives = [int(row.figures["lives"]) for row in rows]
        made.append(Column(_("Lives"), [("●" * each or _("out")) if most <= 4 else str(each) for each in lives], True))
    if "points" in figures:
        made.append(Column(_("Pts"), [figure(row.figures["points"]) for row in rows], True))
    return made


def deciders(rows: list[Row]) -> str:
    """Which rule split each tie: "2–3: head-to-head"."""
    return ", ".join(
        _("{places} by {rule}", places=f"{above.place}–{row.place}", rule=_rule(row.split_by))
        for above, row in pairwise(rows)
        if row.split_by and row.place != above.place
    )


def _rule(name: str) -> str:
    return TIEBREAKS[name].words if name in TIEBREAKS else _RULING


def figure(number: Number) -> str:
    if isinstance(number, int):
        return str(number).replace("-", "−")
    whole, part = divmod(number, 1)
    return f"{whole or ''}½" if part == Fraction(1, 2) and number > 0 else in_decimals(spell(number))


def _says_something(name: str, rows: list[Row]) -> bool:
    if name == "scored":
        return any(row.split_by == name for row in rows)
    return any(row.tiebreaks[name] for row in rows)


def _tiebreak(name: str, value: Number | None) -> str:
    if value is None:
        return "∞"
    if "ratio" in name:
        return in_decimals(f"{float(value):.2f}")
    return ("+" if "difference" in name and value > 0 else "") + in_decimals(spell(value))
