"""The club remembers so little of each event that it can keep hundreds of them at once."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, time
from fractions import Fraction
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.links import Link, links
from drawsheet.engine.placings import champion, placings
from drawsheet.engine.prizes import currency_of
from drawsheet.engine.stats import Figure, began_at, figures
from drawsheet.journal.dates import date_in_words, read_date
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.journal.lines import read_line
from drawsheet.journal.names.players import ratings_of_pair
from drawsheet.model.line import Kind
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel, Ending
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import EventSettings
from drawsheet.model.sides import Player, Side, players_of
from drawsheet.model.text import fold, without_accents

_MAY_BE_DATE = re.compile(r"\W*date", re.I)
_MAY_BE_HEADING = re.compile(r"\W*(?:drawsheet|players|teams|format|title)", re.I)


class PastPlayer(NamedTuple):
    player: Player
    place: int
    ratings: tuple[Fraction, ...]
    """There is one rating for each person, or none at all."""
    prize: Fraction | None
    took_part: bool = True
    """A team that stayed on the list of a quiz and handed nothing in did not take part."""


class Played(NamedTuple):
    """This match had two sides, and was really played."""

    day: date | None
    line: int
    sides: tuple[str, str]
    score: float
    """The first side scored this: 1, a half or 0."""
    length: int


class PastCompetition(NamedTuple):
    name: str
    is_closed: bool
    is_complete: bool
    has_opened: bool
    is_for_season: bool
    is_of_teams: bool
    matches: int
    """So many matches have a result."""
    has_results: bool
    """A competition without matches has results too, once a figure is handed in."""
    champion: str
    entrants: list[PastPlayer]
    replaced: list[Player]
    played: list[Played]
    figures: list[tuple[date | None, Figure]]
    """Each figure comes with the day of its match."""
    currency: str
    links: list[tuple[date | None, Link]]
    members: list[Player]
    """These people of the squads were not entered themselves, but may have figures."""

    @property
    def winners(self) -> list[str]:
        """Name the champion, or those who share first place at the end."""
        if self.champion:
            return [self.champion]
        first = [each.player.name for each in self.entrants if each.place == 1]
        return first if first[1:] and self.is_complete and self.has_results else []


class PastEvent(NamedTuple):
    file: str
    title: str
    day: date | None
    begun: time | None
    settings: EventSettings
    competitions: list[PastCompetition]
    has_several: bool
    """The event has several competitions, even if only one of them is kept here."""
    loose_records: int = 0
    """An event without a results file is known only from so many backgammon records that name it."""

    @property
    def order(self) -> tuple[date, time, str]:
        """Sort the oldest first. An event without a date counts as older than any other."""
        return self.day or date.min, self.begun or time.min, self.file

    @property
    def state(self) -> str:
        if self.loose_records:
            return "recorded"
        if all(each.is_closed for each in self.competitions):
            return "closed"
        if all(each.is_closed or each.is_complete for each in self.competitions):
            return "finished"
        return "running" if any(each.has_opened for each in self.competitions) else "preparing"

    def mentions(self, words: str) -> bool:
        dates = f"{self.day} {date_in_words(self.day)} {self.day:%d.%m.%Y %d/%m/%Y}" if self.day else ""
        text = without_accents(fold(f"{self.title} {self.settings.venue} {dates}"))
        # The 3 of "3 March" is not the 3 of the 13th, nor that of 2026-03.
        return all(
            re.search(rf"(?<![\d./-]){word}(?![\d./-]\d|\d)", text) if word.isdecimal() else word in text
            for word in without_accents(fold(words)).replace(",", " ").split()
        )


def are_all_of_teams(competitions: Iterable[PastCompetition]) -> bool:
    return {each.is_of_teams for each in competitions} == {True}


def is_results_file(event: Event, text: str) -> bool:
    """Any text reads as a list of names, so this asks for something that only a results file has."""
    if event.history:
        return True
    lines = (read_line(source) for source in LINE_END.split(text) if _MAY_BE_HEADING.match(source))
    return any(
        line.sets("drawsheet")
        or (event.has_matches and (line.kind is Kind.PLAYERS or line.sets("format") or line.sets("title")))
        for line in filter(None, lines)
    )


def remember(event: Event, text: str, file: str) -> PastEvent:
    days = _Days(text, event.calendar.first_day)
    begun = next((each.line.time for each in event.history if each.line.time is not None), None)
    competitions = [_competition(event, each, days) for each in event.competitions]
    day, has_several = event.calendar.first_day, len(competitions) > 1
    return PastEvent(file, event.title, day, begun, event.settings, competitions, has_several)


def results_of(event: Event, competition: Competition) -> Iterator[tuple[Match, tuple[Side, ...]]]:
    """List each match that has a result, and who sat at it: a substitute takes over the seat, but not its past."""
    at_the_time = {
        (each.line.number, each.match): each.sides
        for each in event.history
        if each.outcome and each.competition is competition
    }
    for match in competition.matches:
        if match.outcome:
            yield match, at_the_time.get((line_of(match), match.number), match.sides)


def line_of(match: Match) -> int:
    """Give the number of the line in which the match's result was first written."""
    line = match.ended or match.line
    return line.number if line else 0


