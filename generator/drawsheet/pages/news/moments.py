"""What an open wall announces when it has just happened: calls to a table, and results."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, HeatResult
from drawsheet.pages.cards import card
from drawsheet.pages.words import dotted, where
from drawsheet.reports.language import _

_LATEST_RESULTS = 3


class Moment(NamedTuple):
    key: str
    line: int
    """A page announces only what was written below all that it knew, so an undo brings no old news back."""
    kind: str
    label: str
    first: str
    between: str
    second: str
    about: str


def moments(event: Event, shown: Sequence[Competition]) -> list[Moment]:
    calls = [
        _moment(event, competition, match, match.started.number)
        for competition, match in event.floor.running
        if competition in shown and match.started and match.table
    ]
    played = [(match.line.number, each, match) for each in shown for match in each.matches if match.line]
    latest = nlargest(_LATEST_RESULTS, (each for each in played if each[2].outcome), key=lambda each: each[0])
    return calls + [_moment(event, competition, match, line) for line, competition, match in reversed(latest)]


def _moment(event: Event, competition: Competition, match: Match, line: int) -> Moment:
    made = card(competition, match)
    sides = sorted(made.sides, key=lambda side: side.standing != "won")
    first, second = [*(side.name.text for side in sides if side.name), ""][:2]
    about = dotted(competition.name if len(event.competitions) > 1 else "", made.round)
    is_heat = len(sides) != 2 or bool(isinstance(match.outcome, HeatResult))
    if not match.outcome:
        rest = (_("and {count} more", count=len(sides) - 1), "") if is_heat else (_("v"), second)
        return Moment(f"{competition.name} {match.id} {match.table}", line, "call", where(match), first, *rest, about)
    if isinstance(match.outcome, HeatResult):
        winners = [side.name.text for side in sides if side.name and side.standing == "won"]
        first = winners[0] + (f" +{len(winners) - 1}" if winners[1:] else "") if winners else ""
        return Moment(made.news, line, "result", _("Heat {match}", match=match.id), first, sides[0].score, "", about)
    has_score = match.outcome.total and match.outcome.ending is Ending.PLAYED
    score = f"{sides[0].score}–{sides[1].score}" if has_score else _("beat") if match.winner else _("v")
    label = _("upset") if sides[0].is_upset else _("Result")
    return Moment(
        made.news,
        line,
        "result",
        label,
        first,
        score,
        second,
        dotted(about, *(side.mark for side in sides if not side.is_upset)),
    )
