"""A phase's pages are made from whatever views its format gives."""

from collections.abc import Sequence
from datetime import datetime

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import placings
from drawsheet.formats.contract import Phase
from drawsheet.formats.views import BracketView, HeatsView, Marks, RoundView, StandingsView, View
from drawsheet.model.entries import Repechage
from drawsheet.model.match import Match
from drawsheet.model.phrases import Phrase
from drawsheet.model.sides import Player
from drawsheet.pages.news.cups import with_cups
from drawsheet.pages.page import Page, Turn
from drawsheet.pages.views import averages, bracket, leaderboards, rounds, standings
from drawsheet.pages.words import dotted
from drawsheet.reports.language import said
from drawsheet.reports.words import day_in_view, has_categories, leaders_in_words


class PhasePages:
    def __init__(self, event: Event, competition: Competition, phase: Phase, clock: datetime) -> None:
        self._event, self._competition, self._phase, self._clock = event, competition, phase, clock
        self._today = day_in_view(event, clock)

    def of(self, views: Sequence[View]) -> list[Page]:
        phase, made = self._phase, list[Page]()
        behind_tables = {each.title for view in views if isinstance(view, StandingsView) for each in view.rounds}
        for view in views:
            if isinstance(view, BracketView):
                made += bracket.pages(view, phase, self._competition, self._event.floor, self._today)
            elif isinstance(view, HeatsView):
                last = next(reversed(view.heats))
                marked = view._replace(marks=self._as_things_stand(view.marks, last))
                made += rounds.heats_pages(marked, f"{phase.setup.number}.heats.{last.round}")
            elif isinstance(view, RoundView):
                made += self._round(view, "standings") if view.is_up and view.title not in behind_tables else []
            elif view.is_up:
                made += self._standings(view)
        if phase is self._competition.playing:
            made += averages.pages(self._competition)
            made += leaderboards.pages(self._event, self._competition)
        # What is being played comes first, but a bracket is read in its own order.
        return sorted(made, key=lambda page: page.view != "bracket" and page.turn is not Turn.ALWAYS)

    def _round(self, view: RoundView, name: str) -> list[Page]:
        key = f"{self._phase.setup.number}.round.{view.matches[0].id if view.matches else ''}"
        return rounds.round_pages(view, self._competition, key, name, self._event.floor, self._today)

    def _standings(self, view: StandingsView) -> list[Page]:
        phase, key = self._phase, str(self._phase.setup.number)
        due = phase.held_until(self._clock)
        view = view._replace(
            subtitle=Phrase("Next pairings at {time}", time=f"{due:%H:%M}") if due else view.subtitle,
            marks=self._with_leaders(self._as_things_stand(view.marks, next(reversed(phase.matches), None))),
        )
        view = with_cups(self._event, self._competition, view) if phase.setup.number == 1 else view
        made, shows_results = standings.standings_pages(view, phase, key)
        if view.measure and not view.measure.spelt and phase.matches:
            # Until the first heat has run, its table is only a list of names, which the heats give too.
            made = [page._replace(turn=Turn.PINNED) for page in made]
        made += standings.chart_pages(view, phase, f"{key}.chart")
        for each in () if shows_results else rounds.nearest(view.rounds):
            # The fixtures show a planned round already, though they name no more than two sides.
            is_shown = all(self._competition.planned(match) and len(match.seats) == 2 for match in each.matches)
            made += self._round(each._replace(is_up=False) if is_shown else each, standings.view_name(view))
        return made

    def _with_leaders(self, marks: Marks) -> Marks:
        competition = self._competition
        if self._phase is not competition.playing or not has_categories(competition):
            return marks
        leaders = leaders_in_words(competition, placings(competition))
        both = {player: dotted(said(marks.reasons.get(player, "")), words) for player, words in leaders.items()}
        return marks._replace(reasons={**marks.reasons, **both}, leaders=leaders)

    def _as_things_stand(self, marks: Marks, last: Match | None) -> Marks:
        """A phase knows who qualified from its matches up to `last`, but not who has gone home or stepped in since."""
        competition, phase = self._competition, self._phase
        if not competition.attendance.withdrawn:
            return marks
        called_up = []
        if marks.through and last is next(reversed(phase.matches), None):
            following = competition.reached[phase.setup.number : phase.setup.number + 1]
            going_on = following[0].seeds if following else competition.entry_players()
            entries = (each.entry for each in self._event.history if each.competition is competition)
            named = (entry.player for entry in entries if isinstance(entry, Repechage))
            called_up = [each for each in named if each in going_on and each not in marks.through]
        gone = [each for each in competition.attendance.withdrawn if not self._has_played_since(each, last)]
        through = {each for each in phase.seeds if each in marks.through}.union(called_up).difference(gone)
        reasons = dict.fromkeys(called_up, Phrase("repechage")) | dict.fromkeys(gone, Phrase("withdrawn"))
        return marks._replace(through=through, reasons={**marks.reasons, **reasons})

    def _has_played_since(self, player: Player, last: Match | None) -> bool:
        later = (each for each in self._competition.matches_of(player) if last and each.number > last.number)
        return any(each.outcome and each.outcome.took_part(each.seat_of(player)) for each in later)
