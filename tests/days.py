"""Random days for the laws: a preset, random settings on top of it, and comings, goings and corrections.

Nothing here lists formats or settings. The presets are the product's own, and the settings and formats are those of
the files in tests/compat/, which must hold every one. So a new one joins the laws by itself.
"""

import os
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from drawsheet.desk.starting.presets import PRESETS, starter
from drawsheet.engine.replay import replay
from drawsheet.formats import FORMATS
from drawsheet.formats.options import BETTER
from drawsheet.journal.disk.decoding import decode
from drawsheet.journal.lines import split_lines
from drawsheet.journal.settings.keys import read_setting
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Scope
from drawsheet.reports.export import to_dict
from helpers import share_of, sweep
from playing import LATER

TODAY = LATER.date()
_SEEDS_ASKED_FOR = int(os.environ.get("DRAWSHEET_SEEDS") or 0)
_TURNS = 7
_MOST_PEOPLE = 12 if _SEEDS_ASKED_FOR else sweep(7, 12)
# Strongest first. No name is part of another, so that a test can replace one in the text.
NAMES = "Quin Ada Zoe Bram Yuri Cleo Xan Dirk Wes Elsa Vik Finn Uma Gwen".split()
LATECOMERS = "Hugo Ines Jarl".split()
# A day has its own format, players, squads and hour, counts for a season, and must take its latecomers and scores.
_NEVER_DRAWN = ("Format", "Players from", "Squad", "Starts", "Season", "Most players", "Name letters", "Highest score")
_OPEN_ENDED_MATCHES = 12
_MOST_STEPS = 60


def presets_for(turn, turns=_TURNS):
    """By default the seven laws of a day take the presets in turns. Asking for seeds gives every law all of them."""
    return list(PRESETS) if _SEEDS_ASKED_FOR else share_of(PRESETS, turn, turns)


def days_for(turn):
    return [(preset, seed) for preset in presets_for(turn) for seed in range(_SEEDS_ASKED_FOR or sweep(1, 2))]


@cache
def settings_by_title():
    """Every setting line that a stored file has, without the words that aim it at one phase."""
    found = defaultdict(dict)
    for path in sorted(Path(__file__).parent.glob("compat/v*/*.txt")):
        for line in split_lines(decode(path.read_bytes()).text):
            # An old list may have a name that looks like a setting.
            with suppress(Refusal):
                if line.key and (setting := read_setting(line.key, line.value)):
                    found[setting.title][f"{setting.title}: {line.value}"] = setting
    return found


def settings_of_phases():
    return [line for own in settings_by_title().values() for line, each in own.items() if each.scope is Scope.PHASE]


def exported(lines):
    return to_dict(replay("\n".join(lines) + "\n", "night"), LATER)


def errors_of(state):
    return [each for each in state["problems"] if each["severity"] == "error"]


def without_problems(state):
    return state | {"problems": []}


def squad_of(team):
    """The names hold no part of the team's, so that a test can replace that one in the text."""
    return [f"P{[*NAMES, *LATECOMERS].index(team)}{letter}" for letter in "ab"]


