"""What the sheet says, read as text. tests/browser/test_paper.py measures how it is laid out."""

from datetime import datetime
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from by_hand import Printed
from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Question, Request
from helpers import play, read, run, type_at_prompt, write
from playing import field, play_on

SWISS = """
    Format: swiss
    Rounds: 2
    Sides: White, Black
    Prizes: €50, €20
    Prizes for women: €10
    Players: Ana, Bo, Cy; category=women, Dee, Eve
    bye Eve
    Ana 1-0 Bo
    Cy beat Dee, walkover
    bye Ana, 0.5
    bye Dee, 0
    bye Bo, 0
    Eve 1-0 Cy
    adjust Bo, -1
"""


def printed():
    return Printed(read("output/sheet.html")).root


def sheet(text, *options):
    write(text)
    assert run("sheet", "night.txt", *options).status == 0
    return printed()


def ticked():
    return [each.split('"')[0] for each in read("output/sheet.html").split('id="with-')[1:] if "checked>" in each[:40]]


def rows(node):
    """Those of the inner tables, without their headings."""
    bodies = [body for table in node.all("listing") for body in table.all("tbody")]
    return [[cell.text for cell in row.children] for body in bodies for row in body.all("tr")]


@pytest.mark.parametrize("setting", ["Qualify: 3", "Qualify: 3\nKeep apart: clubs", "Qualify: 2\nExtra qualifiers: 4"])
def test_twelve_qualifiers_have_twelve_seats_and_four_byes(setting):
    bracket = sheet(f"Format: pools then knockout\nPools: 4\n{setting}\n{field(16, 5)}").all("papers")[-1]
    seats = [each for twig in bracket.all("twig") for each in twig.texts("hint") if " of M" not in each]
    assert (len(bracket.all("twig")), len(set(seats)), all(seats)) == (11, 12, True)
    assert bracket.texts("bye") == ([] if setting == "Qualify: 3" else ["Bye"] * 4)


def test_the_fixtures_name_the_seats_of_a_bracket_that_awaits_its_draw():
    write(f"Format: pools then knockout\nPools: 2\nQualify: 3\nPitches: 2\nStarts: 21:00\nSlot: 5\n{field(8)}")
    assert run("do", "night.txt", "timetable").status == 0
    fixtures = sheet(read()).all("schedule")[0]
    assert "Not drawn" not in fixtures.text
    assert (len(fixtures.all("booking")), fixtures.text.count("3rd of pool")) == (12 + 5, 2)


def test_a_loser_goes_to_the_plate_only_from_a_first_match():
    page = sheet(f"Consolation: first match\n{field(7)}")
    assert [each for each in page.texts("about") if "Loser" in each] == [
        "M2Loser to M8",
        "M5Loser to M8*",
        "M3Loser to M9",
        "M4Loser to M9",
    ]
    assert "Loser of M5*" in page.texts("hint")
    assert "Only if it was the loser's first match" in page.texts("condition")[0]
    # Once the bye's holder has won, the match that would have been theirs is gone.
    assert "M8" not in sheet(f"Consolation: first match\n{field(7)}Results:\nM2 1-0\nM5 1-0\n").all("papers")[0].text


def test_a_second_final_says_when_it_is_played():
    assert sheet("Format: double elimination\nPlayers: Ana, Bo\n").texts("condition") == [
        "M3 is played only if the lower seat wins M2."
    ]


@pytest.mark.parametrize(("answer", "is_drawn"), [("y", True), ("n", False)])
def test_the_desk_offers_the_draw_before_it_prints(answer, is_drawn):
    path = write(f"Seeding: random\n{field(4)}")
    question = Actions(Desk(path, lambda: datetime(2026, 3, 13), can_ask=True, is_terminal=True)).enter("print")
    assert isinstance(question, Question)
    assert isinstance(question.answer(answer), Request)
    assert ("draw P" in read()) == is_drawn


def test_a_draw_by_lot_that_is_not_made_is_printed_as_proposed_and_aloud():
    write(f"Seeding: random\n{field(4)}")
    assert "only proposed" in run("sheet", "night.txt").out
    names, notes = printed().texts("name"), printed().texts("notes")
    run("do", "night.txt", "next")
    assert [name for line in read().splitlines() if "draw" in line for name in line.split()[-3::2]] == names
    assert "proposed" in notes[0]


@pytest.mark.parametrize("first", ["swiss\nRounds: 3\nQualify: 4", "lives\nQualify: 4", "lives\nSwitch: 4"])
def test_the_knockout_after_a_stage_that_is_paired_as_it_goes_is_printed(first):
    page = sheet("Format: " + first.replace("\n", " then knockout\n", 1) + f"\n{field(9)}")
    assert page.texts("hint") == ["Seed 1", "Seed 4", "Seed 2", "Seed 3", "Winner of K1", "Winner of K2"]


