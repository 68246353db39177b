"""A bracket is drawn by the fixed rule, by lot, or with club-mates and pool-mates kept apart."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from drawsheet.formats.keep_apart import Blocks, drawing_order, keep_apart
from drawsheet.formats.knockout.rules import Knockout
from drawsheet.formats.knockout.seeding import seated
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.parting import DrawSeat, is_extra, parted
from drawsheet.formats.terms import Proposal
from drawsheet.model.entries import Draw
from drawsheet.model.sides import Player
from drawsheet.ranking.cut import Cut, Entrant

Seats = Sequence[Entrant | None]


def propose(phase: Knockout, occasion: Occasion) -> list[Proposal]:
    if _is_of_qualifiers(phase):
        seats = [each for part in seating(phase) for each in _parted(phase, part)]
    else:
        seats = _first_draw(phase, occasion.lots)
    return [Proposal(Draw(tuple(seats[top : top + 2]))) for top in range(0, len(seats), 2)]


def seating(phase: Knockout) -> list[list[DrawSeat]]:
    """Seat each bracket's qualifiers by pool and place alone, so that the seats can be printed ahead."""
    if not _is_of_qualifiers(phase):
        return []
    return [_seating(entry, phase.setup.competition.keep_apart) for entry in phase.parts]


def _is_of_qualifiers(phase: Knockout) -> bool:
    setup = phase.setup
    return not setup.is_by_lot and (setup.number > 1 or setup.competition.players_from is not None)


def _first_draw(phase: Knockout, lots: Random) -> list[Player | None]:
    """Everyone is known from the start, so club-mates are parted by a search for the best draw."""
    entry = Cut([*map(Entrant, drawing_order(phase, lots))])
    entrants = seated(entry)
    seats = [each.player if each else None for each in entrants]
    if not phase.setup.competition.keep_apart:
        return seats
    alike = _alike(entry, entrants, by_seeds=not phase.setup.is_by_lot)
    return keep_apart(seats, alike, {each: each.clubs for each in phase.seeds}, _blocks(len(seats)), lots)


def _seating(entry: Cut, by_clubs: bool) -> list[DrawSeat]:
    if len({each.pool for each in entry.through if each.pool}) == 1:
        # After a single pool, the places are seeds and everyone is a pool-mate.
        entry = entry._replace(through=[each._replace(pool="", band=0) for each in entry.through])
    entrants = seated(entry) if entry.has_fixed_draw else _pools_apart(entry)
    groups = _alike(entry, [None if each and each.is_vacant else each for each in entrants])
    if not by_clubs:
        # Only an extra qualifier can bring a pool-mate who was not foreseen, and pool winners stay where they are.
        has_extras = any(is_extra(each) for each in entry.through)
        groups = [each for each in groups if has_extras and not DrawSeat(entrants[each[0]]).is_filled_first]
    group_of = {seat: number for number, group in enumerate(groups) if group[1:] for seat in group}
    return [DrawSeat(each, group_of.get(seat)) for seat, each in enumerate(entrants)]


def _pools_apart(entry: Cut) -> Seats:
    """The search is given tokens and the same lots every time, so that who has qualified makes no difference."""
    entrants = seated(entry)
    tokens = [Player("") if each else None for each in entrants]
    stands_for = {token: each for token, each in zip(tokens, entrants, strict=True) if token and each}
    mates = {
        token: frozenset([each.pool] if each.pool and not is_extra(each) else []) for token, each in stands_for.items()
    }
    below_winners = [
        group
        for group in _alike(entry, entrants)
        if (first := entrants[group[0]]) and first.band > 1 and not is_extra(first)
    ]
    moved = keep_apart(tokens, below_winners, mates, _blocks(len(tokens)), Random(0))
    return [stands_for[token] if token else None for token in moved]


def _parted(phase: Knockout, seats: list[DrawSeat]) -> list[Player | None]:
    mates = {}
    for each in (seat.entrant for seat in seats):
        if each and each.player:
            clubs = each.player.clubs if phase.setup.competition.keep_apart else frozenset()
            mates[each.player] = clubs | ({f"\0pool {each.pool}"} if each.pool else set())
    return parted(seats, mates)


def _alike(entry: Cut, entrants: Seats, by_seeds: bool = True) -> list[list[int]]:
    """Group the seats whose players may swap: those of one pool place or band of seeds, all with a bye or none."""
    seeds = {each: seed for seed, each in enumerate(entry.through)}
    alike: dict[tuple[int, int, bool], list[int]] = defaultdict(list)
    for seat, each in enumerate(entrants):
        if each:
            seed_band = seeds[each].bit_length() if by_seeds and each.band <= 1 else 0
            alike[each.band, seed_band, entrants[seat ^ 1] is None].append(seat)
    return [*alike.values()]


def _blocks(size: int) -> Blocks:
    """Price the meetings of mates so that one earlier meeting costs more than all later ones together."""
    rounds = size.bit_length() - 1
    weights = {round_: size ** (2 * (rounds - round_)) for round_ in range(1, rounds)}
    return [[((round_, seat >> round_), weights[round_]) for round_ in weights] for seat in range(size)]
