"""What the wall, Find me and the desk tell people when results come late, out of order or not at all."""

import re
from datetime import datetime, time, timedelta
from random import Random

import pytest

from drawsheet.director.forecast import estimated_end
from drawsheet.director.what_next import Cue, what_next
from drawsheet.engine.replay import replay
from drawsheet.pages.news.find_me import stories
from drawsheet.pages.wall import Walls
from helpers import run, sweep, write
from socials import next_round
from timetables import MORNING, festival, league
from walls import notices, pages, wall_of

SLOT = timedelta(minutes=15)
FESTIVAL = """
Date: 2026-09-05
Format: round robin
Pitches: 1
Slot: 15
Teams: Lions, Owls, Bears, Hawks
plan Lions v Owls, 10:00, pitch 1
plan Bears v Hawks, 10:15, pitch 1
plan Lions v Bears, 10:30, pitch 1
"""


def at(clock):
    return datetime.combine(MORNING.date(), time.fromisoformat(clock))


def event_of(text):
    event = replay(text, "day")
    assert event.errors == []
    return event


def in_words(entry):
    """As the wall's page of everyone has it."""
    line = f"{entry.aside} v {entry.opponent.text}".strip() if entry.opponent else entry.brief or entry.words
    return " ".join(filter(None, [entry.badge, entry.figure, "|", line]))


def answers_of(text, now):
    return {person.key: steps for person, steps in what_next(event_of(text), now).of_person.items()}


def on_the_wall(text, now, own=None):
    return {name: in_words(entry) for name, entry in notices(wall_of(text, now=now, own=own)).items()}


def in_find_me(text, now):
    """Each person's first story."""
    event = event_of(text)
    walls = Walls(event, now)
    made = stories(walls, event.competitions, {})
    return {each.name: made.stories[each.stories[0]] for each in made.people}


def at_the_desk(text, now, name):
    write(text)
    out = run("enter", "night.txt", keys=[f"find {name}"], now=f"{now:%Y-%m-%d %H:%M}").out
    return [re.split(" {2,}", line)[-1] for line in out.splitlines() if re.match(rf"\W*{name}\b.*  ", line)]


def test_a_plan_shows_though_the_results_before_it_are_not_in():
    assert on_the_wall(FESTIVAL, at("10:17"))["Bears"] == "Next | 10:15 · Pitch 1 v Hawks"
    assert in_find_me(FESTIVAL, at("10:17"))["Bears"].plan == "10:15 · Pitch 1"
    assert at_the_desk(FESTIVAL, at("10:17"), "Hawks")[0].endswith("v Bears, 10:15, pitch 1")
    (page,) = pages(wall_of(FESTIVAL, now=at("10:17")), "now")
    ((_, pitches),) = page.content.groups
    assert {side.name.text for side in pitches.items[0].sides} == {"Bears", "Hawks"}


def test_a_team_whose_result_is_not_in_is_sent_to_its_next_match():
    assert on_the_wall(FESTIVAL, at("10:14"))["Lions"] == "Next | 10:00 · Pitch 1 v Owls"
    assert on_the_wall(FESTIVAL, at("10:17"))["Lions"] == "Wait | 10:30 · Pitch 1 v Bears"
    assert len(in_find_me(FESTIVAL, at("10:17"))["Lions"].unreported) == 1
    assert "result awaited for M" in at_the_desk(FESTIVAL, at("10:17"), "Lions")[0]


def test_at_a_desk_that_starts_its_matches_an_overdue_one_is_still_to_be_played():
    told = on_the_wall(FESTIVAL + "10:20 start Lions v Owls, pitch 1\n", at("10:33"))
    assert (told["Lions"], told["Bears"]) == ("Pitch 1 | v Owls", "Next | 10:15 · Pitch 1 v Hawks")


def test_a_delay_is_announced_and_changes_the_times():
    text = FESTIVAL + "10:22 delay 10, from 10:30\n"
    wall = wall_of(text, now=at("10:22"))
    assert (wall.message.startswith("Play is 10 min late."), wall.moments[-1].between) == (True, "10 min later")
    assert on_the_wall(text, at("10:22"))["Lions"] == "Wait | 10:40 · Pitch 1 v Bears"


def test_a_league_team_is_told_of_this_weeks_match_though_last_weeks_was_never_reported():
    assert in_find_me(league(), datetime(2026, 9, 7, 22))["Fox"].plan.startswith("Mon 7 Sep")
    assert in_find_me(league(), datetime(2026, 9, 10, 12))["Fox"].plan.startswith("Mon 14 Sep")


def played_festival(pitches, lots):
    """Each match as its time, its pitch, its teams and its result line. The stronger team wins, so none are level."""
    text, played = festival(pitches), []
    teams = [each.name for each in event_of(text).competitions[0].roster]
    lots.shuffle(teams)
    while not (cup := event_of(text).competitions[0]).is_complete:
        for match in (each for each in cup.matches if each.is_playable):
            names, planned = [each.name for each in match.players], cup.planned(match)
            line = f"{match.id} {'2-0' if teams.index(names[0]) < teams.index(names[1]) else '0-2'}"
            played.append((planned.moment(MORNING.date()), planned.table, names, line, match.phase))
            text += f"{line}\n"
    return sorted(played)


