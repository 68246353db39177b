"""Swiss pairings: the whole round at once, looking ahead so that later rounds need no rematch."""

from collections import Counter
from itertools import combinations

from drawsheet.formats.matching import Pairs, can_play, cheapest, every_pairing, without
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.swiss.rules import Swiss
from drawsheet.formats.terms import Suggestion
from drawsheet.model.entries import Bye, Pair, Which
from drawsheet.model.sides import Player
from drawsheet.model.values import when_of
from drawsheet.ranking.levels import places_of

_SEARCHED_WHOLE = 12
_FIRST_BAND = 5
# What a pairing is judged by, least first. Each is worth more than any amount of those before it.
_HALVES, _CLUBS, _SIDES, _POINTS, _BYE_HIGH, _SECOND_BYE, _REMATCH = (1 << bits for bits in (0, 26, 38, 54, 80, 93, 94))


def propose(phase: Swiss, occasion: Occasion) -> list[Suggestion]:
    free = phase.present(when_of(occasion.now))
    if len(free) < 2:
        return []
    field = _Field(phase, occasion.lots.sample(free, len(free)) if phase.setup.is_by_lot else free)
    pairs = field.best()
    entries: list[Suggestion] = []
    for board, (first, second) in enumerate(pair for pair in pairs if field.bye not in pair):
        which = Which(phase.highest_number + 1 + board, field.sides(first, second, board))
        entries.append(
            Suggestion(Pair(which), "a rematch, which cannot be avoided" if field.is_repeat(first, second) else None)
        )
    for first, second in (pair for pair in pairs if field.bye in pair):
        bye = Bye(field.players[first])
        remark = "a second bye, which cannot be avoided" if field.is_repeat(first, second) else None
        entries.append(Suggestion(Bye(bye.player, None, phase.round) if phase.is_last_rounds_bye(bye) else bye, remark))
    return entries


