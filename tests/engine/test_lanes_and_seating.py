"""Who sits where in heats: lanes, the three seatings, and heats that only have a winner."""

from collections import Counter
from datetime import datetime
from itertools import combinations
from random import Random

import pytest

from desks import AtTheDesk, by_script
from drawsheet.engine.replay import replay
from drawsheet.pages.render import render
from helpers import NOW, attempt, load, play, read, run, sweep, write

DERBY = "Format: heats\nLanes: {}\nSeating: every lane\nBetter: low\nRank by: average\n"
TABLES = "Format: heats\nSeating: {}\nRounds: {}\nPoints: win 5, draw 1\n"
TWO_HEATS = DERBY.format(3) + "Players: Ana, Bo, Cy, Dee, Eve\nheat Ana, Bo, Cy\nheat Dee, -, Eve\n"


def field(count):
    return "Players: " + ", ".join(f"P{number}" for number in range(1, count + 1)) + "\nResults:\n"


def proposed(played):
    return "".join(f"{each['line']}\n" for each in played["proposals"])


def round_by_round(text, between=lambda number: ""):
    """Plays a series through its proposals, with random orders of finishing."""
    lots = Random(1)
    for number in range(1, 20):
        if not (lines := proposed(play(text))).startswith("heat"):
            break
        text += lines
        for match in (each for each in play(text)["matches"] if each["state"] == "ready"):
            text += f"{match['id']} order {', '.join(lots.sample(match['players'], len(match['players'])))}\n"
        text += between(number)
    return play(text)


def all_at_once(text):
    by_script(text).type("next all")
    return load()


def lanes_had(played):
    had = {}
    for match in played["matches"]:
        assert len(set(match["lanes"])) == len(match["players"]) > 1
        for name, lane in zip(match["players"], match["lanes"], strict=True):
            had.setdefault(name, []).append(lane)
    return {name: sorted(own) for name, own in had.items()}


def repeats(played):
    met = Counter(pair for match in played["matches"] for pair in combinations(sorted(match["players"]), 2))
    return met.total() - len(met)


def test_the_best_seeds_get_the_middle_lanes_and_the_last_heat_of_a_timed_final():
    played = play("Format: heats\nLanes: 6\nBetter: low", field(13))
    assert [(each["players"], each["lanes"]) for each in played["matches"]] == [
        (["P13", "P11", "P12"], [2, 3, 4]),
        (["P9", "P7", "P8", "P10"], [2, 3, 4, 5]),
        (["P5", "P3", "P1", "P2", "P4", "P6"], [1, 2, 3, 4, 5, 6]),
    ]


def test_the_fastest_qualifier_gets_the_middle_lane_of_the_final():
    heats = "heat P1, P2, P3\nheat P4, P5, P6\nM1 P1 12, P2 14, P3 15\nM2 P4 13, P5 11, P6 16"
    final = play("Format: heats\nLanes: 5\nBetter: low\nAdvance: 2", field(6), heats)["M3"]
    assert (final["players"], final["lanes"]) == (["P4", "P5", "P1", "P2"], [2, 3, 4, 5])


def test_a_latecomer_takes_a_free_lane_and_the_others_keep_theirs():
    start = "Format: heats\nLanes: 4\nPlayers: Ana, Bo, Cy\nheat Ana, -, Bo, Cy\nadd Dee"
    assert "no place for a latecomer" in play(start, "add Eve").warnings[0]
    heat = play(start, "remove Bo")["M1"]
    assert (heat["players"], heat["lanes"]) == (["Ana", "Dee", "Cy"], [1, 2, 4])


@pytest.mark.parametrize(
    ("settings", "lines", "cause"),
    [
        ("Lanes: 3", "heat P1, -, P2, P3", "takes 4 lanes"),
        ("Lanes: 2", "heat P1, P2, P3", "takes 3 lanes"),
        ("", "heat P1, -, P2, P3", "have no lanes"),
        ("Lanes: 1000000", "", "from 2 to 50"),
        ("Seating: every lane", "", "needs the number of lanes"),
        ("Seating: new opponents\nAdvance: 2", "", "everyone plays every round"),
        ("Seating: new opponents", "heat P1, P2, P3\nheat P3, P2, P1", "round 2 of a series of 1 round"),
        ("Seating: by points\nRounds: 2", "heat P1, P2, P3\nM1 order P1, P2, P3\nM2 drawn", "not been seated"),
        ("Better: low", "M1 winner P1", "winner alone"),
    ],
)
def test_what_cannot_be_played_is_refused(settings, lines, cause):
    assert cause in " ".join(attempt("Format: heats", settings, field(4), lines).errors.values())


