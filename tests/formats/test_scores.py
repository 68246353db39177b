"""Everyone against the card: how figures are read, and how a series of them ranks."""

from random import Random

import pytest

from desks import by_script
from drawsheet.engine.replay import replay
from drawsheet.formats.scores.views import scores_views
from drawsheet.pages.paper.listings import standings
from helpers import attempt, load, read, run, sweep, write

THREE = "Players: Ana, Bo, Cy"


def scores(*lines):
    played = attempt("Format: scores", *lines)
    assert played.errors == {}
    return played


def table(played):
    return [(row["rank"], row["name"], row["points"]) for row in played["tables"][0]["rows"]]


def order(played):
    return " ".join(f"{row['rank']}{row['name']}" for row in played["standings"])


def test_a_later_figure_replaces_an_earlier_one_and_none_clears_it():
    played = scores(
        "Rounds: 3", THREE, "score Ana: 4, 5, 6", "score Ana: -, none, 1:02.5", "score round 1: Bo 9½, Cy dq"
    )
    rows = {row["name"]: (row["rounds"], row["played"], row["points"]) for row in played["tables"][0]["rows"]}
    assert rows == {"Ana": ([4, None, 62.5], 2, 66.5), "Bo": ([9.5, None, None], 1, 9.5), "Cy": ([None] * 3, 0, 0)}


def test_it_is_complete_when_everyone_who_is_left_has_every_round():
    lines = ("Rounds: 2", THREE, "score Ana: 1, 2", "score Bo: 5, dns", "score Cy: 1")
    assert scores(*lines)["champion"] is None
    assert [scores(*lines, last)["champion"] for last in ("score Cy: -, 1", "withdraw Cy", "close")] == ["Bo"] * 3
    assert scores(*lines, "withdraw Cy", "add Dee")["champion"] is None


def test_a_round_may_be_added_after_the_last():
    played = scores(THREE, "score round 1: Ana 5, Bo 5, Cy 1", "Rounds: 2", "score round 2: Ana 0, Bo 1, Cy 0")
    assert (played["champion"], played.event["problems"]) == ("Bo", [])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", [(1, "Bo", 16), (2, "Ana", 15), (3, "Cy", 0)]),
        ("Better: low", [(1, "Ana", 15), (2, "Bo", 16), (3, "Cy", 0)]),
        ("Rank by: best", [(1, "Ana", 9), (1, "Bo", 9), (3, "Cy", 0)]),
        ("Count: best 2|Rank by: average", [(1, "Bo", 8), (2, "Ana", 7), (3, "Cy", 0)]),
        ("Count: all but 9|Better: low", [(1, "Ana", 1), (2, "Bo", 7), (3, "Cy", 0)]),
        ("Better: low|Missed score: entries + 1", [(1, "Ana", 15), (2, "Bo", 20), (3, "Cy", 12)]),
        ("Place points: 5, 2", [(1, "Ana", 10.5), (2, "Bo", 8.5), (3, "Cy", 0)]),
        ("Handicap: add", [(1, "Ana", 17), (2, "Bo", 16), (3, "Cy", 0)]),
        ("Handicap: add each round|Count: best 2", [(1, "Ana", 18), (2, "Bo", 16), (3, "Cy", 0)]),
        ("Handicap: subtract|Better: low", [(1, "Ana", 13), (2, "Bo", 16), (3, "Cy", 0)]),
        ("Rank by: best|Tiebreaks: best scores", [(1, "Bo", 9), (2, "Ana", 9), (3, "Cy", 0)]),
        ("Rank by: best|Tiebreaks: last round", [(1, "Ana", 9), (2, "Bo", 9), (3, "Cy", 0)]),
    ],
)
def test_the_settings_of_a_series(settings, expected):
    players = "Players: Ana; handicap=2, Bo, Cy; handicap=30"
    assert table(scores("Rounds: 3", *settings.split("|"), players, "score Ana: 1, 9, 5", "score Bo: 7, 9")) == expected


