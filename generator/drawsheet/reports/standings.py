"""The standings become rows for a spreadsheet, with the figures that decided them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from drawsheet.engine import prizes
from drawsheet.engine.competition import Competition
from drawsheet.engine.placings import consolation, placings, prize_money
from drawsheet.model.match import Branch
from drawsheet.model.outcome import Number, spell
from drawsheet.model.sides import Player
from drawsheet.model.values import when_of
from drawsheet.ranking.standings import Row
from drawsheet.reports.language import _, speaking
from drawsheet.reports.merits import in_running_order, merits, status_in_words

_Line = tuple[int, Player, Number, Number, Number]


class Figures:
    """A player's points and tie-breaks come from the latest phase with a table that they were in."""

    def __init__(self, competition: Competition) -> None:
        # The only table of a bracket is its consolation's, which has neither.
        phases = (phase for phase in competition.reached if not phase.is_bracket)
        self._rows: dict[Player, Row] = {
            row.player: row for phase in phases for table in phase.standings() for row in table.rows
        }
        self.tiebreaks = list(dict.fromkeys(name for row in self._rows.values() for name in row.tiebreaks))

    def of(self, player: Player, tiebreaks: Sequence[str]) -> list[Decimal | str]:
        """Give a player's points, these tie-breaks and their rating. A figure that does not apply is empty."""
        row = self._rows.get(player) or Row(player, 0, {})
        # A ratio with nothing against has no number.
        broken = ("∞" if row.tiebreaks.get(name, 0) is None else _cell(row.tiebreaks.get(name)) for name in tiebreaks)
        return [_cell(row.figures.get("points")), *broken, _cell(player.rating)]


def as_rows(competitions: Iterable[Competition], language: str, now: datetime) -> list[Sequence[object]]:
    figures = {competition: Figures(competition) for competition in competitions}
    tiebreaks = list(dict.fromkeys(name for each in figures.values() for name in each.tiebreaks))
    # These columns are added only where they are used, so that other clubs' spreadsheets keep their columns.
    has_details = any(each.categories or each.handicap for competition in figures for each in competition.roster)
    with speaking(language):
        headings = (
            _("competition"), _("section"), _("rank"), _("player"), _("club"), _("won"), _("drawn"), _("lost"),
            _("last phase"), _("status"), _("prize"), _("points"), *map(_, tiebreaks), _("rating"),
            *((_("category"), _("handicap")) if has_details else ()),
        )  # fmt: skip
    rows: list[Sequence[object]] = [headings]
    for competition, own in figures.items():
        for player, cells in _rows(competition, now):
            details = (", ".join(player.categories), _handicap(player.handicap)) if has_details else ()
            rows.append((*cells, *own.of(player, tiebreaks), *details))
    return rows


def _handicap(written: str) -> Decimal | str:
    """A plus stays text, because in golf +2 is not 2."""
    return Decimal(written) if written and written[0] != "+" else written


def _cell(number: Number | None) -> Decimal | str:
    return "" if number is None else Decimal(spell(round(Fraction(number), 3)))


def _rows(competition: Competition, now: datetime) -> Iterator[tuple[Player, tuple[object, ...]]]:
    rows = placings(competition, when_of(now))
    money = prize_money(competition, {row.player: row.place for row in rows})
    last = {player: phase.setup.format for phase in competition.reached for player in phase.seeds}
    merit_of = merits(competition)
    rows = in_running_order(rows, merit_of)
    statuses = {row.player: status_in_words(row, merit_of[row.player]) for row in rows}
    main: list[_Line] = [(row.place, row.player, row.won, row.drawn, row.lost) for row in rows]
    plate: list[_Line] = [
        (row.place, row.player, row.figures["won"], 0, row.figures["lost"]) for row in consolation(competition)
    ]
    for section, lines, won in zip((Branch.MAIN, Branch.CONSOLATION), (main, plate), money, strict=True):
        for place, player, *record in lines:
            prize = Decimal(prizes.plain(won[player])) if player in won else ""
            about = (player.name, player.club or "", *record, last.get(player, ""), statuses[player], prize)
            yield player, (competition.name, str(section), place, *about)
