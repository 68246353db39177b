"""A card names people and not teams, so the squads say which teams played where the ranking now seats others."""

from drawsheet.engine.applying import reseating
from drawsheet.engine.applying.rubber_lines import TeamsAndMembers, plays_for
from drawsheet.engine.applying.score_checks import check_highest
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.grammar.rubbers import RubberLine, Said, read_rubber, rubber_line
from drawsheet.model.entries import Start, Which
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster, the_one
from drawsheet.model.text import quote


def seat_for_rubber(event: Event, competition: Competition, line: Line) -> bool:
    """Move teams so that a card's first rubber fits. Give False, having changed nothing, if it cannot be made to."""
    rubber = rubber_line(line.text)
    if not rubber or rubber.keyword or competition.closed_at:
        return False
    follower = event.follower(competition)
    # A cup may have copies of its source's teams, and then its own are meant.
    by_name = {each.name: each for each in (*(follower.source.roster if follower else ()), *competition.roster)}
    teams = Roster()
    teams.refresh(by_name.values())
    if not (said := _that_would_count(event, competition, rubber, teams)):
        return False
    owners = [[team for team in teams if plays_for(side, team, event.squads.of(team))] for side in said.sides]
    if [len(each) for each in owners] != [1, 1] or owners[0] == owners[1]:
        return False
    pair = [the_one(quote(each[0].name), follower or competition.roster) for each in owners]
    # If the two are due to meet anyway, it is the match's number that is wrong.
    if any(each.is_to_come and {*each.players} == {*pair} for each in competition.matches):
        return False
    return reseating.seat_as_written(event, competition, Start(Which(rubber.match, (*pair,)), None), line)


def _that_would_count(event: Event, competition: Competition, rubber: RubberLine, teams: Roster) -> Said | None:
    """Read the rubber, unless it would be refused whoever sat there, since nobody may move for such a line."""
    settings, names = competition.settings, TeamsAndMembers(teams, event.squads.members)
    names.partners_change = True
    try:
        said = read_rubber(rubber.rest, names)
        check_highest(said.outcome, settings.highest_score)
    except Refusal:
        return None
    has_people = all(side[0] not in teams for side in said.sides)
    has_score = said.outcome.total is not None or settings.team_score != "games"
    is_sound = said.outcome.ending.is_forfeit or (has_people and has_score)
    return said if is_sound and 1 <= rubber.number <= len(settings.rubbers) else None
