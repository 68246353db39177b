"""Two teams may play their two legs either way round, and that choice can keep a shared ground from being booked twice.

A leg that takes a ground on a night forces every other pairing that could take it to go the other way round, and so on
along a chain. Where two teams share each ground and the legs mirror each other, every such chain closes.
"""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from datetime import date

Booking = tuple[str, date]
"""This ground, by its folded name, is wanted on this day."""
Ways = tuple[set[Booking], set[Booking]]
"""A pairing makes the first bookings as it was drawn, and the second with its legs the other way round."""


def turned_round(pairings: Sequence[Ways], taken: set[Booking]) -> dict[int, bool]:
    """Say of each pairing, by its index, whether to turn it round. One that fits neither way is left out."""
    wanting: dict[Booking, list[tuple[int, bool]]] = defaultdict(list)
    for index, ways in enumerate(pairings):
        for is_turned in (False, True):
            for booking in ways[is_turned]:
                wanting[booking].append((index, is_turned))
    settled: dict[int, bool] = {}
    for index in (each for each in range(len(pairings)) if each not in settled):
        chains = (_chain(pairings, wanting, taken, settled, index, is_turned) for is_turned in (False, True))
        if possible := [chain for chain in chains if chain]:
            fewest_turns = min(possible, key=lambda chain: sum(chain.values()))
            settled |= fewest_turns
    return settled


def _chain(
    pairings: Sequence[Ways],
    wanting: Mapping[Booking, list[tuple[int, bool]]],
    taken: set[Booking],
    settled: Container[int],
    first: int,
    is_first_turned: bool,
) -> dict[int, bool]:
    """Give all that follows from one choice, or nothing if it contradicts itself."""
    chain, waiting = {first: is_first_turned}, [first]
    while waiting:
        index = waiting.pop()
        for booking in pairings[index][chain[index]]:
            if booking in taken:
                return {}
            for other, clashing in wanting[booking]:
                # Every earlier pairing has been settled out of the way, or left out.
                if other == index or other < first or other in settled:
                    continue
                if chain.get(other) is clashing:
                    return {}
                if other not in chain:
                    chain[other] = not clashing
                    waiting.append(other)
    return chain
