"""In a full cycle of a whist schedule, everyone partners everyone once and opposes everyone twice."""

from collections.abc import Sequence

Four = tuple[int, int, int, int]
"""In each four, the first two play the last two."""

# Found by search. Adding one to every number gives the next round, except that of 4n players the last stays put.
_FIRST_ROUNDS: dict[int, Sequence[Four]] = {
    4: [(3, 0, 2, 1)],
    5: [(4, 1, 3, 2)],
    # Seven have no full cycle. These rounds give each player four different partners, and never two rests running.
    7: [(0, 6, 2, 4)],
    8: [(7, 4, 2, 1), (6, 3, 0, 5)],
    9: [(1, 2, 3, 6), (4, 8, 5, 7)],
    12: [(11, 8, 9, 1), (6, 7, 2, 4), (5, 0, 10, 3)],
    13: [(12, 9, 6, 11), (7, 5, 10, 1), (4, 3, 8, 2)],
    16: [(15, 1, 10, 9), (13, 7, 3, 14), (2, 0, 12, 4), (8, 5, 11, 6)],
    17: [(16, 2, 11, 3), (14, 7, 4, 5), (12, 1, 6, 8), (15, 10, 13, 9)],
    20: [(19, 9, 11, 14), (12, 18, 6, 7), (2, 16, 5, 1), (10, 3, 13, 4), (17, 15, 0, 8)],
    21: [(20, 16, 11, 14), (8, 9, 6, 1), (15, 5, 4, 18), (7, 13, 3, 12), (17, 19, 2, 10)],
    24: [(23, 2, 10, 7), (1, 13, 0, 4), (18, 9, 22, 6), (12, 20, 3, 5), (21, 8, 19, 14), (17, 11, 16, 15)],
}


def whist(players: int) -> list[list[int]]:
    """List each round's players four by four, if a schedule is known. Player 0 sits out the first of 4n+1."""
    rounds = players - 1 + players % 2

    def turned(player: int, turn: int) -> int:
        if players == 9:
            # Nine have no schedule that turns in a ring. Theirs slides over a square of three by three.
            return (player // 3 + turn // 3) % 3 * 3 + (player + turn) % 3
        return (player + turn) % rounds if player < rounds else player

    first = [player for four in _FIRST_ROUNDS.get(players, ()) for player in four]
    return [[turned(player, turn) for player in first] for turn in range(rounds)] if first else []
