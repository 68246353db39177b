from random import Random

import pytest

from drawsheet.journal.grammar.reading import read_entry
from drawsheet.journal.grammar.usual import read_usual
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Roster
from drawsheet.model.sides import Player
from helpers import attempt, play, sweep

FOUR = "Players: Ana, Dee, Eve, Bo"


@pytest.mark.parametrize(
    "line",
    [
        "Dee 1-3 Eve", "M2 Eve 3:1 Dee", "Dee 1 - 3 Eve", "Dee v Eve 1-3", "Dee vs Eve: 1-3", "Dee - Eve, 1-3",
        "Dee v Eve:1-3", "Dee v Eve,1-3",
        "Dee 1 Eve 3", "Dee 1, Eve 3", "M2 1-3", "m2 1 : 3.", "Eve beat Dee 3-1", "Eve beats Dee (3-1)",
        "Eve def Dee 3-1", "Eve def. Dee 3-1", "Eve d. Dee 3-1", "Eve bt Dee 3-1", "7:42 pm M2 Dee v Eve 1-3",
        "Dee 11-9 2-11 9-11 5-11 Eve", "Eve beat Dee 7-6(4), 3-6, 6-0, [10-8]", "Dee 1-3 Eve, aet", "Dee 1-3 Eve (aet)",
    ],
)  # fmt: skip
def test_ways_to_say_that_eve_won_three_one(line):
    match = play(FOUR, line)["M2"]
    assert (match["winner"], match["scores"]) == ("Eve", [1, 3])


@pytest.mark.parametrize(
    ("line", "scores", "upset"),
    [
        ("Eve beat Dee", None, True),
        ("Eve beat Dee 7-?", None, True),
        ("Dee ½-1½ Eve", [0.5, 1.5], True),
        ("Dee 1-1 Eve, penalties 2-4", [1, 1], True),
        ("Eve 1/2-1/2 Dee tiebreak 2-0", [0.5, 0.5], True),
        ("Eve beat Dee 0.5-0.5 (aet) (pens 5-4)", [0.5, 0.5], True),
        ("Eve beat Dee, walkover", None, False),
        ("Eve beat Dee w/o", None, False),
        ("Eve beat Dee [forfeit]", None, False),
        ("Eve beat Dee 3-6 2-1, retired", [1, 0], True),
        ("Eve beat Dee 3-6 6-1 ret.", [1, 1], True),
        ("Eve beat Dee 0-4 RET", [4, 0], True),
    ],
)
def test_other_ways_for_eve_to_win(line, scores, upset):
    match = play(FOUR, line)["M2"]
    assert (match["winner"], match["scores"], match["upset"]) == ("Eve", scores, upset)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Dee 2-2 Eve", "needs a winner"),
        ("Dee drew with Eve", "needs a winner"),
        ("Dee 11-9 9-11 Eve", "needs a winner"),
        ("Dee 11-9 9-9 11-2 Eve", "9-9"),
        ("Dee beat Eve 1-3", "contradicts"),
        ("Dee beat Eve 1-1, pens 2-4", "contradicts"),
        ("Dee drew Eve 2-1", "contradicts"),
        ("Dee 2-1 Eve, penalties 4-2", "not level"),
        ("Dee 1-1 Eve, penalties 4-4", "level"),
        ("Dee 7-? Eve", "who won"),
        ("Dee 3-1 Eve, retired", "who won"),
        ("Dee beat Eve 3-0, walkover", "no score"),
        ("Dee beat Eve, both absent", "no winner"),
        ("Dee beat Eve, walkovr", 'mean "walkover"'),
        ("Dee v Eve", "no score"),
        ("Dee beat Eve, forfeıt", "not understood"),
        ("Dee beat Dee", "both sides"),
        ("Dee 3-1 Ana", "Dee meets Eve in M2, and Ana meets Bo in M1"),
        ("M1 Dee 3-1 Eve", "M1 is Ana v Bo"),
        ("M3 3-1", "not ready"),
        ("M9 3-1", "no match M9"),
        ("25:00 M2 3-1", "not a time"),
        ("13:00 am M2 3-1", "not a time"),
        ("corect M2 Dee 3-1 Eve", 'mean "correct"'),
        ("correct Dee 3-1 Eve", "no result yet"),
        ("cancel", "cancel M2"),
        ("note", "empty"),
        ("note M9: lost ball", "no match M9"),
    ],
)
def test_a_bad_result_is_explained_and_changes_nothing(line, said):
    played = attempt(FOUR, "Results:", line)
    assert said in played.errors[3]
    assert (played.ready, played["state"]) == (["Ana v Bo", "Dee v Eve"], "preparing")


def test_a_second_result_offers_the_correction():
    assert "correct M2 Eve 3-1 Dee" in attempt(FOUR, "Dee 3-1 Eve", "Eve 3-1 Dee").errors[3]


def test_a_player_is_found_by_full_name_then_without_accents_then_by_words():
    names = "Players: Rene, René, René Roy / Åsa Berg, Zoë Roy"
    assert play(names, "Rene beat zoe roy", "berg beat RENÉ").ready == ["Rene v René Roy / Åsa Berg"]
    assert "René Roy / Åsa Berg or Zoë Roy" in attempt(names, "Rene beat Roy").error


