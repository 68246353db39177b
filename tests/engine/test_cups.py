from collections import Counter
from itertools import combinations
from random import Random

import pytest

from desks import AtTheDesk, by_script
from drawsheet.engine.replay import replay
from drawsheet.pages.paper.sheet import render_sheet
from drawsheet.pages.render import render
from drawsheet.reports.export import to_dict
from helpers import read, sweep, text_of
from timetables import MORNING
from walls import notices, wall_of

POOLS = "[Groups]\nFormat: pools\nPool A: Ana, Bo, Cy, Dee\nPool B: Eve, Fay, Gus, Hal"
A = "Ana 1-0 Bo\nAna 1-0 Cy\nAna 1-0 Dee\nBo 1-0 Cy\nBo 1-0 Dee\nCy 1-0 Dee"
B = "Eve 1-0 Fay\nEve 1-0 Gus\nEve 1-0 Hal\nFay 1-0 Gus\nFay 1-0 Hal\nGus 1-0 Hal"
LEVEL = A.replace("Bo 1-0 Cy", "Bo 1-1 Cy")
SIXTEEN = "Ash Bay Box Elm Fig Fir Gum Ivy Oak Rye Yew Tea Nut Pea Hop Kale".split()


def cups(gold="top 2 of each", silver="the rest", more=""):
    sections = (f"[{name}]\n{more}Players from: Groups, {who}\n" for name, who in (("Gold", gold), ("Silver", silver)))
    return f"{POOLS}\n{''.join(sections)}[Groups]"


def played(*parts):
    event = replay(text_of(*parts), "day")
    assert event.errors == []
    return event


def pairings(event, name):
    return [each.pairing for each in event.competition(name).matches]


def names(event, name):
    return {each.name for each in event.competition(name).roster}


@pytest.mark.parametrize("silver", ["the rest", "places 3-4 of each"])
def test_the_empty_draw_is_filled_seat_by_seat(silver):
    before, after = played(cups(silver=silver), A), played(cups(silver=silver), A, B)
    assert pairings(before, "Silver")[:2] == ["3rd of pool A v 4th of pool B", "3rd of pool B v 4th of pool A"]
    assert pairings(after, "Silver")[:2] == ["Cy v Hal", "Gus v Dee"]
    assert pairings(after, "Gold")[:2] == ["Ana v Fay", "Eve v Bo"]
    assert before.problems == after.problems == []


def test_a_round_robin_keeps_its_numbers_when_a_team_has_gone_home():
    text = cups(more="Format: round robin\n")
    assert pairings(played(text), "Gold")[1] == "winner of pool B v runner-up of pool A"
    assert pairings(played(text, A, B, "withdraw Fay"), "Gold")[:2] == ["Ana v bye", "Eve v Bo"]


def test_nobody_begins_against_a_pool_mate():
    pools = "\n".join(f"Pool {name}: {', '.join(SIXTEEN[4 * at : 4 * at + 4])}" for at, name in enumerate("ABC"))
    event = played("[Groups]\nFormat: pools", pools, "[Cup]\nPlayers from: Groups, top 4 of each")
    first = [each.hints for each in event.competition("Cup").matches if each.hints and all(each.hints)]
    assert len(first) == 4
    assert all(one[-1] != other[-1] for one, other in first)


def test_a_tie_across_the_line_waits_for_a_ruling():
    event = played(cups(), LEVEL, B)
    assert [each.message[:59] for each in event.problems] == [
        "Play is waiting for a ruling: Bo and Cy are level at the cu"
    ]
    assert names(event, "Gold") == names(event, "Silver") == set()
    assert names(played(cups(), LEVEL, B, "ruling Cy, Bo"), "Gold") == {"Ana", "Cy", "Eve", "Fay"}
    assert played(cups("top 3 of each"), LEVEL, B).problems == []


@pytest.mark.parametrize("gold", ["top 2 of each", "best 4"])
@pytest.mark.parametrize("edited", [LEVEL, A.replace("Bo 1-0 Cy", "Bo 0-1 Cy")])
@pytest.mark.parametrize("order", [1, -1])
def test_what_was_played_stands_when_a_score_above_is_edited(gold, edited, order):
    before, later = played(cups(gold), A, B), []
    for name in ("Gold", "Silver")[::order]:
        firsts = before.competition(name).matches[:2]
        later += [f"[{name}]", *(f"{each.id} {each.sides[0].name} 2-0 {each.sides[1].name}" for each in firsts)]
    after = played(cups(gold), edited, B, *later)
    for name in ("Gold", "Silver"):
        assert names(after, name) == names(before, name)
        assert sum(bool(each.outcome) for each in after.competition(name).matches) == 2
    assert after.problems


def test_a_group_match_typed_again_does_not_settle_a_tie():
    event = replay(text_of(cups(), LEVEL, B, "[Gold]\nAna 1-0 Bo"), "")
    assert len(event.errors) == 1
    assert names(event, "Gold") == set()


@pytest.mark.parametrize("begun", ["[Gold]\nAna 1-0 Fay", "[Silver]\nGus 1-0 Dee"])
def test_after_a_late_correction_everyone_is_still_in_one_cup(begun):
    event = played(cups(), A, B, begun, "[Groups]\ncorrect Cy 1-0 Bo")
    assert (names(event, "Gold"), names(event, "Silver")) == ({"Ana", "Bo", "Eve", "Fay"}, {"Cy", "Dee", "Gus", "Hal"})


