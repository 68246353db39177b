"""A team's squad holds the people who may play for it, in every competition of the event."""

from collections.abc import Iterable, Mapping

from drawsheet.model import limits
from drawsheet.model.line import Line
from drawsheet.model.people import People, Person
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player, people_in
from drawsheet.model.text import fold

_Team = tuple[Person, ...]
"""A team is known by its `Person`, which a rename keeps. One with " / " in its name has several."""


class Squads:
    def __init__(self, people: People) -> None:
        self._people = people
        self.members = Roster(people)
        """Each person is here once, however many squads they are in."""
        self.listed_at: dict[Player, Line] = {}
        self._squads: dict[_Team, dict[Player, None]] = {}
        self.lines: dict[Line, _Team] = {}
        """Each `Squad` line is kept with the team that it is for."""

    def of(self, team: Player) -> Mapping[Player, None]:
        """Give a team's members, in the order in which they were listed."""
        return self._squads.get(tuple(team.people), {})

    def add(self, team: str, names: Iterable[str], line: Line) -> None:
        names = list(names)
        if len(self.members) + len(names) > limits.SQUAD_MEMBERS:
            cause = f"The squads would pass the limit of {limits.SQUAD_MEMBERS:,} people."
            raise Refusal(cause, "Split the league into several files.")
        key = self.lines[line] = tuple(map(self._people.called, people_in(team)))
        for name in names:
            if not (member := self.members.named(name)):
                self.members.add(member := Player(name))
                self.listed_at[member] = line
            self._squads.setdefault(key, {})[member] = None

    def without_a_team(self, teams: Iterable[Player]) -> list[Line]:
        """List the lines that give a squad to none of these teams."""
        known = {tuple(team.people) for team in teams}
        return [line for line, team in self.lines.items() if team not in known]

    def follow(self, teams: Mapping[Player, _Team]) -> None:
        """Keep each squad with its team after a rename. `teams` gives the people that each team was before it."""
        for team, before in teams.items():
            if (now := tuple(team.people)) != before and before in self._squads:
                self._squads.setdefault(now, {}).update(self._squads[before])
                self.lines = {line: now if each == before else each for line, each in self.lines.items()}

    def check_rename(self, names: Mapping[str, str]) -> None:
        """Refuse a name that a member cannot take. `names` gives the new name for each folded old one."""
        for old, new in names.items():
            if not (member := self.members.named(old)):
                continue
            if (twin := self.members.named(new)) and twin is not member:
                raise Refusal(f"{twin.name} is already in a squad.", "Choose a name that tells them apart.")
            if people_in(new)[1:]:
                raise Refusal(f"{member.name} is one person.", 'Give one name, without " / ".')

    def rename(self, names: Mapping[str, str]) -> None:
        renamed = {member: new for old, new in names.items() if (member := self.members.named(old))}
        for member, new in renamed.items():
            if fold(member.name) != fold(new):
                member.aliases += (member.name,)
            member.name, member.marked_name = new, ""
        if renamed:
            self.members.refresh()
