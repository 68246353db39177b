"""A table says which of its results come from the phase before."""

from drawsheet.formats.contract import Phase
from drawsheet.ranking.standings import Standings
from drawsheet.reports.language import _

CARRIED = "*"


def carried_in_words(phase: Phase, table: Standings, is_crossed: bool) -> str:
    """Explain the mark in a cross table. Any other table only says that it has such results."""
    if not any(phase.carried_of(row.player) for row in table.rows):
        return ""
    return f"{CARRIED} {_('carried over')}" if is_crossed else _("With the results carried over")
