"""Works out PR and MWC loss, their 95% intervals, and whether a difference is more than chance."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from drawsheet.backgammon.record import Decision
from drawsheet.club.form import student_t

PR_SCALE, USUAL_LENGTH, FEWEST_DECISIONS = 500, 7, 20
WORSE, BETTER, USUAL, INSUFFICIENT = "worse", "better", "usual", "insufficient"
Interval = tuple[float, float]


class Ratio(NamedTuple):
    """A sum over units, which are matches or games, is divided by their total weight."""

    value: float
    weight: float
    units: int
    variance: float

    @property
    def interval(self) -> Interval | None:
        """Student's t stands in for 1.96, which would be less than half as wide as it should for three units."""
        if self.units < 2:
            return None
        reach = student_t(self.units - 1) * sqrt(self.variance)
        return max(self.value - reach, 0), self.value + reach


def ratio(units: Sequence[tuple[float, float]]) -> Ratio | None:
    """Each unit is an amount and its weight. Without any weight there is no ratio."""
    count, weight = len(units), sum(weight for _, weight in units)
    if not weight:
        return None
    value = sum(amount for amount, _ in units) / weight
    scatter = sum((amount - value * own_weight) ** 2 for amount, own_weight in units)
    return Ratio(value, weight, count, count / max(count - 1, 1) * scatter / weight**2)


class Sample(NamedTuple):
    """These are one player's decisions in one match, or those of them that belong to a part of the review."""

    length: int
    decisions: Sequence[Decision]


class Figures(NamedTuple):
    pr: Ratio | None
    mwc7: Ratio | None
    """The match-winning chances that were lost are given in percent, as for a match to 7 points."""
    decisions: int


def figures(samples: Sequence[Sample]) -> Figures:
    played = [each.decisions for each in samples if each.decisions]
    units = _games(played[0]) if len(played) == 1 else played
    pr = ratio([(PR_SCALE * sum(each.loss for each in unit), len(unit)) for unit in units])
    return Figures(pr, _mwc7([each for each in samples if each.length]) if pr else None, sum(map(len, played)))


def _mwc7(matches: Sequence[Sample]) -> Ratio | None:
    """A match without a decision of the part still weighs, so that the parts add up to the whole."""
    if len(matches) == 1:
        length, decisions = matches[0]
        units = [(game, sqrt(length) * len(game) / len(decisions)) for game in _games(decisions)]
    else:
        units = [(each.decisions, sqrt(each.length)) for each in matches]
    return ratio([(100 * sqrt(USUAL_LENGTH) * sum(each.mwc_loss for each in unit), weight) for unit, weight in units])


def _games(decisions: Iterable[Decision]) -> list[Sequence[Decision]]:
    games = defaultdict(list)
    for decision in decisions:
        games[decision.game].append(decision)
    return list(games.values())


def difference(now: Figures, usual: Figures | None) -> Interval | None:
    """Give the 95% interval of this PR less the usual one, if there is enough to go on."""
    if not (usual and now.pr and usual.pr) or min(now.decisions, usual.decisions) < FEWEST_DECISIONS:
        return None
    both = (now.pr, usual.pr)
    if any(each.interval is None for each in both):
        return None
    freedom = sum(each.units - 1 for each in both)
    for_a_decision = sum((each.units - 1) * each.variance * each.weight for each in both) / freedom
    pooled = for_a_decision * sum(1 / each.weight for each in both)
    # A few matches may be alike by chance, or wilder than usual, so the wider of the two estimates counts.
    reach = student_t(freedom) * sqrt(max(pooled, now.pr.variance + usual.pr.variance))
    gap = now.pr.value - usual.pr.value
    return gap - reach, gap + reach


def verdict(now: Figures, usual: Figures | None) -> str:
    if not (interval := difference(now, usual)):
        return INSUFFICIENT
    return WORSE if interval[0] > 0 else BETTER if interval[1] < 0 else USUAL
