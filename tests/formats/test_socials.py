"""Socials: partners change, and people are ranked singly."""

import csv
from datetime import datetime, timedelta
from itertools import pairwise
from random import Random

import pytest

from drawsheet.director.forecast import estimated_end
from drawsheet.engine.replay import replay
from helpers import attempt, play, run, sweep, write
from playing import field
from socials import SEVEN_NIGHTS, next_round, night, opponents, partners, phase_of, repeats, results

FIVE = "Format: americano\nCourts: 1\nPlayers: Ana, Bo, Cy, Dee, Eve"
EIGHT = "Courts: 2\nPlayers: Ana, Bo, Cy, Dee, Eve, Fay, Gus, Hal"
KINDS = ["americano", "mexicano", "king of the court", "melee"]


def proposed(played):
    return [each["line"] for each in played["proposals"]]


def rows(played):
    return {row["name"]: row for row in played["tables"][0]["rows"]}


def test_partners_may_have_names_that_differ_only_by_a_number():
    four = "Format: americano\nPlayers: Ana 1, Ana 2, Bo, Cy"
    played = play(four, "Bo / Ana 1 def. Cy / Ana 2")
    assert (played["M1"]["winner"], played["M1"]["sides"][1]) == ("Bo / Ana 1", ["Cy", "Ana 2"])
    assert '"Ana" could be Ana 1 or Ana 2' in attempt(four, "Bo / Ana 13-11 Cy / Ana 2").error


def test_sitting_out_costs_nothing_unless_the_total_counts():
    scores = "Ana / Bo 20-4 Cy / Dee\nEve / Ana 13-11 Cy / Dee"
    by_average = play(FIVE, scores)
    assert by_average.places == {"Bo": 1, "Ana": 2, "Eve": 3, "Cy": 4, "Dee": 4}
    assert (rows(by_average)["Ana"]["points"], rows(by_average)["Ana"]["average"]) == (33, 16.5)
    assert play(FIVE, "Rank by: total", scores).places == {"Ana": 1, "Bo": 2, "Cy": 3, "Dee": 3, "Eve": 5}


def test_someone_who_has_not_played_is_last():
    assert play(FIVE, "Ana / Bo 24-0 Cy / Dee").places["Eve"] == 5


def test_partners_may_be_named_in_either_order_or_one_for_both():
    paired = FIVE + "\npair M1 Ana / Bo v Cy / Dee, court 1"
    for line in ("Dee / Cy 10-14 Bo / Ana", "Dee 10-14 Bo", "M1 14-10"):
        assert play(paired, line)["M1"]["scores"] == [14, 10]


def test_a_result_alone_cannot_be_a_rematch_or_pass_over_a_pairing():
    assert "already met" in attempt(FIVE, "Ana / Bo 14-10 Cy / Dee\nCy / Dee 10-14 Bo / Ana").error
    assert "already paired, in M1" in attempt(FIVE, "pair Ana / Bo v Cy / Dee\nAna / Cy 14-10 Bo / Dee").error
    assert "both sides" in attempt(FIVE, "Ana / Bo 14-10 Ana / Dee").error
    assert "named twice" in attempt(FIVE, "Ana / Ana 14-10 Cy / Dee").error


def test_a_missing_partner_or_a_wrong_total_is_a_warning():
    assert "a side here has 2" in play(FIVE, "Ana 14-10 Cy / Dee").warnings[0]
    assert "adds up to 23, not 24" in play(FIVE, "Total: 24\nAna / Bo 14-9 Cy / Dee").warnings[0]
    assert play(FIVE, "Total: 24\nAna / Bo 14-9 Cy / Dee\ncorrect M1 12-12").warnings == []


def test_a_round_of_those_who_sat_out_is_opened_by_a_line():
    played = play("Format: mexicano", EIGHT, "Courts: 1\nAna / Dee 14-10 Bo / Cy")
    assert proposed(played) == ["round 2", "pair M2 Eve / Hal v Fay / Gus, court 1"]


