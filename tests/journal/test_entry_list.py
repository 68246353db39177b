import csv
import io
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drawsheet.club.lists.entry_list import read_entry_list
from drawsheet.journal.disk.decoding import decode
from drawsheet.model.problems import Refusal

TWO = [("Chloé Roy", "Riverside", 1850), ("Bo Li", "Old Mill", Fraction("1712.5"))]


def read(text, encoding="utf-8"):
    return read_entry_list(decode(text.encode(encoding)))


def players(text, encoding="utf-8"):
    listed = read(text, encoding)
    assert listed.problems == []
    return [(player.name, player.club, player.rating) for _, player in listed.players]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Club,Rating\nChloé Roy,Riverside,1850\nBo Li,Old Mill,1712.5",
        "Name;Club;Rating\r\nChloé Roy;Riverside;1.850\r\n;;\r\nBo Li;Old Mill;1.712,5\r\n",
        'Elo\tPaid\tPlayer name\tClub\r"1,850"\ty\tChloé Roy\tRiverside\r1712,5\t\tBo Li\tOld Mill',
        "sep=|\nName|Club|Rating\nChloé Roy|Riverside|1 850\nName|Club|Rating\nBo Li|Old Mill|1.7125E+03",
        'Players,,\nSpring 2026,,\n,,\n,NAME *,club,rating\n,Chloé Roy,Riverside,="1850"\n,Bo Li, Old Mill,1712.50',
        "Nom;Prénom;Club;Classement\nRoy;Chloé;Riverside;1850\nLi;Bo;Old Mill;1712,5",
        "Name;Vorname;Verein;DWZ\nRoy;Chloé;Riverside;1850\nLi;Bo;Old Mill;1712,5",
        "Nombre;Apellidos;Club;Puntuación\nChloé;Roy;Riverside;1850\nBo;Li;Old Mill;1712,5",
        "last_name,firstName,club_name,current_rating\nRoy,Chloé,Riverside,1850\nLi,Bo,Old Mill,1712.5",
        "First name,Name,Club,Rating\nChloé,Chloé Roy,Riverside,1850\nBo,Bo Li,Old Mill,1712.5",
        "Timestamp,Emergency contact name,What is your name?,Which club do you play for?,Rating (if known),Remarks\n"
        '3/1/2026 10:00,Sam,Chloé Roy,Riverside,1850,"Late,\nsorry"\n3/2/2026 9:00,Kim,Bo Li,Old Mill,1712.5,',
        "Chloé Roy; Riverside; 1850\n# away this week: Cy\nBo Li; Old Mill; 1712,5",
        '"Chloé Roy","Riverside","1850","paid"\n"Bo Li","Old Mill","1712.5",""',
        "Players\n1,Chloé Roy,Riverside,1850\n2,Bo Li,Old Mill,1712.5",
        "Hráč;Oddíl;Body\nChloé Roy;Riverside;1850\nBo Li;Old Mill;1712,5",
    ],
)
def test_ways_to_list_two_players(text):
    assert players(text) == TWO


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_usual_encodings(encoding):
    assert players("Name;Club;Rating\nChloé Roy;Riverside;1850\nBo Li;Old Mill;1712,5", encoding) == TWO


@pytest.mark.parametrize(
    ("name", "encoding"), [("Chloé", "mac-roman"), ("Müller", "cp850"), ("Иван", "cp1251"), ("Michał", "cp1250")]
)
def test_a_name_garbled_by_another_encoding_is_not_entered(name, encoding):
    listed = read(f"Ana\n{name}", encoding)
    assert ([player.name for _, player in listed.players], listed.problems[0].line) == (["Ana"], 2)
    assert "UTF-8" in listed.problems[0].remedy


