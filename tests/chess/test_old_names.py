"""Lines that are settings now, and that earlier releases took for names."""

import pytest

from helpers import attempt, play

LINES = ["Arbiter: Tom", "Federation: Reds", "First colour: Blue"]


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize("listed", ["{}\nAna\nBo", "Players:\nAna\nBo\n{}", "Title: Cup\n{}\nPlayers: Ana, Bo"])
def test_results_that_rest_on_such_a_player_stand(name, listed):
    played = play("Format: round robin", listed.format(name), f'Results:\n"{name}" beat Ana\nBo beat {name.split()[-1]}')
    assert (played.places, "like a setting" in played.warnings[0]) == ({"Bo": 1, name: 2, "Ana": 3}, True)


@pytest.mark.parametrize("name", [*LINES, "Generation: Z", "Arbitre: Luc"])
def test_among_names_it_is_a_name_before_any_result(name):
    assert play(f"Players:\nAna\n{name}\nBo").players == ["Ana", name, "Bo"]


@pytest.mark.parametrize("text", ["{}\nPlayers: Ana, Bo", "{}\nAna\nBo", "Ana\nBo\n{}", "Ana\nBo\nResults:\n{}"])
def test_elsewhere_it_is_a_setting_whatever_else_is_mistyped(text):
    played = attempt(text.format("Arbiter: Tom"), "Results:\nAna beat Zed\nAna beat Bo")
    assert (played.places, len(played.errors)) == ({"Ana": 1, "Bo": 2}, 1)
