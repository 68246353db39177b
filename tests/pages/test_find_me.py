import gzip
import json
from datetime import datetime
from random import Random

import pytest

from drawsheet.engine.replay import replay
from drawsheet.pages.news.find_me import Step, stories
from drawsheet.pages.render import render
from drawsheet.pages.templating import as_data
from drawsheet.pages.wall import Walls
from made_up import names
from playing import play_on

NOW = datetime(2026, 3, 13, 20, 44)


def told(text, name):
    """Each of a person's stories, with its route in words."""
    event = replay(text, "night")
    assert event.errors == []
    people, steps, *_ = stories(Walls(event, NOW).everyone(event.competitions), len(event.competitions) > 1)
    return [(story, [" | ".join(filter(None, steps[index])) for index in story.steps]) for story in dict(people)[name]]


def test_the_route_runs_from_the_first_match_to_the_final():
    ((story, route),) = told("Players: Ana, Bo, Cy, Dee, Eve, Fay\nDee 1-3 Eve\n", "Eve")
    assert (story.opponent, story.match, story.record) == ("Ana", "M5 · Semi-final", "1 win, 0 losses")
    assert route == ["won | Quarter-final | Dee | Won 3–1", "next | Semi-final | Ana", "ahead | Final | Winner of M6"]


def test_a_loser_in_double_elimination_is_shown_the_long_way_round():
    ((_, route),) = told("Format: double elimination\nPlayers: Ana, Bo, Cy, Dee\nAna beat Dee, walkover\n", "Dee")
    assert route == [
        "lost | Winners semi-final | Ana | Lost · w/o",
        "next | Losers round 1 | Loser of M2",
        "ahead | Losers final | Loser of M3",
        "ahead | Grand final | Winner of M3",
    ]


def test_a_person_has_a_story_in_every_competition_and_the_urgent_one_leads():
    text = "Tables: 2\n[Singles]\nPlayers: Ana, Bo\n[Doubles]\nPlayers: Ana / Cy, Dee / Eve\nstart M1, table 2\n"
    assert [(story.heading, story.badge, story.call) for story, _ in told(text, "Ana")] == [
        ("Doubles · Ana / Cy", "Table", "Table 2 · Doubles · M1"),
        ("Singles", "Wait", ""),
    ]


def test_with_tables_only_a_start_is_a_call():
    assert told("Tables: 1\nPlayers: Ana, Bo\n", "Ana")[0][0].call == ""
    assert told("Players: Ana, Bo\n", "Ana")[0][0].call == "You can play now · M1"


def test_nobody_is_told_to_play_in_a_closed_competition():
    ((story, _),) = told("Players: Ana, Bo, Cy, Dee\nAna beat Dee\nclose\n", "Bo")
    assert (story.badge, story.call) == ("3rd", "")


def test_scripts_are_sent_named_fields_without_the_empty_ones():
    assert json.loads(as_data([Step("bye", "Round 1", "")])) == [{"look": "bye", "round": "Round 1"}]


@pytest.mark.parametrize("format_", ["knockout", "double elimination", "pools then knockout", "swiss"])
def test_a_phones_first_load_for_128_players_is_under_60_kb(format_):
    text = f"Format: {format_}\nPlayers:\n" + "\n".join(names(128)) + "\nResults:\n"
    page = render(replay(play_on(text, Random(1), 11)[0], "night"), NOW).files["index.html"]
    assert len(gzip.compress(page.encode(), 6)) < 60_000
