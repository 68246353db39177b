"""Draws the review as one page, with its intervals as charts and its costliest decisions on boards."""

from collections.abc import Iterable
from datetime import date
from itertools import count
from math import ceil
from pathlib import Path
from typing import NamedTuple

from drawsheet.backgammon import board, words
from drawsheet.backgammon.figures import FEWEST_DECISIONS, Ratio
from drawsheet.backgammon.review import Review
from drawsheet.model.settings import EventSettings
from drawsheet.pages.look.logo import read_logo
from drawsheet.pages.templating import template
from drawsheet.reports.language import long_date, said, speaking
from drawsheet.reports.words import one_of_round

NAME = "review.html"
_MOST_STEPS, _HEADROOM = 5, 1.6


class Axis(NamedTuple):
    """An axis runs from 0 in a few round steps."""

    step: float
    steps: int

    def at(self, value: float) -> str:
        return f"{min(100 * value / (self.step * self.steps), 100):.1f}%"

    def is_beyond(self, value: float) -> bool:
        return value > self.step * self.steps


def axis(ratios: Iterable[Ratio | None]) -> Axis:
    """Every value fits. An interval from two or three units may be vast, and is left to run off the end."""
    known = [each for each in ratios if each]
    highest = max([*(each.value for each in known), 1])
    most = min(max([highest, *(each.interval[1] for each in known if each.interval)]), _HEADROOM * highest)
    steps = (first * 10**power for power in count() for first in (0.25, 0.5, 1, 2))
    step = next(each for each in steps if each * _MOST_STEPS >= most)
    return Axis(step, ceil(most / step))


def render(found: Review, name: str, title: str, day: date | None, settings: EventSettings, file: Path) -> str:
    whole = [each for each in (found.whole.now, found.whole.usual) if each]
    parts = [each for part in (*found.by_decision, *found.by_score, *found.by_pace) for each in (part.now, part.usual)]
    parts += (each for _, each in found.rounds)
    # The parts share one axis, which a wild PR from a handful of decisions must not squash.
    solid = [each for each in parts if each and each.decisions >= FEWEST_DECISIONS]
    with speaking(settings.language):
        return template("review.html").render(
            review=found,
            name=name,
            title=title,
            day=long_date(day) if day else "",
            settings=settings,
            logo=read_logo(file, settings.logo).address,
            pr_axis=axis(each.pr for each in whole),
            mwc_axis=axis(each.mwc7 for each in whole),
            parts_axis=axis(each.pr for each in solid + whole),
            fewest=FEWEST_DECISIONS,
            board=board,
            words=words,
            figure=words.figure,
            round_of=lambda played: said(one_of_round(played.round)) if played.round else "",
        )
