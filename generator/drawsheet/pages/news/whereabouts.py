"""What each player should be told now: where to go, whom they wait for, or where they finished."""

from functools import lru_cache
from typing import NamedTuple

from drawsheet.director.queue import Waiting
from drawsheet.director.waits import Wait
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import Placing, consolation
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Bracketed, Drawn, Phase, is_seated
from drawsheet.formats.open_ended import OpenEnded
from drawsheet.formats.paired import Paired
from drawsheet.formats.terms import Status
from drawsheet.model.match import Match
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Partners, Player
from drawsheet.model.values import When
from drawsheet.pages.cards import Name, name_of
from drawsheet.pages.look.fitting import SMALLER, width
from drawsheet.pages.plans import seat_names
from drawsheet.pages.words import about, against, dotted, record, table_word
from drawsheet.reports.language import _, ordinal, said, spoken
from drawsheet.reports.merits import Merit
from drawsheet.reports.words import leaders_in_words, one_of_round, plan_in_short

_DONE = (Status.WINNER, Status.WITHDRAWN, Status.ELIMINATED)
_MOST_URGENT_FIRST = ("play", "soon", "wait", "top", "out")


class Notice(NamedTuple):
    name: Name
    look: str
    badge: str
    figure: str
    words: str
    opponent: Name | None = None
    aside: str = ""
    """Where or when they meet the opponent: as much of the words as the wall has room for."""
    partner: Name | None = None

    @property
    def meeting_width(self) -> float:
        """Of the wall's line about the opponent."""
        if not self.opponent:
            return 0
        return (
            self.opponent.width + 1.2 + (self.partner.width + 1.2 if self.partner else 0) + SMALLER * width(self.aside)
        )

    @property
    def width(self) -> float:
        return max(self.name.width, self.meeting_width - 1.2)

    @property
    def urgency(self) -> int:
        """The lower, the sooner they are wanted."""
        return _MOST_URGENT_FIRST.index(self.look)


class Whereabouts(NamedTuple):
    competition: Competition
    row: Placing
    entry: Notice
    match: Match | None
    """The one that they play next."""

    @property
    def people(self) -> dict[str, str]:
        """The names of a pair, or the one name, by what they are known as across competitions."""
        return self.row.player.people


class Calls(NamedTuple):
    """Who is wanted now: by the queue where there are tables, and otherwise whoever is free."""

    queue: list[Waiting]
    playable: set[Match]
    waits: dict[Match, Wait]


def whereabouts(
    event: Event, competition: Competition, rows: list[Placing], calls: Calls, merits: dict[Player, Merit]
) -> list[Whereabouts]:
    own = [each for each in calls.queue if each.competition is competition]
    queued = {player: each for each in reversed(own) for player in each.match.players}
    queued |= {player: each for each in own if each.is_next for player in each.match.players}
    queued |= {player: each for each in own if each.table for player in each.match.players}
    is_over, made = bool(competition.closed_at) or competition.is_complete, []
    plate_winner, several = consolation_winner(competition), len(event.competitions) > 1
    # While one of a category plays on, it is too early to say who leads it.
    leaders = leaders_in_words(competition, rows, {row.player for row in rows if not (is_over or row.status in _DONE)})
    for row in rows:
        in_queue = queued.get(row.player) if row.status is Status.READY else None
        match = None if is_over else in_queue.match if in_queue else competition.next_match(row.player)
        is_called = row.player in queued and bool(queued[row.player].table)
        if row.status is Status.BYE and isinstance(competition.playing, OpenEnded) and not (is_over or is_called):
            # Their next match may be paired already, but it is not for now.
            entry = Notice(name_of(row.player), "wait", _("Rest"), "", _("sits out this round"))
        elif match and (match.started or row.status in (Status.READY, Status.BYE, Status.WAITING)):
            entry = _with_match(competition, row, match)
            if match.is_playable:
                entry = _as_called(entry, match, in_queue, calls, event.floor.word)
                entry = _as_planned(entry, competition, match, calls, event.floor.word)
        elif is_over or row.status in _DONE:
            entry = _finished(competition, row, merits[row.player], is_over, several, row.player is plate_winner)
            if row.player in leaders:
                entry = entry._replace(words=dotted(entry.words, leaders[row.player]))
        else:
            entry = _without_match(competition, row, merits[row.player])
        made.append(Whereabouts(competition, row, entry, match))
    return made


def consolation_winner(competition: Competition) -> Player | None:
    first = [row.player for row in consolation(competition) if row.place == 1 and row.figures["won"]]
    return first[0] if len(first) == 1 and not competition.next_match(first[0]) else None


def _as_called(entry: Notice, match: Match, waiting: Waiting | None, calls: Calls, word: str) -> Notice:
    if match.started and match.table:
        return entry._replace(badge=table_word(word), figure=str(match.table))
    if waiting and waiting.table:
        table = f"{table_word(word)} {waiting.table}"
        return entry._replace(
            look="soon", badge=_("Next"), figure="", words=dotted(table, entry.words), aside=dotted(table, entry.aside)
        )
    if not (wait := calls.waits.get(match)):
        is_due = match.started or match in calls.playable
        if is_due and match.table:
            return entry._replace(badge=table_word(match.table_word), figure=str(match.table))
        return entry if is_due else entry._replace(look="wait", badge=_("Wait"), figure="")
    look, badge, figure, words, time = _in_the_queue(wait, spoken())
    return entry._replace(
        look=look, badge=badge, figure=figure, words=dotted(words, entry.words), aside=dotted(time, entry.aside)
    )


