"""Competitions that take their players from another's first phase: a plate, a B final."""

from dataclasses import replace

from drawsheet.engine.competition import Competition
from drawsheet.model.line import Line
from drawsheet.model.sides import Player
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

    def _chosen(self) -> list[Player]:
        opened, wanted = self.source.opened, self.wanted
        if not self.is_settled:
            return []
        places = opened[0].progress().places
        if wanted.places is not None:
            chosen = {player for player, place in places.items() if place in wanted.places}
        else:
            through = opened[1].seeds.keys() if opened[1:] else set(self.source.entry_players())
            chosen = {player for player in places if (player in through) == wanted.qualified}
        order = sorted(opened[0].seeds, key=places.__getitem__)
        return [player for player in order if player in chosen and player not in self.source.attendance.withdrawn]
