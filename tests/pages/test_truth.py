"""The queue, the tables, the marks and the clock say what is so."""

import re
from datetime import datetime
from itertools import pairwise
from random import Random

import pytest

from helpers import read, run, write
from playing import field, play_on
from walls import notices, pages, panels, wall_of

RACE = "Format: heats\nHeat size: 3\nAdvance: all\nRounds: 2\nBetter: low\nPlayers: Ana, Bo, Cy"
FIRST_RUN, SECOND_RUN = "M1 Ana 1:02.50, Bo 59.10, Cy 1:01.00", "M2 Ana 58.00, Bo 1:03.00, Cy dnf"
POOLS = f"Format: pools then knockout\nPool size: 3\nQualify: 1\n{field(6)}P1 beat P4\nP1 beat P5\nP4 3-0 P5"
OTHER_POOL = "P2 beat P3\nP2 beat P6\nP3 1-0 P6"


def standings(*lines):
    return [" ".join(line.split()) for line in run("standings", write("\n".join(lines))).out.splitlines()]


def test_only_those_who_take_the_next_table_read_next_and_the_others_their_place_and_time():
    told = notices(wall_of("Tables: 4", field(32), *(f"19:5{n} start M{n}, table {n}" for n in (1, 2, 3, 4))))
    assert [each.words for each in told.values() if each.badge == "Next"] == ["about 20:15 · v"] * 2
    fifth = [(each.badge, each.words) for each in told.values() if each.figure == "5th"]
    assert fifth == [("Queue", "5th in the queue, about 20:35 · v")] * 2


def test_a_free_table_is_named_as_one_and_a_break_delays_the_queue():
    told = notices(wall_of("Tables: 1", "Breaks: 20:10-21:00", field(4)))
    assert [(told[name].figure, told[name].words) for name in ("P1", "P2")] == [
        ("", "Table 1 · v"),
        ("", "about 21:00 · v"),
    ]


def test_each_room_has_its_own_next_match():
    rooms = "Tables: 2\nTable 1: room A\nTable 2: room B\n"
    own = [
        f"[{room}]\nRooms: {room}\nPlayers: " + ", ".join(f"{room}{n}" for n in range(8)) + "\nstart M1"
        for room in "AB"
    ]
    assert [name[0] for name, each in notices(wall_of(rooms, *own)).items() if each.badge == "Next"] == [*"AABB"]


def test_a_competitions_own_wall_has_its_place_in_the_shared_queue_under_a_true_heading():
    wall = wall_of(
        "Tables: 2", "[Open]", field(16), "start M1", "start M2", "[Juniors]", "Players: Ana, Bo", own="Juniors"
    )
    (page,) = pages(wall, "now")
    assert (page.title, page.content.lists[0].places, page in wall.rotation) == ("Up next", [("7th", False)], True)


@pytest.mark.parametrize(
    ("rank_by", "expected"),
    [
        ("Rank by: best", [("Ana", "58.00"), ("Bo", "59.10"), ("Cy", "1:01.00")]),
        ("Rank by: total", [("Ana", "2:00.50"), ("Bo", "2:02.10"), ("Cy", "1:01.00")]),
        ("Place points: 5, 2, 1", [("Bo", "7"), ("Ana", "6"), ("Cy", "2")]),
    ],
)
def test_the_figure_that_ranks_a_race_is_beside_each_name_and_wins_are_not(rank_by, expected):
    lines = [rank_by, RACE, FIRST_RUN, SECOND_RUN]
    wall = wall_of(*lines)
    podium, (places,) = wall.pages[0].content, [page for page in wall.pages if page.title == "Final places"]
    for listed in ([podium.champion, *podium.steps], places.content[0].items):
        assert [(each.name.text, each.figure, each.words) for each in listed] == [(*each, "") for each in expected]
    heads, *rows = standings(*lines)
    assert "Won" not in heads
    assert all(name in row and figure in row.split() for (name, figure), row in zip(expected, rows, strict=True))
    assert run("build", "night.txt").status == 0
    assert read("output/index.html").count('class="fit key"') == 6


def test_a_running_series_shows_its_running_order():
    lines = ["Rank by: total", RACE, FIRST_RUN]
    assert [row.split()[:3] for row in standings(*lines)[1:]] == [
        ["1", "Bo", "59.10"],
        ["2", "Cy", "1:01.00"],
        ["3", "Ana", "1:02.50"],
    ]
    assert [(line.place, line.name.text) for line in panels(wall_of(*lines))[-1].lines] == [
        ("1", "Bo"),
        ("2", "Cy"),
        ("3", "Ana"),
    ]


def test_a_races_figures_follow_the_language():
    table = panels(wall_of("Language: fr", "Rank by: best", RACE, FIRST_RUN))[-1]
    assert table.lines[0].cells[-1] == "59,10"


