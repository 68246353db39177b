"""The plan of heats says how many each round has, how players are dealt to them, and how many go on."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from drawsheet.formats.options import ROUNDS
from drawsheet.journal.settings.values import several, through, whole
from drawsheet.model import limits
from drawsheet.model.entries import DrawLine, Heat
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Changes, Option, PhaseSettings
from drawsheet.model.sides import Player
from drawsheet.model.text import counted
from drawsheet.model.values import Through

T = TypeVar("T")
HEAT_SIZE = Option[tuple[int, ...]]("Heat size", several(whole(2, limits.PLAYERS)), (), Changes.DRAW)
ADVANCE = Option[tuple[Through, ...]]("Advance", several(through), (), Changes.DRAW)


class Stage(NamedTuple):
    """A stage is one round of the plan, with its size of heat and, unless it is the last, how many go on."""

    size: int
    through: Through | None

    def heats(self, players: int) -> int:
        """Count the heats for so many players, without making a heat of one however many have dropped out."""
        return max(1, min(ceil(players / self.size), players // 2))


def dealt(seeds: Sequence[T], heats: int) -> list[list[T]]:
    """Deal seeds to heats in rows: the first half of the rows from left to right, and the rest backwards."""
    forwards = ceil(ceil(len(seeds) / heats) / 2)
    result: list[list[T]] = [[] for _ in range(heats)]
    for index, seed in enumerate(seeds):
        row, column = divmod(index, heats)
        result[column if row < forwards else -1 - column].append(seed)
    return result


def in_rounds(lines: Sequence[DrawLine]) -> list[list[Heat]]:
    """Split a run of `heat` lines into rounds. A line that names someone again begins the next."""
    rounds: list[list[Heat]] = [[]]
    seated: set[Player] = set()
    for line in (each for each in lines if isinstance(each, Heat)):
        if not seated.isdisjoint(line.seats):
            rounds.append([])
            seated.clear()
        rounds[-1].append(line)
        seated.update(line.seats)
    return rounds


def check_rounds(written: int, planned: int) -> None:
    if written > planned:
        cause = f"These heats make round {written} of a series of {counted(planned, 'round')}."
        raise Refusal(cause, 'Check that nobody is named twice in one round, or raise "Rounds".')


def going_on(through: Through, sizes: Sequence[int]) -> int:
    if through.players is None or through.overall:
        return min(through.players or sum(sizes), sum(sizes))
    return sum(min(through.players, size) for size in sizes)


def plan(players: int, settings: PhaseSettings, qualify: Through | None) -> list[Stage]:
    """Plan every round, or refuse with the reason why these settings cannot be played."""
    sizes, advance = settings[HEAT_SIZE] or (limits.PLAYERS,), settings[ADVANCE]
    rounds = _round_count(settings)
    stages: list[Stage] = []
    total = 0
    while True:
        number, size = len(stages) + 1, sizes[min(len(stages), len(sizes) - 1)]
        heats = [len(each) for each in dealt(range(players), ceil(players / size))]
        where = f"Round {number} has {counted(players, 'player')} in {counted(len(heats), 'heat')}"
        if (total := total + len(heats)) > limits.MATCHES:
            raise Refusal(f"{where}, which passes the limit of {limits.MATCHES:,} matches.", "Play fewer rounds.")
        if min(heats) < 2:
            raise Refusal(f"{where}, and a heat needs two players or more.", 'Change "Heat size" or "Advance".')
        if number == rounds or (rounds is None and len(heats) == 1):
            _check_qualify(qualify, heats, where)
            return [*stages, Stage(size, None)]
        through = advance[min(len(stages), len(advance) - 1)]
        if through.players and through.players >= (players if through.overall else min(heats)):
            whom = "nobody" if through.overall else f"nobody from a heat of {min(heats)}"
            raise Refusal(
                f"{where}, so advancing {through.players} eliminates {whom}.", 'Lower "Advance", or write "all".'
            )
        stages.append(Stage(size, through))
        players = going_on(through, heats)


def _round_count(settings: PhaseSettings) -> int | None:
    """Count the rounds that the settings ask for, or give None if they go on until one heat is left."""
    sizes, advance = len(settings[HEAT_SIZE]), len(settings[ADVANCE])
    if sizes > 1 and advance not in (1, sizes - 1):
        raise Refusal(
            f'"Heat size" gives {sizes} rounds, so "Advance" needs {counted(sizes - 1, "value")}, not {advance}.',
            "Say how many advance from each round but the last.",
        )
    if sizes > 1 or advance != 1:
        return max(sizes, advance + 1)
    everyone_goes_on = settings[ADVANCE][0].players is None
    return (settings[ROUNDS] or 1) if everyone_goes_on else None


def _check_qualify(qualify: Through | None, heats: list[int], where: str) -> None:
    if not qualify or qualify.players is None or qualify.overall:
        return
    if qualify.players % len(heats):
        remedy = f'Make "Qualify" a multiple of {len(heats)}, or write "{qualify.players} overall".'
        raise Refusal(f"{where}, and {qualify.players} to qualify does not divide by {len(heats)}.", remedy)
    if qualify.players // len(heats) > min(heats) or qualify.players >= sum(heats):
        raise Refusal(
            f"{where}, so qualifying {qualify.players} leaves nobody out.", 'Lower "Qualify", or write "all".'
        )
