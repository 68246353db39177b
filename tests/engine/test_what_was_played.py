"""What was played stands, whatever a correction, an edit or a newer ranking does to the lines above it."""

from random import Random

import pytest

from helpers import attempt, play, read, run, sweep, write
from playing import field, play_on, state_of

POOLS = """
    Format: pools then knockout
    Pool A: Ana, Bo, Cy
    Pool B: Dee, Eve, Fay
    Dee 3-0 Eve
    Dee 3-0 Fay
    Eve 3-0 Fay
"""
BO_IS_OUT = "Ana 3-0 Bo\nAna 3-0 Cy\nCy 3-0 Bo"
BO_WINS_THE_POOL = "Bo 3-0 Ana\nAna 3-0 Cy\nBo 3-0 Cy"
ALL_LEVEL = "Ana 3-0 Bo\nBo 3-0 Cy\nCy 3-0 Ana"
KNOCKOUT = "M7 Ana 3-0 Eve\nM8 Dee 1-3 Bo\nM9 Ana 2-3 Bo"


def played_matches(played, phase=2):
    return [each["players"] for each in played["matches"] if each["phase"] == phase and each["state"] == "done"]


@pytest.mark.parametrize("pool", [BO_IS_OUT, BO_WINS_THE_POOL, ALL_LEVEL])
def test_a_knockout_that_was_played_stands(pool):
    played = play(POOLS, pool, KNOCKOUT)
    assert played_matches(played) == [["Ana", "Eve"], ["Dee", "Bo"], ["Ana", "Bo"]]
    assert played["champion"] == "Bo"
    assert played["tables"][0] == play(POOLS, pool)["tables"][0]
    assert played.warnings


def test_a_warning_names_who_was_displaced_until_keep():
    (warning,) = play(POOLS, BO_IS_OUT, KNOCKOUT).warnings
    assert "would seat Cy" in warning
    assert '"keep M8"' in warning
    assert play(POOLS, BO_IS_OUT, KNOCKOUT, "keep M8").warnings == []


def test_a_written_draw_may_be_kept_before_it_is_played():
    draw = "draw Ana v Eve\ndraw Dee v Bo"
    assert "in place of Cy" in play(POOLS, BO_IS_OUT, draw).warnings[0]
    assert play(POOLS, BO_IS_OUT, draw, "keep M8").warnings == []


def test_a_start_takes_the_seat_and_a_plan_keeps_its_match():
    played = play(POOLS, BO_IS_OUT, "plan M8 Dee v Bo, 20:00\nstart M8 Dee v Bo\nM8 1-3")
    assert (played["M8"]["winner"], played["M8"]["planned"]["time"]) == ("Bo", "20:00")


def test_the_seat_of_a_qualifier_who_went_home_is_taken():
    assert play(POOLS, BO_IS_OUT, "withdraw Cy", KNOCKOUT)["champion"] == "Bo"


@pytest.mark.parametrize(
    "lines",
    [
        "Ana 3-0 Bo",
        "M7 Ana 3-0 Eve\nM8 Dee 1-3 Eve",
        "M8 Dee 3-1 Cy\nM7 Ana 3-0 Eve\nM9 Ana 3-0 Bo",
        "draw Ana v Eve\ndraw Dee v Cy\nM8 Dee 1-3 Bo",
        "M8 Dee 2-2 Bo",
    ],
    ids=["a repeat", "has played", "the holder has played", "a written draw", "no winner"],
)
def test_what_is_still_an_error_moves_nobody(lines):
    played, without = attempt(POOLS, BO_IS_OUT, lines), play(POOLS, BO_IS_OUT, lines.rpartition("\n")[0])
    assert played.error
    assert played.state == without.state


def test_a_result_without_a_number_finds_its_match():
    assert play(POOLS, BO_IS_OUT, "Dee 1-3 Bo")["M8"]["winner"] == "Bo"


@pytest.mark.parametrize("line", ["M8 Dee 1-3 Bo", "Dee 1-3 Bo", "ruling Ana, Cy"])
def test_the_desk_still_refuses(line):
    before = write(f"{POOLS}{BO_IS_OUT}\n").read_text()
    assert run("do", "night.txt", line).status == 1
    assert read() == before


def test_one_competitions_error_changes_nothing_in_another():
    tennis = "Format: league\nTiebreaks: games difference\nPlayers: Ana, Bo\nAna beat Bo 6-4 3-6 [10-2]"
    assert attempt("[A]", tennis, "[B]", POOLS, BO_IS_OUT, KNOCKOUT, "Zed 1-0 Bo").state == play("[A]", tennis).state


HEATS = "Format: heats\nHeat size: 3, 2, 2\nAdvance: 2, 1\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay\n"
HEATS += "heat Ana, Bo, Cy\nheat Dee, Eve, Fay\nM2 Dee 9, Eve 8, Fay 1"


