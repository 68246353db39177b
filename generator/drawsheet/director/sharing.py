"""`timetable` shares the refereeing of its matches out as evenly as their times allow."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from drawsheet.director.referees import Candidates, has_referees, is_taken_by_a_loser
from drawsheet.director.timetable import running_until
from drawsheet.engine.applying.plans import feeders, to_be_played
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.entries import Plan, Referee, Which
from drawsheet.model.match import NOT_KNOWN, Match
from drawsheet.model.people import Person
from drawsheet.model.sides import Player
from drawsheet.model.values import Planned

_People = frozenset[Person]
"""A referee is known by their people, who are the same in every competition."""


class Slot(NamedTuple):
    competition: Competition
    match: Match
    start: datetime
    end: datetime
    table: int | None


def duty_entry(competition: Competition, match: Match, referee: Player | None) -> Referee:
    return Referee(Which(match.number), referee, competition.settings.referees.word)


def share_duties(
    event: Event, plans: list[tuple[Competition, Plan]], now: datetime
) -> list[tuple[Competition, Referee]]:
    """Make an entry for each match whose referee should change, once these plans are written."""
    if not has_referees(event):
        return []
    slots = _slots(event, plans, now)
    chosen = _Sharing(event, slots).chosen()
    return [
        (each.competition, duty_entry(each.competition, each.match, chosen.get(each)))
        for each in slots
        if chosen.get(each) is not event.rota.of(each.competition, each.match)
    ]


def _slots(event: Event, plans: list[tuple[Competition, Plan]], now: datetime) -> list[Slot]:
    """List the running matches and then the planned ones, in order of time."""
    timed = {(competition, match): planned for competition, match, planned in to_be_played(event) if not match.started}
    for competition, plan in plans:
        if match := competition.match(plan.match.number or 0):
            timed[competition, match] = Planned(plan.day, plan.time, plan.table)
    slots = [Slot(*each, datetime.min, running_until(*each, now), each.match.table) for each in event.floor.running]
    for (competition, match), planned in timed.items():
        if planned.time is not None:
            start = planned.moment(now.date())
            slots.append(Slot(competition, match, start, start + competition.slot(match), planned.table))
    return sorted(slots, key=lambda each: (each.start, each.table or 0))


class _Diary:
    """The diary holds the times at which each person plays, may come to play, or referees."""

    def __init__(self, playing: Iterable[tuple[Person, Slot]]) -> None:
        self._times: dict[Person, list[tuple[datetime, datetime]]] = defaultdict(list)
        for person, slot in playing:
            own = self._times[person]
            # Someone may come to play in either of two matches that overlap.
            start, end = own.pop() if own and slot.start < own[-1][1] else (slot.start, slot.end)
            own.append((start, max(end, slot.end)))

    def is_free(self, people: _People, slot: Slot) -> bool:
        for times in map(self._times.__getitem__, people):
            if (begun := bisect_left(times, (slot.end,))) and times[begun - 1][1] > slot.start:
                return False
        return True

    def book(self, people: _People, slot: Slot) -> None:
        for person in people:
            insort(self._times[person], (slot.start, slot.end))

    def release(self, people: _People, slot: Slot) -> None:
        for person in people:
            self._times[person].remove((slot.start, slot.end))


def _may_play(event: Event, slots: list[Slot]) -> Iterator[tuple[Person, Slot]]:
    """Pair each slot with its players, and with everyone who could still come to have a seat in it."""
    possible: dict[Match, set[Person]] = {}
    for slot in slots:
        match, people = slot.match, event.rota.taken_by(slot.match.players)
        if NOT_KNOWN in match.seats:
            sources = [each for each in feeders(match) if not each.outcome]
            if len(sources) >= match.seats.count(NOT_KNOWN) and all(each in possible for each in sources):
                people.update(*(possible[each] for each in sources))
            else:
                follower = event.follower(slot.competition)
                entered = (*slot.competition.roster, *(follower.source.roster if follower else ()))
                people.update(event.rota.taken_by(entered))
        possible[match] = people
        yield from ((person, slot) for person in people)


class _Sharing:
    """Each duty goes to the free referee with the fewest, and is then passed on while that evens the counts."""

    def __init__(self, event: Event, slots: list[Slot]) -> None:
        self._event, self._slots, self._candidates = event, slots, Candidates(event)
        self._diary = _Diary(_may_play(event, slots))
        planned = {each.match for each in slots}
        others = (each for _, match, each in event.rota.duties(event.competitions) if match not in planned)
        self._count = Counter(frozenset(each.people) for each in others)
        self._kept: dict[Slot, Player] = {}
        self._could: dict[Slot, dict[_People, Player]] = {}
        """These referees could take each slot that is shared out, if they are free."""
        self._given: dict[_People, dict[Slot, None]] = defaultdict(dict)

    def chosen(self) -> dict[Slot, Player]:
        # A duty that was written by hand, or has been printed, stays wherever it is still possible.
        for slot in self._slots:
            if referee := self._event.rota.of(slot.competition, slot.match):
                self._keep(slot, referee)
        last_on: dict[int | None, Slot] = {}
        for slot in self._slots:
            if not (slot in self._kept or slot.match.started):
                self._share(slot, last_on.get(slot.table) if slot.table else None)
            last_on[slot.table] = slot
        while any(map(self._pass_one_on, sorted(set(self._count.values()), reverse=True))):
            pass
        return self._kept | {slot: self._could[slot][people] for people, own in self._given.items() for slot in own}

    def _keep(self, slot: Slot, referee: Player) -> bool:
        """Give the duty to this referee for good, and say whether that was possible. A running match keeps its own."""
        people = frozenset(referee.people)
        if self._diary.is_free(people, slot) and not self._candidates.is_away(referee, slot.start):
            self._diary.book(people, slot)
            self._count[people] += 1
        elif not slot.match.started:
            return False
        self._kept[slot] = referee
        return True

    def _share(self, slot: Slot, before: Slot | None) -> None:
        competition, match, candidates = slot.competition, slot.match, self._candidates
        if competition.settings.referees.are_players and NOT_KNOWN in match.seats:
            return
        # While the match before it on its table is open, the choice is left to `go`, which will know who lost.
        if is_taken_by_a_loser(competition, match) and (
            before or any(self._keep(slot, each) for each in candidates.last_losers(slot.table))
        ):
            return
        there = (each for each in candidates.of(competition, match) if not candidates.is_away(each, slot.start))
        self._could[slot] = {frozenset(each.people): each for each in there}
        free = (people for people in self._could[slot] if self._diary.is_free(people, slot))
        if people := min(free, key=self._count.__getitem__, default=None):
            self._give(slot, people)

    def _give(self, slot: Slot, people: _People) -> None:
        self._diary.book(people, slot)
        self._given[people][slot] = None
        self._count[people] += 1

    def _pass_one_on(self, many: int) -> bool:
        """Move a duty from someone with so many to someone with two fewer, by way of others if need be."""
        came: dict[_People, tuple[_People, Slot] | None] = {
            people: None for people in self._given if self._count[people] == many
        }
        to_ask = deque(came)
        while to_ask:
            giver = to_ask.popleft()
            for slot in self._given[giver]:
                for taker in self._could[slot]:
                    if taker in came or not self._diary.is_free(taker, slot):
                        continue
                    came[taker] = (giver, slot)
                    if self._count[taker] <= many - 2:
                        return self._move_along(came, taker)
                    to_ask.append(taker)
        return False

    def _move_along(self, came: dict[_People, tuple[_People, Slot] | None], taker: _People) -> bool:
        """Make the chain of moves. It breaks off if two pairs in it share a person, who is then no longer free."""
        while step := came[taker]:
            giver, slot = step
            if not self._diary.is_free(taker, slot):
                return False
            self._diary.release(giver, slot)
            del self._given[giver][slot]
            self._count[giver] -= 1
            self._give(slot, taker)
            taker = giver
        return True
