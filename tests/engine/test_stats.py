import random

import pytest

from drawsheet.club.form import Comparison, interval
from drawsheet.engine.replay import replay
from drawsheet.engine.stats import leaderboards
from drawsheet.journal.grammar.reading import read_entry
from drawsheet.journal.writing import write_entry
from drawsheet.model.stats import Statistic, Summary
from helpers import attempt, play, read, run, text_of, write

NIGHT = """\
Stats: PR mean low, 180s total, high break best
Players: Ana, Bo, Cy, Dee
Ana 7-3 Dee
Bo 7-5 Cy
stat M1 Ana: PR 4.5, 180s 2, high break 40
stat M2 Bo: pr 3.8, 180s 3
Ana 7-6 Bo
stat Ana: PR 2.5, 180s 1, high break 31
"""
PR = Statistic("PR", Summary.MEAN, low_is_good=True)


def board(name, *parts):
    exported = next(each["rows"] for each in play(*parts)["stats"] if each["name"] == name)
    event = replay(text_of(*parts), "night")
    rows = next(rows for statistic, rows in leaderboards(event, event.competitions[0]) if statistic.name == name)
    return [(row.rank, each["name"], each["value"]) for row, each in zip(rows, exported, strict=True)]


def test_each_statistic_adds_up_in_its_own_way():
    assert board("PR", NIGHT) == [(1, "Ana", 3.5), (2, "Bo", 3.8)]
    assert board("180s", NIGHT) == [(1, "Ana", 3), (1, "Bo", 3)]
    assert board("high break", NIGHT) == [(1, "Ana", 40)]
    assert board("PR", NIGHT, "Stats: PR best low") == [(1, "Ana", 2.5), (2, "Bo", 3.8)]


@pytest.mark.parametrize(
    ("lines", "mean"),
    [
        ("stat M3 Ana: PR 1.5", 3),
        ("stat M3 Ana: 180s 0", 3.5),
        ("stat M3 Ana: PR none", 4.5),
        ("stat M3 Ana: PR 1.5\nundo stat M3 Ana: PR 1.5", 3.5),
        ("correct Bo 7-6 Ana", 3.5),
        ("correct Ana beat Bo, walkover", 4.5),
        ("cancel M3\nAna 7-0 Bo", 4.5),
        ("cancel M3\nstart M3\nstat M3 Ana: PR 0.5", 2.5),
        ("replace Ana: Eve", 3.5),
    ],
)
def test_figures_follow_what_happens_later(lines, mean):
    assert {name: value for _, name, value in board("PR", NIGHT, lines)} == {"Ana": mean, "Bo": 3.8}


def test_without_a_number_it_is_the_match_that_was_played_last():
    league = "Format: round robin\nStats: 180s total\nPlayers: Ana, Bo, Cy, Dee"
    for first, second in (("Bo", "Dee"), ("Dee", "Bo")):
        lines = f"Ana beat {first}\nstat Ana: 180s 1\nAna beat {second}\nstat Ana: 180s 2"
        assert board("180s", league, lines) == [(1, "Ana", 3)]


def test_one_of_a_pair_has_figures_of_their_own_and_keeps_them_under_a_new_name():
    doubles = "Stats: 180s total\nAna / Bo\nCy / Dee\nM1 3-1\nstat M1 Bo: 180s 2\nstat M1 Cy / Dee: 180s 1"
    assert board("180s", doubles, "edit Bo: Bob") == [(1, "Bob", 2), (2, "Cy / Dee", 1)]


def test_a_side_of_partners_is_read_and_written_back():
    roster = replay(NIGHT, "").competitions[0].roster
    roster.partners_change = True
    entry = read_entry("stat M1 Bo / Ana: 180s 2", roster)
    assert [player.name for player in entry.match.sides[0].players] == ["Bo", "Ana"]
    assert write_entry(entry, roster) == "stat M1 Bo / Ana: 180s 2"


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("stat M1 Ana: 180 2", 'Did you mean "180s"?'),
        ("stat M1 Ana: PR 4,2", "like 4.2"),
        ("stat M1 Ana: PR low", "Write a number"),
        ("stat M1 Ana: PR 1, PR 2", "twice"),
        ("stat M1 Ana: 4.2", "not a name with its figure"),
        ("stat M1 Ana PR 4.2", "stat M3 Ana: PR 4.2"),
        ("stat M1: PR 4.2", "whose figures"),
        ("stat M2 Ana: PR 4.2", "M2 is Bo v Cy"),
        ("stat M9 Ana: PR 4.2", "no match M9"),
        ("stat M1 Anna: PR 4.2", "Did you mean Ana?"),
        ("cancel M3\nstat M3 Ana: PR 4.2", "has not begun"),
        ("correct Ana beat Bo, walkover\nstat M3 Ana: PR 4.2", "walkover"),
        ("replace Ana: Eve\nstat M1 Eve: PR 4.2", "came in after M1"),
        ("Stats: none\nstat M1 Ana: PR 4.2", "Declare it"),
        ("Stats: PR", '"mean", "total" or "best"'),
        ("Stats: PR mean, pr best", "twice"),
        ("Stat: PR mean", 'Did you mean "Stats"?'),
    ],
)
def test_a_line_that_cannot_be_taken_says_why(lines, said):
    assert said in attempt(NIGHT, lines).error


