import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from drawsheet.journal.grammar.reading import EXAMPLES
from drawsheet.model.text import fold, quote, tidy
from helpers import load, read, run, sweep, write

PIECES = [
    *EXAMPLES,
    *"""Ana v beat drew won d. M1 3-1 1 ½ ? # " “ , ; : ( ) / 19:00 Title: Length: Players Results [A] - . 1. = no=7
    name walkover aet dnf order table t1 until pool A: against=Bo Pool go quit 李 é \x1b[2J""".split(),
]
NAMES = st.builds(str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(PIECES), min_size=1, max_size=3))


@settings(max_examples=sweep(10, 80))
@given(st.lists(NAMES.map(tidy), min_size=2, max_size=3, unique_by=fold))
@example(["bye", "M1", "Results"])
@example(["Ana", "Ana.", "undo Ana."])
def test_any_name_typed_at_the_prompt_reads_back_as_itself_through_a_whole_event(names):
    Path("night.txt").unlink(missing_ok=True)
    results = ["M1 3-1"] if len(names) == 2 else ["M2 3-1", "M3 3-1"]
    last = f"M{2 * len(names) - 3}"
    keys = [
        *map(quote, names),
        "",
        *results,
        f"note {last}: close",
        f"cancel {last}",
        f"{last} {quote(names[1])} won, w/o",
        "y",
    ]
    ran = run("enter", "night.txt", keys=keys)
    played = load()
    assert (ran.err, played.errors, played.warnings) == ("", {}, [])
    assert (played.players, played["champion"]) == (names, names[1])
    assert "\x1b" not in ran.out


def test_names_are_quoted_only_where_they_would_not_read_back():
    write('Players: Schalke 04, "bye"\n')
    run("do", "night.txt", "M1 3-1")
    assert read().splitlines()[-2:] == ['20:15 draw "Schalke 04" v "bye"', "20:15 M1 Schalke 04 3-1 bye"]


# Each is typed with the names in quotes, and the prompt takes off those that it can.
EVENINGS = {
    "Format: swiss\nTables: 2": """
        absent {0}, until round 2 | return {0} | start {0} v {1} | move {0} v {1}, table 2 | {0} drew {1}
        bye {2}, 0.5, round 2 | adjust {2}, -1 | note {0} v {1}: seen | correct {0} 11-9 11-7 {1} | pair {1} v {0}
        withdraw {2}, after match | reinstate {2} | ruling {2}, {1} | edit {2}: Zed | replace Zed: {2}
    """,
    "Format: heats": "heat {2}, {1}, {0} | {0} 1, {1} 2, {2} dnf | correct M1 order {1}, {0}, {2}",
    "Format: pools": "Pool A: {2}, {0}, {1} | swap {0}, {1} | remove {2} | add {2} | {0} beat {2} 7-? | {1} 1-1 {2}",
    "Format: knockout": "remove {2} | add {2} | {1} v {2}, both absent | cancel {1} v {2} | remove {1} | add {1}",
}


def renamed(value, names):
    if isinstance(value, dict):
        return {key: renamed(each, names) for key, each in value.items() if key != "proposals"}
    return [renamed(each, names) for each in value] if isinstance(value, list) else names.get(value, value)


@cache
def evening(kind, names):
    quoted = [quote(name) for name in names]
    write(f"{kind}\nPlayers:\n" + "\n".join(quoted) + "\n")
    Path(".night.txt.typed").unlink(missing_ok=True)
    lines = [line.format(*quoted) for line in re.split(r" \| |\n +", EVENINGS[kind].strip())]
    ran = run("do", "night.txt", "--", *lines)
    assert (ran.status, load().errors) == (0, {}), ran.err + read()
    return load().state


@pytest.mark.parametrize("kind", EVENINGS)
@settings(max_examples=sweep(2, 12))
@given(st.lists(NAMES.map(tidy), min_size=3, max_size=3, unique_by=fold))
@example(names=["Kings", "Bo", "Start Kings"])
def test_any_name_does_in_any_entry_what_a_plain_one_does(kind, names):
    plain, names = ("Xa", "Xb", "Xc"), tuple(names)
    assert renamed(evening(kind, names), {}) == renamed(evening(kind, plain), dict(zip(plain, names, strict=True)))
