"""Each team of a dated event gets a calendar file."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from drawsheet.director.sure_seats import label
from drawsheet.director.zone import computers_zone
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.model.entries import Cancel, Correct, Delay, Edit, Plan, Postpone, Reinstate, Replace, Swap, Withdraw
from drawsheet.model.match import Match
from drawsheet.model.sides import Player
from drawsheet.model.text import fold
from drawsheet.pages import words
from drawsheet.pages.ical import Appointment, following, written
from drawsheet.pages.plans import Fixture, by_team
from drawsheet.pages.templating import digest
from drawsheet.reports.language import _, said

_MOST_LETTERS = 32
_LEAGUE_NIGHT = timedelta(hours=2)
_ABOUT_EVERY_MATCH = ("venue", "time zone", "slot")
_UNDO = 3


class Calendars(NamedTuple):
    names: dict[str, str]
    """A team's folded name gives the name of its file."""
    files: dict[str, str]


def calendars(event: Event, planned: Sequence[Fixture], published: Callable[[str], str]) -> Calendars:
    """`published` gives the text that a file of this name has had so far, if any."""
    if not planned:
        return Calendars({}, {})
    diary = _Diary(event)
    booked = {each.match: made for each in planned if (made := diary.appointment(each))}
    teams = by_team(each for each in planned if each.match in booked)
    names = _file_names(teams)
    for key, own in teams.items():
        earlier = published(names[key])
        booked |= {each.match: following(booked[each.match], earlier) for _, each in own}
    files = {
        names[key]: written(words.dotted(own[0][0].name, event.title), tuple(booked[each.match] for _, each in own))
        for key, own in teams.items()
    }
    return Calendars(names, files)


class _Diary:
    """The diary counts the lines that may have changed each match, by which a calendar knows its latest version."""

    def __init__(self, event: Event) -> None:
        from zoneinfo import ZoneInfo

        self._event = event
        # Without a name for the computer's zone, its own offsets serve.
        self._zone = ZoneInfo(name) if (name := event.settings.time_zone or computers_zone()) else None
        self._changes = Counter[Match | Player | Competition]()
        settings = (line for lines in event.undoable.values() for line in lines if line.key)
        # An undo must outweigh the line that it takes back, which no longer counts.
        self._to_all = _UNDO * len(event.undone) + sum(fold(line.key) in _ABOUT_EVERY_MATCH for line in settings)
        self._last_day: dict[tuple[Competition, int | None], date] = {}
        self._season: date | None = None
        for each in event.history:
            self._count(each)
            if isinstance(each.entry, Plan | Postpone) and (
                day := each.entry.day or (event.calendar.first_day if isinstance(each.entry, Plan) else None)
            ):
                self._last_day[each.competition, each.match] = day
                # Next year's file may have the same name.
                self._season = self._season or day

    def _count(self, happening: Happening) -> None:
        entry, is_conceded = happening.entry, happening.outcome and happening.outcome.ending.is_forfeit
        if happening.about and (is_conceded or isinstance(entry, Plan | Postpone | Correct | Cancel)):
            self._changes[happening.about] += 1
        elif isinstance(entry, Edit):
            self._changes[entry.player] += 1
        elif isinstance(entry, Withdraw | Reinstate | Replace | Swap):
            self._changes[happening.competition] += 1
        elif isinstance(entry, Delay):
            self._to_all += 1

    def appointment(self, fixture: Fixture) -> Appointment | None:
        """A match that is postponed without a date is cancelled on its old day, or a phone would keep it there."""
        event, (competition, match, planned) = self._event, fixture
        if not (day := planned.day or self._last_day.get((competition, match.number))):
            return None
        identity = f"{event.file_title}\n{self._season}\n{competition.name}\n{competition.place_of(match)}"
        sides = f" {_('v')} ".join(said(label(match, side)) for side in range(len(match.seats)))
        has_left = any(player in competition.attendance.withdrawn for player in match.players)
        is_cancelled = match.was_forfeited or (has_left and not match.has_begun and match.is_two_sided)
        why_off = _("Cancelled") if is_cancelled else _("Postponed") if fixture.is_postponed else ""
        changed: list[Match | Player | Competition] = [match, competition, *match.players]
        is_night = competition.settings.every and not competition.settings.slot
        return Appointment(
            f"{digest(identity).hex()[:32]}@drawsheet",
            self._to_all + sum(self._changes[each] for each in changed),
            words.dotted(why_off, sides),
            day if planned.time is None else datetime.combine(day, planned.time, self._zone).astimezone(UTC),
            timedelta(1) if planned.time is None else _LEAGUE_NIGHT if is_night else competition.slot(match),
            words.dotted("" if fixture.ground else event.settings.venue, *fixture.where(event.floor.word)),
            words.dotted(event.title, words.which(event, competition), fixture.stake),
            bool(why_off),
        )


def _file_names(teams: Iterable[str]) -> dict[str, str]:
    """Name each team's file. Where letters do not tell two teams apart, a digest of the name does."""
    plain = {key: words.for_a_file(key)[:_MOST_LETTERS].strip("-") for key in teams}
    uses = Counter(plain.values())
    return {
        key: f"team-{name}.ics" if name and uses[name] == 1 else f"team-{name}_{digest(key).hex()[:8]}.ics"
        for key, name in plain.items()
    }
