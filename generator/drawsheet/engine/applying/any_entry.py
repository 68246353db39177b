"""Each entry is handed to the module that applies its kind."""

from collections.abc import Iterable

from drawsheet.engine import links, stats
from drawsheet.engine.applying import comings, figures, plans, referees, results, rubbers, starts
from drawsheet.engine.applying.finding import any_match
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.model import entries
from drawsheet.model.entries import AboutMatch, AboutPhase, AboutPlan, AboutPlayer, Entry, named_in
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.problems import Reason, Refusal


def apply(event: Event, competition: Competition, entry: Entry, line: Line) -> tuple[Happening, Iterable[Match] | None]:
    """Apply an entry. Give what happened, and the matches in which a walkover may be due, or None for any."""
    if isinstance(entry, AboutMatch):
        return results.apply(event.floor, competition, entry, line)
    if isinstance(entry, entries.AboutFigures):
        return figures.apply(competition, entry, line), None
    if isinstance(entry, AboutPlayer):
        return comings.apply(event, competition, entry, line)
    if isinstance(entry, entries.AboutRecord | entries.Referee):
        return _about_record(event, competition, entry, line), ()
    if isinstance(entry, entries.RubberEntry):
        return rubbers.apply(event, competition, entry, line)
    match = None
    if isinstance(entry, entries.Note):
        match = any_match(competition, entry.match, played=True) if entry.match else None
    elif isinstance(entry, entries.Start):
        match = starts.start(event.floor, competition, entry, line)
    elif isinstance(entry, entries.Move):
        match = starts.move(event.floor, competition, entry)
    elif isinstance(entry, AboutPlan):
        match = plans.apply(event, competition, entry, line)
    elif isinstance(entry, AboutPhase):
        results.apply_to_phase(competition, entry, line)
    else:
        _close_or_reopen(competition, entry, line)
    if match:
        return Happening(line, competition, entry, match.sides, match, table=match.table), ()
    return Happening(line, competition, entry, named_in(entry)), None


def _close_or_reopen(competition: Competition, entry: Entry, line: Line) -> None:
    if isinstance(entry, entries.Close):
        competition.close(line)
        return
    if not competition.closed_at:
        raise Refusal(f"{competition.name} is not closed.", "Remove the line.", kind=Reason.DOES_NOT_APPLY)
    competition.reopen()


def _about_record(
    event: Event, competition: Competition, entry: entries.AboutRecord | entries.Referee, line: Line
) -> Happening:
    if isinstance(entry, entries.Referee):
        return referees.apply(event, competition, entry, line)
    if isinstance(entry, entries.Stat):
        return stats.apply(event, competition, entry, line)
    return links.apply(event, competition, entry, line)
