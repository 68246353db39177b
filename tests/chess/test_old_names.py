"""Lines that are settings now, and that earlier releases took for names."""

import pytest

from helpers import attempt, play

LINES = ["Arbiter: Tom", "Federation: Reds", "First colour: Blue"]


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize("listed", ["{}\nAna\nBo", "Players:\nAna\nBo\n{}", "Title: Cup\n{}\nPlayers: Ana, Bo"])
def test_results_that_rest_on_such_a_player_stand(name, listed):
    played = play(
        "Format: round robin", listed.format(name), f'Results:\n"{name}" beat Ana\nBo beat {name.split()[-1]}'
    )
    assert (played.places, "like a setting" in played.warnings[0]) == ({"Bo": 1, name: 2, "Ana": 3}, True)


@pytest.mark.parametrize("name", [*LINES, "Generation: Z", "Arbitre: Luc"])
def test_among_names_it_is_a_name_before_any_result(name):
    assert play(f"Players:\nAna\n{name}\nBo").players == ["Ana", name, "Bo"]


@pytest.mark.parametrize("text", ["{}\nPlayers: Ana, Bo", "{}\nAna\nBo", "Ana\nBo\n{}", "Ana\nBo\nResults:\n{}"])
def test_elsewhere_it_is_a_setting_whatever_else_is_mistyped(text):
    played = attempt(text.format("Arbiter: Tom"), "Results:\nAna beat Zed\nAna beat Bo")
    assert (played.places, len(played.errors)) == ({"Ana": 1, "Bo": 2}, 1)


def test_a_slip_in_its_value_makes_no_player():
    played = attempt("Title: Cup\nFirst colour: blak\nPlayers: Ana, Bo")
    assert (played.players, "black" in played.error) == (["Ana", "Bo"], True)


@pytest.mark.parametrize(
    "listed", ["Arbiter: Tom; Oak\nAna", 'Ana\n"Arbiter: Tom"\nResults:', "Players: Ana, Arbiter: Tom\nResults:"]
)
def test_a_result_that_begins_with_such_a_name_is_a_result(listed):
    assert play(listed, "Arbiter: Tom 3-0 Ana")["champion"] == "Arbiter: Tom"


def test_an_arbiters_name_can_be_made_longer():
    assert play("Arbiter: Tom\nAna\nBo\nResults:\nArbiter: Tom Hale").players == ["Ana", "Bo"]
