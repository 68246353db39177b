"""A result counts as it is written, but its line may look like a slip: typed twice, or with a time for its score."""

from collections.abc import Iterator

from drawsheet.engine.event import Event, Happening
from drawsheet.journal.dates import score_like_a_time
from drawsheet.model.entries import Correct, Result
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel
from drawsheet.model.problems import Problem
from drawsheet.model.text import masked


class Slips:
    def __init__(self, event: Event) -> None:
        self._event = event
        self._like_times: list[tuple[Match, Line, str]] = []

    def look_at(self, entry: Result | Correct, happening: Happening) -> None:
        """Look at a result that has been applied, before it joins the history."""
        history, line, match = self._event.history, happening.line, happening.about
        if not match:
            return
        if entry.match.number is None and isinstance(entry, Result) and history and history[-1].entry == entry:
            match.doubt = line.warning(
                f"This is the same result as the line before, and counts for {match.id}.",
                f'If it was typed twice, undo it. If they did play again, begin the line with "{match.id}".',
            )
        if ":" in line.text and isinstance(entry.outcome, Duel) and ":" not in match.pairing:
            if score := score_like_a_time(masked(line.text)):
                self._like_times.append((match, line, score))
            elif score is not None:
                self._event.has_colon_scores = True

    def warnings(self) -> Iterator[Problem]:
        """In a file that writes scores like 3:1, one like 19:30 is no surprise."""
        for match, line, score in () if self._event.has_colon_scores else self._like_times:
            if match.line is line:
                yield line.warning(
                    f"{score} counts as the score of {match.id} ({match.pairing}), but looks like a time of day.",
                    f"If it is a time, remove the line. If it is the score, write {score.replace(':', '-')}.",
                    score,
                )
