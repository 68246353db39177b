"""Who referees: by hand, by the queue and by the timetable."""

from collections import Counter
from datetime import date, datetime
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from desks import AtTheDesk, by_script
from drawsheet.desk.starting.series import text_after
from drawsheet.director.what_next import what_next
from drawsheet.engine.replay import replay
from drawsheet.reports.export import to_dict
from drawsheet.terminal import asking
from helpers import attempt, load, play, read, run, sweep, write
from walls import notices, pages, wall_of

THREE = "Format: round robin\nTables: 1\nReferees: players\nPlayers: Ana, Bo, Cy\nResults:\n"
EIGHT = "Players: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal\nResults:\n"
UMPIRED = f"Tables: 3\nUmpires: Ann Lund, Robert\n{EIGHT}"
MORNING = "2026-03-13 09:00"
TEAMS = "Ants Bats Cats Dogs Eels Foxes Gulls Hares Ibis Jays Kites Lynx Moles Newts Owls Pumas".split()
GROUPS = f"""Date: 2026-03-13
Pitches: 3
Starts: 10:00
Slot: 15
Referees: players
[Groups]
Format: pools
Pools: 4
Teams: {", ".join(TEAMS)}
"""
CUPS = "[Gold]\nPlayers from: Groups, top 2 of each\n[Silver]\nPlayers from: Groups, places 3-4 of each\n"


def referees(played=None):
    return {each["id"]: each["referee"] for each in (played or load())["matches"] if each["referee"]}


def test_go_names_whoever_is_free_and_undo_takes_both_lines_back():
    desk = by_script(THREE)
    assert "Ana is the referee of M1" in desk.type("go")
    assert desk.added[-2:] == ["start M1 Bo v Cy, table 1", "referee M1: Ana"]
    desk.type("undo")
    assert (load()["M1"]["state"], referees()) == ("ready", {})


def test_a_match_starts_without_an_umpire_rather_than_wait():
    desk = by_script(UMPIRED)
    desk.type("go all")
    assert [each["state"] for each in load()["matches"]].count("playing") == 3
    assert desk.added[-4] == "umpire M1: Ann Lund"
    assert referees() == {"M1": "Ann Lund", "M2": "Robert"}


def test_in_a_bracket_the_last_loser_on_the_table_referees():
    desk = by_script(
        f"Tables: 2\nMarkers: players\n{EIGHT}start M1, table 1\nstart M2, table 2\nDee 3-0 Eve\nAna 3-0 Hal\n"
    )
    desk.type("go all")
    assert {each["table"]: each["referee"] for each in load()["matches"] if each["state"] == "playing"} == {
        1: "Hal",
        2: "Eve",
    }


@pytest.mark.parametrize(("tables", "refereed"), [(2, 2), (4, 0)])
def test_the_queue_spreads_its_tables_over_the_pools_but_leaves_none_idle(tables, refereed):
    by_script(f"Format: pools\nPools: 2\nTables: {tables}\nReferees: players\n{EIGHT}").type("go all")
    playing = [each for each in load()["matches"] if each["state"] == "playing"]
    assert (len(playing), len(referees())) == (tables, refereed)


def test_a_referee_is_not_called_to_play():
    played = play(f"Tables: 2\nReferees: players\n{EIGHT}start M1\nreferee M1: Dee")
    waiting = next(each for each in played["proposals"] if "Dee" in each["players"])
    assert (waiting["line"], waiting["remark"]) == (None, "Dee is the referee of M1")


