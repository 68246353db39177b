"""Each line is read against the names that it may hold: a referee's, a squad's or the players'."""

from contextlib import suppress

from drawsheet.engine.applying import referees, rubber_lines
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.grammar.reading import read_entry
from drawsheet.journal.grammar.usual import read_usual
from drawsheet.model.entries import DrawLine, Entry, Pair, Plan, Result, Start
from drawsheet.model.problems import Refusal


def read(event: Event, competition: Competition, text: str) -> Entry:
    if entry := referees.read_edit(event, competition, text) or rubber_lines.read(event, competition, text):
        return entry
    try:
        return read_usual(text, competition.roster) or read_entry(text, competition.roster)
    except Refusal:
        rubber_lines.check_has_rubbers(competition, text)
        if entry := _with_someone_not_sent(event, competition, text):
            return entry
        raise


def _with_someone_not_sent(event: Event, competition: Competition, text: str) -> Entry | None:
    """Under "Players from", a match or a draw may name someone whom today's ranking does not send."""
    follower = event.follower(competition)
    if follower and follower.is_ranked and not competition.written_draws:
        with suppress(Refusal):
            if isinstance(entry := read_entry(text, follower), Result | Start | Pair | Plan | DrawLine):
                return entry
    return None
