"""Lists as clubs have them: chats, forms, rated lists, workbooks and tournament reports."""

from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from drawsheet.desk.desk import Desk
from drawsheet.desk.starting import first_run
from drawsheet.terminal import asking
from helpers import load, read, run, write

CHAT = "Quiz night - who is coming?\n\n1. Ana\n2. Bo\n3. Cy\n4. Dee\n5.\n\nReserves:\n1. Eve\n"
RATED = "Name,Rating\nLow,500\nHigh,2300\nNone Given,\nMiddle,1400\n"
FORM = """Timestamp,Email,Your name,Your club
3/1/2026 9:00,a@example.org,Ana Roy,Mill
3/2/2026 9:00,b@example.org,Bo Li,
"""
UNKNOWN = "Foto,Nome,Genero\na.jpg,Ana Roy,F\nb.jpg,Bo Li,M\n"


def new(text, *options, name="list.csv", keys=()):
    write(text, name)
    return run("new", "night.txt", "--players", name, *options, keys=keys)


def seeds():
    return [each["name"] for each in sorted(load()["players"], key=lambda each: each["seed"])]


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save("list.xlsx")


def at_a_terminal(*answers):
    run("new", "night.txt")
    desk, answers = Desk(Path("night.txt"), datetime.now, is_terminal=True), iter([*answers, ""])
    asking.converse(desk.begin(lambda: first_run.take_names(desk)), lambda _: next(answers))


def test_a_chat_list_gives_its_players_and_names_what_it_left_out():
    ran = new(CHAT, name="chat.txt")
    assert (ran.status, load().players, load().warnings) == (0, ["Ana", "Bo", "Cy", "Dee"], [])
    for said in ("looks like a sentence", '"5." looks like an empty place', 'Line 10: "Eve" stands under "Reserves:"'):
        assert said in ran.err


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ('Ana\n"Who is in?"\nReserves:\n"Bo"\nCy', ["Ana", "Who is in?", "Bo"]),
        ("Ana\nWaiting list (2)\nBo\nJuniors:\nCy", ["Ana", "Cy"]),
        ("Reserves:\nAna\nPlaying:\nBo\nCy", ["Bo", "Cy"]),
        ("1. Aces\n2. Subs\n3. Kings", ["Aces", "Subs", "Kings"]),
        ("Players:\n• Ana\n• Bo\nCy", ["Ana", "Bo", "Cy"]),
        ("Mainz\n1. FC Köln\nBochum", ["Mainz", "1. FC Köln", "Bochum"]),
        ("Team,Club\n1. FC Köln,A\n1. FC Union,B", ["1. FC Köln", "1. FC Union"]),
        ("No,Name\n1,Ana\n2,Bo\nReserves,\n3,Cy", ["Ana", "Bo"]),
        ("1,Ana,Mill\n2,Bo,Mill\nReserves,,\n3,Cy,Mill", ["Ana", "Bo"]),
        ('"Name","Club"\n"Ana",""\n"Bo",""\n"Reserves:",""\n"Cy",""', ["Ana", "Bo"]),
        ("Name,Club\nAna,\nc@example.org,Mill\nBo,\nExported on 2026-03-01", ["Ana", "Bo"]),
        ('# Firstname, lastname, carnumber, class\n"Ana","Roy",7,"A"\n"Bo","Li",8,"A"', ["Ana Roy", "Bo Li"]),
        ("# name, club, rating\nAna\nBo", ["Ana", "Bo"]),
    ],
)
def test_who_is_taken_from_a_list(text, players):
    assert (new(text).status, load().players) == (0, players)
    assert {each["rating"] for each in load()["players"]} == {None}


@pytest.mark.parametrize("text", ["Name,Club\nAna,a@example.org\nBo,", "Ana; a@example.org\nBo; +44 7700 900123"])
def test_an_address_never_becomes_a_club(text):
    ran = new(text)
    assert (ran.status, "Not used: the address" in ran.out) == (0, True)
    assert read().endswith("Players:\nAna\nBo\n")


def test_import_leaves_out_the_same_lines():
    write("Players: Gus, Hal\n"), write(CHAT, "chat.txt")
    ran = run("import", "night.txt", "chat.txt", keys="y")
    assert (ran.status, '"Eve"' in ran.err, load().players[2:]) == (0, True, ["Ana", "Bo", "Cy", "Dee"])


