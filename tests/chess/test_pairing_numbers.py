"""FIDE orders equal ratings by title, and then by name."""

import pytest

from helpers import play

LIST = "Format: swiss\nSeeding: rating\nPlayers:\nDee; 2000\nCy; 2000\nEve; 2000; title=FM\nBo\nÁna\nResults:"


@pytest.mark.parametrize("parts", [("Rules: FIDE", LIST), (LIST, "Rules: FIDE")])
def test_equal_ratings_go_by_title_and_then_by_name(parts):
    assert play(*parts).players == ["Eve", "Cy", "Dee", "Ána", "Bo"]


def test_without_fides_rules_they_stay_as_listed():
    assert play(LIST).players == ["Dee", "Cy", "Eve", "Bo", "Ána"]
