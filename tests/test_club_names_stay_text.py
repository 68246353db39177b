"""Whatever is typed as a member, a referee, a team or a club stays text, and its private details stay off the pages."""

from pathlib import Path

import pytest

from helpers import run, write

EVENT = """
    Date: 2026-03-13
    Tables: 2
    Club points: 3, 1
    Stats: 180s total
    [League]
    Format: round robin
    Rubbers: A-X, doubles, B-Y
    Umpires: "Ann {0}"
    Teams: "Crown {0}", Anchor, Plough
    Squad "Crown {0}": "Dave {0}", Pete
    Squad Anchor: Al, Jo
    Results:
    plan M3, 2026-03-27 20:00
    umpire M3: "Bob {0}"
    start M2
    umpire M2: "Ann {0}"
    M2.1 "Dave {0}" 3-1 Al
    stat M2 "Dave {0}": 180s 2
    edit Al: "Alan {0}"
    [Quiz]
    Format: scores
    Players:
    "Owls {0}"; "Red {0}"
    Foxes; Blue
    score round 1: "Owls {0}" 7, Foxes 5
    [Race]
    Format: heats
    Lanes: 3
    Players: "Cy {0}", Dee
"""


@pytest.mark.parametrize(("typed", "kinds"), [("<script>x=1", "*.html"), ("me@example.org", "*")])
def test_markup_and_addresses_reach_no_page(typed, kinds):
    write(EVENT.format(typed))
    assert [run(command, "night.txt").status for command in ("build", "sheet")] == [0, 0]
    written = "".join(path.read_text(encoding="utf-8") for path in Path("output").glob(kinds) if path.is_file())
    assert [name for name in ("Ann", "Bob", "Crown", "Dave", "Alan", "Owls", "Red", "Cy") if name not in written] == []
    assert typed not in written
