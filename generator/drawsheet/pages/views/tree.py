"""A bracket's real matches stand in lanes on a page. One that nothing on the page leads to takes one lane."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from drawsheet.formats.views import Rounds
from drawsheet.model.match import BYE, Match


class Branch(NamedTuple):
    match: Match
    column: int
    branches: list["Branch"]
    lanes: int


class Placed(NamedTuple):
    match: Match
    column: int
    lane: int
    """The match is centred in a run of lanes that begins with this one, counted from 0."""
    lanes: int
    fed_by: list[Match]
    leads_to: "Placed | None"

    @property
    def middle(self) -> float:
        return self.lane + self.lanes / 2


def is_real(match: Match) -> bool:
    return BYE not in match.seats


class Forest:
    """A forest holds rounds without their byes. A round of nothing but byes gets no column."""

    def __init__(self, rounds: Rounds, onward: Callable[[Match], list[Match]]) -> None:
        self._onward = onward
        self._height = {match: (index + 0.5) / len(each) for each in rounds for index, match in enumerate(each)}
        self.columns = [real for each in rounds if (real := [*filter(is_real, each)])]

    def next_real(self, match: Match) -> Match | None:
        """Find the match that this one's winner plays next, looking through any byes."""
        target = next(iter(self._onward(match)), None)
        return self.next_real(target) if target and not is_real(target) else target

    def trees(self, columns: Rounds) -> list[Branch]:
        """Give the trees that these columns make by themselves, from top to bottom."""
        waiting: dict[Match | None, list[Branch]] = {}
        for column, matches in enumerate(columns):
            for match in matches:
                branches = self._downwards(waiting.pop(match, []))
                tree = Branch(match, column, branches, sum(each.lanes for each in branches) or 1)
                waiting.setdefault(self.next_real(match), []).append(tree)
        return self._downwards([tree for trees in waiting.values() for tree in trees])

    def _downwards(self, trees: list[Branch]) -> list[Branch]:
        return sorted(trees, key=lambda tree: self._height[tree.match])


def widened(tree: Branch, least: int) -> Branch:
    """Give a narrow tree more lanes, or it would have no room to say where its winner goes."""
    if tree.lanes >= least:
        return tree
    return tree._replace(lanes=least, branches=[widened(each, least) for each in tree.branches])


def sections(trees: Sequence[Branch], most_lanes: int) -> list[list[Branch]]:
    """Cut trees into as few sections as will fit, and as evenly as that allows."""

    def cut(limit: int) -> list[list[Branch]]:
        made: list[list[Branch]] = []
        for tree in trees:
            if not made or sum(each.lanes for each in made[-1]) + tree.lanes > limit:
                made.append([])
            made[-1].append(tree)
        return made

    full = cut(most_lanes)
    tighter = map(cut, range(ceil(sum(tree.lanes for tree in trees) / len(full)), most_lanes))
    return next((each for each in tighter if len(each) == len(full)), full)


def placed(trees: Sequence[Branch], lane: int = 0, leads_to: Placed | None = None) -> Iterator[Placed]:
    for tree in trees:
        own = Placed(tree.match, tree.column, lane, tree.lanes, [each.match for each in tree.branches], leads_to)
        yield from placed(tree.branches, lane, own)
        yield own
        lane += tree.lanes
