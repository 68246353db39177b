from random import Random

import pytest

from drawsheet.engine.replay import replay
from drawsheet.model.outcome import Duel
from helpers import attempt, play, sweep
from playing import field

DOUBLE = "Format: double elimination"
FOUR = "Players: Ana, Bo, Cy, Dee"
TO_THE_FINAL = f"{DOUBLE}\n{FOUR}\nAna beat Dee\nBo beat Cy\nCy beat Dee\nAna beat Bo\nBo beat Cy"


def test_the_drops_are_reversed_then_half_reversed_then_swapped():
    matches = play(DOUBLE, field(32))["matches"]
    drops = [
        int(m["from"][1][7:])
        for m in matches
        if m["section"] == "consolation" and "winner" in m["from"][0] and "loser" in m["from"][1]
    ]
    assert drops == [24, 23, 22, 21, 20, 19, 18, 17, 26, 25, 28, 27, 30, 29, 31]


def test_byes_pass_through_the_losers_side_by_themselves():
    played = play(DOUBLE, "Players: Ana, Bo, Cy, Dee, Eve", "Dee beat Eve\nBo beat Cy")
    assert (played.ready, played["M9"]["state"]) == (["Ana v Dee", "Eve v Cy"], "void")


def test_the_reset_is_played_only_if_the_losers_winner_wins_the_final():
    played = play(TO_THE_FINAL, "Ana beat Bo")
    assert (played["champion"], played["M7"]["state"]) == ("Ana", "void")
    assert play(TO_THE_FINAL, "Bo beat Ana").ready == ["Ana v Bo"]
    assert play(TO_THE_FINAL, "Bo beat Ana\nM7 0-1").places == {"Bo": 1, "Ana": 2, "Cy": 3, "Dee": 4}
    assert play("Recharge: no", TO_THE_FINAL, "Bo beat Ana")["champion"] == "Bo"


def test_correcting_the_final_brings_the_reset_or_takes_it_away():
    assert play(TO_THE_FINAL, "Ana beat Bo\ncorrect M6 0-1").ready == ["Ana v Bo"]
    assert "M7" in play(TO_THE_FINAL, "M6 0-1\nM7 0-1\ncorrect M6 1-0").warnings[0]


def test_the_same_unnumbered_result_twice_running_is_a_warning():
    assert "same result" in play(DOUBLE, "Players: Ana, Bo\nAna beat Bo\nAna beat Bo").warnings[0]


def test_still_in_on_either_side_holds_the_worst_place_left():
    assert play(DOUBLE, FOUR, "Ana beat Dee\nBo beat Cy").places == {"Ana": 3, "Bo": 3, "Cy": 4, "Dee": 4}


def test_a_consolation_without_reconciliation_has_its_own_table():
    played = play("Consolation: yes", FOUR, "Ana beat Dee\nBo beat Cy\nDee beat Cy\nAna beat Bo")
    assert played.places == {"Ana": 1, "Bo": 2, "Cy": 3, "Dee": 3}
    assert [(row["rank"], row["name"]) for row in played["tables"][0]["rows"]] == [(1, "Dee"), (2, "Cy")]


def test_first_match_takes_a_bye_holder_only_if_they_lose_their_first():
    played = play(
        "Consolation: first match",
        "Players: Ana, Bo, Cy, Dee, Eve, Fay",
        "Dee beat Eve\nCy beat Fay\nDee beat Ana\nBo beat Cy",
    )
    assert (played.ready, played["M9"]["players"]) == (["Dee v Bo", "Ana v Eve"], [None, "Fay"])


@pytest.mark.parametrize(
    ("line", "said"), [("Reconciliation: yes", "Consolation: yes"), ("Recharge: yes", "Reconciliation: yes")]
)
def test_each_needs_the_one_before(line, said):
    assert said in attempt(line, FOUR).errors[1]


@pytest.mark.parametrize("line", ["Consolation: yes", "Reconciliation: yes", "Format: swiss"])
def test_a_drawn_bracket_keeps_its_shape(line):
    assert "draw is made" in attempt(FOUR, "Ana beat Dee", line).errors[3]


def rematches_before_the_losers_final(count, lots):
    (phase,) = replay(f"{DOUBLE}\n{field(count)}", "night").competitions[0].phases
    met, rematches = set(), 0
    for match in phase.matches:
        if match in (phase.wiring.consolation[-1][0], *phase.wiring.finals):
            break
        if match.is_playable:
            rematches += frozenset(match.players) in met
            met.add(frozenset(match.players))
            phase.record(match, Duel(lots.randrange(2)), None)
    return rematches


def test_with_even_chances_there_are_few_early_rematches():
    lots = Random(1)
    counts = [rematches_before_the_losers_final(count, lots) for count in range(4, 65) for _ in range(sweep(4, 40))]
    assert sum(counts) / len(counts) <= 0.40
