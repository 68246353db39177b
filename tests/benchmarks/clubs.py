"""How good and how quick the timetable and a social's pairing are: python tests/benchmarks/clubs.py"""

import sys
from datetime import datetime
from math import ceil
from pathlib import Path
from random import Random
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

from drawsheet.director.proposals import proposals
from drawsheet.director.timetable import timetable
from drawsheet.engine.applying.plans import feeders
from drawsheet.engine.replay import replay
from playing import LATER, field
from socials import SEVEN_NIGHTS, next_round, night, opponents, partners, repeats, results


def fewest_slots(competition, tables):
    """Each phase waits for the one before, and its last rounds cannot fill the tables."""
    slots = 0
    for phase in competition.phases:
        matches = [match for match in phase.matches if match.is_to_come]
        after = dict.fromkeys(matches, 0)
        for match in reversed(matches):
            for earlier in feeders(match):
                after[earlier] = max(after[earlier], after[match] + 1)
        slots += max(tail + ceil(sum(each >= tail for each in after.values()) / tables) for tail in {*after.values()})
    return slots


def plan(settings):
    event = replay(f"Date: 2026-09-05\nTables: 16\nStarts: 9:00\nSlot: 10\n{settings}\n{field(128)}", "day")
    began = process_time()
    plans = timetable(event, datetime(2026, 9, 5, 8))
    took, starts = process_time() - began, [datetime.combine(each.day, each.time) for _, each in plans]
    slots = 1 + (max(starts) - min(starts)).total_seconds() // 600
    least = fewest_slots(event.competitions[0], 16)
    print(f"{settings!r}: {len(plans)} matches in {slots:.0f} slots (at least {least}), {took:.2f} s")


def slowest_round(kind, players=40, rounds=20):
    text, lots, times = f"Format: {kind}\nCourts: {players // 4}\n{field(players)}Results:\n", Random(1), []
    for _ in range(rounds):
        event, began = replay(text, "night"), process_time()
        proposals(event, event.competitions[0], LATER)
        times.append(process_time() - began)
        text += next_round(text)
        text += results(text, lots)
    print(f"{kind}, {players} players: the slowest of {rounds} rounds took {1000 * max(times):.0f} ms")


if __name__ == "__main__":
    for each in ("pools then knockout", "pools then placement", "double elimination", "knockout"):
        plan(f"Format: {each}")
    for each in ("americano", "mexicano", "king of the court"):
        slowest_round(each)
    nights = [night(*each) for each in SEVEN_NIGHTS]
    again = [repeats(opponents(each)) for each in nights]
    print(f"Opponents again: {again}, {sum(again)} in all. Partners: {sum(repeats(partners(n)) for n in nights)}")
