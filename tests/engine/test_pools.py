import pytest

from helpers import attempt, play
from playing import field

CHAIN = "Format: pools then knockout"
CIRCLE = "Players: Cy, Bo, Ana\nAna 3-0 Bo\nBo 3-1 Cy\nCy 3-2 Ana"


def order(played, table=0):
    return [(row["rank"], row["name"]) for row in played["tables"][table]["rows"]]


def in_seed_order(pools):
    """Results in which the earlier name always wins."""
    return "\n".join(f"{a} beat {b}" for pool in pools for i, a in enumerate(pool) for b in pool[i + 1 :])


def written(*pools):
    return "\n".join(f"Pool {pool[0][0]}: {', '.join(pool)}" for pool in pools) + "\n" + in_seed_order(pools)


def lettered(letters, size):
    return [[f"{letter}{place}" for place in range(1, size + 1)] for letter in letters]


def test_seeds_are_dealt_back_and_forth():
    tables = play("Format: pools", field(10))["tables"]
    assert [[row["name"] for row in table["rows"]] for table in tables] == [
        ["P1", "P6", "P7"],
        ["P2", "P5", "P8"],
        ["P3", "P4", "P9", "P10"],
    ]
    assert len(play("Format: pools\nPools: 5", field(10))["tables"]) == 5


@pytest.mark.parametrize(
    ("count", "legs", "schedule"),
    [(4, 1, "14 23 43 12 24 31"), (6, 1, "16 25 34 64 53 12 26 31 45 65 14 23 36 42 51"), (3, 2, "23 12 31 32 21 13")],
)
def test_the_berger_tables(count, legs, schedule):
    matches = play(f"Format: league\nLegs: {legs}", field(count))["matches"]
    assert " ".join(match["players"][0][1] + match["players"][1][1] for match in matches) == schedule


def test_another_leg_can_be_added_during_play():
    assert len(play("Format: league", field(3), "M1 1-0\nLegs: 2")["matches"]) == 6


@pytest.mark.parametrize(
    ("tiebreaks", "names"),
    [
        ("difference, scored", ["Ana", "Cy", "Bo"]),
        ("scored", ["Ana", "Cy", "Bo"]),
        ("ratio", ["Ana", "Cy", "Bo"]),
        ("head-to-head, head-to-head difference", ["Ana", "Bo", "Cy"]),
    ],
)
def test_a_three_way_tie(tiebreaks, names):
    assert order(play(f"Format: league\nTiebreaks: {tiebreaks}", CIRCLE)) == list(enumerate(names, 1))


def test_the_numbers_inside_sets_break_a_tie():
    results = "Players: A, B, C\nA 11-1 11-1 B\nB 11-9 11-9 C\nC 11-8 11-8 A"
    played = play("Format: league\nTiebreaks: difference, games difference, games ratio", results)
    assert [row["tiebreaks"]["games difference"] for row in played["tables"][0]["rows"]] == [14, 2, -16]


def test_points_walkovers_penalties_and_adjustments():
    settings = "Format: league\nPoints: 3, 1, 0.5, -1\nWalkover score: 3-0\nPlayers: A, B, C"
    rows = play(settings, "B beat A, w/o\nA 1-1 C\nC 2-2 B, pens 5-4\nadjust A, +10")["tables"][0]["rows"]
    assert [(row["name"], row["points"], row["for"], row["against"]) for row in rows] == [
        ("A", 10, 1, 4),
        ("C", 4, 3, 3),
        ("B", 3.5, 5, 2),
    ]


def test_a_tie_at_the_cut_holds_the_next_phase_until_a_ruling_or_a_written_draw():
    text = f"{CHAIN}\nPlayers: Ana, Bo, Cy\nAna 1-0 Bo\nBo 1-0 Cy\nCy 1-0 Ana"
    assert (set(play(text).statuses.values()), play(text).ready) == ({"undecided"}, [])
    assert "ruling" in attempt(text, "M4 1-0").error
    assert play(text, "ruling Cy, Ana, Bo").ready == ["Cy v Ana"]
    drawn = play(text, "draw Bo v Cy")
    assert (drawn.ready, drawn.warnings, drawn.places["Ana"]) == (["Bo v Cy"], [], 3)


def test_a_ruling_needs_a_tie():
    assert "not level" in play("Format: league\nPlayers: A, B\nA beat B\nruling B, A").warnings[0]


def test_runners_up_sit_opposite_their_winners():
    assert play(CHAIN, written(*lettered("AB", 3))).ready == ["A1 v B2", "B1 v A2"]
    assert play(CHAIN, written(*lettered("ABCD", 2))).ready == ["A1 v C2", "D1 v B2", "B1 v D2", "C1 v A2"]


