"""Reports as Swiss-Manager, Sharly Chess, lichess and the pairing engines write them."""

import unicodedata
from pathlib import Path

import pytest

from chess_events import report_of
from drawsheet.club.trf.event import import_report
from helpers import load, play, read, run, share_of, sweep, write

NAMES = ["Ruiz, Ana", "Cole, Bo", "Dahl, Cy", "Egan, Dee", "Fox, Eve"]
ROUND_ONE = ["1.0|3 w 1", "0.5|4 b =", "0.0|1 b 0", "0.5|2 w =", "1.0|0000 - U"]
RULER = (
    "\n" + "".join(f"{each:10}" for each in range(1, 11)) + "\n" + "1234567890" * 10 + "\n"
    f"DDD SSSS sTTT {'N' * 33} RRRR FFF IIIIIIIIIII BBBB/BB/BB PPPP RRRR  1111 1 1"
)


def report(*records, rows=ROUND_ONE, rounds="142 3"):
    """Each row has a player's points and rounds, with bars between them."""
    lines = ["012 Autumn Cup", rounds, *records]
    for number, row in enumerate(rows, 1):
        points, *cells = row.split("|")
        about = f"001 {number:4}      {NAMES[number - 1]:33} {2144 - 100 * number}"
        lines.append(f"{about:80}{points:>4}     " + "".join(f"{cell:>10}" for cell in cells))
    return "\n".join(lines) + "\n"


def new(text, option="--from"):
    Path("in.trf").write_bytes(text.encode())
    ran = run("new", "night.txt", option, "in.trf")
    return ran._replace(out=" ".join(ran.out.split()), err=" ".join(ran.err.split()))


def imported(text, *more):
    return play(import_report(text).text, *more)


def notes(text):
    return " ".join(import_report(text).notes)


def points(played):
    rows = {row["name"]: row["points"] for row in played["tables"][0]["rows"]}
    return [rows[name] for name in played.players]


def next_round(played):
    return [each["players"] for each in played["proposals"]]


def test_the_column_ruler_is_passed_over():
    assert (new(report(RULER)).status, points(load())) == (0, [1, 0.5, 0, 0.5, 1])


@pytest.mark.parametrize("total", ["0.5", "1.5"])
def test_the_bye_of_an_open_round_may_or_may_not_be_in_the_total(total):
    rows = ["1.0|3 w 1|5 b  ", "0.5|4 b =|3 w  ", "0.0|1 b 0|2 b  ", f"{total}|2 w =|0000 - U", "1.0|0000 - U|1 w  "]
    played = imported(report(rows=rows))
    assert (played.ready, points(played)[3]) == (["Fox, Eve v Ruiz, Ana", "Cole, Bo v Dahl, Cy"], 1.5)


def test_a_bye_that_is_missing_from_a_finished_rounds_total_is_refused():
    assert "add up to 1" in new(report(rows=[*ROUND_ONE[:4], "0.0|0000 - U"])).err


def test_an_absence_after_the_last_round_is_no_round():
    played = imported(report(rows=[*ROUND_ONE[:4], "1.0|0000 - U|0000   -"], rounds="XXR 1"))
    assert (points(played), played.ready, any(next_round(played))) == ([1, 0.5, 0, 0.5, 1], [], False)


def test_rounds_to_come_that_are_filled_with_absences_are_still_played():
    assert len(next_round(imported(report(rows=[f"{row}|0000 - Z|0000 - Z" for row in ROUND_ONE])))) == 3


@pytest.mark.parametrize(("record", "total"), [("240 H 002 0004", 1), ("240 F   2    4", 1.5), ("XXZ 4", 0.5)])
def test_a_bye_is_booked_by_its_own_record(record, total):
    proposals = imported(report(record))["proposals"]
    played = imported(report(record), *(each["line"] for each in proposals))
    assert (len(played.ready), "Egan" in str(played.ready), points(played)[3]) == (2, False, total)


def test_national_records_are_passed_over_aloud():
    ran = new(report("172 NED FIDON", f"NED    1      {NAMES[0]:33} 1999"))
    assert (ran.status, "national ratings" in ran.out, load()["players"][0]["rating"]) == (0, True, 2044)


@pytest.mark.parametrize("record", ["XXP 1 2", "260 001 003 0001 0002"])
def test_forbidden_pairs_are_kept_apart(record):
    pair = {NAMES[0], NAMES[1]}
    assert pair in map(set, next_round(imported(report())))
    assert pair not in map(set, next_round(imported(report(record))))


def test_a_pair_that_is_forbidden_for_one_round_is_named():
    assert "must not meet in rounds 2 to 2" in notes(report("260 002 002 0001 0005"))


