"""Results, places and prizes say what they mean."""

from walls import bracket_cards, pages, wall_of

FOUR = "Players: Ana, Bo, Cy, Dee"


def test_a_draw_without_a_score_is_announced_as_one():
    (moment,) = wall_of("Format: round robin", FOUR, "Bo drew Cy").moments
    assert (moment.first, moment.between, moment.second) == ("Bo", "drew with", "Cy")


def test_a_heat_among_the_latest_results_has_places_and_not_seeds():
    wall = wall_of("Format: heats", FOUR, "M1 Dee 9, Cy 7, Ana 3, Bo 1")
    (latest,) = pages(wall, "now")[0].content.lists
    assert [(side.seed, side.name.text) for side in latest.cards[0].sides] == [(1, "Dee"), (2, "Cy")]


def test_a_live_placing_match_still_says_what_it_is_for():
    wall = wall_of("Consolation: all places", FOUR, "Ana beat Dee", "Bo beat Cy", "start Cy v Dee")
    (live,) = (each for each in bracket_cards(wall) if each.state == "playing")
    assert live.about("For 3rd", False)[0] == "Live · For 3rd"


def test_each_prize_says_what_it_is_for():
    lines = ["Format: round robin", "Prizes: €50", "Prizes for women: €30", "Prizes under 1600: €10", "Players:"]
    lines += ["Bo; 1900", "Ana; 1500; category=women", "Cy; 1400", "Results:", "Bo beat Ana", "Bo beat Cy"]
    wall = wall_of(*lines, "Ana beat Cy")
    (page,) = (each for each in wall.pages if each.title == "Final places")
    assert [each.words.split(" · ")[0] for each in page.content[0].items] == [
        "Prize €50 (1st place)",
        "Prize €30 (women)",
        "Prize €10 (under 1600)",
    ]
