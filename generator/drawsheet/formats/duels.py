"""Ask the phase instead."""

from datetime import datetime

from drawsheet.formats.contract import Phase
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import ByePoints
from drawsheet.model.entries import Bye


class Duels(Paired):
    shows_seeds = True


def side_names(phase: Phase) -> tuple[str, str] | None:
    return phase.side_names


def is_timed(phase: Phase) -> bool:
    return bool(phase.timer)


def round_ends(phase: Phase, now: datetime) -> datetime | None:
    return phase.round_ends(now)


def points_for_a_bye(phase: Phase) -> ByePoints | None:
    return phase.bye_points


def is_left_over(phase: Phase, bye: Bye) -> bool:
    return phase.is_left_over(bye)
