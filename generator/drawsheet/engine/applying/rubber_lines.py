"""Lines about squads and their members are read here, since only the event knows who is in which."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from drawsheet.engine.applying import finding
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.grammar.reading import read_entry
from drawsheet.journal.grammar.rubbers import RubberLine, Said, TwoSquads, read_rubber, read_usual_rubber, rubber_line
from drawsheet.journal.settings.team_values import Squad
from drawsheet.model.entries import Entry, RubberEntry, Which
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.roster import Found, Roster, the_one
from drawsheet.model.rubbers import Lineup, names_of
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, quote

TwoLists = Sequence[Mapping[Player, None]]
"""These are the squads of a match's first and second team."""


def add_squad(event: Event, competition: Competition, squad: Squad, line: Line) -> None:
    """A squad may stand above the list of teams. Whether it found its team is then asked at the end."""
    rosters = [competition.roster, *(each.roster for each in event.competitions)]
    team = next(filter(None, (roster.named(squad.team) for roster in rosters)), None)
    if not team and competition.roster and (competition.results_begin or competition.roster.find(squad.team).players):
        team = the_one(quote(squad.team), competition.roster)
    for name in squad.names:
        if fold(name) == fold(squad.team) or competition.roster.named(name):
            raise Refusal(f"{name} is the name of a team.", "Add an initial or a surname to the person's.", name)
    event.squads.add(team.name if team else squad.team, squad.names, line)


def squads_without_a_team(event: Event) -> Iterator[Problem]:
    """A team that has since been removed or replaced is still in the history."""
    if not event.squads.members:
        return
    teams = [team for each in event.competitions for team in each.roster]
    teams += (team for each in event.history if each.names for team in each.players)
    for line in event.squads.without_a_team(teams):
        name = line.key.partition(" ")[2]
        yield line.error(Refusal(f'No team is called "{name}".', "Check the spelling against the list of teams.", name))


class TeamsAndMembers:
    """`edit` and `stat` may name a team or a squad's member. The better fit is meant, and otherwise the team."""

    partners_change = False

    def __init__(self, teams: Roster, members: Roster) -> None:
        self.teams, self.members = teams, members

    def find(self, text: str) -> Found:
        return min(self.teams.find(text), self.members.find(text), key=lambda found: found.fit)

    def unknown(self, text: str) -> Refusal:
        refusal = self.teams.unknown(text)
        return refusal if refusal.meant else self.members.unknown(text)


def read(event: Event, competition: Competition, text: str) -> Entry | None:
    """Read a line that names a squad's member. Any other line gives None."""
    if competition.settings.rubbers and (line := rubber_line(text)):
        return _rubber(event, competition, line)
    if (competition.settings.rubbers or event.squads.listed_at) and text[:5].lower() in ("edit ", "stat "):
        return read_entry(text, TeamsAndMembers(competition.roster, event.squads.members))
    return None


def check_has_rubbers(competition: Competition, text: str) -> None:
    if not competition.settings.rubbers and rubber_line(text):
        raise Refusal("Nothing says how many rubbers a match has.", 'Write a line like "Rubbers: 9" first.')


def team_match(competition: Competition, number: int) -> Match:
    """Find a match that can take a rubber."""
    match = competition.match(number) or finding.any_match(competition, Which(number))
    if not match.has_begun:
        finding.check_no_draw_waits(competition)
        finding.check_playable(competition, match)
    if not match.card and (not match.is_two_sided or len(match.players) != 2):
        raise Refusal(f"{match.id} is not between two teams, so it has no rubbers.", "Check the match.", match.id)
    return match


def _rubber(event: Event, competition: Competition, line: RubberLine) -> RubberEntry:
    match = team_match(competition, line.match)
    if line.keyword == "cancel":
        if line.rest:
            raise Refusal("A rubber is cancelled by its number alone.", 'Write it like "cancel M4.1".', line.rest)
        return RubberEntry(Which(line.match), line.number, line.keyword)
    teams = match.players
    squads = (event.squads.of(teams[0]), event.squads.of(teams[1]))
    if said := read_usual_rubber(line.rest, event.squads.members):
        with suppress(Refusal):
            return seated(line, said, teams, squads)
    return seated(line, read_rubber(line.rest, TwoSquads(teams, [*squads[0], *squads[1]])), teams, squads)


def seated(line: RubberLine, said: Said, teams: tuple[Player, ...], squads: TwoLists) -> RubberEntry:
    """Put a rubber's sides and its score in the order of the match's seats."""
    sides, outcome = said
    if not sides and outcome.ending is Ending.BOTH_ABSENT:
        return RubberEntry(Which(line.match), line.number, line.keyword, ((), ()), outcome)
    if len(sides) != 2:
        raise Refusal("The rubber does not say who played it.", 'Name both sides, like "M4.1 Dave 3-1 Al".')
    first, second = sides
    if not (plays_for(first, teams[0], squads[0]) and plays_for(second, teams[1], squads[1])):
        if not (plays_for(first, teams[1], squads[1]) and plays_for(second, teams[0], squads[0])):
            raise Refusal(
                f"{names_of(first)} and {names_of(second)} are not one side from {teams[0].name} and one from "
                f"{teams[1].name}.",
                'Check the names. Someone who plays for another team too needs a "Squad" line for it.',
            )
        first, second, outcome = second, first, outcome.flipped()
    people = (() if first[0] is teams[0] else first, () if second[0] is teams[1] else second)
    if not (all(people) or outcome.ending.is_forfeit):
        remedy = 'Name who played, or write it like "M4.2 Dave beat Anchor, walkover".'
        raise Refusal("A team's name stands in a rubber only where it had nobody.", remedy)
    return RubberEntry(Which(line.match), line.number, line.keyword, people, outcome)


def plays_for(side: Lineup, team: Player, squad: Mapping[Player, None]) -> bool:
    return all(map(squad.__contains__, side)) or side == (team,)
