import pytest

from helpers import attempt, play
from playing import field

EIGHT = f"Format: heats\nHeat size: 4\nAdvance: 2\n{field(8)}M1 P1 9, P3 7, P6 2, P8 1\nP2 8, P4 10, P5 3, P7 dnf"
TWELVE = f"Format: heats\nHeat size: 3\nAdvance: 2, 1\n{field(6)}M1 order P1, P3, P6\nM2 order P2, P4, P5"


def rows(played, *names):
    return [tuple(row[name] for name in ("name", *names)) for row in played["tables"][0]["rows"]]


@pytest.mark.parametrize(
    ("count", "heats"),
    [(16, ["1 5 12 16", "2 6 11 15", "3 7 10 14", "4 8 9 13"]), (10, ["1 4 9", "2 5 8", "3 6 7 10"])],
)
def test_dealing(count, heats):
    assert [
        each.replace("P", "").replace(" v", "") for each in play("Format: ffa\nHeat size: 4", field(count)).ready
    ] == heats


def test_those_who_advance_are_reseeded_by_score():
    played = play(EIGHT)
    assert (played.ready, played["M2"]["scores"], played["M2"]["winner"]) == (
        ["P4 v P1 v P2 v P3"],
        [8, 10, 3, None],
        "P4",
    )


def test_until_the_round_is_complete_they_are_qualified():
    played = play(EIGHT, "cancel M2")
    assert [played.statuses[name] for name in ("P1", "P6", "P2")] == ["qualified", "eliminated", "ready"]
    assert [played.places[name] for name in ("P1", "P6", "P2")] == [4, 5, 8]


def test_places_go_by_round_then_heat_place():
    assert rows(play(EIGHT, "order P3, P1, P2, P4"), "rank", "won", "for", "against") == [
        ("P3", 1, 2, 11, 2), ("P1", 2, 1, 12, 1), ("P2", 3, 1, 10, 4), ("P4", 4, 1, 11, 3),
        ("P5", 5, 0, 3, 7), ("P6", 5, 0, 2, 7), ("P8", 7, 0, 1, 8), ("P7", 8, 0, 0, 0),
    ]  # fmt: skip


def test_times_and_a_tie_on_the_line():
    text = "Format: heats\nHeat size: 4, 2\nAdvance: 2\nBetter: low\nPlayers: A, B, C, D\n"
    text += "M1 A 59.80, B 1:02.35, C 62.35, D dq"
    assert (play(text).ready, list(play(text).statuses.values())) == (
        [],
        ["qualified", "undecided", "undecided", "eliminated"],
    )
    assert play(text, "ruling C, B").ready == play(text, "heat A, C").ready == ["A v C"]


def test_overall_takes_the_best_across_heats():
    played = play(f"Format: heats\nHeat size: 2\nAdvance: 2 overall\n{field(4)}P1 9, P4 8\nP2 5, P3 1")
    assert played.ready == ["P1 v P4"]


@pytest.mark.parametrize(
    ("settings", "order"),
    [("Rank by: round", "CBA"), ("Rank by: total", "BAC"), ("Rank by: best", "ABC"), ("Place points: 5, 1", "ACB")],
)
def test_a_series(settings, order):
    played = play(
        "Format: heats\nAdvance: all\nRounds: 2", settings, "Players: A, B, C\nA 10, B 9, C dnf\nA 1, B 7, C 8"
    )
    assert "".join(played.places) == order


def test_qualifiers_go_on_to_the_next_phase():
    played = play(
        f"Format: heats then knockout\nHeat size: 3\nQualify: 2\n{field(6)}P1 1, P3 5, P6 2\nP2 9, P4 1, P5 1"
    )
    assert (played.ready, played.places["P6"]) == (["P2 v P3"], 3)


def test_a_correction_exchanges_seats_unless_the_one_who_leaves_has_run_again():
    assert play(TWELVE, "correct M1 order P1, P6, P3").ready == ["P1 v P6", "P2 v P4"]
    assert play(TWELVE, "P1 1, P4 0\ncorrect M1 order P1, P6, P3").ready == ["P2 v P6"]
    held = f"{TWELVE}\nP2 1, P3 0\ncorrect M1 order P1, P6, P3"
    assert (play(held)["M4"]["players"], "M4" in play(held).warnings[0]) == (["P2", "P3"], True)
    assert play(held, "cancel M4").ready == ["P1 v P6", "P2 v P4"]
    assert play(held, "keep M1").warnings == []


@pytest.mark.parametrize(
    ("settings", "count", "said"),
    [
        ("Heat size: 2", 5, "two players or more"),
        ("Heat size: 4\nAdvance: 3", 6, "eliminates nobody"),
        ("Heat size: 4\nAdvance: 8 overall", 12, "eliminates nobody"),
        ("Heat size: 4, 4, 4, 4\nAdvance: 2, 2", 32, "needs 3 values"),
        ("Heat size: 4\nQualify: 3\nFormat: heats then knockout", 8, "does not divide"),
        ("Heat size: 4\nQualify: 8\nFormat: heats then knockout", 8, "nobody out"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused_with_its_reason(settings, count, said):
    assert said in attempt("Format: heats", settings, field(count)).error


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("M3 P1 1, P2 2, P3 3", "no result for P4"),
        ("M3 P1 1, P2 2, P3, P4 4", "no score"),
        ("M3 3-1", "heat of 4"),
        ("M3 order P1, P1", "twice"),
    ],
)
def test_a_bad_heat_result(line, said):
    assert said in attempt(EIGHT, line).error


FOUR = f"Format: heats\nHeat size: 2\nBetter: low\n{field(4)}"


@pytest.mark.parametrize("plan", ["Advance: 1", "Advance: none", "Format: heats then knockout\nQualify: 2"])
def test_a_heat_that_nobody_finishes_has_no_winner(plan):
    played = play(FOUR, plan, "P1 dnf, P4 dq\nP2 9, P3 8")
    assert (played["champion"], played.places) == ("P3", {"P3": 1, "P2": 2, "P1": 3, "P4": 3})


@pytest.mark.parametrize("line", ["withdraw P4", "P1 beat P4, walkover"])
def test_a_walkover_advances_without_a_score(line):
    played = play(FOUR, "Advance: 1", line, "P2 61.5, P3 63")
    assert (played["M1"]["winner"], played["M1"]["scores"], played.ready) == ("P1", [None, None], ["P2 v P1"])


def test_where_scores_are_compared_across_heats_someone_left_alone_still_runs():
    text = f"{FOUR}Advance: 2 overall\nwithdraw P4\nP2 61.5, P3 63"
    assert (play(text).ready, play(text, "P1 70, P4 dns").ready) == (["P1 v P4"], ["P2 v P3"])