def score_of(match: Match) -> float | None:
    """Give the first side's score. A heat has none, nor has a walkover, which says nothing of anyone's level."""
    outcome = match.outcome
    if not isinstance(outcome, Duel) or outcome.ending in (Ending.WALKOVER, Ending.BOTH_ABSENT):
        return None
    return 0.5 if outcome.winner is None else 1 - outcome.winner


class _Days:
    """A league's file runs over many days, and its results need carry no times."""

    def __init__(self, text: str, first_day: date | None) -> None:
        self._lines: list[int] = []
        self._days = [first_day]
        for number, source in enumerate(LINE_END.split(text), 1):
            if _MAY_BE_DATE.match(source) and (line := read_line(source)) and line.sets("date"):
                with suppress(Refusal):
                    self._days.append(read_date(line.value))
                    self._lines.append(number)

    def at(self, line: int) -> date | None:
        return self._days[bisect(self._lines, line)]


def _competition(event: Event, competition: Competition, days: _Days) -> PastCompetition:
    rows, results = placings(competition), list(results_of(event, competition))
    played = []
    for match, players in results:
        if (score := score_of(match)) is not None:
            length, line = competition.distance(match).length or 1, line_of(match)
            played.append(Played(days.at(line), line, (players[0].name, players[1].name), score, length))
    winner = champion(rows)
    books = [phase.scorebook for phase in competition.reached if phase.scorebook]
    cards = [player for book in books for player, card in book.cards.items() if card]
    stayed_away = {player for book in books[:1] for player in book.cards}.difference(cards)
    entrants = [
        PastPlayer(row.player, row.place, _ratings(competition, row.player), row.prize, row.player not in stayed_away)
        for row in rows
    ]
    seated = dict.fromkeys(player for _, sides in results for player in players_of(sides))
    return PastCompetition(
        name=competition.name,
        is_closed=bool(competition.closed_at),
        is_complete=competition.is_complete,
        has_opened=competition.has_opened,
        is_for_season=competition.settings.season,
        is_of_teams=competition.is_of_teams,
        matches=len(results),
        has_results=bool(results or cards),
        champion=winner.name if winner else "",
        entrants=entrants,
        replaced=[player for player in seated if player not in competition.listed_at],
        played=played,
        figures=[(days.at(_began(competition, each.match)), each) for each in figures(event, competition)],
        currency=currency_of(competition.settings),
        links=[(days.at(_began(competition, each.number)), each) for each in links(event, competition)],
        members=[*event.squads.members],
    )


def _began(competition: Competition, number: int) -> int:
    match = competition.match(number)
    return began_at(match) if match else 0


def _ratings(competition: Competition, player: Player) -> tuple[Fraction, ...]:
    if player.rating is None:
        return ()
    if len(player.people) == 1:
        return (player.rating,)
    # A pair keeps only its mean; the two ratings are in its line.
    return ratings_of_pair(competition.listed_at[player].body, player.rating)
