"""How long heats take to seat.

Run: python tests/benchmarks/seating.py

Each figure is the CPU time of the proposals, with their lines written out.
"""

import time
from datetime import datetime
from random import Random

from drawsheet.director import proposals
from drawsheet.engine.replay import replay

NOW = datetime(2026, 3, 13, 20, 0)


def start(players, settings):
    return f"Format: heats\n{settings}\nPlayers: {', '.join(f'P{number}' for number in range(players))}\nResults:\n"


def seated(text):
    event = replay(text, "night")
    began = time.process_time()
    proposed = proposals.all_rounds(event, event.competitions[0], NOW)
    assert proposed
    return time.process_time() - began, proposed


def slowest_round_by_points(players, rounds):
    text = start(players, f"Seating: by points\nRounds: {rounds}\nPoints: win 5, draw 1\nTiebreaks: omw")
    lots, times, number = Random(0), [], 0
    for _ in range(rounds):
        seconds, proposed = seated(text)
        times.append(seconds)
        text += "".join(f"{each.line}\n" for each in proposed)
        for each in proposed:
            number += 1
            text += f"M{number} {'drawn' if lots.random() < 0.2 else f'winner {lots.choice(each.sides).name}'}\n"
    return max(times)


if __name__ == "__main__":
    sizes = [(racers, lanes) for racers in range(4, 61) for lanes in range(3, 7)]
    plans = {size: seated(start(size[0], f"Lanes: {size[1]}\nSeating: every lane"))[0] for size in sizes}
    racers, lanes = max(plans, key=plans.get)
    print(f"Every lane, slowest of {len(plans)} sizes ({racers} on {lanes} lanes): {plans[racers, lanes]:.2f} s")
    for players, rounds in ((16, 5), (20, 4), (28, 6), (280, 6)):
        seconds = seated(start(players, f"Seating: new opponents\nRounds: {rounds}"))[0]
        print(f"New opponents, {players} players over {rounds} rounds: {seconds:.2f} s")
    for players in (16, 32, 200, 2000):
        print(f"By points, {players} players, slowest of 6 rounds: {slowest_round_by_points(players, 6):.2f} s")
