import io
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from drawsheet.club import folders
from drawsheet.club.season import USUAL_SCALE, Period, rank
from drawsheet.terminal.club_views import archive
from drawsheet.terminal.club_views.season import show_season
from drawsheet.terminal.spreadsheets import Spreadsheets
from helpers import ROOT, run, write

PLAYED = "Players: Ana, Bo\nAna beat Bo\n"


def lines(*arguments):
    return [" ".join(line.split()) for line in run(*arguments).out.splitlines()]


def people():
    return run("players", ".", "--csv").out.splitlines()[1:]


def three_events():
    write(f"Title: Winter Cup\nVenue: Café Noir\nDate: 2026-01-13\n{PLAYED}close", "a.txt")
    write("Title: Spring Cup\nDate: 2026-03-03\nPlayers: Ana, Bo, Cy\nBo beat Cy", "b.txt")
    write("Players: Ana, Bo", "next week.txt")


def test_events_are_listed_newest_first():
    three_events(), write(f"Date: 2026-02-01\n{PLAYED}", "c.txt")
    assert lines("list", ".") == [
        "Date Title Venue Matches State Winner File",
        "2026-03-03 Spring Cup 1 running b.txt",
        "2026-02-01 c 1 finished Ana c.txt",
        "2026-01-13 Winter Cup Café Noir 1 closed Ana a.txt",
        "next week 0 preparing next week.txt",
    ]


@pytest.mark.parametrize(
    ("words", "files"),
    [("cup", "ba"), ("CAFE cup", "a"), ("march 2026", "b"), ("2026-01", "a"), ("3 tuesday", "b"), ("summer", "")],
)
def test_every_word_must_be_in_the_title_venue_or_date(words, files):
    three_events()
    assert "".join(line[-5] for line in lines("list", ".", "--find", words)[1:]) == files


def test_a_file_with_errors_is_named_and_stops_nothing():
    three_events(), write(f"{PLAYED}Ana beat Boo", "slip.txt"), write("{\\rtf1", "word.txt")
    ran = run("list", ".")
    assert (ran.status, len(ran.out.splitlines())) == (1, 5)
    assert ["slip.txt has 1 error" in ran.err, "word.txt is left out" in ran.err] == [True, True]


def test_other_files_are_passed_over():
    write(PLAYED), write(PLAYED, "night.txt.bak"), write(PLAYED, ".night.txt"), write("Name\nAna", "list.csv")
    write("Date: 13 March 2026\nMinutes of the meeting\nWe beat Hilltop 5-3.\nBuy chalk", "minutes.txt")
    Path("program").write_bytes(b"\0\1"), Path("old").mkdir(), write(PLAYED, "old/night.txt")
    ran = run("list", ".", "night.txt")
    assert (ran.status, ran.err, len(ran.out.splitlines())) == (0, "", 2)
    assert "minutes.txt is not a results file" in run("list", "minutes.txt", "night.txt").err


def test_a_copy_counts_once():
    write(f"Date: 2026-03-13\n{PLAYED}"), write(f"Date: 2026-03-13\n{PLAYED}", "night - Copy.txt")
    assert "night - Copy.txt is a copy of night.txt" in run("list", ".").err
    assert people()[0] == "Ana,,,,1,2026-03-13"


@pytest.mark.parametrize("command", ["list", "players", "season"])
@pytest.mark.parametrize(("path", "said"), [(".", "no results file"), ("missing", "no file missing")])
def test_nothing_to_read_is_refused(command, path, said):
    ran = run(command, path)
    assert (ran.status, ran.out, said in ran.err) == (1, "", True)


def test_the_directory_keeps_the_latest_club_and_rating_and_lists_a_pair_as_two():
    write("Date: 2026-01-09\nPlayers:\nana; Riverside; 1850\nBo; Hilltop; 1500\nCy; Old Mill; 1400", "z.txt")
    write("Date: 2026-01-16\nPlayers:\nAna / Dee; Harbour / Hilltop; 1900 / 1700\nBo / Cy; 1600", "a.txt")
    assert people() == [
        "Ana,Harbour,1900,,2,2026-01-16",
        "Bo,Hilltop,1500,,2,2026-01-16",
        "Cy,Old Mill,1400,,2,2026-01-16",
        "Dee,Hilltop,1700,,1,2026-01-16",
    ]


def test_aliases_and_changes_of_name_make_one_person():
    write("Date: 2026-01-09\nPlayers: Gus, Bo", "a.txt")
    write("Date: 2026-01-16\nPlayers: Gus, Bo\nedit Gus: Gus B", "b.txt")
    write("Date: 2026-01-23\nPlayers:\nGus Berg / Bo; alias=Bo / Gus B\nCy / Dee", "c.txt")
    assert people()[-1] == "Gus Berg,,,Gus B; Gus,3,2026-01-23"
    assert len(people()) == 4


def test_two_names_in_one_competition_are_two_people_whatever_the_alias():
    write("Players: Dave, Bo\nedit Dave: Dave B\nadd Dave")
    assert [row.split(",")[0] for row in people()] == ["Bo", "Dave", "Dave B"]
    assert "Dave is kept apart from Dave B" in run("players", ".").err


def test_names_that_differ_only_by_accents_are_one_person():
    write("Players: Chloé, Bo", "a.txt"), write("Players: Chloe, Bo", "b.txt")
    assert run("players", ".", "--csv").out.splitlines()[2:] == ["Chloé,,,Chloe,2,"]


@pytest.mark.parametrize(
    ("patience", "is_terminal", "is_shown"), [(0, True, True), (0, False, False), (600, True, False)]
)
def test_a_slow_read_shows_a_progress_bar_on_a_terminal(monkeypatch, patience, is_terminal, is_shown):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(folders, "PATIENCE", patience)
    assert len(archive.gather([ROOT / "examples/season"]).events) == 8
    assert ("100%" in screen.getvalue(), bool(screen.getvalue())) == (is_shown, is_shown)


def test_a_narrow_terminal_shows_the_latest_competitions(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "66")
    monkeypatch.setenv("NO_COLOR", "1")
    season = rank(archive.gather([ROOT / "examples/season"]).events, USUAL_SCALE, Period())
    show_season(season, False, Spreadsheets(False, None), None)
    *table, last = capsys.readouterr().out.splitlines()
    assert max(map(len, table)) < 66
    assert (table[0].split()[-3:], "5 earlier competitions" in last) == (["(6)", "(7)", "(8)"], True)


@pytest.mark.parametrize("start", ["spawn", "refused"])
def test_several_processes_give_the_same_season_and_one_will_do(monkeypatch, start):
    def pool(*arguments, **options):
        if start == "refused":
            raise NotImplementedError
        return ProcessPoolExecutor(*arguments, **options, mp_context=multiprocessing.get_context(start))

    asked = ("season", ROOT / "examples/season", ROOT / "examples/weekend-open.txt", "--elo", "--csv")
    alone = run(*asked)
    monkeypatch.setattr(folders, "_FILES_A_PROCESS", 1)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
    assert (run(*asked), alone.status) == (alone, 0)
