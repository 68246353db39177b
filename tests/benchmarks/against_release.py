"""What people wait for, side by side with an earlier release.

Run: python tests/benchmarks/against_release.py PYTHON

PYTHON is the interpreter of an environment where the release is installed. The figures are processor time: a result
confirmed at the plain prompt and at the full-screen desk, a save made into the wall's pages (waits.py has these three),
and `drawsheet build` as a whole process. The two sides take turns at every result and build, so that both meet the same
load. Each figure is a median, and so is the ratio, which is taken turn by turn. The first turn is left out, since it
fills the caches of bytecode and templates.
"""

import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median
from subprocess import DEVNULL, PIPE

from events import played
from waits import WAITS

from made_up import evening, ready

RESULTS, BUILDS = 25, 21
MEASURING = Path(__file__).resolve().with_name("waits.py")
EVENTS = {
    "Knockout, 128 players on 16 tables": lambda: evening(128, 32, "Tables: 16"),
    "Knockout, 1,024 players on 16 tables": lambda: evening(1024, 256, "Tables: 16"),
    "Double elimination, 128 players": lambda: played("Format: double elimination", 128, 3),
    "Pools then knockout, 128 players": lambda: evening(128, 96, "Format: pools then knockout"),
    "Swiss, 128 players": lambda: played("Format: swiss\nRounds: 7", 128, 7),
    "League, 20 players": lambda: evening(20, 120, "Format: league"),
}


def waits(pythons, path):
    """Gives the name of the wait and both sides' seconds, for each result."""
    matches = [match["id"] for match in ready(path.read_text(encoding="utf-8"))[:RESULTS]]
    with ExitStack() as running:
        commands = ([python, MEASURING, path, *matches] for python in pythons)
        sides = [running.enter_context(subprocess.Popen(each, stdin=PIPE, stdout=PIPE, text=True)) for each in commands]
        for _ in range(len(WAITS) * len(matches)):
            (name, then), (_, now) = map(next_wait, sides)
            yield name, float(then), float(now)


def next_wait(side):
    print(file=side.stdin, flush=True)
    return side.stdout.readline().split(": ")


def build(python, path):
    with tempfile.TemporaryDirectory() as folder:
        before = getrusage(RUSAGE_CHILDREN)
        subprocess.run([python, "-m", "drawsheet", "build", path], cwd=folder, stdout=DEVNULL, check=True)
        after = getrusage(RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(pythons, path):
    turns = defaultdict(list)
    for name, *seconds in waits(pythons, path):
        turns[name].append(seconds)
    turns["first build"] = [[build(python, path) for python in pythons] for _ in range(BUILDS)]
    for name, (_, *counted) in turns.items():
        then, now = (median(side) * 1000 for side in zip(*counted, strict=True))
        ratio = median(later / earlier for earlier, later in counted)
        print(f"  {name}: {then:.0f} ms then, {now:.0f} ms now: {ratio:.2f} times", flush=True)


def main(release):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if hasattr(os, "sched_setaffinity"):
        # Virtual cores differ in speed from moment to moment, so both sides are kept on the same one.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for title, make in EVENTS.items():
        print(title)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "night.txt")
            path.write_text(make(), encoding="utf-8")
            compare([release, sys.executable], path)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    # Resolving the link would lead out of the release's environment.
    main(Path(sys.argv[1]).absolute())
