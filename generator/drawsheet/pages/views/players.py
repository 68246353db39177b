"""The `players` view answers "Am I playing?" for everyone, from A to Z."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from drawsheet.engine.competition import Competition
from drawsheet.model.people import Person
from drawsheet.model.text import fold, without_accents
from drawsheet.pages.cards import named
from drawsheet.pages.look.fitting import Tile, grids
from drawsheet.pages.news.duties import Refereeing
from drawsheet.pages.news.whereabouts import Notice, Whereabouts
from drawsheet.pages.page import Page
from drawsheet.pages.words import dotted
from drawsheet.reports.language import _

TILE = Tile(beside=4.4, above=0.5, names=2)
MOST_ON_A_PAGE = 36


def pages(
    everyone: list[Whereabouts], shown: Container[Competition], refereeing: Mapping[Person, Refereeing]
) -> list[Page]:
    """Give each person one entry, for whatever comes first. `everyone` has all their competitions, soonest first."""
    here = {person for each in everyone if each.step.competition in shown for person in each.people}
    entries: dict[Person, Notice] = {}
    for each in everyone:
        entry, competition = each.entry, each.step.competition
        if competition not in shown:
            if not each.step.match or here.isdisjoint(each.people):
                continue
            entry = entry._replace(
                aside=dotted(competition.name, entry.aside), brief=dotted(competition.name, entry.brief or entry.words)
            )
        for person, name in each.people.items():
            if person in here and person not in entries:
                # Each of a pair looks under their own letter.
                is_pair = name != entry.name.text
                entries[person] = entry._replace(name=named(name, entry.name.start_number)) if is_pair else entry
    entries |= {person: each.entry for person, each in refereeing.items() if each.comes_first and person in here}
    made = grids([entries[person] for person in a_to_z(entries)], lambda entry: entry.width, TILE, MOST_ON_A_PAGE)
    is_racing = any(each.step.match and each.step.match.lanes for each in everyone)
    title = _("Am I racing?") if is_racing else _("Am I playing?")
    return [
        Page(str(index), "players", title, grid, _span(grid.items[0], grid.items[-1]) if made[1:] else "")
        for index, grid in enumerate(made)
    ]


def a_to_z(people: Iterable[Person]) -> list[Person]:
    """Sort people by name, without regard to accents, and with Team 2 before Team 10."""
    return sorted(people, key=lambda each: _sorted_as(each.key))


@lru_cache(maxsize=16384)
def _sorted_as(folded: str) -> list[str]:
    return [word.zfill(9) if word.isdigit() else word for word in without_accents(folded).split()]


def _span(first: Notice, last: Notice) -> str:
    return "–".join(dict.fromkeys(without_accents(fold(entry.name.text))[:1].upper() for entry in (first, last)))