def _as_planned(entry: Notice, competition: Competition, match: Match, calls: Calls, word: str) -> Notice:
    """Until the queue takes a match up, the timetable says when and where."""
    planned = competition.planned(match)
    if not planned or entry.look != "wait" or match in calls.waits:
        return entry
    plan = dotted(plan_in_short(competition, planned), f"{table_word(word)} {planned.table}" if planned.table else "")
    # With an opponent the wall shows the aside, and Find me has a line of its own for the plan.
    return entry._replace(words=dotted("" if entry.opponent else plan, entry.words), aside=dotted(plan, entry.aside))


@lru_cache(maxsize=1024)
def _in_the_queue(wait: Wait, language: str) -> tuple[str, str, str, str, str]:
    """The look, badge, figure, words and time. They are the same for both sides, and often for the next build."""
    time, place = about(wait.about), ordinal(wait.place)
    if wait.is_next:
        return "soon", _("Next"), "", time, time
    return "wait", _("Queue"), place, ", ".join(filter(None, [_("{place} in the queue", place=place), time])), time


def _with_match(competition: Competition, row: Placing, match: Match) -> Notice:
    name, round_ = name_of(row.player), one_of_round(competition.round_name(match))
    others = match.opponents(row.player)
    if match.is_playable and len(others) == 1:
        partner = name_of(Partners(own)) if (own := match.partners(row.player)) else None
        sides = seat_names(competition, match)
        aside = sides[match.seat_of(row.player)] if sides else ""
        words = dotted(aside, _("with {partner}", partner=partner.text) if partner else "", _("v"))
        return Notice(name, "play", _("Play"), match.id, words, name_of(others[0]), aside, partner)
    if match.is_playable:
        heat = _("{round}, heat of {count}", round=round_, count=len(match.seats))
        return Notice(name, "play", _("Play"), match.id, heat)
    if row.status is Status.BYE:
        return Notice(name, "wait", _("Bye"), "", _("next: {round}", round=round_))
    return Notice(name, "wait", _("Wait"), "", _("for {whom}", whom=against(match, row.player)))


def _finished(
    competition: Competition, row: Placing, merit: Merit, is_over: bool, several: bool, won_plate: bool
) -> Notice:
    name, own = name_of(row.player), [each for each in competition.reached if is_seated(each, row.player)]
    if not own:
        place = _("not in the draw")
    elif is_over or isinstance(own[-1], Bracketed) or own[-1].is_played_out:
        place = _place(competition, row, several)
    else:
        # Outside a bracket, the others' results can still move a place.
        place = _so_far(row, merit)
    if row.status is Status.WITHDRAWN:
        return Notice(name, "out", _("Out"), "", ", ".join(filter(None, [_("withdrawn"), place])))
    if row.status is Status.WINNER or won_plate:
        return Notice(name, "top", _("Won"), "", dotted(_("consolation winner") if won_plate else "", place))
    if is_over and own:
        return Notice(name, "top" if row.place == 1 else "out", ordinal(row.place), "", place)
    return Notice(name, "out", _("Out"), "", place)


def _so_far(row: Placing, merit: Merit) -> str:
    if merit.is_race:
        return dotted(merit.remark or (merit.heading if merit.figure else ""), merit.figure)
    return record(row, merit.byes)


def _place(competition: Competition, row: Placing, several: bool) -> str:
    if several:
        return _("{place} in {competition}", place=ordinal(row.place), competition=competition.name)
    return _("{place} place", place=ordinal(row.place))


def _without_match(competition: Competition, row: Placing, merit: Merit) -> Notice:
    name, phase = name_of(row.player), competition.playing
    if row.status is Status.ABSENT:
        return Notice(name, "wait", _("Away"), "", _absence(competition.attendance.absent[row.player]))
    if (
        row.place == 1
        and row.won
        and phase
        and phase.setup.is_last
        and isinstance(phase, Bracketed)
        and phase in competition.opened
    ):
        return Notice(name, "top", _("Won"), "", _place(competition, row, several=False))
    if row.status is Status.UNDECIDED:
        return Notice(name, "wait", _("Level"), "", _("not decided yet"))
    if row.status is Status.QUALIFIED:
        name_of_next = competition.next_format(row.player)
        stage = FORMATS[name_of_next].qualified if name_of_next else Phrase("qualified for the next round")
        return Notice(name, "top", _("Through"), "", said(stage))
    if row.status is Status.BYE:
        return Notice(name, "wait", _("Bye"), "", _("sits out this round"))
    if merit.has_rung:
        return Notice(name, "wait", _("Rung"), str(row.place), _("free for a challenge"))
    if merit.plays_to_the_end and _has_all_its_matches(phase):
        return Notice(name, "wait", _("Done"), "", dotted(_("finished"), _so_far(row, merit)))
    if isinstance(phase, Paired):
        awaited = phase.waiting_for(row.player)
    elif not phase or competition.needs_draw:
        awaited = _("the draw")
    else:
        awaited = _("the other heats") if FORMATS[phase.setup.format].has_heats else _("the other results")
    return Notice(name, "wait", _("Wait"), "", _("for {whom}", whom=awaited))


def _has_all_its_matches(phase: Phase | None) -> bool:
    return isinstance(phase, Drawn) and not phase.needs_draw and all(each.players for each in phase.matches[-1:])


def _absence(until: When | int | None) -> str:
    if isinstance(until, When):
        return _("absent until {time}", time=f"{until.time:%H:%M}")
    return _("absent until round {number}", number=until) if until else _("absent")
