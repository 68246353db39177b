"""A line that is typed twice is refused, asked about, or changes nothing."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from days import presets_for
from desks import AtTheDesk, by_script
from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Question, Saved
from drawsheet.desk.starting.presets import starter
from drawsheet.desk.words.requests import WORDS
from drawsheet.journal.grammar.reading import EXAMPLES
from drawsheet.reports.export import to_dict
from helpers import write

# An open match is {match}, between {a} and {b}. A played one is {done}, between {x} and {y}. Anyone is {p} to {s}.
RESULTS = ["{a} 3-1", "{a} 3-1 {b}", "{a} won", "{a} lost", "{match} 3-1", "t1 3-1", "{a} 15 9", "{heat}"]
OTHERS = """
    {a} drew | {a} no show | {a} retired | {a} v {b} both absent | {p} 3-1 {q} | {p} / {q} 3-1 {r} / {s}
    correct {x} 1-3 | cancel {x} v {y} | cancel {x} | cancel {done} | keep {done} | stat {x}: aces 2
    note {done}: close | pair {p} v {q} | pair {p} / {q} v {r} / {s} | bye {p} | bye {p}, 0, round 3 | round 2
    adjust {p}, -1 | ruling {p}, {q} | start {a} | start {a} v {b} | move {a}, table 2 | move t1, table 2
    draw {p} v {q} | heat {p}, {q} | add Zed | add Yan, Xia, Wes | edit {p}: {p} Berg | replace {p}: {p} Junior
    remove {p} | swap {p}, {q} | withdraw {p} | reinstate {p} | absent {p} | return {p} | repechage {p} | close
    reopen | note tea | plan {a}, 23:00 | postpone {a} | postpone {a} to tomorrow | delay 10 | timetable | next
    next all | go all | restore | top 4 | Consolation: yes | Keep apart: {p}, {q} | Rounds: 4 | Message: Tea
    score round 1: {p} 7 | score {p}: 4, 5 | {p} 7 | {p} round 2 6
    attach {done}: r1.mat | detach {done} | referee {match}: {p} | referee {match}: none
