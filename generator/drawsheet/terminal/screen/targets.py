"""What a click or Enter can mean. Only a typed line ever changes the file."""

from dataclasses import dataclass, field

from drawsheet.director.agenda import Item
from drawsheet.model.outcome import Ending


@dataclass(frozen=True)
class TypeLine:
    text: str
    competition: str | None = None
    """To switch to first."""
    after_score: str | None = None
    """Where the line takes a score, the words that follow it."""
    answer: str = ""
    """To the question that the line will bring."""
    shown: list[Item] | None = field(default=None, compare=False)
    """The numbered proposals that were on the screen."""


@dataclass(frozen=True)
class BeginLine:
    """For the organiser to finish."""

    text: str
    competition: str


@dataclass(frozen=True)
class GiveAnswer:
    text: str


@dataclass(frozen=True)
class OpenMatch:
    competition: str
    number: int
    ending: Ending = Ending.PLAYED
    order: tuple[int, ...] = ()
    """The seats of a heat that have been placed so far."""


@dataclass(frozen=True)
class OpenPlayer:
    competition: str
    name: str


@dataclass(frozen=True)
class AtTable:
    """It finishes a line that waits for a table's number, and otherwise means `usual`."""

    number: int
    usual: "Target | None"


@dataclass(frozen=True)
class OpenTab:
    name: str
    about: str = ""


@dataclass(frozen=True)
class TurnPage:
    pane: str
    pages: int


@dataclass(frozen=True)
class GoBack: ...


Target = TypeLine | BeginLine | GiveAnswer | OpenMatch | OpenPlayer | AtTable | OpenTab | TurnPage | GoBack
ROOM = OpenTab("room")
TABS = ("room", "draw", "standings", "players", "history", "help")
