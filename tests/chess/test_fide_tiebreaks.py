"""Our tie-breaks against the engine behind gacrux's tie-break checker."""

import pytest
from gacrux.tiebreak import tiebreak

from chess_events import random_event, read_by_gacrux, report_of
from helpers import play, sweep

CODES = {
    "buchholz": "BH",
    "buchholz cut 1": "BH/C1",
    "buchholz median": "BH/M1",
    "sonneborn-berger": "SB",
    "progressive": "PS",
    "koya": "KS",
    "wins": "WIN",
    "black games": "BPG",
    "average rating": "ARO",
}


def checked(text, codes):
    """Our rows and theirs, in seed order."""
    played, tournament = play(text), read_by_gacrux(report_of(text))
    options = {"tiebreak": ["PTS", *codes], "check": False, "swiss": True}
    theirs = tiebreak(tournament, -1, options).compute_tiebreaks(tournament, options)
    assert theirs["rules"] == "2026-03-01"
    rows = {row["name"]: row for row in played["tables"][0]["rows"]}
    return zip((rows[name] for name in played.players), theirs["competitors"], strict=True)


@pytest.mark.parametrize("seed", range(sweep(8, 60)))
def test_every_figure_and_place_agrees(seed):
    for ours, theirs in checked(random_event(seed, f"Tiebreaks: {', '.join(CODES)}"), CODES.values()):
        figures = [ours["points"], *(ours["tiebreaks"][name] for name in CODES)]
        assert (figures, ours["rank"]) == ([float(each or 0) for each in theirs["tiebreakScore"]], theirs["rank"])


@pytest.mark.parametrize("seed", range(sweep(8, 60)))
def test_head_to_head_is_the_direct_encounter(seed):
    for ours, theirs in checked(random_event(seed, "Tiebreaks: head-to-head"), ["DE"]):
        assert ours["rank"] == theirs["rank"]
