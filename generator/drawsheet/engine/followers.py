"""A follower, such as a plate or a B final, takes its players from another competition's first phase."""

from dataclasses import replace

from drawsheet.engine.chain import going_on
from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Phase
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Found
from drawsheet.model.sides import Player, people_in, together
from drawsheet.model.text import unquote
from drawsheet.model.values import PlayersFrom
from drawsheet.ranking.levels import Level


class Follower:
    def __init__(self, competition: Competition, source: Competition, wanted: PlayersFrom, line: Line) -> None:
        self.competition, self.source = competition, source
        self.wanted, self.line = wanted, line
        self.taken: list[Player] = []
        self._others: dict[str, Player] = {}
        """A line here has named these players of the source, though they were not taken."""
        self._told: tuple[bool, int, int] | None = None

    def follow(self) -> None:
        """Make the list of players anew from the source, unless the competition has opened."""
        competition = self.competition
        chosen = [] if competition.has_opened else self._chosen()
        if competition.has_opened or [each.name for each in chosen] == [each.name for each in self.taken]:
            return
        self.clear()
        self.taken = [replace(player) for player in chosen]
        competition.put_first([each for each in self.taken if not competition.roster.named(each.name)], self.line)

    def has_news(self) -> bool:
        """Say whether those with the same source may get other players than when this was last asked."""
        competition, told = self.competition, self._told
        self._told = (competition.has_opened, len(competition.roster), len(competition.stand_ins))
        return self._told != told

    def forget(self) -> None:
        """Drop whatever was worked out from the source, which has changed."""

    def follow_others(self) -> None:
        """Catch up after a line of another competition that has the same source."""

    def clear(self) -> None:
        self.competition.strike(*(player for player in self.taken if player in self.competition.listed_at))

    @property
    def is_ranked(self) -> bool:
        """Say whether the phase that it takes its players from has been played to its end."""
        return bool(self.source.opened) and self.source.opened[0].is_played_out

    @property
    def partners_change(self) -> bool:
        return self.competition.roster.partners_change

    def find(self, text: str) -> Found:
        """Find a player of the competition, or else anyone whom another ranking of the source could have sent."""
        own = self.competition.roster.find(text)
        parts = people_in(unquote(text)) if self.wanted.in_pairs else [text]
        found = [self.source.roster.find(each) for each in parts]
        if own.players or len(parts) != 1 + self.wanted.in_pairs or any(len(each.players) != 1 for each in found):
            return own
        players = [each.players[0] for each in found]
        other = Player(together(each.name for each in players)) if players[1:] else replace(players[0])
        return Found(max(each.fit for each in found), (self._others.setdefault(other.name, other),))

    def unknown(self, text: str) -> Refusal:
        return self.competition.roster.unknown(text)

    @property
    def too_many(self) -> int:
        """Count those whom a range of places takes, if shared places make that more than the range has, or give 0."""
        places = None if self.wanted.of_each else self.wanted.places
        return len(self.taken) if places and len(self.taken) > len(places) else 0

    @property
    def undecided(self) -> Level:
        """List those whose tie keeps the list waiting for a ruling."""
        return []

    @property
    def _displaced(self) -> set[Player]:
        """These players were sent, but lost their seats to others whom a line named."""
        competition = self.competition
        return {player for each in competition.stand_ins for player in each.displaced} - competition.listed_at.keys()

    def has_taken(self) -> set[Player]:
        """Give the players of the source who are in this competition, alone or in a pair."""
        people = {person for player in (*self.taken, *self.competition.roster) for person in player.people}
        people -= {person for player in self._displaced for person in player.people}
        return {player for player in self.source.roster if people.issuperset(player.people)}

    def expected(self, phase: Phase) -> int:
        """Count the players that the source's first phase will give, if nobody leaves and no tie crosses the line."""
        wanted, present = self.wanted, set(phase.seeds).difference(self.source.attendance.withdrawn)
        if wanted.places is None:
            through = min(going_on(phase), len(present))
            return through if wanted.qualified else len(present) - through
        tables = phase.standings()
        if tables[1:] and not wanted.in_pairs:
            # Those who come third in their pools all share one place, and so on.
            rows = [row for table in tables for row in range(len(table.rows))]
            return sum(1 + sum(other < row for other in rows) in wanted.places for row in rows)
        count = sum(place in wanted.places for place in range(1, len(present) + 1))
        return count - count % 2 if wanted.in_pairs else count

    @property
    def is_settled(self) -> bool:
        """Say whether the source has given all whom it will."""
        opened = self.source.opened
        if not self.is_ranked:
            return False
        cut = opened[0].cut()
        return bool(self.wanted.places is not None or opened[1:] or (cut and cut.is_settled))

    def _to_pair(self) -> tuple[list[tuple[Player, int]], list[tuple[Player, int]]]:
        """List who is in and who comes after them, with their places. Whoever has gone home makes room for the next."""
        assert self.wanted.places
        places, first = self.source.opened[0].progress().places, self.wanted.places.start - 1
        staying = (each for each in places.items() if each[0] not in self.source.attendance.withdrawn)
        order = sorted(staying, key=lambda each: each[1])[first:]
        count = min(len(self.wanted.places), len(order) - len(order) % 2)
        return order[:count], order[count:]

    def left_out_on_a_tie(self) -> list[Player]:
        """List those who are level with the last player to be paired, since pairs leave no room for one more."""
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
