from pathlib import Path

import pytest

from helpers import load, read, run, write

LIST = "Name,Club,Rating\nCy,Hilltop,1500\nDee,,\n"
LAST_WEEK = """
    [Singles]
    Ana; Riverside; 1850; no=7
    Bo
    Gus
    edit Gus: Gus Berg
    [Doubles]
    Players: Ana / Bo, Cy / Dee
    [Plate]
    Players from: Singles, places 2-3
"""


def imported(listed=LIST, answer="y", *options):
    write(listed, "list.csv")
    return run("import", "night.txt", "list.csv", *options, keys=[answer] * bool(answer))


def details(competition=0):
    assert load(competition=competition).errors == {}
    return [(each["name"], each["club"], each["rating"]) for each in load(competition=competition)["players"]]


def test_the_preview_names_duplicates_and_unreadable_lines_and_the_rest_is_entered():
    write("Players: Ana, Bo\n")
    ran = imported(LIST + "ANA,,\nEve,Hilltop,strong\nCy,Hilltop,\n")
    assert ran.status == 0
    assert "Add 2 players to night.txt?" in ran.out
    assert "Line 4: ANA is already entered as Ana." in ran.err
    assert 'list.csv:5:13: error: The rating "strong"' in ran.err
    assert "Line 6: Cy is already in line 2." in ran.err
    assert read() == "Players: Ana, Bo\nCy; Hilltop; 1500\nDee\n"


@pytest.mark.parametrize("answer", ["n", ""])
def test_nothing_is_entered_without_a_yes(answer):
    write("Players: Ana, Bo\n")
    assert (imported(LIST, answer).status, read()) == (1, "Players: Ana, Bo\n")


def test_a_second_import_adds_nobody():
    write("Players: Ana, Bo\n")
    imported()
    again = imported()
    assert (again.status, "nobody to add" in again.out, len(details())) == (0, True, 4)


@pytest.mark.parametrize(
    "text", ["1. Ana\n2. Bo", "Club;Rating;Name\n;;Ana\n;;Bo", "Ana\nBo\nResults:\nnote hello", "1. Ana\nPlayers:\nBo"]
)
def test_the_list_that_is_there_keeps_its_meaning(text):
    write(text)
    before = details()
    imported()
    assert details() == [*before, ("Cy", "Hilltop", 1500), ("Dee", None, None)]


def test_after_the_draw_they_are_late_entries():
    write("Players: Ana, Bo, Eve, Fay, Gus\nResults:\nFay beat Gus\n")
    imported()
    assert read().endswith("20:15 add Cy; Hilltop; 1500\n20:15 add Dee\n")
    assert (load().errors, load().statuses["Cy"], load().statuses["Dee"]) == ({}, "ready", "ready")


def test_names_that_look_like_entries_stay_names():
    write("Players: Ana, Bo\n")
    names = ["Ana beat Bo", "Title: Cup", "[Open]", "Cy # Dee", 'Eve "Ace"; Roy', "undo Ana"]
    imported("Name,Paid\n" + "".join('"{}",y\n'.format(name.replace('"', '""')) for name in names))
    assert [name for name, *_ in details()] == ["Ana", "Bo", *names]


def test_the_competition_s_own_limits_are_in_the_preview():
    Path("night.txt").write_bytes("Most players: 3\nPlayers: Zoé, Bo\n".encode("cp1252"))
    ran = imported("李明\nCy\nDee\n")
    assert ["cannot hold" in ran.err, "Dee is one too many" in ran.err] == [True, True]
    assert load().players == ["Zoé", "Bo", "Cy"]


def test_a_competition_is_picked_with_c():
    write("[Open]\nAna\nBo\n[Juniors]\nEve\nFay\n")
    imported(LIST, "y", "-c", "open")
    assert (load().players, load(competition=1).players) == (["Ana", "Bo", "Cy", "Dee"], ["Eve", "Fay"])


@pytest.mark.parametrize(
    ("night", "listed", "said"),
    [
        (None, LIST, "--players"),
        ("Ana\nBo\nAna beat Bo\nclose", LIST, "reopen"),
        ("Ana\nBo", "PK\x03\x04", "CSV UTF-8"),
    ],
)
def test_refusals(night, listed, said):
    if night:
        write(night)
    ran = imported(listed)
    assert (ran.status, said in ran.err) == (1, True)


def test_last_week_s_entrants_are_one_command_away():
    write(LAST_WEEK, "last.txt")
    assert run("new", "night.txt", "--preset", "chess", "--players", "last.txt", "-c", "singles").status == 0
    assert "Format: swiss" in read()
    assert read().endswith("Players:\nAna; Riverside; 1850\nBo\nGus Berg; alias=Gus\n")


def test_several_competitions_come_back_as_sections_but_not_a_plate():
    write(LAST_WEEK, "last.txt")
    run("new", "night.txt", "--players", "last.txt")
    assert [each["name"] for each in load().event["competitions"]] == ["Singles", "Doubles"]
    assert load(competition=1).players == ["Ana / Bo", "Cy / Dee"]


def test_importing_from_an_event_with_several_competitions_needs_a_choice():
    write(LAST_WEEK, "last.txt")
    write("Players: Gus, Hal\n")
    assert "Singles or Doubles" in run("import", "night.txt", "last.txt", keys="y").err
    assert "Gus Berg is already entered as Gus" in run("import", "night.txt", "last.txt", "-c", "Singles", keys="y").err
    assert load().players == ["Gus", "Hal", "Ana", "Bo"]


def test_a_new_file_takes_what_can_be_read_and_says_what_could_not():
    write(LIST + "Eve,,strong\n", "list.csv")
    ran = run("new", "night.txt", "--players", "list.csv")
    assert (ran.status, "list.csv:4" in ran.err, load().players) == (1, True, ["Cy", "Dee"])


def test_new_never_overwrites_and_writes_nothing_from_an_empty_list():
    write("", "empty.csv"), write(LIST, "list.csv"), write("mine")
    assert (run("new", "night.txt", "--players", "list.csv").status, read()) == (1, "mine")
    assert (run("new", "other.txt", "--players", "empty.csv").status, Path("other.txt").exists()) == (1, False)


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_the_directory_reads_back_its_own_csv(language):
    people = '"=Ana"; @Home; -2; alias=Anna; alias="A; B"\n"Roy, Chloé"; "1860"; 4.125\n李明\n'
    write(f"Language: {language}\nPlayers:\n{people}", "last.txt")
    directory = run("players", "last.txt", "--csv").out
    Path("people.csv").write_bytes(directory.encode())
    assert run("new", "night.txt", "--players", "people.csv").status == 0
    assert details() == [("Roy, Chloé", "1860", 4.125), ("=Ana", "@Home", -2), ("李明", None, None)]
    assert run("players", "night.txt", "--csv").out.splitlines()[1:] == directory.splitlines()[1:]
