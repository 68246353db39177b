"""A name that is mended in the list alone, and the names and numbers that the next event of a series takes over."""

from datetime import date
from pathlib import Path

import pytest

from desks import AtTheDesk, by_script
from drawsheet.desk.starting.series import next_name
from helpers import load, read, run, write

DRAWN = "Seeding: random\nPlayers: Ana, Robert, Cy, Dee\ndraw Bo v Dee\ndraw Ana v Cy\nM1 Bo 3-1 Dee\nM2 Ana 3-0 Cy\n"
PAIRED = "Format: swiss\nPlayers: Ana, Robert, Cy, Dee\npair M1 Bo v Dee\npair M2 Ana v Cy\nM1 Bo 3-1 Dee\n"
POOLED = "Format: pools\nSeeding: random\nPlayers: Anna, Bob, Cy\nPool A: Bo, Cy, Ana\nBo 3-1 Ana\nclose\n"


@pytest.mark.parametrize("typed", ["go", "go all", "next", "timetable", "start"])
@pytest.mark.parametrize("text", [DRAWN, PAIRED])
def test_nothing_is_drawn_a_second_time(text, typed):
    assert '"edit Bo: Robert"' in by_script(text).type(typed)
    assert "do not count" in AtTheDesk(text).type(typed, "n")
    assert read() == text


def test_go_refuses_under_a_draw_with_any_other_error():
    desk = by_script("Seeding: random\nPlayers: Ana, Bo, Cy, Dee\ndraw Bo v Dee\ndraw Ana v Bo\n")
    assert desk.type("go") == desk.type("next")
    assert desk.added == []


@pytest.mark.parametrize(("text", "winner"), [(DRAWN, "Robert"), (PAIRED, "Robert"), (POOLED, "Bob")])
def test_the_desk_offers_to_carry_the_spelling_through(text, winner):
    assert f"Bo is now {winner}" in AtTheDesk(text).type("go", "y")
    assert load().errors == {}
    assert winner in [match["winner"] for match in load()["matches"]]


def test_a_result_is_saved_once_the_spelling_is_carried_through():
    AtTheDesk(DRAWN).type("robert 3-2 ana", "y")
    assert load()["champion"] == "Robert"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_only_the_name_changes_in_the_file(encoding):
    text = f"# Café Robert\n[Cup]\n{DRAWN}[Other]\nPlayers: Ida, Jo\n".replace("\n", "\r\n")
    Path("night.txt").write_bytes(text.encode(encoding))
    assert run("do", "night.txt", "edit bo: robert").status == 0
    right = text.replace("Ana, Robert", "Ana, Bo") + "\r\n[Cup]\r\nedit Bo: Robert\r\n"
    assert Path("night.txt").read_bytes() == right.encode(encoding)


def after(text):
    write(text, "last.txt")
    ran = run("new", "night.txt", "--after", "last.txt")
    assert (load().errors, load().warnings) == ({}, [])
    return ran.out


@pytest.mark.parametrize(
    "title", ["Junior Cup U14", "Division 2", "Darts Night 501", "Friday Night 9-ball", "Night 14 March", "Over 50"]
)
def test_a_number_that_counts_no_events_stays(title):
    assert "becomes" not in after(f"Title: {title}\nPlayers: Ana, Bo\n")
    assert load().event["title"] == title


@pytest.mark.parametrize(
    ("title", "new"),
    [("Week 3", "Week 4"), ("U14, round 09 of 12", "U14, round 10 of 12"), ("Week 3 U14", "Week 4 U14")],
)
def test_a_number_that_counts_events_goes_up_aloud(title, new):
    assert f'"{title}" becomes "{new}"' in after(f"Title: {title}\nPlayers: Ana, Bo\n")
    assert load().event["title"] == new


def test_a_file_name_is_counted_on_in_the_same_way():
    names = [next_name(Path(each), date(2026, 3, 13)).name for each in ("week-3.txt", "u14.txt")]
    assert names == ["week-4.txt", "u14 2026-03-13.txt"]


@pytest.mark.parametrize(
    ("entries", "apart", "table"),
    [
        ("edit Bo Berg: Robert", "Robert, Dee, Eve", "Stream; for Robert"),
        ("edit Bo Berg: Rob\nedit Rob: Robert\nedit Cy: Bo", "Robert, Dee, Eve", "Stream; for Robert"),
        ("withdraw Bo", "Dee, Eve", "Stream"),
        ("replace Bo: Hal", "Dee, Eve", "Stream"),
    ],
)
def test_settings_follow_their_players_into_the_next_event(entries, apart, table):
    settings = "Format: swiss\nTables: 2\nTable 1: Stream; for Bo\nKeep apart: Bo, Dee, Eve\n"
    after(f"{settings}Players: Ana, Bo Berg, Cy, Dee, Eve\nResults:\n{entries}\n")
    assert f"Table 1: {table}\nKeep apart: {apart}\n" in read()
