"""`attach` and `detach`, in the file and at the desk."""

import subprocess
import sys
from pathlib import Path

import pytest

from gammon_records import DAY, MAT, between, put
from helpers import attempt, load, play, read, run, type_at_prompt, write


def files_of(played):
    return [match["file"] for match in played["matches"]]


def checked(*lines, record=MAT, top=DAY):
    put("r.mat", record)
    ran = run("check", write(top + "\n".join(lines) + "\n"))
    assert ran.status == 0
    return ran.err


def test_replay_keeps_the_latest_link_and_opens_no_file():
    played = play(DAY, "attach M1: old.mat\nAna 1-3 Bo\nattach M1: matches\\r 7-3.mat\nattach M2: b.xg\ndetach M2")
    assert (files_of(played), played.warnings) == (["matches/r 7-3.mat", None, None], [])


def test_a_link_outlasts_a_correction_and_a_rename_but_not_other_players_in_the_seats():
    lines = "Ana 1-3 Bo\nCy 3-0 Dee\nattach M1: a.mat\nattach M3: c.mat\nedit Bo: Bob"
    assert files_of(play(DAY, lines)) == ["a.mat", None, "c.mat"]
    assert files_of(play(DAY, lines, "correct Ana 3-1 Bob")) == ["a.mat", None, None]


@pytest.mark.parametrize("kind", ["double elimination", "round robin", "swiss", "lives", "ladder"])
def test_a_match_of_any_format_takes_a_record(kind):
    played = play(f"Format: {kind}\nPlayers: Ana, Bo\nAna 1-3 Bo\nattach Bo v Ana: r.mat")
    assert played["M1"]["file"] == "r.mat"


def test_names_that_begin_like_these_entries_are_still_names():
    played = play("Attach M3: Rovers\nDetach M3\nAttach M3: Rovers 3-1 Detach M3")
    assert (played["champion"], files_of(played)) == ("Attach M3: Rovers", [None])


def test_records_and_figures_may_follow_the_close():
    played = play("Stats: PR mean low", DAY, "Ana 1-3 Bo\nclose\nattach M1: a.mat\nstat M1 Ana: PR 4")
    assert (played["state"], played["M1"]["file"], played["stats"][0]["rows"][0]["value"]) == ("closed", "a.mat", 4)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("attach M1: ../r.mat", "must lie in the results file's folder"),
        ("attach M1: a/../../r.mat", "must lie in"),
        ("attach M1: /home/r.mat", "must lie in"),
        ("attach M1: C:\\r.mat", "must lie in"),
        ("attach M1:", "needs a match, a colon and a file"),
        ("attach M9: r.mat", "There is no match M9"),
        ("attach M3: r.mat", "not between two known sides"),
        ("attach M1: r.mat; Cy=x", "Cy did not play in M1"),
        ("attach M1: r.mat; charlot1", "does not say who is who"),
        ("attach M1: r.mat; Ana=x; Bo=x", "twice"),
    ],
)
def test_a_bad_line_says_why(line, said):
    assert said in attempt(DAY, line).error


@pytest.mark.parametrize("result", ["Ana 1-3 Bo", "Bo 5-1 Ana", "Bo beat Ana"])
def test_a_record_that_agrees_brings_no_warning(result):
    assert checked(result, "attach M1: r.mat") == ""


@pytest.mark.parametrize(
    ("result", "record", "said"),
    [
        ("Ana 3-1 Bo", MAT, "r.mat has Ana 1-3 Bo, but the result of M1 is Ana 3-1 Bo."),
        ("Ana 2-3 Bo", MAT, "r.mat has Ana 1-3 Bo, but the result of M1 is Ana 2-3 Bo."),
        ("Ana 1-3 Bo", MAT.replace("3 point", "4 point"), "r.mat is a match to 4, but M1 is to 3."),
        ("Ana 1-3 Bo", MAT.replace("3 point", "0 point"), "records money games"),
        ("Ana 1-3 Bo", MAT[: MAT.index(" Game 2")], "r.mat is unfinished, and stops at Ana 1-0 Bo, but the result"),
        ("Ana 1-3 Bo", between("x", "y"), "attach M1: r.mat; Ana=x"),
        ("Ana 1-3 Bo", between("Ana", "Cy"), "r.mat is between Ana and Cy, but M1 is Ana v Bo."),
        ("Ana 1-3 Bo", "Dear Bo", "not a record"),
    ],
    ids=range(8),
)
def test_the_directors_word_stands_and_check_gives_both(result, record, said):
    assert said in checked(result, "attach M1: r.mat", record=record)
    assert load()["M1"]["scores"] == [int(points) for points in result.split()[1].split("-")]


