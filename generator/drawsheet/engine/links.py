"""A link leads from a match to the file that records it. Replay only keeps the link, and opens no file."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from drawsheet.engine.applying.finding import any_match
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.model.entries import Attach, Detach
from drawsheet.model.line import Line, line_number
from drawsheet.model.match import Match
from drawsheet.model.outcome import Outcome
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player, Side, players_of


class Link(NamedTuple):
    """A link holds as much of its match as is needed to judge the record. A match without a record has no file."""

    number: int
    round: str
    sides: tuple[Side, ...]
    outcome: Outcome | None
    length: int | None
    result_line: int
    file: str = ""
    names: tuple[str, ...] = ()
    """For each side, this is its name in the record, or empty where the line does not say."""
    line: Line | None = None

    @property
    def match(self) -> str:
        return f"M{self.number}"


def apply(event: Event, competition: Competition, entry: Attach | Detach, line: Line) -> Happening:
    match = any_match(competition, entry.match, played=True)
    sides = _sides(event, match)
    if isinstance(entry, Detach):
        return Happening(line, competition, entry, sides, match)
    if len(sides) != 2 or not match.is_two_sided:
        raise Refusal(f"{match.id} is not between two known sides.", "Attach its record once it is.", match.id)
    if stranger := next((player for player, _ in entry.names if player not in players_of(sides)), None):
        cause = f"{stranger.name} did not play in {match.id} ({' v '.join(each.name for each in sides)})."
        raise Refusal(cause, "Check the match number and the names.", stranger.name)
    # One name is kept for each side, in their order, since a substitute may later become the player who is named.
    given = (next((name for who, name in entry.names if who in side.players), "") for side in sides)
    entry = replace(entry, names=tuple(zip((side.players[0] for side in sides), given, strict=True)))
    event.has_links = True
    return Happening(line, competition, entry, sides, match)


def links(event: Event, competition: Competition) -> list[Link]:
    """List the links that stand, in the order of their matches."""
    return [each for each in possible_links(event, competition) if each.file] if event.has_links else []


def possible_links(event: Event, competition: Competition) -> Iterator[Link]:
    """Give a link for each match between two sides. A record lapses if a correction puts others in the seats."""
    own = (each for each in event.history if each.competition is competition)
    latest = {each.match: each for each in own if isinstance(each.entry, Attach | Detach)}
    for match in competition.matches:
        if match.is_two_sided and len(sides := _sides(event, match)) == 2:
            about = competition.round_name(match), sides, match.outcome, competition.distance(match).length
            link, last = Link(match.number, *about, line_number(match.line)), latest.get(match.number)
            if last and isinstance(last.entry, Attach) and set(last.sides) == set(sides):
                names = (last.entry.names[last.sides.index(side)][1] for side in sides)
                link = link._replace(file=last.entry.file, names=tuple(names), line=last.line)
            yield link


def entrants_of(event: Event, competition: Competition) -> set[Player]:
    """Those whom a substitute has replaced may be in a record too."""
    return {*competition.roster, *players_of(side for match in competition.matches for side in _sides(event, match))}


def _sides(event: Event, match: Match) -> tuple[Side, ...]:
    """Give the sides as they were at the result, since a substitute takes over the seat but not its past."""
    if match.outcome and match.line:
        first = bisect_left(event.history, match.line.number, key=lambda each: each.line.number)
        for each in event.history[first : first + 1]:
            if each.about is match and each.outcome:
                return each.sides
    return match.sides
