"""Brackets show matches, not byes."""

import re
from random import Random

import pytest

from helpers import sweep
from playing import field, play_on
from walls import bracket_cards, notices, pages, wall_of

FORMATS = [
    "Format: double elimination",
    "Format: knockout\nThird place: yes",
    "Format: knockout\nConsolation: first match",
    "Format: knockout\nConsolation: all places",
]


@pytest.mark.parametrize("players", sweep([2, 5, 19], [2, 3, 5, 13, 19, 33, 70]))
@pytest.mark.parametrize("settings", FORMATS)
def test_every_real_match_is_drawn_and_no_label_names_any_other(settings, players):
    text, lots = f"{settings}\n{field(players)}Results:\n", Random(players)
    for steps in (0, 2, 3, 99):
        text, played = play_on(text, lots, steps)
        wall = wall_of(text)
        drawn = {card.id for card in bracket_cards(wall)}
        drawn |= {page.content.third_place.id for page in pages(wall, "bracket") if page.content.third_place}
        real = {each["id"] for each in played["matches"] if each["state"] not in ("bye", "void")}
        # A grand final's reset is drawn only once it is needed.
        assert drawn <= real
        assert real - drawn <= ({played["matches"][-1]["id"]} if "double" in settings and steps < 99 else set())
        said = [side.placeholder for card in bracket_cards(wall) for side in card.sides]
        said += [slot.onward for page in pages(wall, "bracket") for each in page.content.columns for slot in each.slots]
        said += [each.words for each in notices(wall).values()]
        assert "Bye" not in said
        assert set(re.findall(r"M\d+", " ".join(said))) <= drawn
        assert all(page.content.lanes <= 8 for page in pages(wall, "bracket"))


def test_a_player_with_a_bye_starts_in_the_round_where_they_first_play():
    (page,) = pages(wall_of(field(5)), "bracket")
    assert [[card.id for card in column.cards] for column in page.content.columns] == [["M2"], ["M5", "M6"], ["M7"]]


def test_a_match_from_which_nobody_goes_on_still_has_its_place():
    wall = wall_of(field(8), "P1 v P8, both absent", "P4 beat P5")
    (page,) = pages(wall, "bracket")
    first = page.content.columns[0].slots
    assert ([slot.lane for slot in first], [slot.skips for slot in first]) == ([0, 1, 2, 3], [1, 1, 0, 0])


def test_a_seat_shows_its_player_once_that_pool_is_final_and_until_then_the_bracket_waits():
    start = ["Format: pools then knockout", "Pool size: 3", field(6), "P1 beat P4", "P1 beat P5"]
    assert "bracket" not in [page.view for page in wall_of(*start).rotation]
    wall = wall_of(*start, "P4 beat P5")
    seats = [side.name.text if side.name else side.placeholder for card in bracket_cards(wall) for side in card.sides]
    assert seats[:4] == ["P1", "Runner-up of pool B", "Winner of pool B", "P4"]
    assert "bracket" in [page.view for page in wall.rotation]


def test_a_bracket_that_awaits_its_draw_is_out_of_the_rotation():
    wall = wall_of("Seeding: random", field(8))
    assert ([page.view for page in wall.rotation], wall.pages[0].title) == (["players"], "Awaiting the draw")
