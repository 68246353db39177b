"""These pages show the averages of the squads' members, and the score cards of the teams' latest matches."""

from drawsheet.engine.averages import Averages, averages
from drawsheet.engine.competition import Competition
from drawsheet.engine.stats import began_at
from drawsheet.model.match import Match, State
from drawsheet.model.rubbers import Rubber, names_of
from drawsheet.pages.cards import Card, CardLine, name_of, named, result_of, round_of, sets_in_words, side_of_duel
from drawsheet.pages.look.fitting import evenly, typical
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.timetable import Day, FixtureCell, FixtureRow
from drawsheet.pages.views.fixtures import Timetable
from drawsheet.pages.views.panels import Panel, PanelRow, cut_to_fit, panel_pages
from drawsheet.pages.words import dotted
from drawsheet.reports.language import _, said
from drawsheet.reports.rubbers import average_columns, least_in_words

_TURNED_TO = 2
"""The wall turns to this many panels of a long table."""
_MOST_IN_A_COLUMN, _MOST_UNSPLIT = 6, 5


def pages(competition: Competition) -> list[Page]:
    """The wall turns to the cards that are being played and the top of each table. The rest can be looked up."""
    cards = [match for match in competition.matches if match.card]
    if not cards:
        return []
    made: list[Page] = []
    for table in averages(competition):
        panels = cut_to_fit(_table(table))
        made += panel_pages(table.name, "averages", said(table.title), panels[:_TURNED_TO])
        more = panel_pages(f"{table.name}.more", "averages", said(table.title), panels[_TURNED_TO:])
        made += (page._replace(turn=Turn.PINNED) for page in more)
    made += [page for match in cards if not match.outcome for page in _card_pages(competition, match, Turn.ALWAYS)]
    latest = {team: match for match in sorted(cards, key=began_at) if match.outcome for team in match.players}
    for match in sorted({*latest.values()}, key=began_at, reverse=True):
        made += _card_pages(competition, match, Turn.NEVER)
    return made


def _table(table: Averages) -> Panel:
    heads = average_columns(table)
    lines = [
        PanelRow(str(row.rank), name_of(row.member), (), tuple(each.cells[index] for each in heads), "", row.team.name)
        for index, row in enumerate(table.rows)
    ]
    return Panel(_("Name"), heads, [], lines, least_in_words(table))


def _card_pages(competition: Competition, match: Match, turn: Turn) -> list[Page]:
    """A score card is laid out like a list of results, in two columns."""
    rows = [FixtureRow("", [_cell(each)]) for each in (match.card.in_order if match.card else ())]
    score = "–".join(result_of(match, seat)[0] for seat in (0, 1))
    title, about = f"{match.label(0)} {score} {match.label(1)}", dotted(match.id, round_of(competition, match))
    made = []
    for index, part in enumerate(evenly(len(rows), 2 * _MOST_IN_A_COLUMN)):
        halves = evenly(len(rows[part]), max((len(rows[part]) + 1) // 2, _MOST_UNSPLIT))
        days = [Day(None, about if half.start else title, [], rows[part][half]) for half in halves]
        widths = (side.name.width for day in days for each in day.cards for side in each.sides if side.name)
        timetable = Timetable(days, max(len(each.rows) for each in days), typical(widths))
        subtitle = _("Score card") if match.outcome else _("Live")
        made.append(Page(f"card.{match.id}.{index}", "averages", title, timetable, subtitle, turn, "fixtures"))
    return made


def _cell(rubber: Rubber) -> FixtureCell:
    lines = []
    for seat, side in enumerate(rubber.sides):
        score, mark, standing = side_of_duel(rubber.outcome, seat)
        lines.append(CardLine(named(names_of(side), None) if side else None, "–", None, score, mark, standing))
    about = dotted(str(rubber.number), sets_in_words(rubber.outcome))
    return FixtureCell(Card("", State.DONE, tuple(lines), "", "", ""), about)
