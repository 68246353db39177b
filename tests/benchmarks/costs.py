"""What the estimated end adds to a build, what an idle watcher uses, and how some awkward files grow.

Run: python tests/benchmarks/costs.py

Times are the least CPU time of three whole processes. The watcher is left alone for five minutes.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

COMMAND = [sys.executable, "-m", "drawsheet"]
ESTIMATED = [("league", 26), ("league", 50), ("knockout", 128), ("knockout", 1024), ("swiss", 200), ("lives", 512)]


def names(count):
    return "".join(f"P{number}\n" for number in range(count))


def withdrawals(kind, count):
    return f"Format: {kind}\n{names(count + 96)}Results:\n" + "".join(f"withdraw P{each}\n" for each in range(count))


GROWING = {
    "100 and 1,000 sections": lambda n: ("build", "".join(f"[S{i}]\nPlayers: A{i}, Z\n" for i in range(100 * n))),
    "400 and 4,000 withdrawals, knockout": lambda n: ("check", withdrawals("double elimination", 400 * n)),
    "400 and 4,000 withdrawals, Swiss": lambda n: ("check", withdrawals("swiss", 400 * n)),
    "5 and 50 settings": lambda n: ("check", f"Format: league\n{names(300)}" + "Legs: 1\nM99999 3-1\n" * 5 * n),
    "19,000 and 190,000 junk lines": lambda n: ("check", "".join(f"{i} junk, x-y\n" for i in range(19_000 * n))),
}  # fmt: skip


def seconds(folder, command, text):
    (folder / "night.txt").write_text(text, encoding="utf-8")
    times = []
    for _ in range(3):
        before = sum(psutil.Process().cpu_times()[2:4])
        subprocess.run([*COMMAND, command, "night.txt"], cwd=folder, capture_output=True)
        times.append(sum(psutil.Process().cpu_times()[2:4]) - before)
    return min(times)


def idle_share(folder):
    (folder / "night.txt").write_text(f"Tables: 8\nFormat: league\n{names(50)}", encoding="utf-8")
    with subprocess.Popen([*COMMAND, "watch", "night.txt"], cwd=folder, stdout=subprocess.DEVNULL) as watcher:
        time.sleep(15)
        before = sum(psutil.Process(watcher.pid).cpu_times()[:2])
        time.sleep(300)
        used = sum(psutil.Process(watcher.pid).cpu_times()[:2]) - before
        watcher.terminate()
    return used / 300


def main(folder):
    for kind, count in ESTIMATED:
        plain, timed = (
            seconds(folder, "build", f"{each}Format: {kind}\n{names(count)}") for each in ("", "Tables: 8\n")
        )
        print(
            f"{kind}, {count} players: {plain:.2f} s, and {timed:.2f} s with tables: {timed / plain:.1f} times",
            flush=True,
        )
    for name, make in GROWING.items():
        small, large = (seconds(folder, *make(scale)) for scale in (1, 10))
        print(f"{name}: {small:.2f} and {large:.2f} s", flush=True)
    print(f"An idle watcher of a 50-player league on tables: {idle_share(folder):.2%} of a core")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
