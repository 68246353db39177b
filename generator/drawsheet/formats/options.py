"""The settings that several formats share."""

from drawsheet.journal.settings.schemes import points_scheme
from drawsheet.journal.settings.values import one_of, or_none, several, through, walkover_score, whole, yes_or_no
from drawsheet.model.settings import Changes, Option, PhaseSettings
from drawsheet.model.values import Points, Through
from drawsheet.ranking.points import HALF, Scoring
from drawsheet.ranking.tiebreaks import TIEBREAKS

LENGTH = Option[tuple[int, ...]]("Length", several(whole(1, 9999)), ())
BEST_OF = Option[tuple[int, ...]]("Best of", several(whole(1, 9999)), ())
QUALIFY = Option[Through | None]("Qualify", through, None, Changes.CUT)
USUAL = (LENGTH, BEST_OF, QUALIFY)
"""Every format has these."""

ROUNDS = Option[int | None]("Rounds", whole(1, 200), None, Changes.PLAN)
HOME_AND_AWAY = Option("Home and away", yes_or_no, False, Changes.PLAN)
POINTS = Option("Points", points_scheme, Points(1, HALF, 0, 0))


def tiebreaks(*default: str) -> Option[tuple[str, ...]]:
    return Option("Tiebreaks", several(one_of({name: name for name in TIEBREAKS})), default)


WALKOVER_SCORE = Option("Walkover score", or_none(walkover_score), None)


def scoring_of(settings: PhaseSettings, points: Option[Points] = POINTS) -> Scoring:
    return Scoring(
        settings[points], settings[WALKOVER_SCORE], settings.old_ranking, next(iter(settings[BEST_OF]), None)
    )