def test_the_line_says_who_is_who():
    assert checked("Ana 1-3 Bo", "attach M1: r.mat; Ana=y", record=between("y", "x")) == ""
    assert "has Ana 3-1 Bo" in checked("Ana 1-3 Bo", "attach M1: r.mat; Ana=x", record=between("y", "x"))
    assert 'no player "z"' in checked("Ana 1-3 Bo", "attach M1: r.mat; Bo=z", record=between("y", "x"))


def test_a_missing_file_and_one_that_is_attached_twice_are_warnings():
    assert "There is no file gone.mat" in checked("attach M1: gone.mat")
    assert "r.mat is attached to another match too" in checked("attach M1: r.mat", "attach M2: r.mat")


def test_the_desk_warns_whichever_comes_second_and_detach_leaves_the_file():
    write(DAY), put("r.mat")
    assert "r.mat has Ana 1-3 Bo" in run("do", "night.txt", "attach M1: r.mat", "ana 3-1 bo").err
    assert "r.mat has Ana 1-3 Bo" in run("do", "night.txt", "detach M1", f"attach m1 {Path('r.mat').resolve()}").err
    assert read().endswith("\ndetach M1\nattach M1: r.mat\n")
    assert run("do", "night.txt", "undo", "cy 3-0 dee").err == ""
    assert "M1 has no record attached" in run("do", "night.txt", "detach M1").err
    assert (load()["M1"]["file"], Path("r.mat").read_text()) == (None, MAT)


def test_a_correction_that_contradicts_the_record_is_warned_of():
    write(f"{DAY}Ana 1-3 Bo\nattach M1: r.mat\n"), put("r.mat")
    assert "r.mat has Ana 1-3 Bo" in type_at_prompt("correct ana 2-3 bo", "y").err


def test_a_folder_offers_only_files_in_which_both_names_fit_and_attaches_only_what_is_accepted():
    write(
        DAY.replace("Players: Ana, Cy, Dee, Bo", "Players:\nAna Berg\nCy\nDee; alias=dee77\nBo")
        + "Ana 1-3 Bo\nCy 3-0 Dee\n"
    )
    put("matches/a #1;  x.txt", between("Berg, Ana", "bo")), put("matches/b.mat", between("Cy", "dee77"))
    put("matches/half.mat", between("Bo", "charlot1")), put("matches/notes.txt", "Bring the clocks")
    assert "attach M2: matches/b.mat" in run("do", "night.txt", "attach matches").out
    assert files_of(load()) == [None] * 3
    ran = type_at_prompt("attach matches", "y", "n")
    assert "has Cy 1-3 Dee, but the result of M2 is Cy 3-0 Dee. Attach it all the same?" in ran.out
    assert ("M3:" in ran.out, files_of(load())) == (False, ["matches/a #1; x.txt", None, None])
    assert run("check", "night.txt").err == ""


def test_a_rematch_is_told_apart_by_its_score():
    write("Format: round robin\nLegs: 2\nPlayers: Ana, Bo\nM1 Ana 3-0 Bo\nM2 Ana 1-3 Bo\n"), put("r.mat")
    assert "attach M2: r.mat" in run("do", "night.txt", "attach r.mat").out


def test_no_record_reaches_the_pages():
    write(f"{DAY}Ana 1-3 Bo\nattach M1: secret.mat; Ana=handle77\n"), put("secret.mat")
    assert run("build", "night.txt").status == 0
    pages = [each.read_bytes() for each in Path("output").rglob("*") if each.is_file()]
    assert [word for word in (b"secret", b"handle77", b"point match") if any(word in page for page in pages)] == []


def test_other_sports_import_none_of_it():
    write(DAY)
    commands = [
        ["do", "night.txt", "ana 3-1 bo"],
        ["check", "night.txt"],
        ["list", "."],
        ["review", "Ana", "night.txt"],
    ]
    script = f"""
import contextlib, sys
from drawsheet.terminal.commands import commands
for each in {commands}:
    with contextlib.suppress(SystemExit):
        commands(each)
print([name for name in sys.modules if "backgammon" in name or name.startswith(("gv", "bgsage"))])"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert ("Verdict" in printed, printed.splitlines()[-1]) == (True, "[]")
