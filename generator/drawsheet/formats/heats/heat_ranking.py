"""Rounds of heats as they have been run: who goes on from each, and where everyone stands."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field

from drawsheet.formats.heats import heat_plan, heat_scores
from drawsheet.formats.heats.heat_scores import Run
from drawsheet.formats.heats.settings import BETTER, PLACE_POINTS
from drawsheet.formats.terms import Record
from drawsheet.model.match import Match
from drawsheet.model.outcome import Number
from drawsheet.model.phrases import Phrase
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.values import Through
from drawsheet.ranking.cut import Cut, Entrant, take
from drawsheet.ranking.levels import Level, levels_by, places_of, ruled
from drawsheet.ranking.standings import Row


@dataclass(eq=False)
class HeatRound:
    heats: list[Match]
    heat_of: dict[Player, Match]
    played: int = 0
    is_written: bool = False
    """Its line-up is a choice, and no longer follows the round before."""
    rulings: list[tuple[Player, ...]] = field(default_factory=list)
    runs: dict[Match, dict[Player, Run]] = field(default_factory=dict)
    """Of each played heat, kept until its result or the rulings change."""

    @property
    def has_begun(self) -> bool:
        return bool(self.played) or any(heat.started for heat in self.heats)

    @property
    def is_complete(self) -> bool:
        return self.played == len(self.heats)

    def levels(self, heat: Match) -> list[Level]:
        """A played heat in finishing order, rulings included."""
        return ruled(heat_scores.finishing_order(heat), self.rulings)


class HeatRanking:
    """Good until the next change to the rounds. They are counted from 0."""

    def __init__(
        self,
        rounds: list[HeatRound],
        settings: PhaseSettings,
        seed_of: Mapping[Player, int],
        through_from: Callable[[int], Through | None],
        gone: Container[Player],
    ) -> None:
        self._gone = gone
        self._rounds, self._settings, self._seed_of, self._through_from = rounds, settings, seed_of, through_from
        self.current = max((index for index, each in enumerate(rounds) if each.heat_of), default=0)
        """The latest round whose players are known."""

    def _runs_in(self, own: HeatRound, heat: Match) -> dict[Player, Run]:
        if heat not in own.runs:
            own.runs[heat] = heat_scores.runs_in(heat, places_of(own.levels(heat)), self._settings[BETTER])
        return own.runs[heat]

    def _runs_of(self, player: Player, last: int | None = None) -> list[Run]:
        rounds = self._rounds[: None if last is None else last + 1]
        return [
            self._runs_in(own, heat)[player] for own in rounds if (heat := own.heat_of.get(player)) and heat.outcome
        ]

    def _by_merit(self, players: Iterable[Player], index: int) -> list[Level]:
        in_seed_order = sorted(players, key=self._seed_of.__getitem__)
        return levels_by(in_seed_order, lambda player: heat_scores.merit(self._runs_of(player, index), self._settings))

    def _by_placing(self, players: Iterable[Player], index: int) -> list[Level]:
        in_seed_order = sorted(players, key=self._seed_of.__getitem__)
        return levels_by(in_seed_order, lambda each: heat_scores.placing(self._runs_of(each, index), self._settings))

    def ties(self) -> list[Level]:
        """In the last round, without rulings."""
        last = self._rounds[-1]
        in_heats = [level for heat in last.heats for level in heat_scores.finishing_order(heat)]
        index = len(self._rounds) - 1
        return in_heats + self._by_merit(last.heat_of, index) + self._by_placing(last.heat_of, index)

    def going_on(self, index: int) -> Cut:
        """From one round, as far as its heats have been run."""
        own, through = self._rounds[index], self._through_from(index)
        if not through:
            return Cut([])
        ran = [heat for heat in own.heats if heat.outcome]
        is_last = index == len(self._rounds) - 1
        # Heats that are a step to a further round are races of their own, unless the cut is made across them all.
        is_by_series = heat_scores.is_series(self._settings) and (through.overall or is_last or len(own.heats) == 1)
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
        seeded = self._by_merit if through.players is None and not is_last else self._by_placing
        known = [Entrant(player) for level in seeded(sure, index) for player in level]
        return Cut(known + [Entrant(None, Phrase("a qualifier"))] * open_places, undecided, out)

    def _may_go_on(self, player: Player, index: int, is_by_series: bool) -> bool:
        """One missed round does not end a series, but nobody goes on without having finished at all."""
        runs = self._runs_of(player, index)
        return any(run.has_finished for run in (runs if is_by_series else runs[-1:]))

    @property
    def is_timed_final(self) -> bool:
        """The last round is several heats against the clock, so their times are compared."""
        if not self._rounds or self._settings[BETTER] > 0 or self._through_from(len(self._rounds) - 1):
            return False
        heats = self._rounds[-1].heats
        return len(heats) > 1 and all(map(heat_scores.has_figures, heats))

    @property
    def is_across_heats(self) -> bool:
        """Players are compared by their figures, and not only by their places in their own heats."""
        return heat_scores.is_series(self._settings) or (self.is_timed_final and self.current == len(self._rounds) - 1)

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
        def by_heat_place(player: Player) -> tuple[bool, int]:
            run = self._runs_of(player, index)[-1]
            # Last of all come those of a heat in which nobody finished.
            return run.has_finished, -run.place if run.has_finished else run.place > 1

        through = self._through_from(index)
        is_timed = index == len(self._rounds) - 1 and self.is_timed_final
        if heat_scores.is_series(self._settings) or (through and through.overall) or is_timed:
            levels = self._by_placing(players, index)
        else:
            levels = levels_by(sorted(players, key=self._seed_of.__getitem__), by_heat_place)
        return ruled(levels, self._rounds[index].rulings)

    def _winners(self, index: int) -> Iterable[Player]:
        own = self._rounds[index]
        if index < self.current:
            return (player for player in self._rounds[index + 1].heat_of if player in own.heat_of)
        if self._through_from(index):
            return self.going_on(index).players
        runs = {player: self._runs_of(player)[-1] for heat in own.heats if heat.outcome for player in heat.players}
        return (player for player, run in runs.items() if run.place == 1 and run.has_finished)

    def records(self) -> dict[Player, Record]:
        won = dict.fromkeys(self._seed_of, 0)
        for index in range(self.current + bool(self._rounds)):
            for player in self._winners(index):
                won[player] += 1
        return {player: Record(count, 0, len(self._runs_of(player)) - count) for player, count in won.items()}

    def rows(self) -> list[Row]:
        places, rows = self.places(), []
        for player, record in self.records().items():
            runs = self._runs_of(player)
            figures: dict[str, Number] = {
                "played": len(runs),
                "won": record.won,
                "for": sum(run.value or 0 for run in runs),
                "against": sum(run.gap for run in runs),
            }
            if self._settings[PLACE_POINTS]:
                figures["points"] = heat_scores.points_of(runs, self._settings)
            rows.append(Row(player, places[player], figures))
        is_compared = self.is_across_heats
        return sorted(rows, key=lambda row: self._listing(row, is_compared))

    def _listing(self, row: Row, is_compared: bool) -> tuple[Number, ...]:
        settings, figures = self._settings, row.figures
        so_far = heat_scores.placing(self._runs_of(row.player), settings) if is_compared else ()
        margin = figures["against"] - figures["for"] if settings[BETTER] > 0 else figures["for"]
        return (row.place, *(-each for each in so_far), margin)
