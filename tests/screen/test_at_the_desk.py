"""The real desk in a pseudo-terminal: keys, the mouse, and what is on the screen."""

import os
import re
from contextlib import contextmanager

import pytest
from wcwidth import wcswidth

from drawsheet.desk.starting.presets import starter
from helpers import NOW, load, read, run, sweep, write
from made_up import evening
from screen.halls import NIGHT, championships
from screen.window import DOWN, ENTER, ESCAPE, F1, F2, F3, F4, F5, F6, LEFT, PAGE_DOWN, RIGHT, UP, window

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")


@pytest.fixture(params=sweep([(80, 24)], [(80, 24), (120, 40)]), ids=lambda size: "{}x{}".format(*size))
def desk_on(request):
    @contextmanager
    def opened(text):
        write(text)
        with window("--now", NOW, "enter", "night.txt", size=request.param) as desk:
            desk.sees("Standings", "F6 is help")
            yield desk

    return opened


def test_it_shows_the_room_and_says_what_enter_will_do_before_it_writes(desk_on):
    with desk_on(NIGHT) as desk:
        desk.sees("Club night", "20:15", "0 of 7 played", "slow 45 min", "Eve Raman", "10 min", "no free table")
        before = read()
        desk.press("t2 1-3")
        desk.sees("Enter saves: M2 Eve Raman beats Dee Tanaka 3-1")
        assert read() == before
        desk.press(ENTER)
        desk.sees("Saved. M2: Eve Raman beat Dee Tanaka 3-1", "undo takes it back", "2 free", "go 1", "1 of 7 played")
        desk.press("zed 3-1 ana")
        desk.sees('Not yet: No player is called "zed".')
        desk.press(ESCAPE)
        desk.until(lambda: not desk.line)
        desk.press("undo")
        desk.sees("Enter takes back: M2")
        desk.press(ENTER)
        desk.sees("Undone:", "0 of 7 played")
        desk.press("ee\x7f\x7fhal d\t")
        desk.until(lambda: desk.line == "Hal Dubois")
        desk.press("\x15", UP)
        desk.until(lambda: desk.line == "undo")


def test_a_result_in_two_clicks_a_start_in_one_and_a_correction_from_the_done_list(desk_on):
    with desk_on(NIGHT) as desk:
        desk.click("Dee Tanaka")
        desk.sees("Who won?", "Walkover", "Retired", "Move", "Cancel start", but_not=["[ Draw ]"])
        desk.click("Eve Raman")
        desk.sees("Saved. M2: Eve Raman beat Dee Tanaka")
        desk.click("go 1  ")
        desk.sees("started on table 2: Cy Okafor v Flo Weber", but_not=["2 free"])
        desk.click("20:15 E")
        desk.sees("To correct it")
        desk.press("3-2", LEFT)
        desk.sees("Enter saves: M2 corrected: Dee Tanaka beat Eve Raman 3-2")
        desk.press(ENTER)
        desk.sees("Saved. M2 corrected")
    assert (load()["M2"]["winner"], load()["M2"]["scores"]) == ("Dee Tanaka", [3, 2])


def test_a_double_click_picks_no_winner_and_starts_one_match(desk_on):
    with desk_on(NIGHT) as desk:
        desk.click("Eve Raman", times=2)
        desk.sees("Who won?")
        desk.enter("Tables: 5", "y", "cancel M1")
        desk.sees("go 2")
        desk.click("go 1  ", times=2)
        desk.enter("note over")
        desk.sees("Note: over")
    assert sorted(match["state"] for match in load()["matches"][:4]) == ["playing", "playing", "playing", "ready"]


def test_a_card_by_keys_takes_the_score_either_way_round_and_a_retirement(desk_on):
    with desk_on(NIGHT) as desk:
        desk.enter("t2")
        desk.press("1-3", RIGHT, ENTER)
        desk.sees("Saved. M2: Eve Raman beat Dee Tanaka 3-1")
        desk.enter("t1")
        desk.sees("M1 · Quarter-final")
        desk.press("3-0", RIGHT, ENTER)
        desk.sees("Saved. M1: Hal Dubois beat Ana Roy 3-0")
        desk.enter("t3")
        desk.sees("Who won?")
        desk.press(DOWN, RIGHT, ENTER)
        desk.sees("when the other retired")
        desk.press(LEFT, ENTER)
        desk.sees("Bo Lind beat Gus Haddad, retired")


def test_a_move_and_a_walkover_by_mouse_keep_the_half_typed_line(desk_on):
    with desk_on(NIGHT) as desk:
        desk.click("Ana Roy")
        desk.click("Move")
        desk.sees("Click the table")
        desk.click("Gus Haddad")
        desk.sees("M1 moved to table 3")
        desk.press("note the n")
        desk.click("Dee Tanaka")
        desk.click("Walkover")
        desk.sees("Who gets the walkover?")
        desk.click("Eve Raman")
        desk.sees("Go ahead?", "Kept for afterwards: note the n")
        desk.click("[ Yes ]")
        desk.sees("Saved. M2: Eve Raman beat Dee Tanaka, walkover", "> note the n")


def test_a_result_typed_at_a_question_loses_neither_line(desk_on):
    with desk_on(NIGHT) as desk:
        desk.enter("withdraw cy", "t2 3-1")
        desk.sees("> withdraw cy", "Answer y or n first.", "Go ahead?")
        desk.enter("y")
        desk.sees("Cy Okafor withdraws", "Enter saves: M2 Dee Tanaka beats Eve Raman 3-1")
        desk.press(ENTER)
        desk.sees("Saved. M2")
        desk.enter("withdraw ana")
        desk.sees("Go ahead?")
        desk.press(ESCAPE)
        desk.sees("Cancelled.")
        desk.enter("2", "1", "3-2")
        desk.sees("Saved. M1: Ana Roy beat Hal Dubois 3-2")
    assert "withdraw Ana" not in read()


