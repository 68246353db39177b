"""A ladder's order is worked out afresh from all its moves, so that a correction changes what followed it."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from drawsheet.formats.open_ended import OpenEnded
from drawsheet.formats.terms import Fault, Setup
from drawsheet.journal.settings.values import or_none, whole
from drawsheet.model import limits
from drawsheet.model.entries import AboutPhase, Absent, Add, Adjust, Reinstate, Ruling, Withdraw
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.settings import Option
from drawsheet.model.sides import Player, Side
from drawsheet.ranking.standings import Row, Standings

REACH = Option("Reach", or_none(whole(1, limits.PLAYERS, "rungs?|places?")), None)


class _Move(Enum):
    CHALLENGE = auto()
    RESULT = auto()
    TO_THE_BOTTOM = auto()
    ADJUSTMENT = auto()


class Ladder(OpenEnded):
    _meet_freely = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._first_order = sorted(self.seeds, key=lambda player: player in self._withdrawn)
        self._moves: list[tuple[_Move, Match | Player, int]] = []
        """The moves are in order. The number is a challenge's reach, or the rungs that an adjustment gives."""
        self._timed: set[Match] = set()
        """These matches' results have their place among the moves, which a correction does not change."""

    @property
    def by_rounds(self) -> bool:
        return False

    def round_name(self, match: Match) -> str:
        return Phrase("Ladder")

    def waiting_for(self, player: Player) -> str:
        return Phrase("a challenge")

    def any_pairs(self) -> list[tuple[Side, ...]]:
        return []

    def add(self, match: Match, line: Line) -> None:
        super().add(match, line)
        if reach := self.settings[REACH]:
            self._moves.append((_Move.CHALLENGE, match, reach))

    def record(self, match: Match, outcome: Outcome | None, line: Line) -> Iterable[Match]:
        self._count_from_now(match)
        return super().record(match, outcome, line)

    def _count_from_now(self, match: Match) -> None:
        if match not in self._timed:
            self._timed.add(match)
            self._moves.append((_Move.RESULT, match, 0))

    def admit(self, entry: Add, line: Line) -> Add | None:
        placed = super().admit(entry, line)
        self._moves.append((_Move.TO_THE_BOTTOM, entry.player, 0))
        return placed

    def attend(self, entry: Withdraw | Reinstate | Absent) -> Iterable[Match]:
        if isinstance(entry, Withdraw):
            # A challenger wins the rung that the leaver has now, and not the bottom one.
            for match in self.matches_to_come(entry.player):
                self._count_from_now(match)
            self._moves.append((_Move.TO_THE_BOTTOM, entry.player, 0))
        return super().attend(entry)

    def apply(self, entry: AboutPhase, line: Line) -> None:
        if isinstance(entry, Ruling):
            raise Refusal(
                "Nobody is level on a ladder, so there is nothing to rule on.",
                "Remove the line.",
                kind=Reason.DOES_NOT_APPLY,
            )
        if not isinstance(entry, Adjust):
            super().apply(entry, line)
        elif isinstance(entry.amount, int):
            self._moves.append((_Move.ADJUSTMENT, entry.player, entry.amount))
        else:
            raise Refusal("Rungs are whole numbers.", "To move Ana down two, write: adjust Ana, -2")

    def _climbed(self) -> tuple[list[Player], list[Fault]]:
        """Play all the moves, and give the order that they leave and the challenges that reached too far."""
        order, too_far = [*self._first_order], []
        for move, what, rungs in self._moves:
            if isinstance(what, Player):
                rung = order.index(what) - rungs if move is _Move.ADJUSTMENT else len(order)
                order = [each for each in order if each is not what]
                order.insert(max(rung, 0), what)
                continue
            if not (what.paired and self.match(what.number) is what and all(each in order for each in what.players)):
                continue
            upper, lower = sorted(map(order.index, what.players))
            if move is _Move.RESULT and what.winner is order[lower]:
                order.insert(upper, order.pop(lower))
            elif move is _Move.CHALLENGE and lower - upper > rungs:
                cause = (
                    f"{order[lower].name} is {lower - upper} rungs below {order[upper].name}, and the reach is {rungs}."
                )
                too_far.append(Fault(what.paired, cause, f'It counts. If it should not, write "cancel {what.id}".'))
        return [each for each in order if each in self.seeds], too_far

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self._climbed()[1]

    def _places(self) -> dict[Player, int]:
        return {player: rung for rung, player in enumerate(self._climbed()[0], 1)}

    def standings(self) -> list[Standings]:
        records, rows = self._records(), []
        for player, rung in self._places().items():
            won, drawn, lost = records[player]
            rows.append(Row(player, rung, {"played": won + drawn + lost, "won": won, "drawn": drawn, "lost": lost}))
        return [Standings("main", Phrase("Ladder"), rows)]
