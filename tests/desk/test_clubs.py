"""Timetables, socials, boards and series, as they are typed."""

from random import Random

from drawsheet.engine.replay import replay
from helpers import load, read, run, write

SOCIAL = "Format: americano\nCourts: 2\nTotal: 24\nRounds: 3\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal, Ivy\n"


def do(*lines, now="2026-03-13 20:15"):
    ran = run("do", "night.txt", *lines, now=now)
    assert ran.status == 0, ran.err
    return ran.out


def refused(line):
    before, ran = read(), run("do", "night.txt", line)
    assert (ran.status, read()) == (1, before)
    return ran.err


def test_timetable_writes_the_draw_and_plans_every_competition_on_the_day_of_the_event():
    write("Date: 2026-05-02\nPitches: 1\nStarts: 10:00\nSlot: 15\nSeeding: random\n[U9]\nAna\nBo\n[U11]\nCy\nDee\n")
    assert "2 matches are planned" in do("timetable")
    plans = [load(competition=each)["M1"]["planned"] for each in (0, 1)]
    assert [(each["date"], each["time"]) for each in plans] == [("2026-05-02", "10:00"), ("2026-05-02", "10:15")]
    assert "stay as it is" in refused("timetable")
    do("use U11", "plan cy, 11:00")
    assert load(competition=1)["M1"]["planned"] == {"date": "2026-05-02", "time": "11:00", "table": None}


def test_a_social_is_paired_ahead_and_one_number_is_enough():
    write(SOCIAL)
    assert "Paired rounds 1 to 3" in do("next all")
    (first, partner), _ = load()["M1"]["sides"]
    do(f"{first} 14")
    assert load()["M1"]["scores"] == [14, 10]
    assert "round 1 is still on" in refused(f"{partner} 14-10")
    assert "No match is on court 1" in refused("c1 14-10")
    assert "named twice" in refused("ana / an won")
    assert "cannot have 25" in refused("c2 25")
    do("c2 4")
    assert load()["M2"]["scores"] == [4, 20]


def test_rounds_that_have_not_begun_are_paired_again_without_a_leaver():
    write(SOCIAL)
    do("next all", "M1 14")
    assert "pair again" in do("withdraw ivy")
    do("pair again")
    played = load()
    assert [match["round"] for match in played["matches"]] == [1, 1, 2, 2, 3, 3]
    assert "Ivy" not in str([match["sides"] for match in played["matches"]])
    assert played.warnings == []
    do(*(f"{match['id']} 15" for match in played["matches"][1:]))
    assert "Every round has been played" in refused("next")


def test_a_swiss_result_goes_by_its_board_and_a_game_may_be_adjourned():
    write("Format: swiss\nPlayers: Ana, Bo, Cy, Dee\n")
    do("next", "2 0-1", "M1 adjourned", "next")
    assert (load()["M2"]["scores"], load()["M1"]["state"], load()["M3"]["round"]) == ([0, 1], "ready", 2)


def test_the_next_ladder_keeps_the_order_and_not_the_dates_or_the_leavers():
    write("Date: 2026-03-01\nFormat: ladder\nReach: 2\nPlayers: Ana, Bo, Cy, Dee\nCy 3-0 Ana\nwithdraw Bo\n")
    assert run("new", "next.txt", "--after", "night.txt").status == 0
    after = load("next.txt")
    assert (after.players, after["matches"], after.event["date"]) == (["Cy", "Ana", "Dee"], [], None)
    assert "Reach: 2" in read("next.txt")


def boxes(name):
    return [[row["name"] for row in table["rows"]] for table in load(name)["tables"]]


def test_a_year_of_boxes_moves_the_top_up_and_the_bottom_down():
    lots = Random(12)
    write("Format: boxes\nPool size: 4\nPlayers: " + ", ".join(f"P{n}" for n in range(14)) + "\n", "0.txt")
    for month in range(12):
        name, following = f"{month}.txt", f"{month + 1}.txt"
        write(read(name) + "Results:\nM1 3-0\n" + f"add New{month}\n" * (month in (3, 7)), name)
        scores = (f"{each['id']} {lots.choice(['3-0', '3-2', '1-3'])}\n" for each in load(name)["matches"][1:])
        leaver = lots.choice(boxes(name)[0]) if month == 5 else None
        write(read(name) + "".join(scores) + "correct M1 2-3\n" + f"withdraw {leaver}\n" * bool(leaver), name)
        old = [[each for each in box if each != leaver] for box in boxes(name)]
        assert run("new", following, "--after", name).status == 0
        box_of = {each: number for number, box in enumerate(boxes(following)) for each in box}
        assert load(following).errors == {}
        assert sorted(box_of) == sorted(each for box in old for each in box)
        for number, (top, *middle, bottom) in enumerate(old):
            assert (box_of[top], box_of[bottom]) == (max(number - 1, 0), min(number + 1, len(old) - 1))
            assert {box_of[each] for each in middle} <= {number}


def test_a_ladder_result_that_is_typed_twice_is_pointed_out():
    write("Format: ladder\nPlayers: Ana, Bo\nBo 3-0 Ana\n")
    assert "entered just before" in run("do", "night.txt", "bo 3-0 ana").err
    assert run("do", "night.txt", "bo 3-1 ana").err == ""


def test_a_social_that_is_paired_ahead_takes_no_walkover_or_bye_and_calls_no_leaver():
    write(SOCIAL)
    do("next all")
    name = next(
        name for name in load()["M1"]["sides"][0] if name in str([load()[each]["sides"] for each in ("M3", "M4")])
    )
    assert "cost the partner" in refused(f"{name} no show")
    assert "has a match in round 2" in refused(f"bye {name}")
    assert "go: M2" in do(f"withdraw {name}")


def test_this_rounds_game_comes_before_one_that_was_postponed_to_a_date():
    write("Format: swiss\nPlayers: Ana, Bo, Cy, Dee\n")
    do("next", "M2 1-0", "postpone M1, 2026-04-01", "next")
    competition = replay(read(), "night").competitions[0]
    assert {competition.next_match(each).round for each in competition.roster} == {2}


def test_a_substitute_in_a_mixed_social_takes_the_category_of_the_one_who_left():
    listed = "Ana; category=women\nBo; category=men\nCy; category=men\nDee; category=women\n"
    write(f"Format: americano\nMixed: women, men\nPlayers:\n{listed}")
    do("next", "M1 14-10", "replace dee: Eve", "next")
    assert ("Eve" in load()["M2"]["players"][0] + load()["M2"]["players"][1], load().warnings) == (True, [])


def test_a_challenge_may_be_typed_as_it_is_said():
    write("Format: ladder\nPlayers: Ana, Bo, Cy\n")
    do("cy challenges ana")
    assert load().ready == ["Cy v Ana"]


def test_a_board_number_before_the_pairing_says_what_is_missing():
    write("Format: swiss\nPlayers: Ana, Bo, Cy, Dee\n")
    assert 'Type "next" to pair round 1' in refused("1 1-0")


def test_prizes_name_what_each_is_for():
    write("Prizes: 20\nPrizes for U18: 5\nPlayers:\nAna\nBo; category=U18\n")
    assert do("prizes").split() == ["1st", "20", "U18,", "1st", "5"]
    do("ana won")
    assert do("prizes").split() == ["1st", "Ana", "20", "U18,", "1st", "Bo", "5"]


def test_a_later_date_is_not_mistaken_for_the_start_of_play():
    write("Date: 2026-03-13\nPlayers: Ana, Bo\n")
    assert "Starts: 2026-04-01" in do("Date: 2026-04-01")
