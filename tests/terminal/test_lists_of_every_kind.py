"""What an importer cannot keep, it names. What it cannot understand, it refuses whole."""

import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from drawsheet.terminal import asking
from helpers import load, read, run, write


def new(text, name="list.txt", keys=()):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return run("new", "night.txt", "--players", name, keys=keys)


def entered():
    assert load().errors == {}
    return read().partition("Players:\n")[2].splitlines()


def workbook(rows, merged=(), hidden=()):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for number in hidden:
        book.active.row_dimensions[number].hidden = True
    book.save(saved)
    return saved.getvalue()


def packed(name, text=""):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr(name, text)
    return saved.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Name,Member?,Club\nAna Berg,Yes,Hill\nBo Li,No,Dale",
        "Member,Name,Club\nFull,Ana Berg,Hill\nGuest,Bo Li,Dale",
        "Player?,Name,Club\nYes,Ana Berg,Hill\nNo,Bo Li,Dale",
        "Player,Name,Club\n1,Ana Berg,Hill\n2,Bo Li,Dale",
        "Participant,First name,Surname,Club\nAdult,Ana,Berg,Hill\nChild,Bo,Li,Dale",
        "Member,Club?,School\nAna Berg,yes,Hill\nBo Li,no,Dale",
        "Title,Name,Gender,Club\nMs,Ana Berg,F,Hill\nMr,Bo Li,M,Dale",
        "Ana Berg,Yes,Hill\nBo Li,No,Dale",
        "Players:\nAna Berg; Hill  # has paid\nBo Li; Dale",
    ],
)
def test_the_best_heading_wins_and_the_other_columns_are_named(text):
    ran = new(text)
    assert (ran.status, entered(), "Not used: " in ran.out) == (0, ["Ana Berg; Hill", "Bo Li; Dale"], True)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Mike Adams 2100\nBo Berg (1950)\nCy - 980\nDee", ["Mike Adams; 2100", "Bo Berg; 1950", "Cy; 980", "Dee"]),
        ("1. Ana: 1850\n2. Bo [1700]\n3. Cy (Elo 1600)", ["Ana; 1850", "Bo; 1700", "Cy; 1600"]),
        ("Name,Club\nAna 4.25,Hill\nBo 3.5,Dale", ["Ana; Hill; 4.25", "Bo; Dale; 3.5"]),
        ("Al 850\nBo 700\nCy 600\nSchalke 04\nTSV 1860", ["Al; 850", "Bo; 700", "Cy; 600", "Schalke 04", "TSV 1860"]),
        ('Ana 1850\nBo 1700\n"Blink 182"', ["Ana; 1850", "Bo; 1700", "Blink 182"]),
        ("Bochum 1848\nMainz\nSchalke 04", ["Bochum 1848", "Mainz", "Schalke 04"]),
        ("Room 101\nRoom 102\nRoom 103", ["Room 101", "Room 102", "Room 103"]),
    ],
)  # fmt: skip
def test_ratings_after_the_names(text, lines):
    assert (new(text).status, entered()) == (0, lines)


def test_every_field_of_the_results_file_is_understood():
    lines = [
        "Crown A; home=The Crown",
        "Ana; Hill; 1850; no=7; category=U18, women; handicap=3; id=343422001; title=WFM; fed=ESP; sex=w; "
        "born=1994-05-01; alias=Anna; alias=Annie",
    ]
    assert (new("\n".join(lines)).status, entered()) == (0, lines)


def test_a_field_that_does_not_exist_is_no_club():
    ran = new("Ana\nBo\nCy; hom=The Crown")
    assert (ran.status, 'Did you mean "home="?' in ran.err, entered()) == (1, True, ["Ana", "Bo"])


def test_namesakes_are_told_apart_by_their_clubs_and_come_in_only_once():
    rows = [["Member ID", "Name", "Club"], [1, "Ana Berg", "Mill"], [2, "Ana Berg", "Hill"], [3, "Bo", "Hill"]]
    assert "Namesakes" in new(workbook(rows), "list.xlsx").out
    assert load().players == ["Ana Berg (Mill)", "Ana Berg (Hill)", "Bo"]
    assert "nobody to add" in run("import", "night.txt", "list.xlsx", keys="y").out
    write("Players:\nAna Berg; Mill\nCy\n", "other.txt")
    run("import", "other.txt", "list.xlsx", keys="y")
    assert load("other.txt").players == ["Ana Berg", "Cy", "Ana Berg (Hill)", "Bo"]


def test_a_pool_rating_and_a_fide_id_are_used():
    new(workbook([["Name", "Fargo", "FIDE ID", "Fed"], ["Ana", 512, 2200123, "ESP"], ["Bo", 640, 343422001]]), "a.xlsx")
    assert entered() == ["Ana; 512; id=2200123; fed=ESP", "Bo; 640; id=343422001"]


def test_merged_cells_line_ends_hidden_rows_and_formulas_in_a_workbook():
    rows = [["Spring Open"], ["Club", "Name"], ["Hill", "Ana_x000D_\nBerg"], [None, "Bo"], [None, "Cy"]]
    rows += [[None, '=CONCAT("D", "ee")'], ["#REF!", "Eve"], [None, "Fay"]]
    ran = new(workbook(rows, merged=["A1:B1", "A3:A5"], hidden=[4]), "list.xlsx")
    assert (ran.status, entered()) == (1, ["Ana Berg; Hill", "Bo; Hill", "Cy; Hill", "Fay"])
    assert ["list.xlsx:6:" in ran.err, "without its value" in ran.err, "broken formula" in ran.err] == [True] * 3
    assert "Hidden rows are read too: 4." in ran.out


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        (["surname", "category", ""], ["Ana Berg; 1500; category=U12", "Bo Li; 1400; category=U14"]),
        (["nothing", "club", "start"], ["Ana; U12; no=1500", "Bo; U14; no=1400"]),
    ],
)
def test_a_terminal_asks_what_the_columns_without_headings_hold(monkeypatch, keys, lines):
    monkeypatch.setattr(asking, "at_keyboard", lambda: True)
    ran = new("Ana,Berg,07700 900123,U12,1500\nBo,Li,07700 900124,U14,1400\n", keys=keys)
    assert ('no heading: "Berg", "Li".' in ran.out, ran.status, entered()) == (True, 0, lines)


