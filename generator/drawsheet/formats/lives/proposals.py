"""Players with the same lives are paired together, and never in a rematch while there is another way."""

from itertools import combinations

from drawsheet.formats.lives.rules import Lives
from drawsheet.formats.matching import cheapest
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.sides import REMATCH, THIRD_TIME, leaning, streak
from drawsheet.formats.terms import Proposal
from drawsheet.model.entries import Bye, Pair, Which
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.values import when_of
from drawsheet.ranking.levels import levels_by

_BAND, _THIRD_TIME_COST = 8, 1 << 60


def propose(phase: Lives, occasion: Occasion) -> list[Proposal]:
    free = present = phase.present(when_of(occasion.now))
    if phase.batch and phase.held_until(occasion.now):
        # Whoever was free when this batch began is still part of it.
        began = phase.batch.number
        free = [
            each for each in free if all(match.line and match.line.number < began for match in phase.matches_of(each))
        ]
    waiting_for_batch = len(free) < len(present)
    if phase.setup.is_by_lot:
        occasion.lots.shuffle(free)
    groups = levels_by(free, phase.lives)
    pairs = [pair for group in groups for pair in _without_rematches(phase, group)]
    remark = None
    if not (pairs or phase.running or waiting_for_batch) and len(free) > 1:
        pairs = [_last_resort(phase, groups)]
        remark = REMATCH if phase.meetings(*pairs[0]) else "across groups"
    while pairs and not phase.has_room_for(list(pairs)):
        pairs.pop()
    entries = []
    for number, pair in enumerate(pairs, phase.highest_number + 1):
        third_time = THIRD_TIME if _is_third_time(phase, pair) else None
        entries.append(Proposal(Pair(Which(number, _seated(phase, pair))), remark or third_time))
    paired = {player for pair in pairs for player in pair}
    left_over = [player for player in free if player not in paired] if phase.by_rounds and pairs else []
    return entries + [Proposal(Bye(player, None, phase.round)) for player in left_over]


def _last_resort(phase: Lives, groups: list[list[Player]]) -> tuple[Player, Player]:
    everyone = [each for group in groups for each in group]
    for near in (*(group[-_BAND:] for group in groups), everyone[-_BAND:], everyone):
        if allowed := [pair for pair in combinations(near, 2) if pair[1] not in phase.kept_from(pair[0])]:
            return min(allowed, key=lambda pair: (len(phase.meetings(*pair)), _is_third_time(phase, pair)))
    raise Refusal("Only players who are kept apart are left to pair.", 'Pair them by hand, like "pair Ana v Bo".')


def _is_third_time(phase: Lives, pair: tuple[Player, Player]) -> bool:
    return streak(phase, pair[0]) * streak(phase, pair[1]) > 0


def _seated(phase: Lives, pair: tuple[Player, Player]) -> tuple[Player, ...]:
    if not phase.side_names:
        return pair
    return tuple(sorted(pair, key=lambda player: (streak(phase, player), leaning(phase, player))))


def _without_rematches(phase: Lives, group: list[Player]) -> list[tuple[Player, Player]]:
    """Pair a group's top half against its bottom half. If someone must wait, it is one who has played most."""
    half = len(group) // 2
    played = [len(phase.matches_of(player)) for player in group]
    edges = {
        (first, second)
        for first in range(len(group))
        for near in (first, first + half)
        for second in range(max(first + 1, near - _BAND), min(len(group), near + _BAND + 1))
        if phase.is_fresh(group[first], group[second])
    }

    def cost(first: int, second: int) -> int:
        third_time = _is_third_time(phase, (group[first], group[second])) * _THIRD_TIME_COST
        return third_time + (played[first] + played[second]) * len(group) ** 2 + abs(second - first - half)

    pairs = cheapest(len(group), sorted(edges), cost) if edges else []
    return [(group[first], group[second]) for first, second in pairs]
