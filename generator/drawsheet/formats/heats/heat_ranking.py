"""The heats that have been run decide who goes on from each round, and where everyone stands."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field

from drawsheet.formats.heats import heat_plan
from drawsheet.formats.seats import exchange_in
from drawsheet.formats.terms import Record
from drawsheet.model.match import Match
from drawsheet.model.outcome import HIGH, Finish, Number, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.values import Through
from drawsheet.ranking.cut import Cut, Entrant, take
from drawsheet.ranking.levels import Level, levels_by, places_of, ruled
from drawsheet.ranking.series import Series
from drawsheet.ranking.standings import Row


@dataclass(eq=False)
class HeatRound:
    heats: list[Match]
    heat_of: dict[Player, Match]
    played: int = 0
    is_written: bool = False
    """The round's line-up was chosen by hand, and no longer follows the round before."""
    rulings: list[tuple[Player, ...]] = field(default_factory=list)
    _finishes: dict[Match, dict[Player, Finish]] = field(default_factory=dict)

    @property
    def has_begun(self) -> bool:
        return bool(self.played) or any(heat.started for heat in self.heats)

    @property
    def is_complete(self) -> bool:
        return self.played == len(self.heats)

    def levels(self, heat: Match) -> list[Level]:
        """Put the players of a heat that has been run in their finishing order, with its ties ruled on."""
        return ruled(_as_scored(heat), self.rulings)

    def finishes(self, heat: Match) -> dict[Player, Finish]:
        """Give each player's finish, with the place that rulings leave it. The answer is kept until it may change."""
        if heat not in self._finishes and (outcome := heat.outcome):
            places = places_of(self.levels(heat))
            sharing = Counter(places.values())
            self._finishes[heat] = {
                player: Finish(outcome.figure(seat), outcome.written(seat), places[player], sharing[places[player]])
                for seat, player in enumerate(heat.players)
            }
        return self._finishes.get(heat, {})

    def record(self, heat: Match, outcome: Outcome | None) -> None:
        self.played += bool(outcome) - bool(heat.outcome)
        heat.outcome = outcome
        self._finishes.pop(heat, None)

    def exchange(self, first: Player, second: Player) -> None:
        other = {first: second, second: first}
        for heat in {self.heat_of[each] for each in other if each in self.heat_of}:
            exchange_in(heat, first, second)
        self.heat_of = {other.get(each, each): heat for each, heat in self.heat_of.items()}

    def rule(self, players: tuple[Player, ...]) -> None:
        self.rulings.append(players)
        self._finishes.clear()


def _as_scored(heat: Match) -> list[Level]:
    places = {player: heat.outcome.place(seat) for seat, player in enumerate(heat.players) if heat.outcome}
    return levels_by(places, lambda player: -places[player])


