"""A lives phase shows how many lives everyone has left, and says how to carry on by hand."""

from collections.abc import Iterator

from drawsheet.formats.lives.rules import Lives
from drawsheet.formats.lives.settings import LIVES_EACH, SWITCH
from drawsheet.formats.views import Measure, View, paired_standings
from drawsheet.model.phrases import Phrase

_MOST_DOTS = 4


def lives_views(phase: Lives) -> list[View]:
    table = paired_standings(phase)
    rows = table.standings[0].rows
    left = {row.player: int(row.figures["lives"]) for row in rows}
    has_dots = all(row.figures["lives"] + row.figures["lost"] <= _MOST_DOTS for row in rows)
    spelt = {player: ("●" * count or Phrase("out")) if has_dots else str(count) for player, count in left.items()}
    marks = table.marks._replace(out={player for player, count in left.items() if not count})
    table = table._replace(marks=marks, key_column=Measure(Phrase("Lives"), spelt), rules=[*_rules(phase)])
    return [table, *table.rounds]


def _rules(phase: Lives) -> Iterator[str]:
    yield Phrase("Lives each: {count}. Places go by lives left, then by wins.", count=phase.settings[LIVES_EACH])
    if phase.setup.is_last:
        return
    if switch := phase.settings[SWITCH]:
        yield Phrase("Stop when all the lives left add up to {count} or fewer.", count=switch)
    elif (cut := phase.cut()) and cut.through:
        yield Phrase("Stop when {count} players or fewer are left.", count=len(cut.through))
    yield Phrase("Only those with a life left go on.")
