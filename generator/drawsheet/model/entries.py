"""Describes what each kind of entry says, once its names are known players.

No code changes an entry, so it may be hashed. Its class is not frozen, since that would slow every start and replay.
"""

from dataclasses import dataclass
from datetime import date, time
from typing import NamedTuple

from drawsheet.model.outcome import Duel, Finish, Number, Outcome
from drawsheet.model.rubbers import Lineup
from drawsheet.model.sides import Player, Side, players_of
from drawsheet.model.values import When


class Which(NamedTuple):
    """This names a match by its number, its sides or both."""

    number: int | None
    sides: tuple[Side, ...] = ()


@dataclass(unsafe_hash=True)
class _OfAMatch:
    """Such an entry names one match."""

    match: Which


@dataclass(unsafe_hash=True)
class _WithOutcome(_OfAMatch):
    """Such an entry says how its match ended."""

    outcome: Outcome
    """It is told from the side that is named first, or from the match's first seat if nobody is named."""


@dataclass(unsafe_hash=True)
class _OfAPlayer:
    """Such an entry names one player."""

    player: Player


@dataclass(unsafe_hash=True)
class _WithNewName(_OfAPlayer):
    """Such an entry puts a new name in place of an old one."""

    new: Player
    person: str = ""
    """This names one of a pair, if only that one is meant."""


@dataclass(unsafe_hash=True)
class _OfPlayers:
    """Such an entry lists players in an order."""

    players: tuple[Player, ...]


@dataclass(unsafe_hash=True)
class _OfTheCompetition:
    """Such an entry is its keyword alone."""


# fmt: off
class Result(_WithOutcome): ...
class Correct(_WithOutcome): ...
class Cancel(_OfAMatch): ...
class Keep(_OfAMatch): ...
class Detach(_OfAMatch): ...
class Edit(_WithNewName): ...
class Replace(_WithNewName): ...
class Remove(_OfAPlayer): ...
class Reinstate(_OfAPlayer): ...
class Return(_OfAPlayer): ...
class Repechage(_OfAPlayer): ...
class Ruling(_OfPlayers): ...
class Swap(_OfPlayers): ...
class Close(_OfTheCompetition): ...
class Reopen(_OfTheCompetition): ...
# fmt: on


@dataclass(unsafe_hash=True)
class Note:
    """A note is free text, about a match or about the day."""

    match: Which | None
    text: str


@dataclass(unsafe_hash=True)
class Stat(_OfAMatch):
    """This records figures for the one side that its match names."""

    figures: tuple[tuple[str, Number | None], ...]
    """A value of None takes that figure away."""
    person: str = ""
    """This names one of a pair, if only that one is meant."""


@dataclass(unsafe_hash=True)
class Attach(_OfAMatch):
    """The file, whose path starts at the results file's folder, is the record of the match."""

    file: str
    names: tuple[tuple[Player, str], ...] = ()
    """These players go by other names in the record."""


class Figure(NamedTuple):
    player: Player
    round: int
    finish: Finish | None
    """None clears the round."""


@dataclass(unsafe_hash=True)
class Figures:
    """A `score` line gives the figures of one round, or of one player."""

    figures: tuple[Figure, ...]

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple({each.player: None for each in self.figures})

    @property
    def rounds(self) -> list[int]:
        return [*{each.round: None for each in self.figures}]


@dataclass(unsafe_hash=True)
class KeepRound:
    """`keep round 2` accepts that a late figure of that round moves nobody."""

    round: int


@dataclass(unsafe_hash=True)
class RubberEntry(_OfAMatch):
    """This gives, corrects or cancels one rubber of a match between teams."""

    number: int
    keyword: str = ""
    """The line begins with "correct", with "cancel", or with neither."""
    sides: tuple[Lineup, Lineup] = ((), ())
    outcome: Duel | None = None
    """Like the sides, it is in the order of the match's seats."""


@dataclass(unsafe_hash=True)
class Draw:
    """A `draw` line seats one match of a first round."""

    seats: tuple[Player | None, ...]
    """A seat with None is a bye."""


@dataclass(unsafe_hash=True)
class Pool:
    """A `Pool` or `Box` line lists who plays in it."""

    name: str
    seats: tuple[Player, ...]
    word: str = "Pool"
    """The line begins with "Pool" or "Box"."""


