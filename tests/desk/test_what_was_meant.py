"""Lines that the desk could take in a way that was not meant, or refuse though they are clear."""

from datetime import datetime
from pathlib import Path

import pytest

from desks import AtTheDesk, by_script
from drawsheet.desk.desk import Desk
from drawsheet.desk.starting import kinds
from drawsheet.desk.starting.presets import PRESETS, preset_named
from drawsheet.engine.replay import replay
from helpers import ROOT, load, read, run

FOUR = "Players: Ana, Bo, Cy, Dee\n"
EIGHT = "Players: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal\n"
CHESS = f"Format: swiss\nRules: FIDE\nRounds: 4\n{EIGHT}"
POOLS = f"Format: pools then knockout\n{EIGHT}"


@pytest.mark.parametrize(
    ("answer", "points", "said"),
    [
        *((each, ", 0.5", "½ point") for each in ("½", "1/2", ".5", "0,5", "half")),
        ("0", ", 0", "0 points"),
        ("1", "", "1 point"),
    ],
)
def test_a_bye_that_is_asked_for_asks_for_its_points(answer, points, said):
    desk = AtTheDesk(CHESS)
    reply = desk.type("bye gus round 3", "2", answer)
    assert "Gus's bye: 1, ½ or 0?" in reply
    assert '"2" is not 1, ½ or 0' in reply
    assert f"in round 3, for {said}." in reply
    assert desk.added == [f"bye Gus{points}, round 3"]


def test_every_bye_names_its_points():
    assert "for 1 point." in by_script(CHESS).type("bye gus round 3")
    assert "3, 1 or 0?" in AtTheDesk(f"Points: 3, 1, 0\n{CHESS}").type("bye gus", "")
    assert "for 3 points." in by_script(f"Points: 3, 1, 0\n{CHESS}").type("bye gus")
    assert "for 0 points." in AtTheDesk(f"Format: americano\n{EIGHT}").type("bye gus")
    assert "for 1 point." in AtTheDesk("Format: swiss\nPlayers: Ana, Bo, Cy\npair Ana v Bo\n").type("bye cy")


@pytest.mark.parametrize("typed", ["Bell, Star, Oak", "Bell,Star,Oak,", "Bell, Star, and Oak"])
def test_several_names_are_several_players_and_one_undo(typed):
    desk = by_script(FOUR)
    desk.type(f"add {typed}")
    assert load().players[4:] == ["Bell", "Star", "Oak"]
    desk.type("undo")
    assert load().players[4:] == []


def test_several_latecomers_each_get_a_place():
    desk = AtTheDesk(f"{POOLS}Ana 1-0 Dee\n")
    desk.type("add Bell, Star and Oak; Hilltop", "y", "y")
    assert desk.added == ["add Bell; Hilltop; pool=A", "add Star; Hilltop; pool=B", "add Oak; Hilltop; pool=A"]


def test_one_bad_name_adds_nobody():
    desk = by_script(FOUR)
    assert "already in the list" in desk.type("add Bell, Ana, Oak")
    assert desk.added == []


@pytest.mark.parametrize(
    ("typed", "answers", "names"),
    [
        ("Carlsen, Magnus", "n", ["Carlsen, Magnus"]),
        ("Bell, Star", "y", ["Bell", "Star"]),
        ("Bell, Star, Dog and Duck", "n", ["Bell", "Star", "Dog and Duck"]),
        ('"Bell, Book, Candle"', "", ["Bell, Book, Candle"]),
        ("Dog and Duck", "", ["Dog and Duck"]),
        ("Men in Black", "", ["Men in Black"]),
        ("Back to Basics", ["name"], ["Back to Basics"]),
        ("Dave to Crown A", ["club"], ["Dave"]),
        ("Dave for Crown A", [""], []),
    ],
)
def test_a_name_that_may_be_more_than_a_name_is_asked_about(typed, answers, names):
    AtTheDesk("Teams: Crown A, Swan\n").type(f"add {typed}", *answers)
    assert load().players[2:] == names


def test_a_script_is_told_how_to_add_someone_to_a_club():
    desk = by_script("Teams: Crown A, Swan\n")
    assert '"add Dave; Crown A"' in desk.type("add Dave to Crown A")
    assert desk.added == []


