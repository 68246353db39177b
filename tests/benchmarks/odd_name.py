"""How much slower a replay is when one player has a name like "Dave B.".

Run: python tests/benchmarks/odd_name.py

Each measurement is the CPU time of one replay in a fresh process, after a tiny file has had Python compile its
patterns. The least of nine turns is shown.
"""

import re
import subprocess
import sys

from events import names, played

TURNS = 9
ODD_NAMES = ("Dave B.", "Dave (junior)")
REPLAY = """
import sys, time
from drawsheet import loads
loads("Ana\\nCy D.\\nAna 3-1 Cy D.")
text = sys.stdin.buffer.read().decode()
began = time.process_time()
event = loads(text)
print(time.process_time() - began)
assert not event.to_dict()["problems"]
"""
EVENTS = {"Format: knockout": 1024, "Format: league": 60, "Tables: 16\nFormat: pools then knockout": 256}


def seconds(text):
    return float(subprocess.check_output([sys.executable, "-c", REPLAY], input=text.encode()))


def main():
    for settings, players in EVENTS.items():
        text = played(settings, players)
        for name in ODD_NAMES:
            with_odd_name = re.sub(rf"{names(1)[0]}(?! 2\b(?!-))", name, text)
            turns = [(seconds(text), seconds(with_odd_name)) for _ in range(TURNS)]
            plain, odd = map(min, zip(*turns, strict=True))
            title = f"{settings.splitlines()[-1]}, {players} players"
            print(f"{title}: {plain * 1000:.0f} ms, and {odd * 1000:.0f} ms with {name}: {odd / plain:.2f} times")


if __name__ == "__main__":
    main()
