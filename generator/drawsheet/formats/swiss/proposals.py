"""A Swiss round is paired all at once, looking ahead so that later rounds need no rematch."""

from collections import Counter
from itertools import chain, combinations

from drawsheet.formats.matching import Pairs, can_play, cheapest, every_pairing, without
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.options import BLACK_FIRST
from drawsheet.formats.sides import REMATCH, THIRD_TIME, leaning, streak
from drawsheet.formats.swiss.dutch import BY_HAND, dutch, points_left_out
from drawsheet.formats.swiss.rules import Swiss
from drawsheet.formats.terms import Proposal
from drawsheet.model import limits
from drawsheet.model.entries import Bye, Pair, Which
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.values import when_of
from drawsheet.ranking.levels import places_of

# A field up to the first size has all its later rounds tried, and one up to the second has all its pairs weighed.
_SEARCHED_WHOLE, _MATCHED_WHOLE = 12, 48
# A bigger field begins with so many neighbours of each player. Points are scaled to so many steps from worst to best.
_FIRST_BAND, _STEPS = 5, 120
# What a pairing is judged by, least first. Each is worth more than any amount of those before it.
_HALVES, _CLUBS, _SIDES, _POINTS, _BYE_HIGH, _SECOND_BYE, _REMATCH = (1 << bits for bits in (0, 26, 38, 54, 80, 93, 94))
# Where sides have names, the same one a third time takes the place of a second bye, and the last two move up.
_THIRD_TIME, _ROOM_FOR_THIRDS = _SECOND_BYE, 10
_ABOVE_ALL_REMATCHES = _REMATCH * limits.PLAYERS


def propose(phase: Swiss, occasion: Occasion) -> list[Proposal]:
    free = phase.present(when_of(occasion.now))
    if len(free) < 2:
        return []
    if phase.is_fide:
        return _by_fide(phase, free, occasion.is_quick)
    field = _Field(phase, occasion.lots.sample(free, len(free)) if phase.setup.is_by_lot else free)
    pairs = field.best()
    if 2 * len(pairs) < len(free):
        raise Refusal(f"Round {phase.round} cannot be paired without two who are kept apart.", BY_HAND)
    entries: list[Proposal] = []
    for board, (first, second) in enumerate(pair for pair in pairs if field.bye not in pair):
        which = Which(phase.highest_number + 1 + board, field.sides(first, second, board))
        remark = THIRD_TIME if field.is_third_time(first, second) else None
        remark = REMATCH if field.is_repeat(first, second) else remark
        entries.append(Proposal(Pair(which), remark))
    for first, second in (pair for pair in pairs if field.bye in pair):
        remark = "a second bye, which cannot be avoided" if field.is_repeat(first, second) else None
        entries.append(Proposal(_bye(phase, field.players[first]), remark))
    return entries


def _bye(phase: Swiss, player: Player) -> Bye:
    return Bye(player, None, phase.round if phase.is_last_rounds_bye(Bye(player)) else None)


def _by_fide(phase: Swiss, free: list[Player], is_quick: bool) -> list[Proposal]:
    return [
        Proposal(
            Pair(Which(phase.highest_number + 1 + index, board)) if board[1:] else _bye(phase, board[0]),
            None if index else points_left_out(phase),
        )
        for index, board in enumerate(dutch(phase, free, is_quick))
    ]


