"""Whatever is read or typed gives problems, never a traceback."""

import csv
import io
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import ROOT, play, read, run, write
from nonsense import CONTROLS, ENTRIES, RESULTS, SETTINGS, WORDS, check_reading, check_typing, line_from, opening

EXAMPLES = [path.read_bytes() for path in sorted(ROOT.glob("examples/*.txt")) if path.stat().st_size < 2000]
MARKS = st.text('0123456789 -:;,./"“”#[]()?½=%+vM\t\r\n\x1b\x00²٣İß\u202e', max_size=6)


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"Ana\nBo\n"]), st.binary(max_size=200))
def test_any_bytes_are_read(start, data):
    check_reading(start + data)


@given(st.sampled_from(EXAMPLES), st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 9), MARKS), max_size=6))
def test_a_damaged_file_is_read(data, changes):
    for place, length, marks in changes:
        place %= len(data)
        data = data[:place] + marks.encode() + data[place + length :]
    check_reading(data)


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


@pytest.mark.parametrize("seed", range(40))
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


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.lists(st.text(max_size=20) | MARKS, max_size=5))
def test_anything_may_be_typed_at_the_prompt(seed, noise):
    lots = Random(seed)
    keys = [line_from(lots.choice([WORDS, WORDS, RESULTS, ENTRIES, SETTINGS]), lots) for _ in range(20)]
    for each in noise:
        keys[lots.randrange(20)] += each
    check_typing(opening(lots), keys)


def field(count):
    return "".join(f"P{number}\n" for number in range(count))


TOO_MUCH = {
    "a line": (lambda: "Ana\nBo\n" + "1-1 " * 1_000_000, "20,000 characters"),
    "a comment": (lambda: "Ana\nBo\n# " + "x" * 20_000, "20,000 characters"),
    "lines": (lambda: "a\n" * 2_500_000, "200,000 lines"),
    "a name": (lambda: "Ana\nBo\n" + "x" * 19_000, "limit is 80"),
    "players": (lambda: field(5000), "4,096 players"),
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


def refusal_under_a_cap():
    ran = subprocess.run([sys.executable, "-c", CAPPED, "check", "night.txt"], capture_output=True, errors="replace")
    assert (ran.returncode, "Traceback" in ran.stderr) == (1, False), ran.stderr[-2000:]
    return ran.stderr


@pytest.mark.parametrize("what", TOO_MUCH)
def test_a_limit_is_refused_by_name_under_a_cap_on_memory(what):
    make, said = TOO_MUCH[what]
    write(make())
    assert said in refusal_under_a_cap()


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
