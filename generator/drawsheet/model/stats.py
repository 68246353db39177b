"""Describes a figure that is recorded for each player of a match, and how a player's figures add up."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from drawsheet.model.outcome import Number


class Summary(StrEnum):
    MEAN = "mean"
    TOTAL = "total"
    BEST = "best"


class Statistic(NamedTuple):
    name: str
    summary: Summary
    low_is_good: bool = False

    def of(self, values: Sequence[Number]) -> Number:
        if self.summary is Summary.BEST:
            return min(values) if self.low_is_good else max(values)
        return Fraction(sum(values), len(values) if self.summary is Summary.MEAN else 1)
