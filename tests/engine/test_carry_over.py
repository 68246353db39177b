from collections import Counter
from datetime import datetime
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from drawsheet.engine.replay import replay
from drawsheet.pages.paper.sheet import render_sheet
from drawsheet.reports.export import to_dict
from helpers import sweep, text_of
from walls import panels, wall_of

NOON = datetime(2026, 3, 13, 12)
WEEKEND = (Path(__file__).parents[1] / "compat/v1/carry-over.txt").read_text(encoding="utf-8").partition("[Super")[0]
FIRST_DAY = WEEKEND.partition("Ash 21-22")[0]
TEAMS = "Ash Bay Box Elm Fig Fir Gum Ivy Oak Rye Yew Tea Nut Pea Hop Kale".split()


def played(*parts):
    event = replay(text_of(*parts), "day")
    assert event.errors == []
    return event


def test_the_first_pools_make_the_first_new_pool_and_meet_only_strangers():
    pools = {name: TEAMS[3 * at : 3 * at + 3] for at, name in enumerate("ABCD")}
    draw = (f"Pool {name}: {', '.join(teams)}" for name, teams in pools.items())
    results = (f"{one} 1-0 {other}" for teams in pools.values() for one, other in combinations(teams, 2))
    second = played("Format: pools then pools\nCarry over: yes", *draw, *results).competitions[0].playing
    assert [{row.player.name for row in table.rows} for table in second.standings()] == [
        {"Ash", "Bay", "Elm", "Fig"},
        {"Gum", "Ivy", "Rye", "Yew"},
    ]
    assert Counter(each.round for each in second.matches) == {1: 4, 2: 4}


def test_pages_and_json_mark_what_is_carried():
    [table] = [each for each in panels(wall_of(FIRST_DAY)) if "* carried over" in each.note]
    assert table.lines[0].crossed.count("20-18*") == 1
    event = played(FIRST_DAY)
    assert "20–18*" in render_sheet(event, event.competitions, NOON, None)
    assert to_dict(event, NOON)["competitions"][0]["tables"][-1]["carried"] == ["M3", "M4"]


def test_a_carried_match_is_not_played_again():
    assert "already has a result" in replay(FIRST_DAY + "Ash 1-0 Beech", "").errors[0].message


def test_it_may_be_set_until_the_second_pools_begin():
    assert len(played(FIRST_DAY.replace("Carry over: yes\n", ""), "Carry over: yes").competitions[0].matches) == 10
    assert "cannot change" in replay(FIRST_DAY + "Ash 1-0 Fir\nCarry over: no", "").errors[0].message


def test_without_second_pools_it_gets_a_warning():
    text = "Format: pools then knockout\nCarry over: yes\nPlayers: Ana, Bo, Cy, Dee"
    assert "changes nothing" in played(text).problems[0].message


@pytest.mark.parametrize("edit", [("Ash 20-18 Beech", "Ash 18-20 Beech"), ("Beech 22-21 Cedar", "Beech 2-21 Cedar")])
def test_what_was_played_stands_when_a_score_above_is_edited(edit):
    later = "M7 Fir 22-21 Ash\nM8 Beech 17-23 Elm\nM9 Elm 24-26 Ash\nM10 Beech 20-20 Fir"
    [table] = played(FIRST_DAY.replace(*edit), later).competitions[0].playing.standings()
    assert {row.player.name: row.figures["played"] for row in table.rows} == dict.fromkeys(
        ["Ash", "Beech", "Elm", "Fir"], 3
    )


def _next_line(competition, lots):
    phase, score = competition.playing, f"{lots.randrange(5)}-{lots.randrange(5)}"
    ready = [each for each in phase.matches if each.is_playable]
    done = [each for each in competition.matches if each.outcome]
    there = [each for each in phase.seeds if each not in competition.attendance.withdrawn]
    fresh = [each for each in there if phase.matches_of(each) and not phase.has_played(each)]
    chance = lots.random()
    if chance < 0.04 and there[3:]:
        return f"withdraw {lots.choice(there).name}"
    if chance < 0.12 and phase.carries_over and fresh[1:]:
        return "swap " + ", ".join(each.name for each in lots.sample(fresh, 2))
    if chance < 0.35 and done:
        match = lots.choice(lots.choice([phase.carried or done, done]))
        return f"correct {match.id} {match.sides[0].name} {score} {match.sides[1].name}"
    if ready:
        match = lots.choice(ready)
        return f"{match.id} {match.sides[0].name} {score} {match.sides[1].name}"
    return next((f"ruling {', '.join(each.name for each in tied)}" for tied in phase.undecided()), None)


def _check_each_result_counts_once(state, legs):
    """The tables are added up again from the exported matches alone."""
    for table in state["tables"]:
        members = {row["name"] for row in table["rows"]}
        among = [each for each in state["matches"] if each["phase"] <= table["phase"] and {*each["players"]} <= members]
        assert Counter(frozenset(each["players"]) for each in among) == dict.fromkeys(
            map(frozenset, combinations(members, 2)), legs
        )
        for row in table["rows"]:
            own = [each for each in among if row["name"] in each["players"] and each["state"] == "done"]
            scored = sum(each["scores"][each["players"].index(row["name"])] for each in own if each["scores"])
            won = sum(each["winner"] == row["name"] for each in own)
            assert (row["played"], row["won"], row["for"]) == (len(own), won, scored)
    for row in state["standings"]:
        assert row["won"] == sum(each["winner"] == row["name"] for each in state["matches"] if each["state"] == "done")


@pytest.mark.parametrize("seed", sweep(range(2), range(40)))
def test_on_random_days_a_carried_result_counts_exactly_once_in_each_table(seed):
    lots = Random(seed)
    legs, pools = lots.choice([1, 1, 2]), lots.choice([2, 3, 4])
    lines = [
        f"Format: pools then pools\nCarry over: yes\nPhase 1 pools: {pools}\nLegs: {legs}",
        f"Qualify: {lots.choice([2, 3])}\nExtra qualifiers: {lots.choice([0, 0, 1])}",
        f"Players: {', '.join(TEAMS[: lots.randint(3 * pools, 3 * pools + 2)])}",
    ]
    while line := _next_line((event := played(*lines)).competitions[0], lots):
        if event.competitions[0].reached[1:]:
            _check_each_result_counts_once(to_dict(event, NOON)["competitions"][0], legs)
        lines.append(line)
    assert event.competitions[0].is_complete
