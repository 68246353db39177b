"""How long `timetable` takes for divisions of ten that share their grounds.

Run: python tests/benchmarks/divisions.py

Each ground has two teams, drawn by lot from the whole league. The figure is the processor time of the whole command at
the desk, with its draw and its save.
"""

import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from drawsheet.engine.applying.plans import ground_of, to_be_played
from drawsheet.engine.replay import replay
from helpers import read, type_at_prompt, write


def league(divisions):
    grounds = Random(1).sample([*range(5 * divisions)] * 2, 10 * divisions)
    text = "Format: round robin\nHome and away: yes\nEvery: week\nStarts: 2026-09-07 19:30\nPromote: 2\n"
    for number in range(divisions):
        text += f"[Division {number + 1}]\nTeams:\n"
        text += "".join(f"Team {number}{letter}; home=Pub {grounds.pop()}\n" for letter in "abcdefghij")
    return text


def main():
    for divisions in (4, 40):
        with TemporaryDirectory() as folder, chdir(folder):
            write(league(divisions))
            began = process_time()
            type_at_prompt("timetable", "y")
            took, planned = process_time() - began, [*to_be_played(replay(read(), "league"))]
        booked = Counter((ground_of(competition, match), plan.day) for competition, match, plan in planned)
        weeks, twice = len({day for _, day in booked}), len(planned) - len(booked)
        print(f"{divisions} divisions: {len(planned)} matches in {weeks} weeks, {twice} booked twice, {took:.2f} s")


if __name__ == "__main__":
    main()