@pytest.mark.parametrize("first", ["M1 Ana 7, Bo 5, Cy 6", "M1 Ana 7, Bo 6, Cy 6", "M1 Ana 17, Bo 16, Cy 1"])
def test_a_later_round_of_heats_stands(first):
    played = play(HEATS, first, "M3 Dee 1, Bo 2\nM4 Eve 3, Ana 1\nM5 Bo 5, Eve 4")
    assert (played["champion"], bool(played.warnings)) == ("Bo", True)


def test_a_later_swiss_stands():
    pools = POOLS.replace("knockout", "swiss")
    played = play(pools, BO_IS_OUT, "pair M7 Ana v Eve\npair M8 Dee v Bo\nM8 0-1")
    assert {row["name"] for row in played["tables"][-1]["rows"]} == {"Ana", "Bo", "Dee", "Eve"}
    assert "would seat Cy" in played.warnings[0]


@pytest.mark.parametrize("lines", ["M1 Cy 3-1 Fay", "draw Cy v Fay\nM1 3-1"])
def test_a_competition_with_players_from_another_stands(lines):
    played = play(
        POOLS, BO_IS_OUT, "[Plate]\nFormat: knockout\nPlayers from: Main, non-qualifiers", lines, competition=1
    )
    assert (sorted(played.players), played["champion"]) == (["Cy", "Fay"], "Cy")
    assert "Bo" in played.warnings[0]


def test_pairs_from_a_social_stand():
    social = (
        "[Social]\nFormat: americano\nPlayers: Ana, Bo, Cy, Dee\nAna / Bo 14-10 Cy / Dee\nAna / Cy 15-9 Bo / Dee\nclose"
    )
    final = "[Final]\nPlayers from: Social, places 1-4, in pairs\nResults:\nM1 Ana / Bo 24-20 Cy / Dee"
    played = play(social, final, competition=1)
    assert (played.players, played["champion"]) == (["Ana / Bo", "Cy / Dee"], "Ana / Bo")


@pytest.mark.parametrize("seed", range(sweep(3, 12)))
def test_a_later_phase_stands_whichever_earlier_score_is_edited(seed):
    lots = Random(seed)
    later = lots.choice(["knockout", "double elimination", "pools"])
    text, played = play_on(f"Format: pools then {later}\n{field(lots.choice([8, 12, 16]))}Results:\n", lots)
    done = [each for each in played["matches"] if each["state"] == "done"]
    lines = [text.partition("Results:")[0] + "Results:"]
    flipped = lots.sample([each for each in done if each["phase"] == 1], 3)
    for match in done:
        first, second = match["scores"][:: -1 if match in flipped else 1]
        lines.append(f"{match['id']} {match['players'][0]} {first}-{second} {match['players'][1]}")
    # A bracket's matches are numbered by section, and so not always in an order in which they can be played.
    order = [line.split()[0] for line in text.splitlines() if line[:1] == "M" and line[1].isdigit()]
    lines[1:] = sorted(lines[1:], key=lambda line: order.index(line.split()[0]))
    edited = state_of("\n".join(lines))
    assert edited.errors == {}, lines
    assert sorted(map(sorted, played_matches(edited))) == sorted(map(sorted, played_matches(played)))


LADDER = "Format: ladder\nPlayers: Ana, Bo, Cy, Dee, Eve\nM1 Eve 3-1 Dee"


def test_a_line_put_in_above_leaves_every_written_number_its_meaning():
    played = play(LADDER, "Bo 3-2 Cy", "M2 Dee 3-1 Bo\nM3 Ana 3-0 Dee\ncorrect M2 3-2")
    assert [(each["players"], each["scores"]) for each in played["matches"][1:]] == [
        (["Dee", "Bo"], [3, 2]),
        (["Ana", "Dee"], [3, 0]),
        (["Bo", "Cy"], [3, 2]),
    ]
    assert played.warnings == []


def test_a_copied_number_goes_by_the_names_with_a_warning():
    played = play(LADDER, "M1 Bo 3-2 Cy", "M2 Dee 3-1 Bo")
    assert (len(played_matches(played, 1)), len(played.warnings)) == (3, 1)


def test_a_numbered_result_typed_twice_is_still_an_error():
    assert "already has a result" in attempt(LADDER, "M1 Eve 3-1 Dee").error
    assert "already has a result" in attempt(LADDER, "Bo 3-2 Cy\nM2 Bo 3-2 Cy").error


def test_a_top_cut_survives_a_game_put_into_its_swiss():
    swiss = "Format: swiss then knockout\nRounds: 1\nQualify: 2\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay"
    played = play(swiss, "Eve ½-½ Fay", "M1 Ana 1-0 Cy\nM2 Bo 1-0 Dee\nM3 Ana 1-3 Bo")
    assert played["champion"] == "Bo"
