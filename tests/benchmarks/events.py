"""Big results files for the benchmarks, with every line as the prompt would write it."""

import sys
from datetime import datetime
from pathlib import Path
from random import Random

from drawsheet.director import proposals
from drawsheet.engine.replay import replay
from drawsheet.formats.heats.rules import Heats

sys.path.insert(0, str(Path(__file__).parents[1]))
from made_up import names

NOW = datetime(2026, 3, 13, 20, 0)


def played(settings, players, batches=1000):
    """To its end, or for so many batches of lines: a draw, a round's pairings or all the open matches."""
    lots = Random(1)
    text = f"Drawsheet: 1\nDate: {NOW.date()}\n{settings}\nPlayers:\n" + "\n".join(names(players)) + "\nResults:\n"
    while batches and (lines := _next_lines(replay(text, "benchmark"), lots)):
        text, batches = text + "".join(f"{NOW:%H:%M} {line}\n" for line in lines), batches - 1
    return text


def _next_lines(event, lots):
    assert not event.errors, event.errors[0]
    (competition,) = event.competitions
    proposed = proposals.draw(event, competition, NOW) or proposals.proposals(event, competition, NOW)
    return (
        proposals.lines_of(proposed)
        or _on_tables(
            competition, [match for match in competition.matches if match.is_playable], event.floor.count, lots
        )
        or ["ruling " + ", ".join(player.name for player in level) for level in competition.undecided()]
    )


def _on_tables(competition, matches, tables, lots):
    """Where there are tables, they are all filled before their results come in."""
    lines, at_once = [], tables or 1
    for batch in (matches[first : first + at_once] for first in range(0, len(matches), at_once)):
        lines += [f"start {each.id} {each.pairing}, table {table}" for table, each in enumerate(batch, 1) if tables]
        lines += [_result(competition, match, lots) for match in batch]
    return lines


def _result(competition, match, lots):
    players = [player.name for player in match.players]
    if isinstance(competition.phase_of(match), Heats):
        scores = lots.sample(range(100), len(players))
        return f"{match.id} " + ", ".join(f"{name} {score}" for name, score in zip(players, scores, strict=True))
    first, second = (3, lots.randrange(3))[:: lots.choice((1, 1, -1))]
    return f"{match.id} {players[0]} {first}-{second} {players[1]}"
