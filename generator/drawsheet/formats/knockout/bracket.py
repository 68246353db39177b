"""A bracket wires matches together and passes players along the wires, whatever shape the wiring has."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from drawsheet.model.line import Line
from drawsheet.model.match import BYE, LOSER, NOT_KNOWN, WINNER, Feeder, Match, Role, Seat
from drawsheet.model.sides import Player

_NUMBER = attrgetter("number")
Way = tuple[Role, Match]
"""A player leaves the bracket as the winner or the loser of some match."""


class Wire(NamedTuple):
    role: Role
    match: Match
    side: int
    only_if: int | None
    """The wire carries a player only if this side won, and otherwise a bye."""


class Bracket:
    def __init__(self, held: dict[Match, Line]) -> None:
        self.matches: list[Match] = []
        self.held = held
        """These corrections moved nobody, because later matches had begun."""
        self.wires: dict[Match, list[Wire]] = {}
        self.bye_changes = 0
        """This counts how often a bye has come or gone, so that a count of the byes can be kept until then."""
        # Who went through is kept apart from the result, since a late correction changes only the result.
        self._through: dict[Match, int | None] = {}
        self._paths: dict[Player, list[Match]] = defaultdict(list)

    def add(self, match: Match) -> Match:
        self.matches.append(match)
        self.wires[match] = []
        for side, source in enumerate(match.sources):
            if source:
                wire = Wire(source.role, match, side, source.only_if)
                self.wires[source.match].append(wire)
                match.seats[side] = self._carried(source.match, wire)
            if isinstance(seat := match.seats[side], Player):
                self._paths[seat].append(match)
        return match

    def remove_last(self) -> None:
        match = self.matches.pop()
        for source in filter(None, match.sources):
            self.wires[source.match] = [wire for wire in self.wires[source.match] if wire.match is not match]
        for player in match.players:
            self._paths[player].remove(match)

    def seat(self, match: Match, side: int, seat: Seat) -> None:
        """Put someone in a seat, and pass on whatever follows from that."""
        old = match.seats[side]
        if old is seat:
            return
        if isinstance(old, Player):
            self._paths[old].remove(match)
        if isinstance(seat, Player):
            insort(self._paths[seat], match, key=_NUMBER)
        match.seats[side] = seat
        self.bye_changes += old is BYE or seat is BYE
        # Only a bye, or a result that is already there, lets anything follow.
        if BYE in (old, *match.seats) or match in self._through:
            self._pass_on(match)

    def rewire(self, match: Match, side: int, source: Feeder) -> None:
        if old := match.sources[side]:
            self.wires[old.match] = [each for each in self.wires[old.match] if (each.match, each.side) != (match, side)]
        wire = Wire(source.role, match, side, source.only_if)
        self.wires[source.match].append(wire)
        match.sources = tuple(source if each == side else match.sources[each] for each in (0, 1))
        self.seat(match, side, self._carried(source.match, wire))

    def path(self, player: Player) -> list[Match]:
        return self._paths.get(player, [])

    def onward(self, match: Match) -> list[Match]:
        return [wire.match for wire in self.wires[match] if wire.role is WINNER]

    def fed_by(self, match: Match) -> Iterator[Match]:
        """Give the matches that a match's players go to, through any byes."""
        for wire in self.wires[match]:
            yield wire.match
            if BYE in wire.match.seats:
                yield from self.fed_by(wire.match)

    def leaving(self, role: Role, match: Match) -> Seat:
        """Say who leaves a match as its winner or its loser."""
        first, second = match.seats
        if first is BYE or second is BYE:
            return BYE if role is LOSER else second if first is BYE else first
        if match not in self._through:
            return NOT_KNOWN
        side = self._through[match]
        return BYE if side is None else match.seats[side if role is WINNER else 1 - side]

    def settle(self, match: Match) -> None:
        """Move the players as the match's outcome, or its lack of one, says."""
        self.held.pop(match, None)
        if match.outcome:
            self._through[match] = match.outcome.winner
        else:
            self._through.pop(match, None)
        self._pass_on(match)

    def change_winner(self, match: Match, line: Line) -> None:
        if match.outcome and match.outcome.winner != self._through[match] and self.later(match):
            self.held[match] = line
        else:
            self.settle(match)

    def release_held(self) -> None:
        for match in list(self.held):
            if not self.later(match):
                self.settle(match)

    def later(self, match: Match) -> list[Match]:
        """List the matches that have begun and rest on this one, with the last first."""
        begun: set[Match] = set()
        seen: set[Wire] = set()
        wires = list(self.wires[match])
        while wires:
            wire = wires.pop()
            if wire in seen:
                continue
            seen.add(wire)
            target = wire.match
            if target.has_begun:
                begun.add(target)
            if target.has_begun or target.seats[wire.side] is BYE:
                wires += self.wires[target]
            elif target.seats[1 - wire.side] is BYE:
                wires += (each for each in self.wires[target] if each.role is WINNER)
        return sorted(begun, key=lambda later: -later.number)

    def places(self, players: Iterable[Player], tiers: dict[Way, int]) -> dict[Player, int]:
        """Give the worst place that each player can still get.

        `tiers` orders the ways of leaving, best first: the loser of each match that counts, and last matches' winners.
        """
        sizes: Counter[int] = Counter()
        for (role, match), tier in tiers.items():
            if self._both_absent(match):
                sizes[tier] += 2 * (role is LOSER)
            elif not self._onward(role, match, tiers):
                sizes[tier] += self.leaving(role, match) is not BYE
        place_of_tier, ahead = {}, 0
        for tier in sorted(sizes):
            place_of_tier[tier] = ahead + 1
            ahead += sizes[tier]
        exits = {player: self._worst_exit(player, tiers) for player in players}
        return {player: place_of_tier[tiers[way]] if way else ahead + 1 for player, way in exits.items()}

    def _worst_exit(self, player: Player, tiers: dict[Way, int]) -> Way | None:
        match = next((each for each in reversed(self.path(player)) if (LOSER, each) in tiers), None)
        side = match.seats.index(player) if match else 0
        while match:
            role = WINNER if match.seats[1 - side] is BYE or self._through.get(match) == side else LOSER
            wire = None if self._both_absent(match) else self._onward(role, match, tiers)
            if not wire:
                return role, match
            match, side = wire.match, wire.side
        return None

    def _onward(self, role: Role, match: Match, tiers: dict[Way, int]) -> Wire | None:
        for wire in self.wires[match]:
            if wire.role is role and (LOSER, wire.match) in tiers and not self._is_cut(match, wire):
                return wire
        return None

    def _is_cut(self, match: Match, wire: Wire) -> bool:
        side = wire.only_if
        return side is not None and (BYE in match.seats or self._through.get(match, side) != side)

    def _carried(self, match: Match, wire: Wire) -> Seat:
        return BYE if self._is_cut(match, wire) else self.leaving(wire.role, match)

    def _both_absent(self, match: Match) -> bool:
        return self._through.get(match, 0) is None

    def _pass_on(self, match: Match) -> None:
        for wire in self.wires[match]:
            self.seat(wire.match, wire.side, self._carried(match, wire))
