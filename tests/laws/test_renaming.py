"""Renaming anyone, at any moment, changes only the name: in the event, the next event and the season."""

import json
import re
from pathlib import Path

import pytest

from days import Day, days_for, exported, without_problems
from drawsheet.desk.starting.series import text_after
from drawsheet.engine.replay import replay
from helpers import run, write

NEW = "Mo Renamed"


def with_more_competitions(day):
    """The same people also play doubles, and a plate takes its players from the main competition."""
    pairs = [f"{first} / {second}" for first, second in zip(day.people[::2], day.people[1::2], strict=False)]
    doubles = ["[Doubles]", "Format: round robin", "Seeding: listed", "Players:", *pairs, "Results:"]
    doubles += [f"{pairs[0]} 3-1 {pairs[1]}", f"{pairs[2]} 3-2 {pairs[0]}", "close"]
    return [*day.lines, *doubles, "[Plate]", "Format: knockout", "Players from: Main, places 3-6"]


def renamed(lines, at, old):
    """The file as it would be if the edit had been typed before that line, and the new name used since."""
    return [*lines[:at], f"edit {old}: {NEW}", *(line.replace(old, NEW) for line in lines[at:])]


def with_old_name(value, old):
    return json.loads(json.dumps(value).replace(NEW, old))


def season_of(name, lines):
    """With an earlier night beside it, on which everyone had their old name."""
    Path(name).mkdir()
    write("\n".join(lines[0]).replace("2026-03-13", "2026-03-06") + "\n", f"{name}/first.txt")
    write("\n".join(lines[1]) + "\n", f"{name}/second.txt")
    return run("season", name, "--csv").out.splitlines()


@pytest.mark.parametrize(("preset", "seed"), days_for(4))
def test_a_rename_changes_only_the_name(preset, seed):
    # These two settings are about names: FIDE seeds equal ratings by name, and "classic" limits its letters.
    day = Day(preset, seed, leaving_out=("Rules",))
    day.lines = [line for line in day.lines if not line.startswith(("Rules:", "Name letters:"))]
    day.first_entry = day.lines.index("Results:") + 1
    day.write()
    moments = [day.first_entry, *(len(each.lines) for each in day.steps() if each.competition["state"] != "closed")]
    at = day.lots.choice(moments)
    there = [each["name"] for each in exported(day.lines[:at])["competitions"][0]["players"]]
    old, lines = day.lots.choice([name for name in there if name in day.people]), with_more_competitions(day)
    edited = renamed(lines, at, old)

    for end in {at, day.lots.choice([each for each in moments if each >= at]), len(lines)}:
        plain, after = exported(lines[:end]), with_old_name(exported(edited[: end + 1]), old)
        assert without_problems(after) == without_problems(plain), "\n".join(edited[: end + 1])
        assert len(after["problems"]) == len(plain["problems"]), "\n".join(edited[: end + 1])

    plain, after = (text_after(replay("\n".join(each), "night"), None).splitlines() for each in (lines, edited))
    # A new file draws its own lots, by the names that it has.
    plain, after = ([each | {"proposals": []} for each in exported(lines)["competitions"]] for lines in (plain, after))
    assert with_old_name(after, old) == plain

    plain, after = season_of("plain", [lines, lines]), season_of("edited", [lines, edited])
    assert len(plain) > 3
    assert sorted(line.replace(NEW, old) for line in after) == sorted(plain)


def test_a_rename_within_a_pair_is_one_person_in_the_season():
    night = "Date: 2026-03-{}\nPlayers: Ana / Bo, Cy / Dee\n{}Ana / {} 3-1 Cy / Dee\nclose\n"
    Path("season").mkdir()
    write(night.format("06", "", "Bo"), "season/1.txt")
    write(night.format("13", "edit Bo: Bob\n", "Bob"), "season/2.txt")
    assert re.findall(r"(?m)^1,(\w+),,50", run("season", "season", "--csv").out) == ["Ana", "Bob"]


@pytest.mark.parametrize(
    ("first", "second", "leaders"),
    [
        ("Ana / Bo", "Ana / Bob; alias=Bo", ["Ana", "Bob"]),
        ("Ana / Bo", "Ana / Robert; alias=Bo", ["Ana", "Robert"]),
        ("Émile Zola", "Emile Zola", ["Émile Zola"]),
        ("Emile Zola", "Émile Zola", ["Émile Zola"]),
    ],
)
def test_the_season_knows_another_spelling(first, second, leaders):
    Path("season").mkdir()
    for day, listed in (("06", first), ("13", second)):
        write(f"Date: 2026-03-{day}\nPlayers:\n{listed}\nCy\nResults:\nM1 3-1\nclose\n", f"season/{day}.txt")
    assert re.findall(r"(?m)^1,([\w ]+),,50", run("season", "season", "--csv").out) == leaders


def test_two_spellings_in_one_competition_are_two_people():
    Path("season").mkdir()
    write("Players: Emile Zola, Émile Zola\nM1 3-1\nclose\n", "season/1.txt")
    assert len(run("season", "season", "--csv").out.splitlines()) == 3
