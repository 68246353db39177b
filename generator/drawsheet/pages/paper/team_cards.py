"""Each fixture between teams has a score card, which the captains fill in and hand to the secretary."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.match import Match
from drawsheet.model.rubbers import Turn, names_of
from drawsheet.pages.cards import round_of
from drawsheet.pages.plans import Fixture
from drawsheet.pages.words import dotted, which
from drawsheet.reports.language import _
from drawsheet.reports.rubbers import score_in_words
from drawsheet.reports.words import distance_in_words

# More cards than this would take minutes to print, and the later ones come once the earlier are played.
_MOST_CARDS, _MOST_GAMES = 600, 7


class CardRow(NamedTuple):
    number: int
    hints: Sequence[str]
    """Each side has its letter, or the word for doubles."""
    names: Sequence[str]
    score: str


class TeamCard(NamedTuple):
    id: str
    about: str
    teams: Sequence[str]
    squads: Sequence[str]
    games: int
    """Each rubber has a box for so many games."""
    rows: list[CardRow]


def team_cards(event: Event, competitions: Sequence[Competition]) -> list[TeamCard]:
    """Make a card for each match that can be played, in the order of play."""
    open_matches = [
        (competition, match)
        for competition in competitions
        if competition.settings.rubbers and not (competition.closed_at or competition.needs_draw)
        for match in competition.matches
        if match.is_playable and match.is_two_sided and len(match.players) == 2
    ]
    open_matches.sort(key=lambda each: _due_at(*each))
    return [_card(event, *each) for each in open_matches[:_MOST_CARDS]]


def _due_at(competition: Competition, match: Match) -> tuple[datetime, int]:
    planned = competition.planned(match)
    return planned.moment(date.min) if planned else datetime.max, match.round


def _card(event: Event, competition: Competition, match: Match) -> TeamCard:
    distance, planned = competition.distance(match), competition.planned(match)
    fixture = Fixture(competition, match, planned) if planned else None
    when_and_where = (fixture.when(with_day=True), *fixture.where(event.floor.word)) if fixture else ()
    order = match.card.order if match.card else competition.settings.rubbers
    return TeamCard(
        match.id,
        dotted(which(event, competition), round_of(competition, match), *when_and_where, distance_in_words(distance)),
        [team.name for team in match.players],
        [", ".join(member.name for member in event.squads.of(team)) for team in match.players],
        distance.best_of if distance.best_of and 1 < distance.best_of <= _MOST_GAMES else 0,
        [_row(match, number, turn) for number, turn in enumerate(order, 1)],
    )


def _row(match: Match, number: int, turn: Turn) -> CardRow:
    hints = turn.letters or (_("doubles") if turn.is_doubles else "",) * 2
    if match.card and (rubber := match.card.rubbers.get(number)):
        return CardRow(number, hints, [*map(names_of, rubber.sides)], score_in_words(rubber.outcome))
    return CardRow(number, hints, ("", ""), "")
