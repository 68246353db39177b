"""Two competitions on shared tables, with everything that a day can throw at them."""

from datetime import timedelta
from fractions import Fraction
from random import Random

import pytest

from drawsheet.director.forecast import estimated_end
from drawsheet.engine.replay import replay
from drawsheet.pages.render import render
from drawsheet.reports.export import to_dict
from drawsheet.reports.history import history
from helpers import Played, sweep
from playing import LATER, result

SINGLES = [
    "knockout\nThird place: yes",
    "knockout\nConsolation: first match",
    "double elimination",
    "pools then knockout\nWithdrawn: drop",
    "pools then knockout\nSeeding: random",
    "round robin",
    "swiss then knockout\nQualify: 4",
    "lives then knockout\nSwitch: 4",
    "lives\nPairing: rounds",
    "heats then knockout\nHeat size: 6\nAdvance: 2\nQualify: 2 overall",
]
FEE = 7


def states(text):
    event = to_dict(replay(text, "day"), LATER)
    return [Played(event, number) for number in (0, 1)]


def upset(played, lots, serial):
    """Any entry of the day, about anyone. Many will be refused."""
    one, other = (f'"{name}"' for name in lots.choices(played.players, k=2))
    match, table = lots.choice(played["matches"] or [{"id": "M1"}])["id"], lots.randint(1, 4)
    return lots.choice([
        f"add New{serial}", f"edit {one}: Ed{serial}", f"replace {one}: Sub{serial}", f"remove {one}",
        f"swap {one}, {other}", f"withdraw {one}", f"withdraw {one}, after match", f"reinstate {one}", f"absent {one}",
        f"absent {one}, until round 3", f"return {one}", f"repechage {one}", f"{match} both absent", f"cancel {match}",
        f"correct {match} 0-9", f"move {match}, table {table}", f"Out of service: {table}", "Out of service: none",
        "close", "Best of: 5",
    ])  # fmt: skip


def next_step(played, kinds, lots):
    proposed = [each["line"] for each in played["proposals"] if each["line"] not in (None, "close")]
    playing = [match for match in played["matches"] if match["state"] == "playing"]
    if played["state"] == "closed":
        return ["reopen"]
    if proposed and not (playing and lots.random() < 0.3):
        return (
            proposed[:1]
            if proposed[0].startswith("repechage")
            else [each for each in proposed if "repechage" not in each]
        )
    if playing:
        match = lots.choice(playing)
        return [f"{match['id']} {result(match, lots, kinds[match['phase'] - 1])}"]
    level = [f'"{name}"' for name, status in played.statuses.items() if status == "undecided"]
    return ["ruling " + ", ".join(level)] if level else []


def check(both, text):
    tables = [
        match["table"] for each in both for match in each["matches"] if match["state"] == "playing" and match["table"]
    ]
    starts = [proposal for each in both for proposal in each["proposals"] if proposal["table"]]
    tables += [proposal["table"] for proposal in starts]
    assert len(tables) == len(set(tables)), text
    called = [person for proposal in starts for name in proposal["players"] for person in name.split(" / ")]
    playing = {
        p
        for each in both
        for m in each["matches"]
        if m["state"] == "playing"
        for name in m["players"]
        for p in name.split(" / ")
    }
    assert (len(called), playing & set(called)) == (len(set(called)), set()), text


def play_day(singles, seed):
    lots = Random(f"{singles}{seed}")
    text = f"Date: 2026-03-13\nTables: 4\nFee: {FEE}\nPrizes: 50%, 30%, 20%\n[Singles]\nFormat: {singles}\n"
    text += "Players: " + ", ".join(f"P{number}" for number in range(1, lots.randint(7, 11))) + "\n"
    text += "[Doubles]\nFormat: round robin\nPlayers: P1 / P2, P3 / Q1, P4 / P5, Q2 / Q3\n"
    kinds = [singles.partition("\n")[0].split(" then "), ["round robin"]]
    both, upsets = states(text), 25
    for serial in range(600):
        steps = [(number, lines) for number in (0, 1) if (lines := next_step(both[number], kinds[number], lots))]
        number, lines = lots.choice(steps) if steps else (0, [])
        may_be_refused = True
        if upsets and lots.random() < 0.4:
            number, upsets = lots.randrange(2), upsets - 1
            lines = [upset(both[number], lots, serial)]
        elif not lines:
            away = [(each, name) for each in replay(text, "day").competitions for name in each.attendance.absent]
            if not away:
                break
            number, lines = away[0][0].name == "Doubles", [f'return "{away[0][1].name}"']
        else:
            may_be_refused = False
        longer = f"{text}[{both[number]['name']}]\n" + "\n".join(lines) + "\n"
        after = states(longer)
        if after[0].errors:
            assert may_be_refused, (longer, after[0].errors)
            assert [each.state for each in after] == [each.state for each in both], longer
            continue
        text, both = longer, after
        check(both, text)
        if serial % 16 == 8:
            event = replay(text, "day")
            assert len(history(event)) >= len(event.history)
            assert "Singles" in render(event, LATER).files["index.html"]
        if serial == 12:
            ends = estimated_end(lambda text=text: replay(text, "day"), LATER)
            is_on = any(each["state"] != "closed" and not each["champion"] for each in both)
            assert LATER < ends < LATER + timedelta(1) if is_on else ends is None, text
    for played in both:
        assert "close" in [proposal["line"] for proposal in played["proposals"]], text
        fund, paid = FEE * len(played.players), sum(Fraction(str(row["prize"] or 0)) for row in played["standings"])
        assert paid == fund or (sum(row["prize"] is not None for row in played["standings"]) < 3 and paid < fund), text


@pytest.mark.parametrize("singles", sweep(SINGLES[3:4], SINGLES), ids=lambda plan: plan.replace("\n", "; "))
def test_the_day_can_always_be_finished(singles):
    for seed in range(sweep(1, 3)):
        play_day(singles, seed)
