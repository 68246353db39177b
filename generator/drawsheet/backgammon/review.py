"""One player's analysed matches are cut into parts, and each is set against the same part of their usual level."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from statistics import median
from typing import NamedTuple

from drawsheet.backgammon import record as kept
from drawsheet.backgammon.families import Families, families
from drawsheet.backgammon.figures import BETTER, WORSE, Figures, Interval, Sample, difference, figures, verdict
from drawsheet.backgammon.record import Decision, Record
from drawsheet.club.review import FEWEST, is_in_year_before

TO_CONFIRM = "to confirm"
STRETCHES = ("1-30", "31-60", "61-90", "91+")
SCORES = (kept.DOUBLE_MATCH_POINT, kept.CRAWFORD, kept.AFTER_CRAWFORD, kept.OTHER_SCORE)
QUICKER, SLOWER, NEITHER = "quicker", "slower", "neither"
_STRETCH, _MOST_SHOWN = 30, 6


class Played(NamedTuple):
    """A record is seen here from the side of one of its players."""

    record: Record
    side: int
    opponent: str
    round: str
    day: date | None
    score: str = ""
    """The player's points come first."""

    @property
    def sample(self) -> Sample:
        return Sample(self.record.length, self.record.decisions[self.side])


class Part(NamedTuple):
    name: str
    now: Figures
    usual: Figures | None
    verdict: str

    @property
    def difference(self) -> Interval | None:
        return difference(self.now, self.usual)


class Review(NamedTuple):
    whole: Part
    rounds: list[tuple[Played, Figures]]
    usual_matches: int
    by_decision: list[Part]
    by_score: list[Part]
    by_pace: list[Part]
    """This is empty where the records give no times."""
    families: Families
    costliest: list[tuple[Played, Decision]]
    levels: list[str]
    usual_levels: list[str]


def review(matches: Sequence[Played], others: Iterable[Played], day: date) -> Review:
    """Review the matches. `others` are those of any other event, and the year before the day is the usual level."""
    earlier = [each for each in others if is_in_year_before(each.day, day)]
    known = earlier if len(earlier) >= FEWEST else []
    now, usual = [each.sample for each in matches], [each.sample for each in known]
    whole = _part("all", now, usual)

    def parts(names: Iterable[str], label: Callable[[Sequence[Decision]], list[str]]) -> list[Part]:
        own, before = _cut(now, label), _cut(usual, label)
        return [_guarded(_part(name, own(name), before(name)), whole) for name in names]

    by_pace = parts((QUICKER, SLOWER, NEITHER), _paces)
    return Review(
        whole,
        [(each, figures([each.sample])) for each in matches],
        len(earlier),
        parts(STRETCHES, _stretches),
        parts(SCORES, lambda decisions: [each.at_score for each in decisions]),
        by_pace if by_pace[-1].now.decisions < whole.now.decisions else [],
        families(_decisions(now), _decisions(usual)),
        _costliest(matches),
        sorted({each.record.level for each in matches}),
        sorted({each.record.level for each in known}),
    )


def _decisions(samples: Iterable[Sample]) -> list[Decision]:
    return [decision for sample in samples for decision in sample.decisions]


def _part(name: str, now: Sequence[Sample], usual: Sequence[Sample]) -> Part:
    own, before = figures(now), figures(usual) if usual else None
    return Part(name, own, before, verdict(own, before))


def _guarded(part: Part, whole: Part) -> Part:
    """Among ten parts, one often stands out by chance. So a part is only worse or better if the whole is too."""
    stands_alone = part.verdict in (WORSE, BETTER) and part.verdict != whole.verdict
    return part._replace(verdict=TO_CONFIRM) if stands_alone else part


def _cut(samples: Sequence[Sample], label: Callable[[Sequence[Decision]], list[str]]) -> Callable[[str], list[Sample]]:
    """Give a function that picks the decisions with one label out of every match."""
    labelled = [(each.length, list(zip(label(each.decisions), each.decisions, strict=True))) for each in samples]
    return lambda name: [Sample(length, [each for its, each in pairs if its == name]) for length, pairs in labelled]


def _stretches(decisions: Sequence[Decision]) -> list[str]:
    return [STRETCHES[min(index // _STRETCH, len(STRETCHES) - 1)] for index in range(len(decisions))]


def _paces(decisions: Sequence[Decision]) -> list[str]:
    times: dict[str, list[float]] = {}
    for each in decisions:
        if each.seconds is not None:
            times.setdefault(_kind(each), []).append(each.seconds)
    medians = {kind: median(own) for kind, own in times.items()}
    gaps = (0 if each.seconds is None else each.seconds - medians[_kind(each)] for each in decisions)
    return [QUICKER if gap < 0 else SLOWER if gap > 0 else NEITHER for gap in gaps]


def _kind(decision: Decision) -> str:
    """Taking and passing are two answers to one question."""
    return kept.TAKE if decision.action == kept.PASS else decision.action


def _costliest(matches: Sequence[Played]) -> list[tuple[Played, Decision]]:
    errors = [(match, each) for match in matches for each in match.sample.decisions if each.position]
    return sorted(errors, key=lambda error: -error[1].loss)[:_MOST_SHOWN]
