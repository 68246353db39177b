"""Pools schedule their matches, and rank each pool's table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count as counting_from
from math import ceil

from drawsheet.formats.berger import with_grounds_apart
from drawsheet.formats.conceding import table_scoring
from drawsheet.formats.drawn import Drawn
from drawsheet.formats.options import HOME_AND_AWAY, QUALIFY, tiebreaks
from drawsheet.formats.pools import dealing
from drawsheet.formats.pools.qualifying import Qualifying, merit_across_pools
from drawsheet.formats.seats import exchange_in
from drawsheet.formats.terms import Fault, Setup
from drawsheet.journal.settings.values import one_of, whole
from drawsheet.model import limits
from drawsheet.model.entries import AboutPhase, Absent, Add, Adjust, DrawLine, Pool, Reinstate, Withdraw, named_in
from drawsheet.model.line import Line
from drawsheet.model.match import Empty, Match
from drawsheet.model.outcome import Number, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.settings import Changes, Option, PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.ranking.cut import Cut, Entrant
from drawsheet.ranking.levels import Level, levels_by, places_of, ruled
from drawsheet.ranking.scorecard import AllPlayAll
from drawsheet.ranking.standings import Ranking, Standings

POOL_SIZE = Option("Pool size", whole(2, limits.PLAYERS), 4, Changes.DRAW, overrules="Pools")
POOL_COUNT = Option[int | None]("Pools", whole(1, limits.PLAYERS, "pools?"), None, Changes.DRAW)
LEGS = Option("Legs", whole(1, 100), 1, Changes.MATCHES)
EXTRA_QUALIFIERS = Option("Extra qualifiers", whole(0, limits.PLAYERS), 0, Changes.CUT)
POOL_TIEBREAKS = tiebreaks("wins", "fewest losses", "head-to-head", "difference", "scored")
DROPS_WITHDRAWN = Option("Withdrawn", one_of({"keep": False, "drop": True}), False)
_USUALLY_THROUGH = 2


def legs_of(settings: PhaseSettings) -> int:
    return max(settings[LEGS], 2 if settings[HOME_AND_AWAY] else 1)


class Pools(Drawn):
    draw_line = Pool
    is_all_play_all = is_drawn_ahead = True
    _allows_draws = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._adjustments: dict[Player, Number] = defaultdict(int)
        self._withdrawn: set[Player] = set()
        seats = setup.entry.through if setup.entry.keeps_seats else self.seeds
        self._is_too_big = self.most_matches(len(seats), self.settings) > limits.MATCHES
        self._is_dealt = len(self.seeds) > 1
        self._build({})
        if not (self.needs_draw or self._is_too_big):
            self._deal()

    @classmethod
    def pool_count(cls, players: int, settings: PhaseSettings) -> int:
        return min(settings[POOL_COUNT] or ceil(players / settings[POOL_SIZE]), players)

    def dealt(self, seeds: Sequence[Player]) -> dict[str, list[Player]]:
        count = self.pool_count(len(seeds), self.settings)
        return dealing.back_and_forth(seeds, count)

    def _deal(self) -> None:
        entry = self.setup.entry
        if not entry.keeps_seats:
            self._build(self.dealt([*self.seeds]))
            return
        # Every seat is dealt, so that the matches have the same numbers whoever comes to fill them.
        seats = {each.player or Player(each.label): each for each in entry.through}
        self._build(self.dealt([*seats]))
        for stand_in, entrant in seats.items():
            if not entrant.player:
                self._vacate(stand_in, Empty.BYE if entrant.is_vacant else Empty.NOT_KNOWN)
        if not entry.is_settled:
            self.pools.clear()

    def _build(self, pools: dict[str, list[Player]]) -> None:
        self.pools = pools
        self._pool_of = {player: name for name, players in pools.items() for player in players}
        self._rankings: dict[str, Ranking] = {}
        """Each pool's ranking is kept until something changes in that pool."""
        self._matches: list[Match] = []
        self._of: dict[Player, list[Match]] = defaultdict(list)
        self._unplayed: Counter[str] = Counter()
        self._schedule(range(legs_of(self.settings)))

    def _schedule(self, legs: range) -> None:
        planned = []
        for name, listed in self.pools.items():
            players = with_grounds_apart(listed) if self.settings[HOME_AND_AWAY] else listed
            rounds = self._rounds(players)
            for leg in legs:
                for number, pairs in enumerate(rounds, 1 + leg * len(rounds)):
                    planned += [(number, name, pair[:: -1 if leg % 2 else 1]) for pair in pairs]
        for round_, name, pair in sorted(planned, key=lambda each: each[0]):
            self._add(round_, name, pair)

    def _rounds(self, players: Sequence[Player]) -> list[dealing.Pairs]:
        return dealing.all_play_all(players)

    def _add(self, round_: int, pool: str, players: Sequence[Player]) -> None:
        match = Match(self.setup.first_match + len(self._matches), self.setup.number, round_, pool, list(players))
        self._matches.append(match)
        self._unplayed[pool] += 1
        for player in players:
            self._of[player].append(match)

    @classmethod
    def most_matches(cls, players: int, settings: PhaseSettings) -> int:
        count = cls.pool_count(players, settings)
        size, larger = divmod(players, count)
        return legs_of(settings) * (count * size * (size - 1) // 2 + larger * size)

    @property
    def matches(self) -> Sequence[Match]:
        return self._matches

    def matches_of(self, player: Player) -> Sequence[Match]:
        return self._of.get(player, ())

    @property
    def is_played_out(self) -> bool:
        return bool(self.pools) and not any(self._unplayed.values())

    @property
    def next_number(self) -> int | None:
        return super().next_number if self.pools else None

    def _pool(self, player: Player) -> str:
        return self._pool_of.get(player, "")

    def is_seated(self, player: Player) -> bool:
        return player in self._pool_of

    def round_name(self, match: Match) -> str:
        if len(self.pools) > 1:
            return Phrase("Pool {pool}, round {number}", pool=match.branch, number=match.round)
        return super().round_name(match)

    def draw(self, entries: Sequence[DrawLine]) -> None:
        pools = {each.name: list(each.seats) for each in entries if isinstance(each, Pool)}
        if legs_of(self.settings) * sum(len(each) * (len(each) - 1) // 2 for each in pools.values()) > limits.MATCHES:
            raise Refusal(f"These pools pass the limit of {limits.MATCHES:,} matches.", "Make smaller pools.")
        self.needs_draw = self._is_too_big = self._is_dealt = False
        self._build(pools)

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        if legs_of(settings) < legs_of(self.settings):
            raise Refusal(
                "A leg cannot be taken away, because the draw is made.",
                "Set Legs above the pools.",
                kind=Reason.SET_TOO_LATE,
            )
        if len(self._matches) // legs_of(self.settings) * legs_of(settings) > limits.MATCHES:
            raise Refusal(f"So many legs pass the limit of {limits.MATCHES:,} matches.", "Play fewer legs.")
        self._schedule(range(legs_of(self.settings), legs_of(settings)))
        self._rankings.clear()
        super().change_settings(settings, is_last)

    def faults(self) -> Iterator[Fault]:
        if self._is_too_big:
            cause = f"{len(self.seeds):,} players would pass the limit of {limits.MATCHES:,} matches."
            yield Fault((POOL_SIZE, POOL_COUNT, LEGS), cause, "Play smaller pools, or Swiss.", True)
        if self._is_dealt and (count := self.pool_count(len(self.seeds), self.settings)) > len(self.seeds) // 2:
            count = self.settings[POOL_COUNT] or count
            cause = f"{len(self.seeds)} players in {count} pools leave someone with nobody to play."
            yield Fault((POOL_SIZE, POOL_COUNT), cause, "Make fewer, larger pools.")
        if (wanted := self.settings[QUALIFY]) and wanted.overall and not self.setup.is_last:
            remedy = 'Give a number for each pool, and use "Extra qualifiers" for the best of the rest.'
            yield Fault((QUALIFY,), 'In pools, "Qualify" counts for each pool, not overall.', remedy, True)

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        self._unplayed[match.branch] += bool(match.outcome) - bool(outcome)
        match.outcome = outcome
        self._rankings.pop(match.branch, None)
        return ()

    def _changed(self, *players: Player) -> None:
        for player in players:
            self._rankings.pop(self._pool(player), None)

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if isinstance(entry, Adjust):
            self._adjustments[entry.player] += entry.amount
        else:
            super().apply(entry, line)
        self._changed(*named_in(entry))

    def admit(self, entry: Add, line: Line) -> Add | None:
        self._check_no_choice(entry, but="pool")
        if entry.pool and entry.pool not in self.pools:
            raise Refusal(f"There is no pool {entry.pool}.", f"Choose {in_words(self.pools, 'or')}.")
        name = entry.pool or min(self.pools, key=lambda each: len(self.pools[each]))
        if len(self._matches) + legs_of(self.settings) * len(self.pools[name]) > limits.MATCHES:
            raise Refusal(f"Pool {name} would pass the limit of {limits.MATCHES:,} matches.", "Choose a smaller pool.")
        rounds = counting_from(1 + max((match.round for match in self._matches if match.branch == name), default=0))
        for leg in range(legs_of(self.settings)):
            for other in self.pools[name]:
                self._add(next(rounds), name, [other, entry.player][:: -1 if leg % 2 else 1])
        self.pools[name].append(entry.player)
        self._pool_of[entry.player] = name
        self._changed(entry.player)
        self._enrol(entry.player)
        return Add(entry.player, pool=name)

    def strike(self, player: Player, line: Line) -> None:
        self._vacate(player, Empty.BYE)
        super().strike(player, line)

    def _vacate(self, player: Player, seat: Empty) -> None:
        for match in self._of.pop(player, []):
            self._unplayed[match.branch] -= match.is_playable
            if seat is Empty.NOT_KNOWN and not match.hints:
                match.hints = (match.label(0), match.label(1))
            match.seats[match.seats.index(player)] = seat
        self._changed(player)
        if name := self._pool_of.pop(player, ""):
            self.pools[name].remove(player)

    def exchange(self, first: Player, second: Player) -> None:
        other = {first: second, second: first}
        for match in {*self._of[first], *self._of[second]}:
            exchange_in(match, first, second)
        self._of[first], self._of[second] = self._of[second], self._of[first]
        self._pool_of = {other.get(each, each): name for each, name in self._pool_of.items()}
        self._changed(first, second)
        self.pools = {name: [other.get(each, each) for each in players] for name, players in self.pools.items()}

    def attend(self, entry: Withdraw | Reinstate | Absent) -> Iterable[Match]:
        if isinstance(entry, Withdraw):
            self._withdrawn.add(entry.player)
        elif isinstance(entry, Reinstate):
            self._withdrawn.discard(entry.player)
        self._changed(entry.player)
        return super().attend(entry)

    @property
    def dropped(self) -> set[Player]:
        return self._withdrawn if self.settings[DROPS_WITHDRAWN] else set()

    def _ranking(self, name: str) -> Ranking:
        if name not in self._rankings:
            self._rankings[name] = self._ranked(name, self._rulings)
        return self._rankings[name]

    def _ranked(self, name: str, rulings: Sequence[Sequence[Player]]) -> Ranking:
        scoring = table_scoring(self.settings, self.setup.competition)
        dropped = self.dropped
        games = {
            player: scoring.games(player, (each for each in self.counted_for(player) if dropped.isdisjoint(each.seats)))
            for player in sorted(self.pools[name], key=self.seeds.__getitem__)
        }
        for player, own in games.items() if self.carries_over else ():
            # A carried match belongs to no round of this phase, and the wallchart sets it before the first.
            carried = sum(dropped.isdisjoint(each.seats) for each in self.carried_of(player))
            own[:carried] = [game._replace(round=0) for game in own[:carried]]
        return Ranking(games, self._adjustments, self.settings[POOL_TIEBREAKS], rulings, last=dropped, field=AllPlayAll)

    def _ties(self, players: Sequence[Player]) -> Iterator[Level]:
        """Give those who are level without rulings: in these players' pools, and only then by comparing all pools."""
        for name in {*map(self._pool, players)} - {""}:
            yield from self._ranked(name, ()).levels
        yield from self._qualifying().best_of_the_rest()
        yield from self._across_pools()

    def _across_pools(self) -> list[Level]:
        """Order everyone by their place in their pool, and then as extra qualifiers are chosen."""
        rows = {row.player: row for name in self.pools for row in self._ranking(name).rows()}
        seated = (each for each in self.seeds if each in rows)
        return levels_by(seated, lambda player: (-rows[player].place, *merit_across_pools(rows[player])))

    def by_pool(self) -> dict[str, list[Level]]:
        return {name: self._ranking(name).levels for name in self.pools}

    def in_order(self) -> list[Level]:
        return ruled(self._across_pools(), self._rulings)

    @property
    def _qualifiers(self) -> int:
        """This many go on from each pool."""
        wanted = self.settings[QUALIFY]
        if self.setup.is_last:
            return 0
        return (wanted.players or len(self.seeds)) if wanted else _USUALLY_THROUGH

    def title(self, name: str) -> str:
        return Phrase("Pool {pool}", pool=name) if len(self.pools) > 1 else Phrase("Standings")

    def standings(self) -> list[Standings]:
        return [Standings(name, self.title(name), self._ranking(name).rows(), self._qualifiers) for name in self.pools]

    def _places(self) -> dict[Player, int]:
        in_pool = {each: place for name in self.pools for each, place in places_of(self._ranking(name).levels).items()}
        overall = places_of(levels_by(in_pool, lambda player: -in_pool[player]))
        return {player: overall.get(player, len(overall) + 1) for player in self.seeds}

    def cut(self) -> Cut | None:
        if self.setup.is_last:
            return None
        if not self.pools:
            count = self._qualifiers * self.pool_count(len(self.seeds), self.settings)
            return Cut([Entrant(None)] * min(count, len(self.seeds)))
        qualifying = self._qualifying()
        return qualifying.everyone() if self.setup.sends_everyone else qualifying.cut(self.seeds, self._rulings)

    def _qualifying(self) -> Qualifying:
        finished = {name: self._ranking(name) for name in self.pools if not self._unplayed[name]}
        extra = 0 if self.setup.is_last else self.settings[EXTRA_QUALIFIERS]
        return Qualifying(self.pools, self._pool_of, finished, self._qualifiers, extra, self._gone)
