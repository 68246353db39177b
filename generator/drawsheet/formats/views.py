"""A format describes its phase in these views, for others to draw. The wall turns to those with `is_up`."""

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
STILL_TO_COME = "…"


class RoundView(NamedTuple):
    """These matches are shown together, as a round or a pool."""

    title: str
    matches: list[Match]
    resting: Sequence[Player] = ()
    is_up: bool = False
    has_byes: bool = True
    """Those who rest are given a bye. Otherwise they only sit out, and get nothing for it."""
    rungs: Mapping[Player, int] = MappingProxyType({})
    """These numbers are shown beside the names in place of seeds."""


class Marks(NamedTuple):
    through: Container[Player] = ()
    undecided: Container[Player] = ()
    reasons: Mapping[Player, str] = MappingProxyType({})
    """These words explain a mark that the player's place in the table does not."""
    down: Container[Player] = ()
    """These players go down to a lower box."""
    is_promotion: bool = False
    """Those who are through go up a box, and not on to another phase."""
    leaders: Container[Player] = ()
    """These players lead a category."""
    out: Container[Player] = ()
    """These players stay in the table although they can play no more."""


class Measure(NamedTuple):
    """A format supplies this column when something other than "average" or "points" ranks its table."""

    heading: str
    spelt: Mapping[Player, str]
    remarks: Mapping[Player, str] = MappingProxyType({})
    """A remark says which round a player's figure is from, where that differs between players."""


class StandingsView(NamedTuple):
    title: str
    standings: list[Standings]
    marks: Marks = Marks()
    subtitle: str = ""
    is_up: bool = True
    is_crossed: bool = False
    """Everyone in a table meets everyone."""
    dropped: Container[Player] = ()
    """The results of these players do not count."""
    is_running_order: bool = False
    """The rows' places are as things stand, and not yet the competition's."""
    measure: Measure | None = None
    runs: Mapping[int, Mapping[Player, str]] | None = None
    """A race shows each round's results as they were written, in place of wins and losses."""
    most_runs: int = 4
    round_word: str = "round"
    """People call one of the runs a "round", a "hole" or a "race"."""
    not_counted: Mapping[Player, Container[int]] = MappingProxyType({})
    """These rounds of each player are struck through."""
    workings: Sequence[Measure] = ()
    """These columns lead from the rounds to the figure that ranks, as a gross score does."""
    moves: Mapping[Player, int] = MappingProxyType({})
    """The latest round took each player up by so many places."""
    awaited: Container[Player] = ()
    """These players keep their place while their latest figure is still to come."""
    unplaced: Container[Player] = ()
    """These players have nothing to be placed by yet."""
    byes: Mapping[Player, int] = MappingProxyType({})
    rounds: Sequence[RoundView] = ()
    """The pages keep the matches behind the table for looking up, unless a cross table shows them."""
    has_chart: bool = False
    """Nobody plays twice in one round, so the rounds make a wallchart."""
    ranked_by: str = ""
    """Where the rows have both "average" and "points", this says which of them ranks the table."""
    has_rungs: bool = False
    """The places are rungs, which hold before anything is played."""
    key_column: Measure | None = None
    """The format's own column orders the table. Unlike a measure, it is not repeated beside the final places."""
    cups: str = ""
    """These words say which places lead to which other competition."""
    rules: Sequence[str] = ()
    """These sentences tell someone without the computer how to rank the table, beyond points and tie-breaks."""


class HeatsView(NamedTuple):
    """The heats of one round are shown together, with who goes on from them."""

    title: str
    heats: dict[Match, dict[Player, int]]
    """Each heat has its players' places, once it has been run."""
    marks: Marks
    going_on: Through | None
    is_up: bool = True


class BracketView(NamedTuple):
    main: Rounds
    consolation: Rounds
    finals: Sequence[Match]
    third_place: Match | None
    decider: Match
    """This match decides first place, as far as is known yet."""
    names: Sequence[str]
    """The main bracket, the consolation and the finals have these names, in that order."""
    onward: Callable[[Match], list[Match]]
    """This gives the matches to which a match's winner may go."""
    playoffs: Sequence[Rounds] = ()
    """Each of these further brackets decides a run of lower places. The best comes first."""


View = RoundView | StandingsView | HeatsView | BracketView


def rounds_of(phase: Phase, title: Callable[[Match], str] | None = None) -> list[RoundView]:
    """Group the matches under their titles, leaving out any that was never needed."""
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
