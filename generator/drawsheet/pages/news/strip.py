"""The clock strip sums up the event in a few figures."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from drawsheet.director import clock
from drawsheet.director.waits import ONE_SITTING, rounded_up
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import Placing
from drawsheet.formats.terms import Status
from drawsheet.model.match import Match
from drawsheet.model.scorebook import Scorebook
from drawsheet.model.sides import Player
from drawsheet.pages.news.whereabouts import has_a_place_for_all
from drawsheet.pages.words import ROUNDS_CALLED, entrants_called, which
from drawsheet.reports.language import _, said, short_weekday
from drawsheet.reports.merits import Merit

Figures = list[tuple[str, str]]
_LAPSED = timedelta(weeks=5)
_GONE = (Status.ELIMINATED, Status.WITHDRAWN)
_MOST_TIMERS, _MOST_FIGURES = 2, 6
_END_OF_NIGHT, _BREAKS_AHEAD = timedelta(hours=6), timedelta(hours=12)
# An estimated end is given up to this far ahead, and needs its weekday unless it is near.
_FURTHEST_END, _NEAR_END = timedelta(days=6), timedelta(hours=8)


class Timer(NamedTuple):
    """A timer is a figure that the page counts down by itself."""

    label: str
    ends: str
    """The end is in ISO form, as local time with its offset."""


def figures(
    event: Event,
    rows: dict[Competition, list[Placing]],
    merits: dict[Competition, dict[Player, Merit]],
    playable: set[Match],
    now: datetime,
    ends: datetime | None,
) -> Figures:
    competitions = [each for each in rows if not each.closed_at]
    everyone = [row for each in rows.values() for row in each]
    players = (
        said(entrants_called(competitions)),
        str(len({person for row in everyone for person in row.player.people})),
    )
    if not competitions:
        return []
    if not any(competition.has_opened for competition in competitions):
        return [players, *_outlook(event, now, ends)]
    if (phase := competitions[0].playing) and phase.scorebook and not competitions[1:]:
        return _of_scores(competitions[0], phase.scorebook)
    matches = [match for competition in rows for match in competition.matches]
    played, to_come = sum(bool(match.outcome) for match in matches), sum(match.is_to_come for match in matches)
    is_all_known = all(
        each.phases and each.phases[-1].setup.is_last and each.phases[-1].next_number for each in competitions
    )
    made = [
        (_("Played"), _("{number} of {count}", number=played, count=played + to_come) if is_all_known else str(played))
    ]
    if all(competition.is_complete for competition in competitions):
        return [*made, players]
    running = [each for each in event.floor.running if each.competition in rows]
    if timers := _timers(event, competitions, now):
        # The timer says all that the elapsed time and the pace would, and needs their room.
        return [*made, (_("Running"), str(len(running))), *_sides(competitions), *timers]
    if running or event.floor.count:
        slow = sum(clock.is_slow(*each, now) and not _is_adjourned(each.match, now) for each in running)
        made += [(_("Running"), str(len(running))), *_pace(event, now), *([(_("Slow"), str(slow))] if slow else [])]
    else:
        open_ = len(playable.intersection(matches))
        made += [(_("Open"), str(open_))] if open_ else []
        made.append(_still_in({each: rows[each] for each in competitions if not each.is_complete}, merits) or players)
    made = [*_elapsed(event, now), *made, *_outlook(event, now, ends)]
    return made + _sides(competitions) if len(made) < _MOST_FIGURES else made


def _of_scores(competition: Competition, book: Scorebook) -> Figures:
    there = [card for each, card in book.cards.items() if each not in competition.attendance.withdrawn]
    handed_in = sum(max(book.latest, 1) in card for card in there)
    made = [(_("Handed in"), _("{number} of {count}", number=handed_in, count=len(there)))]
    if book.comes_by_rounds and book.rounds > 1:
        made.insert(
            0, (said(ROUNDS_CALLED[book.word]), _("{number} of {count}", number=book.latest, count=book.rounds))
        )
    return made


def _still_in(
    rows: dict[Competition, list[Placing]], merits: dict[Competition, dict[Player, Merit]]
) -> tuple[str, str] | None:
    """Count the people who are still in, but only once someone has been put out, which in a league nobody is."""
    if all(map(has_a_place_for_all, rows)):
        return None
    everyone = [(row, merits[competition][row.player]) for competition, own in rows.items() for row in own]
    if not any(row.status is Status.ELIMINATED and not merit.plays_to_the_end for row, merit in everyone):
        return None
    left = (row for row, merit in everyone if row.status not in _GONE)
    return _("Still in"), str(len({person for row in left for person in row.player.people}))


def _timers(event: Event, competitions: list[Competition], now: datetime) -> list[Timer]:
    """There is room only for the timers that end first."""
    due = {each: ends for each in competitions if each.playing and (ends := each.playing.round_ends(now))}
    # A television or a visitor's phone may be set to another time zone.
    zone = now.astimezone().tzinfo
    return [
        Timer(which(event, each) or _("Round ends"), due[each].replace(tzinfo=zone).isoformat(timespec="seconds"))
        for each in sorted(due, key=due.__getitem__)[:_MOST_TIMERS]
    ]


def _sides(competitions: list[Competition]) -> Figures:
    """Say which side is named first, if that is the same for every match on the wall."""
    names = {each.playing.side_names if each.playing else None for each in competitions}
    sides = names.pop()
    return [(_("Named first"), said(sides[0]))] if sides and not names else []


def day_of_play(event: Event) -> date | None:
    """The wall shows the event's first day, until something happens on a later one."""
    first = event.calendar.first_day
    latest = next((each.line.moment for each in reversed(event.history) if each.line.moment), None)
    return max(first, _evening_of(latest)) if first and latest else first


