"""Pairing by FIDE's rules, sides, boards, postponed games, keeping apart, and card games."""

import subprocess
import sys
from datetime import datetime
from random import Random
from unittest import mock

import pytest

from drawsheet.director.agenda import agenda
from drawsheet.engine.replay import replay
from drawsheet.formats.swiss import dutch
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Pair, Which
from helpers import attempt, load, play, read, run, sweep, write

FOUR = "Format: swiss\nRounds: 3\nPlayers: Ana, Bo, Cy, Dee\nResults:"
SIX = "Format: swiss\nRules: FIDE\nRounds: 4\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay\nResults:"
NOW = datetime(2026, 3, 13, 20, 15)


def proposed(*parts, competition=0):
    return [each["line"] for each in play(*parts, competition=competition)["proposals"]]


def pairs(*parts):
    return {frozenset(each["players"]) for each in play(*parts)["proposals"]}


def rows(played):
    return {row["name"]: row for row in played["tables"][0]["rows"]}


def phase_of(*parts):
    return replay("\n".join(parts), "").competitions[0].playing


@pytest.fixture
def asked():
    with (
        mock.patch.dict(dutch._kept, clear=True),
        mock.patch.object(dutch, "_ask_gacrux", wraps=dutch._ask_gacrux) as spy,
    ):
        yield spy


def test_the_top_seed_has_white_and_leaders_sit_first():
    assert proposed(SIX) == ["pair M1 Ana v Dee, board 1", "pair M2 Eve v Bo, board 2", "pair M3 Cy v Fay, board 3"]


def test_a_written_first_board_sets_the_colours():
    assert proposed(SIX, "pair Dee v Ana, board 1") == ["pair M2 Bo v Eve, board 2", "pair M3 Fay v Cy, board 3"]


def test_a_round_taken_up_piece_by_piece_is_worked_out_once(asked):
    first, second, third = proposed(SIX)
    assert proposed(SIX, "note tea", first) == [second, third]
    assert proposed(SIX, first, "Ana 1-0 Dee", second) == [third]
    assert asked.call_count == 1


def test_neither_the_wall_nor_a_quick_agenda_waits_for_a_pairing(asked):
    assert (run("build", write(SIX)).status, agenda(replay(SIX, ""), NOW, is_quick=True), asked.call_count) == (
        0,
        [],
        0,
    )
    proposed(SIX)
    assert len(agenda(replay(SIX, ""), NOW, is_quick=True)) == 3


def test_replay_does_not_import_gacrux():
    code = f"import sys, drawsheet; drawsheet.loads({SIX!r}); sys.exit('gacrux' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_without_a_legal_pairing_the_desk_says_so_and_takes_one_by_hand():
    write("Format: swiss\nRules: FIDE\nRounds: 2\nPlayers: Ana, Bo\nAna 1-0 Bo\n")
    assert "No pairing of round 2" in run("do", "night.txt", "next").err
    assert "by hand" in load()["proposals"][0]["remark"]
    assert (run("do", "night.txt", "pair Bo v Ana").status, load().ready) == (0, ["Bo v Ana"])


def test_a_failure_inside_gacrux_is_told(asked):
    with mock.patch("gacrux.pairingdutch.pairing_dutch", side_effect=KeyError(7)):
        assert "failed in gacrux" in run("do", write(SIX), "next").err


def test_a_forfeit_is_no_meeting():
    text = "Format: swiss\nRules: FIDE\nRounds: 3\nPlayers: Ana, Bo, Cy\nbye Cy, 0\nAna beat Bo, walkover\nbye Cy, 0"
    assert pairs(text) == {frozenset({"Ana", "Bo"})}
    assert play(text, "pair Ana v Bo").warnings == []


def test_points_that_the_fide_pairing_leaves_out_are_told():
    assert "other points of Fay" in play(SIX, "adjust Fay, +1")["proposals"][0]["remark"]


@pytest.mark.parametrize("line", ["Keep apart: clubs", "Seeding: random", "Tiebreaks: average rating"])
def test_what_the_fide_rules_ignore_is_a_warning(line):
    assert ["FIDE" in each for each in play(line, SIX).warnings] == [True]


