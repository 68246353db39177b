"""A format's table becomes headed columns of text, for the terminal and the wall."""

from itertools import pairwise
from typing import NamedTuple

from drawsheet.formats.views import StandingsView
from drawsheet.model.outcome import Number, spell
from drawsheet.model.phrases import Phrase
from drawsheet.ranking.series import SERIES_TIEBREAKS
from drawsheet.ranking.standings import Row, Standings
from drawsheet.ranking.tiebreaks import TIEBREAKS
from drawsheet.reports.language import _, in_decimals, said
from drawsheet.reports.words import finish_in_words

LEAGUE = 7
"""From this many players, a cross table is too much to take in, and the full record comes first."""

_HEADS = {"played": Phrase("P"), "won": Phrase("W"), "drawn": Phrase("D"), "lost": Phrase("L")}
_RANKED_BY = {"average": Phrase("Avg"), "points": Phrase("Pts")}
_RULING = Phrase("ruling")
SHARES = ("omw", "gw", "ogw")
"""Card players know these tie-breaks as percentages."""
_PLAIN = StandingsView("", [])


class Struck(str):
    """This figure does not count. It stands in brackets, and pages strike it through as well."""


class Column(NamedTuple):
    head: str
    cells: list[str]
    is_key: bool = False
    """The table is ordered by this column."""


def columns(table: Standings, view: StandingsView = _PLAIN, is_crossed: bool = False) -> list[Column]:
    """Give only the columns that say something. A cross table shows the draws and losses itself."""
    rows, key = table.rows, ranking_column(view, table)
    if not rows:
        return []
    if view.runs is not None:
        shares = _tiebreaks(rows, with_difference=False) if "omw" in rows[0].tiebreaks else []
        return [*_runs(view, rows), *shares, *filter(None, [key]), *_moves(view, rows)]
    is_league = view.is_crossed and not is_crossed and len(rows) >= LEAGUE
    made = _counts(rows, ("won",) if is_crossed else tuple(_HEADS), is_league)
    if any(view.byes.get(row.player) for row in rows):
        made.append(Column(_("Bye"), [str(view.byes.get(row.player) or "") for row in rows]))
    made += _tiebreaks(rows, is_league)
    if own := view.key_column:
        made.append(Column(said(own.heading), [said(own.spelt[row.player]) for row in rows], True))
    if "points" in rows[0].figures and ranked_by(view, rows) != "points":
        made.append(Column(_("Pts"), [figure(row.figures["points"]) for row in rows]))
    return [*made, key] if key else made


def _runs(view: StandingsView, rows: list[Row]) -> list[Column]:
    made = []
    for number, own in [*(view.runs or {}).items()][-view.most_runs :]:
        cells = [finish_in_words(own.get(row.player, "")) for row in rows]
        is_out = [number in view.not_counted.get(row.player, ()) for row in rows]
        cells = [Struck(f"({cell})") if out and cell else cell for cell, out in zip(cells, is_out, strict=True)]
        made.append(Column(round_head(number, view.round_word), cells))
    for each in view.workings:
        made.append(Column(said(each.heading), [finish_in_words(each.spelt.get(row.player, "")) for row in rows]))
    return made


def _moves(view: StandingsView, rows: list[Row]) -> list[Column]:
    moves = (view.moves.get(row.player, 0) for row in rows)
    cells = [f"{'▲' if move > 0 else '▼'}{abs(move)}" if move else "" for move in moves]
    return [Column("", cells)] if view.moves else []


def ranking_column(view: StandingsView, table: Standings) -> Column | None:
    rows = table.rows
    if view.measure:
        cells = [finish_in_words(view.measure.spelt.get(row.player, "")) for row in rows]
        return Column(said(view.measure.heading), cells, True)
    name = ranked_by(view, rows)
    if name == "average":
        cells = [_two_decimals(row.figures[name]) if row.figures["played"] else "" for row in rows]
        return Column(said(_RANKED_BY[name]), cells, True)
    return Column(said(_RANKED_BY[name]), [figure(row.figures[name]) for row in rows], True) if name else None


def ranked_by(view: StandingsView, rows: list[Row]) -> str | None:
    """Name the figure of the rows that orders a table, unless the view has a measure of its own."""
    if view.measure:
        return None
    return view.ranked_by or next((name for name in _RANKED_BY if rows and name in rows[0].figures), None)


def round_head(number: int, word: str = "round") -> str:
    """A hole goes by its number alone, as on a golfer's card."""
    return str(number) if word == "hole" else _("R{number}", number=number)


def _counts(rows: list[Row], names: tuple[str, ...], with_draws: bool) -> list[Column]:
    return [
        Column(said(_HEADS[name]), [figure(row.figures[name]) for row in rows])
        for name in names
        if name in rows[0].figures and (name != "drawn" or with_draws or any(row.figures[name] for row in rows))
    ]


def _tiebreaks(rows: list[Row], with_difference: bool) -> list[Column]:
    has_scores, made = any(row.figures.get("for") or row.figures.get("against") for row in rows), []
    if with_difference and (has_scores or not any(row.figures["played"] for row in rows)):
        differences = [_tiebreak("difference", row.figures["for"] - row.figures["against"]) for row in rows]
        made.append(Column(TIEBREAKS["difference"].heading, differences))
    for name in (name for name in rows[0].tiebreaks if not (with_difference and name == "difference")):
        tiebreak = TIEBREAKS[name]
        if tiebreak.heading and (has_scores or not tiebreak.is_of_scores) and _says_something(name, rows):
            made.append(Column(said(tiebreak.heading), [_tiebreak(name, row.tiebreaks[name]) for row in rows]))
    return made


def deciders(rows: list[Row]) -> str:
    """Say which rule split each tie, as in "2–4, 7–8 by wins; 5–6 by head-to-head"."""
    spans: dict[str, list[tuple[int, int]]] = {}
    for above, row in pairwise(rows):
        if row.split_by and row.place != above.place:
            own = spans.setdefault(row.split_by, [])
            own.append((own.pop()[0] if own and own[-1][1] == above.place else above.place, row.place))
    return "; ".join(
        _("{places} by {rule}", places=", ".join(f"{first}–{last}" for first, last in own), rule=rule_in_words(rule))
        for rule, own in spans.items()
    )


def rule_in_words(name: str) -> str:
    return said(TIEBREAKS[name].words if name in TIEBREAKS else SERIES_TIEBREAKS.get(name, _RULING))


def _two_decimals(number: Number) -> str:
    return in_decimals(f"{float(number):.2f}")


def percentage(share: Number) -> str:
    return _("{number}%", number=in_decimals(f"{float(100 * share):.1f}"))


def figure(number: Number) -> str:
    if isinstance(number, int):
        return str(number).replace("-", "−")
    if number.denominator == 2 and number.numerator > 0:
        return f"{number.numerator // 2 or ''}½"
    return in_decimals(spell(number))


def _says_something(name: str, rows: list[Row]) -> bool:
    if name == "scored":
        return any(row.split_by == name for row in rows)
    return any(row.tiebreaks[name] for row in rows)


def _tiebreak(name: str, value: Number | None) -> str:
    if value is None:
        return "∞"
    if name in SHARES:
        return percentage(value)
    if "ratio" in name:
        return _two_decimals(value)
    return ("+" if "difference" in name and value > 0 else "") + in_decimals(spell(value))