def test_qualifiers_from_heats_are_seeded_by_their_results_as_the_sheet_says():
    text = f"Format: heats then knockout\nHeat size: 3\nAdvance: all\nQualify: 4\n{field(6)}Results:\n"
    assert sheet(text).texts("notes")[0].startswith("Seed them by their results, compared across all heats.")
    # The runner-up of one heat has a better score than the winner of the other.
    played = play(text, "M1 P1 9, P3 8, P6 1", "M2 P2 5, P4 4, P5 2")
    assert played.ready == ["P1 v P4", "P3 v P2"]


def test_a_competition_that_waits_for_its_players_is_printed():
    page = sheet(f"[Social]\nFormat: americano\n{field(8)}[Final]\nPlayers from: Social, places 1-4, in pairs\n")
    assert page.all("papers")[-1].texts("hint") == ["Seed 1 / Seed 4", "Seed 2 / Seed 3"]


def test_after_the_last_round_the_sheet_is_the_standings_and_the_prizes():
    write(SWISS)
    type_at_prompt("print")
    assert ticked() == ["standings", "prizes"]
    assert "No match is ready" not in printed().text
    assert [row[:2] for row in rows(printed().all("standings")[0])][:2] == [["1", "Eve"], ["2", "Ana"]]
    assert rows(printed().all("prizes")[0]) == [
        ["1st", "Eve", "€50", ""],
        ["2nd", "Ana", "€20", ""],
        ["Women, 1st", "Cy", "€10", ""],
    ]


@pytest.mark.parametrize("kind", ["standings", "prizes", "wallchart"])
def test_each_listing_can_be_printed_alone(kind):
    write(SWISS)
    type_at_prompt(f"print {kind}")
    assert ticked() == [kind]
    assert rows(printed().all(kind)[0])


@pytest.mark.parametrize(("kind", "cause"), [("prizes", "No prizes are set"), ("wallchart", "A wallchart needs")])
def test_a_listing_that_does_not_exist_is_refused_with_the_reason(kind, cause):
    write(field(4))
    ran = run("sheet", "night.txt", "--only", kind)
    assert (bool(ran.status), cause in ran.err, Path("output/sheet.html").exists()) == (True, True, False)


def test_a_wallchart_tells_byes_walkovers_and_colours_apart():
    assert rows(sheet(SWISS).all("wallchart")[0]) == [
        ["1", "Eve", "Bye: 1", "3W: 1", "", "2"],
        ["2", "Ana", "5W: 1", "Bye: ½", "", "1½"],
        ["3", "Cy", "4*: 1", "1B: 0", "", "1"],
        ["4", "Dee", "3*: 0", "Bye: 0", "", "0"],
        ["5", "Bo", "2B: 0", "Bye: 0", "−1", "−1"],
    ]


@pytest.mark.parametrize(
    "settings",
    ["swiss\nRounds: 4", "swiss\nRounds: 4\nPoints: 3, 1, 0", "round robin\nPoints: 2, 1, 0", "americano\nRounds: 3"],
)
def test_every_row_of_a_wallchart_adds_up(settings):
    def number(text):
        return Fraction(text.replace("½", ".5").replace("–", "0") or 0)

    text = play_on(f"Format: {settings}\n{field(7)}Results:\n", Random(2), steps=8)[0]
    chart = rows(sheet(text).all("wallchart")[0])
    assert len(chart) == 7
    for _, _, *rounds, total in chart:
        assert sum(number(each.rpartition(":")[2].strip()) for each in rounds) == number(total)


def test_a_pools_card_has_the_points_and_a_column_for_each_tie_break():
    page = sheet(f"Format: pools\nPoints: 3, 1, 0\nTiebreaks: head-to-head, difference\n{field(4)}")
    assert page.all("score-card")[0].all("thead")[0].texts("sum") == ["Points", "Head-to-head", "Difference", "Place"]
    assert page.texts("rules")[0].startswith(
        "Points: win 3, draw 1, loss 0. Equal points are split by: head-to-head, difference. Head-to-head counts only"
    )


def test_fixtures_have_the_venue_and_the_grounds_and_a_slip_has_the_event_and_its_date():
    write("""
        Title: Spring Cup
        Date: 2026-05-09
        Venue: Mill Lane
        Format: round robin
        Home and away: yes
        Pitches: 1
        Starts: 10:00
        Slot: 15
        Teams: Lions; home=North Field, Bears; home=South Field
    """)
    assert run("do", "night.txt", "timetable", now="2026-05-09 09:00").status == 0
    page = sheet(read())
    assert page.texts("venue") == ["Mill Lane"]
    assert [each.rpartition(" · ")[2] for each in page.all("slots")[0].texts("stake")] == ["North Field", "South Field"]
    assert page.texts("event") == ["Spring Cup · Saturday 9 May 2026 · Mill Lane"] * 2


@pytest.mark.parametrize(("edit", "stays"), [("Dee Q", False), ("Dee Quorum; Hilltop", True)])
def test_a_sheet_with_a_former_name_is_removed_by_the_next_build(edit, stays):
    sheet("Players: Ana, Bo, Cy, Dee Quorum\n")
    assert run("do", "night.txt", f"edit Dee Quorum: {edit}").status == 0
    run("build", "night.txt")
    assert Path("output/sheet.html").exists() == stays
