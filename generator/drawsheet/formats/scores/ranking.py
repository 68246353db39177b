"""The scorebook is ranked as a series, as it stood after any one round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from drawsheet.model.outcome import Finish, Number
from drawsheet.model.scorebook import Scorebook
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import Level, Splits, levels_by, places_of, ruled
from drawsheet.ranking.series import Series
from drawsheet.ranking.standings import Row

_EMPTY = Finish(None)


class CardRanking:
    def __init__(
        self,
        book: Scorebook,
        last: int,
        series: Series,
        adjustments: Mapping[Player, Number],
        rulings: Sequence[Sequence[Player]],
    ) -> None:
        """Rank the rounds up to the `last`. An empty one among them is missed."""
        self._series, numbers = series, range(1, last + 1)
        self.rounds = {player: [card.get(each, _EMPTY) for each in numbers] for player, card in book.cards.items()}
        for index in range(last) if series.place_points else ():
            self._give_places(index)
        self.tallies = {each: series.tally(own, each, adjustments.get(each, 0)) for each, own in self.rounds.items()}
        self._splits = Splits()
        self.levels = levels_by(self.tallies, lambda player: series.standing(self.tallies[player]))
        for name in series.tiebreaks:
            self._split_all((self._split(level, name) for level in self.levels), name)
        if rulings:
            self._split_all((ruled([level], rulings) for level in self.levels), "ruling")

    def _split_all(self, splits: Iterable[list[Level]], rule: str) -> None:
        self.levels = [part for parts in splits for part in self._splits.noting(parts, rule)]

    def _give_places(self, index: int) -> None:
        values = {player: value for player, own in self.rounds.items() if (value := own[index].value) is not None}
        places = places_of(levels_by(values, lambda player: self._series.better * values[player]))
        sharing = Counter(places.values())
        for player, place in places.items():
            self.rounds[player][index] = self.rounds[player][index]._replace(place=place, sharing=sharing[place])

    def _split(self, level: Level, name: str) -> list[Level]:
        if len(level) == 1:
            return [level]
        return levels_by(level, lambda player: self._series.tiebreak(name, self.tallies[player]))

    def rows(self) -> list[Row]:
        rows = []
        for player, place in places_of(self.levels).items():
            values = [each.value for each in self.rounds[player]]
            figures = {"played": sum(each is not None for each in values), "points": self.tallies[player].figure}
            rows.append(Row(player, place, figures, split_by=self._splits.rule_for(player), rounds=values))
        return rows
