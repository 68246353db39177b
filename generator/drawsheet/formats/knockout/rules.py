"""A knockout seats its draw in a bracket, and places players by how far they get."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from drawsheet.formats.drawn import Drawn
from drawsheet.formats.knockout.bracket import Bracket, Way
from drawsheet.formats.knockout.places import Stakes
from drawsheet.formats.knockout.seeding import bracket_size, seated
from drawsheet.formats.knockout.settings import CONSOLATION, RECHARGE, RECONCILIATION, THIRD_PLACE, Extras, extras
from drawsheet.formats.knockout.wiring import Wiring
from drawsheet.formats.terms import Fault, Setup, Status
from drawsheet.model.entries import Add, Draw, DrawLine
from drawsheet.model.line import Line
from drawsheet.model.match import BYE, LOSER, NOT_KNOWN, WINNER, Branch, Match, Role, Seat, State
from drawsheet.model.outcome import Ending, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.model.values import Seeding
from drawsheet.ranking.cut import Cut, Entrant
from drawsheet.ranking.levels import levels_by, places_of, ruled
from drawsheet.ranking.standings import Row, Standings

_LAST_ROUNDS = (
    Phrase("Final"),
    Phrase("Semi-finals", one=Phrase("Semi-final")),
    Phrase("Quarter-finals", one=Phrase("Quarter-final")),
    Phrase("Round of 16"),
    Phrase("Round of 32"),
)


def _round_name(bracket: str, to_go: int, number: int | None) -> str:
    """A consolation's rounds go by their number, since they do not halve."""
    if number and to_go:
        name = Phrase("Round {number}", number=number)
    else:
        name = _LAST_ROUNDS[to_go] if to_go < len(_LAST_ROUNDS) else Phrase("Round of {number}", number=2 << to_go)
    return Phrase("{bracket} {round:lower}", bracket=bracket, round=name) if bracket else name


