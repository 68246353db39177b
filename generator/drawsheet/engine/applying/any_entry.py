"""Each entry is handed to the module that applies its kind."""

from drawsheet.engine import links, stats
from drawsheet.engine.applying import comings, figures, plans, referees, results, rubbers, starts
from drawsheet.engine.applying.finding import any_match
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Applied, Event, Happening
from drawsheet.model import entries
from drawsheet.model.entries import AboutMatch, AboutPhase, AboutPlayer, Entry, named_in
from drawsheet.model.line import Line
from drawsheet.model.match import Match


def apply(event: Event, competition: Competition, entry: Entry, line: Line) -> Applied:
    if isinstance(entry, AboutMatch):
        return results.apply(event.floor, competition, entry, line)
    if isinstance(entry, entries.AboutFigures):
        return figures.apply(competition, entry, line), None
    if isinstance(entry, entries.RubberEntry):
        return rubbers.apply(event, competition, entry, line)
    if isinstance(entry, AboutPlayer):
        return comings.apply(event, competition, entry, line)
    if isinstance(entry, entries.Referee):
        return referees.apply(event, competition, entry, line), ()
    if isinstance(entry, entries.Stat):
        return stats.apply(event, competition, entry, line), ()
    if isinstance(entry, entries.Attach | entries.Detach):
        return links.apply(event, competition, entry, line), ()
    if match := _arrange(event, competition, entry, line):
        return Happening(line, competition, entry, match.sides, match, table=match.table), ()
    return Happening(line, competition, entry, named_in(entry)), None


def _arrange(event: Event, competition: Competition, entry: Entry, line: Line) -> Match | None:
    """Apply one of the entries that run the day, and give the match that it is about, if any."""
    if isinstance(entry, entries.Note):
        return any_match(competition, entry.match, played=True) if entry.match else None
    if isinstance(entry, entries.Start):
        return starts.start(event.floor, competition, entry, line)
    if isinstance(entry, entries.Move):
        return starts.move(event.floor, competition, entry)
    if isinstance(entry, entries.Plan | entries.Postpone | entries.Delay):
        return plans.apply(event, competition, entry, line)
    if isinstance(entry, AboutPhase):
        results.apply_to_phase(competition, entry, line)
    elif isinstance(entry, entries.Close):
        competition.close(line)
    else:
        competition.reopen()
    return None
