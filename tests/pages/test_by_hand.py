"""Whoever follows the sheet that was printed before play reaches the same matches as the program."""

from datetime import datetime
from random import Random

import pytest

from by_hand import Volunteer
from drawsheet.director.proposals import lines_of, proposals
from drawsheet.engine.replay import replay
from drawsheet.pages.paper.sheet import render_sheet
from helpers import sweep

NOW = datetime(2026, 3, 13, 19, 0)
PLATES = ["", "Consolation: first match", "Consolation: first match", "Consolation: yes", "Consolation: all places"]
FORMATS = [
    "knockout",
    "double elimination",
    "pools then knockout",
    "pools then knockout",
    "pools then double elimination",
    "pools then placement",
    "pools then round robin then knockout",
    "round robin then knockout",
    "swiss then knockout",
    "swiss then double elimination",
    "lives then knockout",
]


def random_event(seed):
    lots, format_ = Random(seed), FORMATS[seed % len(FORMATS)]
    first, *later = format_.split(" then ")
    pools = lots.randint(2, 5)
    count = lots.randint(3 * pools, 4 * pools + 2) if first == "pools" else lots.randint(6, 13)
    lines = [
        "Title: Main",
        "Date: 2026-03-13",
        "[Main]",
        f"Format: {format_}",
        lots.choice(["", "", "Seeding: random"]),
    ]
    lines.append(lots.choice(PLATES) if format_.endswith("knockout") else "")
    lines.append(lots.choice(["", "Keep apart: clubs"]) if len(later) < 2 else "")
    if first == "pools":
        lines += [f"Pools: {pools}", f"Qualify: {lots.randint(1, 3) if len(later) < 2 else 2}"]
        lines.append(lots.choice(["", "Points: 3, 1, 0", "Tiebreaks: head-to-head, scored, difference"]))
        if later[0] != "placement" and lots.random() < 0.5:
            lines.append(f"Extra qualifiers: {lots.randint(1, pools - 1)}")
    elif first == "lives" and "Consolation: first match" not in lines:
        # The number of byes after a switch is not known beforehand, and a first-match plate depends on it.
        lines.append(f"Switch: {lots.choice([4, 8])}")
    elif later:
        lines += [f"Qualify: {lots.randint(2, 5)}", "Rounds: 3" if first == "swiss" else ""]
    lines += ["Players:", *(f"P{number}; Club {lots.randint(1, 5)}" for number in range(count)), "Results:"]
    if first == "pools" and later[0] != "placement":
        wanted = lots.choice(["non-qualifiers", "qualifiers", f"places {pools + 1}-{3 * pools}"])
        lines += [
            "[Plate]",
            f"Players from: Main, {wanted}",
            lots.choice(PLATES),
            lots.choice(["", "Keep apart: clubs"]),
        ]
    return "\n".join(filter(None, lines)) + "\n"


def hall(seed):
    """Scores so varied that the tie-breaks settle every tie, and so even that many pools need them."""

    def score(stage, first, second):
        lots = Random(f"{seed} {stage} {sorted([first, second])}")
        return lots.sample(range(900), 2)[:: 1 if first < second else -1]

    return score


def played_at_the_desk(text, score):
    while True:
        event, lines = replay(text, "night"), []
        assert event.errors == [], text
        for each in event.competitions:
            own = lines_of(proposals(event, each, NOW)) or [
                "{} {}-{}".format(match.id, *score((each.name, match.phase), *(one.name for one in match.players)))
                for match in each.matches
                if match.is_playable
            ]
            own += ["ruling " + ", ".join(one.name for one in level) for level in each.undecided() if not own]
            lines += [f"[{each.name}]", *own] if own else []
        if not lines:
            return event
        text += "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(sweep(11, 44)))
def test_following_the_printed_instructions_gives_the_programs_matches(seed):
    text, score = random_event(seed), hall(seed)
    before, after = replay(text, "night"), played_at_the_desk(text, score)
    assert all(each.is_complete or not each.phases for each in after.competitions)

    def places(stage):
        first, second = after.competitions[0].phases
        return {player.name: place for player, place in first.progress().places.items() if player in second.seeds}

    volunteer = Volunteer(render_sheet(before, before.competitions, NOW, None), score, places)
    for competition in after.competitions:
        for number, phase in enumerate(competition.phases, 1):
            if phase.setup.format in ("swiss", "lives"):
                continue
            by_hand = volunteer.matches[competition.name, number]
            # After a stage that is paired as it goes, the sheet counts its matches from K1.
            letter, first = ("K", phase.setup.first_match - 1) if "Rounds" in text or "lives" in text else ("M", 0)
            at_the_desk = [
                (f"{letter}{match.number - first}", *(player.name for player in match.players))
                for match in phase.matches
                if match.outcome
            ]
            assert sorted(by_hand) == sorted(at_the_desk), text
