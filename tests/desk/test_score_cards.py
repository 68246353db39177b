import json
import re
from pathlib import Path

import pytest

from desks import AtTheDesk, by_script
from helpers import load, read, run, write

LEAGUE = """
Format: round robin
Home and away: yes
Rubbers: A-X, B-Y, doubles, A-Y, B-X
Stats: 180s total
Teams: Crown, Anchor
Squad Crown: Dave Lee, Pete Moss
Squad Anchor: Al Reed, Jo Park
Results:
Pool A: Crown, Anchor
"""
BEGUN = f"{LEAGUE}M1.1 Dave Lee 3-1 Al Reed\nM1.2 Pete Moss 1-3 Jo Park\n"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("al 3-2 pete", "M1.5 Pete Moss 2-3 Al Reed"),
        ("dave/pete 3-0 al/jo", "M1.3 Dave Lee / Pete Moss 3-0 Al Reed / Jo Park"),
        ("M1.4 3-1", "M1.4 Dave Lee 3-1 Jo Park"),
        ("M1 jo beat dave", "M1.4 Jo Park beat Dave Lee"),
        ("M1.4 draw", "M1.4 Dave Lee drew Jo Park"),
        ("M1.4 dave w/o", "M1.4 Dave Lee beat Anchor, walkover"),
        ("M1.4 jo no show", "M1.4 Dave Lee beat Jo Park, walkover"),
        ("M1.4 jo retired", "M1.4 Dave Lee beat Jo Park, retired"),
        ("M1.3 both absent", "M1.3 both absent"),
        ("correct al 3-0 dave", "correct M1.1 Dave Lee 0-3 Al Reed"),
        ("correct M1.2 3-2", "correct M1.2 Pete Moss 3-2 Jo Park"),
        ("cancel M1.2", "cancel M1.2"),
        ("crown 3-2 anchor", "M1 Crown 3-2 Anchor"),
        ("stat dave: 180s 2", "stat M1 Dave Lee: 180s 2"),
        ("edit pete: Peter Moss", "edit Pete Moss: Peter Moss"),
        ("add Kim to cro", "Squad Crown: Kim"),
    ],
)
def test_what_is_typed_is_written_in_full(typed, written):
    desk = by_script(BEGUN)
    said = desk.type(typed)
    assert desk.added == [written], said


def test_a_whole_card_with_a_new_player_a_missing_one_and_a_slip():
    desk = AtTheDesk(LEAGUE)
    said = desk.type(
        "card M1",
        "dave 3-1 al",
        "kim 3-2 jo",
        "crown",
        "-",
        "0-3",
        "kim w/o",
    )
    assert "M1.4 Dave Lee v Jo Park:" in said
    assert desk.added[1:3] == ["Squad Crown: Kim", "M1.2 Kim 3-2 Jo Park"]
    assert "Crown beat Anchor 3-2" in desk.type("dave/kim 1-3 al/joo", "3")
    assert "already entered" in desk.type("dave/kim 1-3 al/jo")
    assert load()["M2"]["state"] == "ready"


def test_a_card_follows_the_total_that_was_just_typed():
    desk = by_script(f"{LEAGUE}Crown 3-2 Anchor\n")
    desk.type("dave 3-1 al")
    assert desk.added == ["M1.1 Dave Lee 3-1 Al Reed"]


def test_a_script_cannot_add_a_player_by_a_slip():
    desk = by_script(BEGUN)
    assert "not in the squad" in desk.type("dave 3-1 zed")
    assert desk.added == []


def test_a_rubber_finds_its_division_and_the_squads_move_with_their_teams():
    desk = by_script(
        "Format: round robin\nRubbers: 1\nPromote: 1\n"
        "[One]\nTeams: Crown, Anchor\nSquad Crown: Dave\nSquad Anchor: Al\n"
        "[Two]\nTeams: Plough, Lion\nSquad Plough: Sue\nSquad Lion: Tom\n"
    )
    for line in ("tom 3-0 sue", "M1.1 dave 3-0 al", "edit tom: Thomas"):
        assert "Saved" in desk.type(line)
    assert run("new", "next.txt", "--after", "night.txt").status == 0
    squads = [{each["name"]: each["squad"] for each in load("next.txt", at)["players"]} for at in (0, 1)]
    assert squads == [{"Crown": ["Dave"], "Lion": ["Thomas"]}, {"Anchor": ["Al"], "Plough": ["Sue"]}]
    assert load("next.txt").event["problems"] == []


def test_a_sign_up_list_fills_the_squads():
    write("Name,Team,Phone\nDave,Crown,07700 900123\nAl,Anchor,\nPete,crown,\n", "list.csv")
    run("new", "night.txt", "--preset", "team-league", "--players", "list.csv")
    write("Name,Team\nDave,Crown\nKim,Crown\nSue,Plough\n", "list.csv")
    assert run("import", "night.txt", "list.csv", keys="y").status == 0
    squads = {each["name"]: each["squad"] for each in load()["players"]}
    assert squads == {"Crown": ["Dave", "Pete", "Kim"], "Anchor": ["Al"], "Plough": ["Sue"]}
    run("new", "cup.txt", "--players", "list.csv")
    assert load("cup.txt").players == ["Dave", "Kim", "Sue"]


def test_the_pages_know_the_members_and_none_of_their_private_details():
    squads = "Squad Crown: Kim 07700 900123, zqmark@zqhost.org\nSquad Anchor: <b>Bo</b> (12/05/1987), Zqformer\n"
    write(f"{BEGUN}{squads}M1.4 Kim 3-0 Zqformer\nstat M1 Kim: 180s 1\nedit Zqformer: Yan\n")
    assert "looks like" in load().warnings[0]
    assert run("do", "night.txt", "M1.5 kim 3-1 yan").status == 0
    run("build", "night.txt"), run("sheet", "night.txt", "--only", "cards"), run("season", "night.txt", "-o", "output")
    published = "".join(page.read_text(encoding="utf-8") for page in Path("output").iterdir())
    assert not re.search(r"900123|zqmark|zqhost|1987|Zqformer|<b>Bo", published)
    told = json.loads(re.search(r'id="stories"[^>]*>(.*?)</script>', read("output/index.html"), re.S)[1])
    (kim,) = (each for each in told["people"] if each["name"] == "Kim")
    team, own = (told["stories"][number] for number in kim["stories"])
    assert (team["name"], own["words"]) == ("Crown", "Won 2 of 2")
    assert "Crown 3–1 Anchor" in read("output/index.html")
    assert read("output/sheet.html").count('class="team-card"') == 2


def test_a_season_adds_up_a_members_figures_under_a_new_name():
    night = f"{BEGUN}Crown 3-2 Anchor\nstat M1 Dave Lee: 180s 2\n"
    write(f"Date: 2026-01-05\n{night}close\n", "1.txt")
    write(f"Date: 2026-09-07\n{night}edit Dave Lee: David Lee\nclose\n", "2.txt")
    assert re.search(r"David Lee +4", run("season", "1.txt", "2.txt").out)


def test_a_rating_report_says_that_it_is_for_individuals():
    write(BEGUN)
    assert "between individuals" in run("export", "night.txt", "--trf").err
