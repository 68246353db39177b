"""The `podium` and the final `standings`."""

from typing import NamedTuple

from drawsheet.engine import prizes
from drawsheet.engine.competition import Competition
from drawsheet.engine.placings import Placing, champion
from drawsheet.formats.terms import Status
from drawsheet.model.sides import Player
from drawsheet.pages.cards import Name, name_of
from drawsheet.pages.look.fitting import grids, width
from drawsheet.pages.news.whereabouts import consolation_winner
from drawsheet.pages.page import Page
from drawsheet.pages.views.leaderboards import prize_pages
from drawsheet.pages.views.players import MOST_ON_A_PAGE, TILE
from drawsheet.pages.words import dotted, record
from drawsheet.reports.language import _, money, ordinal
from drawsheet.reports.merits import Merit, in_running_order
from drawsheet.reports.words import leaders_in_words


class Finisher(NamedTuple):
    place: str
    is_first: bool
    name: Name
    heading: str
    figure: str
    """The one that gave them their place, if any did."""
    words: str


class Podium(NamedTuple):
    champion: Finisher
    steps: list[Finisher]


def podium(rows: list[Placing], competition: Competition, merits: dict[Player, Merit]) -> list[Page]:
    if not champion(rows):
        return []
    # A shared place is shown whole or not at all.
    too_far = rows[4].place if len(rows) > 4 else 5
    first, *steps = (_finisher(row, competition, merits[row.player]) for row in rows[:4] if row.place < too_far)
    return [Page("0", "podium", _("Champion"), Podium(first, steps))]


def final_standings(rows: list[Placing], competition: Competition, merits: dict[Player, Merit]) -> list[Page]:
    plate_winner, leaders = consolation_winner(competition), leaders_in_words(competition, rows)
    entries = [
        _finisher(row, competition, merits[row.player], row.player is plate_winner, leaders.get(row.player, ""))
        for row in in_running_order(rows, merits)
    ]
    widest = max((max(1.15 * width(each.figure), 0.62 * width(each.heading)) for each in entries), default=0)
    room = round(max(widest, 2.2) + 1, 1) if widest else 0
    made = grids(entries, lambda entry: entry.name.width, TILE._replace(beside=TILE.beside + room), MOST_ON_A_PAGE)
    pages = [Page(f"places.{index}", "standings", _("Final places"), (grid, room)) for index, grid in enumerate(made)]
    return pages + prize_pages(competition, rows)


def _finisher(
    row: Placing, competition: Competition, merit: Merit, won_plate: bool = False, leads: str = ""
) -> Finisher:
    words = dotted(
        _("consolation winner") if won_plate else "",
        leads,
        _("Prize {amount}", amount=money(row.prize, prizes.currency_of(competition.settings))) if row.prize else "",
        row.player.club,
        merit.standing or (("" if merit.figure else merit.remark) if merit.is_race else record(row, merit.byes)),
        _("ahead on {rule}", rule=merit.ahead_on) if merit.ahead_on else "",
        _("withdrawn") if row.status is Status.WITHDRAWN else "",
    )
    heading = merit.remark or merit.heading if merit.figure else ""
    return Finisher(ordinal(row.place), row.place == 1, name_of(row.player), heading, merit.figure, words)
