"""`timetable`, and the lines that plan by hand."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import combinations, pairwise
from random import Random

import pytest

from drawsheet.director.queue import queue
from drawsheet.director.timetable import timetable
from drawsheet.engine.applying.plans import feeders, to_be_played
from drawsheet.engine.replay import replay
from drawsheet.journal.writing import write_entry
from helpers import attempt, play, sweep
from playing import field

MORNING = datetime(2026, 9, 5, 9, 0)
FOUR = "Date: 2026-09-05\nPitches: 2\nSlot: 15\nPlayers: Ana, Bo, Cy, Dee"


def planned(text, now=MORNING):
    """The text with its timetable."""
    event = replay(text, "day")
    for competition, plan in timetable(event, now):
        heading = f"[{competition.name}]\n" if event.competitions[1:] else ""
        text += f"{heading}{write_entry(plan, competition.roster, event.floor.word)}\n"
    return text


def bookings(text):
    event = replay(text, "day")
    assert event.errors == [], text
    return [(plan.moment(MORNING.date()), plan.table, each, match) for each, match, plan in to_be_played(event)]


def test_a_later_plan_replaces_an_earlier_and_a_delay_moves_what_has_not_started():
    played = play(FOUR, "plan M1, 9:30\nplan M1, 10:00, pitch 2\nplan M2, 10:00\nplan M3, 10:15\nstart M2\ndelay 10")
    assert played["M1"]["planned"] == {"date": "2026-09-05", "time": "10:10", "table": 2}
    assert [played[each]["planned"]["time"] for each in ("M2", "M3")] == ["10:00", "10:25"]


def test_a_clash_is_a_warning():
    assert "pitch 1 at once" in play(FOUR, "plan M1, 10:00, pitch 1\nplan M2, 10:10, pitch 1").warnings[0]
    assert "which it waits for" in play(FOUR, "plan M1, 11:00\nplan M3, 10:00").warnings[0]
    assert "no pitch 3" in attempt(FOUR, "plan M1, 10:00, pitch 3").error


def test_the_queue_calls_matches_on_their_pitch_and_not_before_their_time():
    event = replay(FOUR + "\nplan M1, 10:15, pitch 1\nplan M2, 10:00, pitch 2\n", "day")
    called = [(each.match.id, each.table, each.remark) for each in queue(event, MORNING.replace(hour=10))]
    assert called == [("M2", 2, None), ("M1", None, "planned for 10:15")]


def test_a_postponed_match_leaves_the_queue_and_still_takes_a_result():
    text = FOUR + "\npostpone M1, 2026-10-05\n"
    assert [each.match.id for each in queue(replay(text, "day"), MORNING) if each.table] == ["M2"]
    assert queue(replay(text, "day"), datetime(2026, 10, 5, 19))[0].table == 1
    assert play(text, "Ana 3-0 Dee")["M1"]["state"] == "done"


def test_with_home_and_away_a_result_goes_to_its_own_leg():
    league = "Format: league\nPlayers: Anchor, Crown\n"
    assert play(league, "Home and away: yes\nCrown 5-4 Anchor")["M2"]["scores"] == [5, 4]
    assert "Home and away" in play(league, "Legs: 2\nCrown 5-4 Anchor").warnings[0]
    assert play(league, "Legs: 2\nHome and away: no\nCrown 5-4 Anchor").warnings == []


def test_a_festival_of_ten_takes_thirteen_slots_with_a_rest_between_group_matches():
    text = "Date: 2026-09-05\nFormat: pools then placement\nPools: 2\nQualify: 1\nPitches: 2\nStarts: 10:00\nSlot: 15\n"
    booked = bookings(planned(text + field(10) + "Results:\n"))
    assert (len(booked), len({start for start, *_ in booked})) == (25, 13)
    assert max(booked, key=lambda each: each[0])[3].id == "M21"
    starts = defaultdict(list)
    for start, _, _, match in sorted(booked, key=lambda each: each[0]):
        for player in match.players:
            starts[player].append(start)
    assert min(later - earlier for each in starts.values() for earlier, later in pairwise(each)) == timedelta(
        minutes=30
    )


def test_a_league_of_ten_plays_eighteen_weeks_with_no_ground_used_twice():
    teams = "".join(f"T{n}; home=Pub {[0, 1, 2, 0, 4, 1, 6, 7, 2, 9][n]}\n" for n in range(10))
    text = "Format: league\nHome and away: yes\nStarts: 2026-09-07 19:30\nEvery: week\nSkip: 2026-12-28\n"
    text += f"Teams:\n{teams}Results:\n"
    booked = bookings(planned(text))
    days = sorted({start.date() for start, *_ in booked})
    assert (len(days), str(days[-1]), {day.weekday() for day in days}) == (18, "2027-01-11", {0})
    assert max(Counter((start, match.seats[0].details["home"]) for start, _, _, match in booked).values()) == 1
    for team in (f"T{n}" for n in range(10)):
        own = (match for _, _, _, match in sorted(booked, key=lambda each: each[0]) if team in match.pairing.split())
        sides = "".join("HA"[match.seats[1].name == team] for match in own)
        assert sides.count("H") == 9
        assert "HHHH" not in sides
        assert "AAAA" not in sides


def random_day(lots):
    text = f"Date: 2026-09-05\nTables: {lots.randint(3, 5)}\nBreaks: 11:00-11:30\n"
    text += "Table 1: room annexe\nTables 2-3: room hall\n"
    for name in "ABC"[: lots.randint(2, 3)]:
        kind = lots.choice(
            ["knockout", "double elimination", "round robin", "pools then knockout", "pools then placement"]
        )
        people = ", ".join(f"P{n}" for n in lots.sample(range(14), lots.randint(5, 8)))
        text += (
            f"[{name}]\nFormat: {kind}\nStarts: {lots.choice(['9:30', '10:00'])}\nSlot: {lots.choice([10, 15, 20])}\n"
        )
        text += lots.choice(["", "Rooms: hall\n", "Rest: 5\n"]) + f"Players: {people}\nResults:\n"
    return text


def check_sound(text):
    booked = [each for each in bookings(text) if each[0] < datetime.max]
    ends = {match: start + competition.slot(match) for start, _, competition, match in booked}
    for (start, table, _, match), (other_start, other_table, _, other) in combinations(booked, 2):
        if start < ends[other] and other_start < ends[match]:
            assert table != other_table, text
            assert {*match.people}.isdisjoint(other.people), text
    for start, table, competition, match in booked:
        assert all(ends[each] <= start for each in feeders(match) if each in ends), text
        assert all(ends[each] <= start for _, _, own, each in booked if own is competition and each.phase < match.phase)
        assert table in ((2, 3) if competition.settings.rooms else range(1, 6))
    return booked


@pytest.mark.parametrize("seed", range(sweep(2, 8)))
def test_a_planned_day_books_nothing_twice_and_can_be_finished(seed):
    lots = Random(seed)
    text, now = planned(random_day(lots)), MORNING
    assert not any(11 * 60 <= start.hour * 60 + start.minute < 11 * 60 + 30 for start, *_ in check_sound(text))
    for step in range(200):
        event = replay(text, "day")
        if event.is_over:
            return
        booked = check_sound(text)
        if step in (1, 3, 5) and len(booked) > 8 and (coming := [each for each in booked if each[3].is_playable]):
            _, _, competition, match = lots.choice(coming)
            upset = lots.choice(["delay 10", f"postpone {match.id}, 2026-09-06", f"withdraw {match.players[0].name}"])
            text = planned(f"{text}[{competition.name}]\n{upset}\n", now)
            continue
        for competition in event.competitions:
            text += "".join(
                f"[{competition.name}]\nruling {', '.join(p.name for p in tie)}\n"
                for tie in competition.undecided()[:1]
            )
        now = min((start for start, _, _, match in booked if match.is_playable), default=now)
        for start, _, competition, match in booked:
            if start <= now + timedelta(minutes=20) and match.is_playable:
                text += f"[{competition.name}]\n{match.id} {lots.choice(['3-1', '0-3'])}\n"
    pytest.fail(text)


def test_without_a_pace_a_match_is_expected_to_fill_its_slot():
    plain, paced = (replay(FOUR + more, "day").competitions[0] for more in ("", "\nPace: 12"))
    assert [each.expected_length(each.match(1)).seconds // 60 for each in (plain, paced)] == [15, 12]
