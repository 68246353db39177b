"""The `podium` and the final `standings`."""

from typing import NamedTuple

from drawsheet.engine import prizes
from drawsheet.engine.competition import Competition
from drawsheet.engine.placings import Placing, champion
from drawsheet.formats.terms import Status
from drawsheet.pages.cards import Name, name_of
from drawsheet.pages.look.fitting import grids
from drawsheet.pages.news.whereabouts import Notice, consolation_winner
from drawsheet.pages.page import Page
from drawsheet.pages.views.players import MOST_ON_A_PAGE, TILE
from drawsheet.pages.words import dotted, record
from drawsheet.reports.language import _, ordinal


class Podium(NamedTuple):
    champion: Name
    record: str
    steps: list[tuple[str, Name]]


def podium(rows: list[Placing], competition: Competition) -> list[Page]:
    if not champion(rows):
        return []
    # A shared place is shown whole or not at all.
    too_far = rows[4].place if len(rows) > 4 else 5
    steps = [(ordinal(row.place), name_of(row.player)) for row in rows[1:4] if row.place < too_far]
    return [Page("0", "podium", _("Champion"), Podium(name_of(rows[0].player), _record(rows[0], competition), steps))]


def final_standings(rows: list[Placing], competition: Competition) -> list[Page]:
    entries, plate_winner = [], consolation_winner(competition)
    for row in rows:
        about = dotted(_("consolation winner") if row.player is plate_winner else "", _record(row, competition))
        entries.append(Notice(name_of(row.player), "play" if row.place == 1 else "wait", "", str(row.place), about))
    made = grids(entries, lambda entry: entry.width, TILE, MOST_ON_A_PAGE)
    return [Page(f"places.{index}", "standings", _("Final places"), grid) for index, grid in enumerate(made)]


def _record(row: Placing, competition: Competition) -> str:
    prize = _("Prize {amount}", amount=prizes.as_money(row.prize, competition.settings)) if row.prize else ""
    return dotted(prize, row.player.club, record(row), _("withdrawn") if row.status is Status.WITHDRAWN else "")
