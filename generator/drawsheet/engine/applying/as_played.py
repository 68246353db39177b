"""What was played stands: a line that no longer fits the event above it gets a second chance before it is refused.

Only replay comes this way. The desk looks for a line's match without it, and so still refuses such a line.
"""

from collections.abc import Iterable
from contextlib import suppress

from drawsheet.engine.applying import any_entry, referees, renumbering, reseating, reseating_teams, rubber_lines
from drawsheet.engine.competition import Competition
from drawsheet.engine.cups import Cup
from drawsheet.engine.event import Event, Happening
from drawsheet.journal.grammar.reading import read_entry
from drawsheet.journal.grammar.usual import read_usual
from drawsheet.model.entries import DrawLine, Entry, NamesAMatch, Pair, Plan, Result, Start
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal


def read_line(event: Event, competition: Competition, line: Line) -> Entry:
    """A rubber can only be read against its match's squads, so its second chance comes as it is read."""
    try:
        return read(event, competition, line.text)
    except Refusal:
        if not reseating_teams.seat_for_rubber(event, competition, line):
            raise
        return read(event, competition, line.text)


def read(event: Event, competition: Competition, text: str) -> Entry:
    """Under "Players from", a match or a draw may name someone whom today's ranking does not send."""
    if edit := referees.read_edit(event, competition, text):
        return edit
    if (competition.settings.rubbers or event.squads.members) and (own := rubber_lines.read(event, competition, text)):
        return own
    try:
        return read_usual(text, competition.roster) or read_entry(text, competition.roster)
    except Refusal:
        rubber_lines.check_has_rubbers(competition, text)
        follower = event.follower(competition)
        if follower and follower.is_ranked and not competition.written_draws:
            with suppress(Refusal):
                if isinstance(entry := read_entry(text, follower), Result | Start | Pair | Plan | DrawLine):
                    return entry
        raise


def apply(event: Event, competition: Competition, entry: Entry, line: Line) -> tuple[Happening, Iterable[Match] | None]:
    cup = None if competition.opened else event.follower(competition)
    if isinstance(cup, Cup) and reseating.begins_despite_a_tie(cup, entry):
        level = [each.name for each in cup.undecided]
        with cup.despite_tie():
            applied = _apply(event, competition, read(event, competition, line.text), line)
        reseating.note_tie(cup, level, applied[0])
        return applied
    return _apply(event, competition, entry, line)


def _apply(
    event: Event, competition: Competition, entry: Entry, line: Line
) -> tuple[Happening, Iterable[Match] | None]:
    try:
        applied = any_entry.apply(event, competition, entry, line)
    except Refusal:
        if not (isinstance(entry, NamesAMatch) and entry.match and entry.match.sides[1:]):
            raise
        if by_names := renumbering.apply_by_names(event, competition, entry, line):
            return by_names
        if isinstance(entry, Result | Start | Pair) and reseating.seat_as_written(event, competition, entry, line):
            return any_entry.apply(event, competition, entry, line)[0], None
        if isinstance(entry, Plan) and (by_number := reseating.plan_by_number(event, competition, entry, line)):
            return by_number, ()
        may_differ = reseating.may_be_numbered_otherwise(event, competition, entry.match)
        if may_differ and (by_names := renumbering.apply_by_names(event, competition, entry, line, may_differ)):
            return by_names
        raise
    match = applied[0].about
    if match and match.paired is line and isinstance(entry, Result | Start | Pair) and entry.match.number is None:
        competition.unnumbered.add(match)
    return applied
