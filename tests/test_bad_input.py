"""Whatever is read or typed gives problems, never a traceback."""

import csv
import io
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chess_events import random_event, report_of
from helpers import ROOT, play, read, run, sweep, write
from nonsense import (
    CONTROLS,
    ENTRIES,
    LISTS,
    RESULTS,
    SETTINGS,
    WORDS,
    check_list,
    check_reading,
    check_report,
    check_typing,
    line_from,
    opening,
    workbook_with,
)

EXAMPLES = [path.read_bytes() for path in sorted(ROOT.glob("examples/*.txt")) if path.stat().st_size < 2000]
MARKS = st.text('0123456789 -:;,./"“”#[]()?½=%+vM\t\r\n\x1b\x00²٣İß\u202e', max_size=6)
CHANGES = st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 9), MARKS), max_size=6)


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"Ana\nBo\n"]), st.binary(max_size=200))
def test_any_bytes_are_read(start, data):
    check_reading(start + data)


@given(st.sampled_from(EXAMPLES), CHANGES)
def test_a_damaged_file_is_read(data, changes):
    check_reading(damaged(data, changes))


def next_line(state, lots):
    """Half of the time, one that moves the event on."""
    competition = lots.choice(state["competitions"])
    lines = [each["line"] for each in competition["proposals"] if each["line"] not in (None, "close")]
    for match in (each for each in competition["matches"] if each["state"] in ("ready", "playing")):
        scores = ", ".join(f'"{name}" {lots.choice(["1", "2", "3", "4", "dnf"])}' for name in match["players"])
        lines.append(f"{match['id']} {scores}")
    if lines and lots.random() < 0.5:
        return lots.choice(lines)
    return line_from(lots.choice([ENTRIES, ENTRIES, ENTRIES, RESULTS, SETTINGS]), lots)


@pytest.mark.parametrize("seed", range(sweep(4, 40)))
def test_any_entry_at_any_moment_is_applied_or_changes_nothing(seed):
    lots = Random(seed)
    text = opening(lots)
    state = check_reading(text.encode())
    for _ in range(40):
        line = next_line(state, lots)
        after, number = check_reading(f"{text}{line}\n".encode()), text.count("\n") + 1
        is_refused = any(each["line"] == number and each["severity"] == "error" for each in after["problems"])
        # A setting's error may be about the plan that it makes, and a draw's about the draw as a whole.
        if is_refused and ":" not in line and not line.startswith(("draw", "heat")):
            assert after["competitions"] == state["competitions"], text + line
        else:
            text, state = f"{text}{line}\n", after


@settings(max_examples=sweep(5, 40))
@given(st.integers(0, 10**6), st.lists(st.text(max_size=20) | MARKS, max_size=5))
def test_anything_may_be_typed_at_the_prompt(seed, noise):
    lots = Random(seed)
    keys = [line_from(lots.choice([WORDS, WORDS, RESULTS, ENTRIES, SETTINGS]), lots) for _ in range(20)]
    for each in noise:
        keys[lots.randrange(20)] += each
    check_typing(opening(lots), keys)


def field(count):
    return "".join(f"P{number}\n" for number in range(count))


def lines_of(key, lines, names):
    return "".join(f"{key}: {', '.join(f'P{line}x{each}' for each in range(names))}\n" for line in range(lines))


