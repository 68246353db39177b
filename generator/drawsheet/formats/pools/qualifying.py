"""The tables of the finished pools say who goes on. Labels stand in for those who will come from the others."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from drawsheet.model.outcome import Number
from drawsheet.model.phrases import Phrase, nth
from drawsheet.model.sides import Player
from drawsheet.ranking.cut import Cut, Entrant, place_in_pool, take
from drawsheet.ranking.levels import Level, levels_by, ruled
from drawsheet.ranking.standings import Ranking, Row


class Qualifying(NamedTuple):
    pools: Mapping[str, Sequence[Player]]
    pool_of: Mapping[Player, str]
    finished: Mapping[str, Ranking]
    """Only the pools that have no match left are ranked here."""
    from_each: int
    extra: int
    """So many of the next placed go on as well."""
    gone: Container[Player]

    def cut(self, players: Iterable[Player], rulings: Sequence[Sequence[Player]]) -> Cut:
        """Take so many from each pool, and then the extra qualifiers."""
        columns: list[list[Entrant]] = []
        undecided: list[Level] = []
        still_in: set[Player] = set()
        for name, own in self.pools.items():
            through, tied = self._best(name, self.from_each)
            places = zip_longest(range(1, min(self.from_each, len(own)) + 1), through)
            columns.append([self._entrant(player, name, place) for place, player in places])
            undecided += [tied] if tied else []
            still_in.update(through + tied if name in self.finished else own)
        is_known = len(self.finished) == len(self.pools) and not undecided
        through, tied = self._extra_qualifiers(rulings) if is_known else ([], [])
        extra = [Entrant(each, "", self.pool_of[each], self.from_each + 1) for each in through]
        open_places = min(self.extra, sum(len(each) > self.from_each for each in self.pools.values())) - len(extra)
        extra += [Entrant(None, Phrase("an extra qualifier"), "", self.from_each + 1)] * open_places
        still_in.update(through, tied)
        if tied:
            undecided.append(tied)
        elif open_places:
            still_in.update(*self._next_placed())
        out, is_fixed = frozenset(players) - still_in, self._has_fixed_draw and not extra
        return Cut(_by_place(columns) + extra, undecided, out, has_fixed_draw=is_fixed, pools=self.pool_of)

    def everyone(self) -> Cut:
        """Send everyone on, in parts of so many from each pool. A tie between two parts waits for a ruling."""
        step, columns, undecided = self.from_each, [], dict[Player, Level]()
        for name, own in self.pools.items():
            column = [self._entrant(None, name, place) for place in range(1, len(own) + 1)]
            for line in range(step, len(own) + step, step) if name in self.finished else ():
                through, tied = self._best(name, line)
                if tied:
                    undecided[tied[0]] = tied
                waiting = {player for level in undecided.values() for player in level}
                for index in range(line - step, len(through)):
                    if through[index] not in waiting:
                        column[index] = column[index]._replace(player=through[index])
            columns.append(column)
        entrants = _by_place(columns)
        parts = tuple(Counter((each.band - 1) // step for each in entrants).values())
        ties = [*undecided.values()]
        return Cut(entrants, ties, has_fixed_draw=self._has_fixed_draw, parts=parts, pools=self.pool_of)

    def best_of_the_rest(self) -> list[Level]:
        """Order the candidates for the extra places, with one standing for each pool."""
        if not self.extra:
            return []
        rows = {row.player: row for ranking in self.finished.values() for row in ranking.rows()}
        return levels_by((level[0] for level in self._next_placed()), lambda player: merit_across_pools(rows[player]))

    @property
    def _has_fixed_draw(self) -> bool:
        """A fixed rule keeps a pool's winner and runner-up apart. Any more from one pool need a draw."""
        return len(self.pools) == 1 or self.from_each <= 2

    def _best(self, pool: str, count: int) -> tuple[list[Player], Level]:
        return take(self.finished[pool].levels, count, self.gone) if pool in self.finished else ([], [])

    def _entrant(self, player: Player | None, pool: str, place: int) -> Entrant:
        label = place_in_pool(pool, place) if len(self.pools) > 1 else Phrase("{place} in the table", place=nth(place))
        return Entrant(player, label, pool, place)

    def _next_placed(self) -> list[Level]:
        """Give whoever is first below the line in each finished pool, which may be several who are level."""
        found = []
        for name, ranking in self.finished.items():
            through = set(self._best(name, self.from_each)[0])
            below = ([each for each in level if each not in through] for level in ranking.levels)
            if level := next(filter(None, below), None):
                found.append([each for each in level if each not in self.gone] or level[:1])
        return found

    def _extra_qualifiers(self, rulings: Sequence[Sequence[Player]]) -> tuple[list[Player], Level]:
        """Give those who have an extra place, and any who are level for one."""
        if not self.extra:
            return [], []
        through, tied = take(ruled(self.best_of_the_rest(), rulings), self.extra, self.gone)
        # A pool's place in this race may itself be shared.
        peers = {level[0]: level for level in self._next_placed()}
        shared = [player for player in through if len(peers[player]) > 1]
        sure = [player for player in through if player not in shared]
        return sure, [peer for player in (shared[:1] or tied) for peer in peers[player]]


def merit_across_pools(row: Row) -> tuple[Number, ...]:
    figures = row.figures
    return Fraction(figures["points"]) / (figures["played"] or 1), figures["for"] - figures["against"], figures["for"]


def _by_place(columns: list[list[Entrant]]) -> list[Entrant]:
    """List the winners of all the pools, then the runners-up, and so on."""
    return [each for band in zip_longest(*columns) for each in band if each]
