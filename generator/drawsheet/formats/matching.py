"""A whole field is paired at once, at the least cost. Players go by their positions, from 0."""

from collections.abc import Callable, Iterable, Iterator

Pairs = list[tuple[int, int]]
Cost = Callable[[int, int], int]


def cheapest(size: int, edges: Iterable[tuple[int, int]], cost: Cost) -> Pairs:
    """Find as many pairs as the edges allow, at the least cost."""
    import rustworkx

    costs = [(first, second, cost(first, second)) for first, second in edges]
    ceiling = 1 + max((each for _, _, each in costs), default=0)
    graph = rustworkx.PyGraph(multigraph=False)
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(first, second, ceiling - each) for first, second, each in costs])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)


def every_pairing(allowed: list[int], players: int) -> Iterator[Pairs]:
    """Give every way to pair these players. They are a set of bits, and `allowed` has one for each player."""
    if not players:
        yield []
        return
    first = (players & -players).bit_length() - 1
    options = allowed[first] & players
    while options:
        bit = options & -options
        options ^= bit
        for rest in every_pairing(allowed, players & ~bit & ~(1 << first)):
            yield [(first, bit.bit_length() - 1), *rest]


def without(allowed: list[int], pairs: Pairs) -> list[int]:
    left = list(allowed)
    for first, second in pairs:
        left[first] &= ~(1 << second)
        left[second] &= ~(1 << first)
    return left


def can_play(allowed: list[int], rounds: int, dead_ends: set[tuple[int, ...]]) -> bool:
    """Say whether so many more rounds can pair everyone anew. This tries them all, so it is for small fields."""
    if not rounds:
        return True
    state = (rounds, *allowed)
    if state in dead_ends or min(each.bit_count() for each in allowed) < rounds:
        return False
    # The order of the rounds does not matter, so if the first player must meet all who are left, start with one.
    choices = [allowed[0] & -allowed[0], *allowed[1:]] if allowed[0].bit_count() == rounds else allowed
    everyone = (1 << len(allowed)) - 1
    if any(can_play(without(allowed, pairs), rounds - 1, dead_ends) for pairs in every_pairing(choices, everyone)):
        return True
    dead_ends.add(state)
    return False
