"""The recipe for a format: one module, `toy.py`, and one line that registers it."""

import dataclasses
import json
import subprocess
import sys

from drawsheet.formats.declaration import Format
from drawsheet.formats.paired import Paired
from helpers import ROOT, Ran, read, write

# In a process of its own, so that no other test meets the toy.
WITH_TOY = f"""
import json, sys; sys.path.insert(0, {str(ROOT / "tests")!r})
import drawsheet.formats, formats.toy, helpers
drawsheet.formats.register(formats.toy.THREES)
print(json.dumps([helpers.run(command, "night.txt", *more) for command, *more in json.load(sys.stdin)]))
"""


def run(*commands):
    """Gives what each command printed."""
    printed = subprocess.check_output([sys.executable, "-c", WITH_TOY], input=json.dumps(commands), text=True)
    ran = [Ran(*each) for each in json.loads(printed)]
    assert {(each.status, each.err) for each in ran} == {(0, "")}
    return [" ".join(each.out.split()) for each in ran]


def test_a_format_with_three_seats_to_a_match_is_declared_played_shown_and_drawn():
    write("Format: three handed\nThrees sittings: 2\nPlayers: Ana, Bo, Cy, Dee, Eve, Flo\n")
    results = ["an 12, bo 9, cy 4", "order flo, dee, eve", "correct M1 ana 9, bo 9, cy dnf", "ana 5, dee 6, cy 1"]
    *_, last, shown = run(["do", *results], ["build"], ["do", "bo 3, eve 2, flo 1"], ["show"])
    assert "M1 Ana 12, Bo 9, Cy 4\n20:15 M2 order Flo, Dee, Eve" in read()
    wall = read("output/index.html")
    assert "Round 2 of 2" in wall
    assert "dnf" in wall
    assert "Bo is the champion" in last
    assert "M1 1st Ana 9, 1st Bo 9, Cy dnf" in shown
    # A shared first place is a draw, and Buchholz adds up the points of both opponents at each table.
    assert "1 Bo 2 1 1 0 1.5 1½ 2 Flo 2 1 0 1 2.5 1 3 Dee 2 1 0 1 1.5 1 4 Ana 2 0 1 1 2.5 ½" in shown


def test_three_seats_can_take_the_lowest_figure_and_lead_to_another_phase():
    write("Format: threes then knockout\nSittings: 1\nBetter: low\nQualify: 2\nPlayers: Ana, Bo, Cy, Dee, Eve, Flo\n")
    assert "Through to the knockout: Bo and Flo" in run(["do", "ana 72, bo 70, cy 75", "order flo, dee, eve"])[0]


def test_the_wall_and_the_sheet_have_room_for_three_and_speak_of_no_heats():
    write("Format: threes\nPlayers: Ana, Bo, Cy, Dee, Eve, Flo\n")
    write(read() + "Ana 12, Bo 9, Cy 4\norder Flo, Dee, Eve\nAna 5, Dee 6, Cy 1\n")
    run(["build"], ["sheet"])
    wall, sheet = read("output/index.html"), read("output/sheet.html")
    assert wall.count('<span class="score" style="font-size') == 9
    assert '<th class="player">M3</th>' in sheet
    assert "Heat M" not in wall + sheet
    assert "Places in the next round" not in sheet
    assert "A small number is the opponent" not in sheet


def test_a_format_must_supply_no_more_than_the_toy_does():
    required = {each.name for each in dataclasses.fields(Format) if each.default is dataclasses.MISSING}
    assert required <= {"names", "rules", "settings", "most_matches", "propose", "views", "shape"}
    assert Paired.__abstractmethods__ <= {"is_played_out", "_places"}
