"""The pages tell who goes on from the pools to which cup."""

from datetime import date

from drawsheet.director.onward import Onward, cups_of
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats.views import StandingsView
from drawsheet.model.sides import Player
from drawsheet.pages.cards import round_of
from drawsheet.pages.words import dotted, table_name
from drawsheet.reports.language import _, ordinal, said
from drawsheet.reports.words import plan_in_short


def onward_in_words(event: Event, onward: Onward, today: date) -> tuple[str, str, str]:
    """Give the look, the badge and the words of a player's notice."""
    if onward.is_level:
        return "wait", _("Level"), _("not decided yet")
    if not (cup := onward.cup):
        return "wait", _("Wait"), _("for {whom}", whom=_("the other results"))
    if not (match := onward.match):
        return "wait", _("Through"), cup.name
    planned = cup.planned(match)
    when = dotted(plan_in_short(cup, planned, today), table_name(event.floor.word, planned.table)) if planned else ""
    return "wait", _("Through"), dotted(cup.name, when or round_of(cup, match), f"{_('v')} {said(onward.against)}")


def with_cups(event: Event, source: Competition, view: StandingsView) -> StandingsView:
    """Say under the pools' tables which places lead where, and beside each name its cup once that is sure."""
    cups = cups_of(event, source)
    if not cups:
        return view
    reasons, level, rules = dict(view.marks.reasons), set[Player](), []
    for cup in cups:
        name, places = cup.competition.name, cup.wanted.places
        reasons |= dict.fromkeys(cup.has_taken() if cup.competition.has_opened else cup.seats.players, name)
        level |= {player for tied in cup.ranked.undecided for player in tied}
        if not places:
            rules.append(_("{cup}: the rest", cup=name))
        elif cup.wanted.is_exact:
            rules.append(_("{cup}: the best {count}", cup=name, count=len(places)))
        else:
            rules.append(f"{name}: {'–'.join(dict.fromkeys(map(ordinal, (places[0], places[-1]))))}")
    level |= {row.player for table in view.standings for row in table.rows if row.player in view.marks.undecided}
    marks = view.marks._replace(reasons=reasons, undecided=level)
    return view._replace(marks=marks, cups=dotted(*rules))
