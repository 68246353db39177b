"""A Swiss has a set number of rounds, in which nobody goes out."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.options import PROMOTE_DIVISIONS
from drawsheet.formats.swiss.proposals import propose
from drawsheet.formats.swiss.rules import SETTINGS, Swiss, round_count, seed_order_of_equals
from drawsheet.formats.views import paired_views
from drawsheet.model.text import counted


def _shape(phase: Swiss) -> str:
    return f"play {counted(phase.last_round, 'round')}" + (", with a bye in each" if len(phase.seeds) % 2 else "")


SWISS = Format(
    ("swiss",),
    Swiss,
    (*SETTINGS, PROMOTE_DIVISIONS),
    lambda players, settings: players // 2 * round_count(players, settings),
    propose,
    paired_views,
    _shape,
    table_word="board",
    seed_order_of_equals=seed_order_of_equals,
)
