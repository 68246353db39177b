"""FIDE's tie-break regulations (C.07, in force from March 2026) differ from the plain ones in these ways."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from drawsheet.model.outcome import Number
from drawsheet.model.sides import Player
from drawsheet.ranking.points import Game
from drawsheet.ranking.scorecard import Field, Scorecard


class FideField(Field):
    """Each player's games are in the order of the rounds, with a bye of no points for a round that they missed."""

    def __init__(self, games: Mapping[Player, Sequence[Game]], points: Mapping[Player, Number], draw: Number) -> None:
        super().__init__(games, points)
        self._draw = draw

    @cached_property
    def _adjusted(self) -> dict[Player, Number]:
        """Article 16.3: to opponents, a closing run of missed rounds counts as draws."""
        adjusted = {}
        for player, games in self.games.items():
            last = max((game.round for game in games if not game.was_missed), default=0)
            adjusted[player] = sum(
                game.points if game.opponents or game.round <= last else self._draw for game in games
            )
        return adjusted

    @cached_property
    def _all_rated(self) -> bool:
        return all(player.rating is not None for player in self.games)

    def strength(self, player: Player, game: Game) -> Number:
        """Article 16.4: an unplayed round is a game against a dummy with one's own score, capped."""
        opponent = self._adjusted[game.opponents[0]] if game.opponents else self._draw * self.rounds
        return opponent if game.was_played else min(self.points[player], opponent)

    def after_cut(self, card: Scorecard) -> list[Number]:
        """Article 16.5: a round missed by choice goes first."""
        in_order = sorted(zip((not game.was_missed for game in card.games), card.strengths, strict=True))
        return sorted(strength for _, strength in in_order[1:])

    def weight(self, game: Game) -> Number:
        return game.points

    def wins(self, card: Scorecard) -> int:
        """A win counts whether or not it was played for."""
        return sum(game.share == 1 for game in card.games)

    def ratings_met(self, card: Scorecard) -> list[Number]:
        """Tie-breaks by rating are dropped when anyone is unrated."""
        return super().ratings_met(card) if self._all_rated else []

    def head_to_head(self, cards: Mapping[Player, Scorecard]) -> Mapping[Player, Number]:
        """Article 6: unless all have met, only those whom no missing game could overtake are lifted."""
        scored: dict[Player, Number] = {}
        missing = {}
        for player, card in cards.items():
            against = defaultdict(list)
            for game in (game for game in card.games if game.was_played):
                against[game.opponents].append(game.points)
            scored[player] = sum(Fraction(sum(each), len(each)) for each in against.values())
            missing[player] = len(cards) - 1 - len(against)
        if not any(missing.values()):
            return scored
        win = max((game.most for card in cards.values() for game in card.games), default=1)
        rest, merit = sorted(cards, key=scored.__getitem__), dict.fromkeys(cards, 0)
        while rest[1:] and scored[rest[-1]] > max(scored[each] + win * missing[each] for each in rest[:-1]):
            leader = rest.pop()
            merit[leader] = len(rest)
        return merit
