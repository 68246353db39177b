"""What an action gives back is all data, which the prompt and the full screen each show in their own way."""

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
    """This is the news that something has been written to the file."""

    words: str
    is_undo: bool = False

    @property
    def sentence(self) -> Sentence:
        return Sentence((Styled("Undone: " if self.is_undo else "Saved. ", "good"), self.words))


class Hint(NamedTuple):
    """Only the scrolling prompt gives this advice, since the full screen has its own always in view."""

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
    """A plain `Reply` means that the action added nothing to the file. Any reply may have things to tell first."""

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
    """Whoever has the screen must see to this word, such as "show" or "quit". `rest` is what followed it."""

    word: str
    rest: str = ""


@dataclass
class Question(Reply):
    """The action waits for an answer. It holds no lock meanwhile, and may be dropped unanswered."""

    text: str
    choices: Sequence[tuple[str, str]] = ()
    """Each choice is a word and its meaning."""
    is_yes_no: bool = False
    is_repeated: bool = False
    is_for_a_player: bool = False
    answer: Callable[[str | EOFError | KeyboardInterrupt], Reply] = field(init=False, repr=False)
    """Call this once to go on with the action, giving what was typed or what ended the typing."""
