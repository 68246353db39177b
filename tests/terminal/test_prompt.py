from string import ascii_uppercase

import pytest

from drawsheet.terminal import asking
from drawsheet.terminal.prompt import Prompt
from helpers import load, read, run, type_at_prompt, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"
FINISHED = FOUR + "M1 3-1\nM2 3-1\nM3 3-1\n"


def last_line():
    return read().splitlines()[-1]


def test_a_whole_night_from_a_missing_file_by_the_menu():
    keys = "Ana Bo Cy Dee Eve Fay _ 2 M2 1-3 2 m4 2-4 1 3 M2 3-1 2 5 2-1 2 6 0:1 2 7 3-2 1 4".replace("_", "").split(
        " "
    )
    ran = run("run", "night.txt", keys=keys)
    assert (ran.status, ran.err) == (0, "")
    for said in ("bracket of 8: Ana and Bo have byes", "an upset", "Dee takes Eve's seat in M5", "Ana is the champion"):
        assert said in ran.out
    assert (load()["champion"], load().places["Fay"]) == ("Ana", 2)
    assert "Results:\n20:15 draw Ana v bye\n" in read()


def test_the_classic_preset_explains_and_asks_again():
    others = [f"Player{letter}" for letter in ascii_uppercase[:15]]
    keys = ["Ana", "", "Al1", "Bartholomewxy", "ANA", *others, "2", "1", "100-1", "2-2", "99-1", "4"]
    ran = run("run", "night.txt", "--preset", "classic", keys=keys)
    for said in (
        "at least two",
        '"Al1" is not',
        '"Bartholomewxy" is not',
        "Ana is already",
        "highest here is 99",
        "level",
    ):
        assert said in ran.err
    assert (len(load().players), load()["M1"]["scores"], load().errors) == (16, [99, 1], {})


def test_names_are_saved_as_they_are_typed_and_the_list_resumes():
    type_at_prompt("Ana")
    type_at_prompt("Bo; Hilltop; 1700", "")
    assert load()["players"][1] == {"name": "Bo", "seed": 2, "club": "Hilltop", "rating": 1700}


def test_wrong_answers_are_explained_and_an_empty_one_cancels():
    write(FOUR)
    ran = type_at_prompt("2", "x", "9", "3", "1", "three", "Bo", "", "3", "5", "shw")
    for said in (
        "not a match number",
        "no match M9",
        "not ready",
        "not a score",
        "M1 is Ana v Dee",
        "no result to",
        '"show"',
    ):
        assert said in ran.err
    assert (ran.status, read()) == (0, FOUR)


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("1 3", "M1 Ana 1-3 Dee"),
        ("dee", "M1 Dee beat Ana"),
        ("dee 3-1", "M1 Ana 1-3 Dee"),
        ("dee, w/o", "M1 Dee beat Ana, walkover"),
        ("both absent", "M1 Ana v Dee, both absent"),
        ("1-1 pens 4-2", "M1 Ana 1-1 Dee, penalties 4-2"),
    ],
)
def test_answers_to_the_score_question(answer, line):
    write(FOUR)
    type_at_prompt("2", "1", answer, "y")
    assert last_line() == f"20:15 {line}"


def test_only_results_that_can_change_freely_are_offered():
    write(FINISHED)
    ran = type_at_prompt("3", "1", "3", "1-3")
    assert ("  M1" in ran.out, "played on: M3" in ran.err, load()["champion"]) == (False, True, "Bo")


def test_it_asks_which_dave_only_when_both_could_be_meant():
    write("Players: Dave, Dave B, Cy, Dee\n")
    assert "could be M1 Dave 3-1 Dee or M2 Dave B 3-1 Cy" in run("do", "night.txt", "dave 3-1").err
    assert ("Which?" in type_at_prompt("dave 3-1", "2").out, last_line()) == (True, "20:15 M2 Dave B 3-1 Cy")
    assert ("Which?" in type_at_prompt("dave 0-3 dee").out, last_line()) == (False, "20:15 M1 Dave 0-3 Dee")


@pytest.mark.parametrize(
    ("answer", "champion", "first_winner"), [("cancel", None, "Dee"), ("k", "Ana", "Dee"), ("3", "Ana", "Ana")]
)
def test_a_late_correction_offers_to_cancel_keep_or_give_up(answer, champion, first_winner):
    write(FINISHED)
    assert "M3 (Ana v Bo)" in type_at_prompt("correct dee 3-1 ana", answer).out
    assert (load()["champion"], load()["M1"]["winner"], load().warnings) == (champion, first_winner, [])


def test_next_writes_the_lots_once():
    write("Seeding: random\n" + FOUR)
    ran = type_at_prompt("2", "next", "next")
    assert ('Type "next"' in ran.err, "waiting for M1" in ran.err, len(load().ready)) == (True, True, 2)


