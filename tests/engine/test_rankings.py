from collections import Counter
from random import Random

import pytest

from helpers import attempt, play, read, run, sweep, write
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


@pytest.mark.parametrize("players", sweep([3, 5], [3, 5, 7, 13]))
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


QUIZ = "Format: heats\nAdvance: all\nRounds: 2\nPlayers: Ana, Bo, Cy"
ANA_MISSES_ONE = "M1 Ana 20, Bo 3, Cy 2\nM2 Ana dns, Bo 3, Cy 2"


@pytest.mark.parametrize("rule", ["total", "average"])
def test_a_missed_round_is_worth_nothing_where_more_is_better(rule):
    assert play(f"Rank by: {rule}", QUIZ, ANA_MISSES_ONE).places == {"Ana": 1, "Bo": 2, "Cy": 3}


def test_a_missed_round_comes_last_where_less_is_better():
    rounds = "M1 Ana 2, Bo 3, Cy 4\nM2 Ana dns, Bo 3, Cy 4"
    assert play("Rank by: total\nBetter: low", QUIZ, rounds).places == {"Bo": 1, "Cy": 2, "Ana": 3}


@pytest.mark.parametrize("qualify", ["2", "2 overall"])
def test_a_series_qualifies_by_the_series_and_not_by_its_last_round(qualify):
    settings = f"Rank by: total\nQualify: {qualify}\n{QUIZ}\nFormat: heats then knockout"
    assert play(settings, ANA_MISSES_ONE).ready == ["Ana v Bo"]


def test_one_round_of_several_heats_against_the_clock_is_ranked_by_time():
    heats = "Format: heats\nHeat size: 2\nBetter: low\nPlayers: Ann, Bea, Cat, Di\nheat Ann, Cat\nheat Bea, Di"
    played = play(heats, "M1 Ann 30.0, Cat 31.0\nM2 Bea 40.0, Di 41.0")
    assert (played.places, played["champion"]) == ({"Ann": 1, "Cat": 2, "Bea": 3, "Di": 4}, "Ann")
    assert play(heats, "M1 order Ann, Cat\nM2 Bea 40.0, Di 41.0").places == {"Ann": 1, "Bea": 1, "Cat": 3, "Di": 3}


SOCIAL = """
    Format: americano
    Players: Ana, Bo, Cy, Dee, Eve
    Ana / Bo 17-7 Cy / Dee
    Bo / Cy 16-8 Dee / Eve
    Bo / Dee 16-8 Cy / Eve
    Bo / Eve 16-8 Cy / Dee
"""


@pytest.mark.parametrize(("setting", "place"), [("", 5), ("Least matches: 1", 1), ("Least matches: 4", 4)])
def test_a_one_match_average_does_not_top_a_social(setting, place):
    assert play(setting, SOCIAL).places["Ana"] == place


def test_a_value_that_a_format_ignores_leaves_the_earlier_one_in_force():
    played = play("Rank by: total\nRank by: best\nLeast matches: 0", SOCIAL)
    assert played.places == play("Rank by: total", SOCIAL).places
    assert any("no meaning" in each for each in played.warnings)


LADDER = "Format: ladder\nPlayers: Ana, Bo, Cy, Dee, Eve"


@pytest.mark.parametrize(
    ("lines", "order"),
    [
        ("pair Dee v Bo\nwithdraw Bo", "Ana Dee Cy Eve Bo"),
        ("adjust Ana, -2", "Bo Cy Ana Dee Eve"),
        ("adjust Dee, 9\nadjust Cy, -9", "Dee Ana Bo Eve Cy"),
    ],
)
def test_moves_on_a_ladder(lines, order):
    assert [*play(LADDER, lines).places] == order.split()


def test_a_ladder_keeps_to_the_limit_of_matches(monkeypatch):
    monkeypatch.setattr("drawsheet.model.limits.MATCHES", 3)
    played = attempt(LADDER, "pair Ana v Eve\nBo 3-1 Cy\nCy 3-1 Bo\nDee 3-1 Cy\nAna 3-1 Eve")
    assert ("limit of 3" in played.error, played["M1"]["winner"]) == (True, "Ana")


def test_a_closed_box_with_a_match_unplayed_warns_of_a_tie():
    boxes = "Format: boxes\nPool size: 3\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay\nAna 3-1 Bo\nAna 3-1 Cy\nDee 3-0 Fay"
    assert play(boxes).warnings == []
    assert "Bo and Cy are level" in play(boxes, "close").warnings[0]


@pytest.mark.parametrize(("line", "count"), [("Dee 1-0 Ana", 1), ("Ana 0-1 Dee", 0), ("Dee beat Ana 1-0", 0)])
def test_colours_against_the_draw_are_a_warning(line, count):
    played = play("Format: round robin\nSides: White, Black\nPlayers: Ana, Bo, Cy, Dee", line)
    assert (len(played.warnings), played["M1"]["winner"]) == (count, "Dee")


GROUPS = "[Groups]\nFormat: pools\nPool A: Ana, Bo\nPool B: Cy, Dee\nPool C: Eve, Fay\nAna 5-0 Bo\nCy 2-1 Dee"


def test_places_that_take_too_many_say_so_and_best_takes_exactly_so_many():
    gold = "Eve 3-0 Fay\n[Gold]\nPlayers from: Groups, "
    assert "take 6 players" in play(GROUPS, gold + "places 1-4").warnings[0]
    assert play(GROUPS, gold + "best 4", competition=1).players == ["Ana", "Eve", "Cy", "Dee"]


def test_a_tie_for_the_last_of_the_best_waits_for_a_ruling():
    level = (GROUPS, "Eve 2-1 Fay\n[Gold]\nPlayers from: Groups, best 4")
    assert "Dee and Fay are level" in play(*level).warnings[0]
    assert play(*level, "[Groups]\nruling Fay, Dee", competition=1).players[-1] == "Fay"


@pytest.mark.parametrize("seed", range(sweep(2, 6)))
def test_the_top_seeds_head_the_pools_in_order_though_clubs_are_kept_apart(seed):
    lots = Random(seed)
    players = "".join(f"P{number}; Club {lots.randint(1, 4)}\n" for number in range(1, 24))
    proposed = play(f"Format: pools then knockout\nKeep apart: clubs\nPlayers:\n{players}")["proposals"]
    assert [each["players"][0] for each in proposed] == [f"P{number}" for number in range(1, 7)]


@pytest.mark.parametrize(("players", "rounds"), [(7, 7), (8, 14)])
def test_nobody_has_a_partner_twice_on_one_court(players, rounds):
    write(f"Format: americano\nCourts: 1\nRounds: {rounds}\n{field(players)}")
    run("do", "night.txt", "next all")
    matches = play(read())["matches"]
    assert len({frozenset(side) for match in matches for side in match["sides"]}) == 2 * rounds
    assert len({*Counter(name for match in matches for side in match["sides"] for name in side).values()}) == 1
