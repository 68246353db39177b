"""How long a FIDE pairing takes, in a fresh process, imports included.

Run: python tests/benchmarks/chess.py

Each event is paired by Drawsheet itself, and the stronger player wins more often. Processor time is shown too, since
the clock also counts whatever else the machine is doing.
"""

import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path
from random import Random

from drawsheet.director.proposals import proposals
from drawsheet.engine.replay import replay

ONE_ROUND = """
import sys, time
from datetime import datetime
from drawsheet.director.proposals import proposals
from drawsheet.engine.replay import replay
event = replay(open(sys.argv[1], encoding="utf-8").read(), "")
assert proposals(event, event.competitions[0], datetime.now())
first = time.process_time()
proposals(event, event.competitions[0], datetime.now())
print(first, time.process_time() - first)
"""


def measure(text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "open.txt")).write_text(text, encoding="utf-8")
        began = time.perf_counter()
        out = subprocess.run([sys.executable, "-c", ONE_ROUND, path], check=True, capture_output=True).stdout
        return time.perf_counter() - began, *map(float, out.split())


def main():
    for players, rounds in ((60, 7), (300, 9)):
        lots = Random(players)
        text = f"Format: swiss\nRules: FIDE\nRounds: {rounds}\nPlayers:\n"
        text += "".join(f"P{n}; {2400 - n * 1000 // players}\n" for n in range(players))
        for number in range(1, rounds + 1):
            if number in (1, 2, 5, rounds):
                clock, first, again = measure(text)
                print(
                    f"{players} players, round {number}: {clock:.2f} s ({first:.2f} s processor), again {again:.3f} s",
                    flush=True,
                )
            event = replay(text, "")
            for each in proposals(event, event.competitions[0], datetime.now()):
                white, black = each.sides
                edge = float(white.rating - black.rating) + lots.gauss(0, 300)
                score = "1-0" if edge > 80 else "0-1" if edge < -80 else "½-½"
                text += f"{each.line}\n{white.name} {score} {black.name}\n"


if __name__ == "__main__":
    main()
