"""What an entry says, once its names are known players."""

from dataclasses import dataclass
from typing import NamedTuple

from drawsheet.model.outcome import Number, Outcome
from drawsheet.model.sides import Player
from drawsheet.model.values import When


class Which(NamedTuple):
    """A match, by its number, its players or both."""

    number: int | None
    players: tuple[Player, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    match: Which
    outcome: Outcome
    """From the side of the first-named player; with no names, of the match's first seat."""


@dataclass(frozen=True, slots=True)
class Correct:
    match: Which
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Cancel:
    match: Which


@dataclass(frozen=True, slots=True)
class Keep:
    match: Which


@dataclass(frozen=True, slots=True)
class Pair:
    match: Which


@dataclass(frozen=True, slots=True)
class Note:
    match: Which | None
    text: str


@dataclass(frozen=True, slots=True)
class Draw:
    seats: tuple[Player | None, ...]
    """None is a bye."""


@dataclass(frozen=True, slots=True)
class Pool:
    name: str
    seats: tuple[Player, ...]


@dataclass(frozen=True, slots=True)
class Heat:
    seats: tuple[Player, ...]


@dataclass(frozen=True, slots=True)
class Round:
    number: int


@dataclass(frozen=True, slots=True)
class Bye:
    player: Player
    points: Number | None = None
    round: int | None = None


@dataclass(frozen=True, slots=True)
class Ruling:
    players: tuple[Player, ...]


@dataclass(frozen=True, slots=True)
class Adjust:
    player: Player
    amount: Number


@dataclass(frozen=True, slots=True)
class Start:
    match: Which
    table: int | None


@dataclass(frozen=True, slots=True)
class Move:
    match: Which
    table: int


@dataclass(frozen=True, slots=True)
class Add:
    player: Player
    against: Player | None = None
    pool: str = ""
    doubt: str | None = None
    """What the name looks like instead of a player."""


@dataclass(frozen=True, slots=True)
class Edit:
    player: Player
    new: Player
    person: str = ""
    """Where only one of a pair is meant."""


@dataclass(frozen=True, slots=True)
class Replace:
    player: Player
    new: Player
    person: str = ""


@dataclass(frozen=True, slots=True)
class Remove:
    player: Player


@dataclass(frozen=True, slots=True)
class Swap:
    players: tuple[Player, ...]


@dataclass(frozen=True, slots=True)
class Withdraw:
    player: Player
    after_match: bool = False


@dataclass(frozen=True, slots=True)
class Reinstate:
    player: Player


@dataclass(frozen=True, slots=True)
class Absent:
    player: Player
    until: When | int | None
    """A time, or a round."""


@dataclass(frozen=True, slots=True)
class Return:
    player: Player


@dataclass(frozen=True, slots=True)
class Repechage:
    player: Player


@dataclass(frozen=True, slots=True)
class Close:
    pass


@dataclass(frozen=True, slots=True)
class Reopen:
    pass


DrawLine = Draw | Pool | Heat
"""Consecutive ones make one draw."""
AboutMatch = Result | Correct | Cancel | Keep | Pair
AboutTable = Start | Move
AboutPhase = Round | Bye | Ruling | Adjust
AboutPlayer = Add | Edit | Replace | Remove | Swap | Withdraw | Reinstate | Absent | Return | Repechage
Entry = AboutMatch | AboutTable | AboutPhase | AboutPlayer | DrawLine | Note | Close | Reopen
_NamesAMatch = AboutMatch | AboutTable | Note


def named_in(entry: Entry) -> tuple[Player, ...]:
    if isinstance(entry, _NamesAMatch):
        return entry.match.players if entry.match else ()
    if isinstance(entry, DrawLine):
        return tuple(filter(None, entry.seats))
    if isinstance(entry, Ruling | Swap):
        return entry.players
    return () if isinstance(entry, Round | Close | Reopen) else (entry.player,)
