"""The wall, Find me and the desk all ask here what comes next for each person, over all their competitions."""

from dataclasses import dataclass
from datetime import datetime, time
from enum import Enum, auto
from typing import NamedTuple

from drawsheet.director.duties import Duty, by_person, duties_to_come
from drawsheet.director.onward import Onward, onward
from drawsheet.director.queue import Waiting, coming_match, playable, queue
from drawsheet.director.sure_seats import label, sure_seats
from drawsheet.director.track import on_the_track
from drawsheet.director.unreported import unreported
from drawsheet.director.waits import Wait, waits
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running
from drawsheet.engine.placings import Placing, placings
from drawsheet.formats import FORMATS
from drawsheet.formats.terms import Status
from drawsheet.model.match import Empty, Match
from drawsheet.model.people import Person
from drawsheet.model.sides import Player, Side
from drawsheet.model.values import Planned, when_of

_DONE = (Status.WINNER, Status.WITHDRAWN, Status.ELIMINATED)
_GOES_TO_NO_CUP = (Status.WITHDRAWN, Status.ABSENT, Status.QUALIFIED)
_MAY_PLAY = (Status.READY, Status.BYE, Status.WAITING, Status.QUALIFIED, Status.PLAYING)


class Cue(Enum):
    """A cue tells a player what to do. Where no time tells two apart, the earlier one here comes first."""

    PLAY = auto()
    """Their match has started or, where tables are not managed, they can sit down to it."""
    CALLED = auto()
    """A free table is theirs, or their heat is on deck."""
    DUE = auto()
    """The time of their plan has come."""
    QUEUED = auto()
    """Only a table is missing."""
    PLANNED = auto()
    WAIT = auto()
    """An opponent, a result or a rest is missing."""
    SIT_OUT = auto()
    REPORT = auto()
    """Their last match must be over, and what follows depends on its result."""
    IDLE = auto()
    """They are still in, and have no match yet."""
    ARRANGE = auto()
    """They have matches that can be played on any day."""
    DONE = auto()


_AT_ONCE = (Cue.PLAY, Cue.CALLED, Cue.DUE)
_ANOTHER_DAY = (Cue.ARRANGE, Cue.DONE)


@dataclass(slots=True)
class Next:
    """This is what comes next for one player in one competition."""

    competition: Competition
    player: Player
    row: Placing
    cue: Cue
    match: Match | None = None
    seat: int = 0
    against: tuple[Side | str, ...] = ()
    """Each of the other seats has a side, or else a label like "the winner of M2"."""
    table: int | None = None
    planned: Planned | None = None
    """The plan holds until the match is started, however late the results are."""
    wait: Wait | None = None
    obstacle: str = ""
    """This is why the queue cannot start the match, in the desk's words."""
    sits_out: int | None = None
    """This is the round that they miss first."""
    unreported: tuple[Match, ...] = ()
    """These matches of theirs must be over, and have no result."""
    to_play: tuple[Side, ...] = ()
    """They have still to meet these sides, on any day."""
    may_challenge: tuple[Player, ...] = ()
    duty: Duty | None = None
    """This is the next match that they referee, in any competition."""
    onward: Onward | None = None
    """They have no match left here, and a cup that has no players yet may take them."""

    @property
    def opponent(self) -> Side | None:
        """Give the other side, if there is just one and it is known."""
        return self.against[0] if len(self.against) == 1 and not isinstance(self.against[0], str) else None


class Calls(NamedTuple):
    """These matches are wanted now: by the queue where there are tables, or else because their players are free."""

    queue: list[Waiting]
    playable: set[Match]
    waits: dict[Match, Wait]
    unreported: set[Match]
    track: list[Running]
    """Of heats with lanes, these are the one that is running and the one on deck."""


class WhatNext(NamedTuple):
    of_person: dict[Person, list[Next]]
    """Each person has a step in each of their competitions. The most pressing comes first."""
    of_competition: dict[Competition, list[Next]]
    """Each competition has a step for each player, best place first."""
    soonest_first: list[Next]
    calls: Calls
    duties: dict[Person, list[Duty]]
    """Each referee, whether they play or not, has these matches to take. The soonest comes first."""
    now: datetime

    def referees_first(self, person: Person) -> bool:
        """Say whether this referee's next duty comes before their own next match."""
        steps, duty = self.of_person.get(person), self.duties[person][0]
        return not steps or steps[0].cue is Cue.DONE or duty.is_called or duty.moment < _moment(steps[0], self.now)


