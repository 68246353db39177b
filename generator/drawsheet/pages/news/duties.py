"""The wall, Find me and paper say who referees, and tell a referee where to go, in these words."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from drawsheet.director.duties import Duty
from drawsheet.director.sure_seats import label
from drawsheet.director.what_next import WhatNext
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.match import Match
from drawsheet.model.people import Person
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.pages import words
from drawsheet.pages.cards import named
from drawsheet.pages.news.whereabouts import Notice
from drawsheet.reports.language import _, capitalised, said
from drawsheet.reports.words import called, plan_in_short

_ROLES = {"referee": Phrase("Referee"), "umpire": Phrase("Umpire"), "marker": Phrase("Marker")}


class Told(NamedTuple):
    """This is one duty in words."""

    role: str
    pairing: str
    plan: str
    match: str


class Refereeing(NamedTuple):
    """This is what one person has still to referee. A named referee has it even without a duty."""

    entry: Notice
    duties: list[Told]
    call: str = ""
    comes_first: bool = False
    """The first duty comes before any match of their own."""


def role(competition: Competition) -> str:
    return said(_ROLES[competition.settings.referees.word])


def taken_by(competition: Competition, referee: Player | None) -> str:
    """Give words like "Umpire: Ann", or none for a match without one."""
    return _("{role}: {name}", role=role(competition), name=referee.name) if referee else ""


def pairing(match: Match) -> str:
    if len(match.seats) != 2:
        return called(match)
    return f" {_('v')} ".join(said(label(match, side)) for side in (0, 1))


def refereeing(event: Event, coming: WhatNext, today: date) -> dict[Person, Refereeing]:
    made: dict[Person, Refereeing] = {}
    # Whoever does not play has no other story, and must be able to pick their name before their first duty.
    named_ones = [(each, one) for each in event.competitions for one in event.rota.named(each.settings.referees)]
    named_ones += ((competition, one) for competition, _match, one in event.rota.duties(event.competitions))
    for competition, referee in named_ones:
        for person, name in referee.people.items():
            if person not in coming.of_person:
                made[person] = Refereeing(
                    Notice(named(name, None), "out", role(competition), "", _("no match to take")), []
                )
    for person, own in coming.duties.items():
        made[person] = _with_duties(event, person, own, today)._replace(comes_first=coming.referees_first(person))
    return made


def _with_duties(event: Event, person: Person, own: Sequence[Duty], today: date) -> Refereeing:
    duty, told = own[0], [_told(event, each, today) for each in own]
    first, name = told[0], named(duty.referee.people[person], None)
    entry = Notice(name, "wait", first.role, "", first.pairing, brief=first.plan)
    if duty.match.started:
        entry = entry._replace(look="play", figure=str(duty.table or duty.match.id))
        return Refereeing(entry, told, words.dotted(first.role, first.plan, first.match))
    return Refereeing(entry._replace(look="soon") if duty.is_called else entry, told)


def _told(event: Event, duty: Duty, today: date) -> Told:
    competition, match = duty.competition, duty.match
    when = capitalised(plan_in_short(competition, duty.planned, today)) if duty.planned else ""
    plan = words.dotted(when, words.table_name(event.floor.word, duty.table))
    return Told(role(competition), pairing(match), plan, words.dotted(words.which(event, competition), match.id))
