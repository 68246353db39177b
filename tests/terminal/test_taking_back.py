from helpers import load, read, run, type_at_prompt, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"


def test_undo_takes_back_a_whole_action_by_appending_and_says_what_it_was():
    write(FOUR)
    type_at_prompt("M1 3-1", "M2 3-1")
    before = read()
    ran = type_at_prompt("undo", "undo", "undo")
    assert [line for line in ran.out.splitlines() if "Undone" in line] == [
        "Undone: M2 Bo 3-1 Cy",
        "Undone: the draw",
        "Undone: M1 Ana 3-1 Dee",
    ]
    assert ("nothing to undo" in ran.err, read().startswith(before), load()["state"]) == (True, True, "preparing")


def test_undo_takes_back_a_correction_with_its_cancels():
    write(FOUR + "M1 3-1\nM2 3-1\nM3 3-1\n")
    type_at_prompt("correct M1 1-3", "cancel", "undo")
    assert (load()["champion"], load()["M1"]["winner"]) == ("Ana", "Ana")


def test_lines_wiped_out_by_an_older_copy_are_named_and_restored_with_their_times():
    write(FOUR)
    type_at_prompt("M1 3-1", "Message: Hello", "M2 0-3", now="2026-03-13 19:00")
    write("Title: Edited\n" + FOUR)
    ran = type_at_prompt("restore", now="2026-03-14 09:00")
    assert "19:00 M2 Bo 0-3 Cy" in ran.err
    assert (load().ready, load().event["title"], load().event["date"]) == (["Ana v Cy"], "Edited", "2026-03-13")
    assert type_at_prompt().err == ""


def test_restore_still_works_after_a_new_result_wrote_the_draw_again():
    write(FOUR)
    type_at_prompt("M1 3-1", now="2026-03-13 19:00")
    write(FOUR)
    type_at_prompt("M2 3-1", "restore")
    assert (load().ready, load().errors, type_at_prompt().err) == (["Ana v Bo"], {}, "")


def test_restore_no_lets_them_go_for_good():
    write(FOUR)
    type_at_prompt("M1 3-1")
    write(FOUR)
    type_at_prompt("restore no")
    assert (type_at_prompt().err, read()) == ("", FOUR)


def test_a_line_that_no_longer_fits_is_not_restored():
    write(FOUR)
    type_at_prompt("M1 3-1")
    write(FOUR + "Dee beat Ana\n")
    ran = run("do", "night.txt", "restore")
    assert (ran.status, "already has a result" in ran.err, read()) == (1, True, FOUR + "Dee beat Ana\n")


def test_a_line_mended_in_an_editor_has_not_vanished():
    write(FOUR)
    type_at_prompt("M1 3-1")
    write(read().replace("3-1", "3-2").replace("Dee", "Deirdre"))
    assert type_at_prompt().err == ""


def test_a_new_file_of_the_same_name_starts_clean():
    path = write(FOUR)
    type_at_prompt("M1 3-1")
    path.unlink()
    assert type_at_prompt("Eve", "Fay", "").err == ""


def test_names_wiped_out_by_an_older_copy_are_restored_but_one_struck_from_the_middle_is_not_missed():
    run("new", "night.txt")
    starter = read()
    type_at_prompt("Ana", "Bo", "Cy", "")
    write(starter)
    type_at_prompt("restore")
    assert load().players == ["Ana", "Bo", "Cy"]
    write(read().replace("\nBo\n", "\n"))
    assert type_at_prompt().err == ""


def test_a_lost_correction_is_not_applied_to_a_newer_result():
    write(FOUR)
    type_at_prompt("M2 3-1", "correct M2 1-3", now="2026-03-13 19:00")
    write(FOUR)
    type_at_prompt("M2 3-2", "restore")
    assert load()["M2"]["scores"] == [3, 2]


def test_undo_after_a_date_leaves_the_result_before_it_alone():
    write(FOUR)
    assert "date cannot be undone" in type_at_prompt("M1 3-1", "Date: 2026-03-14", "undo").err
    assert load()["M1"]["winner"] == "Ana"


TWO = "[Singles]\nAna\nBo\nCy\n[Doubles]\nDee / Eve\nFay / Gus\n"


def test_undo_takes_back_the_last_action_whatever_its_competition():
    write(TWO)
    ran = type_at_prompt("bo 3-1 cy", "dee 3-0", "ana 3-2 bo", "use doubles", "undo", "undo")
    assert [line for line in ran.out.splitlines() if "Undone" in line and "the draw" not in line] == [
        "Undone: [Singles] M3 Ana 3-2 Bo",
        "Undone: [Doubles] M1 Dee / Eve 3-0 Fay / Gus",
    ]
    assert "[Singles]" in run("do", "night.txt", "-c", "doubles", "undo M2 Bo 3-1 Cy").out


def test_a_desk_for_one_competition_leaves_the_others_alone():
    write(TWO)
    type_at_prompt("bo 3-1 cy", "dee 3-0")
    assert "Undone: [Singles] M2" in run("do", "night.txt", "-c", "singles", "undo").out
