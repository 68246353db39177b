"""Whenever nothing can be played or proposed and there is no champion, something says what is awaited."""

from random import Random

import pytest

from drawsheet.engine.replay import replay
from drawsheet.reports.export import to_dict
from helpers import Played, attempt, play, read, run, sweep, write
from playing import LATER, field, result

PLANS = [
    "knockout",
    "pools then knockout",
    "pools then knockout\nExtra qualifiers: 1",
    "swiss then knockout\nRounds: 2\nQualify: 3",
    "swiss then heats then knockout\nRounds: 1\nSwiss qualify: 4\nHeats qualify: 2",
    "lives then knockout\nSwitch: 4",
    "lives then pools\nQualify: 3\nPairing: rounds",
    "heats\nHeat size: 4\nAdvance: 2",
    "heats then swiss\nHeat size: 4, 4\nAdvance: 4 overall\nQualify: 2",
    "round robin then heats\nQualify: 3",
]
SETTINGS = [
    "Qualify: 1", "Qualify: 5", "Qualify: all", "Rounds: 4", "Legs: 2", "Format: knockout", "Switch: none",
    "Heat size: 3", "Pairing: rounds", "Pairing: continuous", "Format: swiss then lives then heats", "Tables: 2",
    "Out of service: 1-2", "Out of service: none", "Recharge: yes",
]  # fmt: skip
IS_ABOUT_A_STALL = ("waiting for", "cannot be played", "has only one phase")


def next_lines(played, kinds, lots):
    if lines := [each["line"] for each in played["proposals"] if each["line"] not in (None, "close")]:
        return lines[:1] if lines[0].startswith("repechage") else lines
    is_playable = ("ready", "playing")
    here = [
        m
        for m in played["matches"]
        if m["state"] in is_playable and "absent" not in map(played.statuses.get, m["players"])
    ]
    return [f"{match['id']} {result(match, lots, kinds[match['phase'] - 1])}" for match in here[:3]]


@pytest.mark.parametrize("plan", sweep(PLANS[2::4], PLANS), ids=lambda plan: plan.replace("\n", "; "))
def test_no_event_stalls_in_silence(plan):
    stalls = 0
    for seed in range(14):
        # The short sweep takes more seeds only if it has yet to meet a stall.
        if stalls and seed >= sweep(2, 14):
            break
        lots = Random(f"{plan}{seed}")
        source = lots.choice(["non-qualifiers", "qualifiers", "places 3-6", "places 7-9"])
        text = f"[Main]\nFormat: {plan}\n{field(lots.randint(6, 9))}[Plate]\nPlayers from: Main, {source}\n"
        event = replay(text, "day")
        for _ in range(120):
            export = to_dict(event, LATER)
            both = [Played(export, number) for number in (0, 1)]
            kinds = [each.settings.format for each in event.competitions]
            steps = [
                (each, lines) for each, kind in zip(both, kinds, strict=True) if (lines := next_lines(each, kind, lots))
            ]
            if not steps:
                if not all("close" in [proposal["line"] for proposal in each["proposals"]] for each in both):
                    stalls += 1
                    assert both[0].errors or any(
                        words in each for each in both[0].warnings for words in IS_ABOUT_A_STALL
                    ), text
                break
            played, lines = steps[0]
            if lots.random() < 0.3:
                name = lots.choice(played.players)
                lines = [lots.choice([f"withdraw {name}", f"withdraw {name}", f"absent {name}", lots.choice(SETTINGS)])]
            longer = f"{text}[{played['name']}]\n" + "\n".join(lines) + "\n"
            after = replay(longer, "day")
            if not any(each.line > text.count("\n") for each in after.errors) or lots.random() < 0.1:
                text, event = longer, after
    assert stalls


TIED = "Format: swiss then knockout\nRounds: 1\nQualify: 3\nPlayers: Ana, Bo, Cy, Dee\nAna 1-0 Cy\nBo 1-0 Dee\n"


def test_check_the_queue_the_prompt_and_the_wall_all_say_that_a_ruling_is_awaited():
    write(TIED)
    for command in (["check"], ["queue"], ["do", "next"], ["do", "2"]):
        ran = run(command[0], "night.txt", *command[1:])
        assert "waiting for a ruling: Cy and Dee" in (ran.out if command == ["queue"] else ran.err)
    run("build", "night.txt")
    assert "1 line needs attention" in read("output/index.html")


