"""What an entry says, once its names are known players."""

from typing import NamedTuple

from drawsheet.journal.day_values import When
from drawsheet.journal.records import Frozen
from drawsheet.journal.roster import Player
from drawsheet.journal.scores import Number, Outcome


class Which(NamedTuple):
    """A match, by its number, its players or both."""

    number: int | None
    players: tuple[Player, ...] = ()


class Result(Frozen):
    match: Which
    outcome: Outcome
    """From the side of the first-named player; with no names, of the match's first seat."""


class Correct(Frozen):
    match: Which
    outcome: Outcome


class Cancel(Frozen):
    match: Which


class Keep(Frozen):
    match: Which


class Pair(Frozen):
    match: Which


class Note(Frozen):
    match: Which | None
    text: str


class Draw(Frozen):
    seats: tuple[Player | None, ...]
    """None is a bye."""


class Pool(Frozen):
    name: str
    seats: tuple[Player, ...]


class Heat(Frozen):
    seats: tuple[Player, ...]


class Round(Frozen):
    number: int


class Bye(Frozen):
    player: Player
    points: Number | None = None
    round: int | None = None


class Ruling(Frozen):
    players: tuple[Player, ...]


class Adjust(Frozen):
    player: Player
    amount: Number


class Start(Frozen):
    match: Which
    table: int | None


class Move(Frozen):
    match: Which
    table: int


class Add(Frozen):
    player: Player
    against: Player | None = None
    pool: str = ""
    doubt: str | None = None
    """What the name looks like instead of a player."""


class Edit(Frozen):
    player: Player
    new: Player
    person: str = ""
    """Where only one of a pair is meant."""


class Replace(Frozen):
    player: Player
    new: Player
    person: str = ""


class Remove(Frozen):
    player: Player


class Swap(Frozen):
    players: tuple[Player, ...]


class Withdraw(Frozen):
    player: Player
    after_match: bool = False


class Reinstate(Frozen):
    player: Player


class Absent(Frozen):
    player: Player
    until: When | int | None
    """A time, or a round."""


class Return(Frozen):
    player: Player


class Repechage(Frozen):
    player: Player


class Close(Frozen):
    pass


class Reopen(Frozen):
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
