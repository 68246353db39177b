"""What heats show."""

from drawsheet.formats.heats.heat_scores import is_series
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.settings import PLACE_POINTS
from drawsheet.formats.views import HeatsView, StandingsView, View, marks_of, rounds_of
from drawsheet.model.phrases import Phrase
from drawsheet.ranking.levels import places_of


def heats_views(phase: Heats) -> list[View]:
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