def test_unknown_headings_above_a_form_s_rows_are_the_ones_offered():
    assert '2 "Nome"' in new("Data,Nome\n3/1/2026 9:00,Ana\n3/1/2026 9:05,Bo\n3/1/2026 9:07,Cy").err


@pytest.mark.parametrize("first", ["3/1/2026 9:00:12", "ana@example.com", "1850"])
def test_a_table_that_does_not_begin_with_the_names_is_asked_about(first):
    ran = new(f"{first},Ana,Hill\n{first},Bo,Dale\n")
    assert (ran.status, "--name-column" in ran.err, Path("night.txt").exists()) == (1, True, False)


def test_a_list_copied_from_a_web_page_loses_its_fence_and_an_id_its_decimals():
    assert (new("```csv\nAna; id=2200123.0\nBo\n```").status, entered()) == (0, ["Ana; id=2200123", "Bo"])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Ana Berg   Old Mill  1850\nBo Li      Hill      1700", ["Ana Berg; Old Mill; 1850", "Bo Li; Hill; 1700"]),
        ("Name       Club\nAna Berg   Old Mill\nBo Li      Hill", ["Ana Berg; Old Mill", "Bo Li; Hill"]),
        ("Ana Berg <ana@example.com>; Bo Li <bo@example.com>", ["Ana Berg", "Bo Li"]),
        ("".join(f"{name}\na@example.com\n07700 900123\n\n" for name in ("Al", "Bo", "Cy")), ["Al", "Bo", "Cy"]),
        ("Email,Name,Team,Club / School\nanonymous,,Aces,Hill\nanonymous,,Kings,", ["Aces; Hill", "Kings"]),
    ],
)
def test_lists_copied_from_documents_mails_and_forms(text, lines):
    assert (new(text).status, entered()) == (0, lines)


OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(100)
OTHER_FILES = {
    "JSON": '[{"participant":{"name":"Ana","seed":1}},{"participant":{"name":"Bo","seed":2}}]',
    "JSON data": '{\n  "players": [\n    "Ana",\n    "Bo"\n  ]\n}',
    "PGN": '[Event "Club Match"]\r\n[White "Berg, Ana"]\r\n[Black "Holm, Bo"]\r\n\r\n1.e4 e5 1-0\r\n',
    "SGF": "(;GM[1]PB[Ana]PW[Bo]\n;B[pd])",
    "backgammon": " 7 point match\n\n Game 1\n Ana : 0   Bo : 0\n",
    "web page": "<!DOCTYPE html>\n<table>\n<tr><td>Ana</td></tr>\n</table>",
    "XML": '<?xml version="1.0"?>\n<players>\n<player name="Ana"/>\n</players>',
    "XML data": "<players>\n<player>Ana</player>\n</players>",
    "vCard": "BEGIN:VCARD\nFN:Ana Berg\nEND:VCARD\n".encode("utf-16"),
    "calendar": "BEGIN:VCALENDAR\nEND:VCALENDAR",
    "e-mail": "From: Ana <ana@example.com>\nSubject: Friday\n\nAna\nBo\n",
    "whole chat": "12/03/2026, 19:04 - Ana: I am in\nBo too\n12/03/2026, 19:05 - Cy: Me too\n",
    "YAML": "players:\n  - name: Ana\n    club: Hill\n",
    "link": '{"doc_id": "abc"}',
    "list of matches": "Player 1,Player 2,Score\nAna,Bo,3-1\nCy,Dee,0-3\n",
    "like a result": "Ana 3-1 Bo\nCy 2-0 Dee\n",
    "PDF": "%PDF-1.7\n",
    "RTF": "{\\rtf1 Ana}",
    "picture": b"\xff\xd8\xff\xe0\0\x10JFIF",
    ".ods": packed("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    ".docx": packed("word/document.xml"),
    ".xlsb": packed("xl/workbook.bin"),
    "ZIP": packed("list.csv", "Ana\nBo"),
    ".xls": OLD_OFFICE + "Workbook".encode("utf-16-le"),
    "password": OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "something else": "Dear all\n" + "Please bring your own darts when you come.\n" * 6 + "Regards\nAna\n",
}


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize("kind", OTHER_FILES)
def test_another_kind_of_file_is_refused_whole_and_by_name(kind, name):
    ran = new(OTHER_FILES[kind], name)
    assert (ran.status, kind in ran.err, Path("night.txt").exists()) == (1, True, False)


def test_no_result_is_added_to_a_file_of_games():
    write(OTHER_FILES["PGN"], "games.pgn")
    assert "PGN" in run("do", "games.pgn", "add Cy").err
    assert [each.name for each in Path().iterdir()] == ["games.pgn"]


@pytest.mark.parametrize("text", ['["Open #1"]\nPlayers:\nAna\nBo', "<3 Darts\nBo", "Date: 2026-03-13\nAna\nBo"])
def test_a_list_that_only_begins_like_another_kind_of_file_is_read(text):
    assert (new(text).status, load().players[1]) == (0, "Bo")
