import csv
from pathlib import Path

import pytest
from openpyxl import load_workbook

from helpers import run, write

NIGHT = """
    Date: 2026-03-13
    Format: league
    Points: 3, 1, 0
    Tiebreaks: difference, ratio
    Fee: 10
    Prizes: 100%
    Players:
    "=Ana"; "#N/A"; 1850
    Bo; 1712.5
    Cy
    Results:
    "=Ana" 2-0 Bo
    "=Ana" 1-0 Cy
    Bo 3-1 Cy
    close
"""


def rows_of(*command):
    return list(csv.reader(run(*command, "--csv").out.removeprefix("\ufeff").splitlines()))


def test_the_standings_gain_points_tiebreaks_and_rating_after_the_prize():
    write(NIGHT)
    assert [row[10:] for row in rows_of("standings", "night.txt")] == [
        ["prize", "points", "difference", "ratio", "rating"],
        ["30", "6", "3", "∞", "1850"],
        ["", "3", "0", "1", "1712.5"],
        ["", "0", "-3", "0.25", ""],
    ]
    heads, first, *_ = run("standings", "night.txt").out.splitlines()
    assert heads.split()[-5:] == ["Prize", "Points", "Difference", "Ratio", "Rating"]
    assert first.split()[-4:] == ["6", "3", "∞", "1850"]


def test_those_who_reached_the_knockout_keep_their_pool_s_points():
    write("Format: league then knockout\nQualify: 2\nPoints: 3, 1, 0\nAna\nBo\nCy\n")
    assert run("do", "night.txt", "ana 1-0 bo", "ana 1-0 cy", "bo 1-0 cy", "bo 1-0 ana").status == 0
    assert [(row[3], row[11]) for row in rows_of("standings", "night.txt")[1:]] == [
        ("Bo", "3"),
        ("Ana", "6"),
        ("Cy", "0"),
    ]


def test_a_plain_knockout_shows_no_empty_columns():
    write("Ana\nBo\n")
    assert run("standings", "night.txt").out.splitlines()[0].split()[-1] == "Status"


@pytest.mark.parametrize("command", ["standings", "players", "season"])
def test_a_workbook_has_the_csv_s_table_with_numbers_as_numbers_and_no_formula(command):
    write(NIGHT)
    assert run(command, "night.txt", "--xlsx", "out.xlsx") == (0, "Wrote out.xlsx\n", "")
    heads, *rows = load_workbook("out.xlsx").active.rows
    assert [cell.value for cell in heads] == rows_of(command, "night.txt")[0]
    kinds = {cell.value: cell.data_type for cell in rows[0]}
    assert (kinds["=Ana"], kinds["#N/A"], kinds[25 if command == "season" else 1850]) == ("s", "s", "n")


def test_only_our_own_untouched_workbook_is_replaced():
    write(NIGHT)
    assert [run("standings", "night.txt", "--xlsx", "out.xlsx").status for _ in range(2)] == [0, 0]
    book = load_workbook("out.xlsx")
    book.properties.lastModifiedBy = "The treasurer"
    book.save("out.xlsx")
    for name in ("out.xlsx", "night.txt"):
        before = Path(name).read_bytes()
        ran = run("standings", "night.txt", "--xlsx", name)
        assert (ran.status, "left alone" in ran.err, Path(name).read_bytes()) == (1, True, before)


def test_a_workbook_that_cannot_be_written_says_what_to_do():
    write(NIGHT)
    ran = run("players", "night.txt", "--xlsx", "nowhere/out.xlsx")
    assert (ran.status, "its folder is there" in ran.err) == (1, True)
