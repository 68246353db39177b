"""What pools show."""

from drawsheet.formats.pools.rules import Pools
from drawsheet.formats.views import StandingsView, View, marks_of, rounds_of
from drawsheet.model.phrases import Phrase


def pools_views(phase: Pools) -> list[View]:
    is_one = len(phase.pools) < 2
    title, dropped = Phrase("Round robin") if is_one else Phrase("Pools"), phase.dropped
    rounds = rounds_of(phase, None if is_one else lambda match: Phrase("Pool {pool}", pool=match.section))
    return [StandingsView(title, phase.standings(), marks_of(phase.cut()), is_crossed=True, dropped=dropped), *rounds]