@pytest.mark.parametrize(
    ("first", "second", "line"),
    [
        ("Schalke 04", "Hannover 96", "Schalke 04 3-1 Hannover 96"),
        ("Schalke 04", "1860 München", "Schalke 04 - 1860 München 3-1"),
        ("Team 1", "Team 2", "Team 1 3 Team 2 1"),
        ("Correct Horse", "Horse", "Correct Horse 3-1 Horse"),
        ("Note Perfect", "Bo", "Note Perfect 3-1 Bo"),
        ("Ana", "Team Forfeit", "Ana 3-1 Team Forfeit"),
        ("Ana", "Bo Jr.", "Ana 3-1 Bo Jr."),
        ("Ana v Bo", "2-0 Club", "Ana v Bo 3-1 2-0 Club"),
    ],
)
def test_full_names_need_no_quotes(first, second, line):
    assert play(f'Players: "{first}", "{second}"', line)["M1"]["scores"] == [3, 1]


def test_numbers_in_names_are_not_taken_for_a_score():
    assert "no score" in attempt("Players: Schalke 04, Hannover 96", "Results:", "Schalke 04 Hannover 96").error
    assert "no score" in attempt("Players: Schalke 04, Hannover 96", "Results:", "Schalke 04 2 Hannover 96").error


def test_two_equally_good_readings_are_an_error():
    assert "two ways" in attempt('Players: A, "A beat B", C, "B beat C"', "A beat B beat C").error


@pytest.mark.parametrize(
    ("settings", "score", "fits"),
    [
        ("Best of: 5", "3-2", True),
        ("Best of: 5", "2-1", False),
        ("Best of: 5", "4-1", False),
        ("Best of: 3", "6-4 6-4", True),
        ("Best of: 3", "6-4 6-4 6-4", False),
        ("Best of: 3", "1-0, retired", True),
        ("Best of: 3, 5", "3-0", True),
        ("Length: 7", "7-?", True),
        ("Length: 7", "6-2", False),
        ("Length: 7", "9-2", False),
        ("Length: 11\nBest of: 3", "11-9 14-12", True),
        ("Length: 11\nBest of: 3", "11-9 10-2", False),
        ("Length: 11\nBest of: 3", "11-9 13-10", False),
        ("Length: 11\nBest of: 3", "11-9 9-11 [7-5]", True),
        ("Length: 11\nBest of: 3", "2-0", True),
        ("Knockout best of: 3\nBest of: 5", "2-0", True),
        ("Phase 1 length: 9\nLength: 5", "5-0", False),
    ],
)
def test_a_score_that_does_not_fit_counts_with_a_warning(settings, score, fits):
    played = play(settings, FOUR, f"Dee beat Eve {score}")
    assert (played["M2"]["winner"], played.warnings == []) == ("Dee", fits)


def test_the_highest_score_is_itself_allowed():
    assert play("Highest score: 99", FOUR, "Dee 99-0 Eve")["M2"]["winner"] == "Dee"
    assert "too high" in attempt("Highest score: 99", FOUR, "Dee 100-0 Eve").error


@pytest.mark.parametrize("mend", ["correct M2 3-1", "cancel M2", "undo M2 2-1"])
def test_a_warning_goes_with_its_cause(mend):
    assert play("Best of: 5", FOUR, "M2 2-1", mend).warnings == []


PLAIN_WORDS = ["Ana", "Bo", "Zoë", "04", "7", "Pool", "start", "table"]
TRICKY_WORDS = "M1 M2 3-1 1-3 v beat draw pair bye ret note - A. / Bo, B: . Bo. 7. (B)".split()
USUAL_LINES = {
    "result": "{a} {score} {b}",
    "numbered result": "M{n} {a} {score} {b}",
    "sets": "{a} {score} 9-11 {other_score} {b}",
    "beat": "{a} beat {b}",
    "numbered beat": "M{n} {a} beat {b}",
    "number only": "M{n} {score}",
    "number only, sets": "M{n} {score} 9-11 {other_score}",
    "draw": "draw {a} v {b}",
    "draw with a bye": "draw {a} v bye",
    "figure": "score round {table}: {a} {n}",
    "pool": "Pool B: {everyone}",
    "pair": "pair M{n} {a} v {b}",
    "pair on a far board": "pair M{n} {a} v {b}, board {table}00",
    "start": "start M{n} {a} v {b}, table {table}",
    "plan": "plan M{n} {a} v {b}, 2026-09-{day:02} 20:00",
    "plan on a pitch": "plan M{n} {a} v {b}, 2026-09-07 {day:02}:30, pitch {table}",
    "partners' result": "M{n} {a} / {c} {score} {b} / {d}",
    "partners beat one": "{a}/{c} beat {b}",
    "partners' pair": "pair M{n} {a} / {c} v {b} / {d}, court {table}",
    "partners' start": "start M{n} {a} / {c} / {d} v {b}, court {table}",
    "partners' plan": "plan M{n} {a} / {c} v {b} / {d}, 2026-09-07 20:00",
}
NEAR_MISSES = [
    "{a} {word} {b}", "M{n} {a} {word} {b}", "draw {a} {word} {b}", "{a} {score} {a}", "{score}", "{a}", "M{n} {a}",
    "draw {a} v {a}", "Pool B: {everyone}, {a}", "pair M{n} {a} v {a}", "pair M{n} {a} v {b}, table {table}",
    "start M{n} {a} v {b}", "pair M{n} {a} v {b}, table {table}00", "pair M{n} {a} v {b}, board 0",
    "plan M{n} {a} v {b}", "pair M{n} {a} v {b}, 2026-09-07 20:00", "{a} / {c} {score} {b} / {d}",
    "{a} / {a} {score} {b}", "{a} / {c} {score} {b} / {c}", "{a} / {score} {b}", "draw {a} / {c} v {b}",
    "score round {table}: {a}", "score round 0: {a} {n}", "score round {n}: {a} {n}, {b} {n}",
    "score round {n}: {a} {score}", "score round {n}: {a} {word} {n}", "score round {n}: {a} 0{n}",
]  # fmt: skip


