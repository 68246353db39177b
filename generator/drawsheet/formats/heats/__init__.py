"""In heats, several players compete at once, and the best go on round by round."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.heats.advancing import AdvancingHeats
from drawsheet.formats.heats.heat_plan import ADVANCE, HEAT_SIZE
from drawsheet.formats.heats.proposals import propose
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.heats.series import SeatedSeries
from drawsheet.formats.heats.settings import LANES, SEATING, TIEBREAKS, as_planned, unused
from drawsheet.formats.heats.views import heats_views
from drawsheet.formats.options import POINTS, RANK_BY, ROUNDS, USUAL
from drawsheet.formats.series_settings import SERIES
from drawsheet.model.phrases import Phrase
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.text import counted


def _most_matches(players: int, settings: PhaseSettings) -> int:
    settings = as_planned(settings)
    return players * (settings[ROUNDS] or 2) // min(settings[HEAT_SIZE] or (players,))


def _shape(phase: Heats) -> str:
    noun = next((each.noun for each in phase.matches), "heat")
    return f"make {counted(len(phase.matches), noun)}, in {counted(len(phase.rounds), 'round')}"


_SETTINGS = (*USUAL, HEAT_SIZE, ADVANCE, ROUNDS, RANK_BY, *SERIES, LANES, SEATING, POINTS, TIEBREAKS)
HEATS = Format[Heats](
    ("heats", "free for all", "ffa"),
    AdvancingHeats,
    _SETTINGS,
    _most_matches,
    propose,
    heats_views,
    _shape,
    Phrase("qualified for the heats"),
    unused=unused,
    rules_for=lambda settings: SeatedSeries if settings[SEATING] else None,
)
