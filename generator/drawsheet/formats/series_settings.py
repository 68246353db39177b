"""These settings rank a series of figures, whether they come from heats or from cards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from drawsheet.formats.options import BETTER, PLACE_POINTS, RANK_BY, tiebreaks
from drawsheet.formats.terms import Fault
from drawsheet.journal.grammar.lists import FINISH, read_finish
from drawsheet.journal.settings.values import misfit, one_of, or_none, words
from drawsheet.model import limits
from drawsheet.model.outcome import Number
from drawsheet.model.settings import Changes, Option, PhaseSettings
from drawsheet.model.text import fold
from drawsheet.ranking.series import SERIES_TIEBREAKS, Count, Handicap, RankBy, Series


class MissedScore(NamedTuple):
    figure: Number
    adds_entries: bool = False


def _count(text: str) -> Count | None:
    if words(text) == "all":
        return None
    found = re.fullmatch("(best|all but) ([0-9]{1,3})", words(text))
    if not (found and 1 <= int(found[2]) <= limits.ROUNDS):
        raise misfit(text, f'Write it like "best 4", "all but 1" or "all", with a number from 1 to {limits.ROUNDS}.')
    return Count(best=int(found[2])) if found[1] == "best" else Count(all_but=int(found[2]))


def _missed_score(text: str) -> MissedScore:
    if found := re.fullmatch(r"entries(?: ?\+ ?([0-9]{1,4}))?\.?", fold(text)):
        return MissedScore(int(found[1] or 0), adds_entries=True)
    figure = read_finish(text).value if re.fullmatch(FINISH, text) else None
    if figure is None:
        raise misfit(text, 'Write a number, a time, or "entries + 1".')
    return MissedScore(figure)


COUNT = Option("Count", _count, None, Changes.MATCHES)
MISSED_SCORE = Option[MissedScore | None]("Missed score", or_none(_missed_score), None, Changes.MATCHES)
HANDICAP = Option("Handicap", or_none(one_of({each.value: each for each in Handicap})), None, Changes.MATCHES)
TIEBREAKS_OF_A_SERIES = tiebreaks(among=SERIES_TIEBREAKS)
SERIES = (PLACE_POINTS, BETTER, COUNT, MISSED_SCORE, HANDICAP)


def series_of(
    settings: PhaseSettings,
    entries: int,
    rank_by: Option[RankBy] = RANK_BY,
    tiebreaks: Option[tuple[str, ...]] = TIEBREAKS_OF_A_SERIES,
) -> Series:
    """Read the rules for so many entries. Settings that are about a total make the rounds add up."""
    count, missed, handicap = settings[COUNT], settings[MISSED_SCORE], settings[HANDICAP]
    is_about_a_total = count or handicap or missed
    return Series(
        RankBy.TOTAL if is_about_a_total and settings[rank_by] is RankBy.ROUND else settings[rank_by],
        settings[BETTER],
        settings[PLACE_POINTS],
        count,
        missed.figure + entries * missed.adds_entries if missed else None,
        handicap,
        settings[tiebreaks],
    )


def unused_in_a_series(settings: PhaseSettings) -> Iterator[Fault]:
    if settings[PLACE_POINTS] and settings[MISSED_SCORE] is not None:
        cause = '"Missed score" changes nothing with "Place points", where a missed round earns none.'
        yield Fault((MISSED_SCORE,), cause, "Remove the line.")
