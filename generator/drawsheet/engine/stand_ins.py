"""Stand-ins have played, or been drawn, in seats that today's ranking gives to others."""

from dataclasses import dataclass

from drawsheet.formats.contract import Phase
from drawsheet.model.line import Line
from drawsheet.model.problems import Problem
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words


@dataclass(eq=False)
class StandIns:
    line: Line
    match: int
    """A `keep` line accepts the stand-ins by this match number."""
    newcomers: list[Player]
    displaced: list[Player]
    by_written_draw: bool = False
    """A written draw seated them, and not a line about the match."""
    were_level: bool = False
    """Nothing separates the newcomers from the displaced, and no ruling has chosen."""
    ranked_by: Phase | None = None
    """A written draw followed this phase, where a correction may yet make the draw right."""
    is_kept: bool = False

    def warning(self) -> Problem:
        newcomers, displaced = (in_words(each.name for each in group) for group in (self.newcomers, self.displaced))
        is_or_are = "is" if len(self.newcomers) == 1 else "are"
        if self.were_level:
            cause = f"Play has gone on without {displaced}, though level at the cut with {newcomers}."
        elif self.by_written_draw:
            instead = f", in place of {displaced}" if displaced else ""
            cause = f"{newcomers} {is_or_are} in this draw without having qualified{instead}."
        else:
            cause = f"{newcomers} {is_or_are} in M{self.match}, where the ranking would seat {displaced or 'nobody'}."
        remedy = f'It counts as written. If it is a slip, mend the line; if not, write "keep M{self.match}".'
        return self.line.warning(cause, remedy, self.newcomers[0].name if self.newcomers else "")
