"""The recipe for a format: one module, `toy.py`, and one line that registers it."""

import inspect
import subprocess
import sys
from pathlib import Path

from drawsheet.engine.replay import replay
from drawsheet.formats.contract import Phase
from helpers import NOW, read, write

# In a process of its own, so that no other test meets the toy.
WITH_TOY = f"""
import sys; sys.path.insert(0, {str(Path(__file__).parent)!r})
import toy, drawsheet.formats, drawsheet.__main__
drawsheet.formats.register(toy.FOURSOMES)
drawsheet.__main__.main()
"""


def run(command, *more):
    arguments = [sys.executable, "-c", WITH_TOY, "--now", NOW, command, "night.txt", *more]
    ran = subprocess.run(arguments, capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stderr) == (0, "")
    return " ".join(ran.stdout.split())


def test_a_format_with_two_to_a_side_is_declared_played_shown_and_drawn():
    write("Format: four ball\nFoursomes turns: 2\nPlayers: Ana, Bo, Cy, Dee\n")
    run("do", "next", "bo / an 6-3 cy / dee", "next")
    assert "M1 Ana / Bo 6-3 Cy / Dee\n20:15 pair M2 Ana / Cy v Bo / Dee" in read()
    run("build")
    wall = read("output/index.html")
    assert "Round 2 of 2" in wall
    assert "<span>Ana /</span> <span>Cy</span>" in wall
    assert "Ana is the champion" in run("do", "dee 1-6")
    assert "M2 Ana / Cy 6-1 Bo / Dee Ana / Cy won Foursomes W 1 Ana 2 2 Bo 1 2 Cy 1 4 Dee 0" in run("show")


def test_a_phase_has_few_public_members():
    phase = replay("Ana\nBo", "night").competitions[0].playing
    own = inspect.getsource(Phase.__init__)
    members = {*vars(Phase), *(name for name in vars(phase) if f"self.{name}" in own)}
    assert 15 < len([name for name in members if not name.startswith("_")]) <= 25
