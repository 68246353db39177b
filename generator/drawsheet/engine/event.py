"""An event is everything that a results file adds up to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from drawsheet.engine.calendar import Calendar
from drawsheet.engine.competition import Competition
from drawsheet.engine.floor import Floor
from drawsheet.engine.followers import Follower
from drawsheet.engine.rota import Rota
from drawsheet.model.entries import Add, DrawLine, Entry, Result
from drawsheet.model.line import MAIN, Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel, Outcome
from drawsheet.model.people import People
from drawsheet.model.problems import Problem
from drawsheet.model.rubbers import ScoreCard
from drawsheet.model.settings import EventSettings
from drawsheet.model.sides import Player, Side, players_of
from drawsheet.model.squads import Squads
from drawsheet.model.text import fold


class Happening(NamedTuple):
    """This entry was applied while things stood like this. A walkover that followed from it is another happening."""

    line: Line
    competition: Competition
    entry: Entry
    sides: tuple[Side, ...]
    about: Match | None = None
    outcome: Outcome | None = None
    earlier: Outcome | None = None
    is_upset: bool = False
    table: int | None = None
    names: tuple[str, ...] = ()
    """The players had these names before an entry that may have changed them."""
    placed: Add | None = None
    """A late entry got the place that is written in this copy of it."""
    card: ScoreCard | None = None
    """A rubber's line left its match's card like this."""

    @property
    def match(self) -> int | None:
        """Give the number that its match has now, since a line that was put in above may have changed it."""
        return self.about.number if self.about else None

    @property
    def players(self) -> tuple[Player, ...]:
        return players_of(self.sides)

    @property
    def is_draw_line(self) -> bool:
        return isinstance(self.entry, DrawLine)


Applied = tuple[Happening, Iterable[Match] | None]
"""Applying an entry gives what happened, and the matches in which a walkover may now be due, or None for any."""


class Undone(NamedTuple):
    line: Line
    competition: str
    taken_back: Line


@dataclass(eq=False)
class Event:
    file_title: str
    settings: EventSettings = field(default_factory=EventSettings)
    logo_line: Line | None = None
    calendar: Calendar = field(default_factory=Calendar)
    people: People = field(default_factory=People)
    floor: Floor = field(default_factory=Floor)
    rota: Rota = field(init=False)
    followers: list[Follower] = field(default_factory=list)
    competitions: list[Competition] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    is_refused: bool = False
    """The file as a whole could not be read, and its one problem says why."""
    history: list[Happening] = field(default_factory=list)
    undone: list[Undone] = field(default_factory=list)
    undoable: dict[str, list[Line]] = field(default_factory=dict)
    """Each competition, by folded name, has these lines that "undo" could take back, oldest first."""
    has_colon_scores: bool = False
    """Some score, like 3:1, has a colon and cannot be a time of day."""
    has_links: bool = False
    """A record has been attached, so it is worth looking for links."""
    last_section: str = MAIN
    """A line that is added to the file would belong to this competition."""

    def __post_init__(self) -> None:
        self.squads = Squads(self.people)
        self.rota = Rota(self.people, self.squads)

    @property
    def title(self) -> str:
        return self.settings.title or self.file_title

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def has_matches(self) -> bool:
        return any(competition.phases for competition in self.competitions)

    @property
    def is_timed(self) -> bool:
        """Say whether matches are called to tables or started, and some are still to come."""
        return bool(self.floor.count or self.floor.running) and not self.is_over

    @property
    def is_over(self) -> bool:
        return all(each.closed_at or each.is_complete or self._gets_no_players(each) for each in self.competitions)

    def _gets_no_players(self, competition: Competition) -> bool:
        is_empty = bool(competition.settings.players_from) and not competition.phases
        return is_empty and all(each.source.is_complete for each in self.followers if each.competition is competition)

    def settle(self, competition: Competition, line: Line, touched: Iterable[Match] | None = None) -> None:
        """Do what follows by itself from an entry: give leavers' walkovers, and refill the followers' lists."""
        for match in competition.settle(line, touched):
            walkover = Result(match.which, match.outcome or Duel(None))
            self.history.append(Happening(line, competition, walkover, match.sides, match, match.outcome))
        self.refill(competition)

    def refill(self, changed: Competition) -> None:
        """Bring up to date those that take their players from a competition, or that share its source."""
        if not self.followers:
            return
        own = self.follower(changed)
        own = own if own and own.has_news() else None
        concerned = [each for each in self.followers if each.source is changed or (own and each.source is own.source)]
        for follower in concerned:
            follower.forget()
        for follower in concerned:
            if follower.source is changed:
                follower.follow()
            elif follower is not own:
                follower.follow_others()

    def follower(self, competition: Competition) -> Follower | None:
        """Find what gives the competition its players, if it has "Players from"."""
        return next((each for each in self.followers if each.competition is competition), None)

    def competition(self, name: str) -> Competition | None:
        return next((each for each in self.competitions if fold(each.name) == fold(name)), None)