TOO_MUCH = {
    "a line": (lambda: "Ana\nBo\n" + "1-1 " * 1_000_000, "20,000 characters"),
    "a comment": (lambda: "Ana\nBo\n# " + "x" * 20_000, "20,000 characters"),
    "lines": (lambda: "a\n" * 2_500_000, "200,000 lines"),
    "a name": (lambda: "Ana\nBo\n" + "x" * 19_000, "limit is 80"),
    "players": (lambda: field(5000), "4,096 players"),
    "rounds": (lambda: "Format: swiss\nRounds: 1000000\nAna\nBo\n", "1 to 200"),
    "a round": (lambda: "Format: swiss\nAna\nBo\nM1 1-0\nround 1000000\n", "1 to 200"),
    "rubbers": (lambda: "Rubbers: 1000000\nCrown\nAnchor\n", "1 to 100"),
    "rounds of figures": (lambda: "Format: scores\nRounds: 1000000\nAna\nBo\n", "1 to 200"),
    "lanes": (lambda: "Format: heats\nLanes: 1000000\nAna\nBo\n", "2 to 50"),
    "a squad": (lambda: "Crown\nAnchor\n" + lines_of("Squad Crown", 20, 1000), "10,000 people"),
    "referees": (lambda: "Ana\nBo\n" + lines_of("Referees", 60, 200), "10,000 referees"),
    "a plan": (lambda: "Ana\nBo\nResults:\nplan M1, 9999-12-31 23:59\n", "years 1000 to 2999"),
    "a delay": (lambda: "Ana\nBo\nResults:\nplan M1, 10:00\ndelay 99999999999\n", "9,999 minutes"),
    "a league": (lambda: "Format: league\nLegs: 100\n" + field(400), "50,000 matches"),
    "a format below the list": (lambda: field(1000) + "Format: league", "50,000 matches"),
    "rounds below the list": (lambda: field(600) + "Format: heats\nHeat size: 2\nRounds: 200", "50,000 matches"),
    "heats that hardly thin out": (
        lambda: f"Format: heats\nHeat size: 2\nAdvance: {', '.join(['all'] * 99)}\n{field(4000)}",
        "50,000 matches",
    ),
    "latecomers": (
        lambda: "Format: league\nLegs: 100\nAna\nBo\nM1 1-0\n" + field(200).replace("P", "add P"),
        "50,000 matches",
    ),
}
CAPPED = """
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (250 << 20, 250 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from drawsheet.terminal.commands import main
main()
"""


def refusal_under_a_cap(command="check", *more):
    line = [sys.executable, "-c", CAPPED, command, "night.txt", *more]
    ran = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    assert (ran.returncode, "Traceback" in ran.stderr) == (1, False), ran.stderr[-2000:]
    return ran.stderr


@pytest.mark.parametrize("what", sweep(["a line", "a league"], TOO_MUCH))
def test_a_limit_is_refused_by_name_under_a_cap_on_memory(what):
    make, said = TOO_MUCH[what]
    write(make())
    assert said in refusal_under_a_cap()


def sheet_of(rows):
    return f'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>{rows}</sheetData></worksheet>'


def lying_about_its_size():
    """A part of 300 MB that claims to have 1,000 bytes."""
    packed = io.BytesIO(workbook_with({}))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("xl/more.xml", "w") as part:
            part.writelines([bytes(1 << 20)] * 300)
        archive.getinfo("xl/more.xml").file_size = 1000
    return packed.getvalue()


SHEET, NAME = "xl/worksheets/sheet1.xml", '<c t="inlineStr"><is><t>Ana</t></is></c>'
BOMBS = {
    "a huge part": (lambda: workbook_with({SHEET: " " * (21 << 20)}), "20 MB"),
    "a false size": (lying_about_its_size, "damaged"),
    "a million cells": (lambda: workbook_with({SHEET: sheet_of(f"<row>{'<c/>' * 10**6}</row>")}), "far more cells"),
    "styles": (lambda: workbook_with({"xl/styles.xml": f"<styleSheet>{'<xf/>' * 10**5}</styleSheet>"}), "or styles"),
    "entities": (lambda: workbook_with({SHEET: '<!DOCTYPE a [<!ENTITY a "aaaa">]>' + sheet_of("")}), "damaged"),
    "a far row": (lambda: workbook_with({SHEET: sheet_of(f'<row r="30000">{NAME}</row>')}), "row 30,000"),
    "a row past all": (lambda: workbook_with({SHEET: sheet_of(f'<row r="{10**12}">{NAME}</row>')}), "2,000,000 rows"),
}


