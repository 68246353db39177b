"""`stat` lines record figures, which add up to leaderboards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from drawsheet.engine.applying.finding import any_match
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.model.entries import Cancel, Stat, Which
from drawsheet.model.line import Line, line_number
from drawsheet.model.match import Match
from drawsheet.model.outcome import Number, spell
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player, people_in, players_of
from drawsheet.model.stats import Statistic
from drawsheet.model.text import fold, in_words, nearest, shortened


class Figure(NamedTuple):
    statistic: Statistic
    name: str
    """The figure belongs to the player of this name, who may be one of a pair."""
    match: int
    value: Number


class Leader(NamedTuple):
    rank: int
    name: str
    value: Number
    matches: int


class Leaderboard(NamedTuple):
    statistic: Statistic
    rows: list[Leader]


def apply(event: Event, competition: Competition, entry: Stat, line: Line) -> Happening:
    _check_declared(competition, entry)
    players = players_of(entry.match.sides)
    if is_member := players[0] in event.squads.listed_at:
        match = _match_of_member(event, competition, entry.match.number, players[0])
    else:
        match = _match_meant(competition, entry.match)
    if not match.has_begun:
        remedy = "Enter its result first, or start it."
        raise Refusal(f"{match.id} ({match.pairing}) has not begun, so it has no figures.", remedy, match.id)
    if _is_walkover(match):
        raise Refusal(f"{match.id} was a walkover, so it has no figures.", "Check the match number.", match.id)
    results = (each for each in reversed(event.history) if each.outcome and each.competition is competition)
    result = (
        next((each for each in results if each.match == match.number), None)
        if match.outcome and not is_member
        else None
    )
    # A substitute takes over the seat, but not its past.
    if result and not entry.person and (new := next((each for each in players if each not in result.players), None)):
        raise Refusal(f"{new.name} came in after {match.id}.", 'Write the line above the "replace" line.', new.name)
    return Happening(line, competition, entry, entry.match.sides, match, names=(players[0].name,))


def _match_meant(competition: Competition, which: Which) -> Match:
    """Find the match. Without a number it is the one begun last, since a league is played in any order."""
    side = which.sides[0]
    own = competition.matches_of(side.players[0]) if which.number is None else ()
    begun = [each for each in own if each.has_begun and (side in each.seats or side in each.players)]
    return max(begun, key=began_at) if begun else any_match(competition, which)


def _match_of_member(event: Event, competition: Competition, number: int | None, member: Player) -> Match:
    """Find the match of a squad's member. Without a number it is the one of their teams' that was begun last."""
    if number is None:
        teams = (team for team in competition.roster if member in event.squads.of(team))
        if begun := [match for team in teams for match in competition.matches_of(team) if match.has_begun]:
            return max(begun, key=began_at)
        raise Refusal(f"No match of {member.name} has begun.", "Enter its result first.", member.name)
    match = any_match(competition, Which(number))
    if not any(member in event.squads.of(team) for team in match.players):
        cause = f"{member.name} is in neither squad of {match.id} ({match.pairing})."
        raise Refusal(cause, "Check the name and the match number.", member.name)
    return match


def began_at(match: Match) -> int:
    """Give the number of the line on which a match began."""
    return line_number(match.started or match.ended or match.line)


def _check_declared(competition: Competition, entry: Stat) -> None:
    declared = tuple(each.name for each in competition.settings.stats)
    for name in (name for name, _ in entry.figures if fold(name) not in map(fold, declared)):
        if close := nearest(name, declared):
            remedy = f'Did you mean "{close}"?'
        elif declared:
            remedy = f'"Stats" has {in_words(declared)}. Add it there, above this line.'
        else:
            remedy = f'Declare it above this line, like "Stats: {shortened(name)} mean".'
        raise Refusal(f'There is no statistic "{shortened(name)}".', remedy, name)


def _is_walkover(match: Match) -> bool:
    return match.is_two_sided and match.was_forfeited


def figures(event: Event, competition: Competition) -> list[Figure]:
    """List the latest figures for each player and match, unless the match was cancelled since."""
    declared = {fold(each.name): each for each in competition.settings.stats}
    written: dict[int, dict[tuple[str, str], Number | None]] = defaultdict(dict)
    for each in event.history if declared else ():
        if each.competition is competition and each.match:
            if isinstance(each.entry, Cancel):
                written.pop(each.match, None)
            elif isinstance(each.entry, Stat):
                for who in _whose(each, each.entry.person):
                    written[each.match] |= {(who, fold(name)): value for name, value in each.entry.figures}
    return [
        Figure(declared[name], who, number, value)
        for number, own in written.items()
        if (match := competition.match(number)) and (match.outcome or match.is_playable) and not _is_walkover(match)
        for (who, name), value in own.items()
        if name in declared and value is not None
    ]


def _whose(happening: Happening, person: str) -> list[str]:
    """List those whom a `stat` line is about, by the names that they have now."""
    if not person:
        return [player.name for player in happening.players]
    pair = happening.players[0]
    then, now = people_in(happening.names[0]), people_in(pair.name)
    still = next((name for each, name in pair.people.items() if each.key == fold(person)), None)
    return [still or (now[then.index(person)] if len(now) == len(then) else pair.name)]


def leaderboards(event: Event, competition: Competition) -> list[Leaderboard]:
    """Make a leaderboard for each statistic that is declared, even before it has a figure."""
    return ranked(competition.settings.stats, figures(event, competition))


def ranked(statistics: Iterable[Statistic], recorded: Iterable[Figure]) -> list[Leaderboard]:
    values: dict[str, dict[str, list[Number]]] = defaultdict(lambda: defaultdict(list))
    for figure in recorded:
        values[fold(figure.statistic.name)][figure.name].append(figure.value)
    return [Leaderboard(each, list(_rows(each, values[fold(each.name)]))) for each in statistics]


def as_text(value: Number) -> str:
    return spell(round(Fraction(value), 3))


def _rows(statistic: Statistic, values: dict[str, list[Number]]) -> Iterator[Leader]:
    sign, ranks = 1 if statistic.low_is_good else -1, dict[Number, int]()
    summed = {name: statistic.of(own) for name, own in values.items()}
    for number, name in enumerate(sorted(summed, key=lambda name: (sign * summed[name], fold(name))), 1):
        yield Leader(ranks.setdefault(summed[name], number), name, summed[name], len(values[name]))
