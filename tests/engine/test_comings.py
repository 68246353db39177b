import pytest

from helpers import attempt, play, read, run, write
from playing import field

FOUR = "Players: Ana, Bo, Cy, Dee"
BEGUN = "Players: Ana, Bo, Cy, Dee, Eve, Fay\nDee beat Eve"
POOL = "Format: pools then knockout\nPlayers: Ana, Bo, Cy\nAna beat Bo\nAna beat Cy\nBo beat Cy"


def rows(played, name, table=0):
    return {row["name"]: row[name] for row in played["tables"][table]["rows"]}


def test_before_the_draw_a_latecomer_is_one_more_line_in_the_list():
    assert play("Seeding: rating\nPlayers: Ana; 1, Bo; 2\nadd Cy; 3").players == ["Cy", "Bo", "Ana"]


def test_in_a_bracket_a_latecomer_takes_the_worst_seeds_bye_or_the_one_named():
    assert play(BEGUN, "add Gus").ready == ["Bo v Gus", "Cy v Fay", "Ana v Dee"]
    assert play(BEGUN, "add Gus; against=Ana").ready == ["Ana v Gus", "Cy v Fay"]
    assert "no bye" in attempt(BEGUN, "start M5\nadd Gus; against=Ana").error


def test_a_latecomer_in_a_plate_changes_who_drops_into_it():
    assert play("Consolation: first match", BEGUN, "add Gus; against=Ana\nAna beat Gus")["M8"]["players"] == [
        "Gus",
        "Eve",
    ]


def test_with_no_place_a_latecomer_is_entered_with_a_warning():
    played = play(FOUR, "Ana beat Dee\nadd Eve")
    assert (played.players[-1], "No phase is left" in played.warnings[0]) == ("Eve", True)


def test_in_pools_a_latecomer_joins_the_first_smallest_with_the_next_numbers():
    played = play("Format: pools", field(7), "M1 1-0\nadd Gus")
    assert [(m["id"], m["section"]) for m in played["matches"] if "Gus" in m["players"]] == [
        ("M10", "A"),
        ("M11", "A"),
        ("M12", "A"),
    ]
    assert "Gus" in rows(play("Format: pools", field(7), "M1 1-0\nadd Gus; pool=b"), "rank", table=1)


def test_in_swiss_someone_added_during_a_round_gets_no_bye_for_it():
    played = play("Format: swiss", FOUR, "Ana 1-0 Cy\nadd Eve\nBo 1-0 Dee")
    assert (rows(played, "points")["Eve"], played["proposals"][-1]["line"]) == (0, "bye Dee")


def test_in_lives_and_heats():
    assert rows(play("Format: lives", FOUR, "Ana beat Bo\nadd Eve"), "lives")["Eve"] == 2
    assert play("Format: heats\nHeat size: 3", field(8), "order P2, P5, P8\nadd Eve").ready == [
        "P1 v P4 v Eve",
        "P3 v P6 v P7",
    ]


def test_edit_renames_the_person_in_the_whole_event_and_reseeds_nothing():
    text = "Seeding: rating\n[S]\nAna; 2\nBo; 1\nCy\nBo beat Cy\n[D]\nBo / Dee\nAna / Eve\n"
    text += "[S]\nedit Bo: Bo Berg; Hilltop; 9"
    assert play(text)["players"][1] == {"name": "Bo Berg", "seed": 2, "club": "Hilltop", "rating": 9}
    assert play(text, competition=1).players == ["Bo Berg / Dee", "Ana / Eve"]
    assert "already in" in attempt(FOUR, "edit Bo: ANA").error


def test_a_substitute_takes_the_seat_and_its_record_but_not_the_history():
    text = f"{FOUR}\nAna 3-1 Dee\nreplace Ana: Gus\nBo beat Cy\n"
    assert (play(text).ready, play(text)["standings"][0]["won"]) == (["Gus v Bo"], 1)
    assert run("history", write(text), "Ana").out.splitlines() == [
        "  M1: Ana beat Dee 3-1",
        "  Gus takes the place of Ana",
    ]


def test_remove_and_swap_are_for_those_who_have_not_played():
    assert play(BEGUN, "swap Fay, Bo").ready == ["Cy v Bo", "Ana v Dee"]
    assert play(BEGUN, "remove Fay").ready == ["Ana v Dee", "Bo v Cy"]
    assert "withdraw Dee" in attempt(BEGUN, "remove Dee").error
    assert "has played" in attempt(BEGUN, "swap Dee, Cy").error


def test_remove_and_swap_in_pools():
    played = play("Format: pools\nPool A: A1, A2, A3\nPool B: B1, B2\nswap A2, B2\nremove A3")
    assert (played.ready, played.players) == (["B1 v A2", "A1 v B2"], ["A1", "A2", "B1", "B2"])