def test_a_cancelled_match_goes_back_into_its_own_round():
    first = "Ana / Bo 14-10 Cy / Dee\nEve / Ana 14-10 Cy / Bo"
    assert play(FIVE, first, "cancel M1\nAna / Cy 14-10 Bo / Dee")["M3"]["round"] == 1


def test_winners_move_up_and_partners_split():
    scores = "pair Ana / Dee v Bo / Cy, court 1\npair Eve / Hal v Fay / Gus, court 2\nM1 3-11\nM2 11-7"
    top, bottom = (each["sides"] for each in play("Format: king of the court", EIGHT, scores)["proposals"])
    for court, (one, other) in ((top, ({"Bo", "Cy"}, {"Eve", "Hal"})), (bottom, ({"Ana", "Dee"}, {"Fay", "Gus"}))):
        assert [(len(one & {*side}), len(other & {*side})) for side in court] == [(1, 1), (1, 1)]


@pytest.mark.parametrize("count", [4, 5, 6, *range(8, sweep(12, 20))])
def test_nobody_sits_out_of_a_melee_and_at_most_one_match_is_uneven(count):
    matches = night(count, 9, 1, "melee").matches
    sizes = [[len(side.players) for side in match.sides] for match in matches]
    assert sum(map(sum, sizes)) == count
    assert sum(one != other for one, other in sizes) == count % 2
    assert {size for pair in sizes for size in pair} <= {2, 3}


@pytest.mark.parametrize("kind", KINDS)
def test_a_mixed_side_has_one_of_each(kind):
    names = "".join(f"W{n}; category=women\nH{n}; category=U18, Men\n" for n in range(5))
    text, lots = f"Format: {kind}\nMixed: women, men\nPlayers:\n{names}Kim\nResults:\n", Random(1)
    for _ in range(4):
        text += next_round(text)
        text += results(text, lots)
    sides = [side for match in play(text)["matches"] for side in match["sides"]]
    assert [sorted(name[0] for name in side) for side in sides] == [["H", "W"]] * 16
    assert "Kim will never be paired" in play(text).warnings[0]


def test_three_to_a_side():
    assert [len(side.players) for side in night(13, 3, 1, more="Team size: 3\n").matches[1].sides] == [3, 3]


def test_continuous_pairing_fills_a_free_court_with_those_who_have_waited():
    text = "Format: americano\nPairing: continuous\nCourts: 2\n" + field(12) + "Results:\n"
    text += next_round(text)
    assert next_round(text) == ""
    (line,) = next_round(text + "M2 14-10\n").splitlines()
    match = phase_of(f"{text}M2 14-10\n{line}\n").match(3)
    assert not {each.name for each in match.players} & {each.name for m in phase_of(text).matches for each in m.players}
    assert match.table == 2


def test_close_is_proposed_after_the_last_round_and_crowns_the_winner():
    text = FIVE + "\nRounds: 2\nAna / Bo 20-4 Cy / Dee\nEve / Ana 13-11 Cy / Dee"
    assert (proposed(play(text)), play(text)["champion"]) == (["close"], None)
    assert play(text, "close")["champion"] == "Bo"
    assert play(text, "close\nreopen")["champion"] is None


def test_no_phase_follows_a_social():
    assert "No phase can follow" in attempt("Format: americano then knockout\nPlayers: Ana, Bo, Cy, Dee").error


def test_the_closing_knockout_pairs_the_best_with_the_last_of_those_who_stay():
    social = "[Social]\n" + FIVE + "\nAna / Bo 20-4 Cy / Dee\nEve / Ana 13-11 Cy / Bo\n"
    final = "[Final]\nPlayers from: Social, places 1-4, in pairs"
    assert play(social, final, competition=1).players == []
    assert play(social, "close", final, competition=1).players == ["Ana / Cy", "Bo / Eve"]
    assert play(social, "withdraw Bo\nclose", final, competition=1).players == ["Ana / Dee", "Eve / Cy"]
    assert "even number" in attempt(social, final.replace("1-4", "1-5")).error


