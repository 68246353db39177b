"""Drawsheet against three tournament libraries, and its start-up against Python's.

Run: python tests/benchmarks/peers.py

It needs Node.js, and installs the peers from npm into a temporary folder. Every measurement is a fresh process, the two
sides take turns, and the figures are the median and the best of nine by the wall clock. Starting up and importing are
left out of the peers' times, and of Drawsheet's except where a row says "whole process". Starting up includes
chardet's loading of its language models, which happens once in a process.
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from events import played

import drawsheet

TURNS = 9
PEERS = ["duel@3.2.0", "brackets-manager@1.11.1", "brackets-memory-db@1.0.6", "tournament-organizer@4.1.1"]
REPLAY = """
import time, drawsheet._api, drawsheet.reports.export
from drawsheet.journal.disk.decoding import decode
decode("Zoë".encode())
began = time.perf_counter()
state = drawsheet.load("double.txt").to_dict()
print(time.perf_counter() - began)
assert state["competitions"][0]["champion"] and not state["problems"]
"""
CHARDET = """
import time
from drawsheet.journal.disk.decoding import decode
began = time.perf_counter()
decode("Zoë".encode())
print(time.perf_counter() - began)
"""
PAIR = """
import datetime, pathlib, time, rustworkx
from drawsheet.director.proposals import proposals
from drawsheet.engine.replay import replay_bytes
event = replay_bytes(pathlib.Path("swiss.txt").read_bytes(), "swiss")
began = time.perf_counter()
pairs = proposals(event, event.competitions[0], datetime.datetime.now())
print(time.perf_counter() - began)
assert len(pairs) == 256 and event.competitions[0].playing.round == 2
"""


def own_time(folder, *command):
    """The seconds that the command itself prints."""
    return float(subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout)


def whole_process(folder, *command):
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def build(folder):
    shutil.rmtree(folder / "output", ignore_errors=True)
    return whole_process(folder, sys.executable, "-m", "drawsheet", "build", "double.txt")


def in_turns(ours, theirs):
    """Both sides' milliseconds, by the median and by the best."""
    sides = list(zip(*((1000 * ours(), 1000 * theirs()) for _ in range(TURNS)), strict=True))
    return {"median": [*map(median, sides)], "best": [*map(min, sides)]}.items()


def prepare(folder):
    shutil.copytree(Path(__file__).with_suffix(""), folder, dirs_exist_ok=True)
    install = [shutil.which("npm") or "npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *PEERS]
    subprocess.run(install, check=True)
    (folder / "double.txt").write_text(played("Format: double elimination", 1024), encoding="utf-8")
    (folder / "swiss.txt").write_text(played("Format: swiss", 512, batches=2), encoding="utf-8")
    (folder / "small.txt").write_text(played("Format: knockout", 16), encoding="utf-8")
    # As an installed copy would be.
    compileall.compile_dir(Path(drawsheet.__file__).parent, quiet=1)


def main(folder):
    prepare(folder)
    rows = [
        ("Read and replay a finished 1,024-player double elimination, to to_dict()", REPLAY, "duel", 1024),
        ("drawsheet build of it, whole process", None, "brackets-manager", 1024),
        ("Pair round 2 of a 512-player Swiss", PAIR, "tournament-organizer", 512),
    ]
    for work, code, peer, players in rows:
        print(f"{work}, against {peer}")
        for kind, (ours, theirs) in in_turns(
            lambda code=code: own_time(folder, sys.executable, "-c", code) if code else build(folder),
            lambda peer=peer, players=players: own_time(folder, "node", f"{peer}.mjs", str(players)),
        ):
            print(f"  {kind}: {ours:.0f} ms against {theirs:.0f} ms; ratio {ours / theirs:.3f}")
    print("drawsheet check on 16 players, whole process, against python -c pass")
    for kind, (ours, theirs) in in_turns(
        lambda: whole_process(folder, sys.executable, "-m", "drawsheet", "check", "small.txt"),
        lambda: whole_process(folder, sys.executable, "-c", "pass"),
    ):
        print(f"  {kind}: {ours:.0f} ms against {theirs:.0f} ms; {ours - theirs:.0f} ms more")
    detecting = median(own_time(folder, sys.executable, "-c", CHARDET) for _ in range(TURNS))
    print(f"  of which chardet: {1000 * detecting:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
