"""In heats, several players compete at once, and the best go on round by round."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.heats.heat_plan import ADVANCE, HEAT_SIZE, dealt
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.views import heats_views
from drawsheet.formats.keep_apart import clubs_apart, drawing_order
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.options import RANK_BY, ROUNDS, USUAL
from drawsheet.formats.series_settings import SERIES, TIEBREAKS_OF_A_SERIES, unused_in_a_series
from drawsheet.formats.terms import Proposal
from drawsheet.model.entries import Heat
from drawsheet.model.phrases import Phrase
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.text import counted


def _most_matches(players: int, settings: PhaseSettings) -> int:
    return players * (settings[ROUNDS] or 2) // min(settings[HEAT_SIZE] or (players,))


def _propose(phase: Heats, occasion: Occasion) -> list[Proposal]:
    if not (phase.needs_draw and phase.stages):
        return []
    heats = dealt(drawing_order(phase, occasion.lots), phase.stages[0].heats(len(phase.seeds)))
    return [Proposal(Heat(each)) for each in clubs_apart(phase, heats, occasion.lots)]


def _shape(phase: Heats) -> str:
    return f"make {counted(len(phase.matches), 'heat')}, in {counted(len(phase.rounds), 'round')}"


_SETTINGS = (*USUAL, HEAT_SIZE, ADVANCE, ROUNDS, RANK_BY, *SERIES, TIEBREAKS_OF_A_SERIES)
HEATS = Format(
    ("heats", "free for all", "ffa"),
    Heats,
    _SETTINGS,
    _most_matches,
    _propose,
    heats_views,
    _shape,
    Phrase("qualified for the heats"),
    unused=unused_in_a_series,
)