def _evening_of(moment: datetime) -> date:
    """An evening that runs past midnight is still one day of play."""
    return (moment - _END_OF_NIGHT).date()


def _elapsed(event: Event, now: datetime) -> Figures:
    moments = [each.line.moment for each in event.history if each.line.moment and each.match]
    if (week := _week(event, now)) > 1:
        return [(_("Week"), str(week))]
    if not moments or not moments[0] <= now < moments[-1] + timedelta(1):
        return []
    days = {_evening_of(moment) for moment in (*moments, now)}
    if len(days) == 1:
        return [(_("Elapsed"), _duration(now - moments[0]))]
    in_play = None if _has_long_matches(event, now) else clock.time_in_play(event, now)
    return [(_("Day {number}", number=len(days)), _duration(in_play))] if in_play else [(_("Day"), str(len(days)))]


def _week(event: Event, now: datetime) -> int:
    """Count the weeks of play from 1. A file that is only looked at later stays in the week of its last match."""
    first = next((each.line.moment for each in event.history if each.line.moment and each.match), None)
    last = next((each.line.moment for each in reversed(event.history) if each.line.moment and each.match), None)
    if not (first and last):
        return 1
    latest = now if event.floor.running or _evening_of(last) > _evening_of(first) else last
    return 1 + (_evening_of(latest if now - last < _LAPSED else last) - _evening_of(first)).days // 7


def _is_adjourned(match: Match, now: datetime) -> bool:
    return (clock.played_for(match, now) or timedelta()) >= ONE_SITTING


def _has_long_matches(event: Event, now: datetime) -> bool:
    """Say whether matches run over days, in which case hours and minutes mean nothing."""
    is_running = any(_is_adjourned(each.match, now) for each in event.floor.running)
    return is_running or any(each.took >= ONE_SITTING for each in clock.timed_matches(event, now))


def _duration(time: timedelta) -> str:
    hours, minutes = divmod(int(time.total_seconds()) // 60, 60)
    return f"{hours} h {minutes:02}" if hours else _("{minutes} min", minutes=minutes)


def _pace(event: Event, now: datetime) -> Figures:
    timed = [each for each in clock.timed_matches(event, now) if max(each) < ONE_SITTING]
    took, planned = (sum(each[index].total_seconds() for each in timed) / 60 / (len(timed) or 1) for index in (0, 1))
    return [(_("Pace / plan"), _("{minutes} min", minutes=f"{took:.0f} / {planned:.0f}"))] if timed else []


def _outlook(event: Event, now: datetime, ends: datetime | None) -> Figures:
    made: Figures = []
    first_day = event.calendar.first_day
    # A draw that is published days ahead says nothing about tonight.
    if first_day and first_day > (ends or now).date():
        return made
    if pause := clock.break_during(event, now, min(ends or now + _BREAKS_AHEAD, now + timedelta(1))):
        made.append(
            (_("Break until"), f"{pause[1]:%H:%M}") if pause[0] <= now else (_("Next break"), f"{pause[0]:%H:%M}")
        )
    # The estimate has play going on without a stop, which over weeks it does not.
    if ends and now <= ends < now + _FURTHEST_END and _week(event, now) < 2 and not _has_long_matches(event, now):
        rounded = rounded_up(ends)
        later = (rounded.date() - now.date()).days
        day = "" if not later or rounded - now < _NEAR_END else f"{short_weekday(rounded.date())} "
        made.append((_("Ends about"), f"{day}{rounded:%H:%M}"))
    return made
