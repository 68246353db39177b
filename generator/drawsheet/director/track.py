"""Heats with lanes share one track or pool, so they run one after another."""

from collections.abc import Container
from datetime import date, datetime

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running
from drawsheet.model.match import Match

_Turn = tuple[bool, bool, datetime, bool]


def on_the_track(event: Event, without: Container[Match] = ()) -> list[Running]:
    """Give the heat that is running and the one on deck. Where there are tables, the queue decides instead."""
    if event.floor.count:
        return []
    heats = [each for own in event.competitions if not own.closed_at for each in _to_run(own, without)]
    return [each for _, each in sorted(heats, key=lambda each: each[0])[:2]]


def _to_run(competition: Competition, without: Container[Match]) -> list[tuple[_Turn, Running]]:
    """List the heats that can be run, each with its turn: by the plan, or else the round that has begun comes first."""
    matches = competition.playing.matches if competition.playing else ()
    if not (matches and matches[0].lanes):
        return []
    begun = {match.round for match in matches if match.outcome}
    first = next((match.round for match in matches if match.is_playable), 0)
    away = competition.attendance.absent.keys()
    made = []
    for match in (each for each in matches if each.is_playable and each not in without):
        planned = competition.planned(match)
        moment = planned.moment(date.min) if planned else datetime.max
        is_held_up = bool(planned and planned.is_postponed) or not away.isdisjoint(match.players)
        turn = (not match.started, is_held_up, moment, first not in begun)
        made.append((turn, Running(competition, match)))
    return made