@pytest.mark.parametrize("rules", ["none", "FIDE"])
def test_a_postponed_game_is_paired_as_a_draw(rules):
    first = SIX.replace("FIDE", rules), "pair Ana v Dee\npair Eve v Bo\npair Cy v Fay\nAna 1-0 Dee\nCy 1-0 Fay"
    assert proposed(*first, "postpone M2") == proposed(*first, "Eve ½-½ Bo") != proposed(*first, "Eve 1-0 Bo")


def test_nobody_is_crowned_while_a_postponed_game_waits():
    text = FOUR.replace("3", "2"), "Ana 1-0 Cy\npair Dee v Bo\npostpone M2\nBo 1-0 Ana\nCy ½-½ Dee"
    assert (play(*text)["champion"], play(*text)["proposals"], play(*text).warnings) == (None, [], [])
    assert play(*text, "Dee 0-1 Bo")["champion"] == "Bo"


def test_a_postponed_game_cannot_be_swapped():
    assert "postponed" in attempt(FOUR, "pair Ana v Cy\npair Dee v Bo\npostpone M2\nswap Ana, Bo").error


def test_a_board_keeps_its_number():
    text = "Boards: 3", FOUR, "pair Ana v Cy, board 1\npair Dee v Bo, board 2"
    assert play(*text, "Ana 1-0 Cy\nstart M2")["M2"]["table"] == 2
    assert "busy" in attempt(*text, "start M1, board 2\nstart M2").error


def test_sections_share_the_boards_or_else_number_their_own():
    text = "Format: swiss\n[A]\nPlayers: Ana, Bo\n[B]\nPlayers: Cy, Dee"
    assert proposed("Boards: 4", text, competition=1) == ["pair M1 Cy v Dee, board 2"]
    both = "[A]\npair Ana v Bo, board 1\nstart M1\n[B]\npair Cy v Dee, board 1\nstart M1"
    assert play(text, both, competition=1)["M1"]["table"] == 1


def test_a_kept_board_goes_to_its_player_and_too_few_leave_some_without():
    assert proposed("Boards: 2\nBoard 1: for Bo", FOUR) == ["pair M1 Ana v Cy, board 2", "pair M2 Dee v Bo, board 1"]
    assert proposed("Boards: 1", FOUR) == ["pair M1 Ana v Cy, board 1", "pair M2 Dee v Bo"]


def test_sides_have_names():
    assert [phase_of(*text).side_names for text in ([FOUR], [SIX], ["Sides: Corp, Runner", SIX])] == [
        None,
        ("White", "Black"),
        ("Corp", "Runner"),
    ]


@pytest.mark.parametrize("seed", range(sweep(2, 6)))
def test_nobody_has_one_side_three_times_running(seed):
    lots, sides = Random(seed), {f"P{n}": "" for n in range(12)}
    text = f"Format: swiss\nSides: White, Black\nRounds: 6\nPlayers: {', '.join(sides)}\n"
    for _ in range(6):
        for white, black in (each["players"] for each in play(text)["proposals"]):
            sides[white], sides[black] = sides[white] + "w", sides[black] + "b"
            text += f"{white} {lots.choice(['1-0', '1-0', '1-0', '0-1'])} {black}\n"
    assert [each for each in sides.values() if len(each) != 6 or "www" in each or "bbb" in each] == []


def test_sides_alternate_in_lives():
    text = "Format: lives\nSides: White, Black\nPlayers: Ana, Bo, Cy, Dee\nAna beat Cy\nDee 0-1 Bo"
    assert proposed(text) == ["pair M3 Bo v Ana", "pair M4 Cy v Dee"]


@pytest.mark.parametrize("kind", ["swiss", "swiss\nRules: FIDE", "lives"])
def test_every_line_keeps_its_players_apart(kind):
    text = f"Format: {kind}\nKeep apart: Ana, Cy\nKeep apart: Ana, Bo\n[Open]\nPlayers: Ana Ruiz, Bo, Cy, Dee"
    assert (pairs(text), play(text).warnings) == ({frozenset({"Ana Ruiz", "Dee"}), frozenset({"Bo", "Cy"})}, [])


