"""At a gala, a sign-up list with an Event column gives a competition for each race."""

import re
from dataclasses import replace

from drawsheet.club.lists.entry_list import EntryList
from drawsheet.engine.competition import Competition
from drawsheet.model import private
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, tidy

# A form with tick boxes puts all of someone's races in one cell. The comma of "1,500 m" parts nothing.
_BETWEEN_RACES = re.compile(r";|,(?![0-9]{3}\b)")


def by_race(listed: EntryList, competition: Competition) -> dict[str, EntryList]:
    """Give each race its own list. Where clubs earn no points, or there is only one race, nothing is given."""
    if not competition.settings.club_points:
        return {}
    races: dict[str, tuple[str, EntryList]] = {}
    problems = list(listed.problems)
    for line, player in listed.players:
        cell = private.without_details(listed.races.get(line.number, ""))
        names = [*filter(None, map(tidy, _BETWEEN_RACES.split(cell)))]
        if not names:
            problems.append(line.error(Refusal(f"{player.name} is in no race.", "Fill in the Event column.")))
        for name in names:
            _, own = races.setdefault(fold(name), (name, EntryList([], [], [], seeding=listed.seeding)))
            own.players.append((line, replace(player)))
    if len(races) < 2:
        return {}
    lists = dict(races.values())
    last = [*lists][-1]
    notes = ["The Event column gives the races."]
    return lists | {last: lists[last]._replace(problems=problems, notes=notes, left_out=listed.left_out)}
