"""A tie-break may look at a player's scorecard, and at the field that it belongs to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from drawsheet.model.outcome import Number
from drawsheet.model.sides import Player
from drawsheet.ranking.points import Game, sums


class Field:
    """A field is everyone in one table."""

    def __init__(self, games: Mapping[Player, Sequence[Game]], points: Mapping[Player, Number]) -> None:
        self.games, self.points = games, points
        self.cards = {player: Scorecard(player, own, self) for player, own in games.items()}

    @cached_property
    def rounds(self) -> int:
        return max((game.round for own in self.games.values() for game in own), default=0)

    @cached_property
    def most_points(self) -> Number:
        """Nobody could have more points than this by now."""
        return max(sum(game.most for game in own) for own in self.games.values())

    def points_met(self, game: Game) -> Number:
        return sum(map(self.points.__getitem__, game.rivals))

    def strength(self, player: Player, game: Game) -> Number:
        """A game is as strong as its opponents' points. A bye or a walkover is as strong as one's own."""
        return self.points_met(game) if game.was_played else self.points[player]

    def after_cut(self, card: "Scorecard") -> list[Number]:
        """List the strengths of a player's games in rising order, without the one that counts least."""
        return sorted(card.strengths)[1:]

    def weight(self, game: Game) -> Number:
        """Sonneborn-Berger multiplies a game's strength by this weight."""
        return game.share

    def wins(self, card: "Scorecard") -> int:
        return card.results(1)

    def black_games(self, card: "Scorecard") -> int:
        return sum(game.was_played and game.seat for game in card.games)

    def ratings_met(self, card: "Scorecard") -> list[Number]:
        met = (each for game in card.games if game.was_played for each in game.opponents)
        return [each.rating for each in met if each.rating is not None]

    def head_to_head(self, cards: Mapping[Player, "Scorecard"]) -> Mapping[Player, Number]:
        """Compare tied players by cards that hold only the matches among them."""
        return {player: sum(game.points for game in card.games) for player, card in cards.items()}


class AllPlayAll(Field):
    """Where everyone meets everyone, a forfeit is a game like any other (FIDE C.07, article 15.2).

    The article makes two exceptions: no forfeit counts for the average rating, and a lost one is no game with Black.
    """

    def strength(self, player: Player, game: Game) -> Number:
        return self.points_met(game)

    def black_games(self, card: "Scorecard") -> int:
        return sum(game.seat for game in card.games if not game.was_missed)


@dataclass
class Scorecard:
    player: Player
    games: Sequence[Game]
    field: Field

    def results(self, share: Number) -> int:
        """Count a player's wins, draws or losses. A bye is none of them."""
        return [game.share for game in self.games if game.opponents].count(share)

    @property
    def score(self) -> tuple[Number, Number]:
        return sums([game.score for game in self.games])

    @property
    def inside_sets(self) -> tuple[Number, Number]:
        return sums([game.inside_sets for game in self.games])

    @cached_property
    def strengths(self) -> list[Number]:
        return [self.field.strength(self.player, game) for game in self.games]
