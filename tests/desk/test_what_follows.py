"""After a result, the desk tells its players what is next for them, in the order in which they finished."""

import pytest

from helpers import type_at_prompt, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        (FOUR, "Dee 3-1 Ana", ["Dee meets the winner of M2 in M3 (final).", "Ana is out, in 3rd place."]),
        (
            f"Format: double elimination\n{FOUR}",
            "Dee 3-1 Ana",
            ["Dee meets the winner of M2 in M3 (winners final).", "Ana meets the loser of M2 in M4 (losers round 1)."],
        ),
        (
            f"Format: league\n{FOUR}Ana 9-0 Bo\n",
            "Cy 3-2 Ana",
            ["Cy meets Bo in M2 (round 1).", "Ana meets Dee in M1 (round 1)."],
        ),
    ],
)
def test_the_winner_is_told_first(text, line, told):
    write(text)
    assert "\n".join(told) in type_at_prompt(line).out
