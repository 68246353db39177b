"""A phone knows its owner after an `edit` or a `replace`, though no former name is published in any form.

Each person has a seat in every competition that they entered. Its key counts places in the list, and says nothing of a
name. An edit leaves the key alone, and a substitute gets a new one.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from drawsheet.engine.event import Event, Happening
from drawsheet.model.entries import Edit, Replace
from drawsheet.model.people import Person
from drawsheet.model.sides import Player, people_in
from drawsheet.model.text import fold
from drawsheet.pages.words import which


class Seats(NamedTuple):
    held: dict[Person, list[str]]
    """Each of a person's keys begins with the competition's number and a full stop."""
    given_up: dict[str, str]
    """The key of someone who was replaced gives the competition's name, if there are several."""
    renamed: set[str]
    """An `edit` gave somebody each of these folded names."""


def seats(event: Event) -> Seats:
    replacements = Counter[tuple[Player, int]]()
    for each in event.history:
        if isinstance(each.entry, Replace):
            people = people_in(each.names[0])
            leaving = (index for index, name in enumerate(people) if each.entry.person in ("", name))
            replacements.update((each.entry.player, index) for index in leaving)
    made = Seats(defaultdict(list), {}, _renamed(event))
    for number, competition in enumerate(event.competitions):
        for player in competition.roster:
            for index, person in enumerate(player.people):
                # Each further person of a pair adds a slash, and each substitute a plus.
                first = f"{number}.{competition.roster.entry_number(player)}{'/' * index}"
                *earlier, latest = (first + "+" * count for count in range(replacements[player, index] + 1))
                made.held[person].append(latest)
                made.given_up.update(dict.fromkeys(earlier, which(event, competition)))
    return made


def renamings(event: Event) -> list[Happening]:
    """List the edits that changed a name, rather than only a club or a rating."""
    return [
        each
        for each in event.history
        if isinstance(each.entry, Edit) and (each.entry.person or each.names[0]) != each.entry.new.name
    ]


def _renamed(event: Event) -> set[str]:
    edits = (each.entry for each in renamings(event) if isinstance(each.entry, Edit))
    return {fold(name) for edit in edits for name in people_in(edit.new.name)}
