"""Several formats share these settings."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from drawsheet.journal.settings import values
from drawsheet.journal.settings.schemes import points_scheme
from drawsheet.journal.settings.values import misfit, one_of, or_none, several, whole, yes_or_no
from drawsheet.model import limits
from drawsheet.model.outcome import HALF, HIGH, LOW, Number
from drawsheet.model.settings import Changes, Option, PhaseSettings
from drawsheet.model.text import fold, split_fields, unquote
from drawsheet.model.values import Points, Through
from drawsheet.ranking.points import Scoring
from drawsheet.ranking.series import SERIES_TIEBREAKS, RankBy
from drawsheet.ranking.tiebreaks import TIEBREAKS


class Length(NamedTuple):
    points: int
    or_more: bool = False


class Pairing(NamedTuple):
    by_rounds: bool = False
    minutes: int | None = None


def read_pairing(text: str) -> Pairing:
    if found := re.fullmatch(r"every ([1-9][0-9]{0,3}) ?min(?:ute)?s?", values.words(text)):
        return Pairing(minutes=int(found[1]))
    return one_of({"continuous": Pairing(), "rounds": Pairing(True), "every 15 minutes": Pairing(False, 15)})(text)


def _length(text: str) -> Length:
    number, or_more = re.subn(r"(?i) or more\.?$", "", text)
    return Length(whole(1, 9999)(number), bool(or_more))


def _sides(text: str) -> tuple[str, str]:
    names = [unquote(each) for each in split_fields(text, ",")]
    if len(names) != 2 or len({*map(fold, names)} - {""}) != 2 or max(map(len, names)) > 20:
        raise misfit(text, 'Give two different names of up to 20 letters, like "White, Black".')
    return names[0], names[1]


def _kept_apart(text: str) -> tuple[tuple[str, ...]]:
    names = tuple(filter(None, split_fields(text, ",;")))
    if not 2 <= len(names) <= 100:
        raise misfit(text, 'Write "clubs", "no", or 2 to 100 names with commas between them, like "Ana, Cy".')
    return (names,)


LENGTH = Option[tuple[Length, ...]]("Length", several(_length), ())
BEST_OF = Option[tuple[int, ...]]("Best of", several(whole(1, 9999)), ())
QUALIFY = Option[Through | None]("Qualify", values.through, None, Changes.CUT)
USUAL = (LENGTH, BEST_OF, QUALIFY)

ROUNDS = Option[int | None]("Rounds", whole(1, limits.ROUNDS), None, Changes.MATCHES)
HOME_AND_AWAY = Option("Home and away", yes_or_no, False, Changes.MATCHES)
PROMOTE_DIVISIONS = Option("Promote", whole(0, limits.PLAYERS), 0)
"""So many teams change places with each neighbouring competition that has this setting too."""
SIDES = Option("Sides", or_none(_sides), None)
FIDE_RULES = Option("Rules", one_of({"FIDE": True, "none": False}), False, Changes.MATCHES)
""""FIDE" means the edition of 2026 for good. A later one would need a name of its own."""
BLACK_FIRST = Option("First colour", one_of({"white": False, "black": True}), False)
"""With this setting on, the top seed is named second in round 1."""
TIMER = Option("Timer", or_none(values.minutes(1)), None)
KEPT_APART = Option[tuple[tuple[str, ...], ...]]("Keep apart", _kept_apart, (), adds_up=True)
POINTS = Option("Points", points_scheme, Points(1, HALF, 0, 0))
PLACE_POINTS = Option[tuple[Number, ...]]("Place points", values.amounts(values.number), (), Changes.MATCHES)
RANK_BY = Option("Rank by", one_of({each.value: each for each in RankBy}), RankBy.ROUND, Changes.MATCHES)
BETTER = Option("Better", one_of({"high": HIGH, "low": LOW, "higher": HIGH, "lower": LOW}), HIGH, Changes.DRAW)


class _ListsOf:
    """This holds every list that is made of these names alone."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = frozenset(names)

    def __contains__(self, value: object) -> bool:
        return isinstance(value, tuple) and self._names.issuperset(value)


def tiebreaks(*default: str, among: Iterable[str] = TIEBREAKS) -> Option[tuple[str, ...]]:
    """Declare a format's tie-breaks. It heeds a list only if it can work out all of them."""
    read = several(one_of({name: name for name in (*TIEBREAKS, *SERIES_TIEBREAKS)}))
    return Option("Tiebreaks", read, default, only=_ListsOf(among))


WALKOVER_SCORE = Option("Walkover score", or_none(values.walkover_score), None)


def scoring_of(settings: PhaseSettings, points: Option[Points] = POINTS) -> Scoring:
    awarded = settings[WALKOVER_SCORE]
    return Scoring(settings[points], awarded, awarded, next(iter(settings[BEST_OF]), None))