@pytest.mark.parametrize("records", [["162  W 1.0    A 0.5"], ["XXS FL=0.5 ZPB=0.5"], ["BBF  0.5", "BBZ  0.5"]])
def test_a_forfeit_and_an_absence_may_score(records):
    text = report(*records, rows=["1.0|3 w +", "0.5|4 b =", "0.5|1 b -", "0.5|2 w =", "0.5|0000 - Z"])
    assert points(imported(text)) == [1, 0.5, 0.5, 0.5, 0.5]
    assert points(imported(text, "absent Eve\nCy 1-0 Dee\nAna beat Bo, walkover")) == [2, 1, 1.5, 0.5, 1]


def test_a_penalty_is_kept():
    assert points(imported(report("299          -0.5  000 0001", rows=["0.5|3 w 1", *ROUND_ONE[1:]])))[0] == 0.5


@pytest.mark.parametrize(("record", "seat"), [("152 B", 1), ("XXC black1", 1), ("XXC rank white1", 0), ("152 W", 0)])
def test_the_first_colour_is_kept(record, seat):
    assert next_round(imported(report(record, rows=["0.0"] * 4)))[0][seat] == NAMES[0]


def test_the_first_colour_holds_without_fides_rules():
    assert next_round(play("Format: swiss\nFirst colour: black\nPlayers: Ana, Bo, Cy, Dee")) == [
        ["Cy", "Ana"],
        ["Bo", "Dee"],
    ]


@pytest.mark.parametrize("record", ["202 DE,WIN,SB", "212 PTS, de, TPR, WIN, BH/C2, SB"])
def test_the_tiebreaks_are_kept_or_named(record):
    ran = new(report(record))
    assert "Tiebreaks: head-to-head, wins, sonneborn-berger\n" in read()
    assert ("TPR and BH/C2" in ran.out) == ("TPR" in record)


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("192 FIDE_DUTCH_2026_BAKU", "Baku acceleration"),
        ("192 FIDE_DUBOV", "Dubov"),
        ("192 FIDE_DUTCH_2017", "rules of 2017"),
        ("192 CUSTOM_SWISS", "system of its own"),
        ("192 FIDE_TEAM_ROUNDROBIN", "team event"),
        ("092 Individual: Swiss Burstein", "Burstein"),
        ("250       1.0 001 002 0001 0002", "accelerated"),
        ("XXA    1  1.0  1.0", "accelerated"),
        ("310   1 Rooks", "teams"),
        ("XXS WW=1 BW=1.5", "cannot score these differently"),
        ("299 +         2.0", "cannot follow"),
        ("240 H 001 0001", "does not agree"),
        ("XXP 1 9", "starting number 9"),
        ("152 X", "neither White nor Black"),
        ("XXR 4", "earlier line gives 3"),
        ("777 what", "not a record"),
    ],
)
def test_what_cannot_be_followed_is_refused_by_name(record, words):
    ran = new(report(record))
    assert (ran.status, "line 3:" in ran.err, words in ran.err, Path("night.txt").exists()) == (1, True, True, False)


@pytest.mark.parametrize(
    ("text", "kind"),
    [('[Event "Cup"]\n\n1. e4 *\n', "PGN"), ('{"players": []}', "JSON"), ("Players: Ana, Bo\n", "results file")],
)
def test_another_kind_of_file_is_refused_as_what_it_is(text, kind):
    ran = new(text)
    assert (ran.status, kind in ran.err) == (1, True)


@pytest.mark.parametrize("option", ["--from", "--players"])
@pytest.mark.parametrize(
    "name", share_of(["Ruíz, Ana", "Иванов Ян", "Петрова Анна", "Ruíz Muñóz, Inés Zoë", "王小明"], 0, 2)
)
@pytest.mark.parametrize("padding", ["characters", "bytes", "accents apart"])
def test_a_name_may_be_padded_by_its_characters_or_its_bytes(option, name, padding):
    padded = name + " " * (33 - len(name.encode() if padding == "bytes" else name))
    text = report(RULER).replace(f"{NAMES[0]:33}", padded)
    assert new(unicodedata.normalize("NFD", text) if padding == "accents apart" else text, option).status == 0
    assert (load().players[0], load()["players"][0]["rating"]) == (name, 2044)


