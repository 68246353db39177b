"""A seated series ranks everyone over all its rounds, and heats that only have winners rank by points."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from drawsheet.formats.heats.heat_ranking import HeatRanking, HeatRound
from drawsheet.formats.heats.settings import OMW
from drawsheet.formats.options import POINTS
from drawsheet.formats.terms import Record
from drawsheet.model.match import Match
from drawsheet.model.outcome import HALF, NO_SHOW, WALKED_OVER, Finish, Number
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import Level, levels_by, places_of, ruled
from drawsheet.ranking.series import Key, RankBy
from drawsheet.ranking.standings import Row


def _heats_run(rounds: Iterable[HeatRound], player: Player) -> list[Match]:
    heats = (own.heat_of[player] for own in rounds if player in own.heat_of)
    return [heat for heat in heats if heat.outcome and heat.outcome.took_part(heat.seat_of(player))]


def _record(rounds: Iterable[HeatRound], player: Player) -> Record:
    shares = [heat.outcome.share(heat.seat_of(player)) for heat in _heats_run(rounds, player) if heat.outcome]
    return Record(shares.count(1), shares.count(HALF), shares.count(0))


class SeatedRanking(HeatRanking):
    """Nobody goes out, so someone who is left out of a round has only missed it."""

    def runs_of(self, player: Player, last: int | None = None) -> list[Finish]:
        runs = []
        for own in self._rounds[: None if last is None else last + 1]:
            if (heat := own.heat_of.get(player)) and heat.outcome:
                runs.append(self._run(own, heat, player))
            elif not heat and own.is_complete:
                runs.append(Finish(None, NO_SHOW, len(self._seed_of)))
        return runs

    def ties(self) -> list[Level]:
        def had_a_walkover(player: Player) -> bool:
            return any(run.text == WALKED_OVER for run in self.runs_of(player))

        levels = self._by_placing(self._seed_of, len(self._rounds) - 1)
        # Whoever is left when all the others have gone wins, though there was no figure to be had.
        return [part for level in levels for part in (levels_by(level, had_a_walkover) if self._gone else [level])]

    def on_score(self) -> list[Level]:
        """Order everyone without tie-breaks or rulings."""
        series = self._series
        return levels_by(self._seed_of, lambda player: series.standing(series.tally(self.runs_of(player), player)))

    def places(self) -> dict[Player, int]:
        is_uneven = any(own.played and not own.is_complete for own in self._rounds)
        is_by_mean = is_uneven and self._series.rank_by is RankBy.AVERAGE and not self._series.place_points
        levels = levels_by(self._seed_of, self._mean_so_far) if is_by_mean else self.ties()
        return places_of(ruled(levels, [ruling for own in self._rounds for ruling in own.rulings]))

    def _mean_so_far(self, player: Player) -> Key:
        """While a round is being run, nobody drops for having had one run fewer."""
        tally = self._series.tally(self.runs_of(player), player)
        return tally.has_figure, tally.finished - len(tally.counted), self._series.better * tally.figure

    def records(self) -> dict[Player, Record]:
        return {player: _record(self._rounds, player) for player in self._seed_of}

    def rows(self) -> list[Row]:
        rows = super().rows()
        for row in rows:
            row.figures["played"] = len(_heats_run(self._rounds, row.player))
        return rows


class PointsRanking(HeatRanking):
    """A heat is worth the points of a win, a draw or a loss, whatever figures it has."""

    def _run(self, own: HeatRound, heat: Match, player: Player) -> Finish:
        run, points = own.finishes(heat)[player], self._settings[POINTS]
        if run.text == NO_SHOW or not heat.outcome:
            return run
        share = heat.outcome.share(heat.seat_of(player))
        earned = points.win if share == 1 else points.draw if share else points.loss
        return run._replace(value=earned + points.played)

    @cached_property
    def _shares(self) -> dict[Player, Number]:
        """Give each player's points as a share of the most that their rounds could give, or else a draw's share."""
        points, shares = self._settings[POINTS], dict[Player, Number]()
        most = points.win + points.played
        for player in self._seed_of:
            earned = [run.value for run in self.runs_of(player) if run.value is not None]
            mean = Fraction(sum(earned), len(earned) or 1)
            shares[player] = Fraction(max(mean, points.draw + points.played)) / most if most else 0
        return shares

    def _omw(self, player: Player) -> Number:
        met = {
            other
            for heat in _heats_run(self._rounds, player)
            for seat, other in enumerate(heat.players)
            if other is not player and heat.outcome and heat.outcome.took_part(seat)
        }
        return Fraction(sum(self._shares[other] for other in met), len(met) or 1)

    def _by_placing(self, players: Iterable[Player], index: int) -> list[Level]:
        levels = super()._by_placing(players, index)
        if OMW not in self._series.tiebreaks:
            return levels
        return [part for level in levels for part in levels_by(level, self._omw)]

    def records(self) -> dict[Player, Record]:
        return {player: _record(self._rounds, player) for player in self._seed_of}

    def rows(self) -> list[Row]:
        rows = super().rows()
        for row in rows:
            record = _record(self._rounds, row.player)
            points = self._series.figure(self.runs_of(row.player), row.player)
            row.figures |= {"drawn": record.drawn, "lost": record.lost, "points": points}
            if OMW in self._series.tiebreaks:
                row.tiebreaks[OMW] = self._omw(row.player)
        for above, row in pairwise(rows):
            if above.figures["points"] == row.figures["points"] and above.tiebreaks != row.tiebreaks:
                row.split_by = OMW
        return rows


class SeatedPointsRanking(PointsRanking, SeatedRanking):
    """This ranks a seated series by points."""
