"""Competitions that take their players from another's first phase: a plate, a B final."""

from dataclasses import replace

from drawsheet.engine.competition import Competition
from drawsheet.model.line import Line
from drawsheet.model.sides import Player, together
from drawsheet.model.values import PlayersFrom


class Follower:
    def __init__(self, competition: Competition, source: Competition, wanted: PlayersFrom, line: Line) -> None:
        self.competition, self.source = competition, source
        self.wanted, self.line = wanted, line
        self._taken: list[Player] = []

    def follow(self) -> None:
        """Until it opens itself, its list is made anew whenever the source changes."""
        competition = self.competition
        chosen = [] if competition.has_opened else self._chosen()
        if competition.has_opened or [each.name for each in chosen] == [each.name for each in self._taken]:
            return
        self.clear()
        self._taken = [replace(player) for player in chosen]
        competition.put_first([each for each in self._taken if not competition.roster.named(each.name)], self.line)

    def clear(self) -> None:
        self.competition.strike(*(player for player in self._taken if player in self.competition.listed_at))

    @property
    def is_settled(self) -> bool:
        """The source has given all whom it will."""
        opened = self.source.opened
        if not (opened and opened[0].is_played_out):
            return False
        cut = opened[0].cut()
        return bool(self.wanted.places is not None or opened[1:] or (cut and cut.is_settled))

    def _to_pair(self) -> tuple[list[tuple[Player, int]], list[tuple[Player, int]]]:
        """Who is in and who comes after them, with their places. Whoever has gone home makes room for the next."""
        assert self.wanted.places
        places, first = self.source.opened[0].progress().places, self.wanted.places.start - 1
        order = sorted(
            (each for each in places.items() if each[0] not in self.source.attendance.withdrawn),
            key=lambda each: each[1],
        )[first:]
        count = min(len(self.wanted.places), len(order) - len(order) % 2)
        return order[:count], order[count:]

    def left_out_on_a_tie(self) -> list[Player]:
        """Pairs leave no room for an extra player."""
        chosen, rest = self._to_pair() if self.wanted.in_pairs and self.is_settled else ([], [])
        return [player for player, place in rest if chosen and place == chosen[-1][1]]

    def _chosen(self) -> list[Player]:
        opened, wanted = self.source.opened, self.wanted
        if not self.is_settled:
            return []
        places = opened[0].progress().places
        if wanted.in_pairs:
            best = [player for player, _ in self._to_pair()[0]]
            return [Player(together((best[index].name, best[-1 - index].name))) for index in range(len(best) // 2)]
        if wanted.places is not None:
            chosen = {player for player, place in places.items() if place in wanted.places}
        else:
            through = opened[1].seeds.keys() if opened[1:] else set(self.source.entry_players())
            chosen = {player for player in places if (player in through) == wanted.qualified}
        order = sorted(opened[0].seeds, key=places.__getitem__)
        return [player for player in order if player in chosen and player not in self.source.attendance.withdrawn]
