"""What a player in the hall comes to learn, and that it is said once and in their own words."""

import re
from datetime import datetime

import pytest

from drawsheet.engine.replay import replay
from drawsheet.pages.news.find_me import stories
from drawsheet.pages.page import Turn
from drawsheet.pages.paper.sheet import render_sheet
from drawsheet.pages.wall import Walls
from made_up import names
from timetables import MORNING, festival, league
from walls import notices, pages, panels, wall_of

FOUR = "Players: Ana, Bo, Cy, Dee"
SIX = "Players: Ana, Bo, Cy, Dee, Eli, Fay"
DATED = f"Date: 2026-09-05\nFormat: league\nPitches: 2\nSlot: 15\nStarts: 10:00\n{FOUR}"
SOCIAL = "Format: americano\nPlayers: Ana, Bo, Cy, Dee, Eli\nAna / Bo 14-10 Cy / Dee\nround 2"


def sheet_of(*lines):
    event = replay("\n".join(lines), "day")
    return render_sheet(event, event.competitions, MORNING, None)


def story_of(name, *lines):
    event = replay("\n".join(lines), "day")
    made = stories(Walls(event, MORNING), event.competitions, {})
    return next(each for each in made.stories if each.name == name)


def final_words(wall):
    places = (page for page in pages(wall, "standings") if page.title == "Final places")
    return {each.name.text: each.words for page in places for each in page.content[0].items}


def cells(wall):
    days = (day for page in pages(wall, "fixtures") for day in page.content.days)
    return [cell for day in days for row in day.rows for cell in row.cells if cell]


@pytest.mark.parametrize(("format_", "tab"), [("boxes", "Boxes"), ("pools then knockout", "Pools")])
def test_the_tab_is_named_for_what_is_played(format_, tab):
    assert wall_of(f"Format: {format_}", "Pool size: 3", SIX).tabs["pools"] == tab
    assert wall_of("Format: round robin", SIX).tabs["pools"] == "League"


def test_before_a_placement_nobody_is_said_to_be_left_behind():
    text = f"Format: pools then placement\nPool size: 3\nQualify: 2\n{SIX}"
    assert {each.note for each in panels(wall_of(text))} == {"The top 2 play for the top places"}
    assert re.findall("The top 2 [a-z ]+", sheet_of(text)) == ["The top 2 play for the top places"] * 2


def test_a_split_tie_does_not_read_like_a_score():
    (table,) = panels(wall_of("Format: round robin", FOUR, "Ana 3-0 Dee", "Bo 3-2 Cy"))
    assert table.note == "Places 1–2, 3–4 by difference"


def test_final_places_give_the_box_or_heat_that_the_figure_is_from():
    boxes = wall_of("Format: boxes", "Pool size: 2", FOUR, "Ana 3-0 Bo", "Cy 3-0 Dee")
    assert final_words(boxes)["Cy"] == "Box 2: 1st of 2"
    heats = ("M1 Ana 9, Cy 8, Fay 7", "M2 Bo 3, Dee 2, Eli 1")
    words = final_words(wall_of("Format: heats", "Heat size: 3", "Advance: 1", SIX, *heats, "M3 Ana 5, Bo 4"))
    assert (words["Dee"], words["Fay"], words["Bo"]) == ("Heat M2: 2nd of 3", "Heat M1: 3rd of 3", "")


def test_a_knockout_names_a_categorys_leader_once_none_of_it_plays_on():
    lines = ("Players:", *names(5), "Cy; category=U18", "Dee; category=U18", "Eli", "Results:", "M3 3-0")
    early = notices(wall_of(*lines))
    assert [early[name].words for name in ("Cy", "Dee")] == ["v", "5th place"]
    later = notices(wall_of(*lines, "Cy 3-0 Sofia Lindqvist", "Cy 0-3 Daniel Okafor"))
    assert [later[name].words for name in ("Cy", "Dee")] == ["3rd place · ★\N{NO-BREAK SPACE}U18", "5th place"]


def test_on_a_ladder_everyone_finds_their_rung():
    cy = notices(wall_of("Format: ladder", FOUR, "Cy 3-0 Bo"))["Cy"]
    assert (cy.badge, cy.figure, cy.words) == ("Rung", "2", "free for a challenge")


