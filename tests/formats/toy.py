"""A whole format in one module: players sit down in threes for a few rounds, and the most points come first."""

from drawsheet.formats.declaration import Format
from drawsheet.formats.options import BETTER, POINTS, USUAL, scoring_of, tiebreaks
from drawsheet.formats.paired import Paired
from drawsheet.formats.views import paired_views
from drawsheet.journal.settings.values import whole
from drawsheet.model.settings import Changes, Option
from drawsheet.ranking.levels import places_of
from drawsheet.ranking.standings import Ranking, Standings

SITTINGS = Option("Sittings", whole(1, 9), 3, Changes.DRAW)
TIEBREAKS = tiebreaks("buchholz")


class Threes(Paired):
    seats_per_match = 3
    can_pair = False

    @property
    def last_round(self):
        return self.settings[SITTINGS]

    @property
    def is_played_out(self):
        return self.round > self.last_round

    def _ranking(self):
        scoring = scoring_of(self.settings)
        games = {player: scoring.games(player, self.matches_of(player)) for player in self.seeds}
        return Ranking(games, {}, self.settings[TIEBREAKS], self._rulings)

    def _places(self):
        return places_of(self._ranking().levels)

    def standings(self):
        return [Standings("main", "Threes", self._ranking().rows(), self._qualifiers)]


THREES = Format(
    names=("threes", "three handed"),
    rules=Threes,
    settings=(*USUAL, SITTINGS, POINTS, BETTER, TIEBREAKS),
    most_matches=lambda players, settings: players // 3 * settings[SITTINGS],
    # The players choose their own tables, so a result makes its match and there is nothing to propose.
    propose=lambda phase, occasion: [],
    views=paired_views,
    shape=lambda phase: "sit down in threes",
)
