"""Lines that are well formed and mostly out of place, and what must hold whatever is read or typed."""

import io
import json
import re
import zipfile
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path

from drawsheet.club.trf.event import import_report
from drawsheet.club.trf.writing import write_trf
from drawsheet.desk.starting.series import text_after
from drawsheet.engine.replay import replay, replay_bytes
from drawsheet.journal.disk.decoding import decode
from drawsheet.model.problems import Refusal
from drawsheet.reports.export import to_dict
from drawsheet.reports.history import history
from helpers import run

NOW = datetime(2026, 3, 13, 20, 15)
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
NAMES = ["Ana", "Bo", "Cy", "Dee", "Eve", "Fay", "Gus", "Ana / Hal"]
MEMBERS = ["Ivy", "Jon", "Kit", "Lou"]
FORMATS = ["knockout", "double elimination", "pools", "round robin", "swiss", "lives", "heats", "scores"]
WHOLE_EVENTS = ["americano", "mexicano", "king of the court", "melee", "ladder", "boxes", "pools then placement"]
FIELDS = ["", "", "; Oak; 1500", "; category=women", "; category=men, U18; handicap=3", "; home=The Crown; 1700"]
SETTINGS = """
    Format: {f} | Format: {f} then {f} | Format: {f} then {f} then {f} | Qualify: {n} | Qualify: {n} overall
    Qualify: all | Phase 2 qualify: {n} | Seeding: random | Seeding: rating | Keep apart: clubs | Most players: {n}
    Third place: {yes} | Consolation: {yes} | Consolation: first match | Reconciliation: {yes} | Recharge: {yes}
    Pool size: {n} | Pools: {n} | Legs: {n} | Extra qualifiers: {n} | Withdrawn: drop | Points: 3, 1, 0, -1
    Tiebreaks: head-to-head ratio, buchholz cut 1 | Walkover score: 3-0 | Rounds: {n} | Lives: {n} | Switch: 4
    Pairing: rounds | Pairing: continuous | Pairing: every 5 minutes | Ending length: 5 from {n} | Length: {n}
    Heat size: {n} | Heat size: {n}, {n} | Advance: {n} | Advance: all | Advance: {n} overall | Place points: 3, 1
    Rank by: total | Better: low | Tables: {n} | Table {n}: for {p} | Table {n}: room A | Rooms: A | Rest: {n}
    Out of service: {n} | Starts: 20:00 | Fee: 7 | Prizes: 60%, 30% | Consolation prizes: 5 | Date: {day}
    Breaks: 20:20-21:00 | Players from: Main, non-qualifiers | Players from: Main, places 1-{n}
    Format: {whole} | Consolation: all places | Players from: Main, places 1-4, in pairs | Home and away: {yes}
    Slot: {big} | Pace: {big} | Every: {n} weeks | Skip: {day} | Starts: {day} 19:30 | Timer: {big} | Best of: {big}
    Team size: {n} | Total: {big} | Mixed: women, men | Rank by: average | Reach: {big} | Promote: {big}
    Rules: FIDE | Sides: White, Black | Keep apart: {p}, {p} | Length: {big} or more | Language: de
    Tiebreaks: buchholz median, progressive, koya, black games, average rating | Tiebreaks: omw, gw, ogw
    Points: win 3, tiebreak win 2, narrow loss 1 within {n}, retired loss 0, bye {big} | Points: scored 1, played 1
    Stats: PR mean low, 180s total | Stats: none | Prizes for women: 20, 10 | Prizes under 1600: {big}
    Rubbers: {n} | Rubbers: A-X, doubles, B-Y | Team score: games | Squad {p}: {q}, {q} | Least matches: {big}
    Count: best {big} | Count: all but {n} | Missed score: entries + 1 | Missed score: {big} | Handicap: subtract
    Handicap: add each round | Tiebreaks: countback | Tiebreaks: best scores, last round | Lanes: {n} | Lanes: {big}
    Seating: every lane | Seating: new opponents | Seating: by points | Points: win 5, draw 1 | Club points: 6, 4, 2
    Carry over: {yes} | Players from: Main, top {n} of each | Players from: Main, places 2-3 of each
    Players from: Main, best {big} | Players from: Main, the rest | Referees: players | Umpires: {q}, {p}
    Markers: none | Time zone: Pacific/Kiritimati
"""
RESULTS = """
    {m} 3-1 | {m} 0-2 | {p} beat {p} | {p} 1-1 {p} | {m} both absent | {p} beat {p}, walkover
    {p} / {p} 14-10 {p} / {p} | {m} 2-0-1 | {m} ½-½ | {m} 1-0, retired | {m} winner {p} | {m} drawn
    {m}.{n} {q} 3-1 {q} | {m}.{n} {q} / {q} 2-2 {q} / {q} | {m}.{n} {q} beat {p}, walkover | {m}.{big} both absent
    score round {n}: {p} {big}, {p} dnf | score {p}: 4, -, 1:02.5 | score round {big}: {p} none
"""
ENTRIES = """
    correct {m} 1-3 | correct {p} beat {p} | cancel {m} | keep {m} | pair {p} v {p} | bye {p} | bye {p}, 0.5, round {n}
    round {n} | ruling {p}, {p} | adjust {p}, -1 | adjust {p}, +2 | start {m} | start {p} v {p}, table {n}
    move {m}, table {n} | add {p} | add {p}; against={p} | add {p}; pool=B | edit {p}: {p} | replace {p}: {p}
    remove {p} | swap {p}, {p} | withdraw {p} | withdraw {p}, after match | reinstate {p} | repechage {p}
    absent {p} | absent {p}, until round {n} | absent {p}, until 21:00 | return {p} | note {m}: seen | close | reopen
    draw {p} v {p} | draw {p} v bye | Pool A: {p}, {p}, {p} | Pool B: {p}, {p} | heat {p}, {p} | heat {p}, {p}, {p}
    order {p}, {p} | {m} order {p}, {p}, {p} | {p} 1, {p} dnf, {p} 1 | correct {m} {p} dnf, {p} dns | [Plate] | [Main]
    plan {m}, 20:30 | plan {m}, {day} 23:50, table {n} | plan {p} v {p}, {day} | postpone {m} | postpone {m}, {day}
    delay {big} | delay -{big} | round {big} | bye {p}, 1, round {big} | pair {p} v {p}, board {big} | Box {n}: {p}, {p}
    pair {p} / {p} v {p} / {p}, court {n} | stat {m} {p}: PR 4.2, 180s {big} | stat {p}: PR none | edit {p}: {p}{field}
    correct {m}.{n} {q} 0-3 {q} | cancel {m}.{n} | stat {m} {q}: 180s 1 | edit {q}: {q} | edit {q}: {p} | detach {m}
    heat {p}, -, {p} | referee {m}: {p} | umpire {m}: "{q}" | referee {m}: none | attach {m}: r1.mat; {p}=charlot1
"""
WORDS = """
    1 | 2 | 3 | {n} | y | n | next | go | go {n} | go all | queue | undo | restore | use Plate | show | standings
    history | history {p} | history {m} | find {p} | find t{n} | t{n} 3-1 | {p} won | {p} 3-1 | problems | cancel | keep
    draw | next | timetable | next all | pair again | prizes | oops | start | start all | who's next | help score
    {p} lost | {p} lost to {p} 1-3 | {p} retired | {m} draw | {p} drew | b{n} 1-0 | {n} 1-0 | {p} 14 | {m} adjourned
    {p} no show | {m} 1-0 default | dq {p} | drop {p} | {p} bye 1/2 | tables {n} | Groups: {n} | Prizes: 50/30/20
    card {m} | {q} 3-1 {q} | {m}.{n} 3-1 | {p} round {n} {big} | {m} 3.012 3.140 dnf | correct {m} {p} 3.4 | find {q}
"""
LISTS = [
    'Name,Club,Rating,Seed\nAna Berg,Oak,1850,2\n"Holm, Bo",Elm,"1.720",1\nCy,,n/a,\n',
    "Entries 2026\n\nVorname;Name;Verein;DWZ;Kategorie;Hcp\nJörg;Maß;1. FC Au;1.650;U18;3,5\nEva;Li;;;women;\n",
    "Timestamp\tEmail\tPlayer 1\tPlayer 2\tBib\tAlias\n1/2/2026\ta@b.org\tAna\tBo\t7\tAB\n2/2/2026\t\tCy\tDee\t8\t\n",
    "Team,Name,Division\nCrown A,Dave,1\nCrown A,Pete,1\nAnchor,Al,1\n,Jo,\nAnchor,Dave,1\n",
    "Who is in for Friday?\n1. Ana\n2. Bo (paid)\n3. Cy; Oak; 1500; no=4\n4.\nReserves:\n- Dee\n",
]
_CHOICES = {
    "f": FORMATS,
    "whole": WHOLE_EVENTS,
    "n": "1222334",
    "big": ["0", "1", "3", "24", "999", "1440", "9999"],
    "day": ["2026-03-12", "2026-03-13", "2026-03-14", "1000-01-01", "2999-12-31"],
    "p": NAMES,
    "q": MEMBERS,
    "field": FIELDS,
    "m": [f"M{n}" for n in (*range(1, 13), 1, 1, 2, 2, 3)],
    "yes": ["yes", "no"],
}


