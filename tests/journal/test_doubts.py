"""Lines that still count, but not in silence."""

import pytest

from helpers import attempt, play, read, run, write

DOUBTFUL = [
    "--------", "=== ===", "Reserves:", "Waiting list", "*Men*", "Week 1", "5.", "TBD", "(Eve might come later)",
    "Please bring your own darts.", "Friday darts - who is in?", "Bitte eigene pfeile mitbringen!", "Eve (maybe)",
    "https://example.org/signup", "12 High Street", "Friday 13 March",
    "Doors open 7pm", "Fifth place: yes", "Eve – Fay 1", "Eve v Fay", "Eve 11/9 11/7 Fay", "Eve 3 Fay 1",
]  # fmt: skip
REAL = [
    "Schalke 04", "1. FC Köln", "1860 München", "Who Cares?", "The Rose & Crown", "Sons of pitches", "Team #1", "🦄",
    "jean claude van damme", "María de los Ángeles de la Torre", "Will Power", "will can", "Martin Luther King Jr.",
    "St. Mary's B", "Dave (jr)", "Smith - Jones", "Gus / Hal", "Brighton and Hove", "The Reserves", "U12 Team 2", "007",
    "Henry V", "Ann D. Lee", "Panic! At The Oche", "Sheffield Wednesday", "AC/DC", "24/7", "李明",
]  # fmt: skip


@pytest.mark.parametrize("line", DOUBTFUL)
def test_a_doubtful_name_counts_with_a_warning_that_quotes_end(line):
    played = play(f"Players:\nAna\n{line}\nBo")
    assert played.players == ["Ana", line, "Bo"]
    assert [f'"{line}" looks like' in each for each in played.warnings] == [True]
    assert play(f'Players:\nAna\n"{line}"\nBo').warnings == []


@pytest.mark.parametrize("name", REAL)
def test_a_real_odd_name_stays_quiet(name):
    played = play(f"Players:\nAna\n{name}\nBo")
    assert (played.players, played.warnings) == (["Ana", name, "Bo"], [])


def test_the_warning_goes_with_the_name():
    assert play("Ana\nBo\nReserves:\nResults:\nremove Reserves").warnings == []


def test_the_prompt_leaves_out_a_doubtful_latecomer_unless_quoted():
    write("Ana\nBo\n")
    assert "looks like an address" in run("do", "night.txt", "add www.example.org").err
    assert run("do", "night.txt", 'add "Spy vs Spy"').status == 0
    assert (play(read()).players[2:], play(read()).warnings) == (["Spy vs Spy"], [])


def test_a_last_and_in_a_line_of_names_is_a_warning_unless_they_are_pairs():
    assert "Cy and Dee" in play("Players: Ana, Bo, Cy and Dee").warnings[0]
    assert play("Players: Ana and Bo, Cy and Dee").warnings == []


@pytest.mark.parametrize(
    "lines",
    [
        "1. Ana\n2. Bo\nCy",
        "Ana\n2) Bo\n4) Cy",
        "•\u2060  \u2060Ana\n•\u2060  \u2060Bo\nCy",
        "- Ana\nBo\n- Cy",
        "1 - Ana\n2 - Bo\n3 - Cy",
        "✅ Ana\n✅ Bo\n✅ Cy",
    ],
)
def test_marks_go_when_they_count_up_or_share_a_bullet(lines):
    assert play(lines).players == ["Ana", "Bo", "Cy"]


def test_marks_that_do_not_count_up_are_part_of_the_names():
    assert play("1. FC Köln\n1. FC Union\nAna").players == ["1. FC Köln", "1. FC Union", "Ana"]


def test_lines_written_under_a_marked_name_still_count():
    assert play('1. Ana\n2. Bo\nCy\nResults:\n2. Bo 3-1 Cy\n"1. Ana" 0-3 Bo')["champion"] == "Bo"
    twins = play("1. Ana\n2. Bo\n3. Ana\nCy\nResults:\n2. Bo 1-3 3. Ana")
    assert (twins.players, twins["M2"]["winner"]) == (["Ana", "Bo", "3. Ana", "Cy"], "3. Ana")
    assert "twice" in twins.warnings[0]


def test_ratings_that_the_order_contradicts_are_a_warning_until_seeding_is_set():
    assert "Seeding: rating" in play("Ana; 400\nBo; 2200").warnings[0]
    for quiet in ("Ana; 400\nBo; 2200\nSeeding: listed", "Ana; 2200\nBo\nCy; 400", "Ana; 1\nBo; 2"):
        assert play(quiet).warnings == []


def test_one_person_in_two_pairs_is_a_warning():
    assert "Bo is entered twice" in play("Players: Ana / Bo, Bo / Cy").warnings[0]


def test_a_score_like_a_time_of_day_is_a_warning_unless_other_scores_have_colons():
    fixture = "Players: Ana, Bo, Cy, Dee\nAna v Dee 19:30"
    assert play(fixture)["M1"]["scores"] == [19, 30]
    assert "19:30" in play(fixture).warnings[0]
    assert len(play(fixture, "Bo v Cy 20:15").warnings) == 2
    assert play(fixture, "Bo v Cy 28:25").warnings == play(fixture, "correct M1 19-30").warnings == []
    write("Players: Ana, Bo\n")
    assert "time of day" in run("do", "night.txt", "ana v bo 19:30").err


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("GM Berg, Ana", "Ana Berg"), ("Berg Anna", "Ana Berg"), ("Dea", "Dee"), ("adjourned", ""), ("Bob Jones", "")],
)
def test_a_suggested_name_is_really_near(typed, meant):
    error = attempt(f"Players: Ana Berg, Tim Jones, Dee, Cy\nResults:\n{typed} 1-0 Cy").error
    assert f"Did you mean {meant}?" in error if meant else "Did you mean" not in error
