"""Words that several views share, in the language of the pages."""

from datetime import datetime

from drawsheet.director.sure_seats import label
from drawsheet.engine.placings import Placing
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import HeatsView
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.reports.language import _, capitalised, ngettext, said

_TABLE_WORDS = {
    "table": (Phrase("table"), Phrase("tables")),
    "court": (Phrase("court"), Phrase("courts")),
    "board": (Phrase("board"), Phrase("boards")),
    "pitch": (Phrase("pitch"), Phrase("pitches")),
}


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def table_word(word: str, several: bool = False) -> str:
    return capitalised(said(_TABLE_WORDS[word][several]))


def where(match: Match) -> str:
    return f"{table_word(match.table_word)} {match.table}" if match.table else ""


def seat(match: Match, side: int) -> str:
    """For a seat that has no player yet: "Winner of M2"."""
    return capitalised(said(label(match, side)).removeprefix("the "))


def against(match: Match, player: Player) -> str:
    """Whom the player waits for."""
    others = [side for side in range(len(match.seats)) if side != match.seat_of(player)]
    return said(label(match, others[0])) if len(others) == 1 else _("the other results")


def record(row: Placing, byes: int = 0) -> str:
    counts = [
        ngettext("{count} win", "{count} wins", row.won),
        ngettext("{count} draw", "{count} draws", row.drawn) if row.drawn else "",
        ngettext("{count} loss", "{count} losses", row.lost),
        ngettext("{count} bye", "{count} byes", byes) if byes else "",
    ]
    return ", ".join(filter(None, counts))


def going_through(count: int, phase: Phase | None = None) -> str:
    if not count:
        return ""
    if phase and phase.setup.sends_everyone:
        return ngettext("The winner plays for the top places", "The top {count} play for the top places", count)
    return ngettext("The winner goes through", "The top {count} go through", count)


def through_from_heats(view: HeatsView) -> str:
    count = (view.going_on and view.going_on.players) or 0
    if count and view.going_on and view.going_on.overall:
        return ngettext("The best of all heats goes through", "The best {count} of all heats go through", count)
    return going_through(count)


def verdict(outcome: Duel, side: int) -> str:
    """In one letter."""
    return _("D") if outcome.is_draw else _("W") if outcome.winner == side else _("L")


def lateness(minutes: int) -> str:
    """A sentence about a timetable that has been moved, or nothing if it has not."""
    if minutes < 0:
        return _("Play is {minutes} min early. The times shown are the new ones.", minutes=-minutes)
    return _("Play is {minutes} min late. The times shown are the new ones.", minutes=minutes) if minutes else ""


def about(moment: datetime | None) -> str:
    return _("about {time}", time=f"{moment:%H:%M}") if moment else ""
