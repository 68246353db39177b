"""Several views share these words, which are in the language of the pages."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from drawsheet.director.sure_seats import origin
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import Placing
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import HeatsView
from drawsheet.model.match import NOT_KNOWN, WINNER, Match, Role
from drawsheet.model.phrases import Phrase
from drawsheet.model.text import without_accents
from drawsheet.reports.language import _, capitalised, long_date, ngettext, remembered, said

ROUNDS_CALLED = {"round": Phrase("Rounds"), "hole": Phrase("Holes"), "race": Phrase("Races")}
_ENTRANTS_CALLED = {"player": Phrase("Players"), "team": Phrase("Teams"), "boat": Phrase("Boats")}
_TABLE_WORDS = {
    "table": (Phrase("table"), Phrase("tables")),
    "court": (Phrase("court"), Phrase("courts")),
    "board": (Phrase("board"), Phrase("boards")),
    "pitch": (Phrase("pitch"), Phrase("pitches")),
}


def entrants_called(competitions: Sequence[Competition]) -> Phrase:
    """Give the heading for everyone in these competitions. A mixed field is called players."""
    words = {each.entrant for each in competitions}
    return _ENTRANTS_CALLED[words.pop() if len(words) == 1 else "player"]


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


@remembered
def table_word(word: str) -> str:
    return capitalised(said(_TABLE_WORDS[word][0]))


def tables_word(word: str) -> str:
    return capitalised(said(_TABLE_WORDS[word][1]))


def table_name(word: str, number: int | None) -> str:
    return f"{table_word(word)} {number}" if number else ""


def where(match: Match) -> str:
    return table_name(match.table_word, match.table)


def which(event: Event, competition: Competition) -> str:
    """A competition is named only where the event has several."""
    return competition.name if event.competitions[1:] else ""


def seat(match: Match, side: int) -> str:
    """Say who will have a seat that is still empty, as in "Winner of M2"."""
    if match.seats[side] is NOT_KNOWN:
        match, side = origin(match, side)
    source = match.sources[side] if match.sources and match.seats[side] is NOT_KNOWN else None
    return fed_by(source.role, source.match.id) if source else capitalised(said(match.label(side)))


@remembered
def fed_by(role: Role, match: str) -> str:
    return _("Winner of {match}", match=match) if role is WINNER else _("Loser of {match}", match=match)


def split_ties(deciders: str) -> str:
    """Without a word before it, "1–2 by wins" reads like a score."""
    return _("Places {deciders}", deciders=deciders) if deciders else ""


def first_to_last(days: Sequence[date]) -> str:
    return " – ".join(dict.fromkeys(map(long_date, [*days[:1], *days[-1:]])))


def for_a_file(folded: str) -> str:
    """Reduce a folded name to what is safe in any address and on any disk."""
    return re.sub("[^a-z0-9]+", "-", without_accents(folded))


def record(row: Placing, byes: int = 0) -> str:
    return _record(row.won, row.drawn, row.lost, byes)


@remembered
def _record(won: int, drawn: int, lost: int, byes: int) -> str:
    counts = [
        ngettext("{count} win", "{count} wins", won),
        ngettext("{count} draw", "{count} draws", drawn) if drawn else "",
        ngettext("{count} loss", "{count} losses", lost),
        ngettext("{count} bye", "{count} byes", byes) if byes else "",
    ]
    return ", ".join(filter(None, counts))


def going_through(count: int, phase: Phase | None = None) -> str:
    if not count:
        return ""
    if phase and phase.setup.sends_everyone:
        return ngettext("The winner plays for the top places", "The top {count} play for the top places", count)
    return ngettext("The winner goes through", "The top {count} go through", count)


def lane(number: int) -> str:
    return _("lane {number}", number=number)


def through_from_heats(view: HeatsView) -> str:
    count = (view.going_on and view.going_on.players) or 0
    if count and view.going_on and view.going_on.overall:
        return ngettext("The best of all heats goes through", "The best {count} of all heats go through", count)
    return going_through(count)


def lateness(minutes: int) -> str:
    """Say how far the timetable has been moved, if it has."""
    if minutes < 0:
        return _("Play is {minutes} min early. The times shown are the new ones.", minutes=-minutes)
    return _("Play is {minutes} min late. The times shown are the new ones.", minutes=minutes) if minutes else ""


@remembered
def about(moment: datetime | None) -> str:
    return _("about {time}", time=f"{moment:%H:%M}") if moment else ""
