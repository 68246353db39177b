"""A little event's wall, as data."""

from datetime import datetime

from drawsheet.engine.replay import replay
from drawsheet.pages.wall import Walls
from drawsheet.reports.language import speaking

NOW = datetime(2026, 3, 13, 20, 0)


def wall_of(*lines, own=None, now=NOW, ends=None):
    event = replay("\n".join(lines), "night")
    assert event.errors == []
    with speaking(event.settings.language):
        return Walls(event, now, ends).of([event.competition(own)] if own else event.competitions)


def pages(wall, view):
    return [page for page in wall.pages if page.view == view]


def panels(wall):
    return [panel for page in wall.pages if page.template == "tables" for panel in page.content[0].items]


def notices(wall):
    return {each.name.text: each for page in pages(wall, "players") for each in page.content.items}


def bracket_cards(wall):
    return [card for page in pages(wall, "bracket") for column in page.content.columns for card in column.cards]
