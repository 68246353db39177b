"""A match has any number of seats, and is the same in every format."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Final, NamedTuple

from drawsheet.model.entries import Which
from drawsheet.model.line import Line
from drawsheet.model.outcome import Duel, Outcome
from drawsheet.model.people import Person
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Problem
from drawsheet.model.rubbers import ScoreCard
from drawsheet.model.sides import Partners, Player, Side
from drawsheet.model.text import in_words


class Empty(Enum):
    BYE = "bye"
    NOT_KNOWN = "not known"


Seat = Side | Empty


class Branch(StrEnum):
    """These are the parts of a bracket. Any other match is in MAIN, or has the name of its pool instead."""

    MAIN = "main"
    CONSOLATION = "consolation"
    FINAL = "final"
    THIRD_PLACE = "third place"


class State(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    PLAYING = "playing"
    DONE = "done"
    BYE = "bye"
    VOID = "void"


class Role(StrEnum):
    WINNER = "winner"
    LOSER = "loser"


# Python 3.11 looks an enum's member up slowly. Without these names, a big bracket takes 7% longer to replay.
BYE: Final = Empty.BYE
NOT_KNOWN: Final = Empty.NOT_KNOWN
WINNER: Final = Role.WINNER
LOSER: Final = Role.LOSER


class Feeder(NamedTuple):
    """A feeder is the earlier match that a seat's player comes from."""

    role: Role
    match: "Match"
    only_if: int | None = None
    """The player comes only if this side won that match, and otherwise the seat is a bye."""

    def __str__(self) -> str:
        return f"{self.role!s} M{self.match.number}"