def reading(reader, line, roster):
    try:
        return reader(line, roster)
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("kind", [*USUAL_LINES, "near misses"])
def test_the_short_cut_for_usual_lines_agrees_with_the_full_reading(kind):
    lots, compared = Random(kind), 0
    tries = sweep(60, 400)
    for _ in range(tries):
        words = PLAIN_WORDS + lots.sample(TRICKY_WORDS, lots.choice([0, 0, 1, 3]))
        names = list(dict.fromkeys(" ".join(lots.sample(words, lots.randint(1, 2))) for _ in range(6)))
        roster = Roster()
        roster.partners_change = kind.startswith("partners") or lots.random() < 0.3
        for name in names:
            roster.add(Player(name))
        score, other_score = ("{}-{}".format(*lots.sample(range(12), 2)) for _ in range(2))
        parts = {"a": names[-1], "b": names[0], "everyone": ", ".join(names), "word": lots.choice(TRICKY_WORDS)}
        parts |= {"c": names[1], "d": names[-2], "day": lots.randint(1, 31)}
        parts |= {"n": lots.randint(1, 99), "table": lots.randint(1, 20), "score": score, "other_score": other_score}
        for shape in [USUAL_LINES[kind]] if kind in USUAL_LINES else NEAR_MISSES:
            line = shape.format(**parts)
            # The name most likely to give a line a second reading is a stretch of that line.
            start = lots.randrange(len(line.split()))
            rival = " ".join(line.split()[start : start + lots.randint(2, 3)])
            # Given players "table" and "table 2", the full reader alone takes "v table, table 2" for words of one name.
            if lots.random() < 0.3 and not (roster.named(rival) or (parts["b"] == "table" and "table " in rival)):
                roster.add(Player(rival))
            if usual := reading(read_usual, line, roster):
                assert usual == reading(read_entry, line, roster), (line, [each.name for each in roster])
                compared += 1
    assert compared > tries * (3 / 8 if kind in USUAL_LINES else 1 / 8)


@pytest.mark.parametrize("odd", ["Dave Lee.", "Berg, Dave", "Dave (junior)", "Dave v Goliath", "M1 Dave"])
def test_an_odd_name_keeps_only_its_own_lines_from_the_short_cut(odd):
    roster = Roster()
    roster.refresh(map(Player, ["Dave Lee", "Dave B.", "Bo", odd]))
    assert read_usual("M2 Bo 3-1 Dave B.", roster)
    assert not read_usual(f"M2 {odd} 3-1 Bo", roster)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("start M1, Stream", '"Stream" is not a table with its number'),
        ("start Ana v Bo, table Stream", '"table Stream" is not a table with its number'),
        ("move M1 to Stream", "is not a table with its number"),
        ("start soon", '"soon" is not a match'),
        ("Ana beat Bo 0-?", "contradicts"),
    ],
)
def test_an_error_is_about_the_line_as_it_was_typed(line, said):
    assert said in attempt("Players: Ana, Bo\nResults:", line).error


@pytest.mark.parametrize(
    "line", ["close", "note it is cold", "edit Ana: Anna", "Absent Ana", "withdraw Silva", "Swap Ana, Dee"]
)
def test_an_entry_straight_after_the_list_is_no_player(line):
    assert len(play("Ana / Bo\nCy Silva / Dee", line).players) == 2


def test_a_name_may_begin_like_an_entry():
    assert play("Kings Arms\nReturn Kings\nClose").players == ["Kings Arms", "Return Kings", "Close"]


def test_a_numbered_slip_straight_after_the_list_is_an_error():
    assert list(attempt("Ana\nBo\nM1 Ana won").errors) == [3]


def test_the_comma_before_until_and_after_may_be_left_out():
    played = play(FOUR, "Results:\nabsent Ana until round 2\nwithdraw Bo after match")
    assert played.statuses["Bo"] == "withdrawn"
