"""A whole format in one module: everyone has each partner in turn, and the most wins come first."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.options import USUAL
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import Proposal
from drawsheet.formats.views import paired_views
from drawsheet.journal.settings.values import whole
from drawsheet.model.entries import Pair, Which
from drawsheet.model.settings import Changes, Option
from drawsheet.model.sides import Partners
from drawsheet.ranking.levels import levels_by, places_of
from drawsheet.ranking.standings import Row, Standings

TURNS = Option("Turns", whole(1, 3), 3, Changes.DRAW)


class Foursomes(Paired):
    @property
    def last_round(self):
        return self.settings[TURNS]

    @property
    def is_played_out(self):
        return self.round > self.last_round

    def _places(self):
        records = self._records()
        return places_of(levels_by(self.seeds, lambda player: records[player].won))

    def standings(self):
        records = self._records()
        rows = [Row(player, place, {"won": records[player].won}) for player, place in self._places().items()]
        return [Standings("main", "Foursomes", rows)]


def propose(phase, occasion):
    if len(phase.free) < 4:
        return []
    first, *others = phase.free[:4]
    sides = Partners((first, others.pop(phase.round - 1))), Partners(tuple(others))
    return [Proposal(Pair(Which(phase.highest_number + 1, sides)))]


FOURSOMES = Format(
    names=("foursomes", "four ball"),
    rules=Foursomes,
    settings=(*USUAL, TURNS),
    most_matches=lambda players, settings: players // 4 * settings[TURNS],
    propose=propose,
    views=paired_views,
    shape=lambda phase: "change partners",
    partners_change=True,
)
