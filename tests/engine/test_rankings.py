from collections import Counter
from random import Random

import pytest

from helpers import play, read, run
from playing import field, play_on

RACE = "Format: heats\nBetter: low\nHeat size: 4\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal\n"
TENNIS = """
    Format: round robin then knockout
    Qualify: 2
    Tiebreaks: games difference
    Players: Ana, Bo, Cy
    Ana beat Bo 6-4 3-6 [10-2]
    Cy beat Ana 6-4 6-4
    Bo beat Cy 6-4 6-4
"""


def test_those_who_did_not_finish_come_after_all_finishers_of_their_round():
    places = play(RACE, "Advance: 2\nM1 Ana 1, Cy 2, Fay 3, Hal 4\nM2 Bo 1, Dee 2, Eve dns, Gus dq").places
    assert [places[name] for name in ("Fay", "Hal", "Eve", "Gus")] == [5, 6, 7, 7]


def test_an_overall_cut_places_the_rest_by_score():
    places = play(RACE, "Advance: 4 overall\nM1 Ana 1, Cy 2, Fay 3, Hal 5\nM2 Bo 4, Dee 6, Eve 7, Gus dns").places
    assert [places[name] for name in ("Hal", "Dee", "Eve", "Gus")] == [5, 6, 7, 8]


def test_a_best_run_survives_a_dnf():
    series = "Format: heats\nRounds: 2\nAdvance: all\nBetter: low\nRank by: best\nPlayers: Ana, Bo, Cy"
    assert play(series, "M1 Ana 3.1, Bo 3.2, Cy dnf\nM2 Ana 3.3, Bo 3.4, Cy 3").places == {"Cy": 1, "Ana": 2, "Bo": 3}


def test_a_latecomer_who_overfills_a_heat_is_a_warning():
    assert "has 5 players" in play(RACE, "Advance: 2\nM1 Ana 1, Cy 2, Fay 3, Hal 4\nadd Ivy").warnings[0]


def test_a_match_tie_break_is_one_game():
    rows = play(TENNIS)["tables"][0]["rows"]
    assert [(row["name"], row["tiebreaks"]["games difference"]) for row in rows] == [("Bo", 4), ("Cy", 0), ("Ana", -4)]


@pytest.mark.parametrize("players", [3, 5, 7, 13])
def test_byes_go_round_evenly_however_long_a_swiss_runs(players):
    text, _ = play_on(f"Format: swiss\nRounds: {2 * players + 2}\n{field(players)}", Random(players))
    byes = Counter(dict.fromkeys((f"P{number + 1}" for number in range(players)), 0))
    for line in text.splitlines():
        if line.startswith("bye "):
            byes[line.split()[1].rstrip(",")] += 1
            assert max(byes.values()) - min(byes.values()) <= 1
    assert byes.total() == 2 * players + 2


def test_a_level_score_is_no_warning_where_draws_are_allowed():
    assert play("Format: swiss\nBest of: 3\nPlayers: Ana, Bo\nAna 1-1 Bo").warnings == []


def test_the_table_tennis_preset_checks_games_to_eleven():
    run("new", "night.txt", "--preset", "table-tennis")
    assert play(read(), "Ana\nBo\nCy\nAna 11-9 14-12 11-3 Bo\nAna 3-1 Cy").warnings == []
    assert "Length: 11" in play(read(), "Ana\nBo\nCy\nAna 11-9 1-9 11-3 11-3 Bo").warnings[0]
