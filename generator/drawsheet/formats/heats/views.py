"""Heats show each round's finishing orders, and a table of the figures that rank the players."""

from dataclasses import replace
from itertools import pairwise

from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.settings import SEATING
from drawsheet.formats.options import PLACE_POINTS
from drawsheet.formats.series_views import Spelling, gross_column, heading_of, not_counted
from drawsheet.formats.views import HeatsView, Marks, Measure, StandingsView, View, marks_of, rounds_of
from drawsheet.model.match import Match
from drawsheet.model.outcome import Finish, spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import places_of
from drawsheet.ranking.series import RankBy
from drawsheet.ranking.standings import Row

_Finishes = dict[Player, dict[Match, Finish]]


def heats_views(phase: Heats) -> list[View]:
    is_dealt, current = bool(phase.rounds) and not phase.needs_draw, phase.current
    rounds = []
    if is_dealt:
        # The round before stays up until this one has a result, so that people can see how they got here.
        now = next((index for index in range(current) if not phase.rounds[index].is_complete), current)
        first = now - 1 if now and not phase.rounds[now].played else now
        rounds = [_round(phase, index)._replace(is_up=first <= index <= now) for index in range(current + 1)]
    is_settled = phase.setup.is_last and phase.is_played_out and not (phase.settings[PLACE_POINTS] or phase.has_points)
    standings = _standings(phase)._replace(is_up=is_dealt and phase.ranking.is_across_heats and not is_settled)
    return [*rounds_of(phase), *rounds, standings]


def _round(phase: Heats, index: int) -> HeatsView:
    own, through = phase.rounds[index], phase.through_from(index)
    if through and through.players is None:
        marks = Marks()
    elif seated := {player for each in phase.rounds[index + 1 : index + 2] for player in each.heat_of}:
        marks = Marks(seated)
    elif phase.settings[SEATING]:
        marks = marks_of(phase.cut())
    else:
        marks = marks_of(phase.ranking.going_on(index))
    heats = {heat: places_of(own.levels(heat)) for heat in own.heats}
    return HeatsView(phase.round_name(own.heats[0]), heats, marks, through)


def _standings(phase: Heats) -> StandingsView:
    finishes: _Finishes = {}
    runs: dict[int, dict[Player, str]] = {}
    for own in phase.rounds:
        for heat in own.heats:
            for player, finish in own.finishes(heat).items():
                finishes.setdefault(player, {})[heat] = finish
                runs.setdefault(heat.round, {})[player] = finish.text or str(finish.place)
    (table,), measure = phase.standings(), _measure(phase, finishes)
    rows, is_running = table.rows, False
    if phase.ranking.is_across_heats:
        is_running = not phase.is_played_out
        rows = _running_order(rows, measure) if is_running else _with_rulings(phase, rows, measure)
    series, everything = phase.series, (each for own in finishes.values() for each in own.values())
    tallies = {player: series.tally([*own.values()], player) for player, own in finishes.items()}
    rounds = {player: [heat.round for heat in own] for player, own in finishes.items()}
    dropped = not_counted(series, tallies)
    return StandingsView(
        Phrase("Standings"),
        [table._replace(rows=rows)],
        is_running_order=is_running,
        measure=measure,
        runs=runs,
        not_counted={player: {rounds[player][run - 1] for run in own} for player, own in dropped.items()},
        workings=gross_column(series, tallies, Spelling(() if series.place_points else everything)),
    )


def _measure(phase: Heats, finishes: _Finishes) -> Measure | None:
    series = phase.series
    if series.place_points or phase.has_points:
        return None
    if series.rank_by is RankBy.ROUND:
        latest = {player: next(reversed(own.items())) for player, own in finishes.items()}
        rounds = {heat: phase.round_name(heat) for heat in {heat for heat, _ in latest.values()}}
        return Measure(
            Phrase("Result"),
            {player: finish.text for player, (_, finish) in latest.items()},
            {player: rounds[heat] for player, (heat, _) in latest.items()},
        )
    total, spelt = Spelling(each for own in finishes.values() for each in own.values()), {}
    for player, own in finishes.items():
        runs = list(own.values())
        figure = series.figure(runs, player)
        if all(each.value is None for each in runs):
            spelt[player] = runs[-1].text
        elif series.rank_by is RankBy.BEST and not series.handicap:
            spelt[player] = next((each.text for each in runs if each.value == figure), "") or spell(figure)
        else:
            spelt[player] = total(figure)
    return Measure(heading_of(series), spelt)


def _shown(row: Row, measure: Measure | None) -> object:
    return measure.spelt.get(row.player) if measure else row.figures["points"]


def _running_order(rows: list[Row], measure: Measure | None) -> list[Row]:
    made: list[Row] = []
    for number, row in enumerate(rows, 1):
        above = rows[number - 2]
        is_level = made and (above.place, _shown(above, measure)) == (row.place, _shown(row, measure))
        made.append(replace(row, place=made[-1].place if is_level else number))
    return made


def _with_rulings(phase: Heats, rows: list[Row], measure: Measure | None) -> list[Row]:
    rulings = [ruling for each in phase.rounds for ruling in each.rulings]
    made = rows[:1]
    for above, row in pairwise(rows):
        is_ruled = _shown(above, measure) == _shown(row, measure) and any(above.player in each for each in rulings)
        made.append(replace(row, split_by="ruling") if is_ruled else row)
    return made
