"""These settings say who sits where in heats, and what they imply for the others."""

from collections.abc import Iterator
from enum import StrEnum

from drawsheet.formats.heats.heat_plan import ADVANCE, HEAT_SIZE
from drawsheet.formats.options import BETTER, PLACE_POINTS, POINTS, RANK_BY, ROUNDS, tiebreaks
from drawsheet.formats.series_settings import unused_in_a_series
from drawsheet.formats.terms import Fault
from drawsheet.journal.settings.values import one_of, or_none, whole
from drawsheet.model import limits
from drawsheet.model.outcome import HIGH
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Changes, Option, PhaseSettings
from drawsheet.model.values import Through
from drawsheet.ranking.series import SERIES_TIEBREAKS, RankBy


class Seating(StrEnum):
    EVERY_LANE = "every lane"
    NEW_OPPONENTS = "new opponents"
    BY_POINTS = "by points"


LANES = Option[int | None]("Lanes", or_none(whole(2, limits.LANES, "lanes")), None, Changes.DRAW)
SEATING = Option[Seating | None]("Seating", or_none(one_of({each.value: each for each in Seating})), None, Changes.DRAW)
OMW = "omw"
TIEBREAKS = tiebreaks(among=(*SERIES_TIEBREAKS, OMW))
_USUAL_TABLE = 4


def as_planned(settings: PhaseSettings) -> PhaseSettings:
    """Fill in the size of the heats, who goes on and the number of rounds, where lanes or a seating imply them."""
    lanes, seating = settings[LANES], settings[SEATING]
    if lanes:
        settings = settings.changed(HEAT_SIZE, tuple(min(each, lanes) for each in settings[HEAT_SIZE] or (lanes,)))
    if seating:
        settings = settings.changed(HEAT_SIZE, settings[HEAT_SIZE][:1] or (_USUAL_TABLE,))
        settings = settings.changed(ADVANCE, (Through(None),))
    if seating is Seating.EVERY_LANE:
        settings = settings.changed(ROUNDS, settings[ROUNDS] or lanes)
    return settings


def ranks_by_points(settings: PhaseSettings, formats: tuple[str, ...]) -> bool:
    """One `Points` line reaches every phase and section, so it is left to the others where these heats are races."""
    if POINTS.title not in settings.values or settings[PLACE_POINTS]:
        return False
    needs_only_winners = all(each.players in (None, 1) and not each.overall for each in settings[ADVANCE])
    return bool(settings[SEATING]) or (settings[BETTER] == HIGH and len(set(formats)) == 1 and needs_only_winners)


def check_winner_alone(settings: PhaseSettings, has_points: bool) -> None:
    if not (has_points or (POINTS.title in settings.values and settings[BETTER] == HIGH)):
        remedy = 'Give everyone\'s score, or "order" and their names. For winners alone, set "Points: win 1".'
        raise Refusal("In these heats a winner alone does not give the places.", remedy)


def unused(settings: PhaseSettings) -> Iterator[Fault]:
    yield from unused_in_a_series(settings)
    if not ranks_by_points(settings, ("heats",)):
        cause = '"Points" changes nothing in heats that are ranked by their figures or by "Place points".'
        yield Fault((POINTS,), cause, "Remove the line.")
        if settings[TIEBREAKS] == (OMW,):
            yield Fault((TIEBREAKS,), f'"{OMW}" needs heats that are ranked by "Points".', "Remove the line.")


def as_ranked(settings: PhaseSettings, formats: tuple[str, ...]) -> PhaseSettings:
    """Points, and the figures of a seated series, are added up unless the file says otherwise."""
    adds_up = settings[SEATING] or ranks_by_points(settings, formats)
    return settings.changed(RANK_BY, RankBy.TOTAL) if adds_up and RANK_BY.title not in settings.values else settings