def test_byes_show_and_the_wallchart_has_every_round():
    lines = ["Format: swiss", "Rounds: 2", "Players: Ana, Bo, Cy", "Ana 1-0 Bo", "Ana 1-1 Cy"]
    wall = wall_of(*lines)
    table, chart = panels(wall)
    assert {each.head: each.cells for each in table.heads}["Bye"] == ["", "1", "1"]
    rows = [" ".join(" ".join(line.crossed).split()) for line in chart.lines]
    assert rows == ["3: 1 2: ½", "Bye: 1 1: ½", "1: 0 Bye: 1"]
    assert "1 bye" in wall.pages[0].content.steps[0].words
    assert "Byes" in standings(*lines)[0]


def test_every_split_tie_of_a_long_table_is_explained():
    text = play_on(f"Format: swiss\n{field(40)}Results:\n", Random(5))[0]
    tables = [panel for panel in panels(wall_of(text)) if not panel.crossed]
    spans = [range(int(a), int(b)) for panel in tables for a, b in re.findall(r"(\d+)–(\d+)", panel.note)]
    rows = [(int(line.place), line.cells[-1]) for panel in tables for line in panel.lines]
    split = [above[0] for above, row in pairwise(rows) if above[1] == row[1] and above[0] != row[0]]
    assert len(split) > 15
    assert all(any(place in span for span in spans) for place in split)
    assert standings(text)[0].endswith("Ahead on")


def test_a_league_leads_with_the_full_record_and_has_every_round():
    wall = wall_of("Format: round robin", field(12), "M1 2-0")
    assert [each.head for each in panels(wall)[0].heads] == ["P", "W", "D", "L", "+/−", "Pts"]
    assert [page.title for page in pages(wall, "pools")[1:]] == [f"Round {n}" for n in range(1, 12)]
    assert [page.title for page in wall.rotation[:3]] == ["Round robin", "Round 1", "Now playing"]


def test_a_pools_winner_with_nothing_left_to_play_has_finished():
    lines = [POOLS.replace(" then knockout", "").replace("Qualify: 1\n", "")]
    assert notices(wall_of(*lines))["P1"].words == "finished · 2 wins, 0 losses"
    assert "finished" in standings(*lines, OTHER_POOL)[1]
    assert '"eliminated"' in run("export", "night.txt").out


def test_a_ruling_orders_a_heats_card_and_is_given_as_the_reason():
    wall = wall_of("Format: heats", "Heat size: 3, 4", "Advance: 2", field(6), "M1 P1 9, P3 5, P6 5", "ruling P6, P3")
    assert [side.name.text for side in pages(wall, "now")[0].content.lists[-1].cards[0].sides] == ["P1", "P6"]
    assert panels(wall)[0].note.endswith("2–3 by ruling")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("", "withdraw P1", {"P1": (False, "withdrawn"), "P2": (True, "")}),
        ("", "withdraw P1\nrepechage P4", {"P1": (False, "withdrawn"), "P4": (True, "repechage"), "P2": (True, "")}),
        ("", "P2 beat P1\nwithdraw P1", {"P1": (True, ""), "P2": (True, "")}),
        ("Extra qualifiers: 1", "", {"P1": (True, ""), "P4": (True, "extra qualifier"), "P2": (True, "")}),
    ],
)
def test_ticks_follow_the_event_with_their_reasons(before, after, expected):
    lines = (line for panel in panels(wall_of(before, POOLS, OTHER_POOL, after)) for line in panel.lines)
    marks = {line.name.text: ("through" in line.look, line.reason) for line in lines}
    assert {name: mark for name, mark in marks.items() if any(mark)} == expected


def test_an_undone_note_is_not_announced_and_no_undone_line_is_quoted():
    assert wall_of(field(2), "note secret", "undo note secret").moments == []
    (moment,) = wall_of(field(2), "withdraw P1", "undo withdraw P1").moments
    assert (moment.label, moment.between) == ("Undone", "The last entry has been taken back")


def test_an_event_over_weeks_has_no_hours_pace_or_end():
    weeks = [
        "Date: 2026-03-02",
        "Format: round robin",
        field(4),
        "19:00 start M1",
        "Date: 2026-03-09",
        "19:00 M1 1-0",
        "19:00 start M2",
    ]
    figures = wall_of(*weeks, ends=datetime(2026, 3, 13, 22)).figures
    assert figures == [("Week", "2"), ("Played", "1 of 6"), ("Running", "1")]


def test_each_member_of_a_pair_is_under_their_own_letter():
    told = notices(wall_of("Players: Ana / Zoe, Yan / Bo"))
    assert [(name, each.opponent.text) for name, each in told.items()] == [
        ("Ana", "Yan / Bo"), ("Bo", "Ana / Zoe"), ("Yan", "Ana / Zoe"), ("Zoe", "Yan / Bo"),
    ]  # fmt: skip
