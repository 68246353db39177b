"""A social's players are mixed to give them new partners before all else, and then new opponents."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations, product
from math import exp
from random import Random

from drawsheet.formats.social.whist import whist
from drawsheet.model.match import Match
from drawsheet.model.sides import Player

Sides = list[list[Player]]
"""The first side plays the second, the third the fourth, and so on."""

_SAME_PARTNER, _SAME_OPPONENT, _EACH_MEETING = 1000, 6, 2
_TRIES, _FIRST_WARMTH, _LAST_WARMTH = 12_000, 3.0, 0.5


class Meetings:
    """The matches so far set what it would cost to bring two players together again."""

    def __init__(self, matches: Sequence[Match]) -> None:
        self._matches = matches
        self._with: Counter[tuple[Player, Player]] = Counter()
        self._against: Counter[tuple[Player, Player]] = Counter()
        for match in matches:
            for one, other in product(match.sides, repeat=2):
                (self._with if one is other else self._against).update(product(one.players, other.players))

    def _as_partners(self, pair: tuple[Player, Player]) -> int:
        return _SAME_PARTNER * self._with[pair]

    def _as_opponents(self, pair: tuple[Player, Player]) -> int:
        """A second meeting is what most needs avoiding; a third is only somewhat worse."""
        times = self._against[pair]
        return times and _SAME_OPPONENT + _EACH_MEETING * times

    def cost(self, sides: Sides) -> int:
        partners = (pair for side in sides for pair in combinations(side, 2))
        opponents = (pair for one, other in zip(sides[::2], sides[1::2], strict=True) for pair in product(one, other))
        return sum(map(self._as_partners, partners)) + sum(map(self._as_opponents, opponents))

    def repeats(self, sides: Sides) -> int:
        """Count the pairs of partners who have been partners before."""
        return sum(bool(self._with[pair]) for side in sides for pair in combinations(side, 2))

    def next_of_whist(self, players: Sequence[Player]) -> Sides | None:
        """Give the next round of the whist schedule that grows from the first round, if all have kept to it.

        `players` come in seed order, so that each has the same part in the schedule every time.
        """
        rounds, courts, matches = whist(len(players)), len(players) // 4, self._matches
        first = [player for match in matches[:courts] for player in match.players]
        if not rounds or len(matches) % courts or not (len(first) == len({*first} & {*players}) == 4 * courts):
            return None
        resting = [number for number in range(len(players)) if number not in rounds[0]]
        at = dict(zip([*rounds[0], *resting], [*first, *(each for each in players if each not in first)], strict=True))
        schedule = [[[at[one], at[other]] for one, other in zip(each[::2], each[1::2], strict=True)] for each in rounds]
        played = Counter(_match([side.players for side in match.sides]) for match in matches)
        times = [[played[_match(sides[top : top + 2])] for top in range(0, len(sides), 2)] for sides in schedule]
        if sum(map(sum, times)) != len(matches) or any(len(set(each)) > 1 for each in times):
            return None
        if resting[1:]:
            # With several resting, the order of the rounds keeps the rests even, and a second cycle only repeats.
            return next((sides for sides, each in zip(schedule, times, strict=True) if not any(each)), None)
        # After a full cycle the next begins, and not with the round that has just been played.
        latest = _match([side.players for side in matches[-courts].sides])
        due = [sides for sides, each in zip(schedule, times, strict=True) if each == min(times)]
        return min(due, key=lambda sides: (_match(sides[:2]) == latest, self.cost(sides)))

    def mixed(
        self, sides: Sides, bench: list[Player], kind: Callable[[Player], Hashable], may_rest: set[Player], lots: Random
    ) -> Sides:
        """Swap two of a kind at a time, taking a worse round now and then to find a better one (annealing)."""
        players = [*(each for side in sides for each in side), *bench]
        side_at = [number for number, side in enumerate(sides) for _ in side]
        teams = [[index for index, at in enumerate(side_at) if at == number] for number in range(len(sides))]
        as_partner = [[self._as_partners((one, other)) for other in players] for one in players]
        as_opponent = [[self._as_opponents((one, other)) for other in players] for one in players]
        kinds, rests = [*map(kind, players)], [each in may_rest for each in players]
        seated, seats, chance = [*range(len(players))], len(side_at), lots.random

        def cost_at(seat: int) -> int:
            if seat >= seats:
                return 0
            player, total = seated[seat], 0
            for other in teams[side_at[seat]]:
                total += as_partner[player][seated[other]] if other != seat else 0
            for other in teams[side_at[seat] ^ 1]:
                total += as_opponent[player][seated[other]]
            return total

        cost = least = self.cost(sides)
        best = [*seated]
        for step in range(_TRIES):
            if not least:
                break
            one, other = int(chance() * seats), int(chance() * len(players))
            if kinds[seated[one]] != kinds[seated[other]] or (other >= seats and not rests[seated[one]]):
                continue
            before = cost_at(one) + cost_at(other)
            seated[one], seated[other] = seated[other], seated[one]
            change = cost_at(one) + cost_at(other) - before
            if change > 0 and chance() >= exp(-change / (_FIRST_WARMTH * (1 - step / _TRIES) + _LAST_WARMTH)):
                seated[one], seated[other] = seated[other], seated[one]
            elif (cost := cost + change) < least:
                least, best = cost, [*seated]
        return [[players[best[seat]] for seat in team] for team in teams]


def _match(sides: Iterable[Iterable[Player]]) -> frozenset[frozenset[Player]]:
    return frozenset(map(frozenset, sides))
