"""The pages and paper use the words of the sport, and say of a team match only what is true of the match."""

import re

import pytest

from drawsheet.engine.replay import replay
from drawsheet.pages.page import Turn
from drawsheet.pages.paper.sheet import render_sheet
from drawsheet.pages.render import render
from helpers import ROOT
from walls import NOW, wall_of

TEAMS = """Format: swiss
Rubbers: 3
Best of: 5
Teams: Crown, Fox, Swan, Bell
Squad Crown: Ana
Squad Fox: Bo
Results:
pair M1 Crown v Fox
M1.1 Ana 3-1 Bo
"""


def wall_and_sheet(text):
    event = replay(text, "night")
    assert event.errors == []
    return render(event, NOW).files["index.html"], render_sheet(event, event.competitions, NOW, None)


def titles(wall):
    return [page.title for page in wall.rotation]


def test_a_score_card_is_styled_although_nothing_is_planned():
    wall, _sheet = wall_and_sheet(TEAMS)
    assert 'class="timetable"' in wall
    assert ".timetable{" in wall


def test_only_the_score_card_gives_the_distance_of_a_rubber():
    wall, sheet = wall_and_sheet(TEAMS)
    assert (wall.count("Best of 5"), sheet.count("Best of 5")) == (0, 1)


def test_paper_leaves_the_box_of_a_running_team_match_empty():
    _wall, sheet = wall_and_sheet(TEAMS)
    assert re.findall(r"<td><small>\d</small>(.*?)</td>", sheet) == ["", ""]


def test_a_gala_asks_who_is_racing_and_shows_no_table_before_its_first_heat():
    wall = wall_of("Format: heats", "Lanes: 2", "Better: low", "Players: Ana, Bo, Cy, Dee")
    assert titles(wall) == ["Round 1", "Now", "Am I racing?"]


def test_a_round_that_was_broken_off_leaves_the_rotation():
    wall = wall_of("Format: swiss", "Players: Ana, Bo, Cy, Dee", "pair Ana v Cy", "pair Bo v Dee", "M1 1-0", "close")
    assert titles(wall) == ["Standings", "Final places"]
    assert [page.turn for page in wall.pages if page.title == "Round 1"] == [Turn.PINNED]


@pytest.mark.parametrize(
    ("example", "said", "unsaid"),
    [("golf", "Holes 1–9", r"Round|>R1<"), ("sailing", "Races", "Round"), ("board-games", "Game M5", "Heat|heat of")],
)
def test_holes_races_and_games_are_called_so(example, said, unsaid):
    pages = wall_and_sheet((ROOT / "examples" / f"{example}.txt").read_text(encoding="utf-8"))
    shown = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", "".join(pages))
    assert said in shown
    assert not re.search(unsaid, shown)
