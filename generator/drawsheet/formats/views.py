"""What a phase has to show, for the terminal and the pages to draw. `is_up` puts a view in the wall's rotation."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from drawsheet.formats.contract import Phase
from drawsheet.model.match import Match, State
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.model.values import Through
from drawsheet.ranking.cut import Cut
from drawsheet.ranking.standings import Standings

Rounds = Sequence[Sequence[Match]]


class RoundView(NamedTuple):
    """Matches that people think of together: a round, or a pool."""

    title: str
    matches: list[Match]
    resting: Sequence[Player] = ()
    is_up: bool = False
    has_byes: bool = True
    """Otherwise those who rest only sit out, and get nothing for it."""
    rungs: Mapping[Player, int] = MappingProxyType({})
    """To show in place of seeds."""


class Marks(NamedTuple):
    through: Container[Player] = ()
    undecided: Container[Player] = ()
    reasons: Mapping[Player, str] = MappingProxyType({})
    """For those whose place in the table does not explain their mark."""
    down: Container[Player] = ()
    """To a lower box."""
    is_promotion: bool = False
    """Those who are through go up a box, and not on to another phase."""
    leaders: Container[Player] = ()
    """These players lead a category."""
    out: Container[Player] = ()
    """These players stay in the table although they can play no more."""


class Measure(NamedTuple):
    """The figure that ranks a table, where that is not its rows' "average" or "points"."""

    heading: str
    spelt: Mapping[Player, str]
    remarks: Mapping[Player, str] = MappingProxyType({})
    """Where each figure is from, if that differs."""


class StandingsView(NamedTuple):
    title: str
    standings: list[Standings]
    marks: Marks = Marks()
    subtitle: str = ""
    is_up: bool = True
    is_crossed: bool = False
    """Everyone in a table meets everyone."""
    dropped: Container[Player] = ()
    """Their results do not count."""
    is_running_order: bool = False
    """The rows' places are as things stand, and not yet the competition's."""
    measure: Measure | None = None
    runs: Mapping[int, Mapping[Player, str]] | None = None
    """In a race, each round's results as written. They take the place of wins and losses."""
    byes: Mapping[Player, int] = MappingProxyType({})
    rounds: Sequence[RoundView] = ()
    """The matches behind the table. The pages keep them all for looking up, unless a cross table shows them."""
    has_chart: bool = False
    """Nobody plays twice in one of those rounds, so they make a wallchart."""
    ranked_by: str = ""
    """Which of the rows' figures, where they have both "average" and "points"."""
    has_rungs: bool = False
    """The places hold before anything is played."""
    key_column: Measure | None = None
    """The format's own column orders the table. Unlike a measure, it is not repeated beside the final places."""
    rules: Sequence[str] = ()
    """These sentences tell someone without the computer how to rank the table, beyond points and tie-breaks."""


class HeatsView(NamedTuple):
    """One round."""

    title: str
    heats: dict[Match, dict[Player, int]]
    """With everyone's place, once it has been run."""
    marks: Marks
    going_on: Through | None
    is_up: bool = True


class BracketView(NamedTuple):
    main: Rounds
    consolation: Rounds
    finals: Sequence[Match]
    third_place: Match | None
    decider: Match
    """The match for first place, as far as that is known."""
    names: Sequence[str]
    """Of the main bracket, the consolation and the finals."""
    onward: Callable[[Match], list[Match]]
    """Where a match's winner may go."""
    playoffs: Sequence[Rounds] = ()
    """Further brackets, each for a run of lower places, best first."""


View = RoundView | StandingsView | HeatsView | BracketView


def rounds_of(phase: Phase, title: Callable[[Match], str] | None = None) -> list[RoundView]:
    """A match that was never needed is shown nowhere."""
    rounds: dict[str, list[Match]] = {}
    for match in phase.matches:
        if match.state is not State.VOID:
            rounds.setdefault((title or phase.round_name)(match), []).append(match)
    return [RoundView(*each) for each in rounds.items()]


def marks_of(cut: Cut | None) -> Marks:
    return Marks(set(cut.players), {player for level in cut.undecided for player in level}) if cut else Marks()


def paired_views(phase: Phase) -> list[View]:
    table = paired_standings(phase)
    return [table, *table.rounds]


def paired_standings(phase: Phase) -> StandingsView:
    """The standings hold every round, and only the latest is on the wall."""
    standings, latest = phase.standings(), max((match.round for match in phase.matches), default=0)
    subtitle = Phrase("Round {number}", number=latest)
    if phase.last_round:
        subtitle = Phrase("Round {number} of {count}", number=latest, count=phase.last_round)
    rounds = rounds_of(phase)
    for index, each in enumerate(rounds if phase.by_rounds else ()):
        number = each.matches[0].round
        rounds[index] = each._replace(
            resting=[*phase.byes.get(number, ())], is_up=number == latest and not phase.is_played_out
        )
    return StandingsView(
        standings[0].title,
        standings,
        marks_of(phase.cut()),
        subtitle if latest and phase.by_rounds else "",
        byes=Counter(player for each in rounds for player in each.resting),
        rounds=rounds,
        has_chart=phase.by_rounds and phase.last_round is not None,
    )
