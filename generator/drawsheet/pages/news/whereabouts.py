"""Each player is told where to go, whom they wait for, or their place, in the words of the pages."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from drawsheet.director.what_next import Cue, Next
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import word_for_table
from drawsheet.engine.placings import Placing, consolation
from drawsheet.formats import FORMATS
from drawsheet.formats.terms import Status
from drawsheet.model.match import Match
from drawsheet.model.people import Person
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Partners, Player
from drawsheet.model.values import When
from drawsheet.pages.cards import Name, name_of, round_of
from drawsheet.pages.look.fitting import SMALLER, width
from drawsheet.pages.news.cups import onward_in_words
from drawsheet.pages.plans import seat_names
from drawsheet.pages.words import about, dotted, lane, record, table_word
from drawsheet.reports.language import _, ngettext, ordinal, said
from drawsheet.reports.merits import Merit
from drawsheet.reports.words import called, finish_in_words, leaders_in_words, plan_in_short

# A wider list of names, in em, would not be readable on one line of the wall.
_WIDEST_LIST = 34
_BEFORE_A_NAME = 1.2


class Notice(NamedTuple):
    name: Name
    look: str
    badge: str
    figure: str
    words: str
    opponent: Name | None = None
    aside: str = ""
    """The wall says this beside the opponent's name, having no room for all the words."""
    partner: Name | None = None
    brief: str = ""
    """Without an opponent, the wall says this in place of the words, unless it is empty."""
    mentions: tuple[str, ...] = ()
    """The badge or the words already give this table or side, so Find me does not repeat it."""

    @property
    def meeting_width(self) -> float:
        """Estimate how wide the wall's line about the opponent is."""
        if not self.opponent:
            return 0
        partner = self.partner.width + _BEFORE_A_NAME if self.partner else 0
        return self.opponent.width + _BEFORE_A_NAME + partner + SMALLER * width(self.aside)

    @property
    def width(self) -> float:
        return max(self.name.width, self.meeting_width - _BEFORE_A_NAME)


class Whereabouts(NamedTuple):
    step: Next
    entry: Notice

    @property
    def people(self) -> Mapping[Person, str]:
        return self.step.player.people


def whereabouts(
    event: Event, competition: Competition, steps: list[Next], merits: dict[Player, Merit], today: date, later: str
) -> list[Whereabouts]:
    """`later` says when the next phase starts, for those who do not know their match in it yet."""
    is_over, made = bool(competition.closed_at) or competition.is_complete, []
    plate_winner, several = consolation_winner(competition), len(event.competitions) > 1
    word = table_word(word_for_table(event.floor, competition))
    # While one of a category plays on, it is too early to say who leads it.
    still_in = {each.player for each in steps if each.cue is not Cue.DONE}
    leaders = leaders_in_words(competition, [each.row for each in steps], still_in)
    for step in steps:
        row, merit = step.row, merits[step.player]
        if step.cue is Cue.DONE:
            entry = _finished(competition, row, merit, is_over, several, row.player is plate_winner)
            entry = entry._replace(words=dotted(entry.words, leaders.get(row.player)))
        elif step.onward:
            look, badge, words = onward_in_words(event, step.onward, today)
            brief = "" if step.onward.match else dotted(words, later)
            entry = Notice(name_of(step.player), look, badge, "", words, brief=brief)
        elif step.cue is Cue.SIT_OUT:
            entry = _sitting_out(step, word)
        elif step.to_play[1:] or step.may_challenge:
            entry = _with_a_choice(step)
        elif step.match and step.cue is not Cue.REPORT:
            entry = _as_cued(_with_match(step, step.match), step, step.match, word, today)
        else:
            entry = _unreported(step, today) if step.cue is Cue.REPORT else _without_match(competition, row, merit)
            entry = entry._replace(brief=dotted(entry.words, later))
        made.append(Whereabouts(step, entry))
    return made


