"""What heats show."""

from dataclasses import replace
from itertools import pairwise

from drawsheet.formats.choices import RankBy
from drawsheet.formats.heats.heat_scores import average
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.settings import BETTER, PLACE_POINTS, RANK_BY
from drawsheet.formats.views import HeatsView, Marks, Measure, StandingsView, View, marks_of, rounds_of
from drawsheet.model.match import Match
from drawsheet.model.outcome import Finish, HeatResult, Number, spell
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import places_of
from drawsheet.ranking.standings import Row

_Finishes = dict[Player, dict[Match, Finish]]


def heats_views(phase: Heats) -> list[View]:
    is_dealt, current = bool(phase.rounds) and not phase.needs_draw, phase.current
    rounds = []
    if is_dealt:
        # The round before stays up until this one has a result, so that people can see how they got here.
        first = current - 1 if current and not phase.rounds[current].played else current
        rounds = [_round(phase, index)._replace(is_up=index >= first) for index in range(current + 1)]
    is_settled = phase.setup.is_last and phase.is_played_out and not phase.settings[PLACE_POINTS]
    standings = _standings(phase, rounds)._replace(is_up=is_dealt and phase.is_across_heats and not is_settled)
    return [*rounds_of(phase), *rounds, standings]


def _round(phase: Heats, index: int) -> HeatsView:
    own, through = phase.rounds[index], phase.through_from(index)
    if through and through.players is None:
        marks = Marks()
    elif seated := {player for each in phase.rounds[index + 1 : index + 2] for player in each.heat_of}:
        marks = Marks(seated)
    else:
        marks = marks_of(phase.going_on(index))
    heats = {heat: places_of(own.levels(heat)) if heat.outcome else {} for heat in own.heats}
    return HeatsView(phase.round_name(own.heats[0]), heats, marks, through)


def _standings(phase: Heats, rounds: list[HeatsView]) -> StandingsView:
    finishes: _Finishes = {}
    runs: dict[int, dict[Player, str]] = {}
    for heat, places in (each for view in rounds for each in view.heats.items()):
        if isinstance(heat.outcome, HeatResult):
            for player, finish in zip(heat.players, heat.outcome.finishes, strict=True):
                finishes.setdefault(player, {})[heat] = finish
                runs.setdefault(heat.round, {})[player] = finish.text or str(places[player])
    (table,), measure = phase.standings(), _measure(phase, finishes)
    is_running = phase.is_across_heats and not phase.is_played_out
    rows = _running_order(table.rows, measure) if is_running else table.rows
    if phase.is_across_heats and not is_running:
        rows = _with_rulings(phase, rows, measure)
    return StandingsView(
        Phrase("Standings"), [table._replace(rows=rows)], is_running_order=is_running, measure=measure, runs=runs
    )


def _measure(phase: Heats, finishes: _Finishes) -> Measure | None:
    if phase.settings[PLACE_POINTS]:
        return None
    if phase.settings[RANK_BY] is RankBy.ROUND:
        latest = {player: next(reversed(own.items())) for player, own in finishes.items()}
        rounds = {heat: phase.round_name(heat) for heat in {heat for heat, _ in latest.values()}}
        return Measure(
            Phrase("Result"),
            {player: finish.text for player, (_, finish) in latest.items()},
            {player: rounds[heat] for player, (heat, _) in latest.items()},
        )
    is_best, better = phase.settings[RANK_BY] is RankBy.BEST, phase.settings[BETTER]
    texts = [each.text for own in finishes.values() for each in own.values() if each.value is not None]
    decimals, is_time = max((len(text.partition(".")[2]) for text in texts), default=0), ":" in "".join(texts)
    spelt, is_average = {}, phase.settings[RANK_BY] is RankBy.AVERAGE
    for player, own in finishes.items():
        scored = [each for each in own.values() if each.value is not None]
        if not scored:
            spelt[player] = [*own.values()][-1].text
        elif is_best:
            best = max(scored, key=lambda each: better * (each.value or 0))
            spelt[player] = best.text or spell(best.value)
        else:
            total = sum(each.value or 0 for each in scored)
            figure = average(total, len(own), len(scored), phase.settings) if is_average else total
            spelt[player] = _total(figure, decimals, is_time)
    return Measure(Phrase("Best result") if is_best else Phrase("Average") if is_average else Phrase("Total"), spelt)


def _total(total: Number, decimals: int, is_time: bool) -> str:
    """Written like the results that it adds up."""
    whole, _, part = spell(total).partition(".")
    if is_time and total >= 60:
        hours, minutes, seconds = int(whole) // 3600, int(whole) // 60 % 60, int(whole) % 60
        whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{part:0<{decimals}}" if part or decimals else whole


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
