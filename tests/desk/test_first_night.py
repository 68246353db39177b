"""These are the things that a club meets on its first night with a preset."""

from datetime import datetime
from pathlib import Path

import pytest

from drawsheet.club.lists.headings import columns_of
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Question
from drawsheet.desk.starting import first_run
from helpers import load, play, read, run, write

LEAGUE = "Format: round robin\nRubbers: 9\nTeams: Crown, Anchor\n"
SERIES = "Format: scores\nRounds: 2\nBetter: low\nPlayers: Petrel, Skua, Retriever\n"


@pytest.mark.parametrize(
    ("settings", "points"),
    [
        ("Points: scored 1", 9),
        ("Points: scored 1\nWalkover score: 5-0", 5),
        ("Points: scored 1\nTeam score: games\nBest of: 5", 27),
        ("Points: win 2", 2),
    ],
)
def test_a_conceded_team_match_is_worth_its_rubbers(settings, points):
    played = play(LEAGUE, settings, "Results:\nCrown beat Anchor, walkover")
    assert played["tables"][0]["rows"][0]["points"] == points


@pytest.mark.parametrize(
    ("headings", "columns"),
    [
        ("Swimmer, House", {"person": 0, "club": 1}),
        ("Name, House name", {"name": 0}),
        ("Boat, Helm, Sail number", {"person": 1, "no": 2}),
        ("Boat name, Class", {"person": 0}),
    ],
)
def test_the_headings_of_a_gala_and_a_regatta_are_known(headings, columns):
    assert columns_of(headings.split(", ")) == columns


def test_a_race_officers_codes_are_written_as_the_files_own():
    write(SERIES)
    run("do", "night.txt", "race 1 petrel OCS, skua dnc, ret 1", "skua race 2 dsq")
    assert "score round 1: Petrel dq, Skua dns, Retriever 1" in read()
    assert "score round 2: Skua dq" in read()


def test_the_end_of_a_round_is_told_once():
    write(SERIES)
    assert run("enter", "night.txt", keys=["round 1", "1", "2", "3", "quit"]).out.count("Round 1 is all in.") == 1


@pytest.mark.parametrize(("sport", "entrant"), [("pub quiz", "Team"), ("archery", "Player"), ("team chess", "Team")])
def test_the_guided_start_calls_teams_teams(sport, entrant):
    desk = Desk(Path("night.txt"), lambda: datetime(2026, 3, 13), can_ask=True, is_terminal=True)
    reply = desk.begin(lambda: first_run.open_file(desk, None, None))
    while isinstance(reply, Question):
        reply = reply.answer(sport if reply.text.startswith("Kind of event") else "")
    assert desk.begin(lambda: first_run.take_names(desk)).answer("").text == f"{entrant} 1:"


def test_a_list_of_teams_stays_one_in_the_standings_on_the_wall_and_next_time():
    write("Format: scores\nRounds: 2\nTeams: Bears, Amigos\nscore round 1: Bears 7, Amigos 5\n")
    assert run("standings", "night.txt").out.split()[:2] == ["Place", "Team"]
    run("build", "night.txt")
    assert ">Teams<" in read("output/index.html")
    run("new", "next.txt", "--after", "night.txt")
    assert "\nTeams:\n" in read("next.txt")


@pytest.mark.parametrize(
    "text",
    [
        "Format: round robin\nPlayers: Ana, Bo, Cy\nAna 2-1 Bo\nclose\n",
        "Format: heats\nLanes: 6\nBetter: low\nPlayers: Ana, Bo, Cy\nM1 Ana 31, Bo 32, Cy 33\n",
    ],
)
def test_everyone_has_finished_after_close_or_the_only_race(text):
    write(text)
    assert all("finished" in row for row in run("standings", "night.txt").out.splitlines()[2:4])


def test_a_golfer_without_a_card_brings_no_column_of_points():
    write("Format: scores\nBetter: low\nPlayers: Ana, Bo\nscore Ana: 72\n")
    assert "Points" not in run("standings", "night.txt").out


GALA = 'Name,House,Event\nAna,Red,"Free, Fly"\nBo,Blue,free\nCy,Blue,Fly\nAna,Red,Back\nDee,Blue,Back\n'
RACES = {"Free": ["Ana", "Bo"], "Fly": ["Ana", "Cy"], "Back": ["Ana", "Dee"]}


def races():
    return {each["name"]: [player["name"] for player in each["players"]] for each in load().event["competitions"]}


def test_a_galas_list_gives_a_race_for_each_event_and_a_later_import_keeps_to_its_race():
    run("new", "night.txt", "--preset", "gala", "--players", write(GALA, "list.csv"))
    assert races() == RACES
    run("import", "night.txt", write(f"{GALA}Eve,Red,Fly\n", "list.csv"), "-c", "Fly", keys=["y"])
    assert races() == RACES | {"Fly": ["Ana", "Cy", "Eve"]}


@pytest.mark.parametrize("answers", [["file", "list.csv"], ["type", GALA]])
def test_the_guided_start_makes_a_galas_races(answers):
    write(GALA, "list.csv")
    run("new", "night.txt", "--preset", "gala")
    desk = Desk(Path("night.txt"), lambda: datetime(2026, 3, 13), can_ask=True, is_terminal=True)
    reply = desk.begin(lambda: first_run.take_names(desk)).answer(answers[0]).answer(answers[1])
    assert not isinstance(reply, Question)
    assert (races(), load().errors, desk.lost()) == (RACES, {}, [])


def test_a_team_that_joins_a_planned_league_brings_a_reminder_of_the_timetable():
    write(f"Every: week\nStarts: 19:30\n{LEAGUE}")
    run("enter", "night.txt", keys=["timetable", "y", "quit"])
    assert 'Type "timetable"' in run("enter", "night.txt", keys=["add Bell", "y", "quit"]).out


def test_a_board_typed_before_the_pairing_asks_for_it():
    write("Format: swiss\nRubbers: 4\nTeams: Castle, Abbey\nSquad Castle: Ida\nSquad Abbey: Eve\n")
    assert 'Type "next" first.' in run("do", "night.txt", "ida 1-0 eve").err


def test_a_race_is_entered_by_sail_numbers():
    write("Format: scores\nBetter: low\nPlayers: Petrel; no=1234, Skua; no=88, 88 Keys; no=1\n")
    run("do", "night.txt", "race 1 1234 1, 88 Keys 2, 88 ocs")
    assert "score round 1: Petrel 1, 88 Keys 2, Skua dq" in read()


def test_a_late_golfer_is_asked_for_a_handicap_in_words_that_work():
    write("Format: scores\nBetter: low\nHandicap: subtract\nPlayers: Ana; handicap=8, Bo\nscore Ana: 80\n")
    assert "Dee handicap 18" in run("do", "night.txt", "add Dee").out
    run("do", "night.txt", "Dee handicap 18", "dee 85")
    assert load().places["Dee"] == 1
    assert "no handicap" not in run("do", "night.txt", "add Eve; handicap=3").out
