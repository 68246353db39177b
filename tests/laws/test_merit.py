"""Laws of merit: the best finish first, and doing better never hurts."""

from itertools import chain, pairwise

import pytest

from days import Day, days_for, errors_of, exported


@pytest.mark.parametrize(("preset", "seed"), days_for(2))
def test_if_the_favourite_always_wins_the_top_two_seeds_come_first_and_nothing_is_an_upset(preset, seed):
    # Points that pay for losing, and tie-breaks that do not look at results, are the organiser's own choice.
    day = Day(preset, seed, is_calm=True, leaving_out=("Seeding", "Points", "Tiebreaks")).played()
    matches, places = day.competition["matches"], {row["name"]: row["rank"] for row in day.competition["standings"]}
    assert day.competition["state"] == "closed", day
    assert [match["id"] for match in matches if match["upset"]] == [], day
    if any(side[1:] for match in matches for side in match["sides"]):
        # Where partners change, the best player may be given the worst.
        return
    first, second = day.people[:2]
    is_by_lot = "Seeding: random" in day.lines
    if is_by_lot and any(match["state"] == "done" and first not in match["players"] for match in matches):
        # A draw by lot has no top seeds, and an easier road may bring more points or a better tie-break.
        assert next(row for row in day.competition["standings"] if row["name"] == first)["lost"] == 0, day
    elif {"swiss", "lives"} & set(day.formats):
        # These pair by results, so the two may meet early, or never: only what the first seed lost is sure.
        assert next(row for row in day.competition["standings"] if row["name"] == first)["lost"] == 0, day
    else:
        assert places[first] == 1, day
        # Parallel pools or heats with nothing after them share their places.
        assert places[second] <= 2, day


def rows_of(name, phase, state):
    tables = (table for table in state["competitions"][0]["tables"] if table["phase"] == phase)
    return [row for table in tables if table["name"] != "consolation" for row in table["rows"] if row["name"] == name]


def place_of(name, state):
    return next(row["rank"] for row in state["competitions"][0]["standings"] if row["name"] == name)


@pytest.mark.parametrize(("preset", "seed"), days_for(3))
def test_a_better_result_never_lowers_points_or_place(preset, seed):
    day, compared = Day(preset, seed), 0
    for _ in chain([day], day.first_steps()):
        if empty := day.empty_rounds():
            name = day.lots.choice([*empty])
            lines = day.figures(name, empty[name][:1] * 3, (-9, 2, 9))
            # The table is that of the last phase so far, even if this figure ends it.
            phase = day.competition["tables"][-1]["phase"]
            ranks = [rows_of(name, phase, exported([*day.lines, line]))[0]["rank"] for line in lines]
            assert ranks == sorted(ranks, reverse=True), (day, lines)
            compared += 1
        if not (ready := day.matches("ready", "playing")):
            continue
        match = day.lots.choice(ready)
        side, *others = day.lots.sample(match["players"], len(match["players"]))
        name = side.split(" / ")[0]
        worst_first = [day.result(match, [*others, side]), day.result(match, [side, *others])]
        if "-" in worst_first[0]:
            worst_first = [f"{match['id']} {side} {score} {others[0]}" for score in ("0-3", "2-3", "2-2", "3-2", "3-0")]
        states = [state for line in worst_first if not errors_of(state := exported([*day.lines, line]))]
        for worse, better in pairwise(states):
            compared += 1
            rows = [*zip(rows_of(name, match["phase"], worse), rows_of(name, match["phase"], better), strict=True)]
            assert all(was.get("points", 0) <= now.get("points", 0) for was, now in rows), (day, worst_first)
            if any(was.get("points", 0) == now.get("points", 1) for was, now in rows):
                # On equal points, tie-breaks that depend on opponents may go either way.
                continue
            # A partner shares the better result, and with fewer matches may gain more from it.
            partners = len(side.split(" / ")) - 1
            assert all(was["rank"] + partners >= now["rank"] for was, now in rows), (day, worst_first)
            # Someone who reaches a new phase holds its worst place, which says nothing of this result.
            if len(day.formats) == match["phase"]:
                assert place_of(name, worse) + partners >= place_of(name, better), (day, worst_first)
    assert compared, day