def test_a_plus_handicap_gives_strokes_back():
    played = scores(
        "Better: low", "Handicap: subtract", "Players: Ana; handicap=+2, Bo", "score round 1: Ana 70, Bo 71"
    )
    assert table(played) == [(1, "Bo", 71), (2, "Ana", 72)]


def test_countback_takes_its_share_of_the_handicap():
    head = ("Rounds: 6", "Better: low", "Handicap: subtract", "Tiebreaks: countback", "Players: Ana, Bo; handicap=6")
    assert order(scores(*head, "score Ana: 4, 4, 4, 4, 4, 4", "score Bo: 6, 5, 5, 4, 5, 5")) == "1Bo 2Ana"
    assert order(scores(*head, "score Ana: 4, 4, 4, 4, 4, 4", "score Bo: 5, 5, 5, 4, 6, 5")) == "1Ana 2Bo"


@pytest.mark.parametrize("seed", range(sweep(20, 300)))
def test_heats_and_scores_rank_the_same_figures_alike(seed):
    lots, names = Random(seed), ["Ana", "Bo", "Cy", "Dee"]
    choices = (
        "Better: low|Count: best 2|Count: all but 1|Missed score: entries + 1|Handicap: subtract|Place points: 5, 3, 1|"
        "Handicap: add each round|Tiebreaks: countback|Tiebreaks: best scores, last round"
    )
    head = ["Rounds: 4", f"Rank by: {lots.choice(['total', 'average', 'best'])}", *lots.sample(choices.split("|"), 3)]
    head += ["Players:", *(f"{name}; handicap={lots.randint(0, 2)}" for name in names), "Results:"]
    rounds = [", ".join(f"{name} {lots.choice([1, 2, 3, 'dnf'])}" for name in names) for _ in range(4)]
    heats = attempt("Format: heats", "Advance: all", *head, *(f"M{n} {each}" for n, each in enumerate(rounds, 1)))
    cards = scores(*head, *(f"score round {n}: {each}" for n, each in enumerate(rounds, 1)))
    assert order(heats) == order(cards)


def test_the_best_go_on_and_a_late_correction_moves_nobody():
    lines = ("Format: scores then knockout", "Qualify: 2", THREE, "score round 1: Ana 9, Bo 5, Cy 5")
    assert [row["status"] for row in attempt(*lines)["standings"]] == ["qualified", "undecided", "undecided"]
    played = attempt(*lines, "ruling Cy, Bo", "Cy 3-1 Ana", "score round 1: Bo 8")
    assert (played["champion"], played.errors) == ("Cy", {})
    assert "not who qualified" in played.event["problems"][-1]["message"]


@pytest.mark.parametrize("ending", ["keep round 1", "bo round 1 4"])
def test_the_warning_of_a_late_correction_ends_when_it_is_kept_or_taken_back(ending):
    desk = by_script(
        f"Format: scores then knockout\nQualify: 2\n{THREE}\nscore round 1: Ana 9, Bo 5, Cy 6\nCy 3-1 Ana\n"
    )
    assert "nothing to keep" in desk.type("keep round 1")
    assert 'keep round 1"' in desk.type("bo round 1 8")
    assert "not who qualified" in run("check", "night.txt").err
    desk.type(ending)
    assert load().event["problems"] == []
    assert "Round 1" in run("history", "night.txt").out