def test_a_draw_by_hand_is_written_when_it_is_whole():
    write("Players: Ana, Bo, Cy, Dee, Eve\n")
    assert run("do", "night.txt", "draw a v bo", "draw c v bye", "draw d v bye", "draw bye v e").status == 0
    assert load().ready == ["Ana v Bo", "Dee v Eve"]


def test_a_result_typed_twice_lands_nowhere_else():
    write("[Singles]\nPlayers: Dave, Dave B, Cy, Dee\n[Doubles]\nPlayers: Dave / Cy, Dee / Bo\n")
    type_at_prompt("use singles", "dave 3-1 dee")
    before = read()
    assert ("already has a result" in type_at_prompt("dave 3-1 dee").err, read()) == (True, before)
    write("Players: Dave, Dave B, Cy, Dee\nDave 3-1 Dee\n")
    assert "Dave has no open match" in run("do", "night.txt", "dave 3-1").err


def test_nothing_is_entered_by_number_while_a_written_draw_has_an_error():
    before = read(write(FOUR + "draw Ana v Bo\ndraw Cy v Dea\nM1 3-1\n"))
    assert (list(load().errors), load()["state"]) == ([3, 4], "preparing")
    assert ("error on line 3" in run("do", "night.txt", "ana 3-1").err, read()) == (True, before)


def test_half_a_draw_is_not_saved_by_a_stray_line():
    write(FOUR)
    assert ("unfinished" in type_at_prompt("draw ana v bo", "drwa cy v dee").err, read()) == (True, FOUR)


def test_next_pairs_a_swiss_round_with_its_bye():
    write("Format: swiss\nPlayers: Ana, Bo, Cy, Dee, Eve\n")
    ran = type_at_prompt("2", "next", "ana ½-½", "2", "2", "bo")
    assert (
        "20:15 pair M1 Ana v Cy, board 1\n20:15 pair M2 Dee v Bo, board 2\n20:15 bye Eve\n" in read(),
        '"next"' in ran.err,
    ) == (
        True,
        True,
    )
    assert (last_line(), ran.out.count('Type "next"')) == ("20:15 M2 Bo beat Dee", 1)


def test_pools_are_written_down_and_a_tie_at_the_cut_asks_for_the_ruling():
    write("Format: pools then knockout\nPlayers: Ana, Bo, Cy\n")
    ran = type_at_prompt("an 1-0 b", "b 1-0 c", "c 1-0 an", "c, an, b", "c 2-0")
    assert ("level at the cut" in ran.out, ran.err, load()["champion"]) == (True, "", "Cy")
    assert [line[6:] for line in read().splitlines() if line[6:].startswith(("Pool", "ruling", "draw"))] == [
        "Pool A: Ana, Bo, Cy",
        "ruling Cy, Ana, Bo",
        "draw Cy v Ana",
    ]


def test_a_heat_is_asked_player_by_player():
    write("Format: heats\nBetter: low\nPlayers: Ana, Bo, Cy\n")
    ran = type_at_prompt("2", "1", "1:02.35", "fast", "59.8", "DNF")
    assert ("not a score" in ran.err, last_line()) == (True, "20:15 M1 Ana 1:02.35, Bo 59.8, Cy dnf")
    type_at_prompt("correct order c, an, b dq")
    assert (last_line(), load()["champion"]) == ("20:15 correct M1 order Cy, Ana, Bo dq", "Cy")


def test_a_correction_that_would_change_who_qualified_can_only_be_kept():
    write("Format: pools then knockout\nPlayers: Ana, Bo, Cy\nAna beat Bo\nAna beat Cy\nBo beat Cy\ndraw Ana v Bo\n")
    assert "who qualified" in type_at_prompt("correct cy beat bo", "keep").out
    assert (load().ready, load().warnings, load()["M1"]["winner"]) == (["Ana v Bo"], [], "Cy")


def test_on_a_terminal_a_latecomers_place_is_shown_before_it_is_taken(monkeypatch):
    write("Players: Ana, Bo, Cy\nBo beat Cy\n")
    monkeypatch.setattr(asking, "at_keyboard", lambda: True)
    monkeypatch.setattr(Prompt, "_keyboard", lambda _: asking.ask_plainly)
    ran = type_at_prompt("add Dee", "n", "add Eve", "y")
    assert "Dee is entered, against Ana" in ran.out.partition("Go ahead?")[0]
    assert load().ready == ["Ana v Eve"]


def test_standings_go_by_the_clock():
    write("Players: Ana, Bo\nDate: 2026-03-13\n19:00 absent Ana, until 20:00\n")
    assert ["absent" in type_at_prompt("standings", now=f"2026-03-13 {at}").out for at in ("19:30", "20:30")] == [
        True,
        False,
    ]


def test_a_result_finds_its_competition_and_the_section_is_written():
    write("[Open]\nPlayers: Ana, Bo\n[Juniors]\nPlayers: Cy, Dee\n")
    type_at_prompt("ana 3-1", "use jun", "M1 0-2")
    assert (load()["champion"], load(competition=1)["champion"], load().errors) == ("Ana", "Dee", {})
