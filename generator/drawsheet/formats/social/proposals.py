"""A social's next round is made by choosing who plays, and then seating them in one of four ways."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import ceil
from typing import NamedTuple

from drawsheet.formats.keep_apart import drawing_order
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.options import ROUNDS
from drawsheet.formats.seats import in_groups, side_of
from drawsheet.formats.social.mixing import Meetings, Sides
from drawsheet.formats.social.rules import Melee, Social
from drawsheet.formats.social.settings import MIXED
from drawsheet.formats.terms import Proposal
from drawsheet.model.entries import Pair, Round, Which
from drawsheet.model.sides import Player
from drawsheet.model.values import when_of

_MOST_IN_A_SEARCH = 60
_MOVE = 0.75
"""Moving by three quarters of a court puts the winners from below just behind the losers from above."""


class _Turn(NamedTuple):
    round: int
    courts: Sequence[int | None]
    """These courts are free. Each is None where courts are not managed."""
    players: list[Player]
    """These players could play, and the one who is most due comes first."""


def americano(phase: Social, occasion: Occasion) -> list[Proposal]:
    return _propose(phase, occasion, _mixed_up, may_pair_ahead=True)


def mexicano(phase: Social, occasion: Occasion) -> list[Proposal]:
    return _propose(phase, occasion, _by_the_table)


def king_of_the_court(phase: Social, occasion: Occasion) -> list[Proposal]:
    return _propose(phase, occasion, _up_and_down)


def _propose(
    phase: Social, occasion: Occasion, seat: Callable[[Social, _Turn, Occasion], Sides], may_pair_ahead: bool = False
) -> list[Proposal]:
    turn = _turn(phase, occasion, may_pair_ahead and occasion.is_asked)
    if not (turn and _sizes(phase, turn)):
        return []
    sides = seat(phase, turn, occasion)
    pairs = [
        Pair(Which(phase.highest_number + 1 + index, pair), turn.courts[index])
        for index, pair in enumerate(in_groups([*map(side_of, sides)]))
    ]
    # A first match of people who all sat out would not open the round by itself.
    opening = [Round(turn.round)] if phase.by_rounds and phase.round_to_pair(pairs[0]) != turn.round else []
    return [*map(Proposal, opening), *map(Proposal, pairs)]


def _turn(phase: Social, occasion: Occasion, is_ahead: bool) -> _Turn | None:
    def turn(number: int, taken: Sequence[int | None], leaving_out: set[Player]) -> _Turn:
        here = [
            each
            for each in order
            if phase.is_in(each) and each not in leaving_out and each not in phase.byes.get(number, ())
            if phase.is_back_for(each, number) or not phase.is_absent(each, when_of(occasion.now))
        ]
        free = [each for each in occasion.tables if each not in taken][: max(0, len(occasion.tables) - len(taken))]
        here.sort(key=lambda each: _due(phase, each, number))
        return _Turn(number, free if occasion.tables else [None] * len(here), here)

    # The lowest seeds are the first to sit out.
    order = drawing_order(phase, occasion.lots)
    rounds = phase.settings[ROUNDS]
    is_over = rounds and phase.has_had(rounds)
    if not phase.by_rounds:
        return None if is_over else turn(0, [match.table for match in {*phase.running.values()}], {*phase.running})
    matches = phase.in_round(phase.round)
    playing, is_finished = {each for match in matches for each in match.players}, all(each.outcome for each in matches)
    # Latecomers may fill a free court while the round is on, but nobody waits for them afterwards.
    late = phase.seeds.keys() - phase.there[phase.round] if matches and is_finished else set()
    rest = turn(phase.round, [match.table for match in matches], playing | late)
    if not matches or _sizes(phase, rest):
        return rest
    return None if is_over or (phase.running and not is_ahead) else turn(phase.round + 1, [], set())


def _due(phase: Social, player: Player, number: int) -> tuple[int, int]:
    """Give a key that is least for the most due: whoever missed the last round, and then has played least."""
    matches = phase.matches_of(player)
    if phase.by_rounds:
        return any(match.round == number - 1 for match in matches), len(matches)
    return len(matches), matches[-1].number if matches else 0


def _groups(phase: Social, turn: _Turn) -> list[list[Player]]:
    """Split the players by category, so that every side can take equally many from each."""
    categories = range(len(phase.settings[MIXED]))
    return [[each for each in turn.players if phase.category(each) == index] for index in categories] or [turn.players]


def _sizes(phase: Social, turn: _Turn) -> list[int]:
    """Give the size of each side that will play, with opponents next to each other."""
    groups, size, count = _groups(phase, turn), phase.side_size, len(turn.players)
    if isinstance(phase, Melee) and size in (2, 3) and len(groups) == 1:
        matches = min(len(turn.courts), count // 4, count // 4 if size == 2 else ceil(count / 6))
        threes = min(count - 4 * matches, 2 * matches)
        return [3] * threes + [2] * (2 * matches - threes)
    return [size] * 2 * min(len(turn.courts), min(map(len, groups)) * len(groups) // (2 * size))


def _chosen(phase: Social, turn: _Turn) -> list[list[Player]]:
    groups = _groups(phase, turn)
    return [group[: sum(_sizes(phase, turn)) // len(groups)] for group in groups]


def _dealt(groups: list[list[Player]], sizes: list[int]) -> Sides:
    waiting = (each for across in zip(*groups, strict=True) for each in across)
    return [[next(waiting) for _ in range(size)] for size in sizes]


def _mixed_up(phase: Social, turn: _Turn, occasion: Occasion) -> Sides:
    meetings, sizes, chosen = Meetings(phase.matches), _sizes(phase, turn), _chosen(phase, turn)
    is_whist = phase.by_rounds and sizes == [2] * (len(turn.players) // 4 * 2) and len(chosen) == 1
    if is_whist and (scheduled := meetings.next_of_whist(sorted(turn.players, key=phase.seeds.__getitem__))):
        return scheduled
    parts = ceil(sum(sizes) / _MOST_IN_A_SEARCH)

    def searched(due: Callable[[Player], object]) -> Sides:
        """Those who are just as due as the last one in may take that one's place."""
        groups = zip(_groups(phase, turn), chosen, strict=True)
        level = {each for group, playing in groups for each in group if due(each) == due(playing[-1])}
        bench = [each for each in turn.players if each in level and not any(each in group for group in chosen)]
        return meetings.mixed(_dealt(chosen, sizes), bench[:_MOST_IN_A_SEARCH], phase.category, level, occasion.lots)

    if parts == 1:
        best = searched(lambda player: _due(phase, player, turn.round))
        if meetings.repeats(best) and len(turn.players) >= 2 * sum(sizes):
            # With half the field resting, taking turns would keep the same people together all night.
            return min(best, searched(lambda player: len(phase.matches_of(player))), key=meetings.repeats)
        return best
    # In a big hall, chance alone avoids most repeats, and a search in each corner of it the rest.
    sides = _dealt([occasion.lots.sample(each, len(each)) for each in chosen], sizes)
    step = 2 * ceil(len(sizes) / 2 / parts)
    corners = (sides[top : top + step] for top in range(0, len(sides), step))
    return [side for each in corners for side in meetings.mixed(each, [], phase.category, set(), occasion.lots)]


