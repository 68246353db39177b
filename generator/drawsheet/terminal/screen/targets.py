"""A click or Enter means one of these targets. Only a typed line ever changes the file."""

from dataclasses import dataclass, field

from drawsheet.director.agenda import AgendaItem
from drawsheet.model.outcome import Ending


@dataclass(frozen=True)
class TypeLine:
    text: str
    competition: str | None = None
    """The desk switches to this competition before it enters the line."""
    after_score: str | None = None
    """If the line takes a score, these words follow it."""
    answer: str = ""
    """This answers the question that the line will bring."""
    shown: list[AgendaItem] | None = field(default=None, compare=False)
    """These numbered proposals were on the screen when the line was typed."""


@dataclass(frozen=True)
class BeginLine:
    """This text is put on the line for the organiser to finish."""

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
    """These seats of a heat have been placed so far."""


@dataclass(frozen=True)
class OpenPlayer:
    competition: str
    name: str


@dataclass(frozen=True)
class AtTable:
    """A click on a table finishes a line that waits for a table's number, and otherwise means `usual`."""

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
