"""Some matches must have been played by now, though their results have not reached the desk.

Their players are on their way to the next match, so nobody may be sent to these.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats import FORMATS
from drawsheet.model.line import line_number
from drawsheet.model.match import Match, State
from drawsheet.model.people import Person

_NIGHT_ENDS = timedelta(days=1, hours=6)
"""An evening that runs past midnight is still the same day of play."""


def unreported(event: Event, now: datetime) -> set[Match]:
    playing = [each for each in event.competitions if not each.closed_at]
    return {*_past_their_plans(event, playing, now), *(match for each in playing for match in _overtaken(each))}


def _past_their_plans(event: Event, playing: list[Competition], now: datetime) -> Iterator[Match]:
    plans = [
        (planned.moment(now.date()), competition, match, planned)
        for competition in playing
        if competition.plans
        for match in competition.matches
        if (planned := competition.planned(match)) and (planned.day or not planned.is_postponed)
    ]
    # For each table and each person, this is the start of the latest match that the plan has reached.
    latest: dict[int | Person | None, datetime] = defaultdict(lambda: datetime.min)
    for begins, _, match, planned in (each for each in plans if each[0] <= now):
        for key in filter(None, (planned.table, *match.people)):
            latest[key] = max(latest[key], begins)
    # At a desk that starts its matches, one that has not been started today is late, and still to be played.
    is_kept_up = bool(plans) and _starts_matches(event)
    for begins, competition, match, planned in plans:
        if match.has_begun or not match.is_to_come or begins > now:
            continue
        if _is_over(begins.date(), now):
            yield match
        elif planned.time is not None and not is_kept_up:
            # The usual pace is only a guess, so without a length of its own a match lasts until the next is due.
            has_length = competition.settings.slot or competition.settings.pace
            is_followed = any(latest[key] > begins for key in (planned.table, *match.people))
            if is_followed or (has_length and begins + competition.slot(match) <= now):
                yield match


def _is_over(day: date, now: datetime) -> bool:
    return now - datetime.combine(day, datetime.min.time()) >= _NIGHT_ENDS


def _starts_matches(event: Event) -> bool:
    """Say whether the match that the desk last wrote about was started there, rather than only reported."""
    matches = (match for competition in event.competitions for match in competition.matches)
    played = (match for match in matches if match.has_begun and not match.was_forfeited)
    latest = max(played, key=lambda match: line_number(match.ended or match.started), default=None)
    return bool(latest and latest.started)


def _overtaken(competition: Competition) -> Iterator[Match]:
    """Where rounds are paired ahead, a match is over once one of its players has begun a later round."""
    phase = competition.playing
    for match in phase.matches if phase and not FORMATS[phase.setup.format].is_self_arranged else ():
        if match.paired and match.state is State.READY and not competition.planned(match):
            theirs = (each for player in match.players for each in competition.matches_of(player))
            if any(each.phase == match.phase and each.round > match.round and each.has_begun for each in theirs):
                yield match