def test_a_value_that_only_another_format_takes_is_a_warning():
    assert '"Rank by: best" has no meaning in americano' in play(FIVE, "Rank by: best").warnings[0]


@pytest.mark.parametrize("count", sweep([4, 5, 8, 9], [4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24]))
def test_a_full_cycle_is_a_whist_schedule(count):
    phase = night(count, count // 4, count - 1 + count % 2, more="Seeding: random\n")
    everyone = count * (count - 1) // 2
    assert [*partners(phase).values()] == [1] * everyone
    assert [*opponents(phase).values()] == [2] * everyone


def test_seven_usual_nights_repeat_no_partner_and_few_opponents():
    nights = [night(*each) for each in SEVEN_NIGHTS]
    assert [repeats(partners(each)) for each in nights] == [0] * 7
    assert sum(repeats(opponents(each)) for each in nights) < 270
    for phase in nights:
        played = [len(phase.matches_of(each)) for each in phase.seeds]
        assert max(played) - min(played) <= 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(sweep(1, 6)))
def test_a_night_with_comings_goings_and_corrections(kind, seed):
    lots = Random(seed)
    count, courts = lots.randint(9, 14), lots.randint(2, 3)
    text = f"Format: {kind}\nCourts: {courts}\n{field(count)}Results:\n"
    here, away, benches = {f"P{n + 1}" for n in range(count)}, set(), []
    for number in range(1, 8):
        text += next_round(text)
        matches = phase_of(text).in_round(number)
        playing = [each.name for match in matches for each in match.players]
        assert len(matches) == min(courts, len(here) // 4)
        assert len(playing) == len({*playing} & here)
        benches.append((here - {*playing}, len(playing), {*here}))
        text += results(text, lots) + f"correct {lots.choice(matches).id} 7-17\n"
        someone, word = lots.choice(sorted(here)), lots.choice(["add", "withdraw", "absent", "return"])
        if word == "add" or (word == "return" and away):
            someone = f"Late{number}" if word == "add" else away.pop()
            text, here = text + f"{word} {someone}\n", here | {someone}
        elif word != "return" and len(here) > 8:
            text, here = text + f"{word} {someone}\n", here - {someone}
            away |= {someone} if word == "absent" else set()
    for (bench, _, were_here), (next_bench, seats, are_here) in pairwise(benches):
        missed = (bench | are_here - were_here) & are_here
        assert len(missed & next_bench) == max(0, len(missed) - seats)
    closed = play(text, "close")
    for name, row in rows(closed).items():
        scores = [m["scores"][side] for m in closed["matches"] for side in (0, 1) if name in m["sides"][side]]
        assert (row["played"], row["for"]) == (len(scores), sum(scores))
        assert row["average"] == pytest.approx(row["points"] / (len(scores) or 1))


def test_the_end_is_estimated_from_the_rounds_that_are_left():
    text = "Date: 2026-03-13\nFormat: americano\nCourts: 2\nPace: 15\n" + field(9) + "Results:\n"
    text += "".join(f"20:00 {line}\n" for line in next_round(text).splitlines()) + "20:00 start M1\n20:00 start M2\n"
    now = datetime(2026, 3, 13, 20, 1)
    assert estimated_end(lambda: replay(text, "night"), now) is None
    end = estimated_end(lambda: replay(text + "Rounds: 4\n", "night"), now)
    assert timedelta(minutes=55) < end - now < timedelta(minutes=80)


def test_a_season_and_its_elo_count_each_person():
    write("Date: 2026-03-13\n" + FIVE + "\nAna / Bo 20-4 Cy / Dee\nEve / Ana 13-11 Cy / Bo\nclose\n")
    table = {
        row["player"]: row
        for row in csv.DictReader(run("season", ".", "--elo", "--csv").out.lstrip("\ufeff").splitlines())
    }
    assert sorted(table) == ["Ana", "Bo", "Cy", "Dee", "Eve"]
    assert [table[name]["elo"] for name in ("Ana", "Bo", "Cy", "Dee", "Eve")] == [
        "1504",
        "1500",
        "1496",
        "1498",
        "1502",
    ]