def test_a_referee_who_is_started_by_hand_gives_the_duty_up_with_a_warning():
    text = f"Tables: 2\nReferees: players\n{EIGHT}start M1\nreferee M1: Dee\nstart M2"
    assert (referees(play(text)), "has no referee now" in play(text).warnings[0]) == ({}, True)
    assert play(text, "referee M1: Cy").warnings == []


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("umpire M1: Ana", "Ana plays in M1"),
        ("umpire M1: Robret", "Did you mean Robert?"),
        ("umpire M99: Robert", "There is no match M99"),
        ("umpire M1:", "does not say who the umpire is"),
        ("start M1\nstart M2\numpire M1: Robert\numpire M2: Robert", "Robert is busy with M1"),
        ("start M1\nstart M2\numpire M1: Dee", "Dee is busy with M2"),
        ("Umpires: players, Ann", '"players" or "none" alone'),
        ("Umpires: " + ", ".join(f"U{n}" for n in range(201)), "at most 200"),
    ],
    ids=lambda each: each[:20],
)
def test_a_duty_that_cannot_be_is_refused(lines, cause):
    assert cause in attempt(UMPIRED, lines).error


@pytest.mark.parametrize(
    "typed",
    ["referee M2: rob", "umpire m2 rob", "rob umpires M2", "M2 umpire Robert", "ref dee v eve: rob", "ref t1 rob"],
)
def test_the_desk_writes_the_full_name_and_the_clubs_word(typed):
    desk = AtTheDesk(f"{UMPIRED}start M2, table 1\n")
    desk.type(typed)
    assert desk.added == ["umpire M2: Robert"]


def test_the_desk_says_how_a_named_umpire_leaves():
    assert 'type "Umpires: Ann Lund"' in by_script(UMPIRED).type("absent rob")


def test_the_pairing_sheet_names_the_umpire():
    run("sheet", write(f"{UMPIRED}start M2\numpire M2: Robert\n"))
    assert "Umpire: Robert" in read("output/sheet.html")


def test_a_guest_needs_quotes():
    desk = by_script(UMPIRED)
    assert "double quotes" in desk.type("umpire M1: Zed")
    desk.type('umpire M1: "Zed"')
    assert referees() == {"M1": "Zed"}


def test_duties_follow_a_rename_and_a_substitute_and_end_with_a_leaver():
    text = f"Referees: players\n{EIGHT}referee M1: Bo\nreferee M2: Cy\nreferee M3: Ana\nM1 Ana 3-0 Hal"
    assert referees(play(text, "edit Bo: Bob\nreplace Cy: Zed\nwithdraw Ana")) == {"M1": "Bob", "M2": "Zed"}


def test_whoever_is_left_out_of_a_new_list_keeps_only_the_match_that_has_begun():
    lines = "start M1\numpire M1: Robert\numpire M2: Robert\numpire M3: Ann\nUmpires: Ann Lund"
    assert referees(play(UMPIRED, lines)) == {"M1": "Robert", "M3": "Ann Lund"}


def test_a_named_umpire_is_renamed_at_the_desk_and_in_the_next_event():
    desk = by_script(UMPIRED)
    desk.type("go")
    desk.type("edit Ann Lund: Ann Berg")
    assert referees() == {"M1": "Ann Berg"}
    assert "Umpires: Ann Berg, Robert\n" in text_after(replay(read(), ""), date(2026, 3, 20))
    assert "Ann Berg" in run("do", "night.txt", "find berg").out


def test_a_cancelled_pairing_does_not_hand_its_referee_to_the_next():
    lines = "pair Ana v Bo\nreferee M1: Cy\ncancel M1\npair Dee v Eve"
    assert referees(play(f"Format: swiss\n{EIGHT}", lines)) == {}


@pytest.mark.parametrize("name", ["Umpires: Ann", "Referee M1: Ann", "Marker Pens", "Referee M1"])
def test_a_player_with_such_a_name_keeps_their_results(name):
    assert play(f"Players:\nAna\n{name}\nBo\nCy\nResults:\n{name} 3-1 Bo")["M2"]["winner"] == name


def test_private_details_of_a_referee_reach_no_page():
    desk = by_script(f"Tables: 2\nStarts: 21:00\nUmpires: Ann 07700 900123, Bob; bob@example.org\n{EIGHT}")
    desk.type("timetable")
    desk.type('umpire M7: "Zed zed@example.org"')
    assert (set(referees().values()), len(load().warnings)) == ({"Ann", "Bob", "Zed"}, 1)
    assert [run(command, "night.txt").status for command in ("build", "sheet")] == [0, 0]
    published = "".join(each.read_text(errors="replace") for each in Path("output").rglob("*.*"))
    assert ("Umpire: Ann" in published, "900123" in published, "example.org" in published) == (True, False, False)


