"""Heats: several players at once, with the best going on round by round."""

from datetime import datetime
from random import Random

from drawsheet.formats.declaration import Format
from drawsheet.formats.heats.heat_plan import dealt
from drawsheet.formats.heats.heat_scores import is_series
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.settings import ADVANCE, BETTER, HEAT_SIZE, PLACE_POINTS, RANK_BY
from drawsheet.formats.keep_apart import clubs_apart, drawing_order
from drawsheet.formats.options import ROUNDS, USUAL
from drawsheet.formats.terms import Suggestion
from drawsheet.formats.views import HeatsView, StandingsView, View, marks_of, rounds_of
from drawsheet.model.entries import Heat
from drawsheet.model.phrases import Phrase
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.text import counted
from drawsheet.ranking.levels import places_of


def _most_matches(players: int, settings: PhaseSettings) -> int:
    return players * (settings[ROUNDS] or 2) // min(settings[HEAT_SIZE] or (players,))


def _propose(phase: Heats, lots: Random, now: datetime) -> list[Suggestion]:
    if not (phase.needs_draw and phase.stages):
        return []
    heats = dealt(drawing_order(phase, lots), phase.stages[0].heats(len(phase.seeds)))
    return [Suggestion(Heat(each)) for each in clubs_apart(phase, heats, lots)]


def _views(phase: Heats) -> list[View]:
    views: list[View] = [*rounds_of(phase)]
    is_dealt, current = bool(phase.rounds) and not phase.needs_draw, phase.current
    if is_dealt:
        # The round before stays up until this one has a result, so that people can see how they got here.
        first = current - 1 if current and not phase.rounds[current].played else current
        views += (_round(phase, index) for index in range(first, current + 1))
    is_settled = phase.setup.is_last and phase.is_played_out and not phase.settings[PLACE_POINTS]
    is_up = is_dealt and is_series(phase.settings) and not is_settled
    return [
        *views,
        StandingsView(Phrase("Standings"), phase.standings(), is_up=is_up, is_running_order=not phase.is_played_out),
    ]


def _round(phase: Heats, index: int) -> HeatsView:
    own, marks = phase.rounds[index], marks_of(phase.going_on(index))
    if seated := {player for each in phase.rounds[index + 1 : index + 2] for player in each.heat_of}:
        marks = marks._replace(through=seated)
    heats = {heat: places_of(own.levels(heat)) if heat.outcome else {} for heat in own.heats}
    return HeatsView(phase.round_name(own.heats[0]), heats, marks, phase.through_from(index))


def _shape(phase: Heats) -> str:
    return f"make {counted(len(phase.matches), 'heat')}, in {counted(len(phase.rounds), 'round')}"


_SETTINGS = (*USUAL, HEAT_SIZE, ADVANCE, ROUNDS, PLACE_POINTS, RANK_BY, BETTER)
HEATS = Format(
    ("heats", "free for all", "ffa"),
    Heats,
    _SETTINGS,
    _most_matches,
    _propose,
    _views,
    _shape,
    Phrase("qualified for the heats"),
    has_heats=True,
)
