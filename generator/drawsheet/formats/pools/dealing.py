"""Players are dealt to pools, and each pool's matches are set out in rounds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from drawsheet.formats.berger import berger
from drawsheet.model.sides import Player

Pairs = list[tuple[Player, Player]]


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def back_and_forth(seeds: Sequence[Player], count: int) -> dict[str, list[Player]]:
    """Deal the seeds like this: A B C C B A A, and so on."""
    pools: list[list[Player]] = [[] for _ in range(count)]
    for index, player in enumerate(seeds):
        row, column = divmod(index, count)
        pools[-1 - column if row % 2 else column].append(player)
    return {_letters(index): players for index, players in enumerate(pools)}


def kept_together(seeds: Sequence[Player], count: int, came_from: Mapping[Player, str]) -> dict[str, list[Player]]:
    """Put the first old pools into the first new pool, and so on. A latecomer joins the smallest."""
    old = {name: index for index, name in enumerate(dict.fromkeys(came_from.values()))}
    pools: list[list[Player]] = [[] for _ in range(count)]
    for player in seeds:
        pool = pools[old[came_from[player]] * count // len(old)] if player in came_from else min(pools, key=len)
        pool.append(player)
    return {_letters(index): players for index, players in enumerate(filter(None, pools))}


def all_play_all(players: Sequence[Player]) -> list[Pairs]:
    return [[(players[one], players[other]) for one, other in pairs] for pairs in berger(len(players))]


def strangers_only(players: Sequence[Player], came_from: Mapping[Player, str]) -> list[Pairs]:
    """Set out the matches between those of different old pools, so that nobody idles where a carried one would be."""
    mates: dict[object, list[Player]] = {}
    for player in players:
        mates.setdefault(came_from.get(player, player), []).append(player)
    groups = [*mates.values()]
    size = max(map(len, groups), default=0)
    rounds = (
        [*chain.from_iterable(_facing(groups[one], groups[other], size, turn) for one, other in pairs)]
        for pairs in berger(len(groups))
        # The two winners meet last.
        for turn in reversed(range(size))
    )
    return [each for each in rounds if each]


def _facing(one: list[Player], other: list[Player], size: int, turn: int) -> Iterator[tuple[Player, Player]]:
    for index, player in enumerate(one):
        if (opposite := (index + turn) % size) < len(other):
            yield (other[opposite], player) if turn % 2 else (player, other[opposite])
