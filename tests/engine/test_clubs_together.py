"""Squads, referees and records keep their meaning through renames, odd names and absurd numbers."""

import pytest

from helpers import attempt, play

LEAGUE = """
    Format: round robin
    Rubbers: 3
    Teams: Crown, Anchor, Plough
    Squad Crown: Dave, Pete
    Squad Anchor: Al, Jo
    Results:
    M2.1 Dave 3-1 Al
"""


@pytest.mark.parametrize("name", ["Crown / Sceptre", "Swan"], ids=["like a pair", "of another competition"])
def test_a_squad_stays_with_its_team_under_any_new_name(name):
    played = play("[Cup]\nTeams: Swan, Fox\n[League]", LEAGUE, f"edit Crown: {name}\nM2.2 Pete 3-0 Jo", competition=1)
    assert (played["M2"]["players"], played["M2"]["scores"]) == ([name, "Anchor"], [2, 0])


@pytest.mark.parametrize(
    ("line", "said"), [("edit Dave: Anchor", "name of a team"), ("edit Crown: Dave", "in a squad")]
)
def test_a_rename_cannot_give_a_team_and_a_member_one_name(line, said):
    played = attempt(LEAGUE, line, "M2.2 Dave 3-0 Jo")
    assert (said in played.error, played["M2"]["scores"]) == (True, [2, 0])


def test_a_rename_cannot_give_two_referees_one_name():
    played = attempt("Referees: Ann, Bob\nPlayers: Cy, Dee\nreferee M1: Ann\nedit Ann: Bob")
    assert ("referee already" in played.error, played["M1"]["referee"]) == (True, "Ann")


def test_a_slip_does_not_turn_a_setting_that_is_in_use_into_a_player():
    played = attempt("Title: Open\nUmpires: Ann, Bob\nPlayers: Cy, Dee, Eve\numpire M2: Ann\nM1 2-1")
    assert ("is a bye" in played.error, played.players) == (True, ["Cy", "Dee", "Eve"])


def test_a_quoted_player_can_be_given_their_name_in_a_record():
    played = play('Players: "Berg; Ana", Bo\nResults:\nattach M1: r1.mat; "Berg; Ana"=charlot1')
    assert played["M1"]["file"] == "r1.mat"


def test_the_millionth_rubber_is_refused_as_a_rubber():
    assert "a match has 3 rubbers" in attempt(LEAGUE, "M2.1000000 Pete 3-0 Jo").error


def test_referees_have_a_limit(monkeypatch):
    monkeypatch.setattr("drawsheet.model.limits.REFEREES", 2)
    played = attempt("Players: Cy, Dee\nResults:", *(f"referee M1: {name}" for name in ("Ann", "Bob", "Kit", "Ann")))
    assert ("at most 2 referees" in played.error, played["M1"]["referee"]) == (True, "Ann")