class Knockout(Drawn):
    is_bracket = is_drawn_ahead = shows_seeds = True
    draw_line = Draw
    names = (Phrase("Main"), Phrase("Consolation"), Phrase("Final"), Phrase("Recharge"))

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.needs_draw = self.needs_draw or not setup.entry.has_fixed_draw

    @cached_property
    def wiring(self) -> Wiring:
        """The fixed draw is laid out only when it is needed, since a written draw usually takes its place."""
        parts, is_known = [seated(each) for each in self.parts], self.setup.entry.is_settled and not self.needs_draw
        wiring = self._laid_out([[self._seat(each, is_known) for each in part] for part in parts])
        entrants = [each for part in parts for each in part]
        for index, match in enumerate(() if is_known or self.needs_draw else wiring.first_round):
            match.hints = tuple(each.label if each else "" for each in entrants[2 * index : 2 * index + 2])
        return wiring

    def _seat(self, entrant: Entrant | None, is_known: bool) -> Seat:
        if is_known:
            return entrant.player if entrant and entrant.player else BYE
        return NOT_KNOWN if self.needs_draw or (entrant and not entrant.is_vacant) else BYE

    @property
    def parts(self) -> list[Cut]:
        """The players of each part are drawn against each other, in a bracket of their own."""
        return [self.setup.entry]

    @classmethod
    def played(cls, settings: PhaseSettings) -> Extras:
        return extras(settings, all_on=False)

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.wiring)

    @property
    def bracket(self) -> Bracket:
        return self.wiring.bracket

    def _laid_out(self, parts: list[list[Seat]]) -> Wiring:
        wiring = Wiring(self.setup.number, self.setup.first_match, parts[0], self.held)
        wiring.add_consolation(*self.played(self.settings))
        wiring.set_third_place(self.settings[THIRD_PLACE])
        for seats in parts[1:]:
            wiring.add_lower_places(seats)
        vars(self).pop("stakes", None)
        self._round_names: dict[tuple[str, int], str] = {}
        return wiring

    @property
    def matches(self) -> Sequence[Match]:
        return self.wiring.bracket.matches

    def matches_of(self, player: Player) -> Sequence[Match]:
        return self.wiring.bracket.path(player)

    @property
    def final(self) -> Match:
        """This match decides first place, as far as that is known."""
        finals = self.wiring.finals
        if not finals:
            return self.wiring.main[-1][0]
        return finals[-1] if finals[-1].players else finals[0]

    @property
    def is_played_out(self) -> bool:
        is_laid_out = "wiring" in vars(self)
        if (not is_laid_out and len(self.seeds) > 1) or NOT_KNOWN in self.wiring.main[-1][0].seats:
            return False
        last = (self.final, self.wiring.third_place, *(matches[0] for matches in self.wiring.consolation[-1:]))
        playoffs = (each.rounds[-1][0] for each in self.wiring.playoffs)
        return all(self.bracket.leaving(WINNER, match) is not NOT_KNOWN for match in (*last, *playoffs) if match)

    def winner_goes_to(self, match: Match) -> tuple[Match, int] | None:
        wires = (each for each in self.bracket.wires[match] if each.role is WINNER and each.only_if is None)
        return next(((each.match, each.side) for each in wires), None)

    def round_name(self, match: Match) -> str:
        if self.wiring.playoffs and match.branch != Branch.MAIN:
            return self.stakes.name(match)
        if (key := (match.branch, match.round)) not in self._round_names:
            self._round_names[key] = self._name_in_branch(match)
        return self._round_names[key]

    def _name_in_branch(self, match: Match) -> str:
        main, consolation, *finals = self.names
        if match.branch in (Branch.THIRD_PLACE, Branch.FINAL):
            return Phrase("Third place") if match.branch == Branch.THIRD_PLACE else finals[match.round - 1]
        if match.branch == Branch.CONSOLATION:
            return _round_name(consolation, self._rounds_to_go(match), match.round)
        return _round_name(main if self.wiring.finals else "", self._rounds_to_go(match), None)

    def _rounds_to_go(self, match: Match) -> int:
        """Count the later rounds of a match's branch. No match for lower places is played as long as the final."""
        if self.wiring.playoffs and match.branch != Branch.MAIN:
            return max(len(self.wiring.main) - match.round, 1)
        rounds = self.wiring.main if match.branch == Branch.MAIN else self.wiring.consolation
        return len(rounds) - match.round if match.branch in (Branch.MAIN, Branch.CONSOLATION) else 0

    def _rounds_from_final(self, match: Match) -> int:
        return self._rounds_to_go(match) + (bool(self.wiring.finals) and match.branch != Branch.FINAL)

    def is_upset(self, match: Match) -> bool:
        outcome, (first, second) = match.outcome, match.seats
        if not (outcome and isinstance(first, Player) and isinstance(second, Player)):
            return False
        # A later phase seeds its qualifiers by pool or by tie-break, which may put the favourite second.
        seedings = (each for each in (self.seeds, self.setup.first_seeds) if first in each and second in each)
        return (
            all(outcome.winner == (seeds[first] < seeds[second]) for seeds in seedings)
            and outcome.ending is not Ending.WALKOVER
            and self.setup.competition.seeding is not Seeding.RANDOM
        )

    def check_draw_line(self, entry: DrawLine, earlier: Sequence[DrawLine]) -> None:
        if self.setup.number == 1 and not any(entry.seats):
            raise Refusal("Two byes cannot meet.", "Give each bye to a player, like: draw Ana v bye")

    def draw(self, entries: Sequence[DrawLine]) -> None:
        if len(entries) & (len(entries) - 1):
            size = bracket_size(len(entries))
            raise Refusal(
                f"The draw has {len(entries)} lines, but needs a power of two, such as {size // 2} or {size}.",
                "Write one draw line for each first-round match, byes included, with no other entry between them.",
            )
        self.needs_draw = False
        self.wiring = self._laid_out([[player or BYE for entry in entries for player in entry.seats]])

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        third = self.wiring.third_place
        if third and third.has_begun and not settings[THIRD_PLACE]:
            raise Refusal(
                f"The draw is made, and the third-place match, {third.id}, has been played.",
                f'Write "cancel {third.id}" first.',
            )
        super().change_settings(settings, is_last)
        self.wiring.set_third_place(settings[THIRD_PLACE])

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if self.settings[RECONCILIATION] and not self.wiring.finals:
            yield Fault((RECONCILIATION,), "Reconciliation needs a full consolation.", 'Add "Consolation: yes".', True)
        if self.settings[RECHARGE] and not self.wiring.finals:
            yield Fault((RECHARGE,), "Recharge needs a reconciliation.", 'Add "Reconciliation: yes".', True)
        third, consolation = self.wiring.third_place, self.wiring.consolation
        if third and consolation and third.sources == consolation[0][0].sources and BYE not in third.seats:
            yield Fault(
                (THIRD_PLACE, CONSOLATION),
                f'"Third place" and "Consolation" make the same two meet twice: {consolation[0][0].id}, {third.id}.',
                'Write "Third place: no": the consolation decides between them.',
            )

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        bracket, earlier, match.outcome = self.bracket, match.outcome, outcome
        if not (earlier and outcome):
            bracket.settle(match)
        elif earlier.winner != outcome.winner:
            bracket.change_winner(match, line)
        if not outcome:
            bracket.release_held()
        return bracket.fed_by(match)

    def resting_on(self, match: Match) -> list[Match]:
        return self.bracket.later(match)

    def admit(self, entry: Add, line: Line) -> Add | None:
        self._check_no_choice(entry, but="against")
        byes = {
            match.players[0]: match
            for match in self.wiring.first_round
            if match.state is State.BYE and match.players and not self.bracket.later(match)
        }
        if entry.against and entry.against not in byes:
            raise Refusal(
                f"{entry.against.name} has no bye to give up.",
                f"Choose {in_words((each.name for each in byes), 'or')}." if byes else 'Leave out "against=".',
            )
        if not byes:
            return None
        against = entry.against or max(byes, key=self.seeds.__getitem__)
        self._enrol(entry.player)
        self.wiring.reseat(byes[against], byes[against].seats.index(BYE), entry.player)
        return Add(entry.player, against)

    def strike(self, player: Player, line: Line) -> None:
        for match in self.matches_of(player)[:1]:
            self.wiring.reseat(match, match.seats.index(player), BYE)
        super().strike(player, line)

    def exchange(self, first: Player, second: Player) -> None:
        other = {first: second, second: first}
        seats = [(match, match.seats.index(each), other[each]) for each in other for match in self.matches_of(each)[:1]]
        for match, side, _ in seats:
            self.bracket.seat(match, side, NOT_KNOWN)
        for match, side, player in seats:
            self.bracket.seat(match, side, player)

    def _places(self) -> dict[Player, int]:
        wiring = self.wiring
        if self.needs_draw and wiring.playoffs:
            return dict.fromkeys(self.seeds, len(self.seeds))
        if self.needs_draw:
            shares_last = 1 if wiring.third_place and len(wiring.main) == 2 else len(wiring.main[0])
            return dict.fromkeys(self.seeds, len(self.seeds) if wiring.finals or shares_last == 1 else shares_last + 1)
        tiers = self._tiers(wiring.consolation if wiring.finals else wiring.main, wiring.finals or wiring.main[-1])
        if wiring.third_place:
            tiers |= {(WINNER, wiring.third_place): 2, (LOSER, wiring.third_place): 3}
        for match in (match for matches in wiring.main for match in matches if wiring.finals):
            # Two who are both absent rank with those who go out where they would have dropped in.
            for wire in wiring.bracket.wires[match]:
                if wire.role is LOSER:
                    tiers[LOSER, match] = tiers[LOSER, wire.match]
        places = self.bracket.places(self.seeds, self.stakes.tiers if wiring.playoffs else tiers)
        if self._rulings and self.is_played_out:
            return places_of(ruled(levels_by(self.seeds, lambda player: -places[player]), self._rulings))
        return places

    def _tiers(self, rounds: list[list[Match]], finals: list[Match]) -> dict[Way, int]:
        """Order the ways of leaving. The final has tiers 0 and 1, and 2 and 3 are left for a third-place match."""
        last = {(role, match): int(role is LOSER) for match in finals for role in Role}
        return {(LOSER, match): 4 + len(rounds) - match.round for matches in rounds for match in matches} | last

    def _statuses(self) -> dict[Player, Status]:
        first = self.bracket.leaving(WINNER, self.final)
        return {player: self._status(player, player is first) for player in self.seeds}

    def _status(self, player: Player, won_final: bool) -> Status:
        path = self.matches_of(player)
        if not path:
            return Status.WAITING if self.needs_draw else Status.ELIMINATED
        coming = [match for match in path if not match.outcome]
        if any(match.is_playable for match in coming):
            return Status.READY
        if any(match.is_to_come for match in coming):
            played = [match for match in path if match.state is not State.WAITING]
            return Status.BYE if played and played[-1].state is State.BYE else Status.WAITING
        # The final's winner is not out while other places are still being played for.
        return Status.WAITING if won_final else Status.ELIMINATED

    def standings(self) -> list[Standings]:
        rounds = self.wiring.consolation
        if self.wiring.finals or not rounds:
            return []
        own = {
            each: [match for match in self.matches_of(each) if match.branch == Branch.CONSOLATION]
            for each in self.seeds
        }
        places = self.bracket.places([each for each in own if own[each]], self._tiers(rounds, rounds[-1]))
        rows = []
        for player in sorted(places, key=places.__getitem__):
            winners = [match.winner for match in own[player] if match.outcome]
            won = winners.count(player)
            rows.append(Row(player, places[player], {"played": len(winners), "won": won, "lost": len(winners) - won}))
        return [Standings(Branch.CONSOLATION, Phrase("Consolation"), rows)]


class DoubleElimination(Knockout):
    names = (Phrase("Winners"), Phrase("Losers"), Phrase("Grand final"), Phrase("Reset"))

    @classmethod
    def played(cls, settings: PhaseSettings) -> Extras:
        return extras(settings, all_on=True)
