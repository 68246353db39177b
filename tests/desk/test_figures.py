"""Figures are typed, asked for and pasted at the desk."""

import pytest

from desks import AtTheDesk, by_script

QUIZ = "Format: scores\nRounds: 3\nTeams: Quizzly Bears, Table 9, Good Eggs, Feeling Lucky\n"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("quiz 8", "score round 1: Quizzly Bears 8"),
        ("score quiz dnf", "score round 1: Quizzly Bears dnf"),
        ("table 9 9", "score round 1: Table 9 9"),
        ("Table 9: 6", "score round 1: Table 9 6"),
        ("quiz round 2 1:02.5", "score round 2: Quizzly Bears 1:02.5"),
        ("quiz 4 - 5", "score Quizzly Bears: 4, -, 5"),
        ("quiz,4,,5", "score Quizzly Bears: 4, -, 5"),
        ("quiz hole 2 4 5", "score Quizzly Bears: -, 4, 5"),
        ("round 2 quiz 7, eggs 9", "score round 2: Quizzly Bears 7, Good Eggs 9"),
        ("3\tGood Eggs\t7,5\t\t2\t9,5", "score Good Eggs: 7.5, -, 2"),
        ("fee 5", "Fee: 5"),
        ("adjust quiz, -2", "adjust Quizzly Bears, -2"),
    ],
)
def test_short_ways_to_type_figures(typed, written):
    desk = by_script(QUIZ)
    desk.type(typed)
    assert desk.added == [written]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("quiz eight", "not a number or a time"),
        ("quiz 8o", "not a number or a time"),
        ("quiz round 4 8", "There is no round 4"),
        ("round 4", "There is no round 4"),
        ("table 9", "has no figure"),
        ("quiz 7,5", "one figure or two"),
        ("quiz none", "which round"),
        ("quizly bears 8", "Did you mean Quizzly Bears?"),
        ("eggs 4 5", "other figures in those rounds"),
        ("go 1", ""),
    ],
)
def test_a_slip_is_refused(typed, words):
    desk = by_script(f"{QUIZ}score round 1: Good Eggs 2\n")
    assert words in desk.type(typed)
    assert desk.added == []


def test_a_pasted_heading_says_which_round_each_column_is():
    desk, added = by_script(QUIZ), []
    for row in (
        "Pos\tTeam\tRound 2\tRound 3\tTotal",
        "1\tTable 9\t4\t5\t9",
        "Team\tMusic\tSport\tTotal",
        "eggs\t1\t2\t3",
    ):
        desk.type(row)
        added += desk.added
    assert added == ["score Table 9: -, 4, 5", "score Good Eggs: 1, 2"]


def test_a_round_asks_for_each_team_and_takes_a_sheet_out_of_turn():
    desk = AtTheDesk(QUIZ)
    said = desk.type("round 1", "eggs 4", "x", "7,5", "", "stop")
    assert desk.added == ["score round 1: Good Eggs 4", "score round 1: Quizzly Bears 7.5"]
    assert said.endswith("Round 1 is waiting for Table 9 and Feeling Lucky.")


def test_a_second_sheet_from_one_team_is_queried_and_a_change_says_what_it_replaces():
    desk = AtTheDesk(QUIZ)
    desk.type("quiz 8")
    assert "entered just before" in desk.type("quiz 8", "n")
    assert "Begin round 2?" in desk.type("quiz 9", "n")
    assert "That replaces 8" in desk.type("quiz round 1 9")


def test_a_latecomer_is_asked_which_round_their_figure_is_for():
    desk = AtTheDesk(f"{QUIZ}score Table 9: 1, 2\n")
    desk.type("add Late Lot")
    desk.type("late 5", "2")
    assert desk.added == ["score round 2: Late Lot 5"]


def test_a_pasted_row_whose_place_is_blank_is_no_heading():
    desk, added = by_script(QUIZ), []
    for row in ("Pos\tTeam\tR1\tR2", "\teggs\t2\t1", "\tAgs\t2\t1", "3\tTable 9\t4\t5"):
        desk.type(row)
        added += desk.added
    assert added == ["score Good Eggs: 2, 1", "score Table 9: 4, 5"]
