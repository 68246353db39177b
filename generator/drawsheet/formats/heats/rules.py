"""Every phase of heats plans its rounds and ranks their finishes alike. Its two kinds differ in who sits where."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from drawsheet.formats import finishes
from drawsheet.formats.drawn import Drawn
from drawsheet.formats.heats import heat_plan, lanes
from drawsheet.formats.heats.heat_plan import ADVANCE, HEAT_SIZE
from drawsheet.formats.heats.heat_ranking import HeatRanking, HeatRound
from drawsheet.formats.heats.series_ranking import PointsRanking
from drawsheet.formats.heats.settings import (
    LANES,
    SEATING,
    TIEBREAKS,
    as_planned,
    as_ranked,
    check_winner_alone,
    ranks_by_points,
)
from drawsheet.formats.options import PLACE_POINTS, QUALIFY
from drawsheet.formats.series_settings import series_of
from drawsheet.formats.terms import Fault, Record, Setup
from drawsheet.model.entries import DrawLine, Heat, Which
from drawsheet.model.match import Match
from drawsheet.model.outcome import HIGH, Finishes, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.values import Through
from drawsheet.ranking.levels import Level
from drawsheet.ranking.series import Series
from drawsheet.ranking.standings import Standings


class Heats(Drawn):
    draw_line = Heat
    _rankings: ClassVar[tuple[type[HeatRanking], type[HeatRanking]]] = (HeatRanking, PointsRanking)
    """The first ranks by figures, and the second by points."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.settings = as_ranked(self.settings, setup.competition.format)
        self.rounds: list[HeatRound] = []
        self._matches: list[Match] = []
        self._refusal: Refusal | None = None
        try:
            self.stages = self._plan(self.settings, self.setup.is_last)
        except Refusal as refusal:
            self.stages, self._refusal, self.needs_draw = [], refusal, False
        else:
            self._begin()

    @abstractmethod
    def _begin(self) -> None:
        """Lay out the rounds of the plan."""

    @abstractmethod
    def _follow(self, index: int) -> None:
        """Lay out afresh whatever comes after this round."""

    @abstractmethod
    def through_from(self, index: int) -> Through | None:
        """Say how many go on to the next round, or from the last to the next phase. A plain count is for each heat."""

    def _plan(self, settings: PhaseSettings, is_last: bool) -> list[heat_plan.Stage]:
        """Plan the rounds. If comings and goings leave a number that cannot be played, plan as if there were none."""
        qualify, settings = None if is_last else settings[QUALIFY], as_planned(settings)
        try:
            return heat_plan.plan(len(self.setup.entry.players), settings, qualify)
        except Refusal:
            if self.setup.entry.planned < 2:
                raise
            return heat_plan.plan(self.setup.entry.planned, settings, qualify)

    def _drop_from(self, index: int) -> None:
        del self.rounds[index:]
        del self._matches[sum(len(each.heats) for each in self.rounds) :]

    @property
    def matches(self) -> Sequence[Match]:
        return self._matches

    def matches_of(self, player: Player) -> Sequence[Match]:
        return [each.heat_of[player] for each in self.rounds if player in each.heat_of]

    @property
    def is_played_out(self) -> bool:
        return bool(self.rounds) and all(each.is_complete for each in reversed(self.rounds))

    @property
    def current(self) -> int:
        return self.ranking.current

    def round_name(self, match: Match) -> str:
        is_series = any(stage.through and stage.through.players is None for stage in self.stages)
        is_final = self.rounds[-1].heats == [match] and self.setup.is_last and not is_series
        return Phrase("Final") if is_final else Phrase("Round {number}", number=match.round)

    def check_draw_line(self, entry: DrawLine, earlier: Sequence[DrawLine]) -> None:
        if self._refusal:
            raise Refusal(self._refusal.cause, self._refusal.remedy)
        if isinstance(entry, Heat):
            lanes.check_line(entry, self.settings[LANES])

    def accept(self, match: Match, which: Which, outcome: Outcome) -> Outcome:
        if not (isinstance(outcome, Finishes) and outcome.has_only_a_winner):
            return super().accept(match, which, outcome)
        check_winner_alone(self.settings, self.has_points)
        winner = None if outcome.winner is None else which.sides[outcome.winner]
        return finishes.won_or_drawn(match, winner, self.setup.attendance.withdrawn)

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        begun = sum(each.has_begun for each in self.rounds)
        if settings is not self.settings and len(self._plan(settings, self.setup.is_last)) < begun:
            raise Refusal(f"The draw is made for round {begun} already.", f"Give at least {begun} rounds.")
        super().change_settings(as_ranked(settings, self.setup.competition.format), is_last)
        if self._refusal:
            return
        self.stages = self._plan(settings, is_last=True)
        settled = max((index for index, each in enumerate(self.rounds) if each.has_begun or each.is_written), default=0)
        self._drop_from(len(self.stages))
        self._follow(settled)

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self._refusal:
            yield Fault((HEAT_SIZE, ADVANCE, QUALIFY, LANES, SEATING), self._refusal.cause, self._refusal.remedy, True)

    def walkover(self, match: Match) -> Outcome | None:
        staying = [each for each in match.players if each not in self.setup.attendance.withdrawn]
        if staying[1:] or (staying and self._needs_a_score(match.round - 1)):
            return None
        return finishes.walkover(match, next(iter(staying), None))

    def _needs_a_score(self, index: int) -> bool:
        """Someone left alone in a heat still runs it, where their score is set against others'."""
        settings, through = self.settings, self.through_from(index)
        counts = (through and through.overall) or self.series.spans_rounds
        if not counts or settings[PLACE_POINTS]:
            return False
        return len(self.rounds[index].heat_of.keys() - self.setup.attendance.withdrawn.keys()) > 1

    def _is_fixed(self, index: int) -> bool:
        """Say whether a round keeps its players, whatever happens to the round before."""
        return index < len(self.rounds) and (self.rounds[index].has_begun or self.rounds[index].is_written)

    def _rule(self, players: tuple[Player, ...]) -> None:
        index = max((index for index, each in enumerate(self.rounds) if each.played), default=0)
        if self.rounds:
            self.rounds[index].rule(players)
            if not self._is_fixed(index + 1):
                self._follow(index)

    @property
    def series(self) -> Series:
        series = series_of(self.settings, len(self.seeds), tiebreaks=TIEBREAKS)
        return series._replace(better=HIGH) if self.has_points else series

    @property
    def ranking(self) -> HeatRanking:
        kind = self._rankings[self.has_points]
        return kind(self.rounds, self.series, self.seeds, self.through_from, self._gone, self.settings)

    @property
    def has_points(self) -> bool:
        return ranks_by_points(self.settings, self.setup.competition.format)

    def _ties(self, players: Sequence[Player]) -> list[Level]:
        return self.ranking.ties()

    def _places(self) -> dict[Player, int]:
        return self.ranking.places()

    def without_a_finish(self) -> set[Player]:
        first, runs_of = 0 if self.series.spans_rounds else -1, self.ranking.runs_of
        return {each for each in self.seeds if not any(run.counts for run in runs_of(each)[first:])}

    def _records(self) -> dict[Player, Record]:
        return self.ranking.records()

    def standings(self) -> list[Standings]:
        return [Standings("main", Phrase("Standings"), self.ranking.rows())]
