"""Matches with three seats are drawn whole, and are not called heats."""

import subprocess
import sys

from helpers import NOW, ROOT, read, write

WITH_TOY = f"""
import sys; sys.path.insert(0, {str(ROOT / "tests" / "formats")!r})
import toy, drawsheet.formats, drawsheet.__main__
drawsheet.formats.register(toy.THREES)
drawsheet.__main__.main()
"""


def test_the_wall_and_the_sheet_have_room_for_three_and_speak_of_no_heats():
    write("Format: threes\nPlayers: Ana, Bo, Cy, Dee, Eve, Flo\n")
    write(read() + "Ana 12, Bo 9, Cy 4\norder Flo, Dee, Eve\nAna 5, Dee 6, Cy 1\n")
    for command in ("build", "sheet"):
        subprocess.run([sys.executable, "-c", WITH_TOY, "--now", NOW, command, "night.txt"], check=True)
    wall, sheet = read("output/index.html"), read("output/sheet.html")
    assert wall.count('<span class="score" style="font-size') == 9
    assert '<th class="player">M3</th>' in sheet
    assert "Heat M" not in wall + sheet
    assert "Places in the next round" not in sheet
    assert "A small number is the opponent" not in sheet
