"""An open-ended format runs until `close`, and may pair a player several matches ahead."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from drawsheet.formats.paired import Paired
from drawsheet.formats.seats import exchange_in
from drawsheet.formats.terms import Fault, Setup
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Outcome
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.ranking.cut import Cut


class OpenEnded(Paired):
    is_open_ended = True
    _allows_draws = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._to_come: dict[Player, list[Match]] = defaultdict(list)
        """Each player's unplayed matches are kept apart from the played ones, of which a ladder may have thousands."""

    def matches_to_come(self, player: Player) -> Sequence[Match]:
        return self._to_come.get(player, ())

    @property
    def is_played_out(self) -> bool:
        return self.setup.attendance.is_closed

    @property
    def can_pair(self) -> bool:
        return False

    def rounds_ahead(self) -> list[list[Match]]:
        """List the latest rounds, as far back as nothing in them has begun."""
        begun = max((match.round for match in self.matches if match.has_begun), default=0)
        rounds = range(begun + 1, self.round + 1) if self.by_rounds else ()
        return [*filter(None, ([match for match in self.matches if match.round == each] for each in rounds))]

    def nothing_to_pair(self) -> Refusal:
        return Refusal("Here the players choose whom to play.", 'Type a result, or a challenge like "pair Dee v Bo".')

    def cut(self) -> Cut | None:
        return None

    def faults(self) -> Iterator[Fault]:
        if not self.setup.is_last:
            yield Fault(
                (),
                f'No phase can follow the {self.setup.format}, which ends with "close".',
                'Take away "then". For a closing knockout, add a section with "Players from".',
                True,
            )

    def _why_not_free(self, player: Player) -> Refusal | None:
        return None if self.is_in(player) else super()._why_not_free(player)

    def _close_rounds(self) -> None:
        """Only a line opens a round."""

    def add(self, match: Match, line: Line) -> None:
        super().add(match, line)
        for player in match.players:
            self._to_come[player].append(match)
        self._look_ahead(match.players)

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        super().record(match, outcome, line)
        for player in match.players:
            self._to_come[player] = [each for each in self._to_come[player] if each is not match]
        self._look_ahead(match.players)
        return ()

    def _look_ahead(self, players: Iterable[Player]) -> None:
        for player in players:
            self.running.pop(player, None)
            if coming := self.matches_to_come(player):
                self.running[player] = min(coming, key=lambda match: match.round)

    def exchange(self, first: Player, second: Player) -> None:
        other = {first: second, second: first}
        for match in {*self._of[first], *self._of[second]}:
            exchange_in(match, first, second)
        for number, players in self._in_round.items():
            self._in_round[number] = {other.get(each, each) for each in players}
        self._of[first], self._of[second] = self._of[second], self._of[first]
        self._to_come[first], self._to_come[second] = self._to_come[second], self._to_come[first]
        self._look_ahead(other)
        self._begin_round(self.round)
