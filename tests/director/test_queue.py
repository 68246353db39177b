import json
from datetime import datetime

import pytest

from drawsheet.director.forecast import estimated_end
from drawsheet.engine.replay import replay
from drawsheet.pages.wall import Walls
from helpers import attempt, load, play, read, run, type_at_prompt, write
from made_up import evening

EIGHT = "Date: 2026-03-13\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal\n"
NOW = datetime(2026, 3, 13, 20, 15)


def calls(text, competition=0):
    proposals = json.loads(run("export", write(text)).out)["competitions"][competition]["proposals"]
    return {each["players"][0]: each["table"] or each["remark"] for each in proposals}


def test_the_lowest_free_ordinary_table_goes_to_the_longest_wait():
    tables = "Tables: 5\nOut of service: 1\nTable 2: Stream; reserved\nTable 3: for Cy\n"
    assert calls(tables + EIGHT) == {"Ana": 4, "Dee": 5, "Cy": 3, "Bo": "no free table"}
    assert list(calls("Tables: 1\n" + EIGHT + "M2 1-0\nM1 1-0\n")) == ["Bo", "Cy", "Ana"]


def test_rooms_and_a_table_for_a_pool():
    text = (
        "Courts: 4\nCourts 1-2: room A\nCourt 3: room B; for pool B\nCourt 4: room B\nRooms: B\nFormat: pools\n" + EIGHT
    )
    assert [each["line"] for each in play(text)["proposals"][:2]] == [
        "start M1 Ana v Hal, court 4",
        "start M3 Bo v Gus, court 3",
    ]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("20:00 absent Ana, until 21:00", "Ana is absent until 21:00"),
        ("20:00 absent Ana, until 20:10", 1),
        ("Starts: 21:30", "starts at 21:30"),
        ("Rest: 10\n20:00 M2 1-0\n20:10 M1 1-0\nM3 1-0\nM4 1-0", "Ana rests until 20:20"),
        ("[Doubles]\nPlayers: Ana / Ivy, Jo / Kim\n20:00 start M1, table 4", "Ana plays Doubles, table 4"),
    ],
)
def test_a_match_that_cannot_start_says_why(lines, reason):
    assert calls(f"Tables: 4\n{EIGHT}{lines}\n")["Ana"] == reason


def test_a_match_that_would_run_into_a_break_says_so_and_can_start():
    (first, *_) = json.loads(run("export", write("Tables: 1\nBreaks: 20:30-21:00\n" + EIGHT)).out)["competitions"][0][
        "proposals"
    ]
    assert (first["line"], first["remark"]) == ("start M1 Ana v Hal, table 1", "runs into the break at 20:30")


def test_start_and_move():
    text = "Tables: 2\n" + EIGHT + "start M1\nstart Dee v Eve\nstart M3\nmove M1, table 2"
    assert [(match["state"], match["table"]) for match in play(text)["matches"][:4]] == [
        ("playing", 2),
        ("playing", 1),
        ("playing", None),
        ("ready", None),
    ]
    assert play(text, "cancel M1")["M1"]["state"] == "ready"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("start M2, table 1", "busy with M1"),
        ("start M2, table 2", "out of service"),
        ("start M2, table 9", "no table 9"),
        ("start M1", "already started"),
        ("move M2, table 3", "not being played"),
    ],
)
def test_a_table_that_cannot_be_used(line, said):
    assert said in attempt("Tables: 3\nOut of service: 2", EIGHT, "start M1", line).error


def test_a_table_that_breaks_under_a_match_is_a_warning_until_it_moves():
    text = "Tables: 3\n" + EIGHT + "start M1\nOut of service: 1"
    assert ('"move M1, table 2"' in play(text).warnings[0], play(text, "move M1, table 2").warnings) == (True, [])


def test_starting_someone_who_is_playing_elsewhere_is_a_warning_while_that_lasts():
    text = "[S]\nPlayers: Ana, Bo\nstart M1\n[D]\nPlayers: Ana / Cy, Dee / Eve\nstart M1"
    assert ("still playing M1 in S" in play(text).warnings[0], play(text, "[S]\nM1 1-0").warnings) == (True, [])


def test_a_started_match_holds_a_correction():
    assert "M5" in play(EIGHT, "M1 1-0\nM2 1-0\nstart M5\ncorrect M1 0-1").warnings[0]


def test_go_writes_the_draw_then_the_start_and_a_table_stands_for_its_match():
    write("Tables: 2\n" + EIGHT)
    ran = type_at_prompt("go", "queue", "go 1", "t2 1-3", "find ana", "go all", "y")
    assert (ran.err, "playing  M1 v Hal, table 1" in ran.out) == ("", True)
    assert [line[6:] for line in read().splitlines()[-5:]] == [
        "draw Cy v Fay", "start M1 Ana v Hal, table 1", "start M2 Dee v Eve, table 2", "M2 Dee 1-3 Eve",
        "start M3 Bo v Gus, table 2",
    ]  # fmt: skip


def test_go_with_a_number_means_the_line_that_was_shown():
    write("Tables: 2\n" + EIGHT)
    ran = type_at_prompt("queue", "start M3, table 2", "go 2")
    assert ("busy with M3" in ran.err, load()["M2"]["state"]) == (True, "ready")


