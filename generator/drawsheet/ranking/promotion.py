"""Boxes and divisions stand one above the other, and neighbours exchange their best and worst for the next event."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.ranking.cut import take
from drawsheet.ranking.levels import Level


class Moves(NamedTuple):
    up: set[Player]
    down: set[Player]
    undecided: list[Player]
    """These players are level for a move, in a table that is played out or closed."""

    def tie_in_words(self, is_closed: bool) -> tuple[str, str]:
        """Give the cause and the remedy of the warning about those who are level."""
        level = [each.name for each in dict.fromkeys(self.undecided)]
        ruling = f'"ruling {", ".join(level[:12])}"'
        steps = f'"reopen", {ruling} and "close"' if is_closed else ruling
        cause = f"{in_words(level)} are level for a move up or down."
        return cause, f"Put them in order, like {steps}. Otherwise the list decides."


class Promotion:
    def __init__(self, tables: Sequence[list[Level]], gone: Container[Player], wanted: Sequence[int]) -> None:
        """`tables` come from the top down. `wanted` says how many change places across each line between two."""
        staying = (([each for each in level if each not in gone] for level in table) for table in tables)
        self._tables = [[level for level in table if level] for table in staying]
        lines = [0, *wanted, 0]
        # A table in the middle sends some each way.
        room = [
            sum(map(len, table)) // (2 if lines[index] and lines[index + 1] else 1)
            for index, table in enumerate(self._tables)
        ]
        self._crossing = [0, *(min(count, *room[index : index + 2]) for index, count in enumerate(wanted)), 0]

    def moves(self, index: int, is_over: bool) -> Moves:
        """Say who would leave one table as things stand. Nobody is marked while level for a move."""
        levels = self._tables[index]
        up, level_for_up = take(levels, self._crossing[index])
        down, level_for_down = take(levels[::-1], self._crossing[index + 1])
        return Moves({*up}, {*down}, [*level_for_up, *level_for_down] if is_over else [])

    def next_tables(self) -> list[list[Player]]:
        """Make the tables after promotion and relegation, without those who withdrew. The list orders equals."""
        new: list[list[Player]] = [[] for _ in self._tables]
        for index, table in enumerate(self._tables):
            players = [each for level in table for each in level]
            first_staying, first_down = self._crossing[index], len(players) - self._crossing[index + 1]
            for rank, player in enumerate(players):
                new[index - 1 if rank < first_staying else index + 1 if rank >= first_down else index].append(player)
        return new
