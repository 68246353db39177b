from collections import Counter
from random import Random

import pytest

from helpers import play, sweep
from playing import field, play_on


def proposed(*parts):
    """Without the boards."""
    return [proposal["line"].partition(",")[0] for proposal in play("Format: swiss", *parts)["proposals"]]


def test_the_first_round_is_top_half_against_bottom_half_with_the_bye_at_the_bottom():
    assert proposed(field(7)) == ["pair M1 P1 v P4", "pair M2 P5 v P2", "pair M3 P3 v P6", "bye P7"]


def test_equal_points_meet_with_sides_balanced():
    lines = proposed(field(8), "P1 1-0 P5\nP6 0-1 P2\nP3 1-0 P7\nP8 0-1 P4")
    assert lines == ["pair M5 P4 v P1", "pair M6 P2 v P3", "pair M7 P5 v P8", "pair M8 P7 v P6"]


def test_club_mates_are_kept_apart_if_asked():
    assert proposed("Keep apart: clubs\nA; X\nB; Y\nC; X\nD; Y") == ["pair M1 A v D", "pair M2 C v B"]


def test_a_forced_rematch_is_proposed_and_marked_and_is_no_warning():
    text = "Format: swiss\nRounds: 2\nPlayers: Ana, Bo\nAna 1-0 Bo"
    (proposal,) = play(text)["proposals"]
    assert (proposal["line"], "rematch" in proposal["remark"]) == ("pair M2 Bo v Ana, board 1", True)
    assert play(text, proposal["line"]).warnings == []


def test_any_one_proposal_can_be_taken_up_by_itself():
    assert play("Format: swiss", field(8), proposed(field(8))[-1]).ready == ["P8 v P4"]


def repeats(played, text):
    pairs = Counter(frozenset(match["players"]) for match in played["matches"])
    byes = Counter(line.split()[1].rstrip(",") for line in text.splitlines() if line.startswith("bye"))
    return [each for each, count in (pairs + byes).items() if count > 1]


@pytest.mark.parametrize("count", sweep([5, 6, 9], range(5, 13)))
def test_small_fields_go_to_a_full_round_robin_with_no_rematch_and_no_second_bye(count):
    rounds = count - 1 + count % 2
    for seed in range(sweep(2, 6)):
        text, played = play_on(f"Format: swiss\nRounds: {rounds - seed % 2}\n{field(count)}", Random(seed))
        assert (len(played["matches"]), repeats(played, text)) == (count // 2 * (rounds - seed % 2), [])


@pytest.mark.parametrize(("count", "rounds"), sweep([(13, 11)], [(13, 11), (14, 11), (101, 9)]))
def test_larger_fields_need_no_rematch_either(count, rounds):
    text, played = play_on(f"Format: swiss\nRounds: {rounds}\n{field(count)}", Random(count))
    assert (len(played["matches"]), repeats(played, text)) == (count // 2 * rounds, [])
