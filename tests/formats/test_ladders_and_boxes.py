"""Ladders and boxes."""

from random import Random

import pytest

from helpers import attempt, play, sweep

LADDER = "Format: ladder\nPlayers: Ana, Bo, Cy, Dee, Eve"
BOXES = "Format: boxes\nPool size: 3\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal"


def order(played):
    return " ".join(played.places)


def boxes(played):
    return {table["name"]: " ".join(row["name"] for row in table["rows"]) for table in played["tables"]}


def test_a_winner_from_below_takes_the_rung_and_those_between_drop_one():
    assert order(play(LADDER, "Bo 1-3 Dee")) == "Ana Dee Bo Cy Eve"
    assert order(play(LADDER, "Bo 3-1 Dee\nAna 2-2 Eve")) == "Ana Bo Cy Dee Eve"


def test_two_may_play_again_and_a_correction_or_a_cancel_replays_the_moves():
    results = "Dee 3-1 Bo\nEve 3-0 Dee\nBo 3-2 Dee"
    assert order(play(LADDER, results)) == "Ana Eve Bo Dee Cy"
    assert order(play(LADDER, results, "correct M1 Dee 1-3 Bo")) == "Ana Bo Cy Eve Dee"
    assert order(play(LADDER, results, "cancel M3")) == "Ana Eve Dee Bo Cy"


def test_challenges_move_people_in_the_order_in_which_they_were_played():
    played = play(LADDER, "pair Cy v Ana\npair Bo v Ana\nBo 3-0 Ana\nCy 3-0 Ana")
    assert (order(played), played["M1"]["winner"]) == ("Bo Cy Ana Dee Eve", "Cy")


def test_the_reach_is_judged_when_the_challenge_is_made():
    assert play(LADDER, "Reach: 2\npair Dee v Bo\nEve 3-0 Cy\nDee 3-0 Bo").warnings == []
    assert "Eve is 3 rungs below Bo" in play(LADDER, "Reach: 2\npair Eve v Bo").warnings[0]
    assert play(LADDER, "Reach: 2\npair Eve v Bo\ncancel M1").warnings == []


def test_newcomers_and_leavers_go_to_the_bottom_and_close_ends_it():
    played = play(LADDER, "Bo 3-0 Ana\nadd Fay\nwithdraw Bo\nclose")
    assert (order(played), played["champion"]) == ("Ana Cy Dee Eve Fay Bo", "Ana")


@pytest.mark.parametrize("seed", range(sweep(2, 10)))
def test_a_ladder_with_corrections_ends_as_if_it_had_been_typed_right(seed):
    lots, rungs, typed, mends = Random(seed), ["Ana", "Bo", "Cy", "Dee", "Eve"], [], []
    gone, number = set(), 0
    for step in range(30):
        winner, loser = lots.sample([each for each in rungs if each not in gone], 2)
        if lots.random() < 0.1:
            rungs.append(f"New{step}")
            typed.append(f"add New{step}")
        elif lots.random() < 0.1 and number and len(rungs) - len(gone) > 3:
            rungs.append(rungs.pop(rungs.index(loser)))
            gone.add(loser)
            typed.append(f"withdraw {loser}")
        else:
            number, is_slip = number + 1, lots.random() < 0.3
            typed.append(f"M{number} {winner} {'0-3' if is_slip else '3-0'} {loser}")
            mends += [f"correct M{number} {winner} 3-0 {loser}"] * is_slip
            if rungs.index(winner) > rungs.index(loser):
                rungs.remove(winner)
                rungs.insert(rungs.index(loser), winner)
    assert order(play(LADDER, "\n".join(typed + mends))) == " ".join(rungs)


def test_boxes_fill_in_order_with_the_larger_first():
    assert boxes(play(BOXES)) == {"1": "Ana Bo Cy", "2": "Dee Eve Fay", "3": "Gus Hal"}


def test_written_boxes_go_by_their_numbers_and_all_of_one_rank_ahead_of_the_next():
    played = play("Format: boxes\nBox 2: Cy, Dee\nBox 1: Ana, Bo\nDee 3-0 Cy\nBo 3-2 Ana")
    assert (order(played), played["champion"]) == ("Bo Ana Dee Cy", "Bo")
    assert "Boxes have numbers" in attempt(BOXES, "Pool A: Ana, Bo").errors[4]


def test_a_latecomer_joins_the_lowest_box():
    assert boxes(play(BOXES, "Pool size: 4\nAna 3-0 Bo\nadd Ivy"))["2"] == "Eve Fay Gus Hal Ivy"


def test_a_tie_for_a_move_asks_for_a_ruling():
    circle = "Dee 3-0 Eve\nEve 3-0 Fay\nFay 3-0 Dee"
    assert "level for a move" in play(BOXES, circle).warnings[0]
    assert play(BOXES, circle, "ruling Fay, Dee, Eve").warnings == []