"""
LINES = RESULTS + [each.strip() for row in OTHERS.strip().splitlines() for each in row.split("|")]

# These words mean "one more", so that typing them again is how they are used.
ONE_MORE = {"undo", "go", "pair again"}
# A person is asked about these, but a script that repeats them means to start what it paired, or to pair ahead.
ONE_MORE_IN_A_SCRIPT = {"go all", "next"}
ONLY_LOOK = {"show", "standings", "history", "queue", "sheet", "problems", "wall", "qr", "serve", "serve off", "prizes"}
ONLY_LOOK |= {"save", "help", "quit", "restore no"}
# The other exception is time: after ten minutes a line is taken to be meant again, as the last test shows.


def test_every_word_of_the_file_and_the_desk_is_tried():
    tried = {*LINES, *(line.split()[0] for line in LINES)}
    assert {*EXAMPLES, *WORDS} - tried - ONE_MORE - ONLY_LOOK == set()


def filled(line, competition, lots):
    anyone = lots.sample([player.name for player in competition.roster] * 2, 4)
    words = dict(zip("pqrsabxy", anyone * 2, strict=True), match="M1", done="M1", heat="")
    if ready := [match for match in competition.matches if match.is_playable]:
        match = lots.choice(ready)
        words |= dict(zip(lots.choice(["ab", "ba"]), (side.players[0].name for side in match.sides), strict=False))
        words |= {"match": match.id, "heat": ", ".join(f"{each.name} 1{n}" for n, each in enumerate(match.players))}
    if played := [match for match in competition.matches if match.outcome]:
        match = lots.choice(played)
        words |= dict(zip("xy", (side.players[0].name for side in match.sides), strict=False), done=match.id)
    return line.format(**words)


def agreed(reply):
    """Says yes or takes the first choice, and gives up on a question that is asked again."""
    while isinstance(reply, Question):
        reply = reply.answer("" if reply.is_repeated else "y" if reply.is_yes_no else "1")
    return reply


@pytest.mark.parametrize("preset", presets_for(5, turns=30))
def test_a_line_typed_twice_is_refused_asked_about_or_changes_nothing(preset, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    lots, now = Random(preset), datetime(2026, 3, 13, 18)
    more = ["Stats: aces", *(each for each in ("Tables: 2", "Legs: 2", "Rounds: 3") if lots.random() < 0.5)]
    names = ["Ana", "Bo", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal"][: lots.randint(5, 8)]
    write(starter(preset, now.date(), "", more) + "".join(f"{name}\n" for name in names))
    lines = [*LINES, *RESULTS, *["next", "go all"] * 3]
    lines.remove("close")
    lots.shuffle(lines)
    saved = 0
    for line in ["next", *lines, "close", "reopen"]:
        now, is_person = now + timedelta(minutes=2), lots.random() < 0.5
        actions = Actions(Desk(Path("night.txt"), lambda at=now: at, is_person, is_person), "Main")
        typed = filled(line, actions.competition(), lots)
        if not isinstance(agreed(actions.enter(typed)), Saved):
            continue
        saved, once = saved + 1, actions.desk.event()
        if (is_person or line not in ONE_MORE_IN_A_SCRIPT) and actions.enter(typed).written:
            twice = actions.desk.event()
            assert to_dict(twice, now) | {"problems": []} == to_dict(once, now) | {"problems": []}, typed
    assert saved > 15


FOUR = "Players: Ana, Bo, Cy, Dee\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{FOUR}Bo 3-0 Cy\n", "ana 3-1"),
        (f"Format: round robin\nLegs: 2\n{FOUR}", "ana 3-1 bo"),
        (f"Format: round robin\nLegs: 2\n{FOUR}Ana 1-0 Bo\nAna 1-0 Bo\nCy 1-0 Dee\n", "cancel ana v bo"),
        (f"Format: round robin\n{FOUR}", "ana no show"),
        (f"Format: ladder\n{FOUR}", "bo 3-1 ana"),
        (f"Format: americano\n{FOUR}", "pair ana / bo v cy / dee"),
        (f"Format: americano\n{FOUR}pair Ana / Bo v Cy / Dee\npair Ana / Cy v Bo / Dee\n", "ana 14-10"),
        (f"Format: swiss\n{FOUR}", "adjust ana, -1"),
        (FOUR, "swap ana, bo"),
        (f"Tables: 2\n{FOUR}start M1, table 1\nstart M2, table 2\n", "move t1, table 2"),
        (f"Date: 2026-03-13\n{FOUR}plan M1, 21:00\n", "delay 10"),
        (FOUR, "note tea"),
    ],
)
def test_a_line_that_would_count_twice_is_refused_in_a_script(text, line):
    desk = by_script(text)
    assert "Saved" in desk.type(line)
    assert "entered just before" in desk.type(line)
    assert desk.added == []


def test_a_person_is_asked_and_may_mean_it():
    desk = AtTheDesk(f"{FOUR}Bo 3-0 Cy\n")
    desk.type("ana 3-1")
    assert "Enter it for M3 (Ana v Bo) too?" in desk.type("ana 3-1", "n")
    assert "champion" in desk.type("ana 3-1", "y")
    desk = AtTheDesk(f"Format: americano\n{FOUR}")
    desk.type("next")
    assert "Pair more ahead?" in desk.type("next", "n")


@pytest.mark.parametrize(("now", "line"), [("20:15", "M3 3-1"), ("20:15", "ana 3-1 bo"), ("20:45", "ana 3-1")])
def test_the_same_score_in_the_next_match_needs_no_question(now, line):
    assert "champion" in AtTheDesk(f"{FOUR}Bo 3-0 Cy\n20:15 Ana 3-1 Dee\n", f"2026-03-13 {now}").type(line)
