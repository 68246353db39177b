"""The scorebook is ranked as a series, as it stood after any one round."""

from collections import Counter
from collections.abc import Mapping, Sequence

from drawsheet.model.outcome import Finish, Number
from drawsheet.model.scorebook import Scorebook
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import Level, levels_by, places_of, ruled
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
        self._split_by: dict[Player, str] = {}
        self.levels = levels_by(self.tallies, lambda player: series.standing(self.tallies[player]))
        for name in series.tiebreaks:
            self.levels = [part for level in self.levels for part in self._noting(self._split(level, name), name)]
        if rulings:
            self.levels = [part for level in self.levels for part in self._noting(ruled([level], rulings), "ruling")]

    def _give_places(self, index: int) -> None:
        values = {player: value for player, own in self.rounds.items() if (value := own[index].value) is not None}
        places = places_of(levels_by(values, lambda player: self._series.better * values[player]))
        sharing = Counter(places.values())
        for player, place in places.items():
            self.rounds[player][index] = self.rounds[player][index]._replace(place=place, sharing=sharing[place])

    def _split(self, level: Level, name: str) -> list[Level]:
        return (
            levels_by(level, lambda player: self._series.tiebreak(name, self.tallies[player])) if level[1:] else [level]
        )

    def _noting(self, parts: list[Level], name: str) -> list[Level]:
        """Remember the last rule that put each player below another."""
        for part in parts[1:]:
            self._split_by |= dict.fromkeys(part, name)
        return parts

    def rows(self) -> list[Row]:
        rows = []
        for player, place in places_of(self.levels).items():
            values = [each.value for each in self.rounds[player]]
            figures = {"played": sum(each is not None for each in values), "points": self.tallies[player].figure}
            rows.append(Row(player, place, figures, split_by=self._split_by.get(player, ""), rounds=values))
        return rows
