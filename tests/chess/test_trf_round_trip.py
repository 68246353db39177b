"""Random chess events go out to a report and come back, and gacrux's checkers read that report from a file."""

import json
import sys
from datetime import date, timedelta
from pathlib import Path
from random import Random
from unittest import mock

import pytest
from gacrux.pairingchecker import pairingchecker
from gacrux.tiebreakchecker import tiebreakchecker

from chess_events import FORFEITS, RESULTS, random_event, report_of
from drawsheet.club.trf.event import import_report
from helpers import play, sweep

NAMES = (
    "Åberg Bo|Núñez José|Łukasz Żak|Straße Jörg|Ødegård Þóra|Nguyễn Thị Ánh|Иванов Иван|王小明|O’Neill Seán|"
    "Zoe Li|Zoë Lí|Maria de los Ángeles Fernández de Córdoba|Tom Hale|Ida Moss"
).split("|")
POINTS = ["1, 0.5, 0"] * 3 + ["3, 1, 0", "win 1, draw 0.5, walkover loss 0.5, absence 0.5", "win 2, draw 1, bye 1"]
TIEBREAKS = ["head-to-head", "wins", "buchholz", "buchholz cut 1", "sonneborn-berger", "koya", "average rating"]
AGREES, OTHER_RANKS = 0, 1


def heading(lots, names, *settings):
    lines = ["Title: Åpen", "Federation: NOR", "Arbiter: IA Søren Dahl", "Date: 2026-03-06", *settings]
    lines += [f"Tiebreaks: {', '.join(lots.sample(TIEBREAKS, 3))}", "Seeding: listed", "Players:"]
    return [*lines, *(f"{name}; {lots.randint(1400, 2400)}" for name in names), "Results:"]


def day_of(round_):
    return f"Date: {date(2026, 3, 6) + timedelta(7 * (round_ - 1))}"


def result(lots, pair):
    return lots.choice(FORFEITS if lots.random() < 0.15 else RESULTS).format(*pair)


def swiss(seed):
    """Paired by FIDE's rules, and stopped in or after any round. Also says whether anything was changed by hand."""
    lots = Random(seed)
    there = lots.sample(NAMES, lots.randint(10, 13))
    points, colour = lots.choice(POINTS), lots.choice(["white", "black"])
    lines = heading(
        lots, there, "Format: swiss", "Rules: FIDE", "Rounds: 4", f"Points: {points}", f"First colour: {colour}"
    )
    lines += [f"Keep apart: {there[0]}, {there[5]}"] * lots.randint(0, 1)
    byes = ["0", "1", "3"] if points.startswith("3") else ["0", "1", "2"] if "win 2" in points else ["0.5", "1"]
    stop, postponed, is_as_paired = lots.choice([1, 2, 3, 4, 4, 4]), [], True
    for round_ in range(1, stop + 1):
        lines.append(day_of(round_))
        if round_ > 1 and lots.random() < 0.3:
            there.append(f"Læte{round_}")
            lines.append(f"add {there[-1]}; 1500")
        lines += [f"bye {name}, {lots.choice(byes)}, round {round_}" for name in lots.sample(there, lots.randint(0, 2))]
        proposals = play(*lines)["proposals"]
        lines += [each["line"] for each in proposals]
        for pair in (each["players"] for each in proposals if len(each["players"]) == 2):
            if lots.random() < 0.06:
                lines.append("postpone {} v {}".format(*pair))
                postponed.append(pair)
                is_as_paired = False
            else:
                lines.append(result(lots, pair))
        if postponed and lots.random() < 0.5:
            lines.append(lots.choice(RESULTS).format(*postponed.pop()))
        if round_ < 4 and not postponed and lots.random() < 0.3:
            lines.append(f"withdraw {there.pop(lots.randrange(len(there)))}")
    lines += [f"bye {lots.choice(there)}, {byes[-1]}, round {round_}" for round_ in range(stop + 1, 5)]
    lines.append(f"edit {there[1]}: Renée Neuf")
    return "\n".join(lines), is_as_paired


def round_robin(seed):
    lots = Random(seed)
    names = lots.sample(NAMES, lots.randint(3, 8))
    legs, points = lots.choice([1, 1, 2]), lots.choice(POINTS[:3])
    lines = heading(lots, names, "Format: round robin", "Sides: White, Black", f"Legs: {legs}", f"Points: {points}")
    lines.append(f"Pool A: {', '.join(lots.sample(names, len(names)))}")
    share = lots.choice([1, 1, 0.6])
    for match in play(*lines)["matches"]:
        if lots.random() < share:
            lines += [day_of(match["round"]), f"{match['id']} {result(lots, match['players'])}"]
    return "\n".join(lines)


def games(played):
    return sorted((each["round"], each["players"], each["state"], each["winner"] or "") for each in played["matches"])


def table(played):
    return {row["name"]: (row["rank"], row["points"], row["tiebreaks"]) for row in played["tables"][0]["rows"]}


def checked(checker, report, *options):
    Path("in.trf").write_text(report, encoding="utf-8")
    with mock.patch.object(sys, "argv", ["checker", "-i", "in.trf", "-o", "out.json", "-c", *options]):
        checker().common_main()
    return json.loads(Path("out.json").read_bytes())["status"]["code"]


def comes_back(text):
    report = report_of(text)
    again = import_report(report).text
    before, after = play(text), play(again)
    assert (games(after), table(after)) == (games(before), table(before))
    # A report cannot tell a postponed game of the latest round from one that is still being played.
    if not any(each["state"] == "ready" and each["round"] == games(before)[-1][0] for each in before["matches"]):
        assert [each["players"] for each in after["proposals"]] == [each["players"] for each in before["proposals"]]
    return report, report_of(again)


def records(report):
    return [
        line for line in report.splitlines() if line[:3] in ("012", "032", "102", "132", "152", "192", "202", "260")
    ]


@pytest.mark.parametrize("seed", range(sweep(2, 20)))
def test_a_swiss_comes_back(seed):
    text, is_as_paired = swiss(seed)
    report, again = comes_back(text)
    assert records(again) == records(report)
    # The checker takes an unfinished game for a forfeit, and starts everyone on the points for an absence.
    is_comparable = not play(text).ready and "absence" not in text
    so_far = ("-n", str(games(play(text))[-1][0]))
    assert checked(tiebreakchecker, report, *so_far) in ((AGREES,) if is_comparable else (AGREES, OTHER_RANKS))
    assert not is_as_paired or checked(pairingchecker, report) == AGREES


@pytest.mark.parametrize("seed", range(sweep(2, 12)))
def test_a_round_robin_comes_back(seed):
    text = round_robin(seed)
    report, again = comes_back(text)
    assert records(again) == records(report)
    # Ranks can be compared once every game is played.
    assert checked(tiebreakchecker, report) in ((AGREES, OTHER_RANKS) if play(text).ready else (AGREES,))


@pytest.mark.parametrize("seed", range(sweep(2, 12)))
def test_a_swiss_that_was_paired_by_hand_comes_back(seed):
    report, again = comes_back(random_event(seed, "Tiebreaks: buchholz median, progressive, black games"))
    assert (again, checked(tiebreakchecker, report)) == (report, AGREES)
