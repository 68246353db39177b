"""In scores there are no matches, only a figure for each player in each round."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.options import QUALIFY, ROUNDS
from drawsheet.formats.scores.rules import RANK_BY, Scores, word_for_a_round
from drawsheet.formats.scores.views import scores_views
from drawsheet.formats.series_settings import SERIES, TIEBREAKS_OF_A_SERIES, unused_in_a_series
from drawsheet.model.text import counted

SCORES = Format(
    names=("scores",),
    rules=Scores,
    settings=(QUALIFY, ROUNDS, RANK_BY, *SERIES, TIEBREAKS_OF_A_SERIES),
    most_matches=lambda players, settings: 0,
    propose=lambda phase, occasion: [],
    views=scores_views,
    shape=lambda phase: f"are scored over {counted(phase.scorebook.rounds, phase.scorebook.word)}",
    entrant=lambda settings: "boat" if word_for_a_round(settings) == "race" else "player",
    unused=unused_in_a_series,
)
