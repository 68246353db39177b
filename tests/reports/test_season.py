"""Every figure here was worked out by hand, as the comments show."""

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drawsheet.club.elo import gain
from helpers import ROOT, run, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"
SEEDS_WIN = FOUR + "Ana beat Dee\nBo beat Cy\nAna beat Bo\nclose\n"
UPSETS = FOUR + "Dee beat Ana\nBo beat Cy\nBo beat Dee\nclose\n"


def night(day, text):
    write(f"Date: {day}\n{text}", f"{day}.txt")


def table(*options):
    ran = run("season", ".", "--csv", "--elo", *options)
    assert ran.status == 0, ran.err
    return {row["player"]: row for row in csv.DictReader(ran.out.removeprefix("\ufeff").splitlines())}


def column(name, *options):
    return {player: float(row[name]) for player, row in table(*options).items()}


def test_points_add_up_and_shared_places_share_the_mean():
    night("2026-01-09", SEEDS_WIN), night("2026-01-16", UPSETS)
    # Losing semi-finalists share 15 and 12.
    assert run("season", ".", "--csv").out.splitlines() == [
        "\ufeffrank,player,club,points,played,best place,2026-01-09 2026-01-09,2026-01-16 2026-01-16",
        "1,Bo,,43,2,1,18,25",
        "2,Ana,,38.5,2,1,25,13.5",
        "3,Dee,,31.5,2,2,13.5,18",
        "4,Cy,,27,2,3,13.5,13.5",
    ]


def test_places_past_the_end_of_the_scale_earn_nothing():
    night("2026-01-09", SEEDS_WIN)
    assert column("points", "--scale", "10, 6.5, 3") == {"Ana": 10, "Bo": 6.5, "Cy": 1.5, "Dee": 1.5}


def test_the_best_place_splits_equal_totals_and_otherwise_the_rank_is_shared():
    night("2026-01-09", "Ana\nBo\nBo beat Ana\nclose"), night("2026-01-16", "Ana\nCy\nCy beat Ana\nclose")
    assert list(column("rank", "--scale", "2,1").items()) == [("Bo", 1), ("Cy", 1), ("Ana", 3)]


def test_thirds_are_added_exactly_and_rounded_only_for_display():
    circle = "Format: round robin\nPlayers: Ana, Bo, Cy\nAna beat Bo\nBo beat Cy\nCy beat Ana\nclose"
    for day in ("2026-01-09", "2026-01-16", "2026-01-23"):
        night(day, circle)
    # (25 + 18 + 15) / 3, three times.
    assert (table()["Ana"]["points"], table()["Ana"]["2026-01-09 2026-01-09"]) == ("58", "19.33")


def test_only_closed_competitions_that_were_played_and_want_to_count():
    night("2026-01-09", SEEDS_WIN + "[Plate]\nPlayers from: Main, places 3-4\nCy beat Dee\nclose")
    night("2026-01-16", UPSETS.replace("close", "")), night("2026-01-23", "Season: no\n" + UPSETS)
    night("2026-01-30", FOUR + "close")
    assert column("played") == dict.fromkeys(["Ana", "Bo", "Cy", "Dee"], 1)
    assert "Left out until closed: 2026-01-16.txt." in run("season", ".").err


def test_a_period_includes_both_its_days_and_names_what_has_no_date():
    for day in ("2026-01-09", "2026-01-16", "2026-01-23", "2026-01-30"):
        night(day, SEEDS_WIN)
    write(SEEDS_WIN, "undated.txt")
    assert column("points")["Ana"] == 125
    assert column("points", "--from", "2026-01-16", "--to", "23 January 2026")["Ana"] == 50
    assert "undated.txt" in run("season", ".", "--to", "2026-01-16").err
    assert run("season", ".", "--from", "2027-01-01")[:2] == (1, "")


def test_c_ranks_one_competition_across_the_files():
    night("2026-01-09", f"[Open]\n{SEEDS_WIN}[Juniors]\n{UPSETS}")
    assert column("points", "-c", "jun")["Bo"] == 25


@pytest.mark.parametrize(
    "options",
    [
        ["--scale", "ten"],
        ["--scale", "10,7,5,6"],
        ["--from", "03/04/2026"],
        ["--from", "2026-02-01", "--to", "2026-01-01"],
    ],
)
def test_wrong_usage(options):
    assert run("season", ".", *options).status == 2


def test_elo_follows_the_matches_by_date_whatever_the_files_are_called():
    write("Date: 2026-01-16\nLength: 25\nAna\nBo\nBo beat Ana\nclose", "a.txt")
    write("Date: 2026-01-09\nLength: 100\nAna\nBo\nAna beat Bo\nclose", "b.txt")
    # 4 × 10 × ½ = 20 gives 1520 and 1480. Then P = 1 / (1 + 10^(40 × 5 / 2000)) = 0.4427, and 20 × 0.5573 = 11.15.
    assert column("elo") == {"Ana": 1509, "Bo": 1491}


def test_a_league_s_matches_take_their_own_days():
    league = "Format: round robin\nLegs: 2\nLength: 100\nAna\nBo\nAna beat Bo\nDate: 2026-03-01\nAna beat Bo\nclose"
    night("2026-01-01", league), night("2026-02-01", "Length: 100\nAna\nBo\nBo beat Ana\nclose")
    # Ana +20; then P = 1 / (1 + 10^0.2) = 0.3869 takes 24.53; then P = 1 / (1 + 10^0.04525) = 0.4740 gives 21.04.
    assert column("elo") == {"Ana": 1517, "Bo": 1483}