def test_the_wall_shows_the_duty_at_the_table_and_under_the_name():
    wall = wall_of(THREE, "start M1", "referee M1: Ana")
    (spot,) = pages(wall, "now")[0].content.groups[0][1].items
    ana = notices(wall)["Ana"]
    assert (spot.referee, ana.look, ana.badge, ana.figure, ana.words) == (
        "Referee: Ana",
        "play",
        "Referee",
        "1",
        "Bo v Cy",
    )


def test_a_later_duty_does_not_hide_a_sooner_match():
    plans = "plan M1, 20:30\nplan M2, 21:00\nplan M3, 21:30\nreferee M1: Ana\nreferee M2: Cy"
    told = notices(wall_of("Date: 2026-03-13", THREE, plans))
    assert (told["Ana"].badge, told["Cy"].badge) == ("Referee", "Wait")


def test_sixteen_teams_on_three_pitches_each_referee_once_or_twice_in_their_own_group():
    desk = by_script(GROUPS + CUPS, MORNING)
    desk.type("timetable")
    groups, everything = load()["matches"], [each for own in load().event["competitions"] for each in own["matches"]]
    assert (len(everything), load().event["problems"]) == (24 + 7 + 7, [])
    assert all(each["planned"]["time"] and each["planned"]["table"] for each in everything)
    assert max(each["planned"]["time"] for each in groups) == "11:45"
    duties = Counter(each["referee"] for each in groups)
    assert (set(duties), set(duties.values())) == (set(TEAMS), {1, 2})
    pool_of = {name: each["section"] for each in groups for name in each["players"]}
    assert all(pool_of[each["referee"]] == each["section"] for each in groups)
    assert "would stay as it is" in desk.type("timetable")


def assert_nobody_is_in_two(matches):
    people = [
        one
        for each in matches
        for name in filter(None, [*each["players"], each["referee"]])
        for one in name.split(" / ")
    ]
    assert len(people) == len(set(people)), matches


def random_event(lots):
    names = lots.sample(TEAMS, lots.randint(5, 12))
    who = lots.choice(["players", "players", "Ann, Bob", f"Ann, {names[0]}, {names[1]}"])
    format_ = lots.choice(["pools then knockout", "knockout", "round robin", "double elimination", "swiss"])
    pairs = ", ".join(f"{one} / {other}" for one, other in zip(names[::2], names[1::2], strict=False))
    return names, (
        f"Date: 2026-03-13\nTables: {lots.randint(1, 4)}\nReferees: {who}\n"
        f"[Singles]\nFormat: {format_}\nPlayers: {', '.join(names)}\nResults:\n"
        f"[Doubles]\nSlot: 25\nPlayers: {pairs}\nResults:\n"
    )


