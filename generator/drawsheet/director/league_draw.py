"""The divisions are drawn together, so that teams of one ground get opposite home weeks and still alternate."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from random import Random

from drawsheet.director import proposals
from drawsheet.director.league import leg_length, week_of_round
from drawsheet.director.league_nights import Nights
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats.berger import berger, with_grounds_apart
from drawsheet.formats.options import HOME_AND_AWAY
from drawsheet.formats.terms import Proposal
from drawsheet.model.entries import Pool
from drawsheet.model.sides import Player
from drawsheet.model.text import fold

_STEPS_FOR_EACH_TEAM, _LONGEST_CHAIN, _MOST_TRIED = 25, 40, 12


def draws(event: Event, now: datetime) -> dict[Competition, list[Proposal]]:
    """Propose every draw that is still to be written. Only the order within a league's pools differs from the usual."""
    drawn = {each: proposals.draw(event, each, now) for each in event.competitions if not each.closed_at}
    pools = [
        (competition, each.entry)
        for competition, own in drawn.items()
        if competition.settings.every and competition.playing and competition.playing.settings[HOME_AND_AWAY]
        for each in own
        if isinstance(each.entry, Pool)
    ]
    if not pools:
        return drawn
    best = _Search(event, pools, 0, now)
    if best.clashes and len(legs := {leg_length(len(pool.seats)) for _, pool in pools}) > 1:
        best = min(best, _Search(event, pools, max(legs), now), key=lambda each: each.clashes)
    reordered: dict[Competition, list[Proposal]] = defaultdict(list)
    for (competition, pool), order in zip(pools, best.orders, strict=True):
        reordered[competition].append(proposals.proposal(event, competition, replace(pool, seats=tuple(order))))
    return drawn | reordered


def _ground(team: Player) -> str:
    return fold(team.details.get("home", ""))


def _home_days(teams: list[Player], nights: Nights, longest_leg: int) -> Iterator[tuple[Player, date]]:
    """Give the host and the day of each match of a pool that is listed in this order, over two legs."""
    seated, rounds = with_grounds_apart(teams), berger(len(teams))
    for leg in (0, 1):
        for number, pairs in enumerate(rounds, 1 + leg * len(rounds)):
            day = nights.day(week_of_round(number, len(rounds), longest_leg))
            yield from ((seated[pair[leg]], day) for pair in pairs)


class _Search:
    """A team whose ground is booked twice changes places with another of its pool, until none is or time is up."""

    def __init__(self, event: Event, pools: list[tuple[Competition, Pool]], longest_leg: int, now: datetime) -> None:
        self._orders = [[*pool.seats] for _, pool in pools]
        self._home: dict[Player, set[date]] = defaultdict(set)
        at: dict[str, list[Player]] = defaultdict(list)
        self._movable: dict[Player, tuple[list[Player], list[Player]]] = {}
        """Each of these teams stands in this order, and may change places with these teams."""
        for (competition, _), order in zip(pools, self._orders, strict=True):
            for team, day in _home_days(order, Nights(event, competition, now), longest_leg):
                self._home[team].add(day)
            for team in filter(_ground, order):
                at[_ground(team)].append(team)
            # The rules themselves seat two teams of one pool who share a ground.
            grounds = Counter(map(_ground, order))
            free = [team for team in order if not _ground(team) or grounds[_ground(team)] == 1]
            self._movable |= dict.fromkeys(free if free[1:] else (), (order, free))
        # No draw can help a ground of three teams.
        self._mate = {team: mate for own in at.values() if len(own) == 2 for team, mate in (own, own[::-1])}
        self.clashes = sum(map(self._clashes_of, self._mate)) // 2
        self.orders = [[*order] for order in self._orders]
        self._improve(Random(0))

    def _clashes_of(self, team: Player) -> int:
        return len(self._home[team] & self._home[self._mate[team]]) if team in self._mate else 0

    def _improve(self, lots: Random) -> None:
        clashes, steps = self.clashes, _STEPS_FOR_EACH_TEAM * len(self._mate)
        sharing = [team for team in self._mate if team in self._movable]
        while steps > 0 and (clashing := [*filter(self._clashes_of, sharing)]):
            team: Player | None = lots.choice(clashing)
            for _ in range(_LONGEST_CHAIN):
                if not (team and team in self._movable and self._clashes_of(team)):
                    break
                order, free = self._movable[team]
                others = [each for each in lots.sample(free, min(len(free), _MOST_TRIED)) if each is not team]
                other = min(others, key=partial(self._if_swapped, team))
                clashes += self._if_swapped(team, other)[1]
                self._swap_days(team, other)
                first, second = order.index(team), order.index(other)
                order[first], order[second] = other, team
                if clashes < self.clashes:
                    self.clashes, self.orders = clashes, [[*each] for each in self._orders]
                # The team got its best place at the other's cost, whose mate must now follow suit.
                team, steps = self._mate.get(other), steps - 1

    def _swap_days(self, team: Player, other: Player) -> None:
        self._home[team], self._home[other] = self._home[other], self._home[team]

    def _if_swapped(self, team: Player, other: Player) -> tuple[int, int]:
        """Give the clashes that the team would be left with, and by how many all clashes would grow."""
        before = self._clashes_of(team) + self._clashes_of(other)
        self._swap_days(team, other)
        own, others = self._clashes_of(team), self._clashes_of(other)
        self._swap_days(team, other)
        return own, own + others - before
