"""Who is called to a table, and from which minute."""

import json

import pytest

from helpers import attempt, play, run, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"


def first_proposal(text, now):
    ran = run("export", write(f"Date: 2026-03-13\nTables: 1\n{text}"), now=f"2026-03-13 {now}")
    assert ran.status == 0, ran.out
    return json.loads(ran.out)["competitions"][0]["proposals"][0]


@pytest.mark.parametrize(
    "text",
    [
        "Starts: 20:15\n" + FOUR,
        "Players: Ana, Bo\n20:00 absent Ana, until 20:15\n",
        "Rest: 10\n" + FOUR + "20:00 M1 1-0\n20:05 M2 1-0\n",
    ],
)
def test_a_wait_ends_on_the_minute(text):
    assert [first_proposal(text, now)["table"] for now in ("20:14", "20:15")] == [None, 1]


def test_a_break_may_run_past_midnight():
    assert first_proposal("Breaks: 23:30-00:30\n" + FOUR, "23:45")["remark"] == "runs into the break at 23:30"


def test_nobody_is_called_to_two_tables():
    proposals = play("Format: round robin\nTables: 6", FOUR)["proposals"]
    assert [each["players"] for each in proposals if each["table"]] == [["Ana", "Dee"], ["Bo", "Cy"]]


def test_in_a_round_robin_those_who_finished_first_play_first():
    played = play(
        "Format: round robin\nTables: 1\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay",
        "Cy beat Dee\nBo beat Eve\nAna beat Fay",
    )
    assert played["proposals"][0]["line"] == "start M5 Eve v Cy, table 1"


@pytest.mark.parametrize(("table", "said"), [(2, "out of service"), (9, "no table 9")])
def test_a_match_cannot_move_to_a_table_that_cannot_be_used(table, said):
    assert said in attempt("Tables: 3\nOut of service: 2", FOUR, f"start M1\nmove M1, table {table}").error


def test_a_match_is_slow_after_half_as_long_again_as_planned():
    write("Date: 2026-03-13\nTables: 1\nPace: 20\n" + FOUR + "20:00 start M1\n")
    shown = [run("do", "night.txt", "queue", now=f"2026-03-13 {now}").out for now in ("20:30", "20:31")]
    assert ("30 min" in shown[0], "slow" in shown[0], "31 min, slow" in shown[1]) == (True, False, True)