@pytest.mark.parametrize("seed", sweep([4], range(30)))
def test_on_a_random_day_nobody_referees_while_playing_or_twice_at_once(seed):
    lots, now, refereed = Random(seed), datetime(2026, 3, 13, 20), 0
    names, text = random_event(lots)
    event = replay(text, "")
    for turn in range(70):
        own = lots.choice(to_dict(event, now)["competitions"])
        proposed = [each["line"] for each in own["proposals"] if each["line"] and each["line"] != "close"]
        results = [
            f"{each['id']} {lots.choice(['3-1', '1-3'])}" for each in own["matches"] if each["state"] == "playing"
        ]
        number, name = f"M{lots.randint(1, len(own['matches']) or 1)}", lots.choice(names)
        mishaps = [f"{word} {name}" for word in ("withdraw", "reinstate", "absent", "return")]
        mishaps += [f"correct {number} 0-3", f"cancel {number}", f"referee {number}: {name}", f"start {number}"] * 2
        mishaps += [f"edit {name}: {name} {turn}", f"replace {name}: Sub{turn}", f"swap {name}, {lots.choice(names)}"]
        lines = lots.choice(
            [proposed, proposed, results[:1], results[-1:], *([each] for each in lots.sample(mishaps, 2))]
        )
        longer = text + "\n".join([f"[{own['name']}]", *lines, ""])
        if (after := replay(longer, "")).errors:
            assert lines is not proposed, longer
            continue
        text, event = longer, after
        on_duty = [person for each in event.floor.running if (one := event.rota.of(*each)) for person in one.people]
        assert len(on_duty) == len(set(on_duty)), text
        assert event.floor.people_playing().keys().isdisjoint(on_duty), text
        # Those who are called to referee are free as well.
        called = [each for each in what_next(event, now).calls.queue if each.table]
        wanted = [person for each in called if each.referee for person in each.referee.people]
        busy = {*on_duty, *event.floor.people_playing(), *(person for each in called for person in each.match.people)}
        assert (len(wanted), busy.isdisjoint(wanted)) == (len(set(wanted)), True), text
        refereed += len(on_duty) + len(wanted)
    assert refereed


@pytest.mark.parametrize("seed", sweep([0], range(20)))
def test_a_timetable_books_nobody_twice_even_when_it_is_made_again(seed):
    lots = Random(seed)
    names, text = random_event(lots)
    desk = by_script(text.replace("Slot: 25\n", "").replace("Tables:", "Slot: 20\nTables:"), MORNING)
    for mishap in ("use Singles", f"withdraw {names[2]}"):
        for line in ("use Singles", mishap, "next", "timetable"):
            desk.type(line)
        event = load().event
        planned = [each for own in event["competitions"] for each in own["matches"] if each["planned"]]
        coming = [each for each in planned if each["state"] in ("ready", "waiting")]
        for one, other in combinations(coming, 2):
            if (one["planned"]["date"], one["planned"]["time"]) == (other["planned"]["date"], other["planned"]["time"]):
                assert_nobody_is_in_two([one, other])
        assert (bool(coming), event["problems"]) == (True, [])


def test_named_umpires_share_a_timetable_evenly():
    by_script(f"Format: pools then knockout\nTables: 2\nUmpires: Ann, Bob, Cleo\n{EIGHT}").type("timetable")
    assert sorted(Counter(referees().values()).values()) == [5, 5, 5]


def test_the_guided_start_asks_who_umpires(monkeypatch):
    monkeypatch.setattr(asking, "at_keyboard", lambda: True)
    monkeypatch.setattr("drawsheet.terminal.prompt.Prompt._keyboard", lambda _: asking.ask_plainly)
    run("enter", "night.txt", keys=["Open", "table tennis", "4", "", "yes", "Ann, Bob"])
    assert "Umpires: Ann, Bob\n" in read()


SQUADS = """Date: 2026-03-13
Tables: 2
Slot: 30
Rubbers: 3
Referees: Dave, Zoe
Teams: Ants, Bats, Cats, Dogs
Squad Ants: Dave, Pete
Results:
"""


@pytest.mark.parametrize("command", ["go", "timetable"])
def test_a_member_of_a_squad_is_given_no_duty_while_their_team_plays(command):
    by_script(SQUADS).type(command)
    assert [name for match, name in referees().items() if match in ("M1", "M2")] == ["Zoe"]
    assert "Dave" not in referees().values()


def test_a_member_of_a_squad_is_busy_while_their_team_plays():
    assert "Dave plays in M1" in by_script(SQUADS).type("referee M1: Dave")
    assert "Dave is busy with M1" in str(attempt(SQUADS, "start M1", "start M2", "referee M2: Dave").errors)
    on_duty = SQUADS + "referee M2: Dave\nstart M2\n"
    write(on_duty)
    assert "Dave is the referee of M2" in run("queue", "night.txt").out
    assert referees(attempt(on_duty, "start M1")) == {}