def what_next(event: Event, now: datetime) -> WhatNext:
    over = unreported(event, now)
    waiting = queue(event, now, without=over)
    can_play = set() if event.floor.count else playable(event, now, over)
    calls = Calls(waiting, can_play, waits(event, waiting, now), over, on_the_track(event, over))
    of_competition = {each: _Guide(event, each, calls, now).everyone() for each in event.competitions}
    everyone = sorted((each for own in of_competition.values() for each in own), key=lambda each: _urgency(each, now))
    if duties := by_person(duties_to_come(event, waiting, over, now)):
        for each in everyone:
            each.duty = _first_duty(each.player, duties)
    of_person: dict[Person, list[Next]] = {}
    for each in everyone:
        for person in each.player.people:
            of_person.setdefault(person, []).append(each)
    return WhatNext(of_person, of_competition, everyone, calls, duties, now)


def _first_duty(player: Player, duties: dict[Person, list[Duty]]) -> Duty | None:
    firsts = (duties[person][0] for person in player.people if person in duties)
    return min(firsts, key=lambda each: each.moment, default=None)


def _may_go_on(step: Next) -> bool:
    return step.cue in (Cue.IDLE, Cue.DONE) and step.row.status not in _GOES_TO_NO_CUP


def _urgency(step: Next, now: datetime) -> tuple[object, ...]:
    # At the end of the day, a place in a cup says more than one in the pools before it.
    is_left_behind = step.cue is Cue.DONE and step.competition.settings.players_from is None
    return _moment(step, now), step.cue.value, step.row.status is not Status.WINNER, is_left_behind


def _moment(step: Next, now: datetime) -> datetime:
    """Put first a started match, then what has a time today, then what may come at any moment, then other days."""
    if step.match and step.match.started:
        return datetime.min
    if step.cue in _AT_ONCE:
        return now
    if step.wait and step.cue is Cue.QUEUED:
        return step.wait.about or now
    if step.planned and step.cue is not Cue.REPORT:
        return max(step.planned.moment(now.date()), now)
    return datetime.max if step.cue in _ANOTHER_DAY else datetime.combine(now.date(), time.max)


