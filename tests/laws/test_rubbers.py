"""A match's score always equals its rubbers or its stated total, through any corrections and in any format."""

from random import Random

import pytest

from days import errors_of, exported
from helpers import share_of, sweep

TEAMS = ["Crown", "Anchor", "Plough", "Lion"]
FORMATS = ["round robin", "knockout", "double elimination", "swiss\nRounds: 3", "pools then knockout\nQualify: 2"]
RUBBERS = 3


def any_line(match, lots):
    """Gives a line about the match, with the key and the value that it would set in our own record of the match."""
    number, (first, second) = lots.randint(1, RUBBERS), match["players"]
    word, kind = lots.choice(["", "", "correct "]), lots.random()
    if kind < 0.04:
        return f"cancel {match['id']}", "all", None
    if kind < 0.14:
        return f"cancel {match['id']}.{number}", number, None
    own, other = lots.choice([(2, 0), (2, 1), (0, 2), (1, 2), (1, 1)])
    if kind < 0.22:
        return f"{word}{match['id']} {second} {other}-{own} {first}", "total", [own, other]
    sides = [f"{first}er {own}-{other} {second}er", f"{second}er {other}-{own} {first}er"]
    return f"{word}{match['id']}.{number} {lots.choice(sides)}", number, [own, other]


def expected_score(record, team_score):
    if "total" in record:
        return record["total"]
    worth = [
        each if team_score == "games" else [(1 + (a > b) - (a < b)) / 2 for a, b in (each, each[::-1])]
        for each in record.values()
    ]
    return [sum(each[seat] for each in worth) for seat in (0, 1)] if worth else None


@pytest.mark.parametrize("seed", range(sweep(1, 4)))
@pytest.mark.parametrize("format_", share_of(FORMATS, 1, 3), ids=lambda text: text.partition("\n")[0])
def test_a_score_equals_its_rubbers_or_its_total(format_, seed):
    lots = Random(f"{format_} {seed}")
    team_score, records, taken = lots.choice(["rubbers", "games"]), {}, 0
    lines = [f"Format: {format_}", f"Rubbers: {RUBBERS}", f"Team score: {team_score}", f"Teams: {', '.join(TEAMS)}"]
    lines += [f"Squad {team}: {team}er" for team in TEAMS]
    for _ in range(70):
        competition = exported(lines)["competitions"][0]
        if due := [each["line"] for each in competition["proposals"] if each["line"].startswith("pair")]:
            lines += due
            continue
        match = lots.choice([each for each in competition["matches"] if each["state"] in ("ready", "playing", "done")])
        line, key, value = any_line(match, lots)
        if errors_of(state := exported([*lines, line])):
            assert state["competitions"] == [competition], "\n".join([*lines, line])
            continue
        lines, taken, record = [*lines, line], taken + 1, records.setdefault(match["id"], {})
        if key == "all":
            record.clear()
        elif value:
            record[key] = value
        else:
            del record[key]
        for each in state["competitions"][0]["matches"]:
            own = records.get(each["id"], {})
            assert each["scores"] == expected_score(own, team_score), "\n".join(lines)
            assert {rubber["number"] for rubber in each["rubbers"]} == own.keys() - {"total"}
            assert each["state"] in ("playing", "done") if own else each["state"] != "done", "\n".join(lines)
            if each["state"] == "done" and each["scores"][0] != each["scores"][1]:
                assert each["winner"] == each["players"][each["scores"][1] > each["scores"][0]], "\n".join(lines)
    assert taken > 8
