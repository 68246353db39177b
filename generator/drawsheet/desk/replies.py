"""What an action gives back. It is all data, which a prompt or a screen shows in its own way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.model.match import Match
from drawsheet.model.problems import Problem, Refusal


class Styled(NamedTuple):
    text: str
    style: str = ""


Text = str | Styled
Say = Callable[..., None]
"""This takes the parts of one sentence, and either prints them or adds them to a reply."""


class Sentence(NamedTuple):
    parts: tuple[Text, ...]
    is_trouble: bool = False


class Done(NamedTuple):
    """The news that something has been written to the file."""

    words: str
    is_undo: bool = False

    @property
    def sentence(self) -> Sentence:
        return Sentence((Styled("Undone: " if self.is_undo else "Saved. ", "good"), self.words))


class Hint(NamedTuple):
    """Advice for the scrolling prompt. The full-screen desk has its own in view all the time."""

    words: str


class TextTable(NamedTuple):
    rows: Sequence[Sequence[Text]]
    right: Sequence[int] = ()
    """These columns are aligned to the right."""
    heads: Sequence[str] = ()


class MatchList(NamedTuple):
    competition: Competition
    matches: list[Match]


class WholeDraw(NamedTuple):
    event: Event
    competition: Competition


class ProblemList(NamedTuple):
    path: Path
    problems: list[Problem]


Said = Sentence | Done | Hint | Refusal | TextTable | MatchList | WholeDraw | ProblemList


class Written(NamedTuple):
    before: Competition
    after: Competition
    event: Event
    lines: list[str]
    first_line: int
    warnings: list[Problem]

    @property
    def happenings(self) -> list[Happening]:
        return [each for each in self.event.history if each.line.number >= self.first_line]


class Reply:
    """By itself, an action that ended without adding to the file. Any reply may have things to tell first."""

    told: Sequence[Said] = ()
    written: Sequence[Written] = ()


class Saved(Reply):
    """The lines are on the disk."""


class Unfinished(Reply):
    """Less was done than was asked for, and `told` says why."""


@dataclass
class Refused(Reply):
    refusal: Refusal


@dataclass
class Interrupted(Reply):
    cause: EOFError | KeyboardInterrupt


@dataclass
class Request(Reply):
    """For whoever has the screen: "show", "queue", "serve", "quit" and the like, with any text that followed."""

    word: str
    rest: str = ""


@dataclass
class Question(Reply):
    """No lock is held while it waits, and it may be dropped unanswered."""

    text: str
    choices: Sequence[tuple[str, str]] = ()
    """Each a word and its meaning."""
    is_yes_no: bool = False
    is_repeated: bool = False
    answer: Callable[[str | EOFError | KeyboardInterrupt], Reply] = field(init=False, repr=False)
    """Goes on with the action. Call it once, with what was typed or with what ended the typing."""
