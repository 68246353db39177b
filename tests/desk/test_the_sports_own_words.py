"""The desk speaks of holes, races, games and teams, and takes what each sport writes down."""

import re
from datetime import datetime

import pytest

from desks import AtTheDesk, by_script
from drawsheet.desk.starting.presets import starter
from drawsheet.engine.replay import replay
from drawsheet.terminal.screen import tabs
from drawsheet.terminal.screen.frame import compose
from drawsheet.terminal.screen.snapshot import Surroundings, take_snapshot
from drawsheet.terminal.screen.state import DeskState
from drawsheet.terminal.screen.targets import OpenTab
from helpers import NOW, read, run, write

SAILING = starter("sailing") + "Tern; no=1234\nSkua; no=88\nBlue Moon; no=2\nPetrel; no=451\n"
GOLF = starter("golf") + "Ana Roy; Hilltop; handicap=12\nBo Lind\n"
LEAGUE = "Format: round robin\nTeams: Red Lion, Crown Inn, Plough Arms\nResults:\n"


@pytest.mark.parametrize(
    ("text", "typed", "written"),
    [
        (SAILING, "skua, tern, blue", "score round 1: Skua 1, Tern 2, Blue Moon 3"),
        (SAILING, "race 2: 88, petrel ocs, tern", "score round 2: Skua 1, Petrel dq, Tern 2"),
        (SAILING, "451 2 1234", "score round 1: Petrel 1, Blue Moon 2, Tern 3"),
        (SAILING, "race 1 order 88, 2", "score round 1: Skua 1, Blue Moon 2"),
        (SAILING, "88 2", "score round 1: Skua 2"),
        (SAILING, "88 2 1", "score Skua: 2, 1"),
        (SAILING, "skua, 2, 1", "score Skua: 2, 1"),
        (SAILING, "race 1 skua dns, tern 1", "score round 1: Skua dns, Tern 1"),
        (SAILING, "races 4", "Rounds: 4"),
        (SAILING, "discards 2", "Count: all but 2"),
        (SAILING, "1234 88 999", None),
        (SAILING, "tern, skua, tern", None),
        (GOLF, "holes 9", "Rounds: 9"),
        (GOLF, "bo handicap 18", "edit Bo Lind: Bo Lind; handicap=18"),
        (GOLF, "edit bo: handicap=3; club=Red", "edit Bo Lind: Bo Lind; Red; handicap=3"),
        (GOLF, "hcp bo +2", "edit Bo Lind: Bo Lind; handicap=+2"),
        (GOLF, "add Eve 14", "add Eve; handicap=14"),
        (GOLF, 'add "Eve 14"', "add Eve 14"),
        (GOLF + "Ravens 1\n", "add Ravens 2", "add Ravens 2"),
        (GOLF, "bo nr", "withdraw Bo Lind"),
        (GOLF, "bo 85", None),
        (GOLF, "Women's prize: €10", "Prizes for Women: €10"),
        (GOLF, "Prizes women: €10", "Prizes for women: €10"),
        (GOLF, "Prize fund: €10", None),
    ],
)
def test_what_a_sport_writes_down(text, typed, written):
    desk = by_script(text)
    said = desk.type(typed)
    assert desk.added == ([written] if written else []), said


def test_a_finishing_order_finds_its_race():
    desk = AtTheDesk(SAILING)
    desk.type("skua, tern")
    desk.type("petrel, blue")
    assert desk.added == ["score round 1: Petrel 3, Blue Moon 4"]
    assert "entered just before, for race 1" in desk.type("petrel, blue", "n")
    assert "Race 1 also has a place for Blue Moon and Petrel" in desk.type("race 1: tern, skua")
    desk.type("tern, skua")
    assert desk.added == ["score round 2: Tern 1, Skua 2"]


def test_advice_is_in_the_sports_words():
    assert "There is no hole 19" in by_script(GOLF).type("bo hole 19 4")
    assert "2 games" in by_script(starter("board-games") + "\n".join("ABCDEFG")).type("go")
    gala = by_script(starter("gala") + "Ana\nBo\nCy\n")
    assert '"M1 31.2 33.0 dq"' in gala.type("31.2 33.0 dq")
    assert '"M1" and its 3 figures' in gala.type("ana 31.2")
    assert '"correct"' in gala.type("adjust ana, -2")
    assert "Nobody can win" in by_script("Prizes for women: 10\nPlayers: Ana, Bo\n").type("prizes")


@pytest.mark.parametrize(("text", "word"), [(SAILING, "Boat"), (GOLF, "Player")])
def test_entrants_go_by_the_sports_word_at_the_desk_and_on_the_wall(text, word):
    assert f"Place  {word} " in run("standings", write(text)).out
    run("build", "night.txt")
    assert set(re.findall(r">(Boats|Players)<", read("output/index.html"))) == {f"{word}s"}


@pytest.mark.parametrize(("preset", "word"), [("race", "Heat"), ("board-games", "Game"), ("knockout", "Match")])
def test_the_sheet_is_headed_by_what_is_played(preset, word):
    run("do", write(starter(preset) + "\n".join("ABCDEFGH")), "next")
    run("sheet", "night.txt")
    assert f'<th colspan="5">{word}</th>' in read("output/sheet.html")


def test_an_early_close_says_who_is_first():
    assert "Crown Inn finishes first." in by_script(LEAGUE + "Crown Inn 3-1 Red Lion\n").type("close")
    assert "first" not in by_script(LEAGUE).type("close")


def snapshot_of(text):
    event = replay(text, "night")
    return take_snapshot(event, event.competitions[0], datetime.fromisoformat(NOW), Surroundings())


def in_words(rows):
    return "\n".join("".join(span.text for span in row) for row in rows)


def test_the_room_shortens_no_word_but_a_persons_name():
    note = "note Red Lion will bring the sandwiches and the trophy\n"
    room = in_words(compose(DeskState(snapshot_of(LEAGUE + note)), "", 0, [], 80, 24).rows)
    assert "F4 Teams" in room
    assert "Note: Red Lion will" in room
    room = in_words(compose(DeskState(snapshot_of(LEAGUE + "Plough Arms 13-11 Crown Inn\n")), "", 0, [], 60, 24).rows)
    assert "Plough Arms won 13-11" in room


def test_a_golf_table_keeps_its_names_and_totals_in_a_narrow_window():
    snapshot = snapshot_of(GOLF + "Results:\nscore Ana Roy: " + ", ".join("4" * 18))
    leader = in_words(tabs.listing(snapshot, OpenTab("draw"), 60).rows).splitlines()[2].split()
    assert (leader[:3], leader[-1]) == (["1", "Ana", "Roy"], "60")


def test_a_match_whose_card_is_begun_is_in_the_room():
    teams = "Format: swiss\nRubbers: 4\nTeams: Bath, Wells\nSquad Bath: Ann\nSquad Wells: Bob\nResults:\n"
    (station,) = snapshot_of(teams + "pair M1 Bath v Wells, table 1\nM1.1 Ann 1-0 Bob\n").stations
    assert station.on.match.id == "M1"