@dataclass(unsafe_hash=True)
class Heat:
    """A `heat` line lists who is in one heat."""

    seats: tuple[Player, ...]
    lanes: tuple[int, ...] = ()
    """Each seat has this lane. A line that leaves no lane empty need not say."""


@dataclass(unsafe_hash=True)
class Round:
    """A `round` line opens the next round."""

    number: int


@dataclass(unsafe_hash=True)
class Bye(_OfAPlayer):
    """A bye lets a player sit out a round."""

    points: Number | None = None
    round: int | None = None


@dataclass(unsafe_hash=True)
class Adjust(_OfAPlayer):
    """An adjustment gives or takes points, lives or rungs."""

    amount: Number


@dataclass(unsafe_hash=True)
class Start:
    """A start says that a match has begun."""

    match: Which
    table: int | None


@dataclass(unsafe_hash=True)
class Move:
    """A move takes a running match to another table."""

    match: Which
    table: int


@dataclass(unsafe_hash=True)
class Pair(_OfAMatch):
    """A pairing makes a new match between the sides that it names."""

    table: int | None = None


@dataclass(unsafe_hash=True)
class Plan(_OfAMatch):
    """A plan says when and where a match is to be played."""

    day: date | None
    time: time | None
    table: int | None = None


@dataclass(unsafe_hash=True)
class Postpone(_OfAMatch):
    """A postponement puts a match off, to a day or until further notice."""

    day: date | None = None


@dataclass(unsafe_hash=True)
class Referee(_OfAMatch):
    """A `referee` line says who takes a match."""

    referee: Player | None
    """Until the entry is applied, this holds only the name as it was typed. None takes the duty back."""
    word: str
    is_exact: bool = False
    """The name is in quotes, so it is no part of another, and may be that of a guest."""


@dataclass(unsafe_hash=True)
class Delay:
    """A delay moves the planned matches by so many minutes."""

    minutes: int
    since: time | None = None
    """The matches that are planned before this time stay where they are."""


@dataclass(unsafe_hash=True)
class Add(_OfAPlayer):
    """An `add` line enters a latecomer, and may say where."""

    against: Player | None = None
    pool: str = ""
    doubt: str | None = None
    """This says what the name looks like instead of a player."""


@dataclass(unsafe_hash=True)
class Withdraw(_OfAPlayer):
    """A withdrawal takes a player out of the rest of the competition."""

    after_match: bool = False


@dataclass(unsafe_hash=True)
class Absent(_OfAPlayer):
    """An absence keeps a player from being called for a while."""

    until: When | int | None
    """The absence ends at this time or this round, or else when the player returns."""


DrawLine = Draw | Pool | Heat
"""Such lines make one draw when they follow each other."""
AboutMatch = Result | Correct | Cancel | Keep | Pair
AboutTable = Start | Move
AboutPlan = Plan | Postpone | Delay | Referee
AboutFigures = Figures | KeepRound
AboutPhase = Round | Bye | Ruling | Adjust | AboutFigures
AboutPlayer = Add | Edit | Replace | Remove | Swap | Withdraw | Reinstate | Absent | Return | Repechage
AboutRecord = Stat | Attach | Detach
"""These say how a match was played. They change no result, so they may follow `close`."""
Entry = (
    AboutMatch
    | RubberEntry
    | AboutTable
    | AboutPlan
    | AboutPhase
    | AboutPlayer
    | DrawLine
    | Note
    | AboutRecord
    | Close
    | Reopen
)
NamesAMatch = AboutMatch | RubberEntry | AboutTable | Note | AboutRecord | Plan | Postpone | Referee


def named_in(entry: Entry) -> tuple[Player, ...]:
    return players_of(sides_in(entry))


def sides_in(entry: Entry) -> tuple[Side, ...]:
    if isinstance(entry, DrawLine):
        return tuple(filter(None, entry.seats))
    if isinstance(entry, NamesAMatch):
        return entry.match.sides if entry.match else ()
    if isinstance(entry, Ruling | Swap | Figures):
        return entry.players
    return () if isinstance(entry, Round | KeepRound | Delay | Close | Reopen) else (entry.player,)