def test_substitutes_and_renames_move_nobody_between_cups():
    lines = "[Silver]\nreplace Dee: Zed\n[Gold]\nAna 1-0 Fay\nreplace Bo: Kit\nedit Eve: Eva"
    event = played(cups(), A, B, lines)
    assert (names(event, "Gold"), names(event, "Silver")) == ({"Ana", "Kit", "Eva", "Fay"}, {"Cy", "Zed", "Gus", "Hal"})


def test_the_rest_leaves_out_those_who_go_on_in_the_source_itself():
    text = POOLS.replace("pools", "pools then knockout") + "\n[Plate]\nPlayers from: Groups, the rest\n[Groups]"
    assert len(played(text).competition("Plate").matches) == 3
    assert names(played(text, A, B), "Plate") == {"Cy", "Dee", "Gus", "Hal"}


@pytest.mark.parametrize("who", ["top 0 of each", "places 4-3 of each", "top 2 of each, in pairs", "top 2"])
def test_a_form_that_means_nothing_is_an_error(who):
    assert [each.line for each in replay(text_of(cups(who)), "").errors] == [6]


def test_places_of_each_need_pools():
    text = "[Open]\nPlayers: Ana, Bo, Cy, Dee\n[Cup]\nPlayers from: Open, top 2 of each"
    assert "does not begin with pools" in played(text).problems[0].message


@pytest.mark.parametrize("seed", sweep(range(2), range(100)))
def test_on_random_days_the_cups_share_everyone_out(seed):
    lots = Random(seed)
    lines = [cups(lots.choice(["top 1 of each", "top 2 of each", "best 3", "best 5"]))]
    games = [*combinations(["Ana", "Bo", "Cy", "Dee"], 2), *combinations(["Eve", "Fay", "Gus", "Hal"], 2)]
    lines += [f"{one} {lots.randrange(3)}-{lots.randrange(3)} {other}" for one, other in games]
    for _ in range(14):
        event = played(*lines)
        if tied := next(filter(None, (each.undecided for each in event.followers)), None):
            lines.append(f"[Groups]\nruling {', '.join(each.name for each in tied)}")
            continue
        assert sorted([*names(event, "Gold"), *names(event, "Silver")]) == sorted(names(event, "Groups"))
        ready = [(cup, match) for cup in event.competitions[1:] for match in cup.matches if match.is_playable]
        if ready and lots.random() < 0.4:
            cup, match = lots.choice(ready)
            lines.append(f"[{cup.name}]\n{match.id} {match.sides[0].name} 1-0 {match.sides[1].name}")
        else:
            one, other = lots.choice(games)
            lines.append(f"[Groups]\ncorrect {one} {lots.randrange(3)}-{lots.randrange(3)} {other}")


def test_sixteen_teams_and_two_cups_are_planned_before_the_first_match():
    top = "Date: 2026-09-05\nPitches: 3\nStarts: 10:00\nSlot: 15\nReferees: players\n"
    text = top + cups().replace(POOLS, f"[Groups]\nFormat: pools\nPlayers: {', '.join(SIXTEEN)}") + "\n"
    desk = by_script(text, "2026-09-05 09:00")
    desk.type("timetable")
    event = played(read())
    plans = {each.name: [each.planned(match) for match in each.matches] for each in event.competitions}
    slots = Counter((each.time, each.table) for own in plans.values() for each in own)
    assert (len(slots), max(slots.values()), event.problems) == (38, 1, [])
    assert max(each.time for each in plans["Groups"]) < min(each.time for each in plans["Gold"] + plans["Silver"])
    duties = Counter(each["referee"] for each in to_dict(event, MORNING)["competitions"][0]["matches"])
    assert (duties.keys(), {*duties.values()}) == ({*SIXTEEN}, {1, 2})
    assert "3rd of pool A" in render_sheet(event, event.competitions, MORNING, None)
    assert "3rd of pool A" in render(event, MORNING).files["silver.html"]


def test_a_team_whose_pool_is_over_is_told_its_cup_match():
    text = cups().replace("[Silver]", "plan M2, 12:00\n[Silver]")
    told = notices(wall_of(text, A, "Eve 1-0 Fay", now=MORNING))
    assert (told["Bo"].badge, told["Bo"].words) == ("Through", "Gold · 12:00 · v winner of pool B")


def test_the_desk_creates_two_cups_and_says_who_is_through():
    desk = by_script("Format: pools then knockout\nSeeding: random\n" + POOLS.partition("pools\n")[2] + f"\n{A}\n")
    assert "Gold and Silver are created" in desk.type("two cups")
    assert "already" in desk.type("two cups")
    *_, last = map(desk.type, B.splitlines())
    assert "Through to Gold: Ana, Eve, Bo and Fay." in last
    assert pairings(played(read()), "Silver")[:2] == ["Cy v Hal", "Gus v Dee"]


def test_two_cups_need_pools():
    assert "Two cups follow pools" in AtTheDesk("Players: Ana, Bo, Cy, Dee\n").type("two cups")


@pytest.mark.parametrize("played_as", ["pools", "pools then knockout"])
def test_undo_after_two_cups_says_why_not_and_leaves_the_result_before(played_as):
    desk = by_script(f"Format: {played_as}\n" + POOLS.partition("pools\n")[2] + "\n")
    desk.type(A.splitlines()[0])
    desk.type("two cups")
    before, told = read(), desk.type("undo")
    assert "cannot be undone" in told
    assert "Gold and Silver" in told
    assert read() == before
