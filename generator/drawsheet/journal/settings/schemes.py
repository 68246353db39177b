"""Reads `Points`, either by position, as in "3, 1, 0", or by name, as in "win 3, tiebreak win 2"."""

import re
from typing import Any

from drawsheet.journal.settings.values import amounts, misfit, number, one_of, words
from drawsheet.model.outcome import spell
from drawsheet.model.problems import Refusal
from drawsheet.model.text import plain, split_fields
from drawsheet.model.values import Narrow, Points

_PARTS = {field.replace("_", " "): field for field in Points._fields}
_PART = re.compile(r"(?i)([a-z -]+?) ?[:=]? ?([-+]?[0-9½][0-9./½]*?)(?: within ([0-9.]+?))?\.?")


def points_scheme(text: str) -> Points:
    if not text[:1].isalpha():
        values = amounts(number)(text)
        if len(values) not in (3, 4):
            raise misfit(text, 'Give the points for a win, a draw and a loss, like 3, 1, 0, or "win 3, draw 1".')
        return Points(values[0], values[1], values[2], values[-1])
    parts: dict[str, Any] = {}
    for part in split_fields(text, ",;"):
        if not (found := _PART.fullmatch(plain(part))):
            raise misfit(part, 'Give each part a name and a number, like "win 3, draw 1", with a point in 0.5.')
        name = one_of(_PARTS)(words(found[1]).replace("tie break", "tiebreak"))
        if name in parts:
            raise Refusal(f'"{found[1]}" is given twice.', "Keep one of them.", part)
        if name.startswith("narrow") != bool(found[3]):
            raise misfit(part, 'Only a narrow win or loss has a margin, like "narrow win 2 within 2".')
        parts[name] = Narrow(number(found[2]), number(found[3])) if found[3] else number(found[2])
    loss = parts.get("loss", 0)
    return Points(**{"win": 0, "draw": max(loss, 0), "loss": 0, "walkover_loss": loss} | parts)


def scheme_in_words(points: Points) -> str:
    """Spell out the points, like "3 for a win, 1 for a draw"."""
    parts = [
        (points.win or None, "a win"),
        (points.tiebreak_win, "a win after a tie-break"),
        (None if points.draw == max(points.loss, 0) else points.draw, "a draw"),
        (points.tiebreak_loss, "a loss after a tie-break"),
        (points.loss or None, "a loss"),
        *(
            (each.points, f"a {word} by {spell(each.within)} or less")
            for word, each in (("win", points.narrow_win), ("loss", points.narrow_loss))
            if each
        ),
        (None if points.walkover_loss == points.loss else points.walkover_loss, "a loss by walkover"),
        (points.retired_loss, "a loss by retiring"),
        (points.bye, "a bye"),
        (points.absence or None, "a missed round"),
        (points.scored or None, "each one scored"),
        (points.played or None, "each match played"),
    ]
    return ", ".join(f"{spell(value)} for {what}" for value, what in parts if value is not None) or "none"