def test_the_first_prompt_takes_a_chat_list_line_by_line():
    ran = run("enter", "night.txt", keys=[*filter(None, CHAT.splitlines()), '"Fay"; f@example.org', ""])
    assert load().players == ["Ana", "Bo", "Cy", "Dee", "Fay"]
    assert ('"Eve" stands under' in ran.err, "example.org" in read()) == (True, False)


def test_a_number_that_is_part_of_a_name_survives_the_first_prompt():
    run("enter", "night.txt", keys=["1. FC Köln", "- Mainz", "1860. München", "4. 1. FC Union", ""])
    assert load().players == ["1. FC Köln", "Mainz", "1860. München", "1. FC Union"]


def test_a_paste_at_the_first_prompt_is_read_as_a_whole_and_typing_goes_on():
    at_a_terminal(CHAT.strip(), "undo", "Gus", "")
    assert load().players == ["Ana", "Bo", "Cy", "Gus"]


def test_cells_pasted_from_a_spreadsheet_seed_the_draw():
    at_a_terminal(RATED.replace(",", "\t").strip(), "")
    assert seeds() == ["High", "Middle", "Low", "None Given"]


@pytest.mark.parametrize("heading", ["Rating", "ECF rating", "Ranking points", "USCF Regular Rating", "FIDE Elo"])
def test_ratings_seed_a_new_file_and_it_says_so(heading):
    ran = new(RATED.replace("Rating", heading))
    assert "Seeded by rating, with 1 unrated player last" in ran.out
    assert (seeds(), load().warnings) == (["High", "Middle", "Low", "None Given"], [])


def test_a_seed_column_orders_the_list_and_goes_before_ratings():
    new("Name,Seed,Rating\nAna,,2000\nBo,10,1900\nCy,2,1000\n")
    assert (seeds(), load().warnings) == (["Cy", "Bo", "Ana"], [])


def test_a_preset_that_draws_lots_goes_on_doing_so():
    assert '"Seeding: random" stays' in new(RATED, "--preset", "backgammon").out
    assert "Seeding: rating" not in read()


def test_last_week_s_way_of_seeding_comes_along():
    new("Seeding: rating, lowest first\nPlayers:\nAna; 12\nBo; 3\n", name="last.txt")
    assert seeds() == ["Bo", "Ana"]


@pytest.mark.parametrize(
    ("night", "is_seeded"),
    [("Ana\nBo\n", True), ("Seeding: listed\nAna\nBo\n", False), ("Ana\nBo\nCy\nDee\nEve\nDee beat Eve\n", False)],
)
def test_import_seeds_only_while_nothing_is_drawn_or_set(night, is_seeded):
    write(night), write(RATED, "list.csv")
    ran = run("import", "night.txt", "list.csv", keys="y")
    assert (ran.status, "Seeded by rating" in ran.out, seeds()[0] == "High") == (0, is_seeded, is_seeded)


@pytest.mark.parametrize("end", [[""], []])
def test_ratings_typed_at_the_first_prompt_seed_the_draw(end):
    assert "Seeded by rating" in run("enter", "night.txt", keys=["Ana; 900", "Bo; 1800", *end]).out
    assert seeds() == ["Bo", "Ana"]


@pytest.mark.parametrize("text", [UNKNOWN, "Nome,Pontos\nAna,1500\nBo,1400\n", "Nome,Club,Rating\nAna,Mill,1\n"])
def test_unknown_headings_are_listed_once(text):
    ran = new(text)
    assert (ran.status, ran.err.count('"Nome"'), "--name-column" in ran.err) == (1, 1, True)
    assert not Path("night.txt").exists()


@pytest.mark.parametrize("column", ["nome", "2"])
def test_the_column_of_names_is_given_by_heading_or_number(column):
    assert (new(UNKNOWN, "--name-column", column).status, load().players) == (0, ["Ana Roy", "Bo Li"])
    write("Players: Cy, Dee\n")
    run("import", "night.txt", "list.csv", "--name-column", column, keys="y")
    assert load().players == ["Cy", "Dee", "Ana Roy", "Bo Li"]


def test_a_column_s_number_does_not_cost_a_list_without_headings_its_first_player():
    new(FORM.partition("\n")[2], "--name-column", "3")
    assert load().players == ["Ana Roy", "Bo Li"]


def test_a_terminal_asks_for_the_column_until_it_is_one(monkeypatch):
    monkeypatch.setattr(asking, "at_keyboard", lambda: True)
    assert 'There is no column "9"' in new(UNKNOWN, keys=["9", "2"]).err
    assert load().players == ["Ana Roy", "Bo Li"]


