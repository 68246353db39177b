"""After pools, the best of each play a bracket for the top places, the next best another, and so on."""

from collections.abc import Sequence
from itertools import islice

from drawsheet.formats.knockout.rules import Knockout
from drawsheet.formats.knockout.seeding import bracket_size
from drawsheet.formats.knockout.settings import Consolation, Extras
from drawsheet.model.entries import DrawLine
from drawsheet.model.match import BYE
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.text import counted, in_words
from drawsheet.ranking.cut import Cut


class Placement(Knockout):
    @classmethod
    def played(cls, settings: PhaseSettings) -> Extras:
        return Extras(Consolation.ALL_PLACES, reconciliation=False, recharge=False)

    @property
    def parts(self) -> list[Cut]:
        entry, parts, taken = self.setup.entry, [], 0
        for size in entry.parts:
            own = entry.through[taken : taken + size]
            best = min((each.band for each in own if each.band), default=1)
            parts.append(entry._replace(through=[each._replace(band=max(each.band - best + 1, 0)) for each in own]))
            taken += size
        return parts or [entry]

    def draw(self, entries: Sequence[DrawLine]) -> None:
        sizes = [bracket_size(size) for size in self.setup.entry.parts]
        seats = iter([player or BYE for entry in entries for player in entry.seats])
        if len(sizes) < 2:
            super().draw(entries)
        elif 2 * len(entries) == sum(sizes):
            self.needs_draw, self.wiring = False, self._laid_out([[*islice(seats, size)] for size in sizes])
        else:
            needed = in_words(str(size // 2) for size in sizes)
            raise Refusal(
                f"The draw has {counted(len(entries), 'line')}, but its brackets need {needed}.",
                "Write the first round of each bracket in turn, from the top places down, byes included.",
            )
