import pytest

from helpers import attempt, play

TWO = "Players: Ana, Bo"


@pytest.mark.parametrize(
    "written",
    ["2026-03-13", "13 March 2026", "March 13, 2026", "13.03.2026", "13/03/2026", "3/13/2026", "Fri 13th Mar 2026"],
)
def test_dates(written):
    assert play(f"Date: {written}", TWO, "Date: 2026-03-14").event["date"] == "2026-03-13"


def test_a_date_that_is_the_same_either_way_round_is_not_ambiguous():
    assert play("Date: 03/03/2026", TWO).event["date"] == "2026-03-03"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Date: 03/04/2026", "ambiguous"),
        ("Date: 31.02.2026", "not a date"),
        ("Fromat: knockout", 'mean "Format"'),
        ("Format: nockout", 'mean "knockout"'),
        ("Seeding: by height", '"listed"'),
        ("Third place: perhaps", '"yes" or "no"'),
        ("Best of: many", "whole number"),
        ("Rotate:", "no value"),
        ("Knockout seeding: random", "one phase"),
        ("Drawsheet: one", "Drawsheet: 1"),
    ],
)
def test_a_bad_setting_is_explained_and_is_never_the_title(line, said):
    played = attempt(line, TWO)
    assert said in played.errors[1]
    assert played.event["title"] == "Tournament"


@pytest.mark.parametrize("name", ["Cup", "single-elimination", "KNOCKOUT"])
def test_names_for_a_knockout(name):
    assert play(f"Format: {name}", TWO).ready == ["Ana v Bo"]


@pytest.mark.parametrize(("value", "matches"), [("yes", 4), ("On", 4), ("TRUE", 4), ("off", 3), ("false", 3)])
def test_yes_and_no(value, matches):
    assert len(play(f"Third place: {value}", "Players: A, B, C, D")["matches"]) == matches


def test_a_setting_that_would_undo_the_draw_is_refused():
    assert "draw is made" in attempt("Players: A, B, C", "B beat C", "Seeding: random").error


def test_a_setting_holds_from_its_line_on():
    played = play("Best of: 3", "Players: A, B, C, D", "M1 2-0", "Best of: 5", "M2 2-0")
    assert ["M2" in warning for warning in played.warnings] == [True]


def test_a_setting_that_changes_nothing_is_a_warning():
    assert "changes nothing" in play(TWO, "M1 2-0", "Best of: 5").warnings[0]
    assert "does not have" in play(TWO, "Phase 2 length: 5").warnings[0]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("Format: pools\nPools: 4", "nobody to play"),
        ("Format: pools\nPool size: 2", "nobody to play"),
        ("Format: double elimination\nConsolation prizes: 10", "not paid"),
        ("Consolation prizes: 10", "not paid"),
        ("Format: double elimination\nThird place: yes", "no third-place match"),
        ("Lives: 3", "changes nothing in knockout"),
        ("Format: swiss\nQualify: 2", "changes nothing in swiss"),
        ("Swiss rounds: 3", "aimed at a phase"),
    ],
)
def test_a_setting_that_does_nothing_is_a_warning(settings, said):
    (warning,) = play(settings, "Players: Ana, Bo, Cy").warnings
    assert said in warning


def test_a_default_need_not_suit_every_competition():
    assert play("Lives: 3\nConsolation prizes: 5\nSwiss rounds: 3\n[Open]\nAna\nBo").warnings == []


@pytest.mark.parametrize(("setting", "said"), [("Most players: 2", "3 players"), ("Name letters: 2", "Ana")])
def test_a_limit_below_a_list_that_breaks_it_is_a_warning(setting, said):
    assert said in play("Ana\nBo\nCy", setting).warnings[0]


def test_a_rating_with_a_thousands_mark_is_a_warning_among_larger_ones():
    assert "1850" in play("Ana; 1.850\nBo; 950").warnings[0]
    assert play("Ana; 4.125\nBo; 3.5").warnings == []


def test_a_length_set_before_the_draw_counts_though_the_bracket_was_looked_at():
    assert "Length: 5" in play("Players: Ana, Bo\nnote M1: late\nLength: 5\nM1 3-1").warnings[0]


@pytest.mark.parametrize("setting", ["Prizes: 1,000, 500", "Prizes: €1,500", "Prizes: 12,50", "Points: 1, 0,5, 0"])
def test_a_comma_inside_an_amount_is_not_taken_for_a_list(setting):
    assert "one number or two" in attempt("Format: league", setting, TWO).error


def test_amounts_need_no_spaces():
    assert play("Format: league\nPoints: 3,1,0\nPrizes: 200,100", TWO, "Ana beat Bo")["standings"][1]["prize"] == 100
