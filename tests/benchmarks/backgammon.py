"""How long a review of a year of backgammon takes, and how often equal play is called better or worse.

Run: python tests/benchmarks/backgammon.py [FOLDER]

It writes 50 weekly events, each with 10 analysed 7-point matches by simulated players, into a scratch folder (or
FOLDER, to keep them). Ana plays in all 500, which is the most work that a review can be given.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from drawsheet.backgammon.review import review
from helpers import COMMAND
from simulated_players import decisions, played, record, save

WEEKS, MATCHES, RUNS, REVIEWS = 50, 10, 3, 500


def write_year(folder):
    chance, opponents = Random(1), [f"Player {letter}" for letter in "ABCDEFGHIJ"]
    for day in (date(2026, 1, 4) + timedelta(weeks=week) for week in range(WEEKS)):
        lines = ["Title: Backgammon Sunday", f"Date: {day}", "Format: ladder", f"Players: Ana, {', '.join(opponents)}"]
        for number, opponent in enumerate(opponents, 1):
            file = f"matches/{day}-{number}.mat"
            save(folder / file, record(decisions(chance, 6), decisions(chance, 8), ("Ana", opponent), day=day))
            lines += [f"Ana 7-0 {opponent}", f"attach M{number}: {file}"]
        (folder / f"{day}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder / f"{day}.txt"


def measure(*arguments):
    taken = []
    for _ in range(RUNS):
        began, used = time.perf_counter(), sum(os.times()[2:4])
        ran = subprocess.run([*COMMAND, *arguments], capture_output=True, check=True)
        taken.append((time.perf_counter() - began, sum(os.times()[2:4]) - used))
        assert (ran.stderr, b"MWC loss" in ran.stdout) == (b"", True), ran.stderr
    return "{:.2f} s ({:.2f} s of processor time)".format(*map(statistics.median, zip(*taken, strict=True)))


def false_calls(matches, usual, pool, chance):
    """A review counts if its verdict, or that of any of its parts, is better or worse."""
    called = 0
    for _ in range(REVIEWS):
        drawn = chance.sample(pool, matches + usual)
        found = review(drawn[:matches], drawn[matches:], date(2026, 6, 1))
        parts = (found.whole, *found.by_decision, *found.by_score, *found.by_pace)
        called += any(each.verdict in ("better", "worse") for each in parts)
    return f"{called / REVIEWS:.1%} for {matches} against {usual}"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        last = write_year(folder)
        print(f"Review of {WEEKS * MATCHES} matches, with its page: {measure('review', 'Ana', last, '-o', scratch)}")
        print(f"List of the same: {measure('list', folder)}")
    chance = Random(1)
    for players, swing in (("steady players", 0), ("players with good and bad days", 0.35)):
        pool = [played(decisions(chance, 6, swing)) for _ in range(1000)]
        rates = (false_calls(matches, usual, pool, chance) for matches in (1, 3, 6) for usual in (5, 20))
        print(f"Equal play called better or worse, {players}: {', '.join(rates)}")


if __name__ == "__main__":
    main()
