"""The rules of Swiss."""

from collections import defaultdict
from collections.abc import Iterator

from drawsheet.formats.options import ROUNDS, scoring_of, tiebreaks
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import Fault, Setup
from drawsheet.model.entries import AboutPhase, Adjust
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Number
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.ranking.levels import places_of
from drawsheet.ranking.points import Scoring
from drawsheet.ranking.standings import Ranking, Standings

SWISS_TIEBREAKS = tiebreaks("wins", "fewest losses", "buchholz", "sonneborn-berger")


def round_count(players: int, settings: PhaseSettings) -> int:
    return settings[ROUNDS] or max(players - 1, 1).bit_length()


class Swiss(Paired):
    _allows_draws = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._adjustments: dict[Player, Number] = defaultdict(int)
        self._rematches: dict[Match, Line] = {}

    @property
    def last_round(self) -> int:
        return round_count(len(self.setup.entry.through), self.settings)

    @property
    def is_played_out(self) -> bool:
        return self.round > self.last_round or not (self.running or len(self.seeds) - len(self._withdrawn) > 1)

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        begun = max((match.round for match in self.matches), default=0)
        if round_count(len(self.setup.entry.through), settings) < begun:
            raise Refusal(f"The draw is made for round {begun} already.", f"Give at least {begun} rounds.")
        super().change_settings(settings, is_last)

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

    @property
    def scoring(self) -> Scoring:
        return scoring_of(self.settings)

    def ranking(self, with_tiebreaks: bool = True) -> Ranking:
        scoring = self.scoring
        games = {player: scoring.games(player, self.matches_of(player)) for player in self.seeds}
        # A booked bye counts once its round has begun.
        begun = min(self.round - (not self._in_round.get(self.round)), self.last_round)
        for player, bye in (each for number, byes in self.byes.items() if number <= begun for each in byes.items()):
            games[player].append(scoring.bye(bye.points))
        return Ranking(
            games, self._adjustments, self.settings[SWISS_TIEBREAKS] if with_tiebreaks else (), self._rulings
        )

    def _places(self) -> dict[Player, int]:
        return places_of(self.ranking().levels)

    def standings(self) -> list[Standings]:
        return [Standings("main", Phrase("Standings"), self.ranking().rows(), self._qualifiers)]

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for match, line in self._gaps.items():
            if missing := self._missing_from(match):
                yield Fault(
                    line,
                    f"Without {match.id}, round {match.round} has nothing for "
                    f"{in_words(each.name for each in missing)}, and it cannot be paired again now.",
                    f'To change the result, undo this and use "correct {match.id}". If it was never played, write '
                    f'"bye {missing[0].name}, 0, round {match.round}" for each player.',
                )
        for match, line in self._rematches.items():
            met = self.meetings(*match.players)
            if match in met[1:]:
                yield Fault(
                    line,
                    f"{match.id} ({match.pairing}) is a rematch: they met in {met[0].id}.",
                    f'It counts. If it is a slip, write "cancel {match.id}".',
                )
