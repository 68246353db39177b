"""Neighbouring divisions that both have `Promote` exchange teams."""

from datetime import date

from drawsheet.desk.starting.series import text_after
from drawsheet.engine.replay import replay
from drawsheet.pages.render import render
from helpers import attempt, play, read, run, text_of, write
from timetables import MORNING


def division(number, *more, teams="ABC"):
    """The teams finish in the reverse of their list."""
    names = [f"{team}{number}" for team in teams]
    results = [f"{better} 3-1 {worse}" for index, worse in enumerate(names) for better in names[index + 1 :]]
    return "\n".join([f"[Division {number}]", *more, f"Teams: {', '.join(names)}", *results])


HEAD = "Format: round robin\nPromote: 1"
THREE = text_of(HEAD, division(1), division(2), division(3))


def moves(*parts):
    competitions = play(*parts).event["competitions"]
    return {row["name"]: row["move"] for each in competitions for row in each["standings"] if row.get("move")}


def next_lists(text, missing=()):
    after = replay(text_after(replay(text, "league"), date(2027, 9, 6), missing), "next")
    assert after.errors == []
    return [" ".join(team.name for team in each.roster) for each in after.competitions]


def test_the_best_go_up_and_the_worst_go_down():
    assert moves(THREE) == {"A1": "down", "C2": "up", "A2": "down", "C3": "up"}
    assert next_lists(THREE) == ["C1 B1 C2", "A1 B2 C3", "A2 B3 A3"]
    assert next_lists(THREE, missing=["C2"])[0] == "C1 B1"


def test_two_closed_divisions_of_two_exchange_one():
    text = text_of(HEAD, "[One]\nTeams: A1, A2\nA1 3-1 A2\nclose\n[Two]\nTeams: B1, B2\nB1 3-1 B2\nclose")
    assert next_lists(text) == ["A1 B1", "A2 B2"]


def test_the_terminal_the_wall_and_paper_mark_the_moves():
    write(THREE)
    for command in ("show", "standings"):
        assert [line.split()[1] for line in run(command, "night.txt").out.splitlines() if "goes up" in line] == [
            "C2",
            "C3",
        ]
    files = render(replay(THREE, "league"), MORNING).files
    assert ["▲ goes up" in files[f"division-{n}.html"] for n in "123"] == [False, True, True]
    assert ["▼ goes down" in files[f"division-{n}.html"] for n in "123"] == [True, True, False]
    run("sheet", "night.txt", "--only", "standings")
    assert read("output/sheet.html").count("goes down") == 2


def test_only_neighbours_that_both_have_it_exchange_and_a_cup_does_not_part_them():
    cup = "[Cup]\nFormat: knockout\nTeams: A1, A2"
    assert moves(HEAD, division(1), cup, division(2), division(3, "Promote: 0")) == {"A1": "down", "C2": "up"}
    assert moves(HEAD, division(1), division(2, "Promote: 0"), division(3)) == {}
    assert "no division to exchange" in play(HEAD, "Teams: A, B").warnings[0]


def test_competitions_with_the_same_names_are_no_divisions():
    assert moves(HEAD, division(1), division(1).replace("Division 1", "Handicap")) == {}


def test_a_correction_a_rename_and_a_leaver_count():
    text = THREE + "[Division 2]\ncorrect B2 3-1 C2\nedit B2: Bell\n[Division 3]\nwithdraw C3\n"
    assert next_lists(text) == ["C1 B1 Bell", "A1 C2 B3", "A2 A3"]


def test_a_tie_for_a_move_asks_for_a_ruling():
    text = text_of(HEAD, division(1), "[Division 2]\nTeams: X, Y\nX 2-2 Y")
    assert "X and Y are level for a move" in attempt(text).warnings[0]
    assert (moves(text), next_lists(text)[0]) == ({"A1": "down"}, "C1 B1 X")
    assert (play(text, "ruling Y, X").warnings, next_lists(text + "ruling Y, X\n")[0]) == ([], "C1 B1 Y")


def test_nobody_moves_before_the_first_result():
    text = text_of(HEAD, "[One]\nTeams: A, B\n[Two]\nTeams: C, D")
    assert (moves(text), next_lists(text)) == ({}, ["A B", "C D"])