@pytest.mark.parametrize("name", ["open.trf", "open.txt"])
def test_a_tournament_report_gives_its_players(name):
    people = [(2, "Roy, Ana", 0), (1, "Li, Bo", 2210)]
    records = "".join(f"001 {rank:4} w    {who:33} {rating:4} FRA{'':25}1.0\n" for rank, who, rating in people)
    assert new(f"012 Spring Open\n022 Lyon\n{records}XXR 5\n", name=name).status == 0
    assert [(each["name"], each["rating"]) for each in load()["players"]] == [("Li, Bo", 2210), ("Roy, Ana", None)]


def test_a_workbook_is_read_like_any_list_with_its_own_row_numbers():
    rows = [["Entries"], [], ["Name", "Club", "Rating", "Paid"], ["Roy, Ana", "Mill", 3.5, datetime(2026, 3, 1)]]
    workbook([["Fill in the next sheet"]], [*rows, ["Łukasz", None, 4.125, "a\nb"], ["Cy", None, "good"]])
    ran = run("new", "night.txt", "--players", "list.xlsx")
    assert [(each["name"], each["rating"]) for each in load()["players"]] == [("Łukasz", 4.125), ("Roy, Ana", 3.5)]
    assert ("list.xlsx:6:" in ran.err, "Only the sheet" in ran.out) == (True, True)


def test_a_workbook_that_is_cut_short_is_refused():
    workbook([["Ana"], ["Bo"]])
    Path("cut.xlsx").write_bytes(Path("list.xlsx").read_bytes()[:900])
    ran = run("new", "night.txt", "--players", "cut.xlsx")
    assert (ran.status, "damaged" in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("name", "event"), [("list.csv", "list.txt"), ("list.txt", "list-2.txt"), ("list.xlsx", "list.txt")]
)
def test_run_on_a_list_offers_a_new_event_and_carries_on_with_it(name, event):
    if name.endswith(".xlsx"):
        workbook([line.split(",") for line in FORM.splitlines()])
    else:
        write(FORM, name)
    before = Path(name).read_bytes()
    assert run("run", name, keys=["y", "ana 3-1 bo"]).status == 0
    assert (load(event)["champion"], Path(name).read_bytes()) == ("Ana Roy", before)
    assert "example.org" not in read(event) + read("output/index.html")
    assert not list(Path().glob(f".{name}*"))


@pytest.mark.parametrize(
    "command", [("run",), ("enter",), ("do", "note hello"), ("do", "restore"), ("import", "list.csv")]
)
def test_nothing_writes_to_a_list_or_beside_it(command):
    write(FORM, "list.csv")
    assert run(command[0], "list.csv", *command[1:], keys=["n"]).status == 1
    assert (read("list.csv"), [each.name for each in Path().iterdir()]) == (FORM, ["list.csv"])


@pytest.mark.parametrize(
    ("name", "text"), [("night.csv", "Name,Club\nAna,\nBo,\nnote hello\n"), ("night.txt", "Name,Club\nAna,\nBo,\n")]
)
def test_a_results_file_that_looks_like_a_list_still_opens(name, text):
    write(text, name)
    run("enter", name, keys=["ana 3-1 bo"])
    assert load(name)["champion"] == "Ana"


@pytest.mark.parametrize("command", ["run", "enter"])
def test_opening_a_file_tells_its_warnings_and_errors_once(command):
    write("Lives: 3\nAna\nBo\nCy\nResults:\nBo 3-1 Zed\n")
    told = run(command, "night.txt").err
    assert (told.count(": warning: "), told.count(": error: ")) == (1, 1)


def test_a_teams_ground_comes_from_its_column():
    new("Team,Home ground\nCrown A,The Crown\nAnchor,\n")
    assert read().endswith("Crown A; home=The Crown\nAnchor\n")


def test_a_row_that_the_file_would_take_for_headings_is_refused_and_not_lost():
    ran = new("Player,Club\nAna,Name\nBo,Oak\nCy,Elm\n")
    assert (ran.status, "row of headings" in ran.err, load().players) == (1, True, ["Bo", "Cy"])


@pytest.mark.parametrize("text", ['1,"Ana\nRoy"\n2,Bo\n3,Cy\n', 'Ana,Bo,Cy,"Dee\nLi",Eve\n'])
def test_a_name_that_runs_over_two_lines_is_named_wherever_its_column_went(text):
    ran = new(text)
    assert (ran.status, "runs over several lines" in ran.err) == (1, True)