class Day:
    """An event that plays itself. `lines` is its file so far, and `state` the export of that."""

    def __init__(self, preset, seed, is_calm=False, leaving_out=()):
        """On a calm day the favourite always wins, and nobody comes, goes or is corrected."""
        self.lots, self.is_calm = Random(f"{preset} {seed}"), is_calm
        self._head = starter(preset, TODAY).splitlines()[:-1]
        self.people = NAMES[: self.lots.randint(6, _MOST_PEOPLE)]
        self.settings, self._list = [], [f"{name}; Club {self.lots.randint(1, 4)}" for name in self.people]
        self._choose_settings(leaving_out)
        self._latecomers, self._wordings = [*LATECOMERS], {}
        self.lines = [*self._head, *self.settings, "Players:", *self._list, "Results:"]
        self.first_entry, self.state = len(self.lines), exported(self.lines)

    def __repr__(self):
        return "\n".join(self.lines) + "\n"

    @property
    def competition(self):
        return self.state["competitions"][0]

    @property
    def formats(self):
        return replay("\n".join([*self._head, *self.settings]), "night").competitions[0].settings.format

    def _choose_settings(self, leaving_out):
        """Those that would be a problem before anyone has played are passed over."""
        lots, known = self.lots, settings_by_title()
        if lots.random() < 0.3:
            for line in lots.sample([*known["Format"]], 5):
                if self._set(line) or self._set(line, "Qualify: 2") or self._set(line, "Qualify: 4"):
                    break
        titles = {option.title for name in self.formats for option in FORMATS[name].settings}
        general = {
            title for title, own in known.items() if any(each.scope is Scope.COMPETITION for each in own.values())
        }
        for pool in (titles, {*general, "Tables"}):
            choices = sorted(pool.difference(leaving_out, _NEVER_DRAWN))
            for title in lots.sample(choices, min(len(choices), lots.randint(1, 3))):
                self._set(lots.choice([*known[title]]))

    def _set(self, *lines):
        is_sound = not exported([*self._head, *self.settings, *lines, "Players:", *self._list])["problems"]
        self.settings += lines if is_sound else ()
        return is_sound

    def write(self, *lines):
        """Adds the lines unless that gives an error, and says whether it did."""
        state = exported([*self.lines, *lines])
        if errors_of(state):
            return False
        self.lines, self.state = [*self.lines, *lines], state
        return True

    def steps(self, most=_MOST_STEPS):
        """Plays to the end, and pauses after each step."""
        for _ in range(most):
            if not self._step():
                return
            if not self.is_calm and self.lots.random() < 0.3:
                self.write(self._mishap())
            yield self

    def first_steps(self):
        """A law that judges each moment by itself sees the whole day only in the full sweeps."""
        return self.steps() if _SEEDS_ASKED_FOR else self.steps(sweep(5, _MOST_STEPS))

    def played(self):
        for _ in self.steps():
            pass
        return self

    def strength(self, side):
        order = [*NAMES, *LATECOMERS]
        return -sum(order.index(each) if each in order else len(order) for each in side.split(" / "))

    def matches(self, *states):
        return [match for match in self.competition["matches"] if match["state"] in states]

    def _step(self):
        if self.competition["state"] == "closed":
            return False
        proposed = [each["line"] for each in self.competition["proposals"] if each["line"]]
        due = [each for each in proposed if each != "close" and not each.startswith(("start ", "repechage "))]
        is_long = len(self.matches("done")) >= _OPEN_ENDED_MATCHES
        if is_long and not self.matches("ready", "playing") and self._runs_until_closed():
            return self.write("close")
        if due and self.write(*due):
            return True
        if starts := [each for each in proposed if each.startswith("start ")]:
            self.write(*starts[: self.lots.randint(0, len(starts))])
        if ready := self.matches("ready", "playing"):
            chosen = self.lots.sample(ready, self.lots.randint((len(ready) + 1) // 2, len(ready)))
            return self.write(*(line for match in chosen for line in self._played(match, self._order(match))))
        return self._hand_in_figures() or self._get_going()

    def _scored_phase(self):
        """The phase being played, if it has figures in place of matches."""
        if not any("rounds" in row for table in self.competition["tables"][-1:] for row in table["rows"]):
            return None
        phase = replay(str(self), "night").competitions[0].playing
        return phase if phase.scorebook else None

    def empty_rounds(self):
        """The rounds that each player who is there has still to hand in."""
        phase, there = (
            self._scored_phase(),
            [row["name"] for row in self.competition["standings"] if row["status"] == "ready"],
        )
        return (
            {each.name: phase.scorebook.empty_rounds(each) for each in phase.seeds if each.name in there}
            if phase
            else {}
        )

    def figures(self, name, rounds, merits):
        """Lines that give a player these rounds, each with a figure that is as good as its merit."""
        better = self._scored_phase().settings[BETTER]
        return [
            f"score round {number}: {name} {50 + better * merit}" for number, merit in zip(rounds, merits, strict=True)
        ]

    def _hand_in_figures(self):
        """Some of those who are furthest behind hand in their next rounds, a third of them at a time."""
        if not (empty := self.empty_rounds()):
            return False
        phase, first, lines = self._scored_phase(), min(own[0] for own in empty.values()), []
        behind, better = [name for name, own in empty.items() if own[0] == first], phase.settings[BETTER]
        for name in self.lots.sample(behind, self.lots.randint((len(behind) + 1) // 2, len(behind))):
            card = dict.fromkeys(range(1, phase.scorebook.rounds + 1), "-")
            for number in empty[name][: 1 + len(card) // 3]:
                merit = self.strength(name) if self.is_calm else self.lots.randint(0, 4)
                card[number] = "dnf" if merit == 4 else str(50 + better * merit)
            lines.append(f"score {name}: {', '.join(card.values())}")
        return self.write(*lines)

    def _runs_until_closed(self):
        """Such a format names a winner as soon as it is closed, while any other has still to be played out."""
        return bool(exported([*self.lines, "close"])["competitions"][0]["champion"])

    def _get_going(self):
        statuses = {row["name"]: row["status"] for row in self.competition["standings"]}
        if level := [name for name, status in statuses.items() if status == "undecided"]:
            return self.write("ruling " + ", ".join(sorted(level, key=self.strength, reverse=True)))
        if absent := [name for name, status in statuses.items() if status == "absent"]:
            return self.write(*(f"return {name}" for name in absent))
        free = [name for name, status in statuses.items() if status == "waiting"]
        if free[1:] and self.write("pair {} v {}".format(*self.lots.sample(free, 2))):
            return True
        return self.write("close")

    def _order(self, match):
        sides = match["players"]
        return sorted(sides, key=self.strength, reverse=True) if self.is_calm else self.lots.sample(sides, len(sides))

    def result(self, match, order, word=""):
        """A line that gives the match this order of finishing, in whichever wording its phase takes for that."""
        merits = [self.strength(side) + 99 if self.is_calm else 99 - 9 * place for place, side in enumerate(order)]
        wordings = [
            ", ".join(f"{side} {merit}" for side, merit in zip(order, merits, strict=True)),
            ", ".join(f"{side} {199 - merit}" for side, merit in zip(order, merits, strict=True)),
            f"{order[0]} 3-{0 if self.is_calm else self.lots.randint(0, 2)} {order[-1]}",
        ]
        lines = [f"{word} {match['id']} {wording}".strip() for wording in wordings]
        if match["phase"] not in self._wordings:
            # Figures come before a score only where they are what the phase ranks by, as in a race.
            states = (exported([*self.lines, line]) for line in lines)
            fits = [_is_won_by(order[0], match["id"], state) for state in states]
            is_race = fits[0] != fits[1] and (len(order) > 2 or fits[1] or self._takes_an_order(match, order))
            self._wordings[match["phase"]] = fits.index(True) if is_race else 2
        return lines[self._wordings[match["phase"]]]

    def _played(self, match, order):
        """The lines that finish a match. Between teams that is often a card, or now and then only a part of one."""
        if (
            "rubbers" not in match
            or len(order) != 2
            or " / " in order[0]
            or self.lots.random() < 0.3 * (not self.is_calm)
        ):
            return [self.result(match, order)]
        count = len(replay(str(self), "night").competitions[0].settings.rubbers)
        empty = sorted({*range(1, count + 1)} - {each["number"] for each in match["rubbers"]})
        if not (empty and self._is_duel(match, order)):
            return [self.result(match, order)]
        empty = empty[: 1 if not self.is_calm and self.lots.random() < 0.2 else count]
        squads = [f"Squad {team}: {', '.join(squad_of(team))}" for team in order]
        return [*squads, *(self.rubber(match, number, order) for number in empty)]

    def _is_duel(self, match, order):
        return self.result(match, order).startswith(f"{match['id']} {order[0]} 3-")

    def rubber(self, match, number, order, word=""):
        """The first of the teams wins most rubbers, and on a calm day all."""
        first, second = order if self.is_calm or self.lots.random() < 0.7 else order[::-1]
        one, other = (self.lots.choice(squad_of(team)) for team in (first, second))
        ways = [f"{one} 3-0 {other}", f"{one} 3-2 {other}", f"{one} beat {second}, walkover"]
        ways += [f"{' / '.join(squad_of(first))} 3-1 {' / '.join(squad_of(second))}", f"{one} 1-1 {other}"]
        return f"{word} {match['id']}.{number} {ways[0] if self.is_calm else self.lots.choice(ways)}".strip()

    def _takes_an_order(self, match, order):
        return not errors_of(exported([*self.lines, f"{match['id']} order {', '.join(order)}"]))

    def _mishap(self):
        lots = self.lots
        anyone = lots.choice(self.competition["players"])["name"]
        lines = [f"{word} {anyone}" for word in ("withdraw", "absent", "remove", "bye")] + [f"adjust {anyone}, -1"]
        lines += [f"reinstate {row['name']}" for row in self.competition["standings"] if row["status"] == "withdrawn"]
        if self._latecomers:
            late = self._latecomers.pop()
            lines += [f"add {late}", f"add {late}", f"replace {anyone}: {late}"]
        if done := [match for match in self.matches("done") if match["scores"]]:
            match = lots.choice(done[-6:])
            lines += [self.result(match, self._order(match), "correct")] * 3 + [f"cancel {match['id']}"]
        if self._scored_phase():
            lines += [f"score round 1: {anyone} {figure}" for figure in ("51", "dq", "none")]
        if cards := [match for match in self.matches("done", "playing") if match.get("rubbers")]:
            match = lots.choice(cards[-6:])
            number = lots.choice(match["rubbers"])["number"]
            lines += [self.rubber(match, number, self._order(match), "correct"), f"cancel {match['id']}.{number}"] * 3
        return lots.choice(lines)


def _is_won_by(side, number, state):
    matches = state["competitions"][0]["matches"]
    return not errors_of(state) and any((match["id"], match["winner"]) == (number, side) for match in matches)