def test_a_latecomers_place_is_told_and_written():
    write("Players: Ana, Bo, Cy\nstart M2\n")
    assert "Dee meets Ana in M1" in type_at_prompt("add Dee; Hilltop").out
    assert read().endswith("add Dee; Hilltop; against=Ana\n")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("withdraw cy", "Fay beat Cy, walkover"),
        ("cy won, w/o", "Cy beat Fay"),
        ("close", "left unfinished"),
        ("Third place: yes", "1 more match: M8"),
        ("Best of: 5", "Best of 5: M1"),
    ],
)
def test_a_big_step_says_what_will_follow_and_asks_first(line, said):
    before = read(write(EIGHT + "start M1\n"))
    assert (said in type_at_prompt(line, "n").out, read()) == (True, before)
    type_at_prompt(line, "y")
    assert read() != before


def test_a_forfeit_offers_the_withdrawal_too():
    write("Format: league\nPlayers: Ana, Bo, Cy\n")
    type_at_prompt("ana beat bo, w/o", "y", "y")
    assert (load().statuses["Bo"], load().ready) == ("withdrawn", ["Cy v Ana"])


def test_the_estimated_end_follows_the_tables_the_pace_and_the_breaks():
    def minutes_left(settings):
        return (estimated_end(lambda: replay(settings + EIGHT, "night"), NOW) - NOW).total_seconds() / 60

    assert minutes_left("Tables: 1\n") == pytest.approx(7 * 20, rel=0.1)
    assert minutes_left("Tables: 1\nLength: 5\nPace: 2\n") == pytest.approx(7 * 10, rel=0.1)
    assert minutes_left("Tables: 4\n") == pytest.approx(70, rel=0.15)
    assert minutes_left("Tables: 1\nBreaks: 20:00-21:15\n") == pytest.approx(60 + 7 * 20, rel=0.1)


def copies_played_out(text):
    made = []

    def fresh():
        made.append(replay(text, "night"))
        return made[-1]

    assert estimated_end(fresh, NOW) > NOW
    return len(made)


@pytest.mark.parametrize(("played", "copies"), [(0, 1), (600, 2)])
def test_a_big_event_is_played_out_once_only_while_its_luck_evens_out(played, copies):
    assert copies_played_out(evening(1024, played, "Tables: 16")) == copies


def test_a_closed_competitions_unplayed_matches_even_out_no_luck():
    assert copies_played_out(f"Tables: 16\n[Open]\n{evening(1024, 1)}close\n[Plate]\nPlayers: Ana, Bo\n") == 2


def test_the_strip():
    text = "Tables: 2\nBreaks: 21:00-21:30\n" + EIGHT + "19:00 start M1\n19:00 start M2\n19:24 M1 1-0\n"
    event = replay(text, "night")
    assert Walls(event, NOW, datetime(2026, 3, 13, 22, 48)).of(event.competitions).figures == [
        ("Elapsed", "1 h 15"), ("Played", "1 of 7"), ("Running", "1"), ("Pace / plan", "24 / 20 min"), ("Slow", "1"),
        ("Next break", "21:00"), ("Ends about", "22:50"),
    ]  # fmt: skip
    event = replay(text + "19:30 M2 1-0\nDate: 2026-03-14\n10:00 start M3\n", "night")
    assert Walls(event, datetime(2026, 3, 14, 10, 10)).of(event.competitions).figures[0] == ("Day 2", "40 min")


@pytest.mark.parametrize(
    ("settings", "change", "said"),
    [
        ("Seeding: random", "add Eve", "things have changed"),
        ("Tables: 2", "absent Ana", "Ana is absent"),
        ("Format: swiss", "absent Ana", "things have changed"),
    ],
)
def test_go_with_a_number_refuses_a_line_that_has_gone_stale(settings, change, said):
    write(f"{settings}\nPlayers: Ana, Bo, Cy, Dee\n")
    assert said in type_at_prompt("queue", change, "go 1").err
    assert read().endswith(f"{change}\n")


def test_the_pairings_that_were_shown_may_be_taken_in_any_order():
    write("Format: swiss\nPlayers: Ana, Bo, Cy, Dee, Eve\n")
    assert type_at_prompt("queue", "go 2", "go 1", "go 3").err == ""
    assert read().endswith("bye Eve\n")


@pytest.mark.parametrize("keys", [("next",), ("go",), ("go all", "y"), ("M8 3-1",)])
def test_whatever_gives_up_a_repechage_says_so(keys):
    write("Format: league then knockout\nQualify: 3\nTables: 2\nPlayers: Ana, Bo, Cy, Dee\n")
    write(read() + "M1 1-0\nM2 1-0\nM3 0-1\nM4 1-0\nM5 1-0\nM6 0-1\nwithdraw Ana\n")
    ran = type_at_prompt(*keys)
    assert '"repechage Dee"' in ran.err
    assert keys[0] != "go all" or '"repechage Dee"' in ran.out.partition("Go ahead?")[0]


def test_no_champion_is_hailed_while_a_repechage_could_fill_the_final():
    write("Format: league then knockout\nPlayers: Ana, Bo, Cy\nAna beat Bo\nAna beat Cy\nBo beat Cy\n")
    assert 'without "repechage Cy" the place stays empty. Bo then wins.' in type_at_prompt("withdraw Ana", "y").out
