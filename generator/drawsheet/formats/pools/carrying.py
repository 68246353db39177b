"""With `Carry over`, those who come from one pool stay together, and their match counts in the new table too."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count as counting_from

from drawsheet.formats.pools import dealing
from drawsheet.formats.pools.rules import POOL_COUNT, Pools, legs_of
from drawsheet.formats.terms import Fault, Setup
from drawsheet.journal.settings.values import yes_or_no
from drawsheet.model.entries import DrawLine
from drawsheet.model.match import BYE, Match
from drawsheet.model.outcome import Outcome
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.settings import Changes, Option, PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.ranking.standings import Ranking

CARRY_OVER = Option("Carry over", yes_or_no, False, Changes.MATCHES)


class CarryingPools(Pools):
    def __init__(self, setup: Setup) -> None:
        self._came_from: Mapping[Player, str] = setup.entry.pools if setup.settings[CARRY_OVER] else {}
        self._earlier: dict[Player, list[Match]] = {}
        for match in (each for each in setup.earlier if self._came_from and each.outcome):
            for player in match.players:
                self._earlier.setdefault(player, []).append(match)
        self._ranked_with: dict[str, list[Outcome | None]] = {}
        """Each pool was last ranked with these carried outcomes, which a correction in the phase before may change."""
        super().__init__(setup)

    @property
    def carries_over(self) -> bool:
        return bool(self._came_from)

    def carried_of(self, player: Player) -> Sequence[Match]:
        pool = self._pool(player)
        own = self._earlier.get(player, ()) if pool else ()
        return [match for match in own if all(self._pool(each) == pool for each in match.players)]

    @property
    def carried(self) -> Sequence[Match]:
        matches = {match for player in self._earlier for match in self.carried_of(player)}
        return sorted(matches, key=lambda match: match.number)

    def dealt(self, seeds: Sequence[Player]) -> dict[str, list[Player]]:
        if not self.carries_over:
            return super().dealt(seeds)
        return dealing.kept_together(seeds, self._merged_count(), self._came_from)

    def _merged_count(self) -> int:
        """An old pool that stayed by itself would have nothing to play, so that takes a `Pools` line."""
        old, count = len(set(self._came_from.values())), self.pool_count(len(self.seeds), self.settings)
        return count if self.settings[POOL_COUNT] and count < old else max(1, min(count, old // 2))

    def _rounds(self, players: Sequence[Player]) -> list[dealing.Pairs]:
        return dealing.strangers_only(players, self._came_from) if self.carries_over else super()._rounds(players)

    def _ranking(self, name: str) -> Ranking:
        if self.carries_over:
            outcomes = [match.outcome for player in self.pools[name] for match in self._earlier.get(player, ())]
            if outcomes != self._ranked_with.get(name):
                self._ranked_with[name] = outcomes
                self._rankings.pop(name, None)
        return super()._ranking(name)

    def exchange(self, first: Player, second: Player) -> None:
        super().exchange(first, second)
        for player in (first, second) if self.carries_over else ():
            if pool := self._pool(player):
                self._meet_only_strangers(player, pool)

    def _meet_only_strangers(self, player: Player, pool: str) -> None:
        """A new seat may hold matches against those met already, and lack some against the others."""
        met = {each for match in self.carried_of(player) for each in match.players}
        for match in [each for each in self.matches_of(player) if met.issuperset(each.players)]:
            self._unplayed[pool] -= match.is_playable
            for each in match.players:
                self._of[each].remove(match)
            match.seats = [BYE, BYE]
        met.update(each for match in self.matches_of(player) for each in match.players)
        rounds = counting_from(1 + max((each.round for each in self.matches if each.branch == pool), default=0))
        for other in (each for each in self.pools[pool] if each not in met and each is not player):
            for leg in range(legs_of(self.settings)):
                self._add(next(rounds), pool, [other, player][:: -1 if leg % 2 else 1])

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        if self.setup.number > 1 and settings[CARRY_OVER] != self.settings[CARRY_OVER]:
            remedy = "Set it above the second pools, or undo their results first."
            raise Refusal("Carry over cannot change, because the draw is made.", remedy, kind=Reason.SET_TOO_LATE)
        super().change_settings(settings, is_last)

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.settings[CARRY_OVER] and self.setup.earlier and self.setup.earlier[0].outcome and not self.carries_over:
            yield Fault((CARRY_OVER,), "Nothing is carried over, because no pools come before.", "Remove the line.")


class RoundRobin(CarryingPools):
    @classmethod
    def pool_count(cls, players: int, settings: PhaseSettings) -> int:
        return 1

    def check_draw_line(self, entry: DrawLine, earlier: Sequence[DrawLine]) -> None:
        if earlier:
            raise Refusal("A round robin is one pool.", 'For several, write "Format: pools".')
