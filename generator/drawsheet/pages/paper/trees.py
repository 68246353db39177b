"""A bracket is printed in pieces that fit a page, with each real match once. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from drawsheet.formats.contract import Phase
from drawsheet.model.match import LOSER, WINNER, Feeder, Match
from drawsheet.pages.cards import own_distance
from drawsheet.pages.paper.slips import IF_FIRST_MATCH, Slip, empty_games, feeder, is_real, is_replay, slip
from drawsheet.pages.paper.stages import Stage
from drawsheet.reports.language import _, said
from drawsheet.reports.words import distance_in_words

# A4 and Letter both leave this much under the headings. A piece is roomy only if a final still fits below it.
_WIDTH, _HEIGHT, _ROOMY_HEIGHT = 186, 232, 185
_MOST_COLUMNS, _FEWEST_COLUMNS, _GAP = 5, 4, 4
_TIGHT_ROW, _ROOMY_ROW, _GAMES_ROW, _GAMES_IN_A_ROW = 14.5, 18, 5, 7


class Twig(NamedTuple):
    slip: Slip
    left: float
    top: float
    loser_to: str
    has_condition: bool


class Tree(NamedTuple):
    heads: list[tuple[str, str]]
    """Each column is headed by its round's name and length."""
    twigs: list[Twig]
    lines: str
    """The lines between the matches are one SVG path."""
    column: float
    row: float
    height: float
    conditions: list[str]
    gap: float = _GAP


def trees(stage: Stage) -> list[Tree]:
    sections: dict[str, list[Match]] = {}
    loser_to: dict[Match, tuple[str, bool]] = {}
    for match in filter(is_real, stage.phase.matches):
        sections.setdefault(match.branch, []).append(match)
        for each in _feeders(match):
            if each.role is LOSER and not (each.match.outcome or is_replay(match)):
                loser_to[each.match] = stage.id(match), each.only_if is not None
    pieces = (piece for matches in sections.values() for piece in _pieces(stage.phase, matches))
    return [_drawn(stage, piece, loser_to) for piece in pieces]


def _feeders(match: Match) -> list[Feeder]:
    return [source for side in range(len(match.sources)) if (source := feeder(match, side))]


def _conditions(stage: Stage, twigs: dict[Match, Twig]) -> Iterator[str]:
    """Give the footnotes that one piece needs, since the pieces may be on different pages."""
    if any(each.has_condition for each in twigs.values()):
        yield f"{IF_FIRST_MATCH} " + _(
            "Only if it was the loser's first match. Otherwise they are out, and that seat is a bye."
        )
    for match in (each for each in twigs if is_replay(each) and not each.players):
        final = stage.id(_feeders(match)[0].match)
        yield _("{match} is played only if the lower seat wins {final}.", match=stage.id(match), final=final)


class _Forest:
    """A forest knows which of these matches lead to which."""

    def __init__(self, matches: Sequence[Match]) -> None:
        own = set(matches)
        self.before = {
            match: [each.match for each in _feeders(match) if each.role is WINNER and each.match in own]
            for match in matches
        }
        leading_on = {each for earlier in self.before.values() for each in earlier}
        self.roots = [match for match in matches if match not in leading_on]

    def under(self, match: Match) -> list[Match]:
        """List a match's tree from the top of the page down, with each match after those that lead to it."""
        return [*(each for earlier in self.before[match] for each in self.under(earlier)), match]

    def rows(self, matches: Sequence[Match]) -> int:
        return sum(not self.before[match] for match in matches)


def _pieces(phase: Phase, matches: list[Match]) -> Iterator[list[Match]]:
    """Cut off as many rounds as a page holds. Small trees share a piece if their rounds have the same names."""
    while rounds := sorted({match.round for match in matches}):
        for depth in range(min(len(rounds), _MOST_COLUMNS), 0, -1):
            band = [match for match in matches if match.round <= rounds[depth - 1]]
            forest, most = _Forest(band), _HEIGHT // (_TIGHT_ROW + _games_height(phase, band))
            whole = [forest.under(root) for root in forest.roots]
            if max(map(forest.rows, whole)) <= most:
                break
        piece: list[Match] = []
        for tree in whole:
            names = {(match.round, phase.round_name(match)) for match in piece + tree}
            if piece and (forest.rows(piece + tree) > most or len(dict(names)) < len(names)):
                yield piece
                piece = []
            piece += tree
        yield piece
        matches = [match for match in matches if match.round > rounds[depth - 1]]


def _games_height(phase: Phase, matches: Sequence[Match]) -> int:
    games = max(len(empty_games(own_distance(phase, match).best_of)) for match in matches)
    return _GAMES_ROW * ceil(games / _GAMES_IN_A_ROW)


def _drawn(stage: Stage, matches: list[Match], loser_to: dict[Match, tuple[str, bool]]) -> Tree:
    phase = stage.phase
    forest, firsts = _Forest(matches), {match.round: match for match in matches}
    rounds, rows, games = sorted(firsts), forest.rows(matches), _games_height(phase, matches)
    column = (_WIDTH + _GAP) // max(len(rounds), _FEWEST_COLUMNS)
    row = round(min(max(_ROOMY_HEIGHT / rows, _TIGHT_ROW + games), _ROOMY_ROW + games), 1)
    twigs: dict[Match, Twig] = {}
    lines: list[str] = []
    free_rows = iter(range(rows))
    for match in matches:
        before = [twigs[each] for each in forest.before[match]]
        left = column * rounds.index(match.round)
        top = round(fmean(each.top for each in before) if before else row * next(free_rows), 1)
        onward, only_if_first = loser_to.get(match, ("", False))
        has_condition = only_if_first or any(each.only_if is not None for each in _feeders(match))
        twigs[match] = Twig(slip(stage, match), left, top, onward + IF_FIRST_MATCH * only_if_first, has_condition)
        lines += (f"M{each.left + column - _GAP} {each.top}H{left - _GAP / 2}V{top}H{left}" for each in before)
    headed = (firsts[each] for each in rounds)
    heads = [(said(phase.round_name(each)), distance_in_words(own_distance(phase, each))) for each in headed]
    return Tree(
        heads, [*twigs.values()], "".join(lines), column, row, round(row * rows, 1), [*_conditions(stage, twigs)]
    )
