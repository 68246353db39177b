"""`plan`, `postpone` and `delay` are applied here, and plans that clash are found."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from drawsheet.engine.applying.finding import any_match, check_playable
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats.options import HOME_AND_AWAY
from drawsheet.model.entries import Delay, Plan, Postpone
from drawsheet.model.line import Line, line_number
from drawsheet.model.match import Match, State
from drawsheet.model.problems import Problem, Reason, Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import fold
from drawsheet.model.values import Planned

# Minutes can only be added to a time that has a day, so a file without a date borrows this one.
_ANY_DAY = date(2000, 1, 2)
_PLAN_AGAIN = "Plan one of them again."


def apply(event: Event, competition: Competition, entry: Plan | Postpone | Delay, line: Line) -> Match | None:
    if isinstance(entry, Delay):
        _delay(event, entry)
        return None
    match = any_match(competition, entry.match)
    if not match.is_to_come:
        check_playable(competition, match)
    phase, place = competition.phase_of(match), competition.place_of(match)
    if isinstance(entry, Plan):
        if entry.table:
            event.floor.check_usable(entry.table, competition)
        planned = Planned(entry.day or event.calendar.day, entry.time, entry.table)
    else:
        hour = _hour_of(event, competition, match) if entry.day else None
        planned = Planned(entry.day, hour, None, is_postponed=True)
        match.started = match.doubt = None
        match.table = match.table if match.paired else None
        phase.postpone(match)
    # One more name would change a first phase's matches under their plan.
    if phase.setup.number == 1 and competition.playing and not competition.needs_draw:
        competition.open(phase, line)
    competition.plans[place], competition.planned_at[place] = planned, line
    return match


def _hour_of(event: Event, competition: Competition, match: Match) -> time | None:
    """A match that was put off until further notice gets back the time of its last `plan` line."""
    planned = competition.planned(match)
    if not (planned and planned.is_postponed and planned.time is None):
        return planned.time if planned else None
    own = (
        each.entry for each in reversed(event.history) if each.competition is competition and each.match == match.number
    )
    return next((entry.time for entry in own if isinstance(entry, Plan)), None)


def _delay(event: Event, delay: Delay) -> None:
    day, since = event.calendar.day, delay.since or time.min
    moved = [
        (competition, match, planned, datetime.combine(day or _ANY_DAY, planned.time))
        for competition, match, planned in to_be_played(event)
        if planned.day == day and planned.time is not None and planned.time >= since and not match.started
    ]
    if not moved:
        cause = f"Nothing more is planned{f' for {day}' if day else ''}, so there is nothing to delay."
        raise Refusal(cause, "Remove the line.", kind=Reason.DOES_NOT_APPLY)
    for competition, match, planned, was in moved:
        moment = was + timedelta(minutes=delay.minutes)
        competition.plans[competition.place_of(match)] = planned._replace(day=day and moment.date(), time=moment.time())


def minutes_late(event: Event, day: date) -> int:
    """Say how far `delay` lines have moved the last match that is to start on that day, since it was planned."""
    coming = [
        (planned.time, competition.planned_at[competition.place_of(match)].number)
        for competition, match, planned in to_be_played(event)
        if planned.day in (day, None) and planned.time is not None and not match.started
    ]
    if not coming:
        return 0
    _, planned_on = max(coming)
    since_then = (each for each in event.history if each.line.number > planned_on and each.line.day in (day, None))
    return sum(each.entry.minutes for each in since_then if isinstance(each.entry, Delay))


def to_be_played(event: Event) -> Iterator[tuple[Competition, Match, Planned]]:
    for competition in (each for each in event.competitions if each.plans and not each.closed_at):
        for match in competition.matches:
            if match.is_to_come and (planned := competition.planned(match)):
                yield competition, match, planned


def clashes(event: Event) -> Iterator[Problem]:
    """Warn of a table, a person or a ground that is booked twice, and of a match planned before its feeder."""
    booked: dict[object, tuple[Competition, Match, datetime]] = {}
    timed = [
        (each[2].moment(date.min), *each) for each in to_be_played(event) if each[2].day or each[2].time is not None
    ]
    for start, competition, match, planned in sorted(timed, key=lambda each: each[0]):
        line, names = competition.planned_at[competition.place_of(match)], dict[object, str]()
        if planned.time is not None:
            names |= {person: name for player in match.players for person, name in player.people.items()}
            names |= {planned.table: event.floor.name(planned.table)} if planned.table else {}
            names.update(referee.people.items() if (referee := event.rota.of(competition, match)) else ())
        if planned.day and (ground := ground_of(competition, match)):
            names[fold(ground), planned.day, planned.time] = ground
        # The usual pace is only a guess, and no reason to doubt a plan made by hand.
        is_known = competition.settings.slot or competition.settings.pace
        end = start + (competition.slot(match) if is_known else timedelta(minutes=1))
        for key, name in names.items():
            if key in booked and booked[key][2] > start:
                owner, other, _ = booked[key]
                where = other.id if owner is competition else f"{other.id} of {owner.name}"
                at = max(line, owner.planned_at[owner.place_of(other)], key=line_number)
                yield at.warning(f"{where} and {match.id} are both planned with {name} at once.", _PLAN_AGAIN)
                break
        booked |= dict.fromkeys(names, (competition, match, end))
        for feeder in (each for each in feeders(match) if each.is_to_come):
            earlier = competition.planned(feeder)
            if earlier and not earlier.is_postponed and earlier.moment(date.min) > start:
                yield line.warning(f"{match.id} is planned before {feeder.id}, which it waits for.", _PLAN_AGAIN)


def feeders(match: Match) -> Iterator[Match]:
    """Give the matches that this one's players come from, looking through any byes."""
    for source in filter(None, match.sources):
        yield from feeders(source.match) if source.match.state in (State.BYE, State.VOID) else [source.match]


def ground_of(competition: Competition, match: Match) -> str:
    """Give the ground of the first-named side, where there is a home and an away."""
    home, is_home_and_away = match.seats[0], competition.phase_of(match).settings[HOME_AND_AWAY]
    return home.details.get("home", "") if is_home_and_away and isinstance(home, Player) else ""
