"""What counts as a private detail, and what the file, the desk and the importers do with one."""

from pathlib import Path

import pytest

from drawsheet.model import private
from helpers import load, play, read, run, write


@pytest.mark.parametrize(
    "text",
    [
        "Schalke 04", "TSV 1860", "1. FC 04 1904", "Class of 2025/2026", "Team 1 2025-2026", "U12 2025/26", "007",
        "1400-1599", "800-1200", "1850 / 1700", "1712.666667", "Ana 2100 1950", "P@t", "Darts@Crown", "May 2012",
        "3-2-1 Go", "Team 01 / Team 02", "Marta 12 2012", "xX1234567Xx",
    ],
)  # fmt: skip
def test_the_numbers_and_signs_in_real_names_are_not_private(text):
    assert (private.kinds_in(text), private.without_details(text)) == ([], text)


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        (private.EMAIL, ["(ana@example.com)", "<a.b+c@mail.example.co.uk>", "ana(at)example.com", "ana@gmail"]),
        (private.EMAIL, ["- E-mail: zoë@müller.de", "ana＠example.com", "ana @ example.com"]),
        (private.PHONE, ["07700 900123", "+44 (0)7700 900123", "(617) 555-0148", "Tel. 555-0148", "0171 / 2345678"]),
        (private.PHONE, ["06.12.34.56.78", "612 34 56 78", "20 12 34 56", "9123 4567", "07700\u00a0900123"]),
        (private.BIRTHDAY, ["2012-05-12", "12/05/12", "12. 5. 2012", "born 12 May 2012", "May 12th, 2012"]),
        (private.BIRTHDAY, ["12-May-12", "12 de mayo de 2012", "12. März 2012", "2012-05-12 00:00:00"]),
    ],
)
def test_a_detail_goes_with_its_brackets_and_its_label(kind, texts):
    for text in texts:
        assert (private.kinds_in(f"Ana {text}"), private.without_details(f"Ana {text}")) == ([kind], "Ana")


def test_a_file_opens_with_a_warning_and_without_the_details():
    played = play("Ana Berg\tana@example.com\t1500\nBo Li; Hilltop, 07700 900123; 1400\nResults:\nAna 3-1 Bo")
    assert [(each["club"], each["rating"]) for each in played["players"]] == [(None, 1500), ("Hilltop", 1400)]
    assert [each.partition(", which")[0] for each in played.warnings] == [
        "Ana Berg is entered with what looks like an e-mail address",
        "Bo Li is entered with what looks like a phone number",
    ]
    assert played["champion"] == "Ana Berg"


def test_a_chess_player_keeps_an_id_and_a_birthday_for_the_report():
    write("Format: swiss\nRules: FIDE\nPlayers:\nAna; id=343422001; born=1994-05-01\nBo\n")
    run("do", "night.txt", "next", "M1 1-0")
    assert (load().warnings, "343422001 1994/05/01" in run("export", "night.txt", "--trf").out) == ([], True)


def test_each_line_still_means_whom_it_did_and_the_desk_goes_by_the_names_shown():
    write("Players:\nCy 07700 900456\nCy\ndee@example.com\nEve 07700 900457\nResults:\nCy 3-1 dee@example.com\n")
    first, second, third, fourth = load().players
    assert (first[:4], second, third[:8], fourth, load()["M2"]["winner"]) == ("Cy #", "Cy", "Player #", "Eve", "Cy")
    assert run("do", "night.txt", f"{first} 3-0 eve", f"edit {third}: Dee", "edit Eve: Eve").status == 0
    assert (load().errors, load()["M1"]["winner"], load().players[2:]) == ({}, first, ["Dee", "Eve"])
    assert len(load().warnings) == 1


def test_half_of_a_pair_can_be_mended_and_keeps_its_figures():
    write("Stats: aces total\nPlayers:\nAna / bo@example.com\nCy / Dee\nResults:\nAna 3-1 Cy\n")
    half = load().players[0].removeprefix("Ana / ")
    assert run("do", "night.txt", f"stat {half}: aces 4").status == 0
    assert load()["stats"][0]["rows"] == [{"name": half, "value": 4}]
    assert run("do", "night.txt", f"edit {half}: Bo").status == 0
    assert (load().players[0], load()["stats"][0]["rows"][0]["name"], load().warnings) == ("Ana / Bo", "Bo", [])


@pytest.mark.parametrize(
    "line",
    [
        "add Gus; gus@example.com",
        'add "gus@example.com"',
        "add Gus; Hilltop; 612345678",
        "edit Ana: Ana; category=2012-05-12",
        "replace Ana: Gus 07700 900123",
    ],
)
def test_the_desk_refuses_them(line):
    write("Players: Ana, Bo\n")
    ran = run("do", "night.txt", line)
    assert (ran.status, "anyone may read the pages" in ran.err, read()) == (1, True, "Players: Ana, Bo\n")


@pytest.mark.parametrize(
    "text",
    [
        "Players:\nAna Berg; ana@example.com\nBo Li; 07700 900123\n",
        "Title: Cup\nPlayers:\nAna Berg; ana@example.com\nBo Li 07700 900123\n",
        "Ana Berg,06.12.34.56.78\nBo Li,0171/2345678\n",
        "Ana Berg\t2012-05-12\tana@example.com\nBo Li\t12/05/2011\t\n",
        "1. Ana Berg (ana@example.com)\n2. Bo Li - 07700 900123\nQuestions to cy@example.com\n",
        "Ana Berg 12.05.2012\nBo Li 13.06.2011\n",
        "Name,Club,Rating,Bib\nAna Berg ana@example.com,,07700900123,\nBo Li,12 May 2012,,07700 900124\n",
    ],
)
def test_the_importer_leaves_them_out_aloud(text):
    write(text, "list.txt")
    ran = run("new", "night.txt", "--players", "list.txt")
    assert (ran.status, "phone number or date of birth in line" in ran.out) == (0, True)
    assert read().endswith("Players:\nAna Berg\nBo Li\n")


def test_a_list_that_is_run_is_shown_once_and_before_the_question():
    write("Ana,ana@example.com\nBo,bo@example.com\n", "form.csv")
    before, _, after = run("enter", "form.csv", keys="y").out.partition("Start a new event")
    assert ("Not used: the address" in before, "Not used" in after, "Wrote" in after) == (True, False, True)


def test_half_of_a_pair_is_not_entered_alone():
    write("Ana / bo@example.com\nCy / Dee\nEve / Fay\n", "list.txt")
    assert (run("new", "night.txt", "--players", "list.txt").status, load().players) == (1, ["Cy / Dee", "Eve / Fay"])


@pytest.mark.parametrize("title", ["", "Title: Cup\n"])
def test_names_garbled_by_two_encodings_get_a_warning_and_are_not_imported(title):
    Path("last.txt").write_bytes(b"# Jo\x92s list\n" + f"{title}Players:\nZoë\nBo\nCy\n".encode())
    assert 'warning: "ZoÃ«" is garbled, and was probably "Zoë".' in run("check", "last.txt").err
    assert (run("new", "night.txt", "--players", "last.txt").status, load().players) == (1, ["Bo", "Cy"])