def consolation_winner(competition: Competition) -> Player | None:
    first = [row.player for row in consolation(competition) if row.place == 1 and row.figures["won"]]
    return first[0] if len(first) == 1 and not competition.next_match(first[0]) else None


def _with_match(step: Next, match: Match) -> Notice:
    name = name_of(step.player)
    if step.opponent:
        partner = name_of(Partners(own)) if (own := match.partners(step.player)) else None
        side = sides[step.seat] if (sides := seat_names(step.competition, match)) else ""
        words = dotted(side, _("v"))
        return Notice(name, "wait", _("Wait"), "", words, name_of(step.opponent), side, partner, mentions=(side,))
    if match.is_playable:
        return Notice(name, "wait", _("Wait"), "", _among_several(step, match))
    if step.row.status is Status.BYE:
        return Notice(name, "wait", _("Bye"), "", _("next: {round}", round=round_of(step.competition, match)))
    whom = _("the other results") if step.against[1:] else step.against[0]
    return Notice(name, "wait", _("Wait"), "", _("for {whom}", whom=whom))


def _among_several(step: Next, match: Match) -> str:
    """Name the others at a table. In a heat, a runner needs only to know which it is."""
    if match.is_game or not match.is_heat:
        names = ", ".join(each.name for each in match.opponents(step.player))
        return _("against {names}", names=names) if width(names) <= _WIDEST_LIST else called(match)
    if number := match.lane_of(step.seat):
        return dotted(called(match), lane(number))
    return _("{round}, heat of {count}", round=round_of(step.competition, match), count=len(match.seats))


def _as_cued(entry: Notice, step: Next, match: Match, word: str, today: date) -> Notice:
    """Add when and where to a notice that says whom the player meets."""
    table = f"{word} {step.table}" if step.table else ""
    when = plan_in_short(step.competition, step.planned, today) if step.planned else ""
    if step.cue is Cue.PLAY and match.table:
        mentions = (*entry.mentions, f"{word} {match.table}")
        return entry._replace(look="play", badge=word, figure=str(match.table), mentions=mentions)
    if step.cue is Cue.CALLED and not when:
        entry = entry._replace(look="soon", badge=_("Next"), mentions=(*entry.mentions, table))
        return entry._replace(words=dotted(table, entry.words), aside=dotted(table, entry.aside))
    if step.wait:
        time, place = about(step.wait.about), ordinal(step.wait.place)
        if step.wait.is_next:
            entry = entry._replace(look="soon", badge=_("Next"), words=dotted(time, entry.words))
        else:
            words = ", ".join(filter(None, [_("{place} in the queue", place=place), time]))
            entry = entry._replace(badge=_("Queue"), figure=place, words=dotted(words, entry.words))
        return entry._replace(aside=dotted(time, entry.aside))
    if step.cue is Cue.PLAY:
        entry = entry._replace(look="play", badge=_("Now") if match.lanes else _("Play"), figure=match.id)
    elif step.cue in (Cue.CALLED, Cue.DUE):
        entry = entry._replace(look="soon", badge=_("Next"))
    elif step.cue is Cue.ARRANGE:
        entry = entry._replace(badge=_("To play"))
    # Find me has a line of its own for the plan.
    plan = dotted(when, table) if when else ""
    return entry._replace(aside=dotted(plan, entry.aside), brief=dotted(plan, entry.words))


def _sitting_out(step: Next, word: str) -> Notice:
    """Someone who sits out may have their next match already, but is told only its round and table."""
    words = _("Round {number}", number=step.sits_out)
    if step.match:
        table = f"{word} {step.table}" if step.table else ""
        words = dotted(_("next: {round}", round=round_of(step.competition, step.match)), table)
    return Notice(name_of(step.player), "wait", ngettext("Sits out", "Sit out", 1), "", words)


