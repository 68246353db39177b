"""Socials, ladders, boxes, chess, cards, categories and timetables, on the wall and in the terminal."""

from datetime import datetime
from pathlib import Path

from drawsheet.engine.replay import replay
from drawsheet.pages.news.strip import Timer
from drawsheet.pages.page import Turn
from drawsheet.pages.render import render
from helpers import ROOT, run, write
from walls import NOW, bracket_cards, notices, pages, panels, wall_of

SOCIAL = """Format: americano
Courts: 1
Players: Ana, Bo, Cy, Dee, Eve
pair M1 Ana / Bo v Cy / Dee, court 1
M1 14-10
pair M2 Eve / Ana v Bo / Cy, court 1
pair M3 Dee / Eve v Ana / Cy, court 1"""
BOXES = "Format: boxes\nPool size: 2\nPlayers: Ana, Bo, Cy, Dee\nAna 3-0 Bo\nDee 3-0 Cy"


def example(name):
    return (ROOT / "examples" / f"{name}.txt").read_text(encoding="utf-8")


def shown(text, command="show"):
    return [" ".join(line.split()) for line in run(command, write(text)).out.splitlines()]


def rounds(wall, turn=Turn.ALWAYS):
    return {page.title: page.content for page in wall.pages if page.template == "cards" and page.turn is turn}


def names(card):
    return [side.name.text for side in card.sides]


def test_a_socials_round_has_its_courts_and_who_sits_out_and_later_rounds_wait():
    wall = wall_of(SOCIAL)
    ((title, pairings),) = rounds(wall).items()
    assert (title, [*rounds(wall, Turn.NEVER)]) == ("Round 2", ["Round 1", "Round 3"])
    assert pairings.badges == [("Court", "1"), ("Sits out", "")]
    assert [*map(names, pairings.grid.items)] == [["Eve / Ana", "Bo / Cy"], ["Dee"]]
    assert notices(wall)["Dee"].words == "next: Round 3 · Court 1"
    assert "Sits out: Dee" in shown(SOCIAL)


def test_a_social_shows_the_figure_that_ranks_it():
    def key(more):
        return [each.head for each in panels(wall_of(more, SOCIAL))[0].heads if each.is_key]

    assert (key(""), key("Rank by: total")) == (["Avg"], ["Pts"])


def test_a_ladder_has_rungs_before_any_result_and_a_challenge_shows_them():
    ladder = "Format: ladder\nPlayers: Ana, Bo, Cy"
    assert [line.place for line in panels(wall_of(ladder))[0].lines] == ["1", "2", "3"]
    wall = wall_of(ladder, "Cy 3-0 Ana", "pair Bo v Cy")
    assert [side.seed for side in rounds(wall)["Challenges"].grid.items[0].sides] == [3, 1]
    assert panels(wall)[0].lines[2].reason == "challenges rung 1"
    assert [*rounds(wall, Turn.NEVER)] == ["Results"]


def test_boxes_say_who_goes_up_and_down():
    top, bottom = panels(wall_of(BOXES))
    assert [line.look for line in top.lines + bottom.lines] == ["", "down", "through up", ""]
    assert (top.note, bottom.note) == ("▼ goes down", "▲ goes up")
    for command in ("show", "standings"):
        assert [line.split()[1] for line in shown(BOXES, command) if "goes" in line] == ["Bo", "Dee"]


def test_chess_names_sides_boards_titles_and_a_postponed_game():
    wall = wall_of(example("chess-club"))
    pairings = rounds(wall)["Round 2"]
    first, _, postponed = pairings.grid.items[:3]
    assert [(side.name.title, side.name.note) for side in first.sides] == [("", "White"), ("WFM", "ESP · Black")]
    assert (pairings.badges[0], postponed.when) == (("Board", "1"), "Postponed to 24 Sep")
    assert ("Named first", "White") in wall.figures


def test_only_title_and_federation_reach_a_page_and_as_text():
    text = "Format: swiss\nSides: <i>, <u>\nPlayers:\nAna; title=WFM; id=2200123; born=1994-05-01\nBo\npair Ana v Bo"
    page = render(replay(text, "night"), NOW).files["index.html"]
    assert [each for each in ("WFM", "&lt;u&gt;", "<u>", "2200123", "1994") if each in page] == ["WFM", "&lt;u&gt;"]


def test_a_card_night_has_a_timer_while_a_round_runs_and_percentages():
    wall = wall_of(example("card-night"))
    assert wall.figures[-1] == Timer("Round ends", datetime(2026, 3, 13, 20, 50).astimezone().isoformat())
    assert [each.cells[0] for each in panels(wall)[0].heads if each.head in ("OMW", "GW")] == ["50.0%", "80.0%"]
    assert not any(isinstance(each, Timer) for each in wall_of(example("card-night"), "M5 2-0").figures)
    assert "Points: 3 for a win, 1 for a draw." in shown(example("card-night"))


def test_categories_handicaps_and_statistics():
    table, *others = panels(wall_of(example("prizes-and-statistics")))
    assert [(line.name.note, line.reason.split()) for line in table.lines[::3]] == [
        ("", ["★", "U18,", "women"]),
        ("(50)", ["★", "under", "50"]),
    ]
    firsts = {each.title: (each.lines[0].name.text, each.lines[0].cells[-1]) for each in others}
    assert (firsts["180s"], firsts["U18"]) == (("Ana Berg", "3"), ("Bo Lind", "€15"))
    heads, ana, *_ = run("standings", write(example("prizes-and-statistics")), "--csv").out.splitlines()
    assert (heads.endswith("category,handicap"), ana.endswith('"U18, women",')) == (True, True)


def test_a_planned_match_has_its_time_and_pitch_and_its_day_if_days_differ():
    plan = "Date: 2026-09-05\nPitches: 2\nPlayers: Ana, Bo, Cy, Dee\nplan M1, 10:00, pitch 2\nplan M2, 10:00, pitch 1"
    assert [(each.when, each.where) for each in bracket_cards(wall_of(plan))[:2]] == [
        ("10:00", "Pitch 2"),
        ("10:00", "Pitch 1"),
    ]
    assert bracket_cards(wall_of(plan, "plan M2, 2026-09-12 9:30"))[0].when == "5 Sep 10:00"
    early = wall_of(plan, now=datetime(2026, 9, 5, 9, 30))
    assert notices(early)["Ana"].aside == "10:00 · Pitch 2"
    ((_, pitches),) = pages(early, "now")[0].content.groups
    assert [each.about for each in pitches.items if each.figure == "2"] == ["M1 · Semi-final · 10:00"]
    assert any("10:00, pitch 2" in line for line in shown(plan))


def test_before_placement_only_those_who_play_for_the_top_are_ticked():
    results = (f"M{number} {number + 2}-1" for number in range(1, 7))
    wall = wall_of("Format: pools then placement\nPools: 2\nQualify: 1\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay", *results)
    lines = [line for panel in panels(wall) for line in panel.lines]
    assert [("through" in line.look, line.reason) for line in lines] == [(True, ""), (False, ""), (False, "")] * 2


def test_the_season_page_has_leaderboards_and_winnings():
    write(example("prizes-and-statistics") + "close\n")
    assert run("season", "night.txt", "-o", "site").status == 0
    page = Path("site/season.html").read_text(encoding="utf-8")
    assert [each for each in ("<td>€30</td>", "<bdi>180s</bdi>", ">71.15<") if each not in page] == []
