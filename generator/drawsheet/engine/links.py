"""The links from matches to the files that record them. Replay only keeps a link, and opens no file."""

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
from drawsheet.model.problems import Pointless, Refusal
from drawsheet.model.sides import Player, Side, players_of


class Link(NamedTuple):
    """It holds as much of the match as is needed to judge the record. A match without a record has no file."""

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
    sides = _sides(_results(event, competition, match), match)
    if isinstance(entry, Detach):
        if match.number not in _attached(event, competition):
            raise Pointless(f"{match.id} has no record attached.", "Check the match number.", match.id)
    elif len(sides) != 2 or not match.is_two_sided:
        raise Refusal(f"{match.id} is not between two known sides.", "Attach its record once it is.", match.id)
    elif stranger := next((player for player, _ in entry.names if player not in players_of(sides)), None):
        cause = f"{stranger.name} did not play in {match.id} ({' v '.join(each.name for each in sides)})."
        raise Refusal(cause, "Check the match number and the names.", stranger.name)
    else:
        # One name for each side, in their order, since a substitute may later become the player whom the line names.
        given = (next((name for who, name in entry.names if who in side.players), "") for side in sides)
        entry = replace(entry, names=tuple(zip((side.players[0] for side in sides), given, strict=True)))
    return Happening(line, competition, entry, sides, match)


def links(event: Event, competition: Competition) -> list[Link]:
    """Gives the links that stand, in the order of their matches."""
    has_any = _attached(event, competition)
    return [each for each in possible_links(event, competition) if each.file] if has_any else []


def possible_links(event: Event, competition: Competition) -> Iterator[Link]:
    """Gives one for each match between two sides. A record lapses if a correction has put others in the seats."""
    attached, results = _attached(event, competition), _results(event, competition)
    for match in competition.matches:
        if match.is_two_sided and len(sides := _sides(results, match)) == 2:
            about = competition.round_name(match), sides, match.outcome, competition.distance(match).length
            link, last = Link(match.number, *about, line_number(match.line)), attached.get(match.number)
            if last and isinstance(last.entry, Attach) and set(last.sides) == set(sides):
                names = (last.entry.names[last.sides.index(side)][1] for side in sides)
                link = link._replace(file=last.entry.file, names=tuple(names), line=last.line)
            yield link


def entrants_of(event: Event, competition: Competition) -> set[Player]:
    """Those whom a substitute has replaced may be in a record too."""
    return {*competition.roster, *(player for each in _results(event, competition).values() for player in each.players)}


def _attached(event: Event, competition: Competition) -> dict[int | None, Happening]:
    own = (
        each for each in event.history if isinstance(each.entry, Attach | Detach) and each.competition is competition
    )
    return {
        number: each for number, each in {each.match: each for each in own}.items() if isinstance(each.entry, Attach)
    }


def _results(event: Event, competition: Competition, only: Match | None = None) -> dict[int | None, Happening]:
    own = (each for each in event.history if each.outcome and each.competition is competition)
    return {each.match: each for each in own if not only or each.match == only.number}


def _sides(results: dict[int | None, Happening], match: Match) -> tuple[Side, ...]:
    """A substitute takes over the seat, but not its past."""
    return results[match.number].sides if match.outcome and match.number in results else match.sides
