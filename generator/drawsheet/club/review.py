"""Compares a player's share of wins with their usual share, to see if the difference is more than luck."""

from collections.abc import Iterable, Sequence
from datetime import date
from math import hypot, sqrt
from typing import NamedTuple

from drawsheet.club.archive import PastCompetition, PastEvent, line_of, results_of, score_of
from drawsheet.club.opening import pick_competition
from drawsheet.club.people import Directory, Profile
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.match import Match
from drawsheet.model.outcome import Finish
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Ambiguous, Roster
from drawsheet.model.sides import Player, Side

DAYS, FEWEST = 365, 5
"""The usual level comes from so many days before an event, and takes at least so many matches."""
Z = 1.959964
"""A 95% interval reaches so many standard errors either way."""


class Form(NamedTuple):
    wins: float
    """A draw is half a win."""
    matches: int

    @property
    def value(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Give Wilson's 95% interval, which holds up with few matches and with no wins or no losses."""
        middle = self.wins + Z**2 / 2
        reach = Z * sqrt(self.wins * (1 - self.value) + Z**2 / 4)
        return max(0, (middle - reach) / (self.matches + Z**2)), min(1, (middle + reach) / (self.matches + Z**2))


def is_in_year_before(played: date | None, day: date) -> bool:
    """Say whether a match counts towards the usual level, against which an event of this day is set."""
    return played is not None and 0 < (day - played).days <= DAYS


def share_of(scores: Iterable[float]) -> Form:
    listed = list(scores)
    return Form(sum(listed), len(listed))


def usual_share(person: Profile, events: Iterable[PastEvent], directory: Directory, day: date) -> Form:
    """Give the person's share of wins in the year before this day."""
    return share_of(
        score
        for event in events
        for competition in event.competitions
        for match in competition.played
        if is_in_year_before(match.day, day)
        for name, score in zip(match.sides, (match.score, 1 - match.score), strict=True)
        if person in directory.named(name)
    )


def difference(now: Form, usual: Form) -> tuple[float, float]:
    """Give Newcombe's 95% interval for the difference of two shares, which is made from their Wilson intervals."""
    (low, high), (usual_low, usual_high), gap = now.interval, usual.interval, now.value - usual.value
    below, above = hypot(now.value - low, usual_high - usual.value), hypot(high - now.value, usual.value - usual_low)
    return gap - below, gap + above


def verdict(now: Form, usual: Form) -> str:
    if usual.matches < FEWEST or not now.matches:
        return "too few matches"
    low, high = difference(now, usual)
    return "better" if low > 0 else "worse" if high < 0 else "usual"


class Showing(NamedTuple):
    """This is how one person did in one competition."""

    competition: Competition
    past: PastCompetition
    results: list[tuple[Match, tuple[Side, ...], int]]
    """Each result, in order of play, has its match, who played it, and which of them the person was."""
    cards: list[dict[int, Finish]]
    """In each phase without matches, the person handed in these figures, by round."""
    place: int | None
    form: Form


def showings(
    name: str, event: Event, own: PastEvent, chosen: str | None, directory: Directory
) -> tuple[Profile, list[Showing]]:
    """Find the person who is named, and how they did in each competition of the event that they entered."""
    wanted = [pick_competition(event, chosen)] if chosen else event.competitions
    both = [each for each in zip(event.competitions, own.competitions, strict=True) if each[0] in wanted]
    person = person_named(name, [each for _, past in both for each in _people_of(past, directory)])
    found = []
    for competition, past in (each for each in both if person in _people_of(each[1], directory)):
        played = sorted(results_of(event, competition), key=lambda each: line_of(each[0]))
        results = [
            (match, players, side)
            for match, players in played
            for side, player in enumerate(players)
            if person in directory.named(player.name)
        ]
        scores = (1 - score if side else score for match, _, side in results if (score := score_of(match)) is not None)
        places = (each.place for each in past.entrants if person in directory.named(each.player.name))
        books = (phase.scorebook for phase in competition.reached if phase.scorebook)
        cards = [card for book in books for each, card in book.cards.items() if person in directory.named(each.name)]
        found.append(Showing(competition, past, results, cards, next(places, None), share_of(scores)))
    return person, found


def _people_of(past: PastCompetition, directory: Directory) -> list[Profile]:
    players = [*(each.player for each in past.entrants), *past.replaced]
    return [person for player in players for person in directory.named(player.name)]


def person_named(typed: str, people: Sequence[Profile]) -> Profile:
    """Find a person by a typed name as the prompt would, and by an earlier spelling too."""
    roster, known = Roster(), {}
    for person in dict.fromkeys(people):
        for name in (person.name, *person.aliases):
            known[player := Player(name)] = person
            roster.add(player)
    found = {known[player]: player for player in roster.find(typed).players or roster.beginning_with(typed)}
    if len(found) > 1:
        raise Ambiguous(typed, tuple(found.values()))
    if not found and "/" in typed:
        raise Refusal("A review is about one person.", "Name one of the pair.")
    if not found:
        raise roster.unknown(typed)
    return next(iter(found))
