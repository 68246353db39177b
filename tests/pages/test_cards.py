"""What the built page shows beside each name."""

import re

import pytest

from helpers import read, run, write


def shown(text, pattern):
    """The words in each part of the page that fits the pattern."""
    assert run("build", write(text)).status == 0
    parts = re.findall(pattern, read("output/index.html"), re.S)
    return [" ".join(re.sub("<[^>]*>", " ", part).split()) for part in parts]


def sides(text):
    return shown(text, r'<div class="side[ "].*?</div>')[:2]


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("Ana 3-1 Bo", ["1 Ana 3", "2 Bo 1"]),
        ("Ana 1-3 Bo", ["1 Ana 1", "2 Bo upset 3"]),
        ("Ana 1-1 Bo, penalties 4-2", ["1 Ana 1(4)", "2 Bo 1(2)"]),
        ("Ana beat Bo 2-1, retired", ["1 Ana 2", "2 Bo ret. 1"]),
        ("Ana beat Bo, walkover", ["1 Ana w/o ✓", "2 Bo"]),
    ],
)
def test_each_side_has_its_own_score_and_mark(result, expected):
    assert sides(f"Players: Ana, Bo\n{result}\n") == expected


def test_a_random_draw_shows_no_seeds():
    assert sides("Seeding: random\nPlayers: Ana, Bo\ndraw Ana v Bo\n") == ["Ana", "Bo"]


def test_the_podium_shows_a_shared_place_whole_or_not_at_all():
    five = "Players: Ana, Bo, Cy, Dee, Eve\n"
    knockout = five + "Dee beat Eve\nAna beat Dee\nBo beat Cy\nAna beat Bo\n"
    assert shown(knockout, '<ul class="steps">.*?</ul>') == ["2nd Bo 3rd Cy 3rd Dee"]
    heat = "Format: heats\nHeat size: 5\n" + five + "M1 Ana 9, Bo 8, Cy 7, Dee 6, Eve 6\n"
    assert shown(heat, '<ul class="steps">.*?</ul>') == ["2nd Bo 8 Final 3rd Cy 7 Final"]
