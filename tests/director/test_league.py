"""`timetable` shares grounds over the divisions of a league, and leaves alone what people rely on."""

from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from drawsheet.engine.applying.plans import ground_of
from drawsheet.engine.replay import replay
from helpers import read, sweep, type_at_prompt, write

LEAGUE = "Date: 2027-01-04\nFormat: round robin\nHome and away: yes\nEvery: week\nStarts: 20:00\n"
FIVE = LEAGUE + "Teams: Crown, Anchor, Plough, Swan, Fox\n"
BEFORE, SECOND_DAY = "2027-01-01 10:00", "2027-01-05 10:00"


def divisions(*grounds):
    """Each word is a division, with a letter for each team's ground."""
    return LEAGUE + "".join(
        f"[Division {number}]\nTeams:\n" + "".join(f"T{number}x{n}; home=Pub {pub}\n" for n, pub in enumerate(own))
        for number, own in enumerate(grounds, 1)
    )


def typed(*keys, now=BEFORE):
    return type_at_prompt(*keys, now=now)


def plans():
    event = replay(read(), "night")
    assert [each.message for each in event.problems] == []
    return {(each, match): each.planned(match) for each in event.competitions for match in each.matches}


def days():
    return {match.pairing: planned.day for (_, match), planned in plans().items()}


def week(number):
    return date(2027, 1, 4) + timedelta(weeks=number - 1)


def weeks_of_a_sound_plan():
    booked = Counter(
        (key, planned.day)
        for (competition, match), planned in plans().items()
        for key in filter(None, (ground_of(competition, match), *match.players))
    )
    assert set(booked.values()) == {1}
    return 1 + (max(day for _, day in booked) - week(1)).days // 7


def sides_of(team):
    return "".join("HA"[name.endswith(team)] for name in sorted(days(), key=days().get) if team in name)


def test_two_divisions_share_their_pubs_and_still_alternate():
    write(divisions("CAPSBF", "CAPSOT"))
    assert "more weeks" not in typed("timetable", "y").out
    assert weeks_of_a_sound_plan() == 10
    assert not any(run in sides_of(f"T{one}x{n}") for one in "12" for n in range(6) for run in ("HHHH", "AAAA"))


def test_divisions_that_are_drawn_already_share_their_pubs_and_keep_their_matches():
    pools = (f"[Division {one}]\nPool A: {', '.join(f'T{one}x{n}' for n in range(6))}\n" for one in "12")
    write(divisions("CAPSBF", "CAPSOT") + "".join(pools))
    before = [(match.id, match.pairing) for _, match in plans()]
    typed("timetable", "y")
    assert weeks_of_a_sound_plan() == 10
    assert [(match.id, match.pairing) for _, match in plans()] == before


def test_three_teams_of_one_ground_take_more_weeks_and_the_desk_says_so():
    write(divisions("HHHMDB"))
    assert "Pub H cannot host every match in its own week" in typed("timetable", "y").out
    assert weeks_of_a_sound_plan() == 15
    assert "stay as it is" in typed("timetable").err


def test_where_every_ground_has_three_teams_the_season_is_hardly_longer_than_it_must_be():
    write(divisions("ABCDEF", "ABCDEF", "ABCDEF"))
    typed("timetable", "y")
    assert 15 <= weeks_of_a_sound_plan() <= 16


def test_a_late_team_takes_the_free_weeks():
    write(FIVE)
    typed("timetable", "y")
    before = days()
    typed("anchor 5-4 fox", "plough 5-4 swan", "add Bell", "timetable", "y", now="2027-01-04 22:00")
    assert days().items() >= before.items()
    assert sorted(day for name, day in days().items() if "Bell" in name) == [*map(week, range(2, 12))]
    assert weeks_of_a_sound_plan() == 11
    assert "HHH" not in sides_of("Bell")


def test_a_late_team_that_was_planned_after_the_season_is_brought_forward():
    write(FIVE)
    typed("timetable", "y")
    typed("add Bell", *(f"plan M{21 + n}, {week(11 + n)} 20:00" for n in range(10)), now=SECOND_DAY)
    typed("timetable", "y", now="2027-01-06 10:00")
    assert weeks_of_a_sound_plan() == 11


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("plan M5, 2027-01-20 19:00", date(2027, 1, 20)),
        ("plan M5, 2027-04-05 20:00", week(14)),
        ("postpone M5, 2027-01-12", date(2027, 1, 12)),
        ("plan M5, 2027-02-01 20:00", week(5)),
    ],
)
def test_a_match_that_was_moved_by_hand_stays_when_the_others_move(line, day):
    write(FIVE)
    typed("timetable", "y", line)
    typed("Skip: 2027-02-01", "y", "timetable", "y", now=SECOND_DAY)
    assert days()["Plough v Crown"] == day
    assert (days()["Anchor v Fox"], days()["Crown v Fox"]) == (week(1), week(11))
    weeks_of_a_sound_plan()


def test_a_match_whose_week_has_gone_gets_a_night_to_come_and_never_this_minute():
    write(FIVE + "Results:\nDate: 2027-01-12\n09:55 Anchor 5-4 Fox\n")
    typed("timetable", "y", now="2027-01-12 10:00")
    made = [planned for planned in plans().values() if planned]
    assert len(made) == 19
    assert {(each.day >= week(3), each.day.weekday(), f"{each.time:%H:%M}") for each in made} == {(True, 0, "20:00")}


def test_play_offs_follow_a_season_that_took_more_weeks():
    write(divisions("HHHMDB").replace("round robin", "round robin then knockout\nQualify: 4"))
    typed("timetable", "y")
    assert [planned.day for (_, match), planned in plans().items() if match.phase == 2] == [*map(week, (16, 16, 17))]


def test_a_late_team_gets_tables_that_the_others_do_not_have():
    write("Tables: 3\nSlot: 60\n" + FIVE)
    typed("timetable", "y")
    typed("add Bell", "timetable", "y", now=SECOND_DAY)
    assert {
        planned.table for (_, match), planned in plans().items() if match.number > 20 and planned.day < week(11)
    } == {3}


def test_undo_takes_back_the_timetable_of_one_division_at_a_time():
    write(divisions("ABCD", "ABCD"))
    typed("timetable", "y", "undo")
    assert [bool(each.plans) for each in replay(read(), "night").competitions] == [True, False]


@pytest.mark.parametrize("seed", sweep(range(2), range(200)))
def test_no_ground_is_booked_twice(seed):
    lots = Random(seed)
    sizes, most = [lots.randint(3, 8) for _ in range(lots.randint(1, 4))], 2 + seed % 2
    pubs = lots.sample([*range(sum(sizes) // 2 + 1)] * most, sum(sizes))
    write(divisions(*([pubs.pop() for _ in range(size)] for size in sizes)))
    typed("timetable", "y")
    weeks = weeks_of_a_sound_plan()
    if most == 2:
        assert weeks == 2 * (max(sizes) - 1 + max(sizes) % 2)
    before = days()
    write(read() + "[Division 1]\nadd Late; home=Pub 0\n")
    typed("timetable", "y", now=f"{week(lots.randint(1, 4))} 22:00")
    weeks_of_a_sound_plan()
    assert days().items() >= before.items()
