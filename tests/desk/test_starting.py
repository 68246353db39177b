"""A new event takes its list as the sport means it."""

from datetime import datetime
from pathlib import Path

import pytest

from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Question
from drawsheet.desk.starting import first_run, importing
from drawsheet.desk.starting.presets import starter
from helpers import load, read, run, write

FORM = 'Name,Are you coming?\nAna,Yes\nBo,No\nCy,No\nDee,Yes\nCy,Yes\nDee,"Sorry, can\'t"\nEve,\n'


def at_a_terminal(dialogue, *answers):
    desk = Desk(Path("night.txt"), lambda: datetime(2026, 3, 13), can_ask=True, is_terminal=True)
    reply = desk.begin(lambda: dialogue(desk))
    for answer in answers:
        assert isinstance(reply, Question)
        reply = reply.answer(answer)
    return reply


def started_with(preset, listed):
    Path("list.csv").write_text(listed, encoding="utf-8")
    return run("new", "night.txt", "--preset", preset, "--players", "list.csv")


@pytest.mark.parametrize(("preset", "heading"), [("quiz", "Teams"), ("football", "Teams"), ("bowling", "Players")])
def test_a_preset_heads_its_list_by_what_enters(preset, heading):
    started_with(preset, "Bears\nOwls\n")
    assert read().endswith(f"\n{heading}:\nBears\nOwls\n")


def test_a_quiz_enters_the_teams_of_a_form_and_not_those_who_filled_it_in():
    started_with("quiz", "Your name,Team name\nAna,Bears\nBo,Owls\n")
    assert load().players == ["Bears", "Owls"]


@pytest.mark.parametrize(("answer", "entered"), [("y", ["Ana", "Cy", "Eve"]), ("n", ["Ana", "Bo", "Cy", "Dee", "Eve"])])
def test_the_organiser_is_asked_about_those_whose_last_answer_was_no(answer, entered):
    form = Path("form.csv")
    form.write_text(FORM, encoding="utf-8")
    at_a_terminal(lambda desk: importing.start_with(desk, starter("knockout"), form, None, None), answer)
    assert load().players == entered


def test_a_script_is_told_who_said_no():
    assert 'Bo and Dee said no to "Are you coming?"' in started_with("knockout", FORM).err
    assert len(load().players) == 5


@pytest.mark.parametrize(
    ("listed", "written"),
    [
        ('Ana Roy 12\nBo (7)\n"Cy 3"\nTeam 1\n', "Ana Roy; handicap=12\nBo; handicap=7\nCy 3\nTeam 1\n"),
        ("Ana 12.4\nBo +1.5\n", "Ana; handicap=12.4\nBo; handicap=+1.5\n"),
        ("Ana 12,4\nBo 3,0\n", "Ana; handicap=12.4\nBo; handicap=3\n"),
        ("Ana,12\nBo,+2\n", "Ana; handicap=12\nBo; handicap=+2\n"),
        ("Ravens 1\nRavens 2\n", "Ravens 1\nRavens 2\n"),
    ],
)
def test_the_number_after_a_golfers_name_is_a_handicap(listed, written):
    started_with("golf", listed)
    assert read().endswith(f"Players:\n{written}")


@pytest.mark.parametrize(("preset", "line"), [("golf", "Dee; handicap=7"), ("quiz", "Dee 7")])
def test_names_may_be_typed_at_the_first_question_and_only_golfers_have_handicaps(preset, line):
    write(starter(preset))
    at_a_terminal(first_run.take_names, "Ana, Bo, Cy", "Dee 7")
    assert read().endswith(f"Ana\nBo\nCy\n{line}\n")


@pytest.mark.parametrize(
    ("settings", "title", "then"),
    [
        ("Every: week\n", "Valley League 2025-26", "Valley League 2026-27"),
        ("Every: week\n", "League 2029/2030", "League 2030/2031"),
        ("Every: week\n", "League 2025-09", "League 2025-09"),
        ("", "Club Night 2025-26", "Club Night 2025-26"),
    ],
)
def test_only_a_leagues_title_moves_on_to_the_next_season(settings, title, then):
    write(f"Title: {title}\nFormat: league\nStarts: 19:30\n{settings}Teams: Crown, Anchor\n")
    run("new", "next.txt", "--after", "night.txt")
    assert f"Title: {then}\n" in read("next.txt")


def test_the_archive_knows_a_quiz_by_its_teams_and_their_figures():
    write(
        "Format: scores\nRounds: 3\nTeams: Bears, Owls\nscore round 1: Bears 7, Owls 9\nscore round 3: Bears 2\nclose\n"
    )
    assert "Bears and Owls" in (listed := run("list", ".").out)
    assert "Matches" not in listed
    assert run("season", ".").out.split()[0] == run("players", ".").out.split()[0] == "Team"
    assert run("review", "bears", "night.txt").out.endswith("  Handed in: 7, -, 2.\n  Finished 1st of 2.\n")


@pytest.mark.parametrize(
    "listed", ["Kestrel 451\nTern 2088\nSkua 881\n", "Kestrel 451\nTern 2088\nOsprey 2\nSkua 88\nAuk\n"]
)
def test_the_number_after_a_boats_name_is_its_sail_number(listed):
    started_with("sailing", listed)
    assert "Players:\nKestrel; no=451\nTern; no=2088\n" in read()
    assert "Tern 1, Kestrel 2" in run("do", "night.txt", "race 1 2088, 451").out
