"""Results as reports write them."""

import pytest

from helpers import attempt, play, read, run, write

LEAGUE = "Format: league\nPlayers: Ana, Bo\nResults:\n"


@pytest.mark.parametrize(
    ("report", "usual"),
    [
        ("Ana lost to Bo 0-3", "Ana 0-3 Bo"),
        ("Ana lost to Bo 3-0", "Ana 0-3 Bo"),
        ("Ana lost 1–3 to Bo.", "Ana 1-3 Bo"),
        ("M1 Ana lost to Bo", "Bo beat Ana"),
        ("Ana lost to Bo 6-3 1-2, retired", "Bo beat Ana 3-6 2-1, retired"),
        ("Ana won 3-1 against Bo", "Ana 3-1 Bo"),
        ("Ana defeated Bo 3-1", "Ana 3-1 Bo"),
        ("Ana drew 1-1 with Bo", "Ana 1-1 Bo"),
        ("• Ana beat Bo 3-0", "Ana 3-0 Bo"),
        ("- Ana 3-0 Bo", "Ana 3-0 Bo"),
        ("1. Ana 3-0 Bo", "Ana 3-0 Bo"),
        ("Ana 2-1 Bo (1-0)", "Ana 2-1 Bo"),
        ("Ana v Bo 2-1 (HT 0-1)", "Ana 2-1 Bo"),
        ("Ana v Bo 1-4 a.e.t. (1-1, 0-0)", "Ana 1-4 Bo, aet"),
        ("Ana v Bo 5-3 pen. 1-1 a.e.t. (1-1, 1-1)", "Ana 1-1 Bo, aet, penalties 5-3"),
        ("Ana 1-1 a.e.t. (1-1, 1-1), 3-4 pen. Bo", "Ana 1-1 Bo, aet, penalties 3-4"),
        ("Ana 1-1 Bo (4-2 on penalties)", "Ana 1-1 Bo, penalties 4-2"),
        ("Ana v Bo 1-1 pen. 4-2", "Ana 1-1 Bo, penalties 4-2"),
        ("Ana beat Bo, 2-2 (10-6)", "Ana 2-2 Bo, tiebreak 10-6"),
        ("Ana beat Bo 9,7,-9,12", "Ana 11-9 11-7 9-11 14-12 Bo"),
        ("Ana beat Bo 2-1 (9, -0, 5)", "Ana 11-9 0-11 11-5 Bo"),
        ("Ana 2-1 Bo (6-4, 3-6, 6-1)", "Ana 6-4 3-6 6-1 Bo"),
        ("Ana 11/9 11/7 Bo", "Ana 11-9 11-7 Bo"),
    ],
)
def test_a_report_means_the_usual_line(report, usual):
    histories = []
    for line in (report, usual):
        write(LEAGUE + line)
        histories.append(run("history", "night.txt"))
    assert histories[0] == histories[1]
    assert histories[0].err == ""


def test_a_time_with_a_dot_is_the_entrys_time_unless_it_is_part_of_a_name():
    write(LEAGUE)
    run("do", "night.txt", "19.05 ana lost to bo 1-3")
    assert read().endswith("19:05 M1 Ana 1-3 Bo\n")
    write("Players: 7.30 Club, Bo\nResults:\n7.30 Club 3-1 Bo")
    assert run("history", "night.txt").out.strip() == "M1: 7.30 Club beat Bo 3-1"


def test_a_misspelt_name_in_a_report_is_named():
    assert 'called "Anna". Did you mean Ana?' in attempt(LEAGUE + "Anna lost to Bo 0-3").error


def test_sets_that_contradict_their_total_are_refused():
    assert attempt(LEAGUE + "Ana 2-0 Bo (6-4, 3-6, 1-6)").errors


def test_a_shoot_out_in_brackets_decides_a_knockout_and_is_a_warning_in_a_league():
    assert play("Ana\nBo\nAna 1-1 (2-4) Bo")["champion"] == "Bo"
    assert "shoot-out" in play(LEAGUE + "Ana 1-1 (2-4) Bo").warnings[0]
    assert play(LEAGUE + "Ana 1-1 (1-0) Bo").warnings == []


def test_a_letter_that_only_folds_to_a_keywords_is_read_like_it():
    played = play("Tables: 2\nTable 1: for pool\u00a8\nPlayers: Ana, Bo\nAna lo\u017ft 1-3 to Bo")
    assert played["champion"] == "Bo"
