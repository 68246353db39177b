import pytest

from helpers import attempt, play


@pytest.mark.parametrize(
    "text",
    [
        "Ana\nBo\nCy",
        "Players: Ana, Bo, Cy",
        "Teams\nAna\n\nThird place: no\nBo\nCy",
        "Players: Ana\nBo\nCy",
        "1. Ana\n2) Bo\n3.Cy",
        "- Ana\n- Bo\n* Cy",
        "Name\nAna\nBo\nCy",
        "Email;Name\na@b.c;Ana\n;Bo\n;;\nx;Cy",
        "Phone\tName\n555-1234\tAna\n\tBo\n1-2\tCy",
        "Ana,,\nBo,,\nCy,,",
    ],
)
def test_ways_to_list_three_players(text):
    played = play(text)
    assert played.players == ["Ana", "Bo", "Cy"]
    assert played.warnings == []


@pytest.mark.parametrize(
    ("line", "name", "club", "rating"),
    [
        ("Ana; Riverside; 1850", "Ana", "Riverside", 1850),
        ("Ana\tRiverside\t1850", "Ana", "Riverside", 1850),
        ("Ana; 1850", "Ana", None, 1850),
        ("Ana;; 12,5", "Ana", None, 12.5),
        ("Ana, Riverside, 1850", "Ana", "Riverside", 1850),
        ('Ana; "1860"; -2; no=7; alias=Anna', "Ana", "1860", -2),
        ("Ana; Under 11-13", "Ana", "Under 11-13", None),
        ("Ana / Cy; Riverside / Hilltop; 1850 / 1700", "Ana / Cy", "Riverside / Hilltop", 1775),
        ('"Ana ""Ace""; Silva"', 'Ana "Ace"; Silva', None, None),
        ('Ana "Ace" Silva', 'Ana "Ace" Silva', None, None),
    ],
)
def test_fields(line, name, club, rating):
    assert play(line, "Bo")["players"][0] == {"name": name, "seed": 1, "club": club, "rating": rating}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Cy; colour=red", "colour"),
        ("Cy; Hilltop; strong", "strong"),
        ("Cy; 1,850", "1,850"),
        ("Cy; Hilltop; 1; 2", "too many"),
        ("Cy; against=Ana", "late entry"),
        ("; Hilltop", "name is missing"),
        ("ＡＮＡ", "Ana is already"),
        ("Titel: Club Night", "Title"),
        ("Dea 1-3 Eve", "Dea"),
        ("Ana beat Boo", "Did you mean Bo"),
        ("Anna 1 Bo 3", "Did you mean Ana"),
        ("draw Ana v Boo", "Did you mean Bo"),
        ("19:00 Cy", "not a result"),
        ("cancel M7", "M7"),
        ("Ana won", "not a result"),
        ("Ana defeated Boo", "Did you mean Bo"),
        ("M1 1 3", "M1"),
    ],
)
def test_a_bad_line_in_a_list_is_an_error_and_not_a_player(line, said):
    played = attempt("Ana\nBo", line)
    assert said in played.errors[3]
    assert played.players == ["Ana", "Bo"]


@pytest.mark.parametrize(
    "name",
    [
        "Draw Masters",
        "Note Perfect",
        "Undo Crew",
        "Close",
        "1. FC Köln",
        "Drew Park",
        "Ann D. Lee",
        "M2",
        "Bo - Hilltop",
    ],
)
def test_a_line_that_only_looks_like_something_else_is_a_name(name):
    assert play("Ann Smith\nBo", name).players == ["Ann Smith", "Bo", name]


def test_an_initial_is_not_a_verb():
    assert play("Ana Li\nBo Wu\nAna D. Wu\nNancy Drew Li").players == ["Ana Li", "Bo Wu", "Ana D. Wu", "Nancy Drew Li"]


def test_what_looks_like_a_setting_does_not_become_a_player_in_silence():
    assert "counts as a player" in play("Title: Cup\nOrganiser: Sam\nPlayers: Ana, Bo").warnings[0]
    assert attempt("Time: 19:00\nAna\nBo").players == ["Ana", "Bo"]


def test_a_name_with_a_comma_is_one_name_with_one_warning_for_the_list():
    played = play("Carlsen, Magnus\nPolgar, Judit")
    assert played.players == ["Carlsen, Magnus", "Polgar, Judit"]
    assert len(played.warnings) == 1


def test_a_header_gives_the_columns_in_any_order():
    played = attempt('Rating,Name,Paid,Club\n1500,"Silva, Ana",y,Riverside\n,Bo,n,\n1,Young, Cy,n,Hilltop')
    assert played["players"][0] == {"name": "Silva, Ana", "seed": 1, "club": "Riverside", "rating": 1500}
    assert "5 fields" in played.errors[4]


def test_a_lone_line_above_players_is_the_title():
    assert play("Season 2025-26\nPlayers: Ana, Bo").event["title"] == "Season 2025-26"
    assert play("Title: Cup\nCy\nPlayers: Ana, Bo").players == ["Cy", "Ana", "Bo"]


def test_a_later_title_does_not_turn_the_first_one_into_a_player():
    played = play("Club Night\nPlayers: Ana, Bo\nAna beat Bo\nTitle: Finals Night")
    assert (played.event["title"], played.players) == ("Finals Night", ["Ana", "Bo"])


def test_the_first_entry_ends_the_list():
    assert "Players:" in attempt("Ana\nBo\nCy\nBo beat Cy\nDee").errors[5]


def test_classic_limits():
    played = attempt("Most players: 2\nName letters: 5\nAl1\nAnabel\nChloe\u0301\nBo\nCy")
    assert played.players == ["Chloe\u0301", "Bo"]
    assert ["letters" in played.errors[3], "letters" in played.errors[4], "2 players" in played.errors[7]] == [True] * 3


def test_sections_are_competitions_with_the_settings_above_as_defaults():
    text = "Third place: yes\n[Open]\nAna\nBo\nCy\nDee\n[Juniors]\nThird place: no\nEve\nFay\nGus\n[open]\nAna beat Dee"
    assert [each["name"] for each in play(text).event["competitions"]] == ["Open", "Juniors"]
    assert (play(text)["M4"]["players"], len(play(text, competition=1)["matches"])) == (["Dee", None], 3)


def test_a_header_may_give_the_name_in_two_columns_and_ratings_as_a_spreadsheet_does():
    played = play("Surname;First name;Rating\nSilva;Ana;1 850\nLi;Bo;1.712,5\nRoy;Cy;n/a")
    ratings = {each["name"]: each["rating"] for each in played["players"]}
    assert ratings == {"Ana Silva": 1850, "Bo Li": 1712.5, "Cy Roy": None}


@pytest.mark.parametrize(
    ("row", "said"), [("Cy;1.850", "could be in the thousands"), ("Total;3500", "spreadsheet's total")]
)
def test_a_pasted_row_that_could_be_misread_is_an_error(row, said):
    assert said in attempt("Name;Rating\nAna;1800\nBo;1700", row).error


def test_a_header_below_a_title_does_not_become_a_player():
    assert "header row" in attempt("Spring Open\nName;Club\nAna;Riverside").errors[2]
