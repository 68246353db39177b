"""The home screen, and the questions about a new event."""

import os
import re
from datetime import date
from pathlib import Path

import pytest

from drawsheet.desk.starting import series
from drawsheet.terminal import asking, home
from drawsheet.terminal.commands import commands
from helpers import load, read, run, type_at_prompt, write

LAST = """
Title: Week 3
Date: 2026-03-06
Format: league
Courts: 2
Message: Tea at nine
Players:
Ana; Mill
Bo
Cy
Dee
Ana beat Bo
withdraw Cy
Courts: 3
"""


@pytest.fixture
def terminal(monkeypatch):
    """With plain questions in place of the keyboard's."""
    monkeypatch.setattr(asking, "at_keyboard", lambda: True)
    monkeypatch.setattr("drawsheet.terminal.prompt.Prompt._keyboard", lambda _: asking.ask_plainly)


@pytest.fixture
def at_home(terminal, monkeypatch):
    """Gives the command that the answers lead to, which is not run."""
    wanted, ask = [], home.command_wanted
    monkeypatch.setattr(home, "command_wanted", lambda clock: wanted.extend(ask(clock)))
    return lambda *keys: (run(keys=keys), wanted)


def test_the_guided_event_says_what_the_evening_will_be_and_takes_a_change(terminal):
    keys = [
        "Cup",
        "board and card",
        "chess",
        "many",
        "2",
        "",
        "",
        "Ana, Bo, Cy",
        "Dee, Eve",
        "y",
        "Li, Fay",
        "n",
        "done",
    ]
    ran = type_at_prompt(*keys, "boards 3", "")
    assert load().players == ["Ana", "Bo", "Cy", "Dee", "Eve", "Li, Fay"]
    assert re.findall(r"6 players, 9 matches, about \d h \d+ on (\d) boards\.", ran.out) == ["2", "3"]
    assert ('"many" is not a number' in ran.err, load().errors) == (True, {})


def test_enter_takes_every_usual_answer(terminal):
    ran = type_at_prompt("", "", "", "", "", "Ana, Bo, Cy, Dee, Eve", "", "")
    assert ("5 players, 4 matches.\n" in ran.out, ran.err, load().ready) == (True, "", ["Dee v Eve", "Bo v Cy"])


@pytest.mark.parametrize("answer", ["1", "'sign up.csv' ", r"sign\ up.csv", '& "sign up.csv"'])
def test_the_names_may_come_from_a_file(terminal, answer):
    write("Name,Rating\nAna,1500\nBo,1700\n", "sign up.csv")
    ran = type_at_prompt("", "", "", "", "file", "nowhere.csv", answer, "Cy", "done", "")
    assert (load().players, 'no file "nowhere.csv"' in ran.err) == (["Bo", "Ana", "Cy"], True)


def test_the_names_may_come_from_last_time(terminal):
    write(LAST, "Week 3.txt")
    ran = type_at_prompt("", "", "", "", "last", "zed", "b, dee", "Eve", "", "")
    assert (load().players, 'called "zed"' in ran.err) == (["Ana", "Cy", "Eve"], True)


def test_a_pipe_is_asked_only_for_names():
    ran = type_at_prompt("Ana, Bo, Cy", "Carlsen, Magnus", '"Done"', "done")
    assert (load().players, "Where" in ran.out) == (["Ana", "Bo", "Cy", "Carlsen, Magnus", "Done"], False)


def test_home_goes_back_to_the_latest_event(at_home):
    write("Milk\nEggs\n", "shopping.txt"), write(LAST, "Week 3.txt")
    os.utime(write(LAST, "Week 2.txt"), (1e9, 1e9))
    ran, wanted = at_home("", "y")
    assert ("1  Week 3: 2026-03-06, 4 players, running" in ran.out, "shopping" in ran.out) == (True, False)
    assert wanted == ["run", "--serve", "--", "Week 3.txt"]


def test_home_makes_a_new_event_under_a_name_that_is_free(at_home):
    write("", "Cup.txt")
    ran, wanted = at_home("new", "Cup", "Cup: A/B?", "football", "2", "lots", "", "n")
    assert ("is there already" in ran.err, wanted[-1]) == (True, "Cup A B.txt")
    assert {"Title: Cup: A/B?", "Pitches: 2", "Seeding: random"} <= set(read("Cup A B.txt").splitlines())


def test_a_timetabled_event_is_asked_for_its_day_and_hour(at_home):
    at_home("new", "Cup", "festival", "2", "2026-05-02", "9:30", "", "", "n")
    assert [line for line in read("Cup.txt").splitlines() if line.startswith(("Date", "Starts"))] == [
        "Date: 2026-05-02",
        "Starts: 09:30",
    ]


def test_home_makes_the_next_in_a_series(at_home):
    write(LAST, "Week 3.txt")
    ran, wanted = at_home("next", "dee", "n")
    event, text = load(wanted[-1]), read("Week 4.txt")
    assert (event.event["title"], event.event["date"], event.players) == ("Week 4", "2026-03-13", ["Ana", "Bo"])
    assert ("Message" in text, "on 3 courts" in ran.out, event.event["problems"]) == (False, True, [])


@pytest.mark.parametrize(("keys", "command"), [(["demo"], ["demo"]), (["quit"], []), (["new"], [])])
def test_home_writes_nothing_unless_asked_to(at_home, keys, command):
    ran, wanted = at_home(*keys)
    assert (ran.status, wanted, list(Path().iterdir())) == (0, command, [])


@pytest.mark.parametrize(
    ("last", "name"),
    [("week-09", "week-10"), ("Club Night", "Club Night 2026-03-13"), ("2026-03-06 Cup", "2026-03-13 Cup")],
)
def test_the_name_of_the_next_file(last, name):
    assert series.next_name(Path(f"{last}.txt"), date(2026, 3, 13)) == Path(f"{name}.txt")


def test_without_a_terminal_no_command_is_wrong_usage_and_the_help_is_grouped():
    assert (run().status, run().err) == (2, run("--help").out)
    assert "\nRun an event:\n  run " in run("--help").out
    assert [name for name in commands.commands if f"\n  {name} " not in run("--help").out] == []


@pytest.mark.parametrize(
    "arguments", [["Club", "Night"], ["Club Night"], ["-o", "site", "Club", "--no-open", "Night.txt"]]
)
def test_a_name_needs_no_quotes_and_no_ending(arguments):
    assert run("run", *arguments, keys=["Ana", "Bo", ""]).status == 0
    assert (run("Club", "Night", keys=["ana won"]).status, run("check", "Club Night").status) == (0, 0)
    assert (load("Club Night.txt")["champion"], run("check", "Club Night.txt", "other.txt").status) == ("Ana", 2)
