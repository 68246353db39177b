"""Where matches are paired as play goes on, each round keeps track of who has played, sat out or is still to pair."""

from collections import defaultdict
from typing import ClassVar

from drawsheet.formats.conceding import table_scoring
from drawsheet.formats.contract import Phase
from drawsheet.formats.terms import ByePoints, SatOut, Setup, Status
from drawsheet.model.entries import AboutPhase, Bye, Entry, Round
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.model.values import When


class InRounds(Phase):
    seats_per_match: ClassVar[int] = 2

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.round = 1
        self.running: dict[Player, Match] = {}
        self.byes: dict[int, dict[Player, SatOut]] = defaultdict(dict, {1: {}})
        self._in_round: dict[int, set[Player]] = defaultdict(set)
        self._withdrawn = {player for player in self.seeds if player in setup.attendance.withdrawn}
        self._late: dict[Player, int] = {}
        """Each latecomer was added when this round had begun."""
        self._to_pair = {player: None for player in self.seeds if player not in self._withdrawn}

    def is_in(self, player: Player) -> bool:
        return player in self.seeds and player not in self._withdrawn

    @property
    def free(self) -> list[Player]:
        if self.is_played_out:
            return []
        due = self._to_pair if self.by_rounds else self.seeds
        return [each for each in due if each not in self.running and self.is_in(each)]

    def present(self, now: When) -> list[Player]:
        """List the free players whom a proposal may name."""
        return [each for each in self.free if not self.is_absent(each, now)]

    @property
    def round_on(self) -> int:
        return min((match.round for match in self.running.values()), default=self.round)

    @property
    def coming_round(self) -> int:
        """The next pairing is for this round."""
        return self.round

    def round_to_pair(self, first: Entry) -> int:
        """Give the round that a run of proposals is for, judging by the first of them."""
        return self.round

    def _has_reached(self, round_: int) -> bool:
        return self.round >= round_

    def _begin_round(self, round_: int) -> None:
        self.round = round_
        placed = {*self._in_round[round_], *self.byes[round_]}
        self._to_pair = {player: None for player in self.seeds if player not in placed and self.is_in(player)}

    def _close_rounds(self) -> None:
        """Open the next round once too few are left to pair in this one, and give those few a bye."""
        while self.by_rounds and not (self.running or self.is_played_out):
            if len(self._to_pair) >= self.seats_per_match + len(self.setup.attendance.absent):
                return
            left_over = [each for each in self._to_pair if not self.is_absent(each)]
            if len(left_over) >= self.seats_per_match or not (self._in_round[self.round] or self.byes[self.round]):
                return
            due_a_bye = (each for each in left_over if self._late.get(each) != self.round)
            self.byes[self.round] |= dict.fromkeys(due_a_bye, SatOut(was_left_over=True))
            self._begin_round(self.round + 1)

    def _recount(self) -> None:
        """Work out afresh who is to be paired, after a change in who is there."""
        self._begin_round(self.round)
        self._close_rounds()

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if self.by_rounds and isinstance(entry, Round):
            self._next_round(entry.number)
        elif self.by_rounds and isinstance(entry, Bye):
            self._sit_out(entry)
        else:
            super().apply(entry, line)
        self._close_rounds()

    def _check_round(self, number: int) -> None:
        if number < 1 or number > (self.last_round or number):
            raise Refusal(
                f"There is no round {number}: there are {self.last_round or self.round} rounds.",
                'Raise "Rounds" before the last one ends. For someone who misses that one, write "bye NAME, 0".',
            )

    def _next_round(self, number: int) -> None:
        self._check_round(number)
        if number == self.round:
            return
        if number != self.round + 1:
            raise Refusal(f"Round {number} cannot open now: this is round {self.round}.", "Check the number.")
        if unfinished := in_words(dict.fromkeys(match.id for match in self.running.values())):
            raise Refusal(f"Round {self.round} is unfinished: {unfinished}.", "Enter those results, or cancel them.")
        self._begin_round(number)

    @property
    def bye_points(self) -> ByePoints | None:
        # Where every match needs a winner, only losses are counted, and a bye earns nothing.
        if self.is_open_ended or not self._allows_draws:
            return None
        scoring = table_scoring(self.settings, self.setup.competition)
        return ByePoints(scoring.bye(None).points, scoring.points.draw)

    def is_left_over(self, bye: Bye) -> bool:
        if bye.round is None and self.is_last_rounds_bye(bye):
            return True
        return bye.round in (None, self.round) and self.free == [bye.player]

    def is_last_rounds_bye(self, entry: AboutPhase) -> bool:
        before = self.byes.get(self.round - 1, {}).get(entry.player) if isinstance(entry, Bye) else None
        return bool(before and before.was_left_over and not self._in_round[self.round])

    def _sit_out(self, bye: Bye) -> None:
        number = self.round - self.is_last_rounds_bye(bye) if bye.round is None else bye.round
        self._check_round(number)
        if not self.is_in(bye.player):
            raise Refusal(f"{bye.player.name} is out.", "Check the name.")
        if bye.player in self._in_round[number]:
            match = next(each for each in self.matches_of(bye.player) if each.round == number)
            raise Refusal(
                f"{bye.player.name} has a match in round {number}: {match.id}.",
                f'Name another round, like "bye {bye.player.name}, round {number + 1}", or cancel the match.',
            )
        self.byes[number][bye.player] = SatOut(bye.points)
        if number == self.round:
            self._to_pair.pop(bye.player, None)

    def _statuses(self) -> dict[Player, Status]:
        sitting_out = {} if self.is_played_out else dict.fromkeys(self.byes[self.round], Status.BYE)
        out = {each: Status.ELIMINATED for each in self.seeds if not self.is_in(each) and each not in self.running}
        return super()._statuses() | sitting_out | out

    def waiting_for(self, player: Player) -> str:
        if not self.by_rounds:
            return Phrase("an opponent")
        number = self.round + (player not in self._to_pair)
        is_done = number > (self.last_round or number)
        return Phrase("the other results") if is_done else Phrase("round {number}", number=number)
