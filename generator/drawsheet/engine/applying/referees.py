"""`referee` is applied here, and duties are kept possible while matches start and players come and go."""

from collections.abc import Iterator
from dataclasses import replace

from drawsheet.engine.applying.finding import any_match, check_playable
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.engine.floor import Running
from drawsheet.journal.grammar.reading import read_entry
from drawsheet.model import entries, private
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.people import Person
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.referees import Referees
from drawsheet.model.roster import Ambiguous, Fit, Roster
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, masked, nearest, shortened, unquote


def apply(event: Event, competition: Competition, entry: entries.Referee, line: Line) -> Happening:
    match = any_match(competition, entry.match)
    if not (match.outcome or match.is_to_come):
        check_playable(competition, match)
    referee = None
    if entry.referee:
        name = name_meant(event, competition, entry)
        _check_free(event, Running(competition, match), name)
        referee = event.rota.called(name)
    event.rota.give(competition, match, referee)
    return Happening(line, competition, replace(entry, referee=referee), match.sides, match)


def declare(event: Event, competition: Competition, earlier: Referees, line: Line) -> None:
    """Take a new setting in. Whoever it leaves out gives up their matches that have not begun."""
    rota, now = event.rota, competition.settings.referees
    rota.declare(now, line)

    def people(referees: Referees) -> set[Person]:
        everyone = competition.roster if referees.are_players else rota.named(referees)
        return {person for each in everyone for person in each.people}

    gone = people(earlier) - people(now)
    for _, match, referee in [*rota.duties([competition])] if gone else ():
        if not (match.has_begun or gone.isdisjoint(referee.people)):
            rota.give(competition, match, None)


def rosters(event: Event, competition: Competition) -> list[Roster]:
    """List everywhere that a referee may come from."""
    return [event.rota.roster, competition.roster, *(each.roster for each in event.competitions)]


def name_meant(event: Event, competition: Competition, entry: entries.Referee) -> str:
    """Give the referee's full name. Where a setting says who referees, a stranger's is a slip unless it is quoted."""
    assert entry.referee
    typed = entry.referee.name
    found = [each.find(typed) for each in rosters(event, competition)]
    best = min(each.fit for each in found)
    if entry.is_exact and best is not Fit.FULL_NAME:
        return typed
    players = (player for each in found if each.fit is best for player in each.players)
    names = {fold(name): name for each in players if (name := each.person_meant(typed) or each.name)}
    if len(names) > 1:
        raise Ambiguous(typed, tuple(map(Player, names.values())))
    if names or not competition.settings.referees.are_wanted:
        return next(iter(names.values()), typed)
    close = nearest(typed, tuple(each.name for each in (*event.rota.roster, *competition.roster)))
    remedy = f"Did you mean {close}?" if close else "Check the spelling."
    cause = f'No {entry.word} or player is called "{shortened(typed, 80)}".'
    raise Refusal(cause, f'{remedy} For someone else, put "double quotes" around the name.', typed)


def _check_free(event: Event, running: Running, name: str) -> None:
    referee, match = Player(name), running.match
    Roster(event.people).add(referee)
    if not referee.people.keys().isdisjoint(event.rota.taken_by(match.players)):
        raise Refusal(f"{name} plays in {match.id} ({match.pairing}).", "Name someone who is free.", name)
    if running.is_on and (other := _busy_with(event, referee, match)):
        where = other.match.id + ("" if other.competition is running.competition else f" of {other.competition.name}")
        raise Refusal(f"{name} is busy with {where} ({other.match.pairing}).", "Name someone who is free.", name)


def _busy_with(event: Event, referee: Player, match: Match) -> Running | None:
    """Find another running match that the referee plays in or takes."""
    own = (each for one in referee.people for each in (*event.floor.playing(one), event.rota.refereeing(one)))
    teams = event.floor.running if event.squads.members else ()
    in_a_squad = (each for each in teams if not event.rota.taken_by(each.match.players).isdisjoint(referee.people))
    return next((each for each in (*own, *in_a_squad) if each and each.match is not match), None)


def read_edit(event: Event, competition: Competition, text: str) -> entries.Edit | None:
    """Read an `edit` that gives the full name of a referee who is no player here. Any other line gives None."""
    if not (event.rota.roster and text[:5].lower() == "edit "):
        return None
    name = unquote(text[5 : masked(text).find(":")].strip())
    if event.rota.roster.find(name).fit is not Fit.FULL_NAME or competition.roster.find(name).fit is Fit.FULL_NAME:
        return None
    entry = read_entry(text, event.rota.roster)
    return entry if isinstance(entry, entries.Edit) else None


def follow(event: Event, happening: Happening) -> None:
    """After an entry, see to it that nobody referees while playing, twice at once, or after going home."""
    if not event.rota.roster:
        return
    if isinstance(happening.entry, entries.Withdraw | entries.Remove | entries.Replace):
        _hand_over(event, happening)
    if isinstance(happening.entry, entries.AboutPlayer):
        for running in event.floor.running:
            _keep_possible(event, running, happening.line)
    elif happening.about and (running := Running(happening.competition, happening.about)).is_on:
        _keep_possible(event, running, happening.line)


def _hand_over(event: Event, happening: Happening) -> None:
    """A substitute takes over a player's duties, and those of a leaver are dropped. A named referee stays on."""
    rota, leaver = event.rota, happening.players[0]
    substitute = rota.called(happening.players[1].name) if isinstance(happening.entry, entries.Replace) else None
    for competition, match, referee in [*rota.duties(event.competitions)]:
        if match.outcome or referee.people.keys().isdisjoint(leaver.people):
            continue
        entered = competition.roster.named(referee.name)
        is_still_in = entered and entered not in competition.attendance.withdrawn
        if not (is_still_in or referee in rota.named(competition.settings.referees)):
            rota.give(competition, match, substitute)


def _keep_possible(event: Event, running: Running, line: Line) -> None:
    """Playing comes before refereeing, and a duty that has begun comes before one that begins now."""
    rota = event.rota
    clashing = [other for person in rota.taken_by(running.match.players) if (other := rota.refereeing(person))]
    if referee := rota.of(*running):
        if _busy_with(event, referee, running.match):
            clashing.append(running)
        else:
            rota.take_up(running, referee)
    for competition, match in clashing:
        if relieved := rota.of(competition, match):
            rota.give(competition, match, None)
            rota.relieved[match] = (competition, relieved, line)


def warnings(event: Event) -> Iterator[Problem]:
    for match, (competition, referee, line) in event.rota.relieved.items():
        if Running(competition, match).is_on:
            word = competition.settings.referees.word
            cause = f"{match.id} ({match.pairing}) has no {word} now, because {referee.name} is in another match."
            yield line.warning(cause, f'Write "{word} {match.id}:" and another name, or "none".')
    for line, referees in event.rota.declared.items():
        if kinds := private.kinds_in(line.value):
            cause = f"{referees.title} holds what looks like {kinds[0]}, which the pages leave out."
            yield line.warning(cause, 'Take it out of the line, or put it at the end, after " # ".')
