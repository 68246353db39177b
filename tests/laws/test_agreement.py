"""The desk, the wall, Find me, paper, the JSON and the CSV agree on every place and every next match."""

import csv
import json
import re

import pytest

from by_hand import Printed
from days import Day, days_for, exported
from helpers import read, run, write
from playing import LATER

CLOCK = f"{LATER:%Y-%m-%d %H:%M}"


def command(*arguments):
    ran = run(arguments[0], "night.txt", *arguments[1:], now=CLOCK)
    assert ran.status == 0, ran.err
    return ran.out


def stories():
    page = read("output/index.html")
    told = json.loads(re.search(r'id="stories"[^>]*>(.*?)</script>', page, re.S)[1])["stories"]
    return {story["name"]: story for story in told}


def number_in(text):
    return int(re.search(r"\d+", text)[0])


@pytest.mark.parametrize(("preset", "seed"), days_for(0))
def test_all_agree_on_the_places(preset, seed):
    day = Day(preset, seed).played()
    day.write("close")
    check_places(str(day), day.state)


def test_all_agree_on_the_places_that_are_shared():
    lines = ["Players: Ada, Bram, Cleo, Dirk, Elsa, Finn, Gwen, Hugo", *(f"M{n} 3-1" for n in range(1, 8)), "close"]
    check_places("\n".join(lines), exported(lines))


def check_places(text, state):
    write(text)
    competition = state["competitions"][0]
    places = {row["name"]: row["rank"] for row in competition["standings"]}
    rows = csv.DictReader(command("standings", "--csv").lstrip("\ufeff").splitlines())
    assert {row["player"]: int(row["rank"]) for row in rows if row["section"] == "main"} == places, text

    at_the_desk = re.findall(rf"(?m)^\s*(\d+)\S*\s+({'|'.join(places)})\b", command("standings"))
    assert {name: int(place) for place, name in reversed(at_the_desk)} == places, text

    command("build")
    tiles = [tile for grid in Printed(read("output/index.html")).root.all("places") for tile in grid.all("entry")]
    on_the_wall = {tile.texts("lines")[0].split()[0]: number_in(tile.texts("badge")[0]) for tile in tiles}
    assert {name: place for told, place in on_the_wall.items() for name in places if told.startswith(name)} == places

    told = stories()
    # Someone who came when it was all over, or who was left out of the draw, is told of no place.
    took_part = {name for match in competition["matches"] for side in match["sides"] for name in side}
    for name, place in places.items():
        words = " ".join(told[name].get(each, "") for each in ("badge", "figure", "words"))
        said = {*map(int, re.findall(r"(\d+)(?:st|nd|rd|th)", words))}
        assert said == {place} or not (said or name in took_part), (text, told[name])

    command("sheet", "--only", "standings")
    # Where clubs earn points, their table comes first.
    listings = Printed(read("output/sheet.html")).root.all("listing")
    listed = listings[1 if state["clubs"] else 0].all("tbody")[0].all("tr")
    on_paper = {row.texts("player")[0].split()[0]: number_in(row.texts("lead")[0]) for row in listed}
    assert on_paper == {name: place for name, place in places.items() if name in took_part or name in on_paper}, text


@pytest.mark.parametrize(("preset", "seed"), days_for(1))
def test_all_agree_on_the_next_matches(preset, seed):
    day = Day(preset, seed)
    moments = [(str(day), day.competition)]
    moments += [(str(each), each.competition) for each in day.first_steps() if each.matches("ready", "playing")]
    text, competition = day.lots.choice(moments)
    write(text)
    command("build"), command("sheet")
    told, wall = stories(), Printed(read("output/index.html")).root
    pairings = Printed(read("output/sheet.html")).root.all("pairings")
    on_paper = {each.texts("b")[0]: each.text for table in pairings for each in table.all("tbody")}
    tiles = {tile.all("who")[0].text: tile.text for tile in wall.all("entry") if tile.all("who")}
    for row in day.lots.sample(competition["standings"], 4):
        name, at_the_desk = row["name"], command("do", f"find {row['name']}")
        # Someone whose pool is over is told their next match while the JSON's seat still waits for the other pools.
        own = {each["id"]: each for each in competition["matches"] if [] in each["sides"]}
        own |= {each["id"]: each for each in competition["matches"] if any(name in side for side in each["sides"])}
        match = own.get(told[name].get("match", "").partition(" ")[0])
        # Where players arrange their own matches, the desk lists whom they have still to play.
        is_a_choice = "still to play" in at_the_desk
        if not is_a_choice:
            named = re.findall(r"\b(M\d+) v ", at_the_desk) or re.findall(r"awaited for (M\d+)", at_the_desk)
            assert named == ([match["id"]] if match else []), (text, name)
            # Where there are figures in place of matches, whoever is ready has a round to hand in.
            assert match or not competition["matches"] or row["status"] not in ("ready", "playing"), (text, name)
        # Of a match that must be over, all that is said is that its result is awaited.
        if not match or f"awaited for {match['id']}" in at_the_desk:
            continue
        assert match["state"] in ("playing", "ready", "waiting"), (text, name)
        assert match["state"] == "playing" or row["status"] != "playing", (text, name)
        others = [other for side in match["sides"] if name not in side for other in side]
        assert all(other in at_the_desk for other in others), (text, name)
        if len(match["sides"]) == 2:
            tile = next(each for key, each in tiles.items() if name in key)
            assert all(other in tile for other in others), (text, name, tile)
            if others and (opponent := told[name].get("opponent")):
                assert opponent.split(" / ") == others, (text, name)
        if match["state"] == "ready" and told[name].get("call"):
            assert all(each in on_paper[match["id"]] for each in (name, *others)), (text, name)
