"""The wall is its pages in their order, and the frame around them."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from drawsheet.director.onward import cups_of
from drawsheet.director.queue import not_before
from drawsheet.director.what_next import Next, what_next
from drawsheet.engine.applying.plans import minutes_late
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import Placing
from drawsheet.formats.views import StandingsView
from drawsheet.model.phrases import Phrase
from drawsheet.model.problems import Problem
from drawsheet.pages.news import moments, strip
from drawsheet.pages.news.duties import refereeing
from drawsheet.pages.news.seats import seats
from drawsheet.pages.news.whereabouts import Whereabouts, whereabouts
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.plans import fixtures, later_phases, runs_over_days
from drawsheet.pages.views import clubs, now, places, players
from drawsheet.pages.views import fixtures as fixtures_view
from drawsheet.pages.views.phases import PhasePages
from drawsheet.pages.words import dotted, entrants_called, lateness
from drawsheet.reports.language import _, long_date, ngettext, said
from drawsheet.reports.merits import merits, views_of
from drawsheet.reports.words import day_in_view

_USUAL_SECONDS, _FEWEST_SECONDS, _ROTATION_SECONDS = 12, 6, 175
_TABS: dict[str, str] = {
    "podium": Phrase("Podium"),
    "fixtures": Phrase("Fixtures"),
    "pools": Phrase("Pools"),
    "bracket": Phrase("Bracket"),
    "now": Phrase("Now"),
    "players": Phrase("Players"),
    "standings": Phrase("Standings"),
    "averages": Phrase("Averages"),
    "clubs": Phrase("Clubs"),
}


class Wall(NamedTuple):
    title: str
    subtitle: str
    message: str
    attention: str
    figures: strip.Figures
    pages: list[Page]
    tabs: dict[str, str]
    seconds: int
    has_tables: bool
    moments: list[moments.Moment]

    @property
    def rotation(self) -> list[Page]:
        return [page for page in self.pages if page.turn is Turn.ALWAYS]

    @property
    def has_fixtures(self) -> bool:
        """Say whether any page is laid out as fixtures, as a team match's score card is too."""
        return any("fixtures" in (page.view, page.template) for page in self.pages)


def _only_if_pinned(page: Page) -> Page:
    return page._replace(turn=Turn.PINNED) if page.turn is Turn.ALWAYS else page