def test_nobody_rules_between_someone_who_is_here_and_someone_who_has_gone():
    assert play(TIED, "withdraw Cy").ready == ["Bo v Dee"]
    assert play(TIED, "withdraw Cy\nreinstate Cy").statuses["Dee"] == "undecided"
    assert play(TIED, "withdraw Cy\nruling Cy, Dee").ready == ["Ana v Bo"]


def test_a_withdrawal_settles_a_tie_between_rounds_of_heats():
    tied = "Format: heats\nHeat size: 3\nAdvance: 1\nPlayers: A, B, C, D, E, F\nM1 A 5, C 5, F 1\nM2 B 3, D 2, E 1"
    assert play(tied).ready == []
    assert play(tied, "withdraw A").ready == ["C v B"]


def test_next_names_the_game_that_is_outstanding():
    write("Format: swiss\nRounds: 3\nPlayers: Ana, Bo, Cy, Dee\npair Ana v Cy\npair Bo v Dee\nAna 1-0 Cy\n")
    assert "M2 (Bo v Dee)" in run("do", "night.txt", "next").err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Format: swiss then heats then knockout\nQualify: 4\n" + field(8), "qualifying 4 leaves nobody out"),
        ("Format: pools then swiss then knockout\n" + field(8), "Nothing says who goes on from the swiss"),
        (f"[A]\n{field(4)}[B]\nPlayers from: A, non-qualifiers", "only one phase"),
        (f"[A]\n{field(4)}[B]\nPlayers from: A, places 4-8", "it has 1 player"),
        (f"[A]\n{field(4)}[B]\nPlayers from: A, places 4-3", 'Write "places 3-4"'),
        (f"[A]\nFormat: pools then knockout\nQualify: 4\n{field(8)}[B]\nPlayers from: A, non-qualifiers", "0 players"),
        ("Consolation: first match\nThird place: yes\n" + field(4), '"Third place" and "Consolation"'),
        ("Tables: 1\nOut of service: 1\n" + field(4), "waiting for a table"),
    ],
)
def test_a_plan_that_cannot_be_played_is_reported_from_the_start(text, words):
    (warning,) = play(text).warnings
    assert words in warning


def test_a_setting_that_a_later_phase_cannot_play_is_refused_at_the_prompt_and_a_warning_in_the_file():
    text = "Format: swiss then knockout\nRounds: 1\nQualify: 2\nConsolation: yes\nPlayers: A, B, C, D\nA 1-0 C\n"
    write(text)
    assert "needs a reconciliation" in run("do", "night.txt", "Recharge: yes").err
    assert read() == text
    assert "needs a reconciliation" in attempt(text, "Recharge: yes").warnings[0]


@pytest.mark.parametrize("kind", ["round robin", "knockout", "swiss", "lives"])
def test_someone_who_was_only_called_can_be_removed(kind):
    played = play(
        f"Format: {kind}\nTables: 1\nPlayers: Ana, Bo, Cy, Dee\nstart Ana v Dee\nremove Dee\nstart Bo v Cy, table 1"
    )
    assert [match["players"] for match in played["matches"] if match["state"] == "playing"] == [["Bo", "Cy"]]
    assert played.players == ["Ana", "Bo", "Cy"]


def test_the_queue_and_the_estimate_agree_on_a_start_written_above_the_date():
    write("Starts: 19:00\nDate: 2026-03-13\nTables: 1\nPlayers: Ana, Bo, Cy\n")
    assert "1  M2 Bo v Cy" in run("queue", "night.txt", now="2026-03-14 10:00").out
    run("build", "night.txt", now="2026-03-14 10:00")
    assert "10:40" in read("output/index.html")


def test_the_preview_of_a_latecomer_names_the_real_numbers_and_says_that_the_bracket_moves():
    write("Format: pools then knockout\nPool A: Ana, Bo, Cy\nPool B: Dee, Ed, Flo, Gus\nAna 3-0 Bo\n")
    assert "now begins with M13, not M10" in run("do", "night.txt", "add Zoe").out
    preview = run("enter", "night.txt", keys=["Legs: 2", "n"]).out
    assert "12 more matches: M13, M14" in preview
    assert "now begins with M25, not M13" in preview