def test_the_strip_counts_who_is_still_in_only_where_someone_is_out():
    assert dict(wall_of(FOUR, "M1 3-0").figures)["Still in"] == "3"
    figures = dict(wall_of("Format: round robin", FOUR, "Ana 1-0 Bo", "Ana 1-0 Cy", "Ana 1-0 Dee").figures)
    assert (figures["Players"], "Still in" in figures) == ("4", False)


def test_a_swiss_seeded_by_rating_shows_the_ratings():
    table = panels(
        wall_of("Format: swiss", "Seeding: rating", "Players:", "Ana; 2105", "Bo", "Results:", "M1 Ana 1-0 Bo")
    )[0]
    assert (table.title, *table.heads[0][:2]) == ("Name", "Rating", ["2105", ""])


def test_someone_who_has_not_played_has_no_average_and_a_rest_is_no_bye():
    assert panels(wall_of(SOCIAL))[0].heads[-1].cells == ["14.00", "14.00", "10.00", "10.00", ""]
    assert "Bye" not in sheet_of(SOCIAL)


def test_a_table_is_cut_in_two_only_to_stand_side_by_side():
    listed = "Players: " + ", ".join(names(14))
    social = wall_of("Format: americano", listed, "{} / {} 24-0 {} / {}\n{} / {} 12-12 {} / {}".format(*names(8)))
    assert [len(each.lines) for each in panels(social)] == [14]
    assert [len(each.lines) for each in panels(wall_of("Format: ladder", listed))] == [7, 7]


def test_the_fixtures_number_every_match_that_another_names():
    shown = cells(wall_of(festival(), now=MORNING))
    named = {match for cell in shown for side in cell.card.sides for match in re.findall(r"M\d+", side.placeholder)}
    assert {cell.about for cell in shown if cell.about.startswith("Pool")} == {"Pool A", "Pool B"}
    assert named <= {cell.about.split()[0] for cell in shown} >= {"M21"}


def test_a_match_without_a_pitch_has_a_heading_after_the_pitches():
    (page,) = pages(wall_of(DATED, "plan M1, 10:00", "plan M2, 10:15, pitch 2", now=MORNING), "fixtures")
    assert page.content.days[0].heads == ["Pitch 2", "To be decided"]


def test_a_phone_folds_away_the_played_part_of_the_day():
    first = pages(wall_of(festival(1), now=MORNING), "fixtures")[0]
    results = (f"{card.id} 1-0" for card in first.content.days[0].cards)
    played, coming = pages(wall_of(festival(1), *results, now=MORNING), "fixtures")
    assert (played.turn, played.subtitle, coming.turn) == (Turn.NEVER, "10:00–13:00", Turn.ALWAYS)


def test_a_planned_league_does_not_turn_to_its_rounds_as_well_as_its_fixtures():
    wall = wall_of(league(), now=datetime(2026, 9, 18, 12))
    assert [page.title for page in wall.rotation if page.view == "pools"] == ["Round robin"]
    assert "Round 3" in [page.title for page in pages(wall, "pools")]


def test_a_delayed_timetable_does_not_announce_its_old_start():
    assert wall_of(DATED, now=MORNING).message == "Play starts at 10:00."
    assert wall_of(DATED, "plan M1, 10:00, pitch 1", "delay 10", now=MORNING).message == (
        "Play is 10 min late. The times shown are the new ones."
    )


def test_find_me_says_the_time_and_the_table_once():
    planned = story_of("Ana", DATED, "plan Ana v Bo, 10:00, pitch 2", "plan Ana v Cy, 11:00", "plan Ana v Dee, 12:00")
    assert (planned.words, planned.plan) == ("v", "10:00 · Pitch 2")
    playing = story_of("Ana", "Tables: 2", FOUR, "start M1, table 2")
    assert (playing.badge, playing.figure, playing.plan) == ("Table", "2", "")


def test_the_pairings_on_paper_give_the_planned_time_and_pitch():
    assert re.search(r'(?s)Round 1 · 10:15</small>.*?class="table">2<', sheet_of(DATED, "plan M1, 10:15, pitch 2"))


def test_the_winner_of_the_first_heat_is_not_told_that_she_is_fourth():
    story = story_of("Ana", "Format: heats\nHeat size: 3\nAdvance: 2", SIX, "M1 Ana 9, Dee 8, Eli 7")
    assert story.standing == ""
