"""`Club points` turns the places of each finished competition into points for the players' clubs or houses."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import placings
from drawsheet.model.line import line_number
from drawsheet.model.outcome import Number
from drawsheet.model.problems import Problem
from drawsheet.model.sides import Player, people_in
from drawsheet.model.text import fold
from drawsheet.ranking.levels import levels_by, places_of


class ClubRow(NamedTuple):
    rank: int
    name: str
    points: Number


class ClubTable(NamedTuple):
    rows: list[ClubRow]
    finished: int
    competitions: int
    """So many competitions give club points, whether finished or not."""


def club_table(event: Event) -> ClubTable:
    """List every club that has entered a competition with club points, best first."""
    counting = [each for each in event.competitions if each.settings.club_points]
    finished = [each for each in counting if each.is_complete or each.closed_at]
    names: dict[str, str] = {}
    for player in (player for each in counting for player in each.roster if player.club):
        for club in people_in(player.club or ""):
            names.setdefault(fold(club), club)
    points = dict.fromkeys(sorted(names), Fraction())
    for competition in finished:
        for player, earned in _earned(competition):
            # A relay team is often entered under the bare name of its house. A pair from two clubs earns half for each.
            clubs = player.clubs or {fold(player.name)} & names.keys()
            for club in clubs:
                points[club] += earned / len(clubs)
    ranks = places_of(levels_by(points, points.__getitem__))
    rows = [ClubRow(rank, names[club], _plain(points[club])) for club, rank in ranks.items()]
    return ClubTable(rows, len(finished), len(counting))


def warnings(event: Event) -> Iterator[Problem]:
    counting = [each for each in event.competitions if each.settings.club_points]
    players = [player for each in counting for player in each.roster]
    if players and not any(player.club for player in players):
        yield (
            counting[0]
            .set_at["club_points"]
            .warning(
                "Club points go to nobody, because no player has a club.", 'Write it after the name, like "Ana; Red".'
            )
        )


def _plain(points: Fraction) -> Number:
    return points.numerator if points.denominator == 1 else points


def _earned(competition: Competition) -> Iterator[tuple[Player, Fraction]]:
    """Level players share the points of the places that they cover."""
    rows, scale = placings(competition), competition.settings.club_points
    # A competition that was called off has places, but nothing to reward.
    if not competition.has_results:
        return
    without = _did_not_finish(competition)
    finishers = [row for row in rows if row.place <= len(scale) and row.player not in without]
    level = Counter(row.place for row in finishers)
    for row in finishers:
        yield row.player, Fraction(sum(scale[row.place - 1 :][: level[row.place]]), level[row.place])


def _did_not_finish(competition: Competition) -> set[Player]:
    """Find those who never had a seat, who have no finish in their last phase, or who left with play still to come."""
    without = set(competition.roster)
    for phase in competition.reached:
        without = without.difference(phase.seeds).union(phase.without_a_finish())
    return without.union(each for each in competition.attendance.withdrawn if _left_early(competition, each))


def _left_early(competition: Competition, player: Player) -> bool:
    """Going home after one's last match costs nothing."""
    left_at = competition.attendance.withdrawn[player]
    if any(
        each.is_to_come or line_number(each.ended or each.line) >= left_at for each in competition.matches_of(player)
    ):
        return True
    own = [phase for phase in competition.reached if player in phase.seeds]
    paired_since = (each for phase in own[-1:] for each in phase.matches if line_number(each.paired) > left_at)
    return any(paired_since)
