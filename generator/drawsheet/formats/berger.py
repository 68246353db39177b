"""The Berger tables say who meets whom in each round, where everyone plays everyone."""

from collections import defaultdict
from collections.abc import Sequence

from drawsheet.model.sides import Player
from drawsheet.model.text import fold


def berger(players: int) -> list[list[tuple[int, int]]]:
    """List each round's pairs, counting players from 0. An odd number uses the next table up without its last."""
    size = players + players % 2
    last = size - 1
    rounds = []
    for index in range(last):
        pivot = index * size // 2 % last
        pairs = [(last, pivot) if index % 2 else (pivot, last)]
        pairs += (((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2))
        rounds.append([pair for pair in pairs if players not in pair])
    return rounds


def with_grounds_apart(players: Sequence[Player]) -> list[Player]:
    """Order the teams so that two who share a ground are never at home together."""
    by_ground: dict[str, list[Player]] = defaultdict(list)
    for player in (each for each in players if "home" in each.details):
        by_ground[fold(player.details["home"])].append(player)
    sharing = [pair for teams in by_ground.values() for pair in zip(teams[::2], teams[1::2], strict=False)]
    # In the Berger tables, players half the list apart are always on opposite sides.
    half, paired = (len(players) + 1) // 2, {player for pair in sharing for player in pair}
    others = [player for player in players if player not in paired]
    top = half - len(sharing)
    return [*(first for first, _ in sharing), *others[:top], *(second for _, second in sharing), *others[top:]]