@pytest.mark.parametrize(("seed", "pitches"), sweep([(1, 2)], [(1, 2), (2, 3), (3, 4)]))
def test_a_festival_whose_results_come_late_never_sends_a_team_to_a_later_time_or_another_pitch(seed, pitches):
    lots = Random(seed)
    played, reports, plan = played_festival(pitches, lots), [], festival(pitches)
    for begins, _, _, line, phase in played:
        # The desk cannot take a placing match before the pools, but that holds nothing up beyond 20 minutes.
        pools_in = [arrives for arrives, earlier, _ in reports if earlier < phase]
        reports.append((max([begins + SLOT + timedelta(minutes=lots.randint(0, 20)), *pools_in]), phase, line))
    now, in_full = played[0][0] - SLOT, 0
    while (now := now + timedelta(minutes=lots.randint(1, sweep(25, 7)))) < played[-1][0] + SLOT:
        text = plan + "".join(f"{arrives:%H:%M} {line}\n" for arrives, _, line in sorted(reports) if arrives <= now)
        wall, phones, answers = on_the_wall(text, now), in_find_me(text, now), answers_of(text, now)
        for team, story in phones.items():
            assert not wall[team].startswith("Out")
            if not (coming := [each for each in played if team in each[2] and now < each[0] + SLOT]):
                continue
            begins, pitch, _, _, phase = coming[0]
            for words in (wall[team], f"{story.words} {story.plan} {story.later if not story.plan else ''}"):
                assert all(each <= f"{begins:%H:%M}" for each in re.findall(r"\d\d:\d\d", words)), (now, team, words)
                assert set(re.findall(r"Pitch (\d)", words)) <= {str(pitch)}, (now, team, words)
                assert phase > 1 or f"{begins:%H:%M} · Pitch {pitch}" in words, (now, team, words)
            assert answers[team.lower()][0].table in (pitch, None)
            in_full += phase > 1 and f"{begins:%H:%M} · Pitch {pitch}" in wall[team]
    assert in_full


TWO = "Tables: 1\n[Singles]\nPlayers: Ana, Bo, Cy\n[Doubles]\nPlayers: Ana / Dee, Eve / Fay, Gus / Hal, Ida / Jo\n"


def test_someone_who_is_queued_in_the_doubles_and_waits_in_the_singles_is_told_of_the_doubles_everywhere():
    text, now = TWO + "[Singles]\n19:55 start M2, table 1\n", at("20:00")
    text = text.replace("Ana / Dee, Eve / Fay", "Eve / Fay, Ana / Dee")
    assert [each.cue for each in answers_of(text, now)["ana"]] == [Cue.QUEUED, Cue.WAIT]
    assert on_the_wall(text, now)["Ana"] == "Queue 2nd | about 20:35 v Gus / Hal"
    assert on_the_wall(text, now, own="Singles")["Ana"] == "Queue 2nd | Doubles · about 20:35 v Gus / Hal"
    assert in_find_me(text, now)["Ana"].competition == "Doubles"
    assert at_the_desk(text, now, "Ana") == ["M2 v Gus / Hal, 2nd in the queue, about 20:35", "M3 v the winner of M2"]


def test_of_two_planned_matches_the_earlier_is_told_whichever_competition_has_it():
    text = "Date: 2026-09-05\n[Singles]\nPlayers: Ana, Bo\nplan M1, 11:00\n[Cup]\nPlayers: Ana, Cy\nplan M1, 10:00\n"
    assert on_the_wall(text, MORNING)["Ana"] == "Wait | 10:00 v Cy"


def americano():
    text = "Format: americano\nCourts: 2\nRounds: 4\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal, Ida\nResults:\n"
    for _ in range(4):
        text += next_round(text, is_asked=True)
    return text, event_of(text).competitions[0].playing


@pytest.mark.parametrize("is_round_in", [True, False])
def test_whoever_sits_out_is_told_so_and_then_the_round_and_the_court(is_round_in):
    text, social = americano()
    (resting,) = social.resting(2)
    text += "".join(f"{each.id} 10-5\n" for each in social.in_round(1) if is_round_in or resting in each.players)
    court = next(each.table for each in social.in_round(3) if resting in each.players)
    assert on_the_wall(text, MORNING)[resting.name] == f"Sits out | next: Round 3 · Court {court}"
    story = in_find_me(text, MORNING)[resting.name]
    assert (story.badge, story.partners, story.opponent, story.call) == ("Sits out", "", "", "")
    assert at_the_desk(text, MORNING, resting.name)[0].startswith("sits out round 2, then M")


