"""Every format and chain, played to its end through its own proposals, with slips on the way."""

from collections import Counter
from random import Random

import pytest

from helpers import sweep
from playing import field, kinds_of, next_lines, result, state_of

PLANS = [
    "Format: knockout\nSeeding: random\nThird place: yes",
    "Format: knockout\nConsolation: yes\nKeep apart: clubs",
    "Format: knockout\nConsolation: first match",
    "Format: knockout\nConsolation: yes\nReconciliation: yes",
    "Format: double elimination",
    "Format: round robin\nLegs: 2\nMost: 9",
    "Format: swiss",
    "Format: swiss then knockout\nQualify: 4\nSeeding: random",
    "Format: lives\nLives: 3\nPairing: rounds",
    "Format: lives then knockout\nSwitch: 8\nSeeding: random",
    "Format: lives then round robin\nQualify: 3",
    "Format: heats\nHeat size: 6\nAdvance: 2\nBetter: low",
    "Format: heats\nHeat size: 5\nAdvance: all\nRounds: 3\nPlace points: 10, 6, 3\nSeeding: random",
    "Format: heats then double elimination\nHeat size: 8\nQualify: 4 overall",
    "Format: pools then knockout",
    "Format: pools then knockout\nPool size: 5\nExtra qualifiers: 2\nKeep apart: clubs",
    "Format: pools then pools then knockout\nPhase 1 qualify: 3\nPhase 2 qualify: 1",
    "Format: knockout then swiss\nQualify: 3",
]
COUNTS = range(2, 66)


def slip(text, played, lots):
    done = [match for match in played["matches"] if match["state"] == "done"]
    if not done:
        return "note nothing yet"
    match = lots.choice(done[-12:] if lots.random() < 0.6 else done)
    again = f"correct {match['id']} {result(match, lots, kinds_of(text)[match['phase'] - 1])}"
    return lots.choice([again, again, again, f"cancel {match['id']}", f"keep {match['id']}"])


def check_who_plays(played, text):
    kinds = kinds_of(text)
    ready = [match for match in played["matches"] if match["state"] == "ready"]
    names = [name for match in ready for name in match["players"]]
    at_once = Counter(
        name for m in ready if kinds[m["phase"] - 1] not in ("pools", "round robin") for name in m["players"]
    )
    assert max(at_once.values(), default=1) == 1, text
    proposed = [name for proposal in played["proposals"] for name in proposal["players"]]
    assert len(proposed) == len(set(proposed)), text
    # A correction in lives can leave someone paired who is now out; a warning then says what to cancel.
    out = {name for name in names + proposed if played.statuses[name] == "eliminated"}
    assert all(any(f"{name} has no lives" in each for each in played.warnings) for name in out), text


def play_with_slips(plan, count):
    lots = Random(f"{plan}{count}")
    settings, _, most = plan.partition("\nMost: ")
    count = min(count, int(most or count))
    text = f"Date: 2026-03-13\n{settings}\n{field(count, clubs=4)}Results:\n"
    played, slips = state_of(text), 12
    while lines := next_lines(text, played, lots, share=lots.choice([0.5, 1])):
        text += "\n".join(lines) + "\n"
        played = state_of(text)
        assert played.errors == {}, text
        if slips and lots.random() < 0.5:
            line, slips = slip(text, played, lots), slips - 1
            after = state_of(f"{text}{line}\n")
            if after.errors or lots.random() < 0.2:
                assert not after.errors or after.state == played.state, text + line
                text += f"{line}\nundo {line}\n"
                assert state_of(text).state == played.state, text
            else:
                text, played = f"{text}{line}\n", after
        check_who_plays(played, text)
    assert set(played.statuses.values()) <= {"winner", "eliminated"}, text
    places = list(played.places.values())
    assert len(places) == count
    assert places == [1 + sum(other < place for other in places) for place in places], text
    assert (played["champion"] is None) == (places.count(1) > 1), text


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan[8:].replace("\n", "; "))
def test_it_ends_with_everyone_placed(plan):
    # In full, every plan has the smallest and the largest fields, and between them the plans cover every size.
    for count in sweep([2, 6], sorted({2, 3, 4, 5, 9, 65, *COUNTS[PLANS.index(plan) :: len(PLANS)]})):
        play_with_slips(plan, count)
