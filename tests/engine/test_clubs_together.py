"""Squads, referees and records keep their meaning through renames, odd names and absurd numbers."""

import pytest

from helpers import attempt, play, read, run, write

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


@pytest.mark.parametrize("line", ["add Dave", "replace Plough: Dave"])
def test_a_new_team_cannot_have_the_name_of_a_member(line):
    played = attempt(LEAGUE, line)
    assert ("in a squad" in played.error, played.players) == (True, ["Crown", "Anchor", "Plough"])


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


GROUPS = """
    Rubbers: 1
    [Groups]
    Format: {}
    Pool A: Ash, Beech
    Pool B: Elm, Fir
    Squad Ash: Dave
    Squad Beech: Al
    Squad Elm: Sue
    Squad Fir: Jo
    M1.1 Dave 1-3 Al
    M2.1 Sue 3-0 Jo
"""
FINAL = GROUPS.format("pools then knockout\n    Qualify: 1")


@pytest.mark.parametrize(
    ("text", "competition", "final"),
    [(FINAL, 0, "M3"), (GROUPS.format("pools") + "    [Gold]\n    Players from: Groups, top 1 of each", 1, "M1")],
    ids=["a later phase", "a cup"],
)
def test_a_card_stands_when_the_ranking_would_now_seat_another_team(text, competition, final):
    played = play(text, f"{final}.1 Dave 3-0 Sue", competition=competition)
    assert (played[final]["winner"], len(played.warnings)) == ("Ash", 1)


@pytest.mark.parametrize("line", ["M3.2 Dave 3-0 Sue", "M3.1 Ash 3-0 Sue", "M3.1 Dave 3-0 Zed", "M1.1 Dave 3-0 Sue"])
def test_nobody_moves_for_a_rubber_that_is_refused(line):
    played = attempt(FINAL, line)
    assert (len(played.errors), played.state["matches"]) == (1, play(FINAL)["matches"])


def test_the_desk_refuses_a_new_rubber_of_a_team_that_is_out():
    before = write(FINAL).read_text()
    assert (run("do", "night.txt", "M3.1 Dave 3-0 Sue").status, read()) == (1, before)


@pytest.mark.parametrize("seeding", ["listed", "random"])
@pytest.mark.parametrize("draw", ["draw Fir v Ash\ndraw Elm v Beech", "draw Ash v Elm\ndraw Beech v Fir"])
def test_a_rubber_right_below_a_draw_is_read_against_that_draw(seeding, draw):
    teams = "Rubbers: 1\nTeams: Ash, Beech, Elm, Fir\nSquad Ash: Dave\nSquad Elm: Jo\nSquad Fir: Jo"
    assert play(f"Seeding: {seeding}", teams, draw, "M1.1 Dave 3-0 Jo")["M1"]["winner"] == "Ash"
