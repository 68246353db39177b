"""A knockout's matches are made and numbered in this order: main rounds, consolation, finals and third place."""

from collections.abc import Sequence
from typing import NamedTuple

from drawsheet.formats.knockout.bracket import Bracket
from drawsheet.formats.knockout.settings import Consolation
from drawsheet.model.line import Line
from drawsheet.model.match import BYE, LOSER, NOT_KNOWN, WINNER, Branch, Feeder, Match, Role, Seat


class Playoff(NamedTuple):
    """A playoff is a bracket for a run of places. Its last round decides the first two of them."""

    rounds: list[list[Match]]
    ahead: int
    """This many seats, byes included, are placed ahead of the playoff."""


class Wiring:
    def __init__(self, phase: int, first_match: int, seats: Sequence[Seat], held: dict[Match, Line]) -> None:
        self.bracket = Bracket(held)
        self._phase, self._first_match = phase, first_match
        self.main = [self._first_round(seats, Branch.MAIN)]
        self.first_round = list(self.main[0])
        self.playoffs: list[Playoff] = []
        self.consolation: list[list[Match]] = []
        self.finals: list[Match] = []
        self.third_place: Match | None = None
        self._by_first_match = False
        self._play_down(self.main, Branch.MAIN)

    def add_consolation(self, kind: Consolation, reconciliation: bool, recharge: bool) -> None:
        if kind is Consolation.ALL_PLACES:
            self._all_places(self.main, 0)
        elif kind is Consolation.FIRST_MATCH and len(self.main) > 1:
            self._first_matches()
        elif kind is Consolation.YES:
            self._drops(self.main if reconciliation else self.main[:-1])
        self._play_down(self.consolation, Branch.CONSOLATION)
        if reconciliation:
            top = self.main[-1][0]
            challenger = Feeder(WINNER, self.consolation[-1][0]) if self.consolation else Feeder(LOSER, top)
            self.finals.append(self._add(1, Branch.FINAL, (Feeder(WINNER, top), challenger)))
        if recharge:
            again = (Feeder(LOSER, self.finals[0], only_if=1), Feeder(WINNER, self.finals[0], only_if=1))
            self.finals.append(self._add(2, Branch.FINAL, again))

    def set_third_place(self, wanted: bool) -> None:
        if self.third_place and not wanted:
            self.bracket.remove_last()
            self.third_place = None
            self.bracket.release_held()
        # With a reconciliation, the consolation decides who is third.
        elif wanted and not self.third_place and len(self.main) > 1 and not (self.finals or self.playoffs):
            self.third_place = self._add(len(self.main), Branch.THIRD_PLACE, _from(LOSER, self.main[-2]))

    def add_lower_places(self, seats: Sequence[Seat]) -> None:
        """Add one more bracket, for the places after all those so far."""
        rounds, ahead = [self._first_round(seats, Branch.CONSOLATION)], 2 * len(self.first_round)
        self.first_round += rounds[0]
        self._play_down(rounds, Branch.CONSOLATION)
        self._all_places(rounds, ahead)

    def _all_places(self, rounds: list[list[Match]], ahead: int) -> None:
        self.playoffs.append(Playoff(rounds, ahead))
        for matches in reversed(rounds[:-1]):
            losers: list[list[Match]] = []
            self._pair_off(losers, Branch.CONSOLATION, _from(LOSER, matches), matches[0].round + 1)
            self._play_down(losers, Branch.CONSOLATION)
            self._all_places(losers, ahead + len(matches))

    def _first_round(self, seats: Sequence[Seat], branch: str) -> list[Match]:
        return [self._add(1, branch, (None, None), seats[top : top + 2]) for top in range(0, len(seats), 2)]

    def _add(self, round_: int, branch: str, sources: Sequence[Feeder | None], seats: Sequence[Seat] = ()) -> Match:
        number = self._first_match + len(self.bracket.matches)
        seats = seats or (NOT_KNOWN, NOT_KNOWN)
        return self.bracket.add(Match(number, self._phase, round_, branch, list(seats), tuple(sources)))

    def _pair_off(self, rounds: list[list[Match]], branch: str, sources: list[Feeder], first: int = 1) -> None:
        number = rounds[-1][0].round + 1 if rounds else first
        rounds.append([self._add(number, branch, sources[top : top + 2]) for top in range(0, len(sources), 2)])

    def _play_down(self, rounds: list[list[Match]], branch: str, to: int = 1) -> None:
        while rounds and len(rounds[-1]) > to:
            self._pair_off(rounds, branch, _from(WINNER, rounds[-1]))

    def _drops(self, dropping: list[list[Match]]) -> None:
        if len(self.main) > 1:
            self._pair_off(self.consolation, Branch.CONSOLATION, _from(LOSER, self.main[0]))
        for index, matches in enumerate(dropping[1:]):
            self._play_down(self.consolation, Branch.CONSOLATION, to=len(matches))
            pairs = zip(_from(WINNER, self.consolation[-1]), _from(LOSER, _crossed(matches, index)), strict=True)
            self._pair_off(self.consolation, Branch.CONSOLATION, [source for pair in pairs for source in pair])

    def _first_matches(self) -> None:
        self._by_first_match = True
        losers = [self._first_loser(index) for index in range(len(self.main[0]))]
        self._pair_off(self.consolation, Branch.CONSOLATION, losers)

    def _first_loser(self, index: int) -> Feeder:
        """Whoever had a bye plays their first match in the second round."""
        if BYE in self.main[0][index].seats:
            return Feeder(LOSER, self.main[1][index // 2], only_if=1 - index % 2)
        return Feeder(LOSER, self.main[0][index])

    def reseat(self, match: Match, side: int, seat: Seat) -> None:
        self.bracket.seat(match, side, seat)
        index = self.first_round.index(match)
        if self._by_first_match and not self.consolation[0][index // 2].has_begun:
            self.bracket.rewire(self.consolation[0][index // 2], index % 2, self._first_loser(index))


def _from(role: Role, matches: Sequence[Match]) -> list[Feeder]:
    return [Feeder(role, match) for match in matches]


def _crossed(matches: list[Match], drop: int) -> list[Match]:
    """The order of each drop differs, so that players do not soon meet again."""
    top, bottom = matches[: len(matches) // 2], matches[len(matches) // 2 :]
    return (matches[::-1], top[::-1] + bottom[::-1], bottom + top, matches)[drop % 4]