class HeatRanking:
    """A ranking holds only until the rounds next change. Its methods count rounds from 0."""

    def __init__(
        self,
        rounds: list[HeatRound],
        series: Series,
        seed_of: Mapping[Player, int],
        through_from: Callable[[int], Through | None],
        gone: Container[Player],
        settings: PhaseSettings,
    ) -> None:
        self._gone, self._settings = gone, settings
        self._rounds, self._series, self._seed_of, self._through_from = rounds, series, seed_of, through_from
        self.current = max((index for index, each in enumerate(rounds) if each.heat_of), default=0)
        """This is the index of the latest round whose players are known."""

    def runs_of(self, player: Player, last: int | None = None) -> list[Finish]:
        rounds = self._rounds[: None if last is None else last + 1]
        return [self._run(own, heat, player) for own in rounds if (heat := own.heat_of.get(player)) and heat.outcome]

    def _run(self, own: HeatRound, heat: Match, player: Player) -> Finish:
        return own.finishes(heat)[player]

    def _ranked(
        self, players: Iterable[Player], index: int, key: Callable[[list[Finish], Player], object]
    ) -> list[Level]:
        in_seed_order = sorted(players, key=self._seed_of.__getitem__)
        return levels_by(in_seed_order, lambda player: key(self.runs_of(player, index), player))

    def _by_placing(self, players: Iterable[Player], index: int) -> list[Level]:
        return self._ranked(players, index, self._series.placing)

    def ties(self) -> list[Level]:
        """List those who would be level in the last round without rulings, in any way that they are compared."""
        last, index = self._rounds[-1], len(self._rounds) - 1
        in_heats = [level for heat in last.heats for level in _as_scored(heat)]
        return in_heats + self._ranked(last.heat_of, index, self._series.merit) + self._by_placing(last.heat_of, index)

    def going_on(self, index: int) -> Cut:
        """Work out who goes on from a round, as far as its heats have been run."""
        own, through = self._rounds[index], self._through_from(index)
        if not through:
            return Cut([])
        ran = [heat for heat in own.heats if heat.outcome]
        is_last = index == len(self._rounds) - 1
        # Heats that are a step to a further round are races of their own, unless the cut is made across them all.
        is_by_series = self._series.spans_rounds and (through.overall or is_last or len(own.heats) == 1)
        finishers = {each for heat in ran for each in heat.players if self._may_go_on(each, index, is_by_series)}
        awaits_all = through.overall and not own.is_complete
        if through.players is None:
            races = [(len(heat.seats), [list(heat.players)]) for heat in ran]
        elif through.overall:
            races = [] if awaits_all else [(through.players, ruled(self._by_placing(finishers, index), own.rulings))]
        elif is_by_series:
            in_heats = (self._by_placing(finishers.intersection(heat.players), index) for heat in ran)
            races = [(through.players, ruled(levels, own.rulings)) for levels in in_heats]
        else:
            races = [(through.players, [each for each in own.levels(heat) if each[0] in finishers]) for heat in ran]
        taken = [take(levels, count, self._gone) for count, levels in races]
        sure, undecided = [player for each, _ in taken for player in each], [tied for _, tied in taken if tied]
        open_places = sum(count - len(each) for (count, _), (each, tied) in zip(races, taken, strict=True) if tied)
        open_places += heat_plan.going_on(
            through, [len(heat.seats) for heat in own.heats if awaits_all or not heat.outcome]
        )
        still_in = {*sure, *(player for tied in undecided for player in tied), *(finishers if awaits_all else ())}
        out = frozenset(player for heat in ran for player in heat.players) - still_in
        seeding = self._series.merit if through.players is None and not is_last else self._series.placing
        known = [Entrant(player) for level in self._ranked(sure, index, seeding) for player in level]
        return Cut(known + [Entrant(None, Phrase("a qualifier"))] * open_places, undecided, out)

    def misplaced(self, index: int) -> tuple[list[Player], list[Player]]:
        """List those who are in the next round and should not be, and those who should be and are not."""
        going_on, seated = self.going_on(index), self._rounds[index + 1].heat_of
        leaving = [each for each in seated if each in going_on.out]
        return leaving, [each for each in going_on.players if each not in seated]

    def _may_go_on(self, player: Player, index: int, is_by_series: bool) -> bool:
        """One missed round does not end a series, but nobody goes on without having finished at all."""
        runs = self.runs_of(player, index)
        return any(run.counts for run in (runs if is_by_series else runs[-1:]))

    @property
    def is_timed_final(self) -> bool:
        """The last round is several heats against the clock, so their times are compared."""
        if not self._rounds or self._series.better == HIGH or self._through_from(len(self._rounds) - 1):
            return False
        last = self._rounds[-1]
        # A heat that was given only as an order says nothing about another heat.
        return len(last.heats) > 1 and all(run.text for heat in last.heats for run in last.finishes(heat).values())

    @property
    def is_across_heats(self) -> bool:
        """Players are compared by their figures, and not only by their places in their own heats."""
        return self._series.spans_rounds or (self.is_timed_final and self.current == len(self._rounds) - 1)

    def places(self) -> dict[Player, int]:
        places = dict.fromkeys(self._seed_of, len(self._seed_of))
        for index, own in enumerate(self._rounds[: self.current + 1]):
            if index < self.current:
                ahead = len(self._rounds[index + 1].heat_of)
                ending = [player for player in own.heat_of if player not in self._rounds[index + 1].heat_of]
            elif self._rounds[-1].is_complete:
                # Whoever alone goes on has won, with nobody left to meet.
                alone = going_on.players if len((going_on := self.going_on(index)).through) == 1 else []
                ahead, ending = len(alone), [player for player in own.heat_of if player not in alone]
                places |= dict.fromkeys(alone, 1)
            else:
                going_on = self.going_on(index)
                tied, seats = [player for level in going_on.undecided for player in level], len(going_on.through)
                ahead, ending = max(seats, len(going_on.players) + len(tied)), list(going_on.out)
                places |= dict.fromkeys(own.heat_of, len(own.heat_of))
                places |= dict.fromkeys(going_on.players, seats) | dict.fromkeys(tied, seats + 1)
            places |= places_of(self._ending_in(index, ending), ahead)
        return places

    def _ending_in(self, index: int, players: list[Player]) -> list[Level]:
        def by_heat_place(runs: list[Finish], player: Player) -> tuple[bool, int]:
            run = runs[-1]
            # Last of all come those of a heat in which nobody finished.
            return run.counts, -run.place if run.counts else run.place > 1

        through = self._through_from(index)
        is_timed = index == len(self._rounds) - 1 and self.is_timed_final
        if self._series.spans_rounds or (through and through.overall) or is_timed:
            levels = self._by_placing(players, index)
        else:
            levels = self._ranked(players, index, by_heat_place)
        return ruled(levels, self._rounds[index].rulings)

    def _winners(self, index: int) -> Iterable[Player]:
        own = self._rounds[index]
        if index < self.current:
            return (player for player in self._rounds[index + 1].heat_of if player in own.heat_of)
        if self._through_from(index):
            return self.going_on(index).players
        runs = (each for heat in own.heats for each in own.finishes(heat).items())
        return (player for player, run in runs if run.place == 1 and run.counts)

    def records(self) -> dict[Player, Record]:
        won = dict.fromkeys(self._seed_of, 0)
        for index in range(self.current + bool(self._rounds)):
            for player in self._winners(index):
                won[player] += 1
        return {player: Record(count, 0, len(self.runs_of(player)) - count) for player, count in won.items()}

    def _gaps(self) -> dict[Player, Number]:
        """Add up how far each player was behind the best of each of their heats."""
        gaps: dict[Player, Number] = dict.fromkeys(self._seed_of, 0)
        for runs in (own.finishes(heat) for own in self._rounds for heat in own.heats):
            merits = {player: self._series.better * run.value for player, run in runs.items() if run.value is not None}
            best = max(merits.values(), default=0)
            gaps |= {player: gaps[player] + best - merit for player, merit in merits.items()}
        return gaps

    def rows(self) -> list[Row]:
        places, gaps, rows = self.places(), self._gaps(), []
        for player, record in self.records().items():
            runs = self.runs_of(player)
            figures: dict[str, Number] = {
                "played": len(runs),
                "won": record.won,
                "for": sum(run.value or 0 for run in runs),
                "against": gaps[player],
            }
            if self._series.place_points:
                figures["points"] = self._series.figure(runs, player)
            rows.append(Row(player, places[player], figures))
        is_compared = self.is_across_heats
        return sorted(rows, key=lambda row: self._listing(row, is_compared))

    def _listing(self, row: Row, is_compared: bool) -> tuple[Number, ...]:
        figures = row.figures
        so_far = self._series.placing(self.runs_of(row.player), row.player) if is_compared else ()
        margin = figures["against"] - figures["for"] if self._series.better == HIGH else figures["for"]
        return (row.place, *(-each for each in so_far), margin)
