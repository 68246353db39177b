"""Seeds are seated in a bracket so that the best meet as late as they can."""

from drawsheet.ranking.cut import Cut, Entrant


def bracket_size(players: int) -> int:
    return 1 << max(players - 1, 1).bit_length()


def seed_order(size: int) -> list[int]:
    """List the seed in each seat from top to bottom: 1 2, then 1 4 2 3, and so on."""
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def seated(entry: Cut) -> list[Entrant | None]:
    """Seat the first round by the fixed rule, from top to bottom. Missing seeds are byes."""
    seeds = entry.through
    order = seed_order(bracket_size(max(len(seeds), entry.room)))
    seats = [seeds[seed - 1] if seed <= len(seeds) else None for seed in order]
    if not entry.has_fixed_draw or len({each.pool for each in seeds}) < 2:
        return seats
    # Each runner-up takes the best free runner-up's seat in the half opposite their pool's winner.
    half = len(seats) // 2
    winners_half = {each.pool: seat // half for seat, each in enumerate(seats) if each and each.band == 1}
    free = sorted((seat for seat, each in enumerate(seats) if each and each.band == 2), key=order.__getitem__)
    for runner_up in (each for each in seeds if each.band == 2):
        seat = next((seat for seat in free if seat // half != winners_half[runner_up.pool]), free[0])
        free.remove(seat)
        seats[seat] = runner_up
    _part_lower_places(seats)
    return seats


def _part_lower_places(seats: list[Entrant | None]) -> None:
    """A third or lower who would begin against a pool-mate changes seats with another of the same place."""
    for seat, own in enumerate(seats):
        opponent = seats[seat ^ 1]
        if not (own and opponent and own.band > max(2, opponent.band) and own.pool == opponent.pool):
            continue
        for other, each in enumerate(seats):
            facing = seats[other ^ 1]
            if each and facing and each.band == own.band and own.pool not in (each.pool, facing.pool):
                seats[seat], seats[other] = each, own
                break
