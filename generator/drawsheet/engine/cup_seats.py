"""A cup's seats go by the places in another competition, so they have their labels before they have their players."""

from collections.abc import Callable, Collection, Container, Sequence
from itertools import zip_longest

from drawsheet.formats.contract import Phase
from drawsheet.model.phrases import Phrase, nth
from drawsheet.model.sides import Player
from drawsheet.ranking.cut import Cut, Entrant, place_in_pool, take
from drawsheet.ranking.levels import Level


def by_place(phase: Phase, source: str, is_wanted: Callable[[int], bool], waits: Callable[[Level], bool]) -> Cut:
    """Take the wanted places of each pool. `waits` says whether a tie across the line is still open."""
    gone, pools = phase.setup.attendance.withdrawn, phase.by_pool()
    columns, undecided = [], list[Level]()
    for name, levels in pools.items():
        order = [player for level in levels for player in sorted(level, key=gone.__contains__)]
        is_over = not any(map(phase.matches_to_come, order))
        lines = (place for place in range(1, len(order)) if is_over and is_wanted(place) != is_wanted(place + 1))
        for line in lines:
            if (tied := take(levels, line, gone)[1]) and tied not in undecided and waits(tied):
                undecided.append(tied)
        level = {player for tied in undecided for player in tied}
        column: list[Entrant] = []
        for place, player in enumerate(order, 1):
            if is_wanted(place):
                label = place_in_pool(name, place) if len(pools) > 1 else _overall(source, place)
                column.append(
                    Entrant(player if is_over and player not in level else None, label, name, len(column) + 1)
                )
        columns.append(column)
    return Cut([each for band in zip_longest(*columns) for each in band if each], undecided)


def best(phase: Phase, source: str, count: int, waits: Callable[[Level], bool]) -> Cut:
    """Take exactly so many of those who are still there."""
    gone = phase.setup.attendance.withdrawn
    if not phase.is_played_out:
        return in_a_row(source, 1, [None] * min(count, sum(each not in gone for each in phase.seeds)))
    through, tied = take(([each for each in level if each not in gone] for level in phase.in_order()), count)
    if tied and waits(tied):
        return in_a_row(source, 1, [*through, *[None] * (count - len(through))])._replace(undecided=[tied])
    return in_a_row(source, 1, [*through, *tied][:count])


def the_others(phase: Phase, source: str, taken: Container[Player]) -> Cut:
    """Take everyone else, best first. Whoever has gone home comes last, and so leaves the bye to the best."""
    gone = phase.setup.attendance.withdrawn
    others = [each for level in phase.in_order() for each in level if each not in taken]
    return in_a_row(source, len(phase.seeds) - len(others) + 1, sorted(others, key=gone.__contains__))


def in_a_row(source: str, first: int, players: Sequence[Player | None]) -> Cut:
    return Cut([Entrant(player, _overall(source, place)) for place, player in enumerate(players, first)])


def exchanged(cut: Cut, phase: Phase, playing: Collection[Player], ranked: Sequence[Player]) -> Cut:
    """Another cup has begun with other players than are now `ranked` for it. Those whom it left out come here."""
    pool_of = {player: name for name, levels in phase.by_pool().items() for level in levels for player in level}
    own, intruders = set(cut.players), set(playing).difference(ranked)
    left_out = [each for each in ranked if each not in playing and each not in own]
    through = []
    for entrant in cut.through:
        if entrant.player in intruders and left_out:
            mates = (each for each in left_out if pool_of.get(each) == entrant.pool)
            left_out.remove(player := next(mates, left_out[0]))
            entrant = entrant._replace(player=player)
        through.append(entrant)
    return cut._replace(through=through)


def _overall(source: str, place: int) -> str:
    return Phrase("{place} of {competition}", place=nth(place), competition=source)
