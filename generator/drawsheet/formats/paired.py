"""A format starts from here if its matches are paired as play goes on, perhaps in rounds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import ClassVar

from drawsheet.formats.numbering import Numbering
from drawsheet.formats.options import KEPT_APART
from drawsheet.formats.rounds import InRounds
from drawsheet.formats.seats import exchange_in, in_groups
from drawsheet.formats.terms import Setup
from drawsheet.model.entries import Absent, Add, Reinstate, Which, Withdraw
from drawsheet.model.line import Line
from drawsheet.model.match import Branch, Match
from drawsheet.model.outcome import Outcome
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player, Side, players_of
from drawsheet.model.text import in_words


class Paired(InRounds):
    is_paired = True
    _meet_freely: ClassVar[bool] = False
    """Two who have met may play again without being paired first."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._numbers = Numbering(setup.first_match)
        self._of: dict[Player, list[Match]] = defaultdict(list)
        self._gaps: dict[Match, Line] = {}
        """These matches were cancelled in a round that cannot open again, because a later one has been paired."""
        self.named_apart: dict[str, Player] = {}
        self._find_named_apart()

    # Matches and their numbers

    @property
    def matches(self) -> Sequence[Match]:
        return sorted(filter(None, self._numbers.matches.values()), key=lambda match: match.number)

    def matches_of(self, player: Player) -> Sequence[Match]:
        return self._of.get(player, ())

    def match(self, number: int) -> Match | None:
        return self._numbers.matches.get(number)

    @property
    def highest_number(self) -> int:
        return self._numbers.highest

    @property
    def next_number(self) -> int | None:
        return self.highest_number + 1 if self.is_played_out else None

    def exchange_numbers(self, first: Match, second: Match) -> None:
        self._numbers.exchange(first, second)

    def _timed_matches(self) -> Iterable[Match]:
        return (match for match in self.matches if match.round == self.round and self.running)

    def meetings(self, first: Side, second: Side) -> list[Match]:
        return [match for match in self.matches_of(first.players[0]) if second in match.seats and first in match.seats]

    # Who can be paired

    @property
    def can_pair(self) -> bool:
        free = [each for each in self.free if not self.is_absent(each)]
        return len(free) >= self.seats_per_match and (not self.running or self._has_a_fresh_pair(free))

    def _has_a_fresh_pair(self, free: list[Player]) -> bool:
        return self.by_rounds

    def any_pairs(self) -> list[tuple[Side, ...]]:
        """List who could be paired now, chosen quickly rather than well, for the estimated end."""
        return in_groups(self.free, self.seats_per_match)

    def kept_from(self, player: Player) -> set[Player]:
        groups = ([self.named_apart.get(name) for name in names] for names in self._if_declared(KEPT_APART))
        return {each for group in groups if player in group for each in group if each and each in self.seeds} - {player}

    def _find_named_apart(self) -> None:
        if names := {name for names in self._if_declared(KEPT_APART) for name in names} - self.named_apart.keys():
            roster = Roster()
            roster.refresh(self.seeds)
            self.named_apart |= {name: found[0] for name in names if len(found := roster.find(name).players) == 1}

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        was_by_rounds = self.by_rounds
        super().change_settings(settings, is_last)
        if self.by_rounds and not was_by_rounds:
            self._begin_round(1 + max((match.round for match in self.matches), default=0))
        self._find_named_apart()

    # Pairings and results

    def pairing(self, which: Which, by_result: bool) -> Match:
        if len(which.sides) != self.seats_per_match:
            miscounted = f"A match here has {self.seats_per_match} sides, not {len(which.sides)}."
            cause = miscounted if which.number is None else f"There is no match M{which.number} yet."
            whom = "both players" if self.seats_per_match == 2 else "them all"
            raise Refusal(cause, f'Name {whom}, or type "next" at the prompt.')
        first, second, *others = which.sides
        if by_result and not (self._meet_freely or others) and (met := self.meetings(first, second)):
            raise Refusal(
                f"{first.name} and {second.name} have already met, in {met[-1].id}.",
                f'Use "correct" to change that result, or "pair {first.name} v {second.name}" first for a rematch.',
            )
        if self.is_played_out:
            raise Refusal(f"The {self.setup.format} is over.", 'To change a result, use "correct".')
        for player in players_of(which.sides):
            if refusal := self._why_not_free(player):
                raise refusal
        # Proposals may be taken up in any order, so a number may run a little ahead.
        number = self._numbers.free(which.number, len(self.seeds) // 2)
        return Match(number, self.setup.number, self._round_for(which), Branch.MAIN, [*which.sides])

    def _round_for(self, which: Which) -> int:
        return self.round if self.by_rounds else 1 + max(len(self.matches_of(each)) for each in players_of(which.sides))

    def _why_not_free(self, player: Player) -> Refusal | None:
        if not self.is_in(player):
            state = "has withdrawn" if player in self._withdrawn else "is out"
            return Refusal(f"{player.name} {state}.", "Check the names.", player.name)
        if match := self.running.get(player):
            remedy = f'Enter its result first, or write "cancel {match.id}".'
            return Refusal(f"{player.name} is already paired, in {match.id} ({match.pairing}).", remedy, player.name)
        if self.by_rounds and player not in self._to_pair:
            waiting = in_words(each.name for each in {**self._to_pair, **self.running})
            return Refusal(
                f"{player.name} has had round {self.round}, which still waits for {waiting}.",
                f'Finish the round first, or write "round {self.round + 1}" if they miss it.',
                player.name,
            )
        return None

    def add(self, match: Match, line: Line) -> None:
        self._numbers.add(match)
        match.paired = line
        for player in match.players:
            self._of[player].append(match)
            self.running[player] = match
            self._in_round[match.round].add(player)
            self._to_pair.pop(player, None)

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        match.outcome = outcome
        for player in match.players:
            if self.running.get(player) is match:
                del self.running[player]
        if not outcome:
            self._unpair(match, line)
        self._close_rounds()
        return ()

    def postpone(self, match: Match) -> None:
        for player in (each for each in match.players if self.running.get(each) is match):
            del self.running[player]
        self._close_rounds()

    def _unpair(self, match: Match, line: Line) -> None:
        self._numbers.cancel(match)
        for player in match.players:
            self._of[player].remove(match)
            self._in_round[match.round].discard(player)
        self._step_back(match)
        self._gaps = {each: at for each, at in (self._gaps | {match: line}).items() if each.round < self.round}
        self._begin_round(self.round)

    def _step_back(self, match: Match) -> None:
        """After a match is cancelled, a round that opened by itself and has nothing paired in it closes again."""
        earliest = min(each.round for each in (match, *self._gaps) if each is match or self._missing_from(each))
        while self.by_rounds and self.round > earliest and not self._in_round[self.round]:
            self.round -= 1
            self.byes[self.round] = {each: bye for each, bye in self.byes[self.round].items() if not bye.was_left_over}

    def _missing_from(self, gap: Match) -> list[Player]:
        """List the players of a cancelled match who have not been given a bye in its place."""
        return [each for each in gap.players if each in self.seeds and each not in self.byes[gap.round]]

    # Comings and goings

    def admit(self, entry: Add, line: Line) -> Add | None:
        self._check_no_choice(entry)
        if self.is_played_out:
            return None
        self._enrol(entry.player)
        if self._in_round[self.round]:
            self._late[entry.player] = self.round
        self._to_pair[entry.player] = None
        return entry

    def _enrol(self, player: Player) -> None:
        super()._enrol(player)
        self._find_named_apart()

    def strike(self, player: Player, line: Line) -> None:
        super().strike(player, line)
        for byes in self.byes.values():
            byes.pop(player, None)
        for match in list(self.matches_of(player)):
            self.record(match, None, line)
        self._recount()

    def stand_in(self, newcomer: Player, holder: Player, line: Line) -> None:
        self.admit(Add(newcomer), line)
        self._late.pop(newcomer, None)
        self.seeds[newcomer] = self.seeds[holder]
        self.strike(holder, line)
        self.seeds = dict(sorted(self.seeds.items(), key=lambda each: each[1]))

    def exchange(self, first: Player, second: Player) -> None:
        if player := next((each for each in (first, second) if each not in self.running), None):
            raise Refusal(f"{player.name}'s match is postponed.", "Cancel it, and pair them again.", player.name)
        for match in {self.running[first], self.running[second]}:
            exchange_in(match, first, second)
        self.running[first], self.running[second] = self.running[second], self.running[first]
        self._of[first], self._of[second] = self._of[second], self._of[first]

    def attend(self, entry: Withdraw | Reinstate | Absent) -> Iterable[Match]:
        if isinstance(entry, Withdraw):
            self._withdrawn.add(entry.player)
            self._to_pair.pop(entry.player, None)
            self._close_rounds()
        else:
            if isinstance(entry, Reinstate):
                self._withdrawn.discard(entry.player)
            self._recount()
        return super().attend(entry)
