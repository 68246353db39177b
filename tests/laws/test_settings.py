"""A setting gives the same event wherever it stands before it matters, and one that is ignored changes nothing."""

import re

import pytest

from days import Day, days_for, exported, settings_by_title, settings_of_phases, without_problems
from drawsheet.formats import FORMATS

IGNORED = re.compile("changes nothing|has no meaning|is aimed at a phase that")
ONLY_FOR_THE_END = ("Fee", "Prizes", "Tiebreaks", "Least matches", "Promote")


def title_of(line):
    return line.partition(":")[0]


def event_of(lines):
    return without_problems(exported(lines))


def last_moment(day, title, moments):
    """Of the moments, each a number of lines and a state, the latest at which the setting has not yet mattered."""
    users = [number for number, name in enumerate(day.formats, 1) if FORMATS[name].option(title)]
    phase = users[0] if users else 1
    early = [day.first_entry]
    for at, state in moments:
        matches = state["competitions"][0]["matches"]
        is_begun = any(each["phase"] == phase and each["state"] in ("ready", "playing", "done") for each in matches)
        is_left = any(each["phase"] == phase and each["state"] == "ready" for each in matches)
        has_drawn = any(each["line"] for each in state["competitions"][0]["proposals"])
        if (phase > 1 and not is_begun and not has_drawn) or (title in ONLY_FOR_THE_END and is_left):
            early.append(at)
        elif is_begun:
            break
    return early[-1]


@pytest.mark.parametrize(("preset", "seed"), days_for(5))
def test_a_setting_may_be_typed_later(preset, seed):
    day = Day(preset, seed)
    moments = [(len(each.lines), each.state) for each in day.steps()]
    for line in day.settings:
        index = len(day.lines[: day.first_entry]) - 1 - day.lines[: day.first_entry][::-1].index(line)
        # A later line of the same kind overrules this one, so their order is part of their meaning.
        if {title_of(line), *{"Pools": ["Pool size"], "Pool size": ["Pools"]}.get(title_of(line), [])} & set(
            map(title_of, day.lines[index + 1 : day.first_entry])
        ):
            continue
        for at in {day.first_entry, last_moment(day, title_of(line), moments)}:
            moved = [*day.lines[:index], *day.lines[index + 1 : at], line, *day.lines[at:]]
            for end in {at, len(moved)}:
                assert event_of(moved[:end]) == event_of(day.lines[:end]), "\n".join(moved[:end])


FOUR = "Players: Ana, Bo, Cy, Dee"
# A note on a match has its phase laid out, but fixes no draw.
NOTED = "note M1: on the stage"
POOLS = ["Format: pools then knockout", "Pools: 1", "Qualify: 4", FOUR, *(f"M{number} 3-1" for number in range(1, 7))]


@pytest.mark.parametrize(
    ("before", "setting", "after"),
    [
        ([FOUR, NOTED], "Third place: yes", []),
        (["Format: round robin", FOUR, NOTED], "Legs: 2", ["M1 3-1"]),
        (["Format: round robin", FOUR, NOTED], "Points: 5, 2, 1", ["M1 3-1"]),
        (["Format: round robin", FOUR, "M1 3-1", "M2 3-0"], "Tiebreaks: scored", []),
        (POOLS, "Third place: yes", ["M7 3-1"]),
    ],
    ids=["a draw", "the matches of a pool", "its points", "a phase that has begun", "a phase that is yet to begin"],
)
def test_a_setting_that_is_typed_later_reaches_what_was_laid_out_without_it(before, setting, after):
    late = exported([*before, setting, *after])
    assert late["problems"] == []
    assert late == exported([setting, *before, *after]) != exported([*before, *after])


@pytest.mark.parametrize(("preset", "seed"), days_for(6))
def test_a_setting_that_is_reported_as_ignored_changes_nothing(preset, seed):
    day = Day(preset, seed)
    moments = [day.first_entry, *(len(each.lines) for each in day.steps() if each.competition["state"] != "closed")]
    own = [line for title in map(title_of, day.lines[: day.first_entry]) for line in settings_by_title().get(title, ())]
    tried = day.lots.sample(settings_of_phases(), 10) + day.lots.sample(own, 4)
    assert sum(is_ignored(line, day.lines, day.lots.choice(moments), day.state) for line in tried)


def test_no_setting_of_a_second_phase_is_reported_as_ignored_and_then_heeded():
    state, at = exported(POOLS), POOLS.index(FOUR)
    assert sum(is_ignored(line, POOLS, at, state) for line in settings_of_phases())


def is_ignored(setting, lines, at, state):
    """Says whether the setting is reported as ignored at that place, and checks that the state is then as before."""
    lines = [*lines[:at], setting, *lines[at:]]
    after = exported(lines)
    is_reported = any(each["line"] == at + 1 and IGNORED.search(each["message"]) for each in after["problems"])
    assert not is_reported or without_problems(after) == without_problems(state), "\n".join(lines)
    return is_reported
