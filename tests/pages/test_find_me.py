import json
from datetime import datetime
from random import Random

import pytest

from drawsheet.engine.replay import replay
from drawsheet.live.qr import as_svg
from drawsheet.live.server import Shelf
from drawsheet.pages.news.find_me import stories
from drawsheet.pages.news.routes import Verdict
from drawsheet.pages.render import Invitation, render
from drawsheet.pages.templating import as_data
from drawsheet.pages.wall import Walls
from helpers import sweep
from made_up import names
from playing import field, play_on

NOW = datetime(2026, 3, 13, 20, 44)


def stories_of(text):
    event = replay(text, "night")
    assert event.errors == []
    return stories(Walls(event, NOW), event.competitions, {})


def told(text, name):
    made = stories_of(text)
    return [made.stories[number] for number in next(each.stories for each in made.people if each.name == name)]


def test_a_story_has_the_next_match_and_the_record():
    (story,) = told("Players: Ana, Bo, Cy, Dee, Eve, Fay\nDee 1-3 Eve\n", "Eve")
    assert (story.opponent, story.match, story.record) == ("Ana", "M5 · Semi-final", "1 win, 0 losses")


def test_a_story_has_the_place_and_points_once_the_table_has_a_result():
    pools = "Format: pools\nPools: 2\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay\nAna 3-1 Dee\n"
    assert [told(pools, name)[0].standing for name in ("Ana", "Bo")] == ["Pool A: 1st of 3 · Pts 1", ""]


def test_a_long_league_sends_each_match_once_and_briefly():
    text = play_on("Format: round robin\nLegs: 2\n" + field(20) + "Results:\n", Random(1))[0]
    made = stories_of(text)
    assert len(made.matches) == 380
    assert len(as_data(made)) < 40 * 380


def test_a_person_has_a_story_in_every_competition_and_the_urgent_one_leads():
    text = "Tables: 2\n[Singles]\nPlayers: Ana, Bo\n[Doubles]\nPlayers: Ana / Cy, Dee / Eve\nstart M1, table 2\n"
    assert [(story.competition, story.name, story.call) for story in told(text, "Ana")] == [
        ("Doubles", "Ana / Cy", "Table 2 · Doubles · M1"),
        ("Singles", "Ana", ""),
    ]


def test_with_tables_only_a_start_is_a_call():
    assert told("Tables: 1\nPlayers: Ana, Bo\n", "Ana")[0].call == ""
    assert told("Players: Ana, Bo\n", "Ana")[0].call == "You can play now · M1"


def test_nobody_is_told_to_play_in_a_closed_competition():
    (story,) = told("Players: Ana, Bo, Cy, Dee\nAna beat Dee\nclose\n", "Bo")
    assert (story.badge, story.call) == ("3rd", "")


def test_scripts_are_sent_named_fields_without_the_empty_ones():
    assert json.loads(as_data([Verdict("bye", "")])) == [{"look": "bye"}]


@pytest.mark.parametrize(
    "format_", sweep(["swiss"], ["knockout", "double elimination", "pools then knockout", "swiss"])
)
def test_a_phones_first_load_for_128_players_is_under_60_kb(format_):
    """A Swiss is at its largest when its seventh and last round has been paired."""
    text = f"Format: {format_}\nPlayers:\n" + "\n".join(names(128)) + "\nResults:\n"
    event, shelf = replay(play_on(text, Random(1), 13)[0], "night"), Shelf()
    shelf.put(render(event, NOW, True, Invitation("192.0.2.123:8770", as_svg("http://192.0.2.123:8770/"))), {})
    assert len(shelf.get("index.html")[0].zipped) < 60_000


def test_a_bye_that_leads_to_no_match_is_left_out():
    made = stories_of("Consolation: all places\nPlayers: Ana, Bo, Cy\nBo beat Cy\nAna beat Bo\n")
    assert [made.rounds[row[0]] for row in made.matches] == ["Semi-final", "Semi-final", "Final"]
