"""These are the things that a club meets on its first night with a preset."""

import pytest

from drawsheet.club.lists.headings import columns_of
from helpers import play, read, run, write

LEAGUE = "Format: round robin\nRubbers: 9\nTeams: Crown, Anchor\n"
SERIES = "Format: scores\nRounds: 2\nBetter: low\nPlayers: Petrel, Skua, Retriever\n"


@pytest.mark.parametrize(
    ("settings", "points"),
    [
        ("Points: scored 1", 9),
        ("Points: scored 1\nWalkover score: 5-0", 5),
        ("Points: scored 1\nTeam score: games\nBest of: 5", 27),
        ("Points: win 2", 2),
    ],
)
def test_a_conceded_team_match_is_worth_its_rubbers(settings, points):
    played = play(LEAGUE, settings, "Results:\nCrown beat Anchor, walkover")
    assert played["tables"][0]["rows"][0]["points"] == points


@pytest.mark.parametrize(
    ("headings", "columns"),
    [
        ("Swimmer, House", {"person": 0, "club": 1}),
        ("Name, House name", {"name": 0}),
        ("Boat, Helm, Sail number", {"person": 1, "no": 2}),
        ("Boat name, Class", {"person": 0}),
    ],
)
def test_the_headings_of_a_gala_and_a_regatta_are_known(headings, columns):
    assert columns_of(headings.split(", ")) == columns


def test_a_race_officers_codes_are_written_as_the_files_own():
    write(SERIES)
    run("do", "night.txt", "race 1 petrel OCS, skua dnc, ret 1", "skua race 2 dsq")
    assert "score round 1: Petrel dq, Skua dns, Retriever 1" in read()
    assert "score round 2: Skua dq" in read()


def test_the_end_of_a_round_is_told_once():
    write(SERIES)
    assert run("enter", "night.txt", keys=["round 1", "1", "2", "3", "quit"]).out.count("Round 1 is all in.") == 1
