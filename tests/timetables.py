"""Events that are played to a plan."""

from datetime import datetime

from drawsheet.director.timetable import timetable
from drawsheet.engine.replay import replay
from drawsheet.journal.writing import write_entry

MORNING = datetime(2026, 9, 5, 9, 0)
CLUBS = "Ashby Rovers, Brook Lions, Castle Colts, Dale United, Elm Park Juniors, Fen Tigers, Glen Athletic, Holt Town"
PUBS = ["Anchor", "Bell", "Crown", "Dog and Duck", "Eagle", "Fox", "George"]


def planned(text):
    event = replay(text, "day")
    plans = (write_entry(plan, each.roster, event.floor.word) for each, plan in timetable(event, MORNING))
    return text + "".join(f"{line}\n" for line in plans)


def festival(pitches=2):
    return planned(
        "Title: Under 9 Festival\nDate: 2026-09-05\nFormat: pools then placement\nPools: 2\nQualify: 1\n"
        f"Pitches: {pitches}\nStarts: 10:00\nSlot: 15\nTeams: {CLUBS}, Ivy Wanderers, St Jude's\nResults:\n"
    )


def league():
    teams = [(f"{pub} {side}", pub) for pub in PUBS[:3] for side in "AB"] + [(pub, pub) for pub in PUBS[3:]]
    return planned(
        "Title: Monday Darts\nFormat: league\nHome and away: yes\nStarts: 2026-09-07 19:30\nEvery: week\nTeams:\n"
        + "".join(f"{name}; home=The {pub}\n" for name, pub in teams)
        + "Results:\n"
    )
