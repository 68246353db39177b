from datetime import datetime

import pytest

from drawsheet.engine.replay import replay
from drawsheet.pages.render import render
from drawsheet.pages.wall import Walls
from made_up import evening, names

NOW = datetime(2026, 3, 13, 20, 44)


def view_of(text):
    event = replay(text, "night")
    return Walls(event, NOW).of(event.competitions)


def titles(text, view):
    return [page.title for page in view_of(text).rotation if page.view == view]


def test_sixteen_fill_one_page_and_larger_brackets_are_cut_into_sections():
    assert titles(evening(16), "bracket") == ["Bracket"]
    assert titles(evening(17), "bracket") == titles(evening(24), "bracket") == ["Early rounds"]
    assert titles(evening(25), "bracket") == titles(evening(48), "bracket") == ["Top half", "Bottom half"]
    assert titles(evening(64), "bracket") == [f"Section {number} of 4" for number in (1, 2, 3, 4)]


def test_names_that_need_two_lines_get_eight_to_a_page():
    pairs = [f"{one} / {other}" for one, other in zip(names(16), names(32)[16:], strict=True)]
    assert titles(evening(pairs), "bracket") == ["Top half", "Bottom half"]


def test_finished_sections_leave_the_rotation():
    assert titles(evening(32, 20), "bracket") == ["Bottom half", "Last rounds"]


@pytest.mark.parametrize("results", [0, 30, 64, 100, 127])
def test_the_rotation_for_128_players_is_under_three_minutes(results):
    view = view_of(evening(128, results))
    assert (view.seconds, len(view.rotation) * view.seconds < 180) == (12, True)


@pytest.mark.parametrize("count", [2, 5, 37, 300])
def test_everyone_has_one_entry_and_every_match_a_card(count):
    pages = view_of(evening(count, 3 * (count > 4))).pages
    listed = [entry.name.text for page in pages if page.view == "players" for entry in page.content.items]
    assert sorted(listed) == sorted(names(count))
    cards = {
        card.id for page in pages if page.view == "bracket" for column in page.content.columns for card in column.cards
    }
    assert len(cards) == count - 1


def test_each_player_is_told_where_they_stand():
    (page,) = [
        page for page in view_of("Players: Éva, Bo, Cy, Dee, Ana, Fay\nDee beat Ana").pages if page.view == "players"
    ]
    assert [(entry.name.text, entry.badge, entry.figure, entry.words) for entry in page.content.items] == [
        ("Ana", "Out", "", "5th place"),
        ("Bo", "Bye", "", "next: Semi-final"),
        ("Cy", "Play", "M4", "v"),
        ("Dee", "Play", "M5", "v"),
        ("Éva", "Play", "M5", "v"),
        ("Fay", "Play", "M4", "v"),
    ]


def test_at_the_end_the_podium_leads_and_places_replace_the_players():
    assert [page.view for page in view_of(evening(6, 5)).rotation] == ["podium", "bracket", "standings"]


def test_a_finished_competition_keeps_only_its_podium_and_places_while_others_play():
    view = view_of("[Singles]\nPlayers: Ana, Bo\nAna beat Bo\n[Plate]\nPlayers: Cy, Dee\n")
    assert [(page.title, page.view) for page in view.rotation[:3]] == [
        ("Singles", "podium"),
        ("Singles", "standings"),
        ("Plate", "bracket"),
    ]


def test_comments_remarks_notes_and_bad_lines_never_reach_a_page():
    text = "# secret\nPlayers: Ana, Bo, Cy\nM2 3-1  # secret\nnote secret\nnote M2: secret\nsecret 3-1 Bo"
    for page in render(replay(text, "night"), NOW).files.values():
        assert "secret" not in page
        assert "1 line needs attention" in page


def test_a_built_page_says_when_it_was_made():
    assert "Made at 20:44, Friday 13 March 2026" in render(replay("Ana\nBo", "night"), NOW).files["index.html"]
