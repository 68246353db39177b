"""The draw of a bracket, of pools and of heats: by the fixed rule, by lot, or with mates kept apart."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from drawsheet.formats.contract import Phase
from drawsheet.formats.heats import heat_plan
from drawsheet.formats.heats.rules import Heats
from drawsheet.formats.keep_apart import keep_apart
from drawsheet.formats.knockout.rules import Knockout
from drawsheet.formats.knockout.seeding import seated
from drawsheet.formats.pools.rules import Pools
from drawsheet.model.entries import Draw, DrawLine, Heat, Pool
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import Entrant


def bracket(phase: Knockout, lots: Random) -> list[DrawLine]:
    entry, by_clubs = phase.setup.entry, phase.setup.competition.keep_apart
    entrants = seated(entry._replace(through=[*map(Entrant, _order(phase, lots))]) if phase.by_lot else entry)
    seats = [each.player if each else None for each in entrants]
    if by_clubs or not entry.has_fixed_draw:
        alike: dict[tuple[int, int, bool], list[int]] = defaultdict(list)
        mates = {}
        for seat, each in enumerate(entrants):
            if each and each.player:
                seed = phase.seed_of[each.player]
                # Pool winners stay in their seeds' seats, unless clubs are to be kept apart too.
                band = 0 if phase.by_lot or each.band > 1 else (seed - 1).bit_length() if by_clubs else seed
                alike[each.band, band, seats[seat ^ 1] is None].append(seat)
                clubs = each.player.clubs if by_clubs else frozenset()
                mates[each.player] = clubs | ({f"\0pool {each.pool}"} if each.pool else set())
        rounds = len(seats).bit_length() - 1
        # One earlier meeting costs more than all later ones together.
        weights = {round_: len(seats) ** (2 * (rounds - round_)) for round_ in range(1, rounds)}
        blocks = [[((round_, seat >> round_), weights[round_]) for round_ in weights] for seat in range(len(seats))]
        seats = keep_apart(seats, list(alike.values()), mates, blocks, lots)
    return [Draw(tuple(seats[top : top + 2])) for top in range(0, len(seats), 2)]


def pools(phase: Pools, lots: Random) -> list[DrawLine]:
    dealt = phase.dealt(_order(phase, lots))
    return [Pool(*each) for each in zip(dealt, _clubs_apart(phase, list(dealt.values()), lots), strict=True)]


def heats(phase: Heats, lots: Random) -> list[DrawLine]:
    if not (phase.needs_draw and phase.stages):
        return []
    dealt = heat_plan.dealt(_order(phase, lots), phase.stages[0].heats(len(phase.seeds)))
    return [*map(Heat, _clubs_apart(phase, dealt, lots))]


def _order(phase: Phase, lots: Random) -> list[Player]:
    return lots.sample(phase.seeds, len(phase.seeds)) if phase.by_lot else phase.seeds


def _clubs_apart(phase: Phase, groups: Sequence[Sequence[Player]], lots: Random) -> list[tuple[Player, ...]]:
    """Players change places only with those dealt in the same row."""
    if not phase.setup.competition.keep_apart:
        return [*map(tuple, groups)]
    spots = [(index, row) for index, group in enumerate(groups) for row in range(len(group))]
    alike: dict[int, list[int]] = defaultdict(list)
    for seat, (_, row) in enumerate(spots):
        alike[0 if phase.by_lot else row].append(seat)
    seats: list[Player | None] = [groups[index][row] for index, row in spots]
    mates = {player: player.clubs for player in phase.seeds}
    moved = iter(keep_apart(seats, list(alike.values()), mates, [[((0, index), 1)] for index, _ in spots], lots))
    return [tuple(filter(None, (next(moved) for _ in group))) for group in groups]
