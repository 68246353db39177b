"""Between the pools and the cups, players are in no match yet, but must not be told that they have finished."""

from typing import NamedTuple

from drawsheet.director.sure_seats import label
from drawsheet.engine.competition import Competition
from drawsheet.engine.cups import Cup
from drawsheet.engine.event import Event
from drawsheet.model.match import Match
from drawsheet.model.sides import Player


class Onward(NamedTuple):
    """A player may go on to a cup. It is named once they are sure of it, and its match once that is laid out."""

    cup: Competition | None = None
    match: Match | None = None
    against: str = ""
    is_level: bool = False


def cups_of(event: Event, source: Competition) -> list[Cup]:
    return [each for each in event.followers if isinstance(each, Cup) and each.source is source]


def onward(event: Event, source: Competition) -> dict[Player, Onward]:
    """Say what awaits those players of a competition for whom a cup's list is still open."""
    cups = [each for each in cups_of(event, source) if not each.competition.closed_at]
    waiting = [each for each in cups if each.competition.phases and not each.competition.playing]
    if not waiting:
        return {}
    placed = {player for each in cups if each not in waiting for player in each.has_taken()}
    made = {player: Onward() for player in _in_the_running(source, waiting) if player not in placed}
    for cup in waiting:
        made |= {player: Onward(is_level=True) for level in cup.seats.undecided for player in level}
        made |= _sure_of(cup)
    return made


def _in_the_running(source: Competition, cups: list[Cup]) -> list[Player]:
    """Where the cups go by places in the pools, a pool that is over leaves nobody in doubt."""
    phase = source.reached[0]
    if not all(each.wanted.of_each for each in cups):
        return [*phase.seeds]
    pools = ([player for level in levels for player in level] for levels in phase.by_pool().values())
    return [player for pool in pools if any(map(phase.matches_to_come, pool)) for player in pool]


def _sure_of(cup: Cup) -> dict[Player, Onward]:
    competition = cup.competition
    sure = {each.label: each.player for each in cup.seats.through if each.player}
    made = dict.fromkeys(sure.values(), Onward(competition))
    for match in reversed([each for each in competition.matches if each.is_to_come and len(each.seats) == 2]):
        labels = [label(match, 0), label(match, 1)]
        for own, other in (labels, labels[::-1]):
            if own in sure:
                made[sure[own]] = Onward(competition, match, sure[other].name if other in sure else other)
    return made