@pytest.mark.parametrize("option", ["--from", "--players"])
@pytest.mark.parametrize("lost", range(1, 12, sweep(5, 1)))
def test_a_line_that_has_slipped_is_refused(option, lost):
    ran = new(report().replace(NAMES[0] + " " * lost, NAMES[0]), option)
    assert (ran.status, "line 3:" in ran.err, Path("night.txt").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("records", "days"),
    [
        ([f"132{'26/03/06':>96}"], ["26/03/06"]),
        (["042 05.03.2026", "052 27.03.2026", f"132{'06.03.26':>96}"], ["26/03/06"]),
        (["132 2026/03/06", "132 2026/03/13"], ["26/03/06"]),
        (["042 Mar 6, 2026", "052 Mar 6, 2026"], ["26/03/06"]),
        (["042 2026/03/06", "052 2026/03/20"], []),
    ],
)
def test_the_dates_of_the_rounds_come_back(records, days):
    lines = report_of(import_report(report(*records)).text).splitlines()
    assert [day for line in lines if line.startswith("132") for day in line.split()[1:]] == days


def test_a_date_that_could_be_two_days_is_named():
    assert '"03/04/2026", is left out' in notes(report("042 03/04/2026"))


ALL_PLAY_ALL = ["2.0|4 w +|2 w 0|3 b 1", "2.0|3 w 1|1 b 1|4 w 0", "1.0|2 b 0|4 b 1|1 w 0", "1.0|1 b -|3 w 0|2 b 1"]


@pytest.mark.parametrize("record", ["092 Individual: Round-Robin", "192 FIDE_ROUNDROBIN", "192 BERGER_ROUNDROBIN_G1"])
def test_a_round_robin_stays_one(record):
    played = imported(report(record, rows=ALL_PLAY_ALL))
    assert ([played.places[name] for name in NAMES[:4]], played.warnings) == ([2, 1, 4, 3], [])


def test_a_round_robin_with_rounds_of_its_own_keeps_its_results_and_says_what_changed():
    rows = ["2.0|2 w 1|3 w 1|4 w 0", "1.0|1 b 0|4 w 1|3 w 0", "1.5|4 w =|1 b 0|2 b 1", "1.5|3 b =|2 b 0|1 b 1"]
    text = report("192 CUSTOM_ROUNDROBIN", rows=rows)
    assert (points(imported(text)), imported(text).warnings) == ([2, 1, 1.5, 1.5], [])
    assert "colours do not follow" in notes(text)


def test_a_double_round_robin_that_has_only_begun_goes_on():
    played = imported(
        report("092 Round robin", rows=["1.0|3 w 1", "0.0|4 b 0", "0.0|1 b 0", "1.0|2 w 1"], rounds="142 6")
    )
    first = [each["players"] for each in played["matches"] if each["round"] == 1]
    assert (len(played.ready), first) == (10, [[NAMES[0], NAMES[2]], [NAMES[3], NAMES[1]]])


def test_a_name_may_end_in_a_padded_number():
    assert imported(report().replace(NAMES[0], "Player  1")).players[0] == "Player 1"


def test_an_unknown_sex_does_not_stop_the_next_report():
    assert "001    1      Ruiz" in report_of(import_report(report().replace("001    1  ", "001    1 u")).text)


def test_points_that_are_no_news_are_left_out_of_a_report():
    assert "162  W 3.0    D 1.0    L 0.0    P 3.0\n" in report_of("Format: swiss\nPoints: 3, 1, 0\nPlayers: Ana, Bo")


def test_only_one_bye_of_a_round_is_the_pairings():
    text = "Format: swiss\nRules: FIDE\nPlayers: Ana, Bo, Cy, Dee\nbye Cy\nbye Dee\nAna 1-0 Bo"
    assert [line[-1] for line in report_of(text).splitlines() if "0000 -" in line] == ["F", "U"]


def test_an_adjustment_and_a_swiss_without_fides_rules_come_back():
    again = import_report(report_of("Format: swiss\nPlayers: Ana, Bo, Cy, Dee\nAna 1-0 Bo\nCy 0-1 Dee\nadjust Ana, -1"))
    assert (points(play(again.text)), "FIDE" in again.text) == ([0, 0, 0, 1], False)


def test_the_second_competition_is_reported_with_its_own_dates_after_it_is_closed():
    write(
        "Format: swiss\nRules: FIDE\nRounds: 1\n[A]\nPlayers: Ana, Bo\nDate: 2026-03-06\nAna 1-0 Bo\n"
        "[B]\nPlayers: Cy, Dee\nDate: 2026-03-13\nCy 1-0 Dee\nclose\nResults:\nFederation: IRL\nArbiter: Tom Hale\n"
    )
    lines = {line[:3]: line[4:].strip() for line in run("-c", "B", "export", "night.txt", "--trf").out.splitlines()}
    assert [lines[code] for code in ("032", "102", "132")] == ["IRL", "Tom Hale", "26/03/13"]
