"""A marked address, phone number, birthday or former name, put into any field by any route, is nowhere in output/.

The true exceptions are the organiser's own words: `Title`, `Message` and the other settings.
"""

import re
from pathlib import Path
from random import Random

import pytest

from days import presets_for
from drawsheet.desk.starting.presets import starter
from drawsheet.journal.names.players import KEYS
from helpers import load, read, run, sweep, write

# Each detail, with what must not be found once spaces and punctuation are gone.
DETAILS = {
    "zqmark@zqhost.org": "zqmark|zqhost",
    "<Zq.Mark+club@mail.zqhost.co.uk>": "zqmark|zqhost",
    "07700 900123": "700900123",
    "+44 (0)7700 900123": "700900123",
    "(617) 555-0148": "5550148",
    "06.93.71.58.24": "93715824",
    "0171/9284637": "9284637|4642404",
    "693827415": "693827415",
    "1987-05-12": "19870512",
    "12.05.87": "120587",
    "12/05/1987": "12051987",
    "12 May 1987": "may1987",
}
FIELDS = [
    "{name} {detail}",
    "{name} ({detail})",
    "{name}, {detail}",
    '"{name} {detail}"',
    '"{detail}"',
    "{name} {detail} / {name}son",
    "{name} / {detail}",
    "{name}; {detail}",
    "{name}\t{detail}\t1500",
    "{name}; Hilltop; {detail}",
    "{name}; Hilltop {detail}; 1500",
    "{name}; category=U18, {detail}",
    *(f"{{name}}; {key}={{detail}}" for key in KEYS),
]
NAMES = "Ana Bo Cy Dee Eve Fay Gus Hal Ida Jo Kim Lee Max Nia Oz Pat Quin Ray Sue Tom".split()
SCORES = ["3-0", "11-0 11-0 11-0", "2-0", "1-0", "24-0", "13-0", "7-0", "21-0 21-0", "6-0 6-0"]


def marked(lots, name):
    return lots.choice(FIELDS).format(name=name, detail=lots.choice([*DETAILS]))


def assert_nothing_published(name="night.txt", *former_names):
    marks = re.compile("|".join([*DETAILS.values(), *former_names]))
    run("build", name), run("sheet", name)
    assert {"index.html", "sheet.html"} <= {each.name for each in Path("output").iterdir()}
    for page in Path("output").iterdir():
        # A calendar folds its long lines, and a page may break a name between tags.
        text = re.sub(r"<wbr>|\\n|[\s.,/()<>\\+-]", "", page.name + page.read_text(encoding="utf-8")).lower()
        assert not (found := marks.search(text)), (page.name, text[found.start() - 80 : found.end()], read(name))


def play(steps, name="night.txt"):
    """Types what the desk proposes and a result for each match, with the names as the desk shows them."""
    scores = list(SCORES)
    for _ in range(steps):
        state = load(name)
        if ready := [each for each in state["matches"] if each["state"] in ("ready", "playing")]:
            match = ready[0]
            sides = [f'"{each}"' if each in state.players else each for each in match["players"]]
            lines = [f"{match['id']} {sides[0]} {score} {sides[1]}" for score in scores]
            lines = [f"{match['id']} order {', '.join(sides)}"] * (len(sides) > 2) + lines
            lines += [f"{match['id']} {score}" for score in scores]
            if accepted := next((each for each in lines if run("do", name, each).status == 0), None):
                scores.sort(key=lambda score: f" {score} " not in accepted)
                continue
        if any("rounds" in row for table in state["tables"] for row in table["rows"]):
            run("do", name, *(f'score round 1: "{each}" {len(each)}' for each in state.players))
            return
        if run("do", name, "next").status and run("do", name, 'pair "{1}" v "{0}"'.format(*state.players)).status:
            return


