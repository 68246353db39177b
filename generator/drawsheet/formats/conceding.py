"""A team that is given a walkover or a bye plays no rubbers, so the table awards it some."""

from fractions import Fraction

from drawsheet.formats.options import BEST_OF, LENGTH, scoring_of
from drawsheet.formats.terms import Distance
from drawsheet.model.outcome import Score
from drawsheet.model.settings import CompetitionSettings, PhaseSettings
from drawsheet.ranking.points import Scoring


def table_scoring(settings: PhaseSettings, competition: CompetitionSettings) -> Scoring:
    """Score a league or a Swiss, whether its matches are between players or between teams."""
    scoring = scoring_of(settings)
    if not competition.rubbers:
        return scoring
    points, whole = scoring.points, len(competition.rubbers) * _worth_of_a_rubber(settings, competition)
    if points.scored and not scoring.walkover_score:
        # Without a score a walkover would earn nothing, and nor would a bye that has no points of its own.
        awarded = Score(whole, 0)
        return scoring._replace(walkover_score=awarded, bye_score=awarded if points.bye is None else None)
    if scoring.bye_score and points.bye is not None and points.bye < points.win:
        # A bye that is worth less than a win brings no more rubbers than a drawn match.
        return scoring._replace(bye_score=Score(min(scoring.bye_score.first or 0, Fraction(whole, 2)), 0))
    return scoring


def _worth_of_a_rubber(settings: PhaseSettings, competition: CompetitionSettings) -> int:
    if competition.team_score != "games":
        return 1
    length = next((each.points for each in settings[LENGTH]), None)
    return Distance(length, next(iter(settings[BEST_OF]), None)).to_win or 1