def _courts_from_the_top(
    phase: Social, turn: _Turn, height: Callable[[Player], tuple[float, ...]]
) -> list[list[Player]]:
    groups = [sorted(group, key=height) for group in _chosen(phase, turn)]
    step = 2 * phase.side_size // len(groups)
    return [[each for group in groups for each in group[top : top + step]] for top in range(0, len(groups[0]), step)]


def _snaked(court: list[Player]) -> Sides:
    """Set the first and the fourth on a court against the second and the third."""
    return [[each for index, each in enumerate(court) if (index % 4 in (1, 2)) == side] for side in (0, 1)]


def _seeds(phase: Social, turn: _Turn) -> dict[Player, int]:
    is_lot = phase.setup.is_by_lot and not phase.matches
    return {player: index for index, player in enumerate(turn.players)} if is_lot else phase.seeds


def _by_the_table(phase: Social, turn: _Turn, occasion: Occasion) -> Sides:
    # The rest of a round that has begun is paired by the table as it stands.
    places, seeds = phase.progress().places, _seeds(phase, turn)
    courts = _courts_from_the_top(phase, turn, lambda player: (places[player], seeds[player]))
    return [side for court in courts for side in _snaked(court)]


def _up_and_down(phase: Social, turn: _Turn, occasion: Occasion) -> Sides:
    meetings, seeds = Meetings(phase.matches), _seeds(phase, turn)
    courts: dict[object, int] = {}
    for number in {match.round for match in phase.matches} if phase.by_rounds else ():
        in_order = sorted(phase.in_round(number), key=lambda match: (match.table or 0, match.number))
        courts |= {match: court for court, match in enumerate(in_order)}

    def height(player: Player) -> tuple[float, ...]:
        if not (last := next(reversed(phase.matches_of(player)), None)):
            return len(phase.seeds), seeds[player]
        move = 0 if not last.winner else -_MOVE if player in last.winner.players else _MOVE
        return courts.get(last, last.table or 0) + move, seeds[player]

    def fault(sides: Sides) -> tuple[int, int, int]:
        lasts = ((side, each, phase.matches_of(each)[-1:]) for side in sides for each in side)
        together = sum(
            partner in side for side, each, last in lasts for match in last for partner in match.partners(each)
        )
        unmixed = sum(len(side) - len({*map(phase.category, side)}) for side in sides)
        return unmixed, together, meetings.cost(sides)

    def splits(court: list[Player]) -> list[Sides]:
        firsts = ([court[0], *others] for others in combinations(court[1:], len(court) // 2 - 1))
        return [_snaked(court), *([first, [each for each in court if each not in first]] for first in firsts)]

    return [side for court in _courts_from_the_top(phase, turn, height) for side in min(splits(court), key=fault)]
