import pytest

from helpers import attempt, play, sweep

FOUR = "Players: Ana, Bo, Cy, Dee"
SIX = "Players: Ana, Bo, Cy, Dee, Eve, Fay"


def numbered(count):
    return "\n".join(f"P{seed}" for seed in range(1, count + 1))


def test_seeds_sit_so_that_the_best_meet_last():
    assert play(numbered(8)).ready == ["P1 v P8", "P4 v P5", "P2 v P7", "P3 v P6"]


@pytest.mark.parametrize("count", [2, 3, 5, 12, 33, *sweep([], [4095, 4096])])
def test_the_top_seeds_get_the_byes(count):
    matches = play(numbered(count))["matches"]
    byes = {match["winner"] for match in matches if match["state"] == "bye"}
    assert byes == {f"P{seed}" for seed in range(1, len(matches) + 2 - count)}


@pytest.mark.parametrize(("seeding", "order"), [("rating", "CADBE"), ("rating, lowest first", "ADCBE")])
def test_seeding_by_rating_puts_the_unrated_last_in_listed_order(seeding, order):
    assert play(f"Seeding: {seeding}\nA; 0\nB\nC; 9\nD; 0\nE").players == list(order)


def test_a_whole_night():
    played = play(SIX, "M2 1-3\nFay beat Cy 4-2\nAna 2-1 Eve\nBo 0:1 Fay\nM7 3-2")
    assert played["champion"] == "Ana"
    assert played.places == {"Ana": 1, "Fay": 2, "Bo": 3, "Eve": 3, "Cy": 5, "Dee": 5}
    assert [match["id"] for match in played["matches"] if match["upset"]] == ["M2", "M4", "M6"]
    assert played["standings"][0] == {
        "rank": 1, "name": "Ana", "status": "winner", "won": 2, "drawn": 0, "lost": 0, "prize": None,
    }  # fmt: skip


def test_someone_still_in_holds_the_worst_place_they_can_get():
    played = play(SIX, "Dee beat Eve\nAna beat Dee")
    assert played.places == {"Ana": 2, "Bo": 3, "Dee": 3, "Cy": 5, "Fay": 5, "Eve": 5}
    assert played.statuses == {
        "Ana": "waiting", "Bo": "bye", "Cy": "ready", "Fay": "ready", "Dee": "eliminated", "Eve": "eliminated",
    }  # fmt: skip


def test_the_champion_waits_for_the_third_place_match():
    text = f"Third place: yes\n{FOUR}\nAna beat Dee\nCy beat Bo\nCy beat Ana"
    assert (play(text)["champion"], play(text).places) == (None, {"Cy": 1, "Ana": 2, "Bo": 4, "Dee": 4})
    assert play(text, "Dee beat Bo").places == {"Cy": 1, "Ana": 2, "Dee": 3, "Bo": 4}
    assert play(text, "Third place: no")["champion"] == "Cy"


def test_third_place_can_be_added_during_play_but_not_taken_away_once_played():
    text = f"{FOUR}\nAna beat Dee\nCy beat Bo\nThird place: yes"
    assert play(text).ready == ["Ana v Cy", "Dee v Bo"]
    assert "cancel M4" in attempt(text, "Dee beat Bo\nThird place: no").error


def test_with_three_players_third_place_is_not_played():
    played = play("Third place: yes\nPlayers: Ana, Bo, Cy\nBo beat Cy\nAna beat Bo")
    assert (played["champion"], played.places["Cy"], played["M4"]["state"]) == ("Ana", 3, "bye")


def test_both_absent_puts_both_out_and_leaves_a_bye():
    played = play(FOUR, "Ana v Dee, both absent\nBo 2-0 Cy")
    assert (played["champion"], played["M3"]["state"]) == ("Bo", "bye")
    assert [row["lost"] for row in played["standings"]] == [0, 1, 1, 1]


def test_a_final_that_nobody_attends_has_no_champion():
    assert play("Players: Ana, Bo\nAna v Bo, both absent")["champion"] is None


def test_a_random_draw_is_a_skeleton_until_it_is_written():
    text = "Seeding: random\nPlayers: Ana, Bo, Cy"
    assert [match["players"] for match in play(text)["matches"]] == [[None, None]] * 3
    assert "draw has not been made" in attempt(text, "Ana beat Bo").error
    assert play(text, "draw Cy v bye\ndraw Ana v Bo\nBo beat Ana")["M2"]["upset"] is False


@pytest.mark.parametrize(
    ("lines", "line", "said"),
    [
        ("draw Ana v Bo\ndraw Cy v bye\ndraw Dee v bye", 4, "power of two"),
        ("draw Ana v Bo\ndraw Cy v Ana", 3, "twice"),
        ("draw Ana v Bo\ndraw bye v bye", 3, "Two byes"),
        ("draw Ana v Bo\ndraw Cy v Deee", 3, "whole draw"),
    ],
)
def test_a_bad_draw_is_set_aside_whole(lines, line, said):
    played = attempt(FOUR, lines)
    assert said in played.errors[line]
    assert (len(played.errors), played["state"]) == (1, "preparing")


def test_a_draw_is_never_redone():
    assert "draw is made" in attempt(FOUR, "Ana beat Dee\ndraw Ana v Bo").error


def test_a_player_missing_from_the_draw_is_a_warning():
    played = play(FOUR, "draw Ana v Bo\n# and then\n\ndraw Cy v bye")
    assert played.ready == ["Ana v Bo"]
    assert ["Dee" in warning for warning in played.warnings] == [True]
    assert played.places["Dee"] == 4
