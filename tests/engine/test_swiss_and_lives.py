import pytest

from helpers import attempt, play, run, write

SWISS = "Format: swiss\nRounds: 3\nPlayers: Ana, Bo, Cy, Dee, Eve"
ROUND_ONE = f"{SWISS}\nAna 1-0 Cy\nBo ½-½ Dee"
LIVES = "Format: lives\nPlayers: Ana, Bo, Cy, Dee"


def column(played, name):
    return {row["name"]: row.get(name, row["tiebreaks"].get(name)) for row in played["tables"][0]["rows"]}


def proposed(played):
    return [proposal["line"] for proposal in played["proposals"]]


def test_whoever_is_left_over_has_the_bye_which_a_line_may_restate():
    assert (column(play(ROUND_ONE), "points")["Eve"], column(play(ROUND_ONE), "won")["Eve"]) == (1, 0)
    restated = play(ROUND_ONE, "bye Eve, 0.5")
    assert (column(restated, "points")["Eve"], restated.statuses["Eve"]) == (0.5, "waiting")


def test_buchholz_and_sonneborn_berger_worked_by_hand():
    # Ana 2, Bo 1, Cy 1, Dee 0.5, Eve 1.5. Eve's bye and Cy's count as opponents with their own points.
    played = play("Tiebreaks: buchholz, buchholz cut 1, sonneborn-berger", ROUND_ONE, "Ana 1-0 Dee\nEve ½-½ Bo")
    assert column(played, "buchholz") == {"Ana": 1.5, "Eve": 2.5, "Cy": 3, "Bo": 2, "Dee": 3}
    assert column(played, "buchholz cut 1") == {"Ana": 1, "Eve": 1.5, "Cy": 2, "Bo": 1.5, "Dee": 2}
    assert column(played, "sonneborn-berger") == {"Ana": 1.5, "Eve": 2, "Cy": 1, "Bo": 1, "Dee": 0.5}


def test_two_left_over_miss_the_round_once_the_next_is_opened():
    assert 'write "round 2"' in attempt(SWISS, "Ana 1-0 Cy\nAna 1-0 Bo").error
    played = play(SWISS, "Ana 1-0 Cy\nround 2\nround 2\nAna 1-0 Bo")
    assert (played["M2"]["round"], column(played, "points")["Eve"]) == (2, 0)


def test_a_booked_bye_leaves_the_player_out_of_that_round():
    assert [line for line in proposed(play(ROUND_ONE, "bye Ana, 0.5, round 2")) if "Ana" in line or "bye" in line] == []


def test_a_correction_never_pairs_a_round_again():
    played = play(ROUND_ONE, "pair Ana v Eve\ncorrect Ana 0-1 Cy")
    assert (played.ready, column(played, "points")["Cy"]) == (["Ana v Eve"], 1)


def test_cancel_takes_back_the_pairing_and_the_bye_that_followed_but_frees_no_number():
    played = play(ROUND_ONE, "cancel M2\npair Bo v Eve")
    assert ([(m["id"], m["round"]) for m in played["matches"]], column(played, "points")["Eve"]) == (
        [("M1", 1), ("M3", 1)],
        0,
    )


def test_a_rematch_needs_pair_and_is_a_warning():
    assert '"pair Ana v Cy"' in attempt(ROUND_ONE, "Ana 1-0 Cy").error
    assert "rematch" in play(ROUND_ONE, "pair Ana v Cy").warnings[0]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("pair Ana v Bo\npair Ana v Dee", "already paired"),
        ("pair Ana v Bo\nround 3", "unfinished"),
        ("round 4", "no round 4"),
        ("bye Ana, round 1", "has a match in round 1"),
        ("pair M9 Ana v Bo", "M9"),
        ("M3 1-0", "no match M3"),
        ("Ana 1-0 Bo\nRounds: 1", "round 2"),
    ],
)
def test_swiss_refusals(lines, said):
    assert said in attempt(ROUND_ONE, lines).error


def test_lives_pairs_equal_losses_as_soon_as_two_are_free():
    assert proposed(play(LIVES, "pair Ana v Cy\nBo beat Dee")) == []
    assert proposed(play(LIVES, "Ana beat Cy\nBo beat Dee")) == ["pair M3 Ana v Bo", "pair M4 Cy v Dee"]


def test_lives_ends_with_one_survivor_and_the_last_out_second():
    played = play(LIVES, "Bo beat Cy\nBo beat Dee\nAna beat Bo\nCy beat Dee\npair Cy v Bo\nCy beat Bo\nAna beat Cy")
    assert (played["champion"], played.places) == ("Ana", {"Ana": 1, "Cy": 2, "Bo": 3, "Dee": 4})