def test_a_card_with_a_hole_in_it_shows_no_total_that_would_beat_the_winner_s():
    write(f"Format: scores\nRounds: 2\nBetter: low\n{THREE}\nscore Ana: 40, 40\nscore Bo: 37, dnf\nscore Cy: 41\n")
    (view,) = scores_views(replay(read(), "night").competitions[0].playing)
    assert {player.name: figure for player, figure in view.measure.spelt.items()} == {
        "Ana": "80",
        "Bo": "dnf",
        "Cy": "41",
    }


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("score round 1: Ana seven, Bo 3", '"seven" is not a number or a time'),
        ("score Ana: 4, x", '"x" is not a number or a time'),
        ("score Ana: 1e9", '"1e9" is not a number or a time'),
        ("score round 3: Ana 1", "There is no round 3"),
        ("score round 0: Ana 1", "There is no round 0"),
        (f"score round {'9' * 5000}: Ana 1", "There is no round 999"),
        ("score Ana: 1, 2, 3", "There is no round 3"),
        ("score round 1: Bo 3, Table 9", '"Table 9" has no figure'),
        ("score round 1: Bo 3, Ana 7,5", "write 7.5 for 7,5"),
        ("score Ana: 7,5, 8", "one figure or two"),
        ("score round 1: Ana 1, Ana 2", "named twice"),
        ("score Anna: 1", "Did you mean Ana?"),
        ("score round 1:", "no figures"),
        ("Ana 3-1 Bo", "score round 1"),
        ("Count: best 1000000", "from 1 to 200"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_says_why_and_changes_nothing(line, words):
    played = attempt("Format: scores", "Rounds: 2", "Players: Ana, Bo, Table 9", line)
    assert words in played.errors[4]
    assert [row["rounds"] for row in played["tables"][0]["rows"]] == [[]] * 3


def test_names_like_the_new_lines_keep_their_results():
    played = attempt("Players:", "Score", "Count: Dracula", "Score Draw: 2", "Bo", "Score 3:1 Bo")
    assert (played.players, played.errors) == (["Score", "Count: Dracula", "Score Draw: 2", "Bo"], {})
    assert played["matches"][0]["winner"] == "Score"


def test_a_tie_break_of_another_format_is_reported():
    assert "has no meaning" in attempt("Format: pools", "Tiebreaks: countback", THREE).event["problems"][0]["message"]
    assert "has no meaning" in scores("Tiebreaks: wins", THREE).event["problems"][0]["message"]


def test_the_wall_keeps_the_place_of_a_sheet_that_is_still_being_marked():
    write(f"Format: scores\nRounds: 3\n{THREE}\nscore round 1: Ana 9, Bo 8, Cy 7\nscore round 2: Bo 5, Cy 7\n")
    rows = [line.split() for line in run("show", "night.txt").out.splitlines()[-3:]]
    assert rows == [["1", "Ana", "9", "…", "9"], ["2", "Cy", "7", "7", "14"], ["3", "Bo", "8", "5", "13"]]
    run("do", "night.txt", "ana 1")
    assert [line.split()[-1] for line in run("show", "night.txt").out.splitlines()[-3:]] == ["▲2", "13", "▼2"]


def test_pages_strike_out_a_round_that_does_not_count():
    write(f"Format: scores\nRounds: 3\nCount: best 1\n{THREE}\nscore Ana: 2, 7\n")
    run("build", "night.txt"), run("sheet", "night.txt")
    assert 'class="struck"' in read("output/index.html")
    assert "<s>(2)</s>" in read("output/sheet.html")


def test_a_season_of_quizzes_counts_each_team_s_best_nights_and_nobody_who_stayed_away():
    for day, figures in enumerate(["Ana 9, Bo 5", "Ana 1, Bo 5", "Ana 1, Bo 5"], 1):
        write(f"Date: 2026-03-0{day}\nFormat: scores\n{THREE}\nscore round 1: {figures}\nclose\n", f"{day}.txt")

    def points(*more):
        rows = run("season", ".", "--csv", "--scale", "5,2,1", *more).out.splitlines()[1:]
        return [row.split(",")[1:4:2] for row in rows]

    assert points() == [["Bo", "12"], ["Ana", "9"]]
    assert points("--best", "2") == [["Bo", "10"], ["Ana", "7"]]
    head, *rows = run("season", ".", "--csv", "--scale", "5,2,1", "--best", "2").out.splitlines()
    assert head.endswith(",points outside the best 2")
    assert rows[0].endswith(",2,5,5,2")
    assert "[18]" in run("season", ".", "--best", "2").out


def test_each_half_of_a_printed_card_says_that_its_totals_are_of_the_whole():
    write(f"Format: scores\nRounds: 18\n{THREE}\nscore Ana: {', '.join('4' * 18)}\n")
    front, back = (each.title for each in standings(replay(read(), "night").competitions[0]))
    assert "Rounds 1–9, with the totals of all 18" in front
    assert "Rounds 10–18" in back
