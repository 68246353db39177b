"""What Swiss and lives share: named sides, a round timer, and players who are kept apart."""

from datetime import datetime, timedelta
from typing import NamedTuple

from drawsheet.formats.contract import Bracketed, Phase
from drawsheet.formats.options import KEPT_APART, SIDES, TIMER, scoring_of
from drawsheet.formats.paired import Paired
from drawsheet.formats.pools.rules import Pools
from drawsheet.formats.terms import Setup
from drawsheet.model.entries import Bye
from drawsheet.model.match import State
from drawsheet.model.outcome import Number
from drawsheet.model.roster import Roster
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.sides import Player


class ByePoints(NamedTuple):
    """What a bye may be worth. One that names no points is a full one."""

    full: Number
    draw: Number
    nothing: Number = 0


class Duels(Paired):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.named_apart: dict[str, Player] = {}
        """Whom each name under "Keep apart" means. It still does after a change of name."""
        self._find_named_apart()

    @property
    def side_names(self) -> tuple[str, str] | None:
        return self.settings[SIDES]

    @property
    def timer(self) -> int | None:
        """The minutes that a round may take."""
        return None

    @property
    def bye_points(self) -> ByePoints | None:
        """Where no match can be drawn, only losses are counted, and a bye earns nothing."""
        scoring = scoring_of(self.settings)
        return ByePoints(scoring.bye(None).points, scoring.points.draw) if self._allows_draws else None

    def kept_from(self, player: Player) -> set[Player]:
        """Those whom no proposal may set against this player."""
        groups = ([self.named_apart.get(name) for name in names] for names in self.settings[KEPT_APART])
        return {each for group in groups if player in group for each in group if each and each in self.seeds} - {player}

    def change_settings(self, settings: PhaseSettings, is_last: bool) -> None:
        super().change_settings(settings, is_last)
        self._find_named_apart()

    def _enrol(self, player: Player) -> None:
        super()._enrol(player)
        self._find_named_apart()

    def _find_named_apart(self) -> None:
        if names := {name for names in self.settings[KEPT_APART] for name in names} - self.named_apart.keys():
            roster = Roster()
            roster.refresh(self.seeds)
            self.named_apart |= {name: found[0] for name in names if len(found := roster.find(name).players) == 1}


def side_names(phase: Phase) -> tuple[str, str] | None:
    """What the first and the second seat of a match are called, if anything."""
    if isinstance(phase, Duels):
        return phase.side_names
    return phase.settings[SIDES] if isinstance(phase, Pools) else None


def _timer(phase: Phase) -> int | None:
    """A top cut keeps the timer of the rounds before it, unless it has one of its own."""
    if isinstance(phase, Duels):
        return phase.timer
    return phase.settings[TIMER] if isinstance(phase, Bracketed) else None


def is_timed(phase: Phase) -> bool:
    return bool(_timer(phase))


def round_ends(phase: Phase, now: datetime) -> datetime | None:
    """When the timer runs out, or ran out. None unless a timed round has started and is still being played."""
    if not (minutes := _timer(phase)):
        return None
    if isinstance(phase, Duels):
        timed = [match for match in phase.matches if match.round == phase.round and phase.running]
    else:
        timed = [match for match in phase.matches if match.state is State.PLAYING]
    starts = [
        line.moment or datetime.combine(now.date(), line.time)
        for match in timed
        if (line := match.started) and line.time is not None
    ]
    return min(starts) + timedelta(minutes=minutes) if starts else None


def points_for_a_bye(phase: Phase) -> ByePoints | None:
    """None where a bye earns nothing by itself."""
    return phase.bye_points if isinstance(phase, Duels) else None


def is_left_over(phase: Phase, bye: Bye) -> bool:
    """The bye is that of the one player for whom the round has no opponent."""
    if not isinstance(phase, Duels):
        return False
    if bye.round is None and phase.is_last_rounds_bye(bye):
        return True
    return bye.round in (None, phase.round) and phase.free == [bye.player]
