"""A name that an edit removed, or an alias, is not published."""

from pathlib import Path

import pytest

from helpers import run, write

DAY = "Date: 2026-03-13\nFormat: round robin\n"
PLAN = "Results:\nplan M1, 20:00\n"


def published(text):
    write(text)
    assert run("build", "night.txt").status == 0
    return {path.name: path.read_text(encoding="utf-8") for path in Path("output").iterdir()}


@pytest.mark.parametrize(
    "players",
    [
        "Players: Dee Quorum, Bo, Cy, Eve\n",
        "Players: Dee Quorum / Ana, Bo / Cy\n",
        "[Singles]\nPlayers: Dee Quorum, Bo\n[Doubles]\nPlayers: Ana / Dee Quorum, Bo / Cy\n",
    ],
)
def test_the_pages_and_calendars_are_as_if_the_name_had_never_been_another(players):
    assert "quorum" in str(published(DAY + players + PLAN)).lower()
    edited = published(DAY + players + PLAN + "edit Dee Quorum: Dee Q\n")
    assert "quorum" not in str(edited).lower()
    # Nothing is worked out from the former name, so there is nothing to reverse.
    other = published(DAY + players.replace("Quorum", "Other") + PLAN + "edit Dee Other: Dee Q\n")
    assert [name for name in edited if edited[name] != other[name] and name not in ("stamp.js", "turn.css")] == []


def test_an_alias_is_not_published():
    assert "Quorum" not in str(published("Players:\nDee; alias=Dee Quorum\nBo\n"))


def test_a_cancelled_result_does_not_bring_back_the_name_that_a_pair_had_before_a_substitute():
    lines = "Players: Dee Quorum / Ana, Bo / Cy\nM1 3-1\ncancel M1\nreplace Ana: Zoe\nedit Dee Quorum: Dee\n"
    assert "Quorum" not in str(published(lines))
