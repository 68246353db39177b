"""How soon the full-screen desk echoes a key, previews a line and confirms it, and what it costs while idle.

Run: python tests/benchmarks/desk.py [PLAYERS...]
"""

import os
import random
import select
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import psutil
from running import in_ms

from made_up import evening
from screen.window import ENTER, window

SAMPLES, TABLES, IDLE_SECONDS = 20, 16, 60
KEY_SECONDS = 0.08


def timed(desk, steps):
    """Each step is keys, the seconds until the next, and what the screen must come to show. Gives how long each took.

    The output is only read as a screen afterwards, since that takes longer than the desk does.
    """
    sent, chunks = [], []
    for keys, seconds, _ in steps:
        sent.append(time.perf_counter())
        desk.press(keys)
        while (left := sent[-1] + seconds - time.perf_counter()) > 0:
            if select.select([desk.descriptor], [], [], left)[0]:
                chunks.append((os.read(desk.descriptor, 65536), time.perf_counter()))
    took = {}
    while len(took) < len(steps):
        if not (chunks or select.select([desk.descriptor], [], [], 60)[0]):
            sys.exit(f"The desk stopped answering:\n{desk.text}")
        data, at = chunks.pop(0) if chunks else (os.read(desk.descriptor, 65536), time.perf_counter())
        desk.feed(data)
        for index, (_, _, is_shown) in enumerate(steps):
            if index not in took and at > sent[index] and is_shown():
                took[index] = at - sent[index]
    for data, _ in chunks:
        desk.feed(data)
    return [took[index] for index in range(len(steps))]


def one_result(desk, number):
    """Gives the echoes, the preview, the confirmation, and the echoes while the wall is rebuilt."""
    line, score = f"M{number} {7000 + number}-1", f"{7000 + number}-1"

    def typing(text):
        # A space shows only as the cursor's moving on.
        return [
            (
                key,
                KEY_SECONDS,
                lambda end=end: desk.line.startswith(text[:end].strip()) and desk.screen.cursor.x > 2 + end,
            )
            for end, key in enumerate(text, 1)
        ]

    def has(*words):
        return lambda: any(all(each in row for each in words) for row in desk.rows[-7:])

    *keys, (key, _, is_echoed) = typing(line)
    last = [(key, 0, is_echoed), ("", random.uniform(0.7, 0.9), has("Enter saves", score))]
    *echoes, preview = timed(desk, [*keys, *last])
    steps = [(ENTER, KEY_SECONDS, has("Saved.", score)), *typing("note the net")]
    confirmation, *later = timed(desk, steps)
    timed(desk, [("\x15", 0.5, lambda: not desk.line)])
    return echoes, [preview], [confirmation], later


def main(players):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("night.txt").write_text(evening(players, players // 4, f"Tables: {TABLES}"), encoding="utf-8")
        with window("run", "night.txt", "--no-open", size=(120, 40)) as desk:
            desk.sees("F6 is help")
            desk.enter("go all", "y")
            desk.sees("matches started")
            results = [one_result(desk, players // 4 + 1 + sample) for sample in range(min(SAMPLES, players // 2))]
            usage = psutil.Process(desk.process.pid)
            # The estimated end is still being worked out for a while.
            while usage.cpu_percent(2) > 10:
                desk.read()
            usage.cpu_percent()
            end = time.monotonic() + IDLE_SECONDS
            while time.monotonic() < end:
                desk.read(1)
            idle = usage.cpu_percent()
    print(f"{players} players on {TABLES} tables, 120x40, the wall live, {len(results)} results")
    titles = (
        "A key echoed",
        "The preview",
        "A result confirmed",
        "A key just after a save",
    )
    for title, samples in zip(titles, zip(*results, strict=True), strict=True):
        print(f"  {title}:", in_ms([each for sample in samples for each in sample]))
    print(f"  Idle for {IDLE_SECONDS} s: {idle:.1f}% of a core")


if __name__ == "__main__":
    for players in map(int, sys.argv[1:] or (128, 1024)):
        main(players)