def test_a_withdrawal_runs_on_through_the_consolation():
    played = play("Format: double elimination", FOUR, "Ana beat Dee\nBo beat Cy\nwithdraw Ana\nCy beat Dee")
    assert (played.ready, played.statuses["Ana"], played.places["Ana"]) == (["Bo v Cy"], "withdrawn", 3)


def test_after_match_lets_the_running_one_finish():
    text = f"{FOUR}\nBo beat Cy\nstart M1\nwithdraw Ana, after match"
    assert (play(text)["M1"]["state"], play(text, "Ana beat Dee")["champion"]) == ("playing", "Bo")


def test_reinstate_brings_back_what_was_not_yet_forfeited():
    assert play(FOUR, "Ana beat Dee\nwithdraw Ana\nreinstate Ana\nBo beat Cy").ready == ["Ana v Bo"]


@pytest.mark.parametrize(
    ("setting", "points"), [("keep", {"Ana": 1, "Bo": 1, "Cy": 1}), ("drop", {"Bo": 1, "Cy": 0, "Ana": 0})]
)
def test_a_withdrawn_players_pool_results_are_kept_or_dropped(setting, points):
    played = play(f"Format: league\nWithdrawn: {setting}\nPlayers: Ana, Bo, Cy\nAna beat Bo\nwithdraw Ana\nBo beat Cy")
    assert (rows(played, "points"), setting == "keep" or played.places["Ana"] == 3) == (points, True)


@pytest.mark.parametrize("kind", ["swiss", "lives"])
def test_someone_withdrawn_or_absent_is_not_paired(kind):
    for line in ("withdraw Dee", "absent Dee", "absent Dee, until round 2"):
        paired = [name for each in play(f"Format: {kind}", FOUR, line)["proposals"] for name in each["players"]]
        assert ("Dee" in paired, len(paired) >= 2) == (False, True)


def test_an_absent_player_misses_the_swiss_round_without_holding_it_up():
    played = play("Format: swiss", FOUR, "absent Dee, until round 2\nAna 1-0 Bo")
    assert (rows(played, "points"), len(played["proposals"])) == ({"Ana": 1, "Cy": 1, "Bo": 0, "Dee": 0}, 2)


def test_a_heat_goes_ahead_without_someone_withdrawn():
    assert play("Format: heats", FOUR, "withdraw Bo\nAna 3, Cy 2, Dee 1")["M1"]["scores"] == [3, None, 2, 1]


def test_a_qualifier_who_withdraws_leaves_a_place():
    assert play(POOL, "withdraw Bo")["proposals"][0]["line"] == "repechage Cy"
    assert play(POOL, "withdraw Bo\nrepechage Cy").ready == ["Ana v Cy"]
    assert play(POOL, "draw Ana v Bo\nwithdraw Bo")["champion"] == "Ana"
    assert "No qualifier's place" in attempt(POOL, "repechage Cy").error


def test_a_plate_is_filled_from_the_first_phase_and_follows_it_until_it_opens():
    text = "Fee: 5\nPrizes: 100%\n[Open]\nFormat: pools then knockout\nQualify: 1\nPool A: Ana, Bo\nPool B: Cy, Dee\n"
    text += "[Plate]\nPlayers from: Open, non-qualifiers\n[Open]\nAna beat Bo"
    assert (play(text, competition=1).players, play(text).warnings) == ([], [])
    assert play(text, "Cy beat Dee\ncorrect Dee beat Cy", competition=1).ready == ["Bo v Cy"]
    opened = play(text, "Cy beat Dee\n[Plate]\nBo beat Dee\n[Open]\ncorrect Dee beat Cy", competition=1)
    assert (opened.players, opened["standings"][0]["prize"]) == (["Bo", "Dee"], None)


LEAGUE = "Qualify: 2\nPlayers: Ana, Bo, Cy\nAna beat Bo\nAna beat Cy\nBo beat Cy\nwithdraw Ana"
PAIRS = "[S]\nAna\nBo\n[D]\nBo / Dee; Riverside\nAna / Eve\nResults:"


@pytest.mark.parametrize("then", ["knockout", "double elimination", "swiss", "pools", "lives", "heats"])
def test_the_only_qualifier_left_wins_and_with_none_nobody_does(then):
    played = play(f"Format: league then {then}", LEAGUE)
    assert (played["champion"], played.places) == ("Bo", {"Bo": 1, "Ana": 2, "Cy": 3})
    nobody = play(f"Format: league then {then}", LEAGUE, "withdraw Bo")
    assert (nobody["champion"], len(nobody["matches"])) == (None, 3)


