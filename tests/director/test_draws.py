from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from helpers import play, sweep

SIX = "Seeding: random\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay"


def proposed(*parts):
    return [proposal["line"] for proposal in play(*parts)["proposals"]]


def test_the_proposed_lots_can_be_appended_as_they_are():
    played = play(SIX, *proposed(SIX))
    assert (len(played.ready) >= 2, played["proposals"], played.warnings) == (True, [], [])


def test_a_note_or_a_remark_does_not_reshuffle():
    assert proposed("Date: 2026-03-13", SIX) == proposed("Date: 2026-03-13  # a", SIX, "19:00 note doors open")


def test_over_many_nights_everyone_gets_byes_alike():
    days = [f"Date: {year}-{month:02}-01" for year in range(2001, 2026) for month in range(1, 13)]
    byes = Counter(line.split()[1] for day in days for line in proposed(day, SIX) if line.endswith("bye"))
    assert len(byes) == 6
    assert all(70 < count < 130 for count in byes.values())


def meetings(seats, clubs):
    """How many pairs of club-mates could meet in each round."""
    pairs = combinations([(seat, clubs[seed]) for seat, seed in enumerate(seats) if seed is not None], 2)
    rounds = Counter((one ^ other).bit_length() for (one, club), (other, same) in pairs if club == same)
    return [rounds[number] for number in (1, 2, 3)]


@pytest.mark.parametrize("seed", range(sweep(6, 30)))
def test_club_mates_meet_as_late_as_the_seed_bands_and_byes_allow(seed):
    lots = Random(seed)
    count = lots.randint(4, 8) if seed % 2 else 8
    count += count == 4
    clubs = [lots.choice("XYZ") for _ in range(count)]
    lines = proposed("Keep apart: clubs", *(f"P{index}; {club}" for index, club in enumerate(clubs)))
    drawn = [None if name == "bye" else int(name[1:]) for line in lines for name in line.split()[1::2]]
    usual = [each if each < count else None for each in (0, 7, 3, 4, 1, 6, 2, 5)]

    def kinds(seats):
        return [each is not None and (each.bit_length(), each < 8 - count) for each in seats]

    orders = ([0, 1, *band, *rest] for band in permutations((2, 3)) for rest in permutations(range(4, count)))
    allowed = [[None if each is None else order[each] for each in usual] for order in orders]
    assert kinds(drawn) == kinds(usual)
    assert meetings(drawn, clubs) == min(meetings(each, clubs) for each in allowed if kinds(each) == kinds(usual))


def test_nobody_moves_without_a_reason():
    lines = proposed("Keep apart: clubs", *(f"P{seed}" for seed in range(1, 9)))
    assert lines == ["draw P1 v P8", "draw P4 v P5", "draw P2 v P7", "draw P3 v P6"]
