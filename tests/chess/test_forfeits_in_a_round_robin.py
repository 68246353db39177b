"""Article 15.2 of FIDE's tie-break regulations."""

from helpers import play

EVENT = """
    Format: round robin
    Tiebreaks: sonneborn-berger, buchholz, buchholz cut 1, koya, black games, average rating
    Players:
    Ana; 2000
    Bo; 1900
    Cy; 1800
    Dee; 1700
    Results:
    Ana beat Dee, walkover
    Bo 1-0 Cy
    Cy beat Dee, walkover
    Ana 0-1 Bo
    Bo 0-1 Dee
    Cy 0-1 Ana
"""


def test_a_forfeit_is_a_game_against_that_opponent_except_for_ratings_and_the_losers_colour():
    assert [(row["name"], *row["tiebreaks"].values()) for row in play(EVENT)["tables"][0]["rows"]] == [
        ("Bo", 3, 4, 3, 1, 1, 1833),
        ("Ana", 2, 4, 3, 0, 1, 1850),
        ("Dee", 2, 5, 4, 1, 1, 1900),
        ("Cy", 1, 5, 4, 0, 2, 1950),
    ]