def test_tabs_by_key_click_and_word_with_search_and_an_absence(desk_on):
    with desk_on(NIGHT) as desk:
        for key, words in ((F2, "Quarter-finals"), (F3, "Places"), (F5, "M1 started on table 1"), (F6, "To type")):
            desk.press(key)
            desk.sees(words, "3 of 3 tables busy")
        desk.enter("show")
        desk.sees("on table 2")
        desk.click("Room")
        desk.sees("Next", "Done")
        desk.press("/t3")
        desk.sees('Found for "t3"', "Gus Haddad", but_not=["Ana Roy"])
        desk.press("\x15")
        desk.enter("find web")
        desk.sees('Found for "web"', "Flo Weber")
        desk.press(F4)
        desk.sees("8 players")
        desk.click("Cy Okafor")
        desk.click("[ Absent ]")
        desk.sees("Saved. Cy Okafor is absent")
        desk.press(F1)
        desk.sees("Next", "Okafor is absent")


def test_the_draw_opens_at_the_round_being_played_and_scrolls(desk_on):
    with desk_on(evening(64, 32)) as desk:
        desk.press(F2)
        desk.sees("Round of 32", "M33", "ready", but_not=["Round of 64"])
        desk.wheel_down("M33", 30)
        desk.sees("M63", "PgUp", but_not=["PgDn"])


def test_a_paste_waits_for_enter_asks_its_questions_and_hides_no_refusal(desk_on):
    with desk_on(NIGHT) as desk:
        before = read()
        desk.paste("t1 3-0\r\nzed won\r\n\r\nwithdraw cy\r\nt2 3-1\r\nt3 0-3\r\n")
        desk.sees("Enter takes these 5 lines")
        assert read() == before
        desk.press(ENTER)
        desk.sees("> withdraw cy", "Go ahead?")
        desk.enter("y")
        desk.sees("4 lines taken. 1 refused:", "zed won:", "Saved. M3: Gus Haddad beat Bo Lind")
    assert [load()[each]["state"] for each in ("M1", "M2", "M3", "M4")] == ["done"] * 4


def test_forty_tables_and_three_competitions(desk_on):
    with desk_on(championships()) as desk:
        desk.click("go all 40")
        desk.click("[ Yes ]")
        desk.sees("Saved. 40 matches started.", but_not=["go 1"])
        desk.press(PAGE_DOWN * 3)
        last = load(competition=2)["M8"]
        assert last["table"] == 40
        desk.sees("40 V")
        desk.enter("use Under 15")
        desk.sees("Now in Under 15")
        desk.click("40 V")
        desk.sees("M8 · Veterans")
        desk.click(last["players"][1])
        desk.sees("Saved. [Veterans] M8", "40 free")
    assert (load(competition=2)["M8"]["winner"], load(competition=1)["M8"]["winner"]) == (last["players"][1], None)


def test_a_heat_is_placed_by_clicking_its_names_in_order(desk_on):
    write("Format: heats\nPlayers: Ana, Bo, Cy\n")
    run("do", "night.txt", "next")
    with desk_on(read()) as desk:
        desk.enter("M1")
        desk.sees("In which order?")
        for name, then in (("Cy", "1. Cy"), ("Ana", "2. Ana"), ("Bo", "Saved.")):
            desk.click(name)
            desk.sees(then)
    assert "M1 order Cy, Ana, Bo" in read()


@pytest.mark.parametrize(
    ("points", "asked", "clicked"),
    [("Place points: 5, 3, 2, 1", "In which order?", "Cy Ana Dee Bo"), ("Points: win 5, draw 1", "Who won?", "Cy")],
    ids=["places", "a winner alone"],
)
def test_a_table_of_a_board_game_is_won_by_clicking_as_many_names_as_earn_points(desk_on, points, asked, clicked):
    write(re.sub("Place points: .*", points, starter("board-games")) + "Ana\nBo\nCy\nDee\n")
    run("do", "night.txt", "next")
    with desk_on(read()) as desk:
        desk.enter("M1")
        desk.sees(asked)
        for name in clicked.split():
            desk.click(name)
            desk.until(lambda name=name: f". {name}" in desk.text or "Saved." in desk.text)
        desk.sees("Saved. M1")
    first = load()["tables"][0]["rows"][0]
    assert (load()["M1"]["winner"], first["name"], first["points"]) == ("Cy", "Cy", 5)


def test_names_stay_text_and_wide_ones_keep_the_columns_in_line(desk_on):
    players = "Players:\n山田 太郎\nZoe\u0308 Li\n王小明\n<b>Bo</b>\nDee\nEve\nFlo\nGus\n"
    with desk_on(
        f"Tables: 4\n{players}Results:\nstart M1\nstart M2\nstart M3\nstart M4\nAna \x1b]0;x\x07 beat \x1b[2J"
    ) as desk:
        desk.sees("山田 太郎", "<b>Bo</b>", "Zoë Li")
        names, others = (desk.rows[desk.place_of(each)[1]] for each in ("山田", "Gus"))
        bars = [[wcswidth(row[:at]) for at, each in enumerate(row) if each == "│"] for row in (names, others)]
        assert bars[0] == bars[1] != []
        desk.click("王小明")
        desk.sees("Who won?")
        desk.enter("problems")
        desk.sees("Needs attention")
        desk.paste("note \x1b]0;x\x07\u202e")
        desk.sees("> note \\x1b]0;x\\x07\\u202e")
        assert (b"\x1b]0;x" in desk.received, "\u202e".encode() in desk.received) == (False, False)