def line_from(templates, lots):
    template = lots.choice(re.split(r" \| |\n +", templates.strip()))
    return re.sub(r"{(\w+)}", lambda found: lots.choice(_CHOICES[found[1]]), template)


def keys_for(lots, count):
    """Some of them move the event on, so that the others meet it at every stage."""
    onwards = "next | go all | {p} won | {p} won | {p} 14-10 | y"
    return [line_from(lots.choice([onwards, onwards, WORDS, RESULTS, ENTRIES, SETTINGS]), lots) for _ in range(count)]


def opening(lots):
    phases = " then ".join(lots.choices(FORMATS, k=lots.choice((1, 2, 2, 3))))
    kind = lots.choice([f"{phases}\nQualify: 2"] * 7 + WHOLE_EVENTS + ["swiss\nRules: FIDE"])
    settings = [f"Format: {kind}", "Stats: PR mean, 180s best"]
    settings += (line_from(SETTINGS, lots) for _ in range(lots.randrange(5)))
    players = [name + lots.choice(FIELDS) for name in lots.sample(NAMES, lots.randint(2, 7))]
    if lots.random() < 0.25:
        settings.append("Rubbers: 3")
        players += (f"Squad {each.partition(';')[0]}: {', '.join(lots.sample(MEMBERS, 3))}" for each in [*players])
    return "\n".join([*settings, "Players:", *players, "Results:", ""])


