import codecs
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import drawsheet
from helpers import attempt, load, play, run

TEXT = "Players:\nChloé\nBjørn\nResults:\nChloé 3–1 Bjørn"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_appending_keeps_the_encoding_and_line_ends_and_mends_the_last_one(bom, encoding, end):
    Path("night.txt").write_bytes(bom + TEXT.replace("\n", end).encode(encoding))
    assert load()["champion"] == "Chloé"
    assert run("do", "night.txt", "correct bj 3-1 ch").status == 0
    whole = f"{TEXT}\nDate: 2026-03-13\n20:15 correct M1 Chloé 1-3 Bjørn\n"
    assert Path("night.txt").read_bytes() == bom + whole.replace("\n", end).encode(encoding)


def test_text_that_windows_1252_cannot_hold_is_refused_with_the_remedy():
    Path("night.txt").write_bytes(TEXT.encode("cp1252"))
    ran = run("do", "night.txt", "note 李明 has arrived")
    assert ran.status == 1
    assert "UTF-8" in ran.err
    assert Path("night.txt").read_bytes() == TEXT.encode("cp1252")


def test_one_line_in_another_encoding_does_not_garble_the_rest():
    Path("night.txt").write_bytes("Chloé\nBo\n".encode() + "Bjørn\n".encode("cp1252"))
    assert load().players == ["Chloé", "Bo"]
    assert "UTF-8" in load().errors[3]


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf1", b"%PDF-1.7", b"\x7fELF\0\0\0\0\0"])
def test_a_document_is_to_be_saved_as_plain_text(start):
    Path("night.txt").write_bytes(start + b"Ana\nBo\n")
    assert "plain text" in load().error
    assert load().event["competitions"] == []


def test_a_newer_version_is_refused_whole():
    refused = attempt("Drawsheet: 2\nAna\nBo")
    assert "newer" in refused.error
    assert refused.event["competitions"] == []


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * (5 * 1024 * 1024 + 1), "5 MB"),
        ("Ana\nBo\nnote " + "x" * 20_000, "20,000"),
        ("Ana\nBo\n" + "x" * 81, "80"),
        ("\n".join(f"P{number}" for number in range(4097)), "4,096"),
    ],
    ids=["file", "line", "name", "players"],
)
def test_limits_are_refused_by_name(text, limit):
    assert limit in attempt(text).error


def test_a_file_holds_only_so_many_matches(monkeypatch):
    monkeypatch.setattr("drawsheet.model.limits.MATCHES", 6)
    played = attempt("[A]\nPlayers: Ana, Bo, Cy, Dee\n[B]\nEve\nFay\nGus", competition=1)
    assert "limit of 6 matches" in played.errors[6]
    assert played.players == ["Eve", "Fay"]


def test_case_spaces_quotes_dashes_and_a_full_stop_do_not_matter():
    played = play("PLAYERS :\nAna\u00a0 Silva\nO’Neil\n  results\n\tANA   SILVA\t3 – 1 o'neil.  # well played")
    assert played["M1"]["scores"] == [3, 1]
    assert played.players == ["Ana Silva", "O’Neil"]


def test_a_hash_begins_a_comment_only_at_the_start_or_between_spaces():
    assert play('# a\n  #b\nTeam #1 # c\n"Team # 2"').players == ["Team #1", "Team # 2"]


WORDS = ["Ana", "Bo", "Cy", "M1", "3-1", "1", "-", "v", "beat", "draw", "bye", "undo", "correct", "cancel", "note",
         '"', ",", ";", ":", "\n", "\n", "\n", "#", "19:00", "Players:", "[A]", "w/o", "7-?", "½", "Date:", "(", "keep",
         "Third place: yes", "Seeding: random", "pens 1-0", "both absent", "no=", ".", "Results"]  # fmt: skip


@given(st.lists(st.sampled_from(WORDS), max_size=40) | st.lists(st.text(max_size=8), max_size=12))
def test_any_text_gives_problems_with_a_place_and_never_a_traceback(words):
    text = "Ana\nBo\nCy\n" + " ".join(words)
    for problem in drawsheet.loads(text).to_dict()["problems"]:
        assert 1 <= problem["line"] <= len(text.splitlines())
        assert problem["column"] >= 1


@given(st.binary(max_size=200))
def test_any_bytes_give_an_export(data):
    Path("night.txt").write_bytes(data)
    assert load().event["version"] == 1


def test_a_pasted_colour_code_does_not_make_a_file_windows_1252():
    before = "# \x1b[32mPasted from a terminal\x1b[0m\n" + "# The hall is booked until ten.\n" * 20 + "Ana\nBo\nCy\n"
    Path("night.txt").write_bytes(before.encode())
    ran = run("do", "night.txt", "add 李明")
    assert (ran.status, ran.err, load().players[-1]) == (0, "", "李明")
