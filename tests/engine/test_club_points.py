from datetime import datetime
from pathlib import Path

import pytest

import drawsheet
from desks import by_script
from drawsheet.engine.replay import replay
from drawsheet.pages.paper.sheet import render_sheet
from helpers import NOW, text_of
from walls import pages, wall_of

SPORTS = (Path(__file__).parents[1] / "compat/v1/club-points.txt").read_text(encoding="utf-8")
CUP = "Club points: 6, 4, 2, 1\nPlayers:\nAna; Red\nBo; Blue\nCy; green\nDee; Green"
SEMIS = "Ana beat Dee\nBo beat Cy"


def clubs(*parts):
    state = drawsheet.loads(text_of(*parts)).to_dict()
    assert not [each for each in state["problems"] if each["severity"] == "error"]
    return [(each["rank"], each["name"], each["points"]) for each in state["clubs"]]


def test_level_places_share_and_a_team_may_bear_the_name_of_its_house():
    assert clubs(SPORTS) == [(1, "Blue", 14), (2, "Red", 13), (3, "Green", 0)]


def test_only_a_finished_competition_counts():
    assert clubs(CUP, SEMIS) == [(1, "Blue", 0), (1, "green", 0), (1, "Red", 0)]
    assert clubs(CUP, SEMIS, "Bo beat Ana") == [(1, "Blue", 6), (2, "Red", 4), (3, "green", 3)]
    assert clubs(CUP, SEMIS, "Bo beat Ana", "correct Ana beat Bo")[0] == (1, "Red", 6)


@pytest.mark.parametrize("played_as", ["knockout", "swiss", "ladder", "scores"])
def test_a_competition_that_is_called_off_gives_nothing(played_as):
    assert {points for *_, points in clubs(f"Format: {played_as}", CUP, "close")} == {0}


def test_leaving_costs_the_points_only_with_a_match_still_to_play():
    assert clubs(CUP, SEMIS, "withdraw Cy", "withdraw Ana") == [(1, "Blue", 6), (2, "green", 3), (3, "Red", 0)]


def test_a_pair_from_two_clubs_earns_half_for_each():
    pairs = "Club points: 5\nPlayers:\nAna / Bo; Red / Blue\nCy / Dee; Red\nAna / Bo beat Cy / Dee"
    assert clubs(pairs) == [(1, "Blue", 2.5), (1, "Red", 2.5)]


def test_points_without_clubs_get_a_warning():
    assert "no player has a club" in replay("Club points: 3\nPlayers: Ana, Bo", "").problems[0].message


def test_the_wall_paper_and_the_desk_show_them():
    [page] = pages(wall_of(SPORTS), "clubs")
    assert [(line.name.text, *line.cells) for line in page.content[0].items[0].lines][:2] == [
        ("Blue", "14"),
        ("Red", "13"),
    ]
    event = replay(SPORTS.replace("Green", "<b>"), "")
    sheet = render_sheet(event, event.competitions, datetime.fromisoformat(NOW), None, "standings").partition(
        "Club points"
    )[2]
    assert "&lt;b&gt;" in sheet
    assert "after 2 of 2 competitions" in by_script(SPORTS).type("houses")


@pytest.mark.parametrize(
    ("setting", "lines", "points"),
    [
        ("Better: low", "score Bo: dnf, dns, dq", 0),
        ("Better: low", "score Bo: 6, dnf, 6", 0),
        ("Better: low", "score Bo: 6, 6\nclose", 0),
        ("Better: high", "score Bo: 1, 1, dnf", 0),
        ("Better: high", "score Bo: 1, 1\nwithdraw Bo", 0),
        ("Better: high", "score Bo: 1, 1, 1\nwithdraw Bo", 4),
        ("Better: high", "score Bo: dns, 1, 1", 4),
        ("Rank by: best", "score Bo: 1, dnf, dnf", 4),
        ("Better: low\nCount: all but 1", "score Bo: 6, 6, dnf", 4),
        ("Better: low\nMissed score: 9", "score Bo: 6, 6, dnf", 4),
    ],
)
def test_in_scores_only_a_finished_card_earns_points(setting, lines, points):
    head = f"Format: scores\nRounds: 3\n{setting}\nClub points: 6, 4\nPlayers:\nAna; Red\nBo; Blue\nResults:"
    assert clubs(head, "score Ana: 4, 4, 4", lines) == [(1, "Red", 6), (2, "Blue", points)]
