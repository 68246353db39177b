"""Playing a social through its own proposals, and counting who met whom."""

from collections import Counter
from itertools import combinations, product
from random import Random

from drawsheet.director.proposals import lines_of, proposals
from drawsheet.engine.replay import replay
from playing import LATER, field

# Players, courts and rounds.
SEVEN_NIGHTS = [(8, 2, 7), (12, 3, 8), (12, 3, 10), (13, 3, 10), (14, 3, 10), (16, 4, 10), (22, 5, 10)]


def phase_of(text):
    event = replay(text, "night")
    assert event.errors == [], text
    return event.competitions[0].playing


def next_round(text, is_asked=False):
    event = replay(text, "night")
    return "".join(f"{line}\n" for line in lines_of(proposals(event, event.competitions[0], LATER, is_asked)))


def results(text, lots, share=1.0):
    coming = [match for match in phase_of(text).matches if not match.outcome]
    scores = {match.id: lots.randint(0, 24) for match in coming if lots.random() < share}
    return "".join(f"{match} {score}-{24 - score}\n" for match, score in scores.items())


def night(players, courts, rounds, kind="americano", more="", seed=0):
    text, lots = f"Format: {kind}\nCourts: {courts}\n{more}{field(players)}Results:\n", Random(seed)
    for _ in range(rounds):
        text += next_round(text)
        text += results(text, lots)
    return phase_of(text)


def partners(phase):
    sides = (side for match in phase.matches for side in match.sides)
    return Counter(frozenset(pair) for side in sides for pair in combinations(side.players, 2))


def opponents(phase):
    pairs = (product(*(side.players for side in match.sides)) for match in phase.matches)
    return Counter(frozenset(pair) for each in pairs for pair in each)


def repeats(meetings):
    return sum(meetings.values()) - len(meetings)
