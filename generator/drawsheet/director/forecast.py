"""The event's end is estimated as the median of seeded play-outs on the tables there are."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from heapq import heappop, heappush
from itertools import count
from math import exp, log
from random import Random
from statistics import median, pstdev

from drawsheet.director import clock
from drawsheet.director.hall import Hall
from drawsheet.director.unreported import unreported
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import Running
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.paired import Paired
from drawsheet.model.entries import DrawLine, Ruling, Which
from drawsheet.model.line import Line
from drawsheet.model.match import Match, State
from drawsheet.model.outcome import Duel, Finish, Finishes, Outcome
from drawsheet.model.people import Person
from drawsheet.model.problems import Refusal

# A big event gets fewer play-outs, since each costs more and its luck evens out.
_MOST_PLAY_OUTS, _STEPS_IN_ALL = 15, 2000
# With so many matches to come, luck moves the end by a few per cent at most, and one play-out will do.
_ENOUGH_FOR_ONE = 500
# Beyond this a forecast would keep the laptop busy for longer than it is worth.
_MOST_MATCHES, _MOST_LINES = 1500, 6000
_USUAL_SPREAD, _WIDEST_SPREAD, _ENOUGH_FOR_A_SPREAD = 0.25, 0.6, 5
_MOST_STEPS, _STEPS_BETWEEN_PAUSES = 4 * _MOST_MATCHES, 10
# A running match gets the first of so many lengths that it has not outlasted yet, or else ends shortly.
_LENGTHS_TRIED, _SHORTLY = 20, timedelta(minutes=3)
_IMAGINED = Line(0, "")


def estimated_end(
    fresh: Callable[[], Event], now: datetime, pause: Callable[[], None] = lambda: None
) -> datetime | None:
    """`fresh` replays the file anew, since each play-out uses its event up. `pause` is called every few steps."""
    event = fresh()
    matches = sum(each.most_matches() for each in event.competitions)
    lines = len(event.history) + len(event.problems)
    if not event.is_timed or matches > _MOST_MATCHES or lines > _MOST_LINES:
        return None
    to_come = sum(match.is_to_come for each in event.competitions if not each.closed_at for match in each.matches)
    fewest = 1 if to_come >= _ENOUGH_FOR_ONE else 2
    play_outs = max(fewest, min(_MOST_PLAY_OUTS, _STEPS_IN_ALL // (1 + max(matches, lines // 2))))
    timed = list(clock.timed_matches(event, now))
    ratios = [log(each.took / each.planned) for each in timed]
    spread = min(pstdev(ratios), _WIDEST_SPREAD) if len(ratios) >= _ENOUGH_FOR_A_SPREAD else _USUAL_SPREAD
    # The plan counts as one match's worth of evidence.
    pace = (1 + sum(each.took / each.planned for each in timed)) / (1 + len(timed))
    events = (fresh() if seed else event for seed in range(play_outs))
    ends = [_PlayOut(each, now, Random(seed), pace, spread).end(pause) for seed, each in enumerate(events)]
    left = [end - now for end in ends if end]
    if 2 * len(left) <= play_outs:
        return None
    return now + timedelta(seconds=median(each.total_seconds() for each in left))


_Ready = tuple[datetime, int, Competition, Match]
"""Ready matches are ordered by when their players were all free, and then by when they became ready."""


class _PlayOut:
    def __init__(self, event: Event, now: datetime, lots: Random, pace: float, spread: float) -> None:
        self._event, self._now, self._lots, self._pace, self._spread = event, now, lots, pace, spread
        self._hall, self._began = Hall(event, now), now
        self._unreported = unreported(event, now)
        self._people: dict[Match, list[Person]] = {}
        """Each match that has been ready has these people in it."""
        self._queue: list[_Ready] = []
        self._waiting_for: dict[Person, list[_Ready]] = defaultdict(list)
        """These matches stay out of the queue until a person is free, so that none is looked at in vain."""
        self._endings: list[tuple[datetime, int, Competition | None, Match | None]] = []
        self._order = count()
        self._awaited: dict[datetime, list[_Ready]] = {}
        """These matches stay out of the queue until a given moment."""
        self._unfinished: dict[Competition, int] = defaultdict(int)
        for competition in event.competitions:
            # Those who are away are taken to come back.
            competition.attendance.absent.clear()

    def end(self, pause: Callable[[], None]) -> datetime | None:
        for competition, match in self._event.floor.running:
            so_far = clock.played_for(match, self._now) or timedelta()
            lengths = (self._length(competition, match) for _ in range(_LENGTHS_TRIED))
            whole = next((each for each in lengths if each > so_far), so_far + _SHORTLY)
            self._enlist(competition, match)
            self._occupy(competition, match, self._now + whole - so_far)
        for competition in self._event.competitions:
            self._look_over(competition)
        for step in range(_MOST_STEPS):
            self._start_what_can()
            if not self._endings:
                is_over = self._event.is_over or all(each.is_due_to_close for each in self._event.competitions)
                return self._now if is_over else None
            self._now, _, owner, ended = heappop(self._endings)
            if owner and ended:
                self._finish(owner, ended)
            for ready in self._awaited.pop(self._now, ()):
                heappush(self._queue, ready)
            if not step % _STEPS_BETWEEN_PAUSES:
                pause()
        return None

    def _length(self, competition: Competition, match: Match) -> timedelta:
        chance = exp(self._lots.gauss(-(self._spread**2) / 2, self._spread))
        return competition.expected_length(match) * self._pace * chance

    def _wake_at(self, moment: datetime, ready: _Ready | None = None) -> None:
        """A match that is postponed until further notice never wakes, and so there is no estimate."""
        if moment not in self._awaited and moment < datetime.max:
            heappush(self._endings, (moment, next(self._order), None, None))
        self._awaited.setdefault(moment, []).extend(filter(None, [ready]))

    def _look_over(self, competition: Competition) -> None:
        """Settle ties and make the draw, quickly and by chance, and queue all that is ready."""
        self._rule_for_cup(competition)
        phase = competition.playing
        if not phase or competition.closed_at:
            return
        is_idle = not self._unfinished[competition] and not any(each.is_playable for each in phase.matches)
        if phase in competition.opened and is_idle and (ties := phase.undecided()):
            phase.apply(Ruling(tuple(self._lots.sample(ties[0], len(ties[0])))), _IMAGINED)
        elif phase in competition.opened and phase.round_to_seat:
            phase.seat_anyhow()
        elif phase not in competition.opened:
            if phase.needs_draw:
                drawn = FORMATS[phase.setup.format].propose(phase, Occasion(self._lots, self._now))
                phase.draw([each.entry for each in drawn if isinstance(each.entry, DrawLine)])
            competition.open(phase, _IMAGINED)
        else:
            self._add(competition, [*phase.matches, *self._paired(phase)])
            return
        self._event.settle(competition, _IMAGINED)
        self._look_over(competition)

    def _rule_for_cup(self, competition: Competition) -> None:
        cup = None if competition.playing else self._event.follower(competition)
        while cup and (tied := cup.undecided):
            cup.source.opened[0].apply(Ruling(tuple(self._lots.sample(tied, len(tied)))), _IMAGINED)
            self._event.settle(cup.source, _IMAGINED)

    def _paired(self, phase: Phase) -> list[Match]:
        made = []
        if isinstance(phase, Paired):
            for sides in phase.any_pairs():
                with suppress(Refusal):
                    made.append(phase.pairing(Which(None, sides), by_result=False))
                    phase.add(made[-1], _IMAGINED)
        return made

    def _add(self, competition: Competition, matches: Iterable[Match]) -> None:
        for match in matches:
            if match not in self._people and match.state is State.READY:
                self._enlist(competition, match)
                heappush(self._queue, (self._freed(match), next(self._order), competition, match))

    def _enlist(self, competition: Competition, match: Match) -> None:
        self._people[match] = match.people
        self._unfinished[competition] += 1

    def _start_what_can(self) -> None:
        if self._queue and (pause := clock.break_during(self._event, self._now, self._now)):
            self._wake_at(pause[1])
            return
        hall, has_tables, passed_over = self._hall, self._event.floor.count, []
        while self._queue and (hall.free_tables or not has_tables):
            _, _, competition, match = ready = heappop(self._queue)
            if busy := next((person for person in self._people[match] if person in hall.busy), None):
                self._waiting_for[busy].append(ready)
            elif match in self._unreported:
                # It has been played already, and so takes no more time and no table.
                match.started, match.table = _IMAGINED, None
                self._occupy(competition, match, self._now)
            elif (since := self._freed(match)) != ready[0]:
                heappush(self._queue, (since, *ready[1:]))
            elif (due := self._due(competition, match)) > self._now:
                self._wake_at(due, ready)
            elif (table := hall.table_for(competition, match)) or not has_tables:
                match.started, match.table = _IMAGINED, table
                self._occupy(competition, match, self._now + self._length(competition, match))
            else:
                passed_over.append(ready)
        for ready in passed_over:
            heappush(self._queue, ready)

    def _due(self, competition: Competition, match: Match) -> datetime:
        return max(self._hall.may_start_at(competition, self._people[match]), self._hall.due_at(competition, match))

    def _freed(self, match: Match) -> datetime:
        return max(self._began, *(self._hall.freed_at.get(person, self._began) for person in self._people[match]))

    def _occupy(self, competition: Competition, match: Match, until: datetime) -> None:
        self._hall.begin(Running(competition, match), self._people[match], match.table)
        heappush(self._endings, (until, next(self._order), competition, match))

    def _finish(self, competition: Competition, match: Match) -> None:
        self._hall.end(self._people[match], match.table, self._now)
        for ready in (each for person in self._people[match] for each in self._waiting_for.pop(person, ())):
            heappush(self._queue, (self._now, *ready[1:]))
        self._unfinished[competition] -= 1
        phase, walkovers = competition.phase_of(match), len(self._event.history)
        touched = [*phase.record(match, self._by_chance(phase, match), _IMAGINED)] if match.is_playable else []
        self._event.settle(competition, _IMAGINED, touched)
        self._add(competition, [*touched, *self._paired(phase)])
        if not self._unfinished[competition] or len(self._event.history) > walkovers:
            for each in self._event.competitions:
                if each is competition or not each.has_opened:
                    self._look_over(each)

    def _by_chance(self, phase: Phase, match: Match) -> Outcome:
        order = tuple(self._lots.sample(match.sides, len(match.sides)))
        if match.is_two_sided:
            return Duel(match.seats.index(order[0]))
        finishes = (Finish(None, "dns" if each in phase.setup.attendance.withdrawn else "") for each in order)
        return phase.accept(match, Which(None, order), Finishes(None, tuple(finishes)))