@dataclass(slots=True, eq=False, repr=False)
class Match:
    number: int
    phase: int
    round: int
    branch: str
    seats: list[Seat]
    sources: tuple[Feeder | None, ...] = ()
    hints: tuple[str, ...] = ()
    """These words say who will have each seat where no match does, like "winner of pool A"."""
    outcome: Outcome | None = None
    """The outcome is in the order of the seats."""
    line: Line | None = None
    """The outcome was written on this line."""
    paired: Line | None = None
    started: Line | None = None
    ended: Line | None = None
    """The first outcome was written on this line, which a correction does not change."""
    table: int | None = None
    table_word: str = "table"
    doubt: Problem | None = None
    """This warning is about the outcome or the start, and goes when that does."""
    clashes_with: "Match | None" = None
    """The warning also goes once this other match is over."""
    is_heat: bool = False
    """A heat is called so, and takes a figure for each seat even when it has only two."""
    is_game: bool = False
    """This heat is played at a table for the highest score, so nobody calls it a heat."""
    card: ScoreCard | None = None
    """A match between teams has one from its first rubber on."""
    lanes: tuple[int, ...] = ()
    """Where a heat has lanes, each seat has one, in rising order."""

    @property
    def id(self) -> str:
        return f"M{self.number}"

    @property
    def is_two_sided(self) -> bool:
        """One side plays another, as in "Ana 3-1 Bo". Any other match takes a figure for each seat, or an order."""
        return len(self.seats) == 2 and not self.is_heat

    @property
    def noun(self) -> str:
        """Give the word that its players use for it."""
        if self.is_game:
            return "game"
        return "heat" if self.is_heat else "match"

    @property
    def duel(self) -> Duel | None:
        return self.outcome.duel if self.outcome else None

    @property
    def sides(self) -> tuple[Side, ...]:
        """Seats that are byes, or whose players are not known yet, are left out."""
        return tuple([seat for seat in self.seats if seat is not BYE and seat is not NOT_KNOWN])

    @property
    def players(self) -> tuple[Player, ...]:
        players: list[Player] = []
        for seat in self.seats:
            if isinstance(seat, Player):
                players.append(seat)
            elif isinstance(seat, Partners):
                players += seat.players
        return tuple(players)

    @property
    def people(self) -> list[Person]:
        return [person for player in self.players for person in player.people]

    def seat_of(self, player: Player) -> int:
        if player in self.seats:
            return self.seats.index(player)
        return next(
            index for index, seat in enumerate(self.seats) if isinstance(seat, Partners) and player in seat.players
        )

    def lane_of(self, seat: int) -> int | None:
        return self.lanes[seat] if self.lanes else None

    def in_lane(self, seat: int, name: str) -> str:
        """Put the seat's lane, if it has one, before a name."""
        return f"[{self.lanes[seat]}] {name}" if self.lanes else name

    def seat_named(self, side: Side) -> int | None:
        """Find the seat that holds all of these players, and perhaps others."""
        seats = ((index, seat) for index, seat in enumerate(self.seats) if not isinstance(seat, Empty))
        return next((index for index, seat in seats if all(each in seat.players for each in side.players)), None)

    def partners(self, player: Player) -> tuple[Player, ...]:
        return tuple(
            each for side in self.sides if player in side.players for each in side.players if each is not player
        )

    def opponents(self, player: Player) -> tuple[Side, ...]:
        return tuple(side for side in self.sides if player not in side.players)

    @property
    def which(self) -> Which:
        """This is the fullest way to name the match in an entry."""
        return Which(self.number, self.sides if len(self.sides) == len(self.seats) else ())

    @property
    def where(self) -> str:
        return f"{self.table_word} {self.table}" if self.table else ""

    @property
    def in_short(self) -> Which:
        """A match of more than two goes by its number alone."""
        return self.which if len(self.seats) == 2 else Which(self.number)

    @property
    def state(self) -> State:
        if self.outcome:
            return State.DONE
        if self.started:
            return State.PLAYING
        if BYE in self.seats:
            return State.VOID if self.seats.count(BYE) == len(self.seats) else State.BYE
        return State.WAITING if NOT_KNOWN in self.seats else State.READY

    @property
    def has_begun(self) -> bool:
        return bool(self.outcome or self.started or self.card)

    @property
    def is_decided_by_card(self) -> bool:
        """Its outcome is what its rubbers add up to, and no line has stated one."""
        return self.card is not None and self.outcome is not None and self.outcome is self.card.outcome

    @property
    def was_forfeited(self) -> bool:
        return self.outcome is not None and self.outcome.ending.is_forfeit

    @property
    def is_playable(self) -> bool:
        """It is ready, or is being played."""
        return not self.outcome and bool(self.started or not (BYE in self.seats or NOT_KNOWN in self.seats))

    @property
    def is_to_come(self) -> bool:
        """It has no outcome, and is no bye."""
        return not self.outcome and bool(self.started or BYE not in self.seats)

    @property
    def winner(self) -> Side | None:
        if self.outcome:
            seat = None if self.outcome.winner is None else self.seats[self.outcome.winner]
            return None if isinstance(seat, Empty) else seat
        return next(iter(self.sides), None) if BYE in self.seats else None

    def label(self, side: int) -> str:
        """Say who has a seat, or who will."""
        seat, source = self.seats[side], self.sources[side] if self.sources else None
        if not isinstance(seat, Empty):
            return seat.name
        if seat is BYE:
            return Phrase("bye")
        if source:
            if source.role is WINNER:
                return Phrase("the winner of {match}", match=source.match.id)
            return Phrase("the loser of {match}", match=source.match.id)
        return self.hints[side] if self.hints else Phrase("not drawn")

    @property
    def pairing(self) -> str:
        labels = [self.label(side) for side in range(len(self.seats))]
        if self.lanes and self.players:
            return ", ".join(self.in_lane(*each) for each in enumerate(labels))
        if len(labels) == 2:
            return " v ".join(labels)
        return in_words(labels) if self.players else "not drawn"

    def against(self, player: Player) -> str:
        """Say whom a player meets."""
        return in_words(self.label(index) for index in range(len(self.seats)) if index != self.seat_of(player))
