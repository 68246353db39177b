"""Named points, and playing for every place."""

from random import Random

import pytest

from helpers import attempt, play, sweep
from playing import field, play_on

THREE = "Format: round robin\nPlayers: Ana, Bo, Cy"


def points(played):
    return {row["name"]: row["points"] for row in played["tables"][0]["rows"]}


@pytest.mark.parametrize(
    ("scheme", "result", "earned"),
    [
        ("win 3, tiebreak win 2, tiebreak loss 1", "Ana 2-2 Bo, penalties 4-3", (2, 1)),
        ("win 3, tiebreak win 2, tiebreak loss 1", "Ana 3-2 Bo", (3, 0)),
        ("narrow loss 1 within 7, win 4", "Ana 20-13 Bo", (4, 1)),
        ("narrow loss 1 within 7, win 4", "Ana 21-13 Bo", (4, 0)),
        ("win 2, scored 1, played 1", "Ana 5-4 Bo", (8, 5)),
        ("win 2, loss 1, walkover loss 0, played 1", "Ana beat Bo, walkover", (2, 0)),
    ],
)
def test_points_by_name(scheme, result, earned):
    table = points(play(THREE, f"Points: {scheme}", result))
    assert (table["Ana"], table["Bo"]) == earned


def test_a_part_that_is_not_known_or_is_given_twice_is_an_error():
    assert "wim" in attempt(THREE, "Points: wim 3").error
    assert "twice" in attempt(THREE, "Points: win 3, win 2").error


@pytest.mark.parametrize(("count", "matches"), [(8, 12), (16, 32), (32, 80)])
def test_how_many_matches_decide_every_place(count, matches):
    assert len(play("Consolation: all places", field(count))["matches"]) == matches


@pytest.mark.parametrize("count", sweep([2, 3, 6, 8, 13], range(2, 34)))
def test_everyone_gets_a_place_of_their_own_through_walkovers_and_corrections(count):
    lots = Random(count)
    text, played = play_on("Format: knockout\nConsolation: all places\n" + field(count) + "Results:\n", lots, steps=1)
    done = lots.choice([match for match in played["matches"] if match["state"] == "done"])
    text += f"correct {done['id']} {done['scores'][1]}-{done['scores'][0]}\nwithdraw P{lots.randint(1, count)}\n"
    _, played = play_on(text, lots)
    assert sorted(played.places.values()) == [*range(1, count + 1)]


@pytest.mark.parametrize(("count", "pools", "qualify"), [(10, 2, 1), (12, 3, 2), (11, 3, 1), (7, 2, 2)])
def test_placement_gives_one_list_in_which_the_pools_decide_the_brackets(count, pools, qualify):
    start = f"Format: pools then placement\nPools: {pools}\nQualify: {qualify}\n{field(count)}Results:\n"
    _, played = play_on(start, Random(count))
    assert sorted(played.places.values()) == [*range(1, count + 1)]
    tables = [table["rows"] for table in played["tables"] if table["phase"] == 1]
    tier = {row["name"]: index // qualify for rows in tables for index, row in enumerate(rows)}
    assert [tier[name] for name in played.places] == sorted(tier.values())
