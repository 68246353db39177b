"""Recognises the numbers and bullets in front of the names of a pasted list."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

PLAIN_MARK = re.compile(r"\s*(?:[0-9]{1,4}[.)](?![0-9])\s*|[-*•–]\s+)(?=\S)")
"""If every line of a list begins with such a mark, the marks are dropped, whatever their order."""
BULLET = r"[-*–—>+](?=\s)|[•·‣⁃◦▪▫●○■□►▶➤→➡✓✔✅☑🔹🔸👉]\ufe0f?"
# Phones put invisible joiners around the space after a mark.
_GAP = r"[\s\u200b\u200e\u2060\ufeff]*+"
_NUMBER = r"\(?([0-9]{1,4})(?:[.)](?![0-9])\)?|\ufe0f?\u20e3| ?[-–](?=\s))"
_MARK = re.compile(rf"{_GAP}(?:{_NUMBER}|({BULLET})){_GAP}(?=\S)")


class Mark(NamedTuple):
    number: int | None
    bullet: str | None
    rest: str


def mark_of(line: str) -> Mark | None:
    found = _MARK.match(line)
    return Mark(int(found[1]) if found[1] else None, found[2], line[found.end() :]) if found else None


def without_marks(lines: Sequence[str]) -> list[str]:
    """Drop the marks that count up or share a bullet, so that "1. FC Köln" survives among plain names."""
    marks = [*map(mark_of, lines)]
    is_all_marked = all(map(PLAIN_MARK.match, lines))
    numbers = [mark.number for mark in marks if mark and mark.number is not None]
    # A list from a chat may repeat a number, or start again at 1.
    rises = sum(earlier < later for earlier, later in pairwise(numbers))
    counts_up = rises > 0 and 2 * rises >= len(numbers) - 1
    bullets = Counter(mark.bullet for mark in marks if mark and mark.bullet)
    return [
        mark.rest if mark and (is_all_marked or (bullets[mark.bullet] > 1 if mark.bullet else counts_up)) else line
        for line, mark in zip(lines, marks, strict=True)
    ]