def test_a_final_that_a_qualifier_left_is_a_bye_until_a_repechage():
    text = f"Format: league then knockout\n{LEAGUE}"
    assert (play(text)["M4"]["state"], play(text)["M4"]["winner"]) == ("bye", "Bo")
    assert play(text, "repechage Cy").ready == ["Cy v Bo"]


@pytest.mark.parametrize("line", ["withdraw P1", "add Gus"])
def test_comings_and_goings_do_not_spoil_a_later_plan_of_heats(line):
    first = f"Format: knockout then heats\nQualify: 4\nHeat size: 2\nAdvance: 1\n{field(4)}M1 1-0\nM2 1-0\nM3 1-0"
    assert play(first, line).ready == {"withdraw P1": ["P2 v P3 v P4"], "add Gus": ["P1 v P3", "P2 v P4 v Gus"]}[line]


@pytest.mark.parametrize("line", ["edit Bo: Bob", "edit Bo / Dee: Bob / Dee", "edit Bo: Bob / Dee"])
def test_one_of_a_pair_is_renamed_in_the_whole_event(line):
    assert (play(PAIRS, line).players, play(PAIRS, line, competition=1).players[0]) == (["Ana", "Bob"], "Bob / Dee")


def test_one_of_a_pair_changes_club_or_is_replaced():
    assert play(PAIRS, "edit Dee: Dee; Hilltop", competition=1)["players"][0]["club"] == "Riverside / Hilltop"
    assert "rated as a pair" in attempt(PAIRS, "edit Dee: Dee; 1500").error
    assert "one person twice" in attempt(PAIRS, "edit Dee: Bo").error
    assert play(PAIRS, "replace Bo: Gus", competition=1).players == ["Gus / Dee", "Ana / Eve"]
    assert play(PAIRS, "replace Bo: Gus").players == ["Ana", "Bo"]


def test_the_prompt_writes_one_of_a_pair_by_their_own_name():
    assert "Dee is now Deirdre" in run("do", write(PAIRS), "edit de: Deirdre").out
    assert read().endswith("20:15 edit Dee: Deirdre\n")


def test_a_table_stays_with_someone_who_is_renamed():
    played = play("Tables: 2\nTable 2: for Silva\nPlayers: Ana Silva, Bo\nedit Ana: Anna Costa")
    assert (played.warnings, played["proposals"][0]["table"]) == ([], 2)


def test_an_absence_until_a_round_ends_with_its_phase():
    text = (
        f"Format: swiss then knockout\nRounds: 1\nQualify: 4\nTables: 2\n{FOUR}\nabsent Dee, until round 2\nAna 1-0 Bo"
    )
    played = play(text)
    assert (played.statuses["Dee"], [each["table"] for each in played["proposals"]]) == ("ready", [1, 2])


@pytest.mark.parametrize(
    ("kind", "others"), [("lives", "Ana beat Bo"), ("knockout", "Bo beat Cy"), ("league", "Bo beat Cy")]
)
def test_an_absence_until_a_round_ends_when_the_others_get_there(kind, others):
    text = f"Format: {kind}\nTables: 4\n{FOUR}\nabsent Dee, until round 2"
    assert play(text).statuses["Dee"] == "absent"
    called = [name for each in play(text)["proposals"] if each["line"] for name in each["players"]]
    assert ("Dee" in called, len(called) >= 2) == (False, True)
    assert play(text, others).statuses["Dee"] in ("ready", "waiting")


def test_in_lives_nobody_waits_for_a_round_that_cannot_come():
    played = play("Format: lives\nLives: 1\nPlayers: Ana, Bo, Cy\nabsent Cy, until round 9\nAna beat Bo")
    assert played["proposals"][0]["players"] == ["Ana", "Cy"]


def test_in_lives_someone_who_withdraws_is_out_from_that_moment():
    text = f"Format: lives\nLives: 1\n{FOUR}\nCy beat Dee\nAna beat Cy"
    assert play(text, "withdraw Bo").places == {"Ana": 1, "Bo": 2, "Cy": 3, "Dee": 4}
    assert play(text.replace("Ana beat Cy", "withdraw Bo\nAna beat Cy")).places == {
        "Ana": 1,
        "Cy": 2,
        "Bo": 3,
        "Dee": 3,
    }


@pytest.mark.parametrize("lines", ["Bo beat Cy", "Format: league\nPool A: Cy, Bo\nBo beat Cy"])
def test_a_line_about_those_taken_from_another_competition_is_an_entry(lines):
    text = f"{POOL}\nQualify: 1\n[Plate]\nFormat: knockout\nPlayers from: Main, non-qualifiers\n{lines}"
    assert play(text, competition=1)["champion"] == "Bo"


def test_returning_to_the_main_competition_opens_no_new_list():
    assert play("Ana\nBo\n[Other]\nCy\nDee\n[Main]\nAna beat Bo")["champion"] == "Ana"
