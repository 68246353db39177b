"""Pairings for lives: players with the same losses together, and no rematch while there is another way."""

from itertools import combinations

from drawsheet.formats.lives.rules import Lives
from drawsheet.formats.matching import cheapest
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.terms import Suggestion
from drawsheet.model.entries import Bye, Pair, Which
from drawsheet.model.sides import Player
from drawsheet.model.values import when_of
from drawsheet.ranking.levels import levels_by

_BAND = 8


def propose(phase: Lives, occasion: Occasion) -> list[Suggestion]:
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
        pair = next((group for group in groups if len(group) > 1), None) or [each for group in groups for each in group]
        pairs = [min(combinations(pair[-_BAND:], 2), key=lambda each: len(phase.meetings(*each)))]
        remark = "a rematch, which cannot be avoided" if phase.meetings(*pairs[0]) else "across groups"
    while pairs and not phase.has_room_for(list(pairs)):
        pairs.pop()
    entries = [
        Suggestion(Pair(Which(number, pair)), remark) for number, pair in enumerate(pairs, phase.highest_number + 1)
    ]
    paired = {player for pair in pairs for player in pair}
    left_over = [player for player in free if player not in paired] if phase.by_rounds and pairs else []
    return entries + [Suggestion(Bye(player, None, phase.round)) for player in left_over]


def _without_rematches(phase: Lives, group: list[Player]) -> list[tuple[Player, Player]]:
    """Top half against bottom half. If someone must wait, it is one who has played most."""
    half = len(group) // 2
    played = [len(phase.matches_of(player)) for player in group]
    edges = {
        (first, second)
        for first in range(len(group))
        for near in (first, first + half)
        for second in range(max(first + 1, near - _BAND), min(len(group), near + _BAND + 1))
        if not phase.meetings(group[first], group[second])
    }

    def cost(first: int, second: int) -> int:
        return (played[first] + played[second]) * len(group) ** 2 + abs(second - first - half)

    return (
        [(group[first], group[second]) for first, second in cheapest(len(group), sorted(edges), cost)] if edges else []
    )
