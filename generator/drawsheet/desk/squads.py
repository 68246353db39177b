"""These typed lines are about a squad or one of its people: `Squad`, `edit`, `stat`, and `add Kim to Crown`."""

import re
from dataclasses import replace

from drawsheet.desk import entering, narration
from drawsheet.desk.desk import Desk
from drawsheet.engine.applying.rubber_lines import TeamsAndMembers
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.grammar.reading import read_entry
from drawsheet.journal.grammar.rubbers import write_squad
from drawsheet.journal.settings.team_values import Squad, is_squad_key, read_squad
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Stat, named_in
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Ambiguous, Fit, Found
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words, masked

_ADD = re.compile(r"(?i)add (.+) (?:to|for) (?:the )?(.+)")


class _ShortNames(TeamsAndMembers):
    def find(self, text: str) -> Found:
        found = super().find(text)
        begun = () if found.players else self.teams.beginning_with(text) or self.members.beginning_with(text)
        return Found(Fit.BEGINNING, begun) if begun else found


def enter(desk: Desk, event: Event, line: Line, competitions: list[Competition]) -> bool:
    """Enter the line if it is one of these, and say whether it was."""
    if is_squad_key(line.key):
        _add(desk, read_squad(line.key, line.value).value, competitions)
        return True
    if not (event.squads.members or competitions[0].settings.rubbers):
        return False
    if (found := _ADD.fullmatch(masked(line.text))) and _teams_meant(team := line.text[found.start(2) :], competitions):
        _add(desk, read_squad(f"Squad {team}", line.text[slice(*found.span(1))]).value, competitions)
        return True
    return line.text[:5].lower() in ("edit ", "stat ") and _about_a_member(desk, line, competitions)


def _teams_meant(text: str, competitions: list[Competition]) -> list[tuple[Competition, Player]]:
    named = [(each, team) for each in competitions if (team := each.roster.named(text))]
    return named[:1] or [(each, team) for each in competitions for team in each.roster.beginning_with(text)]


def _add(desk: Desk, squad: object, competitions: list[Competition]) -> None:
    assert isinstance(squad, Squad)
    teams = _teams_meant(squad.team, competitions)
    if not teams:
        raise Refusal(f'No team is called "{squad.team}".', f'Check the spelling, or first type "add {squad.team}".')
    if len({team.name for _, team in teams}) > 1:
        raise Ambiguous(squad.team, tuple(team for _, team in teams))
    (competition, team), squads = teams[0], desk.event().squads
    if not (new := [name for name in squad.names if squads.members.named(name) not in squads.of(team)]):
        raise Refusal(f"The squad of {team.name} already has {in_words(squad.names)}.", "Check the name.")
    text = write_squad(team.name, [name.title() if name.islower() else name for name in new])
    written = desk.write(competition.name, [text])
    desk.say_saved(text)
    narration.tell_warnings(desk, written)


def _about_a_member(desk: Desk, line: Line, competitions: list[Competition]) -> bool:
    squads, entry = desk.event().squads, None
    try:
        entry = read_entry(line.text, _ShortNames(competitions[0].roster, squads.members))
    except Ambiguous as ambiguous:
        if ambiguous.players[0] in squads.listed_at:
            raise
    except Refusal:
        return False
    if not entry or (member := next(iter(named_in(entry)), None)) not in squads.listed_at:
        return False
    own = (each for each in competitions if any(member in squads.of(team) for team in each.roster))
    name = next(own, competitions[0]).name
    if isinstance(entry, Stat):
        number = desk.tried(name, [write_entry(entry, squads.members)]).happenings[0].match
        entry = replace(entry, match=entry.match._replace(number=number))
    narration.tell(desk, desk.write(name, [entering.as_typed(write_entry(entry, squads.members), line)]))
    return True
