"""Analysed backgammon matches by simulated players, whose true level is known."""

from datetime import date
from pathlib import Path

from drawsheet.backgammon import files
from drawsheet.backgammon.record import CHECKER_PLAY, ERROR, NO_DOUBLE, Choice, Decision, Position, Record
from drawsheet.backgammon.review import SCORES, Played

OPENING = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
PLAYS = Choice("24/20", [[24, 20]]), Choice("8/5 6/5", [[8, 5], [6, 5]])
PLANS = ("racing", "attacking", "priming", "anchoring")


def decision(loss, game=1, plan="racing", action=CHECKER_PLAY, at_score="other", seconds=None):
    dice, choices = ([3, 1], PLAYS) if action == CHECKER_PLAY else ([], (Choice(action, []), Choice("double", [])))
    position = Position(OPENING, dice, 1, "centered", [0, 0], plan, *choices) if loss >= ERROR else None
    return Decision(game, action, at_score, loss, loss / 12, seconds, position)


def decisions(chance, pr, swing=0.0):
    """One decision in five loses something, and a few blunders make up much of the loss, as they do for people."""
    level, games = pr * chance.lognormvariate(-(swing**2) / 2, swing), chance.randint(2, 7)
    return [
        decision(
            round(level / 100 * chance.lognormvariate(-0.72, 1.2), 4) if chance.random() < 0.2 else 0,
            game,
            chance.choice(PLANS),
            NO_DOUBLE if chance.random() < 0.1 else CHECKER_PLAY,
            at_score,
            chance.randint(1, 40),
        )
        for game in range(1, games + 1)
        for at_score in [chance.choice(SCORES) if game == games else "other"]
        for _ in range(chance.randint(8, 35))
    ]


def record(own, other=(), names=("Ana", "Bo"), length=7, event="", day=None, rolls=""):
    return Record(list(names), length, [length, 0], event, day, rolls, 0, "bgsage, fast", [list(own), list(other)])


def played(own, day=date(2026, 1, 1), length=7):
    return Played(record(own, length=length), 0, "Bo", "", day)


def save(path, analysed):
    """The record's own text is only a stand-in: nothing reads it while its analysis lies beside it."""
    path, data = Path(path), f" 7 point match\n\n Game 1\n; {path}\n".encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    files.keep(path, data, analysed._replace(rolls=analysed.rolls or str(path)))
