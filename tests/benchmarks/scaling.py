"""What ten times the players, or ten times the entries, costs in time and memory.

Run: python tests/benchmarks/scaling.py [WORDS OF A CASE'S TITLE...]

The work is reading a finished event and exporting it. Each measurement is a fresh process, without its start-up. Time
is the median CPU time of nine turns: on a shared machine the least would flatter the shorter run. Memory is the peak of
what Python allocates. The count of function calls shows the growth without a machine's noise. It takes about eight
minutes.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from events import played
from golf import medal
from rubbers import season

TURNS = 9
LOAD = """
import cProfile, pathlib, sys, time, tracemalloc, drawsheet, drawsheet.reports.export
{}
state = drawsheet.loads(pathlib.Path(sys.argv[1]).read_text(encoding="utf-8")).to_dict()
print({})
assert not state["problems"], state["problems"][0]
"""
TIME = LOAD.format("began = time.process_time()", "time.process_time() - began")
CALLS = LOAD.format("calls = cProfile.Profile(); calls.enable()", "sum(each.callcount for each in calls.getstats())")
MEMORY = LOAD.format("tracemalloc.start()", "tracemalloc.get_traced_memory()[1]")


def slips(count):
    """A Swiss whose last result is corrected, noted and taken back, over and over."""
    text = played("Format: swiss\nRounds: 3", 64)
    last = text.splitlines()[-1].removeprefix("20:00 ")
    return text + f"correct {last}\nnote {last.split()[0]}: checked\nLength: 3\nundo Length: 3\n" * count


def refereed(players, tables):
    """Each table has its own referee, who is named for every match on it."""
    referees = ", ".join(f"Official {table}" for table in range(1, tables + 1))
    text = played(f"Format: pools then knockout\nTables: {tables}\nReferees: {referees}", players)
    return re.sub(r"start (M\d+) .*, table (\d+)\n", r"\g<0>20:00 referee \1: Official \2\n", text)


def seated(settings, players):
    return played(f"Format: heats\n{settings}", players)


# A bracket has as many matches as the next power of two: 4,096 for 4,000 players, and 512 for 400.
CASES = {
    "Players: knockout, 400 and 4,000": lambda scale: played("Format: knockout", 400 * scale),
    "Players: the same on 40 and 400 tables": lambda scale: played(f"Tables: {40 * scale}", 400 * scale),
    "Players: double elimination": lambda scale: played("Format: double elimination", 400 * scale),
    "Players: pools then knockout": lambda scale: played("Format: pools then knockout", 400 * scale),
    "Players: Swiss of 5 rounds": lambda scale: played("Format: swiss\nRounds: 5", 400 * scale),
    "Players: lives": lambda scale: played("Format: lives", 400 * scale),
    "Players: heats": lambda scale: played("Format: heats\nHeat size: 8\nAdvance: 2", 400 * scale),
    "Players: scores, 150 and 1,500 over 18 holes": lambda scale: medal(150 * scale, is_by_holes=False),
    "Players: seated in every lane, 40 and 400": lambda scale: seated("Seating: every lane\nLanes: 4", 40 * scale),
    "Players: seated with new opponents": lambda scale: seated("Seating: new opponents\nRounds: 4", 40 * scale),
    "Players: seated by points": lambda scale: seated(
        "Seating: by points\nRounds: 4\nPoints: win 5, draw 1\nTiebreaks: omw", 40 * scale
    ),
    "Players: team matches, 2 and 20 divisions": lambda scale: season(2 * scale)[0],
    "Players: carried pools, 96 and 960": lambda scale: played("Format: pools then pools\nCarry over: yes", 96 * scale),
    "Players: referees on 16 and 160 tables": lambda scale: refereed(128 * scale, 16 * scale),
    "Entries: league of 30, 2 and 20 legs": lambda scale: played(f"Format: league\nLegs: {2 * scale}", 30),
    "Entries: heats of 200, 3 and 30 rounds": lambda scale: played(
        f"Format: heats\nHeat size: 5\nAdvance: all\nRank by: total\nRounds: {3 * scale}", 200
    ),
    "Entries: 2,000 and 20,000 corrections, notes and undos": lambda scale: slips(500 * scale),
}


def measure(code, path):
    return float(subprocess.run([sys.executable, "-c", code, path], check=True, stdout=subprocess.PIPE).stdout)


def main(folder, wanted):
    paths = [folder / "small.txt", folder / "large.txt"]
    for name, make in CASES.items():
        if wanted and not any(words in name for words in wanted):
            continue
        for path, scale in zip(paths, (1, 10), strict=True):
            path.write_text(make(scale), encoding="utf-8")
        small, large = map(median, zip(*([measure(TIME, path) for path in paths] for _ in range(TURNS)), strict=True))
        less, more = (measure(MEMORY, path) / 1e6 for path in paths)
        few, many = (measure(CALLS, path) for path in paths)
        print(name)
        print(f"  time {small * 1000:.0f} and {large * 1000:.0f} ms: {large / small:.1f} times", end="; ")
        print(f"calls {many / few:.1f} times", end="; ")
        print(f"memory {less:.1f} and {more:.1f} MB: {more / less:.1f} times", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
