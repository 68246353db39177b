"""The `players` view: "Am I playing?", everyone from A to Z."""

from collections.abc import Iterable

from drawsheet.model.text import fold, without_accents
from drawsheet.pages.cards import named
from drawsheet.pages.look.fitting import Tile, grids
from drawsheet.pages.news.whereabouts import Notice, Whereabouts
from drawsheet.pages.page import Page
from drawsheet.reports.language import _

TILE = Tile(beside=4.4, above=0.5, names=2)
MOST_ON_A_PAGE = 36


def pages(everyone: list[Whereabouts]) -> list[Page]:
    entries: dict[str, Notice] = {}
    for each in everyone:
        own = dict.fromkeys(each.people, each.entry)
        # Each of a pair looks under their own letter, and has one entry however many competitions they are in.
        if len(own) > 1:
            number = each.row.player.start_number
            own = {key: each.entry._replace(name=named(name, number)) for key, name in each.people.items()}
        for key, entry in own.items():
            entries[key] = min(entries.get(key, entry), entry, key=lambda one: one.urgency)
    made = grids([entries[key] for key in a_to_z(entries)], lambda entry: entry.width, TILE, MOST_ON_A_PAGE)
    return [
        Page(
            str(index),
            "players",
            _("Am I playing?"),
            grid,
            _span(grid.items[0], grid.items[-1]) if len(made) > 1 else "",
        )
        for index, grid in enumerate(made)
    ]


def a_to_z(keys: Iterable[str]) -> list[str]:
    """Ignoring accents, and with Team 2 before Team 10."""
    return sorted(
        keys, key=lambda key: [word.zfill(9) if word.isdigit() else word for word in without_accents(key).split()]
    )


def _span(first: Notice, last: Notice) -> str:
    return "–".join(dict.fromkeys(without_accents(fold(entry.name.text))[:1].upper() for entry in (first, last)))
