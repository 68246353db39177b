from pathlib import Path

import pytest

from chess_events import read_by_gacrux, report_of
from drawsheet.club.trf.event import import_report
from helpers import load, play, run, write

REPORT = """\
012 Spring #2 Open
022 Köln
032 GER
042 2026/03/06
052 2026/03/13
062 5
072 4
092 Individual: Swiss-System
102 IA Tom Hale
132                                                                                        26/03/06  26/03/13
142 3
152 W
182 Drawsheet
192 FIDE_DUTCH
202 DE,BH/C1,SB
001    1 w WM Ruiz, Ana                         2100 ESP     2200123 1990/05/01  1.5    2     3 w 1     2 b =
001    2 m    Bo Aberg                          1900 SWE                         1.5    1     4 b +     1 w =
001    3      Cy                                1800                             1.0    4     1 b 0     5 w W
001    4      Dee                               1700                             0.5    5     2 w -  0000 - H
001    5      Eve                                                                1.0    3  0000 - U     3 b L
### Player 2 is spelt "Bo \\u00c5berg".
"""


def read_in(report):
    Path("in.trf").write_bytes(report.encode())
    return run("new", "night.txt", "--from", "in.trf")


def without_ranks(report):
    return [line[:84] + line[89:] if line.startswith("001") else line for line in report.splitlines()]


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_a_report_goes_in_and_out(end):
    assert read_in(REPORT.replace("\n", end)).status == 0
    assert (load().event["problems"], load().event["title"], load()["M2"]["winner"]) == (
        [],
        "Spring #2 Open",
        "Bo Åberg",
    )
    out = run("export", "night.txt", "--trf").out
    assert without_ranks(out) == without_ranks(REPORT)
    assert [float(each["gamePoints"]) for each in read_by_gacrux(out)["competitors"]] == [1.5, 1.5, 1, 0.5, 1]


def test_other_points_a_postponed_game_and_a_booked_bye_come_back():
    report = report_of(
        "Format: swiss\nRules: FIDE\nRounds: 4\nPoints: 3, 1, 0\nPlayers: Ana, Bo, Cy, Dee\nAna 1-0 Cy\n"
        "pair Dee v Bo\npostpone M2\nBo ½-½ Ana\nCy 0-1 Dee\nbye Cy, 1, round 4\n"
    )
    assert [float(each["gamePoints"]) for each in read_by_gacrux(report)["competitors"]] == [4, 1, 0, 3]
    again = play(import_report(report).text)
    assert (again.ready, len(again["proposals"])) == (["Dee v Bo"], 2)
    assert without_ranks(report_of(import_report(report).text)) == without_ranks(report)


@pytest.mark.parametrize("code", ["Z", "*", " "])
def test_lichess_lines_and_an_unfinished_last_round(code):
    report = REPORT.replace("142 3\n152 W", "XXR 7\nXXC white1").replace("1.5 ", "1.0 ").replace(" =", f" {code}")
    assert read_in(report).status == 0
    assert (load().ready, "Rounds: 7" in Path("night.txt").read_text("utf-8")) == (["Bo Åberg v Ruiz, Ana"], True)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("1 b 0", "1 b 1", 16, "does not agree"),
        ("1 b 0", "1 w 0", 16, "does not agree"),
        ("3 w 1", "9 w 1", 16, "not another player"),
        ("0000 - H", "0000 - Q", 19, "Round 2"),
        (" 0.5 ", " 2.5 ", 19, "add up to 0.5"),
        ("1800", "18OO", 18, "rating"),
        ("Dee ", "Dee", 19, "out of line"),
        ("Dee", "Cy ", 19, "also on line 18"),
        ("001    5", "001    4", 20, "also on line 19"),
        ("142 3", "142 1", 16, "only 1"),
        ("062 5", "062 6", 6, "counts 6"),
        ("152 W", "013 Rooks", 12, "teams"),
        ("152 W", "162 lots", 12, "cannot be read"),
    ],
)
def test_a_bad_report_is_refused_by_line(old, new, line, words):
    ran = read_in(REPORT.replace(old, new))
    assert (ran.status, Path("night.txt").exists()) == (1, False)
    assert f"line {line}:" in ran.err
    assert words in " ".join(ran.err.split())


def test_an_existing_file_is_left_alone():
    write("Players: Ana, Bo\n")
    assert (read_in(REPORT).status, load().players) == (1, ["Ana", "Bo"])


def test_a_round_robin_is_reported_and_an_adjustment_is_noted():
    report = report_of("Format: round robin\nPlayers: Ana, Bo, Cy\nAna 1-0 Bo\nAna 1-0 Cy\nBo ½-½ Cy\nadjust Ana, -1\n")
    assert [float(each["gamePoints"]) for each in read_by_gacrux(report)["competitors"]] == [2, 0.5, 0.5]
    assert "### Player 1 has 1 points" in report


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Players: Ana, Bo", "no Swiss"),
        ("Format: swiss\nPlayers:\nAna; fed=Spain\nBo", "at most 3"),
        ("Format: swiss\nPlayers: Ana, Bo\nResults:\nAna 1-0 Zed", "line 4"),
        ("Format: swiss\n[A]\nPlayers: Ana, Bo\n[B]\nPlayers: Cy, Dee", "with -c"),
    ],
)
def test_what_cannot_be_reported_is_refused(text, words):
    ran = run("export", write(text), "--trf")
    assert (ran.status, ran.out, words in ran.err) == (1, "", True)


def test_a_control_character_beside_a_starting_number_is_a_blank():
    assert read_in(REPORT.replace("001    1", "001 \x1c  1")).status == 0
