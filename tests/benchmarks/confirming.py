"""How much processor time the full-screen desk spends between Enter and the rows that confirm a line.

Unlike desk.py, this gives the same figures on a busy computer. It leaves out the wall, the disk and the terminal.

Run: python tests/benchmarks/confirming.py [PLAYERS...]
"""

import gc
import sys
import tempfile
import time
from copy import copy
from datetime import datetime
from pathlib import Path

from running import in_ms

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Saved
from drawsheet.terminal.screen import frame, telling
from drawsheet.terminal.screen.snapshot import Surroundings, take_snapshot
from drawsheet.terminal.screen.state import DeskState
from made_up import evening

SAMPLES, TABLES, COLUMNS, ROWS = 12, 16, 120, 40
NOW = datetime(2026, 10, 3, 21)


def confirming(actions, line, is_previewed):
    desk = actions.desk
    state = DeskState(take_snapshot(desk.event(), actions.competition(), NOW, Surroundings()))
    frame.compose(state, line, len(line), [], COLUMNS, ROWS)
    if is_previewed:
        twin = copy(actions)
        twin.desk = desk.rehearsal()
        twin.enter(line)
    gc.collect()
    start = time.process_time()
    reply = actions.enter(line)
    state.told = telling.told_by(reply)
    frame.compose(state, "", 0, [], COLUMNS, ROWS)
    took = time.process_time() - start
    assert isinstance(reply, Saved), reply
    return took


def main(players):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "night.txt")
        path.write_text(evening(players, players // 4, f"Tables: {TABLES}"), encoding="utf-8")
        actions = Actions(Desk(path, lambda: NOW, is_terminal=True))
        actions.desk.shows_the_queue = True
        print(f"{players} players on {TABLES} tables")
        for is_previewed, first in ((True, players // 4 + 1), (False, players // 4 + 1 + SAMPLES)):
            numbers = range(first, first + SAMPLES)
            for title, line in (("A start", "start M{}"), ("A result", "M{} 3-1")):
                took = [confirming(actions, line.format(number), is_previewed) for number in numbers]
                print(f"  {title}, {'after' if is_previewed else 'without'} its preview: {in_ms(took)}")


if __name__ == "__main__":
    gc.set_threshold(200_000, 2)
    for players in map(int, sys.argv[1:] or (128, 1024)):
        main(players)
