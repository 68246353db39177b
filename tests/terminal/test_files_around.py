"""Encodings, copies, the spare copy and the pairing sheet: what lies around a results file."""

import io
import sys
from pathlib import Path

import pytest

from drawsheet.terminal import console
from helpers import load, run, write

NAMES = "Ana\nBo\nCy\nDee\n"
NEXT_WEEK = "2026-03-20 19:00"


@pytest.mark.parametrize(
    "command",
    [("check",), ("enter",), ("run",), ("do", "note hi"), ("players",), ("new", "other.txt", "--players")],
)
def test_a_file_read_as_windows_1252_gets_one_note_and_has_no_problem(command):
    Path("night.txt").write_bytes("Players:\nAna\nTomáš Černý\n".encode("cp1250"))
    ran = run(*command, "night.txt") if command[0] == "new" else run(command[0], "night.txt", *command[1:])
    assert (ran.status, ran.err.count("Windows-1252"), '"Tomáš Èerný"' in ran.err, "UTF-8" in ran.err) == (
        0,
        1,
        True,
        True,
    )
    assert load().event["problems"] == []


def test_utf_8_gets_no_note():
    write("Zoé\nBo\n")
    assert run("check", "night.txt").err == ""


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
def test_appending_to_utf_32_keeps_the_byte_order(encoding):
    Path("night.txt").write_bytes("\ufeffZoé\nBo\n".encode(encoding))
    run("do", "night.txt", "bo beat zoé")
    assert (load()["champion"], Path("night.txt").read_bytes().decode(encoding).count("\ufeff")) == ("Bo", 1)


@pytest.mark.parametrize("data", [b"Ana\nBo\n\x00\x02\n", b"Zo\xe9\nBo\n\x00\x02\n"])
def test_a_line_of_control_characters_is_the_only_error(data):
    Path("night.txt").write_bytes(data)
    assert (list(load().errors), len(load().players)) == ([3], 2)


@pytest.mark.parametrize(("other", "is_told"), [("Date: 2026-03-13", True), ("Date: 2026-03-20", False)])
def test_the_season_warns_of_two_files_with_one_title_date_and_field(other, is_told):
    write("Title: Cup\nDate: 2026-03-13\nAna\nBo\nAna 3-1 Bo\nclose\n")
    write(f"Title: Cup\n{other}\nBo\nAna\nAna 3-2 Bo\nclose\n", "night (conflicted copy).txt")
    ran = run("season", ".")
    assert (ran.status, "same title, date and players" in ran.err) == (0, is_told)


@pytest.mark.parametrize("first", ["", "Date: 2026-03-13\n"])
def test_a_file_reused_with_a_new_date_is_not_offered_last_week_s_lines(first):
    write(first)
    run("enter", "night.txt", keys=[*NAMES.split(), "", "ana 3-1 dee"])
    write("Date: 2026-03-20\nAna\nBo\nEve\nDee\n")
    assert "vanished" not in run("enter", "night.txt", now=NEXT_WEEK).err
    assert "nothing to restore" in run("do", "night.txt", "restore", now=NEXT_WEEK).err
    run("do", "night.txt", "bo 3-0 eve", now=NEXT_WEEK)
    write("Date: 2026-03-20\nAna\nBo\nEve\nDee\n")
    run("do", "night.txt", "restore", now=NEXT_WEEK)
    assert [match["winner"] for match in load()["matches"]] == [None, "Bo", None]


@pytest.mark.parametrize("day", ["2026-03-20", "2026-03-27"])
def test_what_is_typed_days_ahead_stays_protected_even_if_the_event_is_put_off(day):
    write("Date: 2026-03-20\n")
    run("enter", "night.txt", keys=NAMES.split())
    write(f"Date: {day}\n")
    run("do", "night.txt", "restore", now=NEXT_WEEK)
    assert load().players == NAMES.split()


@pytest.mark.parametrize("command", ["build", "run"])
@pytest.mark.parametrize(
    ("before", "after", "stays"),
    [
        (NAMES, NAMES + "Eve\n", True),
        (NAMES, NAMES + "Results:\nDate: 2026-03-14\n10:00 Ana 3-1 Dee\n", True),
        (NAMES, "Date: 2026-03-20\n" + NAMES, False),
        (NAMES, "Eve\nFay\nGus\nAna\n", False),
        ("Date: 2026-03-13\n" + NAMES, "Date: 2026-03-14\n" + NAMES, False),
        ("Title: Cup\n" + NAMES, "Title: Plate\n" + NAMES, False),
    ],
)
def test_only_the_event_s_own_sheet_survives_a_rebuild(command, before, after, stays):
    write(before)
    run("sheet", "night.txt")
    write(after)
    run(command, "night.txt")
    assert Path("output/sheet.html").exists() == stays


def test_somebody_s_own_sheet_is_left_alone():
    write(NAMES), Path("output").mkdir(), write("mine", "output/sheet.html")
    assert (run("build", "night.txt").status, Path("output/sheet.html").exists()) == (0, True)


def test_on_windows_redirected_output_is_utf_8(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="")
    with monkeypatch.context() as patch:
        patch.delenv("PYTHONIOENCODING", raising=False)
        for name, value in (("platform", "win32"), ("stdout", stream), ("stderr", stream)):
            patch.setattr(sys, name, value)
        console.prepare()
        console.say("Łukasz")
    assert stream.buffer.getvalue() == "Łukasz\n".encode()


def test_a_page_that_another_program_holds_gets_that_remedy(monkeypatch):
    def held(*_):
        raise PermissionError(13, "Access is denied")

    write(NAMES)
    monkeypatch.setattr(Path, "replace", held)
    told = run("build", "night.txt").err
    assert ("virus scanner" in told, "disk" in told) == (True, False)
