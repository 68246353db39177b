"""How much processor time a rubber takes to confirm at the end of a season.

Run: python tests/benchmarks/rubbers.py [DIVISIONS...]
Each division has ten teams, who meet at home and away in matches of ten rubbers.
"""

import gc
import sys
import tempfile
import time
from datetime import date, datetime
from pathlib import Path
from random import Random
from statistics import median

from confirming import confirming
from events import names

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.starting.presets import starter
from drawsheet.engine.replay import replay

NOW, TEAMS, SQUAD = datetime(2027, 4, 1, 21), 10, 5
ORDER = [(0, 0), (1, 1), (2, 2), (1, 0), (0, 2), (2, 1), (1, 2), (2, 0), (0, 1)]


def season(divisions):
    """Gives the file without its last card, and that card's singles as a secretary would type them."""
    lots, people = Random(1), iter(names(divisions * TEAMS * SQUAD))
    lines = [*starter("team-league", date(2026, 9, 7)).splitlines()[:-1], "Best of: 5"]
    for division in range(1, divisions + 1):
        squads = {f"Team {division}{letter}": [next(people) for _ in range(SQUAD)] for letter in "ABCDEFGHIJ"}
        lines += [f"[Division {division}]", f"Teams: {', '.join(squads)}"]
        lines += [*(f"Squad {team}: {', '.join(squad)}" for team, squad in squads.items()), "Results:"]
        for match in (
            replay(f"Format: round robin\nHome and away: yes\nTeams: {', '.join(squads)}", "").competitions[0].matches
        ):
            home, away = (lots.sample(squads[team.name], 3) for team in match.players)
            sides = [*((home[one], away[other]) for one, other in ORDER), (" / ".join(home[:2]), " / ".join(away[:2]))]
            scores = ["{}-{}".format(*(3, lots.randrange(3))[:: lots.choice((1, -1))]) for _ in sides]
            card = [f"{first} {score} {second}" for (first, second), score in zip(sides, scores, strict=True)]
            lines += [f"21:00 {match.id}.{number} {text}" for number, text in enumerate(card, 1)]
    return "\n".join(lines[: -len(card)]) + "\n", [text.lower() for text in card]


def main(divisions):
    text, card = season(divisions)
    began = time.process_time()
    assert not replay(text, "league").problems
    print(f"{divisions * 900:,} rubbers: a first replay takes {(time.process_time() - began) * 1000:.0f} ms")
    for is_previewed in (True, False):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "league.txt")
            path.write_text(text, encoding="utf-8")
            actions = Actions(Desk(path, lambda: NOW, is_terminal=True), f"Division {divisions}")
            actions.desk.shows_the_queue = True
            took = median(confirming(actions, line, is_previewed) for line in card)
            print(f"  A rubber, {'after' if is_previewed else 'without'} its preview: {took * 1000:.0f} ms")


if __name__ == "__main__":
    gc.set_threshold(200_000, 2)
    for divisions in map(int, sys.argv[1:] or (4, 40)):
        main(divisions)