class _Guide:
    """A guide works out what comes next in one competition."""

    def __init__(self, event: Event, competition: Competition, calls: Calls, now: datetime) -> None:
        self._floor, self._competition, self._calls, self._now = event.floor, competition, calls, now
        self._is_over = bool(competition.closed_at) or competition.is_complete
        phase = None if self._is_over else competition.playing
        format_ = FORMATS[phase.setup.format] if phase else None
        # Where tables are managed, the queue says who plays when.
        self._is_self_arranged = bool(format_ and format_.is_self_arranged and not event.floor.count)
        self._in_reach = format_.may_challenge(phase) if format_ else {}
        self._sure = sure_seats(competition) if phase else {}
        self._sure_seat_of = {player: seat for seat, player in self._sure.items()}
        self._waiting = {each.match: each for each in calls.queue if each.competition is competition}
        self._on_deck = [each.match for each in calls.track[1:]]
        self._onward = onward(event, competition)
        self._wanted = self._wanted_by_the_queue()
        self._resting: dict[int, list[Player]] = {}
        if phase and phase.pairs_rounds_ahead:
            rounds = {each.round for each in phase.matches if each.is_to_come and each not in calls.unreported}
            self._resting = {number: phase.resting(number) for number in sorted(rounds)}

    def _wanted_by_the_queue(self) -> dict[Player, Match]:
        """Give each player the match that is called, or else is next for a table, or else has waited longest."""
        own = self._waiting.values()
        longest = () if self._competition.plans else reversed(own)
        ranked = [*longest, *(each for each in own if each.is_next), *(each for each in own if each.table)]
        return {player: each.match for each in ranked for player in each.match.players}

    def everyone(self) -> list[Next]:
        rows = placings(self._competition, when_of(self._now))
        there = {row.player for row in rows if row.status in _MAY_PLAY}
        steps = [Next(self._competition, row.player, row, Cue.DONE) for row in rows]
        for step in steps:
            if not self._is_over:
                self._direct(step, there)
            if step.player in self._onward and _may_go_on(step):
                step.cue, step.onward = Cue.IDLE, self._onward[step.player]
        return steps

    def _direct(self, step: Next, there: set[Player]) -> None:
        """Fill in the step of a player whose competition is still being played."""
        competition, player, over = self._competition, step.player, self._calls.unreported
        own = [match for match in competition.matches_of(player) if match.is_to_come]
        step.unreported = tuple(match for match in own if match in over) if over else ()
        # Someone who has withdrawn may still finish the match that they are in.
        if started := next((match for match in own if match.started), None):
            self._seat(step, started, started.seat_of(player))
            step.cue, step.planned = Cue.PLAY, None
            return
        if player not in there:
            step.cue = Cue.DONE if step.row.status in _DONE else Cue.IDLE
            return
        if seat := self._coming_seat(step):
            self._seat(step, *seat)
            self._cue(step, seat[0], own)
        else:
            step.cue = Cue.IDLE
            step.may_challenge = tuple(each for each in self._in_reach.get(player, ()) if each in there)
        if self._resting and step.cue is not Cue.CALLED:
            coming = None if step.cue is Cue.REPORT else step.match
            if missed := self._first_missed(player, coming):
                step.cue, step.sits_out, step.match = Cue.SIT_OUT, missed, coming

    def _coming_seat(self, step: Next) -> tuple[Match, int] | None:
        """Find the match that the player goes to next, or else the one that they have yet to report, and their seat."""
        player = step.player
        if match := self._wanted.get(player) or coming_match(self._competition, player, self._calls.unreported):
            return match, match.seat_of(player)
        if player in self._sure_seat_of:
            return self._sure_seat_of[player]
        if step.unreported and not self._in_reach.get(player):
            return step.unreported[-1], step.unreported[-1].seat_of(player)
        return None

    def _seat(self, step: Next, match: Match, seat: int) -> None:
        step.match, step.seat, step.planned = match, seat, self._competition.planned(match)
        step.table = match.table if match.started else self._floor.meant_for(self._competition, match)
        step.against = tuple(
            self._sure.get((match, side)) or label(match, side) if isinstance(other, Empty) else other
            for side, other in enumerate(match.seats)
            if side != seat
        )

    def _cue(self, step: Next, match: Match, own: list[Match]) -> None:
        waiting, wait, planned = self._waiting.get(match), self._calls.waits.get(match), step.planned
        if match in self._calls.unreported:
            step.cue, step.table, step.unreported = Cue.REPORT, None, step.unreported or (match,)
        elif match in self._calls.playable and (planned or not self._is_self_arranged):
            step.cue = Cue.PLAY
        elif match in self._on_deck:
            step.cue = Cue.CALLED
        elif waiting and waiting.table:
            step.cue, step.table = Cue.CALLED, waiting.table
        elif planned and planned.time is not None and planned.moment(self._now.date()) <= self._now:
            step.cue = Cue.DUE
        elif wait:
            step.cue, step.wait = Cue.QUEUED, wait
        elif planned:
            step.cue = Cue.PLANNED
        elif self._is_self_arranged:
            others = (side for each in own if each not in step.unreported for side in each.opponents(step.player))
            step.cue, step.to_play = Cue.ARRANGE, tuple(dict.fromkeys(others))
        else:
            step.cue, step.obstacle = Cue.WAIT, (waiting and waiting.remark) or ""

    def _first_missed(self, player: Player, match: Match | None) -> int | None:
        """Find the first round that they sit out between their last match and this one, if it is still to be played."""
        theirs = self._competition.matches_of(player)
        last = max((each.round for each in theirs if each.outcome or each in self._calls.unreported), default=0)
        between = (each for each in self._resting if each > last and (not match or each < match.round))
        return next((each for each in between if player in self._resting[each]), None)
