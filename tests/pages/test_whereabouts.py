from datetime import datetime
from random import Random

import pytest

from drawsheet.engine.replay import replay
from drawsheet.pages.paper.sheet import _parts
from drawsheet.pages.wall import Walls
from helpers import attempt
from playing import field, play_on

NOW = datetime(2026, 3, 13, 20, 0)
FOUR = "Players: Ana, Bo, Cy, Dee"


def event_of(*lines):
    event = replay("\n".join(lines), "night")
    assert event.errors == []
    return event


def wall_of(*lines, ends=None):
    event = event_of(*lines)
    return Walls(event, NOW, ends).of(event.competitions)


def told(*lines):
    event = event_of(*lines)
    entries = (each.entry for each in Walls(event, NOW).everyone(event.competitions))
    return {
        each.name.text: " ".join(
            filter(None, [each.badge, each.figure, each.words, each.opponent and each.opponent.text])
        )
        for each in entries
    }


@pytest.mark.parametrize(
    ("lines", "name", "expected"),
    [
        (["Format: pools", "Players: Ana, Bo, Cy"], "Ana", "Wait v Bo"),
        (["Format: pools", "Players: Ana, Bo, Cy"], "Bo", "Play M1 v Cy"),
        (["Date: 2026-03-13", "Starts: 21:00", FOUR], "Ana", "Wait v Dee"),
        ([FOUR, "absent Bo"], "Cy", "Wait v Bo"),
        (["Rest: 15", FOUR, "19:30 M1 3-0", "19:55 M2 3-0"], "Ana", "Wait v Bo"),
        (["[S]", "Players: Ana, Bo", "[D]", "Players: Ana / Eve, Cy / Dee", "start M1"], "Bo", "Wait v Ana"),
        (["Tables: 2", "Players: Ana, Bo", "start M1, table 1", "withdraw Bo, after match"], "Bo", "Table 1 v Ana"),
        (["Format: swiss", FOUR, "pair Ana v Bo"], "Cy", "Wait for round 1"),
        (["Format: swiss", "Rounds: 3", FOUR, "Ana 1-0 Bo", "Cy 1-0 Dee", "Ana 1-0 Cy"], "Ana", "Wait for round 3"),
        (
            ["Format: round robin", "Players: Ana, Bo, Cy", "Ana beat Bo", "Ana beat Cy", "close"],
            "Ana",
            "1st 1st place",
        ),
        (["Format: swiss", FOUR, "withdraw Dee"], "Dee", "Out withdrawn, 0 wins, 0 losses"),
        (["Consolation: first match", FOUR, "M1 3-1", "M2 3-1", "M4 3-1"], "Dee", "Won consolation winner · 3rd place"),
    ],
)
def test_what_a_player_is_told(lines, name, expected):
    assert told(*lines)[name] == expected


@pytest.mark.parametrize("format_", ["pools then knockout", "round robin", "double elimination", "swiss"])
def test_whoever_is_told_to_play_finds_their_opponent_told_the_same(format_):
    text, lots = f"Format: {format_}\n{field(7)}Results:\n", Random(3)
    compared = 0
    for _ in range(12):
        text = play_on(text, lots, 1, 0.3)[0]
        words = told(text)
        called = ((name, each.split()) for name, each in words.items() if each.startswith(("Play", "Board")))
        for name, (badge, number, _, other) in called:
            assert words[other] == f"{badge} {number} v {name}"
            compared += 1
    assert compared >= 10


def test_while_the_table_is_busy_those_who_are_next_are_told_of_one_match_each():
    words = told("Format: round robin", "Tables: 1", "Players: Ana, Bo, Cy, Dee, Eve, Fay", "start M1")
    assert [words[name] for name in ("Bo", "Eve", "Cy", "Dee")] == [
        "Next about 20:20 · v Eve",
        "Next about 20:20 · v Bo",
        "Queue 2nd 2nd in the queue, about 20:40 · v Dee",
        "Queue 2nd 2nd in the queue, about 20:40 · v Cy",
    ]


def test_the_strip_counts_matches_that_can_be_played_and_people():
    assert dict(wall_of("Format: round robin", FOUR, "M1 1-0").figures)["Open"] == "1"
    assert dict(wall_of("[S]", FOUR, "M1 3-1", "[T]", FOUR, "M1 3-1").figures)["Still in"] == "3"


def test_a_draw_published_the_day_before_has_no_end_tonight():
    assert wall_of("Date: 2026-03-14", "Tables: 2", FOUR, ends=NOW.replace(hour=21)).figures == [("Players", "4")]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([FOUR, "Ana beat Dee 3-6 2-1, retired"], ("Ana", "beat", "Dee")),
        ([FOUR, "Ana 1-3 Dee"], ("Dee", "3–1", "Ana")),
        (["Format: heats", "Players: Ana, Bo, Cy", "M1 Ana dnf, Bo dnf, Cy dnf"], ("", "dnf", "")),
        (["Format: heats", "Players: Ana, Bo, Cy", "M1 Ana 9, Bo 9, Cy 1"], ("Ana +1", "9", "")),
    ],
)
def test_an_announcement_names_the_real_winner(lines, expected):
    (moment,) = wall_of(*lines).moments
    assert (moment.first, moment.between, moment.second) == expected


def test_a_cross_tables_columns_are_numbered_and_dropped_results_leave_it():
    lines = ["Format: pools", "Withdrawn: drop", "Players: Team 1, Team 2, Team 3, The Crown"]
    (panel,) = wall_of(*lines, "Team 1 3-1 The Crown", "withdraw The Crown").pages[0].content[0].items
    assert (panel.crossed, panel.lines[0].crossed) == (["1", "2", "3", "4"], (None, "", "", ""))


def test_the_sheet_has_no_played_match_and_names_the_bye():
    def sheet(*lines):
        event = event_of(*lines)
        return [(line.id, line.length, len(line.names)) for line in _parts(event, event.competitions, NOW)[0][1]]

    assert sheet("Format: double elimination", "Tables: 1", "Players: Ana, Bo", "Ana beat Bo") == [("M2", "", 2)]
    swiss = ["Format: swiss", "Length: 7", "Players: Ana, Bo, Cy"]
    assert (
        sorted(sheet(*swiss))
        == sorted(sheet(*swiss, "pair M1 Ana v Bo", "bye Cy"))
        == [("Bye", "", 1), ("M1", "To 7", 2)]
    )


def test_a_year_at_the_calendars_end_is_refused():
    assert "is not a date" in attempt("Date: 9999-12-31\nPlayers: Ana, Bo").error