def _with_a_choice(step: Next) -> Notice:
    """List the opponents from whom a player may pick. Where they are too many for the wall, it counts them."""
    name, others = name_of(step.player), step.to_play or step.may_challenge
    names = ", ".join(each.name for each in others)
    is_short = width(names) <= _WIDEST_LIST
    if step.to_play:
        words = _("still to play: {names}", names=names)
        brief = f"{_('v')} {names}" if is_short else _("{count} opponents, on any day", count=len(others))
        return Notice(name, "wait", _("To play"), str(len(others)), words, brief=brief)
    words = _("may challenge {names}", names=names)
    brief = "" if is_short else _("may challenge up to {name}", name=others[0].name)
    return Notice(name, "wait", _("Rung"), str(step.row.place), words, brief=brief)


def _unreported(step: Next, today: date) -> Notice:
    when = plan_in_short(step.competition, step.planned, today) if step.planned else step.unreported[-1].id
    return Notice(name_of(step.player), "wait", _("Wait"), "", _("result awaited for {match}", match=when))


def _finished(
    competition: Competition, row: Placing, merit: Merit, is_over: bool, several: bool, won_plate: bool
) -> Notice:
    name, own = name_of(row.player), [each for each in competition.reached if each.is_seated(row.player)]
    is_final = bool(own) and (is_over or own[-1].is_bracket or own[-1].is_played_out)
    if not own:
        place = _("not in the draw")
    elif is_final:
        place = _place(competition, row, several)
    else:
        # Outside a bracket, the others' results can still move a place.
        place = _so_far(row, merit)
    if row.status is Status.WITHDRAWN:
        look, badge, words = "out", _("Out"), ", ".join(filter(None, [_("withdrawn"), place]))
    elif row.status is Status.WINNER or won_plate:
        look, badge, words = "top", _("Won"), dotted(_("consolation winner") if won_plate else "", place)
    elif is_over and own:
        look, badge, words = "top" if row.place == 1 else "out", ordinal(row.place), place
    else:
        look, badge, words = "out", _("Done") if own and has_a_place_for_all(competition) else _("Out"), place
    return Notice(name, look, badge, "", words, mentions=(place, competition.name if is_final and several else ""))


def has_a_place_for_all(competition: Competition) -> bool:
    """Say whether everyone plays on for a final place, so that whoever has finished was not put out."""
    return FORMATS[competition.settings.format[-1]].takes_everyone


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
    is_last_bracket = phase and phase.setup.is_last and phase.is_bracket and phase in competition.opened
    if row.place == 1 and row.won and is_last_bracket:
        return Notice(name, "top", _("Won"), "", _place(competition, row, several=False))
    if row.status is Status.UNDECIDED:
        return Notice(name, "wait", _("Level"), "", _("not decided yet"))
    if row.status is Status.QUALIFIED:
        name_of_next = competition.next_format(row.player)
        stage = FORMATS[name_of_next].qualified if name_of_next else Phrase("qualified for the next round")
        return Notice(name, "top", _("Through"), "", said(stage))
    if row.status is Status.BYE:
        return Notice(name, "wait", _("Bye"), "", _("sits out this round"))
    if phase and phase.scorebook and (card := phase.scorebook.cards.get(row.player)) is not None:
        figures = " ".join(finish_in_words(card[number].text) for number in sorted(card))
        place = ordinal(merit.running_place or row.place) if merit.figure else _("Wait")
        return Notice(name, "wait", place, "", dotted(_so_far(row, merit), figures) or _("no figure yet"))
    if merit.has_rung:
        return Notice(name, "wait", _("Rung"), str(row.place), _("free for a challenge"))
    if merit.plays_to_the_end and phase and phase.has_all_its_matches:
        so_far = _so_far(row, merit)
        return Notice(name, "wait", _("Done"), "", dotted(_("finished"), so_far), mentions=(so_far,))
    awaited = phase.waiting_for(row.player) if phase else _("the draw")
    return Notice(name, "wait", _("Wait"), "", _("for {whom}", whom=awaited))


def _absence(until: When | int | None) -> str:
    if isinstance(until, When):
        return _("absent until {time}", time=f"{until.time:%H:%M}")
    return _("absent until round {number}", number=until) if until else _("absent")
