"""Each box is played as a pool, and its best and worst players change boxes for the next event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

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
from drawsheet.ranking.levels import Level, places_of
from drawsheet.ranking.promotion import Moves, Promotion

PROMOTE = Option("Promote", whole(0, limits.PLAYERS), 1)


class Boxes(Pools):
    is_drawn_ahead = False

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

    def _promotion(self) -> Promotion:
        tables = [self._ranking(name).levels for name in self.pools]
        return Promotion(tables, self._gone, [self.settings[PROMOTE]] * (len(tables) - 1))

    def moves(self) -> Moves:
        moves, promotion = Moves(set(), set(), []), self._promotion()
        for index, name in enumerate(self.pools):
            own = promotion.moves(index, self.setup.attendance.is_closed or not self._unplayed[name])
            moves = Moves(moves.up | own.up, moves.down | own.down, moves.undecided + own.undecided)
        return moves

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if (moves := self.moves()).undecided:
            yield Fault((PROMOTE,), *moves.tie_in_words(self.setup.attendance.is_closed))

    def next_boxes(self) -> list[list[Player]]:
        return self._promotion().next_tables()