class _Field:
    """The free players from the top of the table down, then a stand-in for the bye if they are odd."""

    def __init__(self, phase: Swiss, free: list[Player]) -> None:
        self._phase = phase
        points = phase.ranking(with_tiebreaks=False).points
        self.players = sorted(free, key=lambda player: -points[player])
        self.bye = len(free) if len(free) % 2 else None
        self._size = len(free) + len(free) % 2
        best, worst = points[self.players[0]], points[self.players[-1]]
        self._points = [round(120 * (points[player] - worst) / (best - worst or 1)) for player in self.players]
        self._met = {each: {seat for match in phase.matches_of(each) for seat in match.seats} for each in phase.seeds}
        self._had_bye = Counter(
            player
            for byes in phase.byes.values()
            for player, bye in byes.items()
            if bye.points is None or phase.scoring.bye(bye.points).share == 1
        )
        self._fewest_byes = min(self._had_bye[player] for player in free)
        self._extra_bye = _SECOND_BYE
        places = places_of(phase.ranking().levels) if self.bye else {}
        upwards = sorted(self.players, key=lambda player: places.get(player, 0))[::-1]
        self._height = {player: height for height, player in enumerate(upwards)}
        self._leaning = [self._leaning_of(player) for player in self.players]
        self._clubs = [player.clubs if phase.setup.competition.keep_apart else frozenset() for player in self.players]
        self._opposite = self._opposites([points[player] for player in self.players])

    def _leaning_of(self, player: Player) -> int:
        """Above zero for someone who has been named first more often, or last."""
        sides = [1 if match.seats[0] is player else -1 for match in self._phase.matches_of(player)]
        return max(-15, min(15, 2 * sum(sides) + sum(sides[-1:])))

    def _opposites(self, points: list[object]) -> list[int]:
        """Top half against bottom half in each score group, an odd group taking the top of the next."""
        opposite = list(range(len(points)))
        start, even = 0, len(points) - len(points) % 2
        while start < even:
            end = start + 2
            while end < even and points[end] == points[end - 1]:
                end += 2
            half = (end - start) // 2
            opposite[start:end] = [*range(start + half, end), *range(start, start + half)]
            start = end
        return opposite

    def is_repeat(self, first: int, second: int) -> bool:
        if second == self.bye:
            return self.players[first] in self._had_bye
        return self.players[second] in self._met[self.players[first]]

    def sides(self, first: int, second: int, board: int) -> tuple[Player, Player]:
        swaps = (self._leaning[first], board % 2) > (self._leaning[second], 0)
        return (self.players[second], self.players[first]) if swaps else (self.players[first], self.players[second])

    def _cost(self, first: int, second: int) -> int:
        if second == self.bye:
            player = self.players[first]
            return (self._had_bye[player] > self._fewest_byes) * self._extra_bye + self._height[player] * _BYE_HIGH
        one, other = self._leaning[first], self._leaning[second]
        return (
            self.is_repeat(first, second) * _REMATCH
            + (self._points[first] - self._points[second]) ** 2 * _POINTS
            + (min(abs(one), abs(other)) if one * other > 0 else 0) * _SIDES
            + (not self._clubs[first].isdisjoint(self._clubs[second])) * _CLUBS
            + (abs(self._opposite[first] - second) + abs(self._opposite[second] - first)) * _HALVES
        )

    def best(self) -> Pairs:
        pairs = self._cheapest(set())
        if self.bye and any(self.is_repeat(*pair) for pair in pairs) and self._phase.round > len(self.players):
            # Everyone has met everyone, so a rematch more or less matters less than a fair share of byes.
            self._extra_bye = _REMATCH << 12
            return self._cheapest(set())
        rounds_after = self._phase.last_round - self._phase.round
        if not rounds_after or any(self.is_repeat(*pair) for pair in pairs):
            return pairs
        if not all(map(self._phase.is_in, self._phase.seeds)):
            return pairs
        if len(self._phase.seeds) <= _SEARCHED_WHOLE:
            return self._keeping_all_rounds_open(pairs, rounds_after)
        alternatives = (self._cheapest({pair}) for pair in reversed(pairs))
        if self._next_round_is_possible(pairs):
            return pairs
        clean = (each for each in alternatives if not any(self.is_repeat(*pair) for pair in each))
        return next(filter(self._next_round_is_possible, clean), pairs)

    def _cheapest(self, ruled_out: set[tuple[int, int]]) -> Pairs:
        """A big field considers only near neighbours at first, and more of them if that does not work out."""
        band, count = _FIRST_BAND, len(self.players)
        while True:
            is_whole = 4 * band >= count or count <= 48
            edges = set(combinations(range(self._size), 2)) if is_whole else self._near(band)
            pairs = cheapest(self._size, sorted(edges - ruled_out), self._cost)
            if is_whole or (2 * len(pairs) == self._size and not any(self.is_repeat(*pair) for pair in pairs)):
                return pairs
            band *= 3

    def _near(self, band: int) -> set[tuple[int, int]]:
        count = len(self.players)
        edges = {(first, count) for first in range(count if self.bye else 0)}
        for first, opposite in enumerate(self._opposite):
            others = (*range(first + 1, first + band + 1), *range(opposite - band, opposite + band + 1))
            edges.update((first, second) for second in others if first < second < count)
        return edges

    def _future(self, pairs: Pairs) -> list[int]:
        """Whom each of the phase's players could still meet after this round, as bits. The last may be the bye."""
        seeds = [*self._phase.seeds]
        index = {player: number for number, player in enumerate(seeds)}
        allowed = [
            (1 << len(seeds))
            - 1
            - sum(1 << index[each] for each in seeds if each is player or each in self._met[player])
            for player in seeds
        ]
        played = [
            (index[self.players[first]], len(seeds) if second == self.bye else index[self.players[second]])
            for first, second in pairs
        ]
        if len(seeds) % 2:
            may_rest = [number for number, player in enumerate(seeds) if player not in self._had_bye]
            for number in may_rest:
                allowed[number] |= 1 << len(seeds)
            allowed.append(sum(1 << number for number in may_rest))
        return without(allowed, [pair for pair in played if pair[1] < len(allowed)])

    def _keeping_all_rounds_open(self, best: Pairs, rounds_after: int) -> Pairs:
        dead_ends: set[tuple[int, ...]] = set()
        rounds_after = min(rounds_after, *(each.bit_count() for each in self._future(best)))
        if can_play(self._future(best), rounds_after, dead_ends):
            return best
        positions = range(self._size)
        clean = [
            sum(1 << other for other in positions if other > one and not self.is_repeat(one, other))
            for one in positions
        ]
        choices = sorted(
            every_pairing(clean, (1 << self._size) - 1), key=lambda pairs: sum(self._cost(*each) for each in pairs)
        )
        for rounds in range(rounds_after, 0, -1):
            if found := next((pairs for pairs in choices if can_play(self._future(pairs), rounds, dead_ends)), None):
                return found
        return best

    def _next_round_is_possible(self, pairs: Pairs) -> bool:
        # While everyone can still meet half of the field, some pairing always exists.
        if 2 * (self._phase.round + 2) <= len(self._phase.seeds) and 2 * (len(self._had_bye) + 2) <= len(
            self._phase.seeds
        ):
            return True
        allowed = self._future(pairs)
        edges = [(one, other) for one, other in combinations(range(len(allowed)), 2) if allowed[one] >> other & 1]
        return 2 * len(cheapest(len(allowed), edges, lambda *_: 0)) == len(allowed)