def test_names_like_the_new_words_are_still_names():
    names = ["Bo", "Stat", "Stat M1", "Stat Bo: the sequel", "Seats: four"]
    assert play("Players:", *names).players == names
    assert play("Players: Stat, Bo\nStat 3:1 Bo")["champion"] == "Stat"
    assert board("PR", "Stats: PR mean\nPlayers: Sam, Stat\nM1 1-0\nstat Sam: PR 2\nstat Stat: PR 1")[0] == (
        1,
        "Sam",
        2,
    )


def test_the_prompt_takes_a_short_name_and_the_history_tells_of_it():
    write(NIGHT)
    assert run("do", "night.txt", "stat m1 de: PR=9.25, 180s: 1").status == 0
    assert read().endswith("stat M1 Dee: PR 9.25, 180s 1\n")
    assert "Figures of Dee in M1: PR 9.25, 180s 1" in run("history", "night.txt").out


def night(day, figures, more=""):
    lines = [f"Date: 2026-03-{day:02}", "Format: round robin", f"Legs: {len(figures)}", "Stats: PR mean low", more]
    results = (f"M{number} Ana beat Bo\nstat M{number} Ana: PR {each}" for number, each in enumerate(figures, 1))
    return write("\n".join([*lines, "Players: Ana, Bo; category=U18", *results, "close\n"]), f"{day}.txt")


def test_the_season_weighs_every_match_alike_and_adds_up_the_winnings():
    night(1, [2], "Prizes: €10")
    night(2, [5, 5], "Prizes: 10\nPrizes for U18: 2.50")
    heads, ana, bo = run("season", ".", "--csv").out.splitlines()
    assert (heads.split(",")[-2:], ana.split(",")[-2:], bo.split(",")[-2:]) == (
        ["prize", "PR"],
        ["20", "4"],
        ["2.50", ""],
    )
    shown = " ".join(run("season", ".").out.split())
    assert "€20" in shown
    assert "PR (mean) Matches 1 Ana 4 3" in shown


def test_two_currencies_are_not_added_up():
    night(1, [2], "Prizes: €10")
    night(2, [2], "Prizes: £10")
    ran = run("season", ".")
    assert ("Winnings are left out" in ran.err, "Winnings" in ran.out) == (True, False)


def test_a_statistic_that_is_named_like_a_formula_stays_text():
    write("Date: 2026-03-01\nStats: +/- total\nPlayers: Ana, Bo\nM1 1-0\nstat M1 Ana: +/- -3\nclose\n")
    heads, ana, _ = run("season", ".", "--csv").out.splitlines()
    assert (heads.split(",")[-1], ana.split(",")[-1]) == ("'+/-", "-3")


@pytest.mark.parametrize(
    ("tonight", "verdict"), [([2, 3], "better"), ([5, 6], "usual"), ([9, 10], "worse"), ([1], "too few matches")]
)
def test_review_sets_the_mean_against_the_usual_one(tonight, verdict):
    night(1, [5, 6, 7])
    night(2, [5, 6, 7])
    night(20, [50, 50])
    shown = " ".join(run("review", "Ana", night(9, tonight)).out.split())
    assert f"beat Bo PR {tonight[0]}" in shown
    assert f"mean of 6 matches 6.00 95% interval: 5.06 to 6.94 Verdict: {verdict}." in shown


def test_the_intervals_are_students():
    assert interval([0, 2] * 8) == pytest.approx((1 - 2.131 / 15**0.5, 1 + 2.131 / 15**0.5), abs=0.001)
    assert Comparison(PR, [1, 1], [0] * 9).verdict == "too few matches"


@pytest.mark.parametrize("matches", [(2, 5), (3, 30), (8, 8)])
@pytest.mark.parametrize(
    "figure",
    [lambda rng: rng.gauss(6, 2), lambda rng: rng.lognormvariate(1.5, 0.6), lambda rng: float(rng.random() < 0.2)],
    ids=["even", "skewed", "rare"],
)
def test_luck_alone_seldom_gets_a_verdict(figure, matches):
    rng = random.Random(3)
    verdicts = [Comparison(PR, *([figure(rng) for _ in range(n)] for n in matches)).verdict for _ in range(400)]
    assert verdicts.count("better") + verdicts.count("worse") <= 400 * 0.07
