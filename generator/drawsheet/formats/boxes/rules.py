"""Each box is played as a pool, and its best and worst players change boxes for the next event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from drawsheet.formats.pools.rules import Pools
from drawsheet.formats.terms import Fault
from drawsheet.journal.settings.values import whole
from drawsheet.model import limits
from drawsheet.model.entries import Add, DrawLine, Pool
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Option
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words
from drawsheet.ranking.cut import take
from drawsheet.ranking.levels import Level, places_of

PROMOTE = Option("Promote", whole(0, limits.PLAYERS), 1)


class Moves(NamedTuple):
    up: set[Player]
    down: set[Player]
    undecided: list[Player]
    """These players are level for a move, in a box that is played out or closed."""


class Boxes(Pools):
    def dealt(self, seeds: Sequence[Player]) -> dict[str, list[Player]]:
        count, waiting = self.pool_count(len(seeds), self.settings), iter(seeds)
        size, larger = divmod(len(seeds), count or 1)
        return {str(index + 1): [*islice(waiting, size + (index < larger))] for index in range(count)}

    def check_draw_line(self, entry: DrawLine, earlier: Sequence[DrawLine]) -> None:
        if isinstance(entry, Pool) and not entry.name.isdecimal():
            raise Refusal("Boxes have numbers, from the top down.", "Write it like: Box 1: Ana, Bo, Cy")

    def draw(self, entries: Sequence[DrawLine]) -> None:
        super().draw(sorted((each for each in entries if isinstance(each, Pool)), key=lambda each: int(each.name)))

    def title(self, name: str) -> str:
        return Phrase("Box {box}", box=name)

    def round_name(self, match: Match) -> str:
        return self.title(match.branch)

    def admit(self, entry: Add, line: Line) -> Add | None:
        return super().admit(replace(entry, pool=entry.pool or [*self.pools][-1]), line)

    def _places(self) -> dict[Player, int]:
        places = places_of([level for name in self.pools for level in self._ranking(name).levels])
        return places | {player: len(places) + 1 for player in self.seeds if player not in places}

    def in_order(self) -> list[Level]:
        return self._levels()

    def _staying(self, name: str) -> list[Level]:
        levels = ([each for each in level if each not in self._gone] for level in self._ranking(name).levels)
        return [level for level in levels if level]

    def _crossing(self, index: int) -> int:
        """Count the players who go each way between a box and the one above it."""
        names = [*self.pools]
        if not 0 < index < len(names):
            return 0
        # A box in the middle sends some each way.
        room = (
            sum(map(len, self._staying(names[each]))) // (2 if 0 < each < len(names) - 1 else 1)
            for each in (index - 1, index)
        )
        return min(self.settings[PROMOTE], *room)

    def moves(self) -> Moves:
        """Say who would go up or down as things stand. Nobody is marked while level for a move."""
        moves, is_closed = Moves(set(), set(), []), self.setup.attendance.is_closed
        for index, name in enumerate(self.pools):
            levels = self._staying(name)
            for moving, order, count in (
                (moves.up, levels, self._crossing(index)),
                (moves.down, levels[::-1], self._crossing(index + 1)),
            ):
                sure, tied = take(order, count, ())
                moving.update(sure)
                moves.undecided.extend(tied if is_closed or not self._unplayed[name] else ())
        return moves

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if level := [each.name for each in dict.fromkeys(self.moves().undecided)]:
            cause = f"{in_words(level)} are level for a move up or down."
            ruling = f'"ruling {", ".join(level[:12])}"'
            steps = f'"reopen", {ruling} and "close"' if self.setup.attendance.is_closed else ruling
            yield Fault((PROMOTE,), cause, f"Put them in order, like {steps}. Otherwise the list decides.")

    def next_boxes(self) -> list[list[Player]]:
        """Make the boxes after promotion and relegation, without those who withdrew. The list orders equals."""
        old = [[each for level in self._staying(name) for each in level] for name in self.pools]
        new: list[list[Player]] = [[] for _ in old]
        for index, box in enumerate(old):
            first_staying, first_down = self._crossing(index), len(box) - self._crossing(index + 1)
            for rank, player in enumerate(box):
                new[index - 1 if rank < first_staying else index + 1 if rank >= first_down else index].append(player)
        return new
