"""Swiss: a set number of rounds, in which nobody goes out."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.options import (
    BLACK_FIRST,
    FIDE_RULES,
    KEPT_APART,
    POINTS,
    ROUNDS,
    SIDES,
    TIMER,
    USUAL,
    WALKOVER_SCORE,
)
from drawsheet.formats.swiss.proposals import propose
from drawsheet.formats.swiss.rules import SWISS_TIEBREAKS, Swiss, round_count, seed_order_of_equals
from drawsheet.formats.views import paired_views
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.text import counted


def _most_matches(players: int, settings: PhaseSettings) -> int:
    return players // 2 * round_count(players, settings)


def _shape(phase: Swiss) -> str:
    return f"play {counted(phase.last_round, 'round')}" + (", with a bye in each" if len(phase.seeds) % 2 else "")


SWISS = Format(
    ("swiss",),
    Swiss,
    (*USUAL, ROUNDS, POINTS, SWISS_TIEBREAKS, WALKOVER_SCORE, FIDE_RULES, SIDES, BLACK_FIRST, TIMER, KEPT_APART),
    _most_matches,
    propose,
    paired_views,
    _shape,
    table_word="board",
    seed_order_of_equals=seed_order_of_equals,
)