class Walls:
    """The event's wall and each competition's own are made together, since they share most of their work."""

    def __init__(
        self, event: Event, clock: datetime, ends: datetime | None = None, problems: Sequence[Problem] = ()
    ) -> None:
        self._bad_lines = len({problem.line for problem in (*event.problems, *problems)})
        self.event, self._clock = event, clock
        self.planned = fixtures(event.competitions)
        # The estimate has play going on without a stop.
        self._ends = None if runs_over_days(self.planned) else ends
        coming, self.today = what_next(event, clock), day_in_view(event, clock)
        self._calls, self.later = coming.calls, later_phases(self.planned, self.today)
        self.views_of = cache(views_of)
        self._merits = {each: merits(each, self.views_of) for each in event.competitions}
        self._rows = {each: [step.row for step in steps] for each, steps in coming.of_competition.items()}
        told = {
            one.step.player: one
            for each, steps in coming.of_competition.items()
            for one in whereabouts(event, each, steps, self._merits[each], self.today, self.later.get(each, ""))
        }
        self._told = {step.player: (turn, told[step.player]) for turn, step in enumerate(coming.soonest_first)}
        self._steps, self._steps_of_person = coming.of_competition, coming.of_person
        self._clubs = clubs.pages(event)
        self.refereeing = refereeing(event, coming, self.today)
        self.seats = seats(event)
        self._own = {each: self._pages_of(number, each) for number, each in enumerate(event.competitions)}

    def everyone(self, shown: Sequence[Competition]) -> list[Whereabouts]:
        """List the players of these competitions, with whoever plays soonest first."""
        return self._soonest_first(step for each in shown for step in self._steps[each])

    def _wherever_they_play(self, shown: Iterable[Competition]) -> list[Whereabouts]:
        """List the people of these competitions, in their other competitions too."""
        people = (person for each in shown for step in self._steps[each] for person in step.player.people)
        return self._soonest_first(step for person in people for step in self._steps_of_person[person])

    def _soonest_first(self, steps: Iterable[Next]) -> list[Whereabouts]:
        in_turn = dict(self._told[step.player] for step in steps)
        return [in_turn[turn] for turn in sorted(in_turn)]

    def of(self, shown: Sequence[Competition]) -> Wall:
        event, rows = self.event, {competition: self._rows[competition] for competition in shown}
        pages = self._pages(rows) or [Page("empty", "empty", "", None)]
        turns = sum(page.turn is Turn.ALWAYS for page in pages)
        day, lines = strip.day_of_play(event), self._bad_lines
        # A timetable says for itself when play starts, and may have been delayed.
        unplanned = (each for each in shown if not (each.closed_at or each.plans))
        starting = ((each, not_before(each, event, self._clock)) for each in unplanned)
        notices = [
            f"{each.name} {said(words)}." if len(event.competitions) > 1 else _("Play {starts}.", starts=words)
            for each, words in starting
            if words
        ]
        attention = ngettext("{count} line needs attention", "{count} lines need attention", lines)
        return Wall(
            event.title,
            dotted(long_date(day) if day else "", event.settings.venue),
            " ".join(filter(None, [event.settings.message, lateness(minutes_late(event, self.today)), *notices])),
            attention if lines and (event.has_matches or event.followers) else "",
            strip.figures(event, rows, self._merits, self._calls.playable, self._clock, self._ends),
            pages,
            self._tabs(shown, pages),
            event.settings.rotate or max(_FEWEST_SECONDS, min(_USUAL_SECONDS, _ROTATION_SECONDS // (turns or 1))),
            bool(event.floor.count),
            moments.moments(event, shown),
        )

    def _tabs(self, shown: Sequence[Competition], pages: list[Page]) -> dict[str, str]:
        views = (view for each in shown for phase in each.phases for view in self.views_of(phase))
        crossed = (view for view in views if isinstance(view, StandingsView) and view.is_crossed)
        names = {view.title if view.standings[1:] else Phrase("League") for view in crossed}
        titles = _TABS | ({"pools": names.pop()} if len(names) == 1 else {})
        titles |= {"players": entrants_called(shown)}
        return {view: said(title) for view, title in titles.items() if any(page.view == view for page in pages)}

    def _pages_of(self, number: int, competition: Competition) -> list[Page]:
        rows, phases = self._rows[competition], competition.phases
        own = places.podium(rows, competition, self._merits[competition])
        for phase in phases:
            # A phase leaves the rotation once the next is being played.
            is_past = competition.is_sealed(phase) and any(
                each.has_begun for each in phases[phase.setup.number].matches
            )
            made = PhasePages(self.event, competition, phase, self._clock).of(self.views_of(phase))
            own += map(_only_if_pinned, made) if is_past else made
        if competition.closed_at and not competition.is_complete:
            # A round that was broken off would go on calling its players.
            own = [_only_if_pinned(page) if page.template == "cards" else page for page in own]
        # Pools that lead to cups give nobody a final place.
        leads_to_cups = len(phases) == 1 and len(phases[0].by_pool()) > 1 and cups_of(self.event, competition)
        if (competition.is_complete or competition.closed_at) and not leads_to_cups:
            # The places come before the rounds that are kept for looking up.
            at = max((index + 1 for index, page in enumerate(own) if page.turn is Turn.ALWAYS), default=0)
            own[at:at] = places.final_standings(rows, competition, self._merits[competition])
        own = [page._replace(key=f"{number}.{page.key}") for page in own]
        if len(self.event.competitions) == 1:
            return own
        # From the back of the room, which competition it is matters most.
        return [page._replace(title=competition.name, subtitle=dotted(page.title, page.subtitle)) for page in own]

    def _pages(self, rows: dict[Competition, list[Placing]]) -> list[Page]:
        is_over = all(competition.is_complete or competition.closed_at for competition in rows)
        pages = []
        for competition in rows:
            own = self._own[competition]
            if own and own[0].view == "podium" and not is_over:
                # While others play on, a finished competition keeps only its podium and its places in the rotation.
                own = [page if page.is_verdict else _only_if_pinned(page) for page in own]
            pages += own
        if planned := [each for each in self.planned if each.competition in rows]:
            timetable = fixtures_view.pages(self.event, planned, self._clock.date())
            # Until the first result it is all that anyone asks for, so phones open on it.
            at = len(pages) if any(each.has_results for each in rows) else 0
            pages[at:at] = map(_only_if_pinned, timetable) if is_over else timetable
        pages += self._clubs if any(each.settings.club_points for each in rows) else []
        everyone = [] if is_over else players.pages(self._wherever_they_play(rows), rows, self.refereeing)
        if all(each.playing and each.playing.scorebook for each in rows):
            # Nobody is called to a match, so the leaderboard need not give way to the list of players.
            everyone = [*map(_only_if_pinned, everyone)]
        spare_turns = _ROTATION_SECONDS // _USUAL_SECONDS - sum(page.turn is Turn.ALWAYS for page in pages + everyone)
        return pages + now.pages(self.event, list(rows), self._calls, self._clock, spare_turns) + everyone
