"""What the table awards a team for a walkover or a bye."""

import pytest

from helpers import play

TEAMS = "Rubbers: 4\nTeams: Castle, Abbey, Keep\nCastle beat Abbey, walkover"


def rows(settings):
    (table,) = play(settings, TEAMS)["tables"]
    return {row["name"]: (row["points"], row["for"]) for row in table["rows"]}


@pytest.mark.parametrize("kind", ["league", "swiss"])
@pytest.mark.parametrize(
    ("settings", "score"),
    [("", 4), ("Team score: games\nBest of: 5", 12), ("Team score: games\nLength: 5", 20), ("Walkover score: 3-0", 3)],
)
def test_where_the_score_gives_the_points_a_conceded_match_is_every_rubber_won(kind, settings, score):
    assert rows(f"Format: {kind}\nPoints: scored 1\n{settings}")["Castle"] == (score, score)


@pytest.mark.parametrize(
    ("settings", "walkover", "bye"),
    [
        ("Points: win 2, draw 1, bye 1\nWalkover score: 4-0", (2, 4), (1, 2)),
        ("Points: win 2, draw 1, bye 1\nWalkover score: 2-0", (2, 2), (1, 2)),
        ("Points: win 2, draw 1\nWalkover score: 4-0", (2, 4), (2, 4)),
        ("Points: scored 1", (4, 4), (4, 4)),
        ("Points: scored 1, bye 2", (4, 4), (2, 0)),
    ],
)
def test_a_bye_brings_as_many_rubbers_as_its_points_stand_for(settings, walkover, bye):
    table = rows(f"Format: swiss\n{settings}")
    assert (table["Castle"], table["Keep"]) == (walkover, bye)