def test_a_finished_pool_knows_who_is_through_while_another_plays_on():
    played = play(CHAIN, "Qualify: 1\nPool A: Ana, Bo\nPool B: Cy, Dee\nAna beat Bo")
    assert played.statuses == {"Ana": "qualified", "Bo": "eliminated", "Cy": "ready", "Dee": "ready"}
    assert (played["M3"]["phase"], played["M3"]["state"]) == (2, "waiting")


def test_with_more_than_two_through_the_draw_is_proposed_with_pool_mates_apart():
    played = play(CHAIN, "Qualify: 4", written(*lettered("ABCD", 4)))
    lines = [proposal["players"] for proposal in played["proposals"]]
    assert set(played.statuses.values()) == {"qualified"}
    assert all(
        sorted(name[0] for pair in lines[top : top + 2] for name in pair) == list("ABCD") for top in (0, 2, 4, 6)
    )
    assert [int(first[1]) + int(second[1]) for first, second in lines] == [5] * 8


def test_extra_qualifiers_are_the_best_of_the_next_placed():
    text = f"{CHAIN}\nQualify: 1\nExtra qualifiers: 1\nPool A: A1, A2\nPool B: B1, B2\nPool C: C1, C2\n"
    text += "A1 3-0 A2\nB1 3-2 B2"
    assert play(text).statuses["A2"] == "waiting"
    assert [name for name, status in play(text, "C1 3-1 C2").statuses.items() if status == "qualified"] == [
        "A1",
        "B1",
        "B2",
        "C1",
    ]
    assert play(text, "C1 3-2 C2").statuses["C2"] == "undecided"
    assert play(text, "C1 3-2 C2\nruling C2, B2").statuses["C2"] == "qualified"


def test_places_run_across_phases():
    played = play(CHAIN, "Qualify: 1", written(*lettered("AB", 3)), "B1 beat A1")
    assert played.places == {"B1": 1, "A1": 2, "A2": 3, "B2": 3, "A3": 5, "B3": 5}


def test_a_correction_changes_who_qualified_only_until_the_next_phase_opens():
    text = f"{CHAIN}\nQualify: 1\n{written(*lettered('AB', 2))}"
    assert play(text, "correct A2 beat A1").ready == ["A2 v B1"]
    late = play(text, "draw A1 v B1\ncorrect A2 beat A1")
    assert (late.ready, order(late)[0], "who qualified" in late.warnings[0]) == (["A1 v B1"], (1, "A2"), True)
    assert "draw is made" in attempt(text, "draw A1 v B1\nQualify: 2").error


def test_someone_drawn_without_qualifying_is_a_warning():
    played = play(CHAIN, "Qualify: 1", written(*lettered("AB", 2)), "draw A2 v B1")
    (warning,) = played.warnings
    assert "A2 is in this draw without having qualified, in place of A1." in warning


def test_a_prefix_aims_a_setting_at_one_phase():
    text = f"{CHAIN}\nBest of: 3\nKnockout best of: 5\nQualify: 1\nPool A: Ana, Bo\nPool B: Cy, Dee\n"
    text += "M1 2-0\nM2 2-1\nM3 2-0"
    assert ["M3" in each for each in play(text).warnings] == [True]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Format: pools\nPool A: A, B\nPool A: C, D", "twice"),
        ("Format: pools\nPlayers: A, B, C\nPool A: A, B\nPool B: C, A", "twice"),
        ("Format: pools\nPlayers: A, B, C\nA beat B\nPool size: 2", "draw is made"),
        (f"{CHAIN}\nPlayers: A, B, C\nA beat B\ndraw A v B", "unfinished"),
        ("Players: A, B\nPool A: A, B", "does not belong"),
        ("Format: swiss then knockout\nPlayers: A, B, C", "Qualify"),
        (field(400) + "Format: league", "50,000"),
    ],
    ids=range(7),
)
def test_what_cannot_be_played_is_refused_with_the_reason(text, said):
    assert said in attempt(text).error


def test_a_retirement_earns_the_points_of_a_loss_and_not_of_a_walkover():
    played = play("Format: league\nPoints: 3, 2, 1, 0\nPlayers: A, B, C", "A beat B 2-1, retired\nA beat C, walkover")
    assert {row["name"]: row["points"] for row in played["tables"][0]["rows"]} == {"A": 6, "B": 1, "C": 0}


def test_nothing_against_is_the_best_ratio():
    played = play("Format: league\nTiebreaks: ratio\nPlayers: Ana, Bo, Cy, Dee", "Ana 9-1 Dee\nBo 1-0 Cy")
    assert order(played)[:2] == [(1, "Bo"), (2, "Ana")]


def test_the_latest_ruling_stands():
    circle = f"{CHAIN}\nPlayers: Ana, Bo, Cy\nAna 1-0 Bo\nBo 1-0 Cy\nCy 1-0 Ana"
    assert play(circle, "ruling Cy, Ana, Bo\nruling Bo, Cy, Ana").ready == ["Bo v Cy"]
