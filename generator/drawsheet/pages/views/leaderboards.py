"""These pages show the leaders of each statistic, and the winners of the category prizes."""

from fractions import Fraction

from drawsheet.engine import prizes, stats
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import Placing, category_prizes
from drawsheet.model.sides import Player
from drawsheet.pages.cards import name_of, named
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.views.panels import Panel, PanelRow, cut_to_fit, panel_pages
from drawsheet.reports.columns import Column
from drawsheet.reports.language import _, in_decimals, money, said
from drawsheet.reports.words import summary_in_words


def pages(event: Event, competition: Competition) -> list[Page]:
    """The wall turns to the top of each leaderboard, and the rest is there to be looked up."""
    boards = [cut_to_fit(_board(each)) for each in stats.leaderboards(event, competition) if each.rows]
    tops = panel_pages("stats", "standings", _("Leaderboards"), [each[0] for each in boards])
    rest = panel_pages("stats.more", "standings", _("Leaderboards"), [one for each in boards for one in each[1:]])
    return tops + [page._replace(turn=Turn.PINNED) for page in rest]


def _board(board: stats.Leaderboard) -> Panel:
    statistic, rows = board
    matches = Column(_("P"), [str(row.matches) for row in rows])
    values = Column(summary_in_words(statistic), [in_decimals(stats.as_text(row.value)) for row in rows], True)
    lines = [
        PanelRow(str(row.rank), named(row.name, None), (), (count, value), "")
        for row, count, value in zip(rows, matches.cells, values.cells, strict=True)
    ]
    return Panel(statistic.name, [matches, values], [], lines, _("Lower is better") if statistic.low_is_good else "")


def prize_pages(competition: Competition, rows: list[Placing]) -> list[Page]:
    currency, lines = prizes.currency_of(competition.settings), dict[str, dict[Player, PanelRow]]()
    won = {row.player: row.prize for row in rows}
    for award in category_prizes(competition, rows):
        # Level players pool their prizes, so each is shown with what they take home.
        for player in award.players:
            line = PanelRow(str(award.rank), name_of(player), (), (money(won[player] or Fraction(), currency),), "")
            lines.setdefault(said(award.category), {}).setdefault(player, line)
    panels = []
    for category, own in lines.items():
        head = Column(_("Prize"), [line.cells[0] for line in own.values()], True)
        panels += cut_to_fit(Panel(category, [head], [], [*own.values()], ""))
    return panel_pages("prizes", "standings", _("Category prizes"), panels)