@pytest.mark.parametrize("what", sweep(["a huge part", "entities"], BOMBS))
def test_a_workbook_that_unpacks_to_too_much_is_refused_under_a_cap_on_memory(what):
    make, said = BOMBS[what]
    Path("list.xlsx").write_bytes(make())
    assert said in refusal_under_a_cap("new", "--players", "list.xlsx")
    assert not Path("night.txt").exists()


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("Format: americano\nRounds: 200\n" + field(400), "next all", "at most 12 rounds"),
        ("Format: league\nTables: 8\nStarts: 21:00\n" + field(120), "timetable", "at most 5,000 matches"),
        ("Format: swiss\nRules: FIDE\n" + field(2000), "next", "at most 1,500 players"),
    ],
    ids=["rounds ahead", "a timetable", "a FIDE round"],
)
def test_a_job_that_would_take_hours_is_refused_at_the_desk(text, line, said):
    write(text)
    assert (said in refusal_under_a_cap("do", line), read()) == (True, text)


def test_the_longest_match_on_the_last_day_still_has_an_end():
    write("Date: 2999-12-31\nTables: 1\nLength: 9999\nPace: 1440\n" + field(300))
    assert run("queue", "night.txt", now="2999-12-31 20:00").status == 0


def damaged(data, changes):
    for place, length, marks in changes:
        place %= len(data)
        data = data[:place] + marks.encode() + data[place + length :]
    return data


@settings(max_examples=sweep(12, 60))
@given(st.sampled_from(LISTS), CHANGES)
def test_a_damaged_list_is_refused_or_gives_a_sound_file(text, changes):
    check_list(damaged(text.encode(), changes))


@settings(max_examples=sweep(12, 60))
@given(st.integers(0, 5), CHANGES)
def test_a_damaged_chess_report_is_refused_or_gives_a_sound_file(seed, changes):
    check_report(damaged(cached_report(seed), changes))


@cache
def cached_report(seed):
    return report_of(random_event(seed)).encode()


def test_comments_and_blank_lines_do_not_count_against_the_limit():
    assert play("Ana\nBo\n" + " # a comment\n \n" * 200_001 + "M1 3-1").places == {"Ana": 1, "Bo": 2}


def test_a_huge_file_is_refused_without_being_read():
    with write("Ana\nBo\n").open("ab") as file:
        file.truncate(300 << 20)
    assert "5 MB" in refusal_under_a_cap()


def test_many_rulings_on_one_tie_are_no_trouble():
    rulings = "".join(f"ruling P{number}, P{number + 1}\n" for number in range(0, 2400, 2))
    assert play("Format: swiss", field(2400), rulings).places["P2398"] == 1


HOSTILE = ["\x1b[2JAna", "\x1b]0;title\x07Bo", "=1+1", "@SUM(A1)", "\x9b31mCy", "\u202eDee"]


@pytest.mark.parametrize(
    "command", ["show", "queue", "standings", "history", "check", "export", "players", "list", "season"]
)
def test_escapes_stay_text_in_the_terminal_and_formulas_in_csv(command):
    listed = "".join(f"{name}; {name}\n" for name in HOSTILE)
    write(f"Title: {HOSTILE[1]}\nTables: 2\nTable 1: {HOSTILE[0]}\n[{HOSTILE[2]}]\n{listed}Results:\n")
    write(
        read()
        + f"M2 3-1  # {HOSTILE[0]}\nnote {HOSTILE[4]}\n{HOSTILE[5]} beat nobody\n"
        + "close" * (command != "queue")
    )
    ran = run(command, "night.txt")
    assert ran.out
    assert CONTROLS.search(ran.out + ran.err) is None
    if command in ("standings", "players", "season"):
        cells = [cell for row in csv.reader(io.StringIO(run(command, "night.txt", "--csv").out)) for cell in row]
        assert "'=1+1" in cells
        assert [cell for cell in cells if cell.startswith(("=", "@")) or CONTROLS.search(cell)] == []


@pytest.mark.parametrize("start", ["", "Ana\nBo\nResults:\n"], ids=["in a list", "among results"])
def test_a_file_of_junk_is_refused_as_a_whole(start, monkeypatch):
    monkeypatch.setattr("drawsheet.model.limits.BAD_LINES", 50)
    write(start + "".join(f"junk {number}\n" for number in range(4200)))
    ran = run("check", "night.txt")
    assert (ran.status, ran.err.count("error"), "not a results file" in ran.err) == (1, 1, True)
