"""Where teams play, a sign-up list with a Team column and a Name column gives the teams and their squads."""

from collections import defaultdict
from typing import NamedTuple

from drawsheet.club.lists.entry_list import EntryList
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar.rubbers import write_squad
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.squads import Squads
from drawsheet.model.text import fold


class TeamList(NamedTuple):
    teams: EntryList
    """This holds the teams that are not entered yet."""
    squads: list[str]


def as_teams(listed: EntryList, competition: Competition, squads: Squads | None) -> TeamList | None:
    """Give the teams and their squads, or None where people enter alone and the column only says whom they play for."""
    team_at = {line.number: team for line, team in listed.teams}
    is_entered = any(competition.roster.named(team.name) for team in team_at.values())
    if not (team_at and (competition.is_of_teams or is_entered)):
        return None
    teams: dict[str, tuple[Line, Player]] = {}
    members: dict[str, dict[str, None]] = defaultdict(dict)
    problems = list(listed.problems)
    for line, person in listed.players:
        if not (row := team_at.get(line.number)):
            problems.append(line.error(Refusal(f"{person.name} has no team.", "Fill in the Team column.")))
            continue
        new = Player(row.name, details={key: value for key, value in row.details.items() if key == "home"})
        team = teams.setdefault(fold(row.name), (line, competition.roster.named(row.name) or new))[1]
        if not (squads and squads.members.named(person.name) in squads.of(team)):
            members[team.name][person.name] = None
    to_enter = [(line, team) for line, team in teams.values() if team not in competition.listed_at]
    notes = ["The Team column gives the teams, and the names fill their squads."]
    lines = [write_squad(team, names) for team, names in members.items()]
    return TeamList(listed._replace(players=to_enter, problems=problems, notes=notes), lines)