def test_a_slip_typed_twice_costs_no_life_and_there_are_no_draws():
    assert column(attempt(LIVES, "Ana beat Bo\nAna beat Bo"), "lives")["Bo"] == 1
    assert (attempt(LIVES, "Ana 1-1 Bo")["matches"], column(play(LIVES, "adjust Bo, -2"), "lives")["Bo"]) == ([], 0)


def test_by_rounds_waits_for_the_round_and_a_bye_costs_nothing():
    text = "Format: lives\nPairing: rounds\nPlayers: Ana, Bo, Cy, Dee, Eve\nAna beat Cy\npair Bo v Dee"
    assert proposed(play(text)) == []
    assert (
        play(text, "Bo beat Dee\nAna beat Bo")["M3"]["round"],
        column(play(text, "Bo beat Dee"), "lives")["Eve"],
    ) == (2, 2)


def test_timed_batches():
    write("Date: 2026-03-13\nPairing: every 15 minutes\n" + LIVES + "\n20:00 pair Ana v Cy\n")
    assert "M2 paired: Bo v Dee" in run("do", "night.txt", "next", "ana won", "bo won", now="2026-03-13 20:05").out
    assert "due at 20:15" in run("do", "night.txt", "next", now="2026-03-13 20:14").err
    assert "M4 paired" in run("do", "night.txt", "next", now="2026-03-13 20:15").out


def test_the_switch_gives_two_life_players_a_bye_and_cannot_be_overshot():
    text = "Format: lives then knockout\nSwitch: 4\nPlayers: Ana, Bo, Cy, Dee\nAna beat Dee\nBo beat Cy\nAna beat Bo"
    played = play(text, "Cy beat Dee")
    assert (played.ready, played.statuses["Ana"]) == (["Bo v Cy"], "bye")
    assert (
        "overshoot"
        in attempt(
            "Switch: 8\nFormat: lives then knockout\nPlayers: A, B, C, D, E\nA beat B\npair C v D\npair A v E"
        ).error
    )


def test_a_switch_that_skips_the_phase_is_a_warning():
    played = play("Format: lives then knockout\nSwitch: 8\nPlayers: Ana, Bo\nAna beat Bo")
    assert ("skips" in played.warnings[0], played["champion"]) == (True, "Ana")


def test_the_ending_length_begins_when_few_enough_are_left():
    text = "Format: lives\nLives: 1\nLength: 5\nEnding length: 9 from 2 players\nPlayers: A, B, C\nA 5-0 B"
    assert (play(text, "A 9-0 C").warnings, "Length: 9" in play(text, "A 5-0 C").warnings[0]) == ([], True)


def test_cancelling_a_match_of_an_earlier_round_is_a_warning_until_the_gap_is_filled():
    text = f"{ROUND_ONE}\npair Ana v Eve\ncancel M2"
    assert '"correct M2"' in play(text).warnings[0]
    assert play(text, "bye Bo, 0, round 1\nbye Dee, 0, round 1").warnings == []
    paired_again = play(text, "cancel M3\nBo 1-0 Dee")
    assert (paired_again["M4"]["round"], paired_again.warnings) == (1, [])


def test_by_default_fewer_losses_come_before_buchholz_and_that_before_sonneborn_berger():
    # Both have a point and no win. Bo drew twice; Cy lost, had a bye, and has the better Buchholz.
    played = play(ROUND_ONE, "Ana 1-0 Dee\nEve ½-½ Bo")
    assert (played.places["Bo"], played.places["Cy"]) == (3, 4)
    assert list(played["tables"][0]["rows"][0]["tiebreaks"]) == [
        "wins",
        "fewest losses",
        "buchholz",
        "sonneborn-berger",
    ]


def test_for_buchholz_a_walkover_is_an_opponent_with_ones_own_points():
    played = play("Format: swiss\nPlayers: Ana, Bo, Cy, Dee", "Ana beat Cy, walkover\nBo 1-0 Dee")
    assert column(played, "buchholz") == {"Ana": 1, "Cy": 0, "Bo": 0, "Dee": 1}


def test_the_rounds_can_be_cut_to_the_one_being_played_but_no_further():
    assert play(ROUND_ONE, "Ana 1-0 Dee\nRounds: 2\nEve 1-0 Bo")["champion"] == "Ana"
    assert "at least 2 rounds" in attempt(ROUND_ONE, "Ana 1-0 Dee\nRounds: 1").error


def test_of_three_with_the_same_lives_the_one_who_has_played_most_waits():
    assert proposed(play(LIVES, "Cy beat Bo")) == ["pair M2 Ana v Dee"]
