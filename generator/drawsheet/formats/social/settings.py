"""A social's settings say who makes up a side, when matches are paired and how players are ranked."""

from drawsheet.formats import options
from drawsheet.formats.options import Pairing, read_pairing
from drawsheet.journal.settings.schemes import points_scheme
from drawsheet.journal.settings.values import misfit, or_none, several, whole
from drawsheet.model import limits
from drawsheet.model.settings import Changes, Option
from drawsheet.model.text import fold, unquote
from drawsheet.model.values import Points
from drawsheet.ranking.series import RankBy

_BIGGEST_SIDE = 6


def _categories(text: str) -> tuple[str, ...]:
    names = () if fold(text) == "no" else several(unquote)(text)
    if names and not (2 <= len({*map(fold, names)}) == len(names) <= _BIGGEST_SIDE and all(names)):
        raise misfit(text, 'Name the categories that make up a side, like "women, men".')
    return names


BY_SCORE = Option("Points", points_scheme, Points(0, 0, 0, 0, scored=1))
BY_WINS = Option("Points", points_scheme, Points(1, 0, 0, 0))
SOCIAL_TIEBREAKS = options.tiebreaks("wins", "difference")
RANK_BY = Option("Rank by", options.RANK_BY.read, RankBy.AVERAGE, only=(RankBy.AVERAGE, RankBy.TOTAL))
PAIRING = Option("Pairing", read_pairing, Pairing(True), Changes.MATCHES, only=(Pairing(True), Pairing()))
LEAST_MATCHES = Option[int | None]("Least matches", whole(0, limits.MATCHES, "match(?:es)?"), None)
TOTAL = Option("Total", or_none(whole(1, 9999)), None)
TEAM_SIZE = Option("Team size", whole(1, _BIGGEST_SIDE), 2)
MIXED = Option[tuple[str, ...]]("Mixed", _categories, ())