def test_the_formula():
    assert gain(1500, 1500, 1, 1) == 2
    # P = 1 / (1 + 10^(-100 × 3 / 2000)) = 0.58550, and 4 × √9 = 12.
    assert gain(1600, 1500, 1, 9) == pytest.approx(12 * 0.41450, abs=1e-4)
    assert gain(1600, 1500, 0, 9) == pytest.approx(-12 * 0.58550, abs=1e-4)
    assert gain(1600, 1500, 0.5, 9) == pytest.approx(6 * 0.41450 - 6 * 0.58550, abs=1e-4)


@given(st.floats(-1e5, 1e5), st.floats(-1e5, 1e5), st.sampled_from([0, 0.5, 1]), st.integers(1, 9999))
def test_what_one_gains_the_other_loses(own, other, score, length):
    assert gain(own, other, score, length) == pytest.approx(-gain(other, own, 1 - score, length), abs=1e-9)


def test_walkovers_byes_and_cancelled_results_move_no_rating_but_a_correction_counts():
    results = "Bo beat Cy\ncancel M2\nCy beat Bo, walkover\nAna beat Cy\ncorrect Cy beat Ana\nclose"
    night("2026-01-09", f"Length: 25\nPlayers: Ana, Bo, Cy\n{results}")
    assert column("elo") == {"Cy": 1510, "Ana": 1490, "Bo": 1500}


def test_each_of_a_pair_earns_the_points_and_plays_at_the_pair_s_mean():
    night("2026-01-09", "Length: 100\nAna\nEve\nAna beat Eve\nclose")
    night("2026-01-16", "Length: 100\nAna / Bo\nCy / Dee\nAna beat Cy\nclose")
    assert column("points") == {"Ana": 50, "Bo": 25, "Cy": 18, "Dee": 18, "Eve": 18}
    # 1510 against 1500: P = 1 / (1 + 10^-0.05) = 0.5288, and 40 × 0.4712 = 18.85.
    assert column("elo") == {"Ana": 1539, "Bo": 1519, "Cy": 1481, "Dee": 1481, "Eve": 1480}


def test_a_substitute_takes_the_place_but_not_the_earlier_matches():
    night("2026-01-02", "Length: 25\nAna\nZed\nAna beat Zed, walkover\nclose")
    night("2026-01-09", f"Length: 25\n{FOUR}Ana beat Dee\nBo beat Cy\nreplace Ana: Hal\nBo beat Hal\nclose")
    # Hal, at 1500, loses to Bo at 1510: P = 1 / (1 + 10^-0.025) = 0.5144, and 20 × 0.4856 = 9.71.
    assert (column("points")["Hal"], column("elo")["Hal"], column("elo")["Ana"]) == (18, 1490, 1510)


def test_an_alias_joins_a_person_s_points_even_from_outside_the_period():
    night("2026-01-09", "Gus B\nBo\nGus beat Bo\nclose"), night("2026-01-16", "Gus Berg\nBo\nGus beat Bo\nclose")
    night("2026-06-01", "Title: June Cup\nGus Berg; alias=Gus B\nBo")
    assert column("points", "--to", "2026-02-01") == {"Gus Berg": 50, "Bo": 36}


def test_the_terminal_has_a_column_and_a_key_for_each_competition():
    (
        night("2026-01-09", "Title: Winter Cup\n" + SEEDS_WIN),
        night("2026-01-16", "Title: Duel\nBo\nAna\nBo beat Ana\nclose"),
    )
    lines = [" ".join(line.split()) for line in run("season", ".").out.splitlines()]
    assert lines[:2] + lines[3:4] == [
        "Player Points Played Best (1) (2)",
        "1 Ana 43 2 1st 25 18",
        "3 Cy 13.5 1 3rd 13.5 -",
    ]
    assert lines[-2:] == ["(1) 2026-01-09 Winter Cup", "(2) 2026-01-16 Duel"]


def test_the_page_takes_the_newest_file_s_look_and_keeps_names_as_text():
    night("2026-01-09", '"<script>x</script>"; <b>\nBo\nM1 1-0\nclose')
    night("2026-01-16", "Language: de\nTheme: light\nLogo: logo.svg\nTitle: <u> # secret\n" + SEEDS_WIN)
    write("<svg></svg>", "logo.svg")
    ran = run("season", ".", "--csv", "-o", "site")
    page = Path("site/season.html").read_text(encoding="utf-8")
    assert ("Wrote" in ran.err, "Wrote" in ran.out) == (True, False)
    assert all(each in page for each in ('lang="de"', 'content="light"', "&lt;script&gt;", "svg+xml;base64", "Januar"))
    assert [each for each in ("<script", "<u>", "secret") if each in page] == []


def test_the_page_never_replaces_someone_else_s_file():
    night("2026-01-09", SEEDS_WIN), write("mine", "season.html")
    assert (run("season", ".", "-o", ".").status, Path("season.html").read_text()) == (1, "mine")


def test_the_example_season():
    ran = run("season", ROOT / "examples/season")
    # Five wins, and twice a share of 10, 8, 6 and 4.
    assert (ran.status, ran.err, ran.out.splitlines()[1].split()[:4]) == (0, "", ["1", "Marta", "Kowalska", "139"])
