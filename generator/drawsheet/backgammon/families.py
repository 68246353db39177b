"""Sorts errors into families, by the game plan of the position and the kind of mistake."""

from collections import defaultdict
from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from drawsheet.backgammon.figures import PR_SCALE
from drawsheet.backgammon.record import Decision
from drawsheet.club.review import Z

MOST_NAMED, FEWEST_ERRORS = 3, 5


class Cost(NamedTuple):
    """Some of a player's decisions lost this much equity, and so made up this much of the PR."""

    decisions: int
    equity: float
    pr: float


class Family(NamedTuple):
    plan: str
    action: str
    cost: Cost
    usual: Cost | None


class Families(NamedTuple):
    """Together these three account for all of the PR."""

    named: list[Family]
    to_confirm: Cost
    slips: Cost


def families(now: Sequence[Decision], usual: Sequence[Decision]) -> Families:
    own, before = _grouped(now), _grouped(usual)
    costliest_first = sorted(own, key=lambda family: -sum(own[family]))
    named = [family for family in costliest_first if _is_sure(own[family])][:MOST_NAMED]
    return Families(
        [Family(*each, _cost(own[each], now), _cost(before[each], usual) if usual else None) for each in named],
        _cost([loss for family in own if family not in named for loss in own[family]], now),
        _cost([each.loss for each in now if each.loss and not each.position], now),
    )


def _grouped(decisions: Sequence[Decision]) -> dict[tuple[str, str], list[float]]:
    losses = defaultdict(list)
    for each in decisions:
        if each.position:
            losses[each.position.plan, each.action].append(each.loss)
    return losses


def _is_sure(losses: Sequence[float]) -> bool:
    """One blunder among a few small errors is bad luck rather than a habit, and fails the second test."""
    return len(losses) >= FEWEST_ERRORS and sum(losses) - Z * hypot(*losses) > 0


def _cost(losses: Sequence[float], among: Sequence[Decision]) -> Cost:
    return Cost(len(losses), sum(losses), PR_SCALE * sum(losses) / max(len(among), 1))