def check_reading(data):
    """Any bytes give an event, with each problem on a line of the file. Gives its export."""
    event = replay_bytes(data, "night")
    state = to_dict(event, NOW)
    json.dumps(state, allow_nan=False)
    history(event)
    assert all(1 <= each.line <= len(data) + 1 and each.column >= 1 and each.cause for each in event.problems)
    return state


def check_typing(text, keys):
    """Whatever is typed, the file only grows and the output is only text."""
    for path in Path().glob(".night.txt.*"):
        path.unlink()
    before = text.encode()
    Path("night.txt").write_bytes(before)
    ran = run("enter", "night.txt", keys=keys)
    after = Path("night.txt").read_bytes()
    assert (ran.status, after.startswith(before), CONTROLS.search(ran.out + ran.err)) == (0, True, None)
    check_reading(after)


def check_showing():
    """Whatever the file holds, it can be shown, printed, reported and carried on."""
    for command in ("build", "sheet", "queue", "standings", "show"):
        ran = run(command, "night.txt")
        assert (ran.status in (0, 1), CONTROLS.search(ran.out + ran.err)) == (True, None)
    event = replay_bytes(Path("night.txt").read_bytes(), "night")
    errors = [] if event.errors else replay(text_after(event, NOW.date()), "next").errors
    # "Most players" may have been lowered once they were in.
    assert not errors or any("one too many" in each.cause for each in errors), errors
    with suppress(Refusal):
        check_report(write_trf(event, event.competitions).encode())


def check_report(data):
    """Any bytes are refused, or give a file without errors whose own report reads back to the same results."""
    try:
        text = import_report(decode(data).text).text
    except Refusal:
        return
    event = replay(text, "night")
    assert event.errors == []
    try:
        report = write_trf(event, event.competitions)
    except Refusal:
        return
    again = replay(import_report(report).text, "night")
    assert _games(again) == _games(event)


def _games(event):
    return sorted((each.round, each.pairing, repr(each.outcome)) for each in event.competitions[0].matches)


def check_list(data, name="list.csv"):
    """Any bytes are refused, or give a file without errors that holds as many players as were announced."""
    Path("night.txt").unlink(missing_ok=True)
    Path(name).write_bytes(data)
    ran = run("new", "night.txt", "--players", name)
    assert CONTROLS.search(ran.out + ran.err) is None
    if not (told := re.search(r"^Wrote night.txt with ([0-9,]+) player", ran.out, re.M)):
        assert (ran.status, Path("night.txt").exists(), bool(ran.err)) == (1, False, True)
        return
    event = replay_bytes(Path("night.txt").read_bytes(), "night")
    assert (event.errors, f"{sum(len(each.roster) for each in event.competitions):,}") == ([], told[1])


@cache
def workbook_parts():
    """Of a small sign-up list, with its sheet first."""
    from openpyxl import Workbook

    book, saved = Workbook(), io.BytesIO()
    for row in (["Name", "Club", "Rating", "Entered"], ["Ana", "Oak", 4.125, NOW], ["Bo", None, 3, True]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in sorted(archive.namelist(), key=lambda each: "sheet1" not in each)}


def workbook_with(changed):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, xml in (workbook_parts() | changed).items():
            archive.writestr(name, xml)
    return packed.getvalue()


def check_sheet(xml):
    """Damage to the packed bytes would seldom get past their checksum."""
    check_list(workbook_with({next(iter(workbook_parts())): xml}), "list.xlsx")
