from random import Random

import pytest

from helpers import attempt, play, sweep


def random_line(played, lots):
    done = [match for match in played["matches"] if match["state"] == "done"]
    ready = [match for match in played["matches"] if match["state"] == "ready"]
    result = lots.choice(
        [f"{lots.randint(5, 999)}-{lots.randint(0, 4)}", f"0-{lots.randint(1, 999)}"] * 6 + ["both absent"]
    )
    if done and lots.random() < 0.4:
        match = lots.choice(done)["id"]
        return lots.choice(
            [f"correct {match} {result}", f"correct {match} {result}", f"cancel {match}", f"keep {match}"]
        )
    return f"{lots.choice(ready)['id']} {result}"


def scores(played):
    return {m["id"]: (m["players"], m["scores"]) for m in played["matches"] if m["state"] == "done"}


@pytest.mark.parametrize("count", sweep([2, 3, 6, 13], [*range(2, 18), 31, 33]))
def test_a_night_of_slips_ends_with_everyone_placed_and_no_score_changing_hands(count):
    lots = Random(count)
    text = f"Third place: {lots.choice(['yes', 'no'])}\n" + "".join(f"P{n}\n" for n in range(count)) + "Results:"
    played = play(text)
    while played.ready:
        line = random_line(played, lots)
        after = attempt(text, line)
        assert play(text, line, f"undo {line}").state == played.state
        if after.errors:
            assert after.state == played.state
            continue
        touched = next(word for word in line.split() if word.startswith("M"))
        assert scores(played) | {touched: None} == scores(after) | {touched: None}
        waiting = [
            name for m in after["matches"] if m["state"] in ("ready", "waiting") for name in m["players"] if name
        ]
        assert len(waiting) == len(set(waiting))
        assert all(after.statuses[name] != "eliminated" for name in waiting)
        text, played = f"{text}\n{line}", after
    places = list(played.places.values())
    assert places == [1 + sum(other < place for other in places) for place in places]
    assert len(places) == count
