"""`delay`, `postpone` and `timetable` at the desk."""

from datetime import date
from unittest import mock

import pytest

from desks import AtTheDesk, by_script
from drawsheet.engine.applying.plans import minutes_late
from drawsheet.engine.replay import replay
from helpers import load, read, write

MORNING = """Date: 2026-03-13
Format: round robin
Pitches: 2
Teams: Anchor, Crown, Swan, Sheffield Wednesday
plan M1, 10:00, pitch 1
plan M2, 10:15, pitch 1
plan M3, 10:30, pitch 1
plan M4, 10:45, pitch 1
"""


def times():
    return [load()[f"M{number}"]["planned"]["time"] for number in (2, 3, 4)]


def late():
    return minutes_late(replay(read(), ""), date(2026, 3, 13))


def test_where_only_results_are_typed_a_delay_leaves_what_is_under_way():
    desk = AtTheDesk(f"{MORNING}10:14 M1 1-0\n", "2026-03-13 10:22")
    assert '"delay 10 from 10:15"' in desk.type("delay 10")
    assert (desk.added, times(), late()) == (["delay 10, from 10:30"], ["10:15", "10:40", "10:55"], 10)
    desk.now = "2026-03-13 10:45"
    desk.type("delay 5")
    assert (times(), late()) == (["10:15", "10:40", "11:00"], 15)
    desk.type("plan M4, 11:30")
    assert late() == 0


def test_a_delay_can_take_in_matches_that_have_not_begun_after_all():
    desk = AtTheDesk(MORNING, "2026-03-13 10:50")
    assert '"delay 10 from 10:45"' in desk.type("delay 10")
    desk.type("delay 10 from 10:45")
    assert times() == ["10:15", "10:30", "10:55"]


@pytest.mark.parametrize(("more", "now"), [("10:01 start M1\n", "10:22"), ("", "09:50"), ("", "10:00")])
def test_a_delay_moves_everything_that_is_known_not_to_have_begun(more, now):
    desk = AtTheDesk(MORNING + more, f"2026-03-13 {now}")
    desk.type("delay 10")
    assert (desk.added, times()) == (["delay 10"], ["10:25", "10:40", "10:55"])


def test_a_plain_delay_in_a_file_moves_every_match_without_a_start():
    write(f"{MORNING}10:22 delay 10\n")
    assert times() == ["10:25", "10:40", "10:55"]


@pytest.mark.parametrize(
    ("typed", "day", "time"),
    [
        ("postpone M3 to 15 March", "2026-03-15", "10:30"),
        ("postpone M3, March 15th", "2026-03-15", "10:30"),
        ("M3 postponed until Sun 15 Mar", "2026-03-15", "10:30"),
        ("postpone M3 to 15/3", "2026-03-15", "10:30"),
        ("postpone M3 21 jan", "2027-01-21", "10:30"),
        ("postpone M3 to tomorrow", "2026-03-14", "10:30"),
        ("postpone M3 to Friday at 7:30 pm", "2026-03-20", "19:30"),
        ("postpone M3, 2027-01-21 19:30", "2027-01-21", "19:30"),
        ("postpone M3 to 15 March 2027, 19:30", "2027-03-15", "19:30"),
        ("postpone M3 to 14:00", "2026-03-13", "14:00"),
        ("plan M3, 15 March 19:30, pitch 2", "2026-03-15", "19:30"),
    ],
)
def test_a_match_is_put_off_to_a_day_as_people_say_it(typed, day, time):
    desk = by_script(MORNING)
    desk.type(typed)
    assert [load()["M3"]["planned"][key] for key in ("date", "time")] == [day, time]
    desk.type("undo")
    assert [load()["M3"]["planned"][key] for key in ("date", "time")] == ["2026-03-13", "10:30"]


def test_a_team_may_be_named_after_a_day():
    desk = by_script(MORNING)
    desk.type("postpone anchor v sheffield wednesday")
    assert desk.added[-1].endswith("Sheffield Wednesday")


def test_a_match_that_is_put_off_twice_keeps_its_hour():
    write(f"{MORNING}postpone M3\npostpone M3, 2027-01-21\n")
    assert load()["M3"]["planned"]["time"] == "10:30"


def test_too_big_a_timetable_is_refused_before_anything_is_worked_out():
    desk = by_script("Format: round robin\nPlayers:\n" + "".join(f"Team {number}\n" for number in range(101)))
    with mock.patch("drawsheet.director.proposals.draw", side_effect=AssertionError):
        assert "at most 5,000 matches, and 5,050 are waiting" in desk.type("timetable")


def test_a_postponed_match_stays_on_its_day_however_often_the_timetable_is_made():
    desk = by_script(MORNING, "2026-03-13 09:00")
    for line in ("postpone M3 to tomorrow 19:30", "timetable", "timetable"):
        desk.type(line)
        assert [load()["M3"]["planned"][key] for key in ("date", "time")] == ["2026-03-14", "19:30"]
