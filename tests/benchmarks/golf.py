"""How much processor time it takes to confirm a figure near the end of a round of golf.

Run: python tests/benchmarks/golf.py [GOLFERS...]
"""

import gc
import sys
import tempfile
from pathlib import Path
from random import Random

from confirming import NOW, SAMPLES, confirming
from running import in_ms

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.starting.presets import starter

HOLES = 18


def medal(golfers, is_by_holes):
    """Every card is in, but for the last hole of the first few."""
    lots, names = Random(golfers), [f"Golfer {number}" for number in range(1, golfers + 1)]
    lines = [f"{name}; handicap={lots.randint(0, 28)}" for name in names] + ["Results:"]
    for index, name in enumerate(names):
        card = [lots.randint(3, 8) for _ in range(HOLES - (index <= 2 * SAMPLES))]
        by_holes = [f"14:00 score round {hole}: {name} {strokes}" for hole, strokes in enumerate(card, 1)]
        lines += by_holes if is_by_holes else [f"14:00 score {name}: {', '.join(map(str, card))}"]
    return starter("golf", NOW.date()) + "\n".join(lines) + "\n"


def main(golfers):
    for is_by_holes in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "medal.txt")
            path.write_text(medal(golfers, is_by_holes), encoding="utf-8")
            actions = Actions(Desk(path, lambda: NOW, is_terminal=True))
            actions.desk.shows_the_queue = True
            print(f"{golfers} golfers over {HOLES} holes, with a line for each {'hole' if is_by_holes else 'card'}")
            for is_previewed, first in ((True, 1), (False, 1 + SAMPLES)):
                lines = (f"golfer {number} 5" for number in range(first, first + SAMPLES))
                took = [confirming(actions, line, is_previewed) for line in lines]
                print(f"  A figure, {'after' if is_previewed else 'without'} its preview: {in_ms(took)}")


if __name__ == "__main__":
    gc.set_threshold(200_000, 2)
    for golfers in map(int, sys.argv[1:] or (150,)):
        main(golfers)