def test_a_socials_match_that_was_never_reported_does_not_hold_its_players_back():
    text, social = americano()
    text += "".join(f"{each.id} 10-5\n" for each in [social.in_round(1)[0], *social.in_round(2)])
    coming = what_next(event_of(text), MORNING).soonest_first
    assert [each.match.round for each in coming if each.cue is Cue.CALLED] == [3] * 8


LADDER = "Date: 2026-09-01\nFormat: ladder\nReach: 3\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay\nResults:\n"


def test_on_a_ladder_everyone_is_told_whom_they_may_challenge():
    text = LADDER + "Fay beat Eve\nabsent Cy\n"
    told = on_the_wall(text, MORNING)
    assert (told["Fay"], told["Ana"]) == ("Rung 5 | may challenge Bo, Dee", "Rung 1 | free for a challenge")
    assert in_find_me(text, MORNING)["Eve"].words == "may challenge Dee, Fay"
    assert at_the_desk(text, MORNING, "Fay") == ["may challenge Bo or Dee"]


def test_a_challenge_stays_open_when_a_later_one_is_played_first():
    assert on_the_wall(LADDER + "pair Bo v Ana\npair Cy v Bo\nCy beat Bo\n", MORNING)["Ana"] == "To play | v Bo"


def test_a_ladders_results_are_in_the_order_of_play_with_their_dates():
    text = LADDER + "pair Bo v Ana\npair Cy v Bo\nCy beat Bo\nDate: 2026-09-03\n19:00 Bo beat Ana\n"
    (page,) = (each for each in wall_of(text, now=MORNING).pages if each.title == "Results")
    assert [(each.id, each.when) for each in page.content.grid.items] == [("M2", "Tue 1 Sep"), ("M1", "Thu 3 Sep")]
    event = event_of(text)
    assert stories(Walls(event, MORNING), event.competitions, {}).plans == {
        0: ("Tue 1 Sep",),
        1: ("Thu 3 Sep",),
    }


def test_in_boxes_everyone_is_told_whom_they_have_still_to_play():
    text = "Format: boxes\nPlayers: Ana, Bo, Cy, Dee\nAna beat Dee\nBo beat Dee\n"
    told = on_the_wall(text, MORNING)
    assert (told["Ana"], told["Dee"]) == ("To play 2 | v Bo, Cy", "To play | v Cy")
    story = in_find_me(text, MORNING)["Ana"]
    assert (story.words, story.call) == ("still to play: Bo, Cy", "")
    assert at_the_desk(text, MORNING, "Ana") == ["still to play Bo and Cy"]


def test_the_estimated_end_does_not_play_again_the_matches_that_have_only_not_been_reported():
    planned_end = played_festival(2, Random(1))[-1][0] + SLOT
    assert abs(estimated_end(lambda: event_of(festival()), at("12:00")) - planned_end) <= SLOT


def test_a_challenge_that_is_planned_ten_days_ahead_has_its_day():
    text = "Date: 2026-09-05\nFormat: ladder\nPlayers: Ana, Bo, Cy\npair Cy v Bo\nplan M1, 2026-09-15 10:00\n"
    assert on_the_wall(text, MORNING)["Cy"] == "Wait | 15 Sep 10:00 v Bo"
    assert in_find_me(text, MORNING)["Cy"].plan == "Tue 15 Sep 10:00"
    assert at_the_desk(text, MORNING, "Cy") == ["M1 v Bo, 15 Sep 10:00"]
    assert on_the_wall(text, datetime(2026, 9, 15, 9))["Cy"] == "Wait | 10:00 v Bo"


def test_a_match_that_gets_a_new_date_is_listed_once_at_its_time_on_that_date():
    wall = wall_of(league(), "postpone M6", "postpone M6, 2027-01-21", now=MORNING)
    days = [day for page in pages(wall, "fixtures") for day in page.content.days]
    cells = [(day.title, cell) for day in days for row in day.rows for cell in row.cells]
    assert [(title, cell.mark) for title, cell in cells if cell.card.id == "M6"] == [
        ("Thursday 21 January 2027 · 19:30", "")
    ]


def test_once_a_pool_is_over_its_teams_are_named_in_their_placing_matches_with_the_time_and_pitch():
    played = played_festival(2, Random(1))
    pool = {each.name for each in event_of(festival()).competitions[0].playing.pools["A"]}
    text = festival() + "".join(f"{each[3]}\n" for each in played if each[4] == 1 and each[2][0] in pool)
    told, phones = on_the_wall(text, MORNING), in_find_me(text, MORNING)
    (page, *_) = pages(wall_of(text, now=MORNING), "fixtures")
    for begins, pitch, (team, _), line, _ in (each for each in played if each[4] == 2):
        card = next(each for each in page.content.days[0].cards if each.id == line.split()[0])
        assert card.sides[0].name.text == team
        assert told[team].startswith(f"Wait | {begins:%H:%M} · Pitch {pitch} · for ")
        assert phones[team].plan == f"{begins:%H:%M} · Pitch {pitch}"