@pytest.mark.parametrize("kind", ["swiss", "swiss\nRules: FIDE", "lives"])
def test_those_kept_apart_are_not_proposed_even_as_a_last_resort(kind):
    (only,) = play(f"Format: {kind}\nKeep apart: Ana, Bo\nPlayers: Ana, Bo")["proposals"]
    assert (only["line"], "kept apart" in only["remark"]) == (None, True)


def test_keeping_apart_follows_a_new_name_and_doubts_an_unknown_one():
    text = "Keep apart: Ana, Bo", FOUR, "Ana 1-0 Cy\nBo 1-0 Dee\nedit Bo: Robert"
    assert (frozenset({"Ana", "Dee"}) in pairs(*text), play(*text).warnings) == (True, [])
    assert "Zed is kept apart from nobody" in play("Keep apart: Ana, Zed", FOUR).warnings[0]


@pytest.mark.parametrize(
    "line", ["Keep apart: Ana", "Sides: White", "Sides: a, A", "Timer: 0", "Rules: USCF", "Length: or more"]
)
def test_a_bad_value_is_refused(line):
    assert list(attempt(line, FOUR).errors) == [1]


def test_card_tiebreaks_count_a_drawn_game_as_a_third():
    played = play(
        "Points: 3, 1, 0\nTiebreaks: omw, gw, ogw\nWalkover score: 2-0\nFormat: swiss\nRounds: 2\nPlayers: Ana, Bo, Cy",
        "Ana 2-0-1 Bo\nCy 1-1-1 Ana",
    )
    # Ana has 4 points of 6, Bo 3 and Cy 4. Their games are 3-1-2, 2-2-1 and 3-1-1, byes included.
    assert rows(played)["Ana"]["tiebreaks"] == pytest.approx(
        {"omw": 7 / 12, "gw": 11 / 18, "ogw": (7 / 15 + 2 / 3) / 2}
    )
    assert (played.warnings, played["M2"]["winner"]) == ([], None)


def test_a_share_is_at_least_a_third():
    ana = rows(play("Tiebreaks: omw, ogw", FOUR, "Ana 2-0 Bo"))["Ana"]
    assert ana["tiebreaks"] == {"omw": 0.33, "ogw": 0.33}


def test_drawn_games_are_written_back_and_a_name_may_look_like_them():
    assert run("do", write(FOUR + "\n"), "Ana 0-2-1 Bo").status == 0
    assert (load()["M1"]["winner"], "Ana 0-2-1 Bo" in read()) == ("Bo", True)
    played = play("Players:\nFC 4-4-2 United\nThe 3-5-2\nFC 4-4-2 United 3-1 The 3-5-2")
    assert (played["champion"], played.warnings) == ("FC 4-4-2 United", [])


@pytest.mark.parametrize(
    ("settings", "score", "is_doubted"),
    [
        ("Best of: 3", "1-0", True),
        ("Best of: 3", "1-0-2", False),
        ("Best of: 3\nTimer: 50", "1-0", False),
        ("Best of: 3\nTimer: 50", "3-0", True),
        ("Length: 13\nTimer: 50", "9-7", False),
        ("Length: 7", "10-3", True),
        ("Length: 7 or more", "10-3", False),
        ("Length: 7 or more", "6-3", True),
        ("Length: 7 or more", "12-7", True),
    ],
)
def test_which_scores_are_doubted(settings, score, is_doubted):
    assert bool(play(settings, FOUR, f"Ana {score} Bo").warnings) is is_doubted


def test_the_timer_runs_from_the_first_start_until_the_round_is_over():
    text = "Date: 2026-03-13\nTimer: 50", FOUR, "19:00 pair Ana v Cy\n19:00 pair Dee v Bo"
    started = "19:05 start M1\n19:09 start M2\n19:30 M1 2-0"
    assert [phase_of(*text, more).round_ends(NOW) for more in ("", started, f"{started}\nM2 2-1")] == [
        None,
        datetime(2026, 3, 13, 19, 55),
        None,
    ]


def test_a_board_is_called_a_board_without_any_setting():
    assert "M1 paired on board 1" in run("do", write(FOUR + "\n"), "next").out


def test_the_thousandth_board_is_written_like_any_other():
    roster = replay("Players: Ana, Bo", "night").competitions[0].roster
    assert write_entry(Pair(Which(7, tuple(roster)), 1000), roster, "board") == "pair M7 Ana v Bo, board 1000"