@pytest.mark.parametrize("preset", presets_for(3, turns=30))
def test_a_night_and_its_season_publish_no_private_detail(preset):
    lots, names = Random(preset), iter(NAMES)
    listed = "".join(f"{marked(lots, next(names))}\n" for _ in range(5))
    by_hand = [f"add {marked(lots, next(names))}", f"edit Uma: {marked(lots, 'Uma')}"]
    by_hand += [f"replace Vic: {marked(lots, next(names))}"]
    text = starter(preset, title="Week 1", more=["Date: 2026-03-13"])
    partner = " / Abe" * lots.randrange(1 if "Name letters" in text else 2)
    text += f"Uma\nVic\nWes\nXan\nZqformer; alias=Zqalias\nZqhalf{partner}\n"
    write(f"{text}{listed}Players: {marked(lots, next(names))}\n")
    write("".join(f"{marked(lots, next(names))}\n" for _ in range(3)), "list.txt")
    run("import", "night.txt", "list.txt", keys="y")
    write(read() + "Results:\n" + "\n".join(by_hand) + "\n")
    for line in ("add {}", "edit Wes: {}", "replace Xan: {}"):
        run("do", "night.txt", line.format(marked(lots, next(names))))
    errors = load().errors
    run("enter", "night.txt", keys=["timetable", "y"])
    play(3)
    assert_nothing_published("night.txt", "zqalias")
    assert run("do", "night.txt", "edit Zqformer: Yan", "edit Zqhalf: Zed").status == 0
    play(12)
    assert run("do", "night.txt", "close").status == 0
    has_figures = any(row.get("rounds") for table in load()["tables"] for row in table["rows"])
    assert (load().errors, has_figures or any(each["state"] == "done" for each in load()["matches"])) == (errors, True)
    run("season", "night.txt", "-o", "output")
    assert Path("output/season.html").exists()
    assert any(Path("output").glob("*.ics")) or "Every" not in text
    assert_nothing_published("night.txt", "zqalias", "zqformer", "zqhalf")


@pytest.mark.parametrize("seed", range(sweep(1, 3)))
@pytest.mark.parametrize(
    "route", ["Players:\n{}", "Players: {}", "Pool A: {}", "add {}", "edit {name}: {}", "replace {name}: {}"]
)
def test_every_field_of_a_stored_file(route, seed):
    lots = Random(f"{route} {seed}")
    names = [f"{first}{last}" for first in ("Ka", "Lo") for last in map(str.lower, NAMES)][: len(FIELDS)]
    lines = (
        route.format(field.format(name=f"{name}a", detail=lots.choice([*DETAILS])), name=name)
        for field, name in zip(FIELDS, names, strict=True)
    )
    listed = "".join(f"{name}\n" for name in names) if "{name}" in route else ""
    begin = "" if route.startswith("Pool") else f"Players:\nUma\nVic\n{listed}" + "Results:\n" * route[0].islower()
    write(f"Format: {'pools' if route.startswith('Pool') else 'knockout'}\n{begin}" + "\n".join(lines) + "\n")
    assert len(load().players) > 12
    assert_nothing_published()


@pytest.mark.parametrize("seed", range(sweep(1, 4)))
@pytest.mark.parametrize("route", ["--after", "--players", "list", "table", "prompt", "report"])
def test_every_way_to_start_an_event(route, seed):
    lots = Random(f"{route} {seed}")
    lines = ["Uma", "Vic", *(marked(lots, name) for name in NAMES[:8])]
    if route == "prompt":
        run("enter", "night.txt", keys=[*lines, ""])
    elif route == "report":
        names = ["Uma", "Vic", f"Ana {lots.choice([*DETAILS])}"[:33]][: 2 + seed % 2]
        rows = (f"001 {n:4} w    {name:33} 1500 FRA {693827415:11} 1987/05/12  0.0" for n, name in enumerate(names, 1))
        write("012 Open\n" + "\n".join(rows) + "\nXXR 1\n", "open.trf")
        if run("new", "night.txt", "--from", "open.trf").status:
            assert seed % 2
            run("new", "night.txt", "--players", "open.trf")
    elif route == "table":
        heads = ["Name", "Club", "Rating", "No", "Alias", "Category", "Handicap", "Ground", "Seed", "FIDE ID", "Title"]
        rows = [[name, *[""] * (len(heads) - 1)] for name in NAMES[: len(heads) + 2]]
        for column, row in enumerate(rows[: len(heads)]):
            row[column] += f" {lots.choice([*DETAILS])}"
        write("".join("\t".join(row) + "\n" for row in [heads, *rows]), "list.tsv")
        run("new", "night.txt", "--preset", "darts-league", "--players", "list.tsv")
        run("enter", "night.txt", keys=["timetable", "y"])
    elif route == "list":
        write("\n".join(lines) + "\n", "list.txt")
        run("new", "night.txt", "--players", "list.txt")
    else:
        write("Title: Week 1\nPlayers:\n" + "\n".join(lines) + "\n", "last.txt")
        for line in sorted(load("last.txt").errors, reverse=True):
            write("".join(each for n, each in enumerate(read("last.txt").splitlines(True), 1) if n != line), "last.txt")
        run("new", "night.txt", route, "last.txt")
    assert {"Uma", "Vic"} <= {*load().players} or route == "table"
    assert (load().errors, [each for each in load().warnings if "pages leave out" in each]) == ({}, [])
    assert_nothing_published()