class _Field:
    """A field holds the free players from the top of the table down, then a stand-in for the bye if they are odd."""

    def __init__(self, phase: Swiss, free: list[Player]) -> None:
        self._phase = phase
        points = phase.points_for_pairing()
        self.players = sorted(free, key=lambda player: -points[player])
        self.bye = len(free) if len(free) % 2 else None
        self._size = len(free) + len(free) % 2
        best, worst = points[self.players[0]], points[self.players[-1]]
        self._points = [round(_STEPS * (points[player] - worst) / (best - worst or 1)) for player in self.players]
        self._met = {each: {seat for match in phase.matches_of(each) for seat in match.seats} for each in phase.seeds}
        position = {player: index for index, player in enumerate(self.players)}
        self._apart: set[tuple[int, int]] = set()
        for player in phase.named_apart.values():
            for other in phase.kept_from(player) if player in phase.seeds else ():
                self._met[player].add(other)
                if player in position and other in position:
                    self._apart.add((position[player], position[other]))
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
        self._leaning = [leaning(phase, player) for player in self.players]
        self._streak = [streak(phase, player) for player in self.players]
        self._shift = _ROOM_FOR_THIRDS if phase.side_names else 0
        self._clubs = [player.clubs if phase.setup.competition.keep_apart else frozenset() for player in self.players]
        self._opposite = self._opposites([points[player] for player in self.players])

    def _opposites(self, points: list[object]) -> list[int]:
        """Set top half against bottom half in each score group. An odd group takes the top of the next."""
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

    def is_third_time(self, first: int, second: int) -> bool:
        return second != self.bye and self._streak[first] * self._streak[second] > 0

    def _is_flawed(self, first: int, second: int) -> bool:
        return self.is_repeat(first, second) or self.is_third_time(first, second)

    def _is_clean(self, pairs: Pairs) -> bool:
        return 2 * len(pairs) == self._size and not any(self._is_flawed(*pair) for pair in pairs)

    def sides(self, first: int, second: int, board: int) -> tuple[Player, Player]:
        by_board = (board + self._phase.settings[BLACK_FIRST]) % 2
        swaps = (self._streak[first], self._leaning[first], by_board) > (self._streak[second], self._leaning[second], 0)
        return (self.players[second], self.players[first]) if swaps else (self.players[first], self.players[second])

    def _cost(self, first: int, second: int) -> int:
        if second == self.bye:
            player = self.players[first]
            is_extra = self._had_bye[player] > self._fewest_byes
            return (is_extra * self._extra_bye << self._shift) + self._height[player] * _BYE_HIGH
        one, other = self._leaning[first], self._leaning[second]
        return (
            (self.is_repeat(first, second) * _REMATCH << self._shift)
            + self.is_third_time(first, second) * _THIRD_TIME
            + (self._points[first] - self._points[second]) ** 2 * _POINTS
            + (min(abs(one), abs(other)) if one * other > 0 else 0) * _SIDES
            + (not self._clubs[first].isdisjoint(self._clubs[second])) * _CLUBS
            + (abs(self._opposite[first] - second) + abs(self._opposite[second] - first)) * _HALVES
        )

    def best(self) -> Pairs:
        pairs = self._cheapest(set())
        if self.bye and any(self.is_repeat(*pair) for pair in pairs) and self._phase.round > len(self.players):
            # Everyone has met everyone, so a rematch more or less matters less than a fair share of byes.
            self._extra_bye = _ABOVE_ALL_REMATCHES
            return self._cheapest(set())
        rounds_after = self._phase.last_round - self._phase.round
        if not (rounds_after and self._is_clean(pairs) and all(map(self._phase.is_in, self._phase.seeds))):
            return pairs
        if len(self._phase.seeds) <= _SEARCHED_WHOLE:
            return self._keeping_all_rounds_open(pairs, rounds_after)
        alternatives = filter(self._is_clean, (self._cheapest({pair}) for pair in reversed(pairs)))
        return next(filter(self._next_round_is_possible, chain([pairs], alternatives)), pairs)

    def _cheapest(self, ruled_out: set[tuple[int, int]]) -> Pairs:
        """A big field considers only near neighbours at first, and more of them if that does not work out."""
        band, count = _FIRST_BAND, len(self.players)
        while True:
            is_whole = 4 * band >= count or count <= _MATCHED_WHOLE
            edges = set(combinations(range(self._size), 2)) if is_whole else self._near(band)
            pairs = cheapest(self._size, sorted(edges - ruled_out - self._apart), self._cost)
            if is_whole or self._is_clean(pairs):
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
        """Give as bits whom each player could still meet after this round. The last bit may be the bye."""
        seeds = [*self._phase.seeds]
        index = {player: number for number, player in enumerate(seeds)}
        everyone = (1 << len(seeds)) - 1
        allowed = [everyone - sum(1 << index[each] for each in index.keys() & {one, *self._met[one]}) for one in seeds]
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
            sum(1 << other for other in positions if other > one and not self._is_flawed(one, other))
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
        if 2 * (max(self._phase.round, len(self._had_bye)) + 2) <= len(self._phase.seeds):
            return True
        allowed = self._future(pairs)
        edges = [(one, other) for one, other in combinations(range(len(allowed)), 2) if allowed[one] >> other & 1]
        return 2 * len(cheapest(len(allowed), edges, lambda *_: 0)) == len(allowed)
