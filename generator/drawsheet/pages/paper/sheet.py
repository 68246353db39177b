"""The sheet has a line for each match that comes next, and then the papers with which to finish by hand."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from drawsheet.director.proposals import proposals
from drawsheet.director.queue import not_before, queue
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats import FORMATS
from drawsheet.formats.terms import Proposal, Status
from drawsheet.model.entries import Bye, Pair, Which
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.pages.cards import Name, name_in, name_of, own_distance, round_of
from drawsheet.pages.news.duties import taken_by
from drawsheet.pages.paper.fallback import papers
from drawsheet.pages.paper.listings import KINDS, Listing, club_points
from drawsheet.pages.paper.schedules import as_drawn, schedule, team_lists
from drawsheet.pages.paper.sheet_mark import NAME, mark_for
from drawsheet.pages.paper.slips import empty_games
from drawsheet.pages.paper.stages import stages
from drawsheet.pages.paper.team_cards import team_cards
from drawsheet.pages.plans import Fixture, fixtures
from drawsheet.pages.templating import template
from drawsheet.pages.words import dotted, first_to_last, table_word, which
from drawsheet.reports.language import _, long_date, said, speaking
from drawsheet.reports.words import distance_in_words, plan_in_short


class SheetLine(NamedTuple):
    id: str
    round: str
    names: list[Name]
    length: str
    table: int | None
    games: Sequence[str] = ()
    is_list: bool = False
    """Each name has a row and a box to itself, as in a heat."""
    sides: tuple[str, ...] = ()
    """The two seats have these names, such as White and Black."""
    word: str = ""
    """A table that came with the pairing has its own word: a Swiss has boards, whatever the room has."""
    noun: str = "match"
    referee: str = ""


class Listed(NamedTuple):
    competition: str
    listings: list[Listing]


def render_sheet(
    event: Event, competitions: list[Competition], now: datetime, announce: str | None, only: str | None = None
) -> str:
    """This refuses if `only` names a kind of listing of which there is none."""
    planned = fixtures(competitions)
    has_begun = any(match.has_begun for each in competitions for match in each.matches)
    has_begun |= any(phase.scorebook for each in competitions for phase in each.opened)
    with speaking(event.settings.language):
        listed = _listed(event, competitions, has_begun, only)
        cards = team_cards(event, competitions)
        if only == "cards" and not cards:
            raise Refusal("No match of rubbers is waiting to be played.", 'Score cards need "Rubbers", and a draw.')
        staged = {each: [] if each.closed_at else stages(event, each, now) for each in competitions}
        parts, days = _parts(event, competitions, now), schedule(event, competitions, as_drawn(planned, staged))
        if only:
            ticked = {only}
        elif has_begun and not parts and all(each.closed_at or each.is_complete for each in competitions):
            ticked = {"standings", "prizes"}
        else:
            # Before play starts, a timetable is all that is printed unless more is ticked.
            ticked = {"schedule", "pairings", "papers"} if has_begun or not days else {"schedule"}
            ticked |= {"standings"} if has_begun and not parts else set()
        return template(NAME).render(
            title=event.title,
            venue=event.settings.venue,
            dates=_dates(event, planned),
            mark=mark_for(event, now.date()),
            ticked=ticked | ({"pairings"} if announce is not None else set()),
            parts=parts,
            days=days,
            teams=team_lists(event, planned),
            cards=cards,
            papers=[(which(event, each), own) for each in competitions for own in papers(event, each, staged[each])],
            listed=[(kind, _(KINDS[kind].title), own) for kind, own in listed.items() if own],
            made=f"{long_date(now.date())}, {now:%H:%M}",
            announce=announce,
            word=table_word(event.floor.word),
        )


def _dates(event: Event, planned: Sequence[Fixture]) -> str:
    days = sorted(filter(None, (each.planned.day for each in planned)))
    return first_to_last(days or [*filter(None, [event.calendar.first_day])])


def _listed(
    event: Event, competitions: list[Competition], has_begun: bool, only: str | None
) -> dict[str, list[Listed]]:
    listed = {
        name: [Listed(which(event, each), own) for each in competitions if (own := kind.make(each))]
        for name, kind in KINDS.items()
        if has_begun or name == only
    }
    if "standings" in listed and any(each.settings.club_points for each in competitions):
        listed["standings"][:0] = [Listed("", [each]) for each in club_points(event)]
    if only in KINDS and not listed[only]:
        raise Refusal(*KINDS[only].when_empty)
    return listed


def _parts(event: Event, competitions: list[Competition], now: datetime) -> list[tuple[str, list[SheetLine]]]:
    called = [each for each in queue(event, now) if each.table]
    tables, referees = {each.match: each.table for each in called}, {each.match: each.referee for each in called}
    parts = []
    for competition in (each for each in competitions if not each.closed_at):
        lines = []
        for match in (each for each in competition.matches if each in tables or competition.is_due(each)):
            line = _line(competition, match, match.id, round_of(competition, match), match.table or tables.get(match))
            referee = referees.get(match, event.rota.of(competition, match))
            lines.append(line._replace(referee=taken_by(competition, referee)))
        if not not_before(competition, event, now):
            lines += _proposed(competition, proposals(event, competition, now))
        lines += _sitting_out(competition) if lines else []
        parts += [(which(event, competition), lines)] if lines else []
    return parts


def _line(competition: Competition, match: Match, number: str, round_: str, table: int | None) -> SheetLine:
    phase = competition.phase_of(match)
    distance, is_list = own_distance(phase, match), not match.is_two_sided
    names, games = [name_in(match, *each) for each in enumerate(match.sides)], empty_games(distance.best_of)
    word = table_word(match.table_word) if match.table else ""
    sides = tuple(map(said, phase.side_names or ()))
    if planned := None if match.started else competition.planned(match):
        round_, table = dotted(round_, plan_in_short(competition, planned)), table or planned.table
    return SheetLine(number, round_, names, distance_in_words(distance), table, games, is_list, sides, word, match.noun)


def _proposed(competition: Competition, proposed: list[Proposal]) -> Iterator[SheetLine]:
    phase = competition.playing
    for proposal in proposed:
        if isinstance(proposal.entry, Bye):
            yield SheetLine(_("Bye"), _("Proposed"), [*map(name_of, proposal.sides)], "", None)
        elif isinstance(proposal.entry, Pair) and phase:
            match = phase.pairing(Which(None, proposal.sides), by_result=False)
            yield _line(competition, match, f"M{proposal.entry.match.number}", _("Proposed"), proposal.entry.table)


def _sitting_out(competition: Competition) -> list[SheetLine]:
    """A bye in a bracket is no news: that player has a later match."""
    statuses = competition.playing.progress().statuses if competition.playing else {}
    resting = (each for each, status in statuses.items() if status is Status.BYE and not competition.next_match(each))
    is_social = competition.playing and FORMATS[competition.playing.setup.format].partners_change
    return [SheetLine(_("Sitting out") if is_social else _("Bye"), "", [name_of(each)], "", None) for each in resting]
