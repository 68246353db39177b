"""Swiss: a set number of rounds, in which nobody goes out."""

from collections import defaultdict
from collections.abc import Iterator

from drawsheet.formats.contract import Phase
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import Setup
from drawsheet.model.entries import AboutPhase, Adjust
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Number
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import counted, in_words
from drawsheet.ranking.levels import Standings, places_of
from drawsheet.ranking.tiebreaks import Ranking, bye_game, game_of

_TIEBREAKS = ("wins", "fewest losses", "buchholz", "sonneborn-berger")


def _rounds(players: int, settings: PhaseSettings) -> int:
    return settings.rounds or max(players - 1, 1).bit_length()


class Swiss(Paired):
    uses = Phase.uses | {"rounds", "points", "tiebreaks"}
    allows_draws = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._adjustments: dict[Player, Number] = defaultdict(int)
        self._rematches: dict[Match, Line] = {}

    @classmethod
    def most_matches(cls, players: int, settings: PhaseSettings) -> int:
        return players // 2 * _rounds(players, settings)

    @property
    def by_rounds(self) -> bool:
        return True

    @property
    def last_round(self) -> int:
        return _rounds(len(self.setup.entry.through), self.settings)

    @property
    def is_played_out(self) -> bool:
        return self.round > self.last_round or not (self.running or len(self.seeds) - len(self._withdrawn) > 1)

    def check_settings(self, settings: PhaseSettings) -> None:
        begun = max((match.round for match in self.matches), default=0)
        if _rounds(len(self.setup.entry.through), settings) < begun:
            raise Refusal(f"The draw is made for round {begun} already.", f"Give at least {begun} rounds.")

    def add(self, match: Match, line: Line) -> None:
        first, second = match.players
        has_met_all = any(
            len({seat for each in self.matches_of(one) for seat in each.seats}) == len(self.seeds)
            for one in match.players
        )
        if self.meetings(first, second) and not has_met_all:
            self._rematches[match] = line
        super().add(match, line)

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if isinstance(entry, Adjust):
            self._adjustments[entry.player] += entry.amount
        else:
            super().apply(entry, line)

    def ranking(self, with_tiebreaks: bool = True) -> Ranking:
        settings = self.settings
        games = {
            player: [game_of(player, each, each.outcome, settings) for each in self.matches_of(player) if each.outcome]
            for player in self.seeds
        }
        # A booked bye counts once its round has begun.
        begun = min(self.round - (not self._in_round[self.round]), self.last_round)
        for player, bye in (each for number, byes in self.byes.items() if number <= begun for each in byes.items()):
            games[player].append(bye_game(bye.points, settings.points))
        tiebreaks = _TIEBREAKS if settings.tiebreaks is None else settings.tiebreaks
        return Ranking(games, self._adjustments, tiebreaks if with_tiebreaks else (), self.rulings)

    def places(self) -> dict[Player, int]:
        return places_of(self.ranking().levels)

    def standings(self) -> list[Standings]:
        return [Standings("main", Phrase("Standings"), self.ranking().rows(), self.qualifiers)]

    def shape_in_words(self) -> str:
        return f"play {counted(self.last_round, 'round')}" + ", with a bye in each" * (len(self.seeds) % 2)

    def warnings(self) -> Iterator[Problem]:
        for match, line in self._gaps.items():
            if missing := self._missing_from(match):
                yield line.warning(
                    f"Without {match.id}, round {match.round} has nothing for "
                    f"{in_words(each.name for each in missing)}, and it cannot be paired again now.",
                    f'To change the result, undo this and use "correct {match.id}". If it was never played, write '
                    f'"bye {missing[0].name}, 0, round {match.round}" for each player.',
                )
        for match, line in self._rematches.items():
            met = self.meetings(*match.players)
            if match in met[1:]:
                yield line.warning(
                    f"{match.id} ({match.pairing}) is a rematch: they met in {met[0].id}.",
                    f'It counts. If it is a slip, write "cancel {match.id}".',
                )