@pytest.mark.parametrize("typed", ["add Zed; box=1", "add Zed; Group = 1", "add Zed to box 1"])
def test_a_latecomer_can_be_put_in_a_box(typed):
    desk = by_script(f"Format: boxes\nPool size: 4\n{EIGHT}Ana 3-0 Bo\n")
    assert "in box 1" in desk.type(typed)
    assert desk.added == ["add Zed; pool=1"]


def test_a_player_can_be_added_to_another_competition():
    by_script(f"[Main]\n{FOUR}[Juniors]\nPlayers: Ida, Jo\n").type("add Kit to the juniors")
    assert load(competition=1).players == ["Ida", "Jo", "Kit"]


def test_each_sport_in_the_readme_leads_to_a_preset_of_its_row():
    rows = [line.split("|") for line in (ROOT / "README.md").read_text(encoding="utf-8").splitlines()]
    rows = [(row[1].split("]")[0].strip(" ["), row[2]) for row in rows if "docs/sports.md#" in "".join(row)]
    assert len(rows) > 10
    for sports, presets in rows:
        for sport in sports.removesuffix(", in any sport").replace("darts or", "darts league or").split(" or "):
            assert all(f"`{preset_named(each)}`" in presets for each in sport.split(", ")), sport


@pytest.mark.parametrize(
    ("sport", "preset"),
    [("pool", "double-elimination"), ("pools", "pools"), ("Badminton", "pools"), ("snooker", "knockout")],
)
def test_a_sport_will_do_for_a_preset(sport, preset):
    assert run("new", "night.txt", "--preset", sport).status == 0
    assert PRESETS[preset].settings.replace("; ", "\n") in read()
    reply = (desk := Desk(Path("other.txt"), datetime.now, is_terminal=True)).begin(
        lambda: kinds.ask_for_starter(desk, None, "Title")
    )
    assert reply.answer(sport).told[0].parts[0].startswith(f"{preset}:")


def test_a_consolation_after_pools_asks_whom_it_is_for():
    desk = AtTheDesk(POOLS)
    desk.type("Consolation: yes", "non")
    assert desk.added[0] == "[Plate]"
    assert desk.added[-1].endswith("non-qualifiers")
    assert "play in Plate already" in desk.type("Consolation: yes", "non")
    desk = AtTheDesk(POOLS)
    desk.type("consolation yes", "losers")
    assert desk.added == ["Consolation: yes"]
    assert "[Plate] from non-qualifiers" in by_script(POOLS).type("Consolation: yes")
    assert "Plate" not in AtTheDesk(EIGHT).type("Consolation: yes")


@pytest.mark.parametrize("typed", ["Top 4", "Cut: 4", "top cut 4", "Top cut: 4", "cut to the top 4", "top4"])
def test_a_top_cut_adds_a_knockout(typed):
    desk = by_script(CHESS)
    assert "The top 4 go on to the knockout." in desk.type(typed)
    assert desk.added == ["Qualify: 4", "Format: swiss then knockout"]


def test_a_top_cut_fits_the_format():
    desk = by_script(POOLS)
    desk.type("top 5")
    assert desk.added == ["Qualify: 2", "Extra qualifiers: 1"]
    desk = by_script(f"Format: lives then knockout\nSwitch: 8\n{EIGHT}")
    desk.type("top 4")
    assert desk.added == ["Qualify: 4", "Switch: none"]
    for text, typed in ((EIGHT, "top 4"), (CHESS, "top 16"), (f"Format: americano\n{EIGHT}", "top 4")):
        desk = by_script(text)
        assert (bool(desk.type(typed)), desk.added) == (True, [])


@pytest.mark.parametrize("lines", [["Top 2"], ["Qualify: 2", "Format: swiss then knockout"]])
def test_a_top_cut_can_be_added_in_the_last_round(lines):
    desk = by_script(f"Format: swiss\nRounds: 1\n{FOUR}Ana 2-0 Cy\n")
    for line in [*lines, "bo 2-0 dee"]:
        desk.type(line)
    assert (load().ready, load().warnings) == (["Ana v Bo"], [])


@pytest.mark.parametrize("typed", ["3 .5-.5", "3 0,5-0,5", "3 .5 .5", "M3 .5:.5", "cy .5-.5", "cy .5-.5 gus"])
def test_half_a_point_needs_no_nought(typed):
    desk = by_script(CHESS)
    desk.type("next")
    desk.type(typed)
    assert (load()["M3"]["state"], load()["M3"]["winner"]) == ("done", None)


