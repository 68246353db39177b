"""A finished competition shows its `podium` and its final `standings`."""

from collections.abc import Sequence
from typing import NamedTuple

from drawsheet.engine import prizes
from drawsheet.engine.categories import Source
from drawsheet.engine.competition import Competition
from drawsheet.engine.placings import Placing, champion, prize_sources
from drawsheet.formats.terms import Status
from drawsheet.model.sides import Player
from drawsheet.pages.cards import Name, name_of
from drawsheet.pages.look.fitting import grids, width
from drawsheet.pages.news.whereabouts import consolation_winner
from drawsheet.pages.page import Page
from drawsheet.pages.views.leaderboards import prize_pages
from drawsheet.pages.views.players import MOST_ON_A_PAGE, TILE
from drawsheet.pages.words import dotted, record
from drawsheet.reports.language import _, money, ordinal, said
from drawsheet.reports.merits import Merit, in_running_order
from drawsheet.reports.words import leaders_in_words

_STEPS = 4


class Finisher(NamedTuple):
    place: str
    is_first: bool
    name: Name
    heading: str
    figure: str
    """This figure gave the player their place, if any did."""
    words: str


class Podium(NamedTuple):
    champion: Finisher
    steps: list[Finisher]


def podium(rows: list[Placing], competition: Competition, merits: dict[Player, Merit]) -> list[Page]:
    if not champion(rows):
        return []
    # A shared place is shown whole or not at all.
    too_far = rows[_STEPS].place if rows[_STEPS:] else _STEPS + 1
    won = prize_sources(competition, rows)
    first, *steps = (
        _finisher(row, competition, merits[row.player], won.get(row.player, ()))
        for row in rows[:_STEPS]
        if row.place < too_far
    )
    return [Page("0", "podium", _("Champion"), Podium(first, steps), is_verdict=True)]


def final_standings(rows: list[Placing], competition: Competition, merits: dict[Player, Merit]) -> list[Page]:
    plate_winner, leaders = consolation_winner(competition), leaders_in_words(competition, rows)
    won = prize_sources(competition, rows)
    entries = []
    for row in in_running_order(rows, merits):
        player = row.player
        plate, leads = _("consolation winner") if player is plate_winner else "", leaders.get(player, "")
        entries.append(_finisher(row, competition, merits[player], won.get(player, ()), plate, leads))
    widest = max((max(1.15 * width(each.figure), 0.62 * width(each.heading)) for each in entries), default=0)
    room = round(max(widest, 2.2) + 1, 1) if widest else 0
    made = grids(entries, lambda entry: entry.name.width, TILE._replace(beside=TILE.beside + room), MOST_ON_A_PAGE)
    pages = [Page(f"places.{index}", "standings", _("Final places"), (grid, room)) for index, grid in enumerate(made)]
    return [page._replace(is_verdict=True) for page in pages + prize_pages(competition, rows)]


def _prize(row: Placing, competition: Competition, sources: Sequence[Source]) -> str:
    if not row.prize:
        return ""
    words = _("Prize {amount}", amount=money(row.prize, prizes.currency_of(competition.settings)))
    place = _("{place} place", place=ordinal(row.place))
    reasons = (said(each.category) or (_("Consolation") if each.is_consolation else place) for each in sources)
    return f"{words} ({', '.join(dict.fromkeys(reasons))})" if sources else words


def _finisher(
    row: Placing, competition: Competition, merit: Merit, sources: Sequence[Source], plate: str = "", leads: str = ""
) -> Finisher:
    moves = competition.playing.promotion if competition.playing else None
    words = dotted(
        plate,
        _("goes up") if moves and row.player in moves.up else "",
        _("goes down") if moves and row.player in moves.down else "",
        _prize(row, competition, sources),
        leads,
        row.player.club,
        merit.standing or (("" if merit.figure else merit.remark) if merit.is_race else record(row, merit.byes)),
        _("ahead on {rule}", rule=merit.ahead_on) if merit.ahead_on else "",
        _("withdrawn") if row.status is Status.WITHDRAWN else "",
    )
    heading = merit.remark or merit.heading if merit.figure else ""
    return Finisher(ordinal(row.place), row.place == 1, name_of(row.player), heading, merit.figure, words)