@pytest.mark.parametrize(
    "text",
    [
        "Ana\n\nBo\nCy\n",
        "1. Ana\n2. Bo\n3. Cy",
        "Ana, Bo, Cy",
        "Ana,,\nBo,,\nCy,,",
        "Name,Status,Paid\nAna,Member,No\nBo,Player,No\nCy,Guest,Yes",
        "Name:,Spring Open\nPlayer,Paid,Phone\nAna,y,1\nBo,,\nCy,,",
        "Names\nAna\nBo\nCy",
        "Friday, 13 March 2026\n\n- Ana\n- Bo\n- Cy",
        "Team name,Captain's name\nAna,Sam\nBo,Kim\nCy,Lee",
        "Name,Club,Rating\nAna,-,n/a\nBo\nCy,,unrated",
    ],
)
def test_just_names(text):
    assert players(text) == [(name, None, None) for name in ("Ana", "Bo", "Cy")]


def test_two_columns_make_a_pair():
    assert players("Player 1,Player 2,Rating\nAna,Bo,1850 / 1700") == [("Ana / Bo", None, 1775)]


def test_the_notes_say_how_the_list_was_understood():
    assert read("Spring Open\nEmail,First name,Surname,Elo\na@b.org,Ana,,1500").notes == [
        "Line 1 is taken for a title: Spring Open",
        'Columns: name from "First name" and "Surname", rating from "Elo".',
        'Not used: "Email".',
        "Only half a name in line 3.",
    ]
    assert "one name, comma and all" in read("Carlsen, Magnus\nPolgar, Judit").notes[0]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (",Hilltop,1500", "name is missing"),
        ("Cy,Hilltop,strong", "not a plain number"),
        ("Cy,Hilltop,1500,5", "4 cells"),
        ("Cy,1500", "short of a cell"),
        ("Cy;Hilltop;1500", "not divided like the header"),
        ('"Cy,Hilltop,1500', "never closed"),
        ("Total,,3562", "does not look like a name"),
        ("ChloÃ©,Hilltop,1500", '"Chloé"'),
        ("Chlo\ufffd,Hilltop,1500", "not a letter"),
        ("C" * 81 + ",,", "80 characters"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_is_read(row, said):
    listed = read(f"Name,Club,Rating\nAna,Riverside,1850\n{row}\nBo,Old Mill,1712")
    assert [player.name for _, player in listed.players] == ["Ana", "Bo"]
    assert [(problem.line, said in problem.cause) for problem in listed.problems] == [(3, True)]


def test_two_stray_quotes_do_not_join_the_rows_between_them():
    listed = read('Club,Name\nHilltop,"Ana\nHilltop,Bo\nHilltop,Cy"\nHilltop,Dee')
    assert ([player.name for _, player in listed.players], listed.problems[0].line) == (["Dee"], 2)


def test_the_other_ratings_tell_thousands_from_decimals():
    assert players("Name;Rating\nAna;4.125\nBo;950")[0][2] == 4125
    assert players("Name;Rating\nAna;4.125\nBo;3.5")[0][2] == Fraction("4.125")
    assert read("Name;Rating\nAna;4.125").problems[0].remedy == "Write 4125 or 4.1250."


def test_without_a_header_an_address_is_never_taken_for_a_club():
    assert players("Ana;ana@example.org\nBo") == [("Ana", None, None), ("Bo", None, None)]


def test_a_header_without_names_is_refused():
    with pytest.raises(Refusal, match="line 1"):
        read("Who,Club,Rating\nAna,Riverside,1850")


@given(
    st.lists(
        st.tuples(*[st.text("abé,;|\"' ", max_size=6).map(lambda text: " ".join(f"X{text}".split()))] * 2),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_spreadsheet_writes_reads_back(rows, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("Name", "Club"), *rows])
    assert players(text.getvalue()) == [(*row, None) for row in rows]


@given(st.lists(st.sampled_from([*',;\t|"“\n\r\0 #1.-é', "Name", "Club", "Rating", "Ana", "sep=", "no="]), max_size=30))
def test_any_text_gives_players_problems_or_a_refusal(pieces):
    try:
        listed = read("".join(pieces))
    except Refusal:
        return
    assert all(player.name.strip() for _, player in listed.players)