@pytest.mark.parametrize("typed", ["fay 15 9", "hal 9 15", "M1 15 9", "c1 15 9", "fay 15 9 gus"])
def test_a_score_needs_no_dash(typed):
    desk = by_script(f"Format: americano\nTotal: 24\n{EIGHT}pair Eve / Fay v Gus / Hal, court 1\n")
    desk.type(typed)
    assert desk.added == ["M1 Eve / Fay 15-9 Gus / Hal"]


def test_a_number_in_a_name_is_no_part_of_the_score():
    desk = by_script("Teams: Crown 2, Swan\ndraw Crown 2 v Swan\n")
    desk.type("crown 2 15")
    assert desk.added == []
    desk.type("crown 2 11 9 11 7")
    assert desk.added == ["M1 Crown 2 11-9 11-7 Swan"]


def test_go_all_starts_a_timed_round_and_then_the_top_cut_without_tables():
    desk = AtTheDesk(f"Format: swiss then knockout\nRounds: 1\nQualify: 2\nTimer: 50\nKnockout timer: 70\n{FOUR}")

    def ends():
        return replay(read(), "").competitions[0].playing.round_ends(datetime.fromisoformat(desk.now))

    desk.type("go")
    assert "M2 paired" in desk.type("go all", "y")
    assert ends() is None
    desk.type("go all", "y")
    assert ends() == datetime(2026, 3, 13, 21, 5)
    assert "Nothing is proposed" in desk.type("go all")
    desk.now = "2026-03-13 21:00"
    desk.type("ana 2-0")
    desk.type("bo 2-0")
    assert ends() is None
    desk.type("go")
    assert (ends(), load().warnings) == (datetime(2026, 3, 13, 22, 10), [])


def test_a_slip_of_a_social_is_not_taken_for_a_match_of_one_against_one():
    desk = by_script(f"Format: americano\n{EIGHT}pair Ana / Bo v Cy / Dee\npair Eve / Fay v Gus / Hal\n")
    desk.type("ana 14-10 cy")
    desk.type("eve 14-10 gus")
    for again in ("eve 14-10 gus", "ana 14-10 cy", "dee 10-14 bo"):
        assert "already has a result" in desk.type(again)
        assert desk.added == []


def test_an_adjustment_on_a_ladder_speaks_of_rungs():
    assert "Ana moves down 2 rungs.\nAna is 3rd." in by_script(f"Format: ladder\n{FOUR}").type("adjust Ana, -2")


GROUPS = """[Groups]
Format: pools
Pool A: Ana, Bo, Cy
Pool B: Dee, Eve, Fay
Pool C: Gus, Hal, Ida
Ana 1-0 Bo
Ana 1-0 Cy
Bo 9-0 Cy
Dee 1-0 Eve
Dee 1-0 Fay
Eve 1-0 Fay
Gus 5-0 Hal
Gus 1-0 Ida
"""
LAST, GOLD = "Hal 1-0 Ida\n", "Players from: Groups, places 1-4\n"


@pytest.mark.parametrize(
    ("text", "typed"),
    [(f"{LAST}[Gold]\n", GOLD), (f"[Gold]\n{GOLD}[Groups]\n", LAST), (f"{LAST}[Gold]\n{GOLD}", "next")],
)
def test_places_that_take_too_many_bring_an_offer_of_the_best_so_many(text, typed):
    assert "Take only the best 4?" in AtTheDesk(GROUPS + text).type(typed.strip(), "y")
    assert (sorted(load(competition=1).players), load().warnings) == (["Ana", "Bo", "Dee", "Gus"], [])
    AtTheDesk(GROUPS + text).type(typed.strip(), "n")
    assert len(load(competition=1).players) == 6


@pytest.mark.parametrize("typed", ["ruling ana, bo", "M4 ana 1-0 cy", "cy 1-0 ana"])
def test_the_desk_refuses_what_a_file_would_let_stand_with_a_warning(typed):
    played = "Ana 1-0 Bo\nAna 1-0 Cy\nBo 1-0 Cy\n"
    desk = by_script(f"Format: round robin then knockout\nQualify: 2\nPlayers: Ana, Bo, Cy\n{played}")
    assert (bool(desk.type(typed)), desk.added) == (True, [])