@pytest.mark.parametrize(
    ("racers", "lanes"), sweep([(4, 3), (5, 6), (13, 5)], [(n, k) for n in range(4, 61) for k in range(3, 7)])
)
def test_everyone_has_each_lane_once(racers, lanes):
    had = lanes_had(all_at_once(DERBY.format(lanes) + field(racers)))
    assert [*had.values()] == [[*range(1, lanes + 1)]] * racers


@pytest.mark.parametrize("seat", [all_at_once, round_by_round])
def test_23_cars_never_meet_twice_or_run_twice_running(seat):
    played = seat(DERBY.format(4) + field(23))
    heats = [{*each["players"]} for each in played["matches"]]
    assert (repeats(played), [*lanes_had(played).values()]) == (0, [[1, 2, 3, 4]] * 23)
    assert all(map(set.isdisjoint, heats, heats[1:]))


@pytest.mark.parametrize(("players", "rounds"), [(16, 5), (20, 4), (28, 6)])
def test_tables_of_four_have_no_repeat(players, rounds):
    played = round_by_round(TABLES.format("new opponents", rounds) + "Seeding: random\n" + field(players))
    assert (len(played["matches"]), repeats(played)) == (players // 4 * rounds, 0)


@pytest.mark.parametrize("racers", sweep([13], range(9, 30)))
def test_everyone_else_keeps_each_lane_once_when_cars_come_and_go(racers):
    changes = {1: "withdraw P2\n", 2: "add Late\n"}
    had = lanes_had(round_by_round(DERBY.format(4) + field(racers), lambda number: changes.get(number, "")))
    assert (len(had.pop("P2")), len(set(had.pop("Late")))) == (1, 2)
    assert [*had.values()] == [[1, 2, 3, 4]] * (racers - 1)


def test_by_points_seats_the_winners_together_and_avoids_repeats_first():
    played = round_by_round(TABLES.format("by points", 3) + field(19))
    first, second = ([each for each in played["matches"] if each["round"] == number] for number in (1, 2))
    assert {*second[0]["players"]} < {each["winner"] for each in first}
    assert ([len(each["players"]) for each in second], repeats(played)) == ([4, 4, 4, 4, 3], 0)


def test_five_play_at_one_table():
    assert proposed(play(TABLES.format("by points", 2), field(5))) == "heat P1, P2, P3, P4, P5\n"


def test_qualify_takes_the_top_of_the_standings():
    settings = "Format: heats then knockout\nSeating: new opponents\nHeat size: 3\nQualify: 2"
    played = play(settings, field(6), "heat P1, P2, P3\nheat P4, P5, P6\nM1 P1 1, P2 2, P3 3\nM2 P4 4, P5 5, P6 6")
    assert played.ready == ["P6 v P5"]


def test_rounds_can_be_written_ahead_without_a_seating():
    lines = "heat P1, P2\nheat P3, P4\nheat P1, P3\nheat P2, P4\nM1 P1 1, P2 2\nM2 P3 3, P4 4"
    played = play("Format: heats\nHeat size: 2\nAdvance: all\nRounds: 2\nRank by: total", field(4), lines)
    assert played.ready == ["P1 v P3", "P2 v P4"]


def test_a_slip_in_one_round_holds_up_them_all():
    played = attempt(TWO_HEATS, "heat Bo, Anna, Dee\nheat Eve, Cy")
    assert ("The whole draw waits" in played.error, played.ready) == (True, [])


def test_points_that_are_meant_for_another_phase_leave_a_race_alone():
    played = play("Format: swiss then heats\nPoints: 3, 1, 0\nRounds: 1\nQualify: 4", field(4),
                  "P1 beat P3\nP2 beat P4\nM3 P1 1, P2 2, P3 3, P4 4")  # fmt: skip
    assert played.places == {"P4": 1, "P3": 2, "P2": 3, "P1": 4}


def test_the_last_one_left_wins_and_an_early_leaver_is_not_missed():
    played = play(DERBY.format(3), field(3), "withdraw P1\nheat P2, P3\nwithdraw P2")
    assert (played["champion"], played.warnings) == ("P3", [])


def test_a_race_says_that_it_has_no_use_for_points():
    assert "changes nothing" in play("Format: heats\nBetter: low\nPoints: win 3", field(3)).warnings[0]


def test_nobody_drops_for_having_had_one_run_fewer():
    second = "M1 Ana 3.0, Bo 3.1, Cy 3.2\nM2 Dee 3.3, Eve 3.4\nheat Eve, Dee\nheat Bo, Cy, Ana\nM3 Eve 3.4, Dee 3.3"
    assert [*play(TWO_HEATS, second).places] == ["Ana", "Bo", "Cy", "Dee", "Eve"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (["M1 3.0 3.1 dnf"], "M1 Ana 3.0, Bo 3.1, Cy dnf"),
        (["m2 3.0, 1:03.1"], "M2 Dee 3.0, Eve 1:03.1"),
        (["M2 3.0 - dnf"], "M2 Dee 3.0, Eve dnf"),
        (["M1 3.0 3.1 3.2", "correct M1 bo 3.5"], "correct M1 Ana 3.0, Bo 3.5, Cy 3.2"),
        (["M2 3.05 3.1", "correct M2 lane 3 dq"], "correct M2 Dee 3.05, Eve dq"),
    ],
)
def test_figures_alone_fill_a_heat_by_its_lanes(typed, written):
    desk = by_script(TWO_HEATS)
    for line in typed:
        desk.type(line)
    assert desk.added == [written]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("M1 3.0 3.1", "needs 3 figures"), ("M1 3.0 3.1x 3.2", '"3.1x" is not a figure'), ("M2 - 3.0 3.1", "empty lane")],
)
def test_figures_that_do_not_fit_are_refused(typed, cause):
    desk = by_script(TWO_HEATS)
    assert (cause in desk.type(typed), desk.added) == (True, [])


