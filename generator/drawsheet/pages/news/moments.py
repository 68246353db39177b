"""An open wall announces calls to a table, results and changes when they have just happened."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.entries import Cancel, Delay
from drawsheet.model.line import Kind
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending
from drawsheet.model.text import fold
from drawsheet.pages.cards import Card, card
from drawsheet.pages.words import dotted, where, which
from drawsheet.reports.language import _
from drawsheet.reports.words import called

_LATEST = 3
_NOTE = re.compile(r"note\b", re.IGNORECASE)


class Moment(NamedTuple):
    key: str
    line: int
    """A page announces only what was written below all that it knew, so an undo brings no old news back."""
    kind: str
    label: str
    first: str
    between: str
    second: str
    about: str
    undoes: int | None = None
    """An undo takes back this line. Only a page that was open knows what the line said."""


def moments(event: Event, shown: Sequence[Competition]) -> list[Moment]:
    calls = [
        _moment(event, competition, match, match.started.number)
        for competition, match in event.floor.running
        if competition in shown and match.started and match.table
    ]
    played = [
        (match.line.number, each, match) for each in shown for match in each.matches if match.line and match.outcome
    ]
    played.sort(key=lambda each: each[0])
    # Each competition's last result is the one that an undo could take back.
    lasts = {competition: match for line, competition, match in played}
    latest = [each for index, each in enumerate(played) if len(played) - index <= _LATEST or lasts[each[1]] is each[2]]
    results = [_moment(event, competition, match, line) for line, competition, match in latest]
    return calls + sorted(
        [*results, *_cancelled(event, shown), *_undone(event, shown), *_delays(event)], key=lambda each: each.line
    )


def _cancelled(event: Event, shown: Sequence[Competition]) -> Iterator[Moment]:
    for each in event.history[-_LATEST:]:
        # Whoever has left the list since may go by a name that no later edit has reached.
        is_listed = all(player in each.competition.listed_at for player in each.players)
        if isinstance(each.entry, Cancel) and each.competition in shown and each.earlier and is_listed:
            match = each.competition.match(each.match or 0)
            names = ("", called(match) if match else f"M{each.match}", "")
            if len(each.sides) == 2:
                names = (each.sides[0].name, _("v"), each.sides[1].name)
            key = f"{each.competition.name} M{each.match} cancelled"
            yield Moment(key, each.line.number, "change", _("Result cancelled"), *names, f"M{each.match}")


def _delays(event: Event) -> Iterator[Moment]:
    """A delay moves every competition, so every wall announces it."""
    for each in event.history[-_LATEST:]:
        if isinstance(each.entry, Delay):
            minutes = _("{minutes} min", minutes=abs(each.entry.minutes))
            words = _("{time} later", time=minutes) if each.entry.minutes > 0 else _("{time} earlier", time=minutes)
            line, about = each.line.number, _("All matches that are still to come")
            yield Moment(f"delay {line}", line, "change", _("New times"), "", words, "", about)


def _undone(event: Event, shown: Sequence[Competition]) -> Iterator[Moment]:
    """Announce undos without quoting the line, which may be private. Notes and settings were never shown."""
    names = {fold(each.name) for each in shown}
    for number, (line, competition, old) in [*enumerate(event.undone)][-_LATEST:]:
        if competition in names and old.kind is Kind.TEXT and not _NOTE.match(old.text):
            words = _("The last entry has been taken back")
            yield Moment(f"undo {number}", line.number, "change", _("Undone"), "", words, "", "", old.number)


def _moment(event: Event, competition: Competition, match: Match, line: int) -> Moment:
    made = card(competition, match)
    moment = _in_words(event, competition, match, made, line)
    if match.outcome and match.ended and match.ended is not match.line:
        return moment._replace(key=f"{moment.key} {made.detail} corrected", kind="change", label=_("Correction"))
    return moment


def _in_words(event: Event, competition: Competition, match: Match, made: Card, line: int) -> Moment:
    sides = sorted(made.sides, key=lambda side: side.standing != "won")
    first, second = [*(side.name.text for side in sides if side.name), ""][:2]
    about = dotted(which(event, competition), made.round)
    if not match.outcome:
        rest = (_("and {count} more", count=len(sides) - 1), "") if len(sides) != 2 else (_("v"), second)
        return Moment(f"{competition.name} {match.id} {match.table}", line, "call", where(match), first, *rest, about)
    if not match.is_two_sided:
        winners = [side.name.text for side in sides if side.name and side.standing == "won"]
        first = winners[0] + (f" +{len(winners) - 1}" if winners[1:] else "") if winners else ""
        return Moment(made.news, line, "result", called(match), first, sides[0].score, "", about)
    has_score = match.outcome.total and match.outcome.ending is Ending.PLAYED
    verb = _("beat") if match.winner else _("drew with") if match.outcome.is_draw else _("v")
    score = f"{sides[0].score}–{sides[1].score}" if has_score else verb
    label = _("upset") if sides[0].is_upset else _("Result")
    marks = (side.mark for side in sides if not side.is_upset)
    return Moment(made.news, line, "result", label, first, score, second, dotted(about, *marks))
