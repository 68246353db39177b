"""What was played stands: a line that no longer fits the event above it gets a second chance before it is refused.

Only replay comes this way. The desk looks for a line's match without it, and so still refuses such a line.
"""

from drawsheet.engine.applying import any_entry, any_line, renumbering, reseating, reseating_teams
from drawsheet.engine.competition import Competition
from drawsheet.engine.cups import Cup
from drawsheet.engine.event import Applied, Event
from drawsheet.model.entries import Entry, NamesAMatch, Pair, Plan, Result, Start
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal


def read(event: Event, competition: Competition, line: Line) -> Entry:
    """A rubber can only be read against its match's squads, so its second chance comes as it is read."""
    try:
        return any_line.read(event, competition, line.text)
    except Refusal:
        if not reseating_teams.seat_for_rubber(event, competition, line):
            raise
        return any_line.read(event, competition, line.text)


def apply(event: Event, competition: Competition, entry: Entry, line: Line) -> Applied:
    """A cup that waits for a ruling has no players, so the line that shows it to have begun is read again."""
    cup = None if competition.opened else event.follower(competition)
    if not (isinstance(cup, Cup) and reseating.begins_despite_a_tie(cup, entry)):
        return _apply(event, competition, entry, line)
    level = [each.name for each in cup.undecided]
    with cup.despite_tie():
        happening, touched = _apply(event, competition, any_line.read(event, competition, line.text), line)
    reseating.note_tie(cup, level, happening)
    return happening, touched


def _apply(event: Event, competition: Competition, entry: Entry, line: Line) -> Applied:
    try:
        happening, touched = any_entry.apply(event, competition, entry, line)
    except Refusal:
        if applied := _second_chance(event, competition, entry, line):
            return applied
        raise
    match = happening.about
    if match and match.paired is line and isinstance(entry, Result | Start | Pair) and entry.match.number is None:
        competition.unnumbered.add(match)
    return happening, touched


def _second_chance(event: Event, competition: Competition, entry: Entry, line: Line) -> Applied | None:
    """Only a line that names both sides says enough to be trusted against the file above it."""
    if not (isinstance(entry, NamesAMatch) and entry.match and entry.match.sides[1:]):
        return None
    if by_names := renumbering.apply_by_names(event, competition, entry, line):
        return by_names
    if isinstance(entry, Result | Start | Pair) and reseating.seat_as_written(event, competition, entry, line):
        return any_entry.apply(event, competition, entry, line)[0], None
    if isinstance(entry, Plan) and (by_number := reseating.plan_by_number(event, competition, entry, line)):
        return by_number, ()
    if reseating.may_be_numbered_otherwise(event, competition, entry.match):
        return renumbering.apply_by_names(event, competition, entry, line, may_differ=True)
    return None