@pytest.mark.parametrize(
    ("typed", "written"),
    [("p2 won", "M1 winner P2"), ("M1 winner p2", "M1 winner P2"), ("M1 draw", "M1 drawn"), ("M1 drawn", "M1 drawn")],
)
def test_the_desk_takes_a_winner_alone(typed, written):
    desk = by_script(TABLES.format("by points", 2) + field(4) + "heat P1, P2, P3, P4\n")
    desk.type(typed)
    assert desk.added == [written]


def test_a_leaver_is_taken_out_of_the_rounds_that_have_not_begun():
    desk = AtTheDesk(DERBY.format(3) + field(7))
    desk.type("next all")
    assert "seated already" in desk.type("next all")
    assert "Nothing has changed" in desk.type("pair again")
    desk.type("M3 3.0 3.1 3.2" if len(load()["M3"]["players"]) == 3 else "M3 3.0 3.1")
    assert "Seat rounds 2 to 3 again?" in desk.type("withdraw P7", "y", "y")
    had = lanes_had(load())
    assert (len(had.pop("P7")), [*had.values()], load().errors) == (1, [[1, 2, 3]] * 6, {})


@pytest.mark.parametrize(("format_", "written"), [("knockout", "Tables: 4"), ("heats", "Lanes: 4")])
@pytest.mark.parametrize("typed", ["lanes 4", "Lanes: 4"])
def test_outside_heats_lanes_are_tables(format_, typed, written):
    by_script(f"Format: {format_}\n{field(4)}").type(typed)
    assert written in read()


def test_the_wall_and_paper_show_the_lanes_and_who_is_on_deck():
    text = TWO_HEATS.replace("Eve", "<i>Eve")
    wall = render(replay(text, "night"), datetime.fromisoformat(NOW), True).files["index.html"]
    racing, on_deck = wall.partition("Racing now")[2].split("On deck")[:2]
    assert ("Ana" in racing, "Dee" in racing, "<i>Eve" in wall) == (True, False, False)
    assert '>3</b> <bdi class="name">&lt;i&gt;Eve' in on_deck
    assert run("sheet", write(text)).status == 0
    assert '>3</b> <bdi class="name">&lt;i&gt;Eve' in read("output/sheet.html")
