"""A subscriber's calendar has the right hour, and takes up every change."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from icalendar import Calendar

from drawsheet.desk.starting.presets import starter
from drawsheet.desk.starting.series import text_after
from drawsheet.engine.replay import replay
from drawsheet.pages.render import render
from helpers import attempt, run, type_at_prompt, write

LEAGUE = """Time zone: Europe/London
Date: 2026-10-01
Format: league
Home and away: yes
Every: week
Starts: 2026-10-19 20:00
Teams:
Crown; home=The Crown
Fox; home=The Fox
Results:
plan Crown v Fox, 2026-10-19 20:00
plan M2, 2026-10-26 20:00
"""
NOW = datetime(2026, 10, 2)


def files(text, now=NOW):
    event = replay(text, "league")
    assert event.errors == []
    return render(event, now).files


def appointments(text):
    return Calendar.from_ical(files(text)["team-fox.ics"]).walk("VEVENT")


@pytest.fixture
def in_new_york(monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "America/New_York")


def test_the_hour_holds_when_the_clocks_change_and_a_night_lasts_two_hours(in_new_york):
    summer, winter = appointments(LEAGUE)
    assert (summer.start, winter.start) == (
        datetime(2026, 10, 19, 19, tzinfo=UTC),
        datetime(2026, 10, 26, 20, tzinfo=UTC),
    )
    assert summer.duration == timedelta(hours=2)
    assert appointments("Slot: 90\n" + LEAGUE)[0].duration == timedelta(minutes=90)


def test_a_file_without_a_zone_and_a_new_event_get_the_computers(in_new_york):
    without = LEAGUE.partition("\n")[2]
    assert appointments(without)[0].start == datetime(2026, 10, 20, 0, tzinfo=UTC)
    made = [starter("league"), *(text_after(replay(text, "league"), None) for text in (without, LEAGUE))]
    assert [replay(each, "next").settings.time_zone for each in made] == [*["America/New_York"] * 2, "Europe/London"]


@pytest.mark.parametrize(
    ("zone", "remedy"),
    [("London", '"Europe/London"?'), ("America/New Yrok", "New_York"), ("+01:00", "a region"), ("../x", "a region")],
)
def test_an_unknown_zone_is_an_error_with_a_remedy(zone, remedy):
    assert remedy in attempt(f"Time zone: {zone}\nPlayers: Ana, Bo").error


@pytest.mark.parametrize(
    ("lines", "statuses"),
    [
        ("M1 Crown beat Fox, walkover", ["CANCELLED", "CONFIRMED"]),
        ("M1 Crown 5-4 Fox\nwithdraw Crown", ["CONFIRMED", "CANCELLED"]),
        ("M1 Crown beat Fox, walkover\ncancel M1", ["CONFIRMED", "CONFIRMED"]),
    ],
)
def test_a_match_that_will_not_be_played_is_cancelled(lines, statuses):
    assert [each["status"] for each in appointments(LEAGUE + lines)] == statuses


def test_the_sequence_rises_with_every_change_and_its_undo():
    lines = ["postpone M1, 2026-10-22", "edit Crown: Crown; home=The Bell", "withdraw Crown", "Time zone: Europe/Paris"]
    lines += [f"undo {line}" for line in reversed(lines)]
    numbers = [appointments(LEAGUE + "\n".join(lines[:count]))[0]["sequence"] for count in range(len(lines) + 1)]
    assert all(earlier < later for earlier, later in pairwise(numbers))


def test_the_sequence_rises_with_a_change_in_an_editor_and_only_then():
    def published(text):
        run("build", write(text))
        return Calendar.from_ical(Path("output/team-fox.ics").read_bytes()).walk("VEVENT")[0]["sequence"]

    moved = LEAGUE.replace("The Crown", "The Bell")
    first = published(LEAGUE + "postpone M1, 2026-10-22\n")
    assert [published(text) - first for text in (LEAGUE, LEAGUE, moved, moved)] == [1, 1, 2, 2]
    Path("output/team-fox.ics").write_bytes(Path("output/team-fox.ics").read_bytes()[:300])
    assert published(moved) == first + 2


def test_a_past_match_without_a_result_is_awaited_and_the_next_is_next_by_date():
    assert "<b>result awaited</b>" not in files(LEAGUE)["index.html"]
    assert files(LEAGUE, datetime(2026, 10, 21))["index.html"].count("<b>result awaited</b>") == 1
    write(LEAGUE)
    told = type_at_prompt("find fox", now="2026-10-21 12:00").out
    assert "M2 v Crown" in told
    assert "result awaited for M1" in told
