"""A typed rubber need not name its match. This finds the match, or tells that the line is no rubber at all."""

import re
from contextlib import suppress
from datetime import date, datetime

from drawsheet.desk.conversation import MOST_CHOICES, Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.narration import label
from drawsheet.desk.words import sayings
from drawsheet.desk.words.requests import WORDS_WITH_MORE
from drawsheet.desk.words.rubbers import Fixture, Typed
from drawsheet.engine.applying.finding import AlreadyPlayed
from drawsheet.engine.applying.rubber_lines import team_match
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.journal.grammar.reading import EXAMPLES, read_entry
from drawsheet.journal.grammar.rubbers import RubberLine, read_rubber, rubber_line
from drawsheet.model.entries import Result, RubberEntry
from drawsheet.model.match import Match
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.roster import Ambiguous
from drawsheet.model.sides import Player, words_of
from drawsheet.model.text import fold, in_words, masked

_HEAD = re.compile(r"(?i)(?:(correct) )?(?:m([0-9]{1,6})[:,]? )?")
_NO_NAMES = frozenset("v vs d def bt beat beats drew won lost to with by no show w o and walkover retired".split())
_MOST_WORDS_IN_A_NAME = 3


def fixture_meant(desk: Desk, text: str, competitions: list[Competition]) -> Dialogue[tuple[Fixture, Typed] | None]:
    event = desk.event()
    if line := rubber_line(text):
        return _by_number(event, line, competitions)
    head = _HEAD.match(masked(text))
    assert head
    typed, number = Typed(text[head.end() :], fold(head[1] or "")), int(head[2]) if head[2] else None
    first = typed.rest.partition(" ")[0]
    if fold(first) in (*EXAMPLES, *WORDS_WITH_MORE) and not event.squads.members.with_words(first):
        return None
    fixtures = [
        Fixture(event.squads, competition, match)
        for competition in competitions
        for match in _matches_of_those_named(event, competition, typed)
        if number in (None, match.number)
    ]
    if not fixtures:
        _check_is_paired(event, competitions[0], first)
        return None
    read, refusals = dict[Fixture, RubberEntry](), dict[Fixture, Refusal]()
    for fixture in fixtures:
        try:
            read[fixture] = fixture.read(typed)
        except Refusal as refusal:
            refusals[fixture] = refusal
    read = {fixture: entry for fixture, entry in read.items() if any(entry.sides)}
    if _is_about_teams(text, typed, competitions, list(read)):
        return None
    if not (chosen := _likeliest(event, read, refusals)):
        return None
    return (yield from _choose(desk, chosen)), typed


def _check_is_paired(event: Event, competition: Competition, word: str) -> None:
    """Until a round is paired a squad's member has no match, and would be told that they are no player."""
    is_member = event.squads.members.with_words(word) and not competition.roster.beginning_with(word)
    if is_member and competition.can_pair and not competition.matches:
        raise Refusal("No round is paired yet, so there is no match for that rubber.", 'Type "next" first.')


def _by_number(event: Event, line: RubberLine, competitions: list[Competition]) -> tuple[Fixture, Typed]:
    """A number is of the competition in use, unless its names are only in the squads of another's match."""
    typed = Typed(line.rest, line.keyword, line.number)
    if not (line.rest or line.keyword == "cancel"):
        raise Refusal("No result is given.", f'Type it like "M{line.match}.{line.number} dave 3-1 al".')
    for competition in competitions if line.rest and competitions[1:] else ():
        with suppress(Refusal):
            fixture = Fixture(event.squads, competition, team_match(competition, line.match))
            if competition is competitions[0]:
                fixture.read(typed)
                break
            if len(read_rubber(line.rest, fixture.short_names, shorthand=True).sides) == 2:
                return fixture, typed
    return Fixture(event.squads, competitions[0], team_match(competitions[0], line.match)), typed


def _matches_of_those_named(event: Event, competition: Competition, typed: Typed) -> list[Match]:
    """List the matches that could take the rubber, of each team with a member whom some word could mean."""
    words = {word for word in words_of(typed.rest) if word[0].isalpha()} - _NO_NAMES
    named: set[Player] = {member for word in words for member in event.squads.members.beginning_with(word)}
    teams = [team for team in competition.roster if not named.isdisjoint(event.squads.of(team))]
    matches = dict.fromkeys(match for team in teams for match in competition.matches_of(team))
    latest = _latest(event)
    return [
        match
        for match in matches
        if match.is_two_sided and len(match.players) == 2 and not (match.was_forfeited and not match.card)
        if (match.card if typed.keyword else match is latest or match.is_playable or _awaits_rubbers(match))
    ]


def _awaits_rubbers(match: Match) -> bool:
    return match.has_begun and not (match.card and match.card.is_full)


def _latest(event: Event) -> Match | None:
    """Give the match of the latest result or rubber."""
    return next((each.about for each in reversed(event.history) if isinstance(each.entry, Result | RubberEntry)), None)


def _is_about_teams(text: str, typed: Typed, competitions: list[Competition], as_rubber: list[Fixture]) -> bool:
    """Where the words could be teams or people, they are teams unless only the people are named in whole words."""
    for competition in competitions:
        try:
            sayings.meanings(text, competition)
        except Refusal as refusal:
            if not isinstance(refusal, AlreadyPlayed):
                continue
        with suppress(Refusal):
            read_entry(text, competition.roster, shorthand=True)
            return True
        for fixture in as_rubber:
            with suppress(Refusal):
                read_rubber(typed.rest, fixture.names, shorthand=True)
                return False
        return True
    return False


def _likeliest(event: Event, read: dict[Fixture, RubberEntry], refusals: dict[Fixture, Refusal]) -> list[Fixture]:
    """Give the matches that may be meant: the card in hand, or else any that is begun, or else the next to play."""
    latest = _latest(event)
    for fixture, refusal in refusals.items():
        # A line that is typed twice must not find the return match to land in.
        is_in_hand = fixture.match is latest or not fixture.match.outcome
        is_repeat = refusal.kind is Reason.ALREADY_ENTERED
        if isinstance(refusal, AlreadyPlayed) and is_in_hand and (fixture.empty or is_repeat):
            raise refusal
    fixtures = list(read)
    if not fixtures:
        unknown = [each for each, refusal in refusals.items() if refusal.kind is Reason.NO_SUCH_PLAYER]
        others = [each for each in refusals.values() if each.kind not in (Reason.NO_SUCH_PLAYER, Reason.NOT_AN_ENTRY)]
        if others:
            raise next((each for each in others if isinstance(each, Ambiguous)), others[0])
        fixtures = [each for each in unknown if each.empty and len(refusals[each].at.split()) <= _MOST_WORDS_IN_A_NAME]
    in_hand = [each for each in fixtures if each.match is latest]
    begun = [each for each in fixtures if each.match.card and not each.match.outcome]
    if in_hand or begun:
        return in_hand or begun
    soonest: dict[object, Fixture] = {}
    for each in sorted(fixtures, key=_due_at):
        # Without both names, any of a team's matches would do, and so only its next is offered.
        key = frozenset(each.teams) if read else None
        soonest.setdefault((each.competition, key, bool(each.match.outcome)), each)
    return list(soonest.values())


def _due_at(fixture: Fixture) -> tuple[datetime, int]:
    """Put the next match to be played first, or the latest of those that have been."""
    if ended := fixture.match.ended:
        return datetime.min, -ended.number
    planned = fixture.competition.planned(fixture.match)
    return planned.moment(date.min) if planned else datetime.max, fixture.match.number


def _choose(desk: Desk, fixtures: list[Fixture]) -> Dialogue[Fixture]:
    if len(fixtures) == 1:
        return fixtures[0]
    ways = [(each.match.id, label(desk.event(), each.competition) + each.match.pairing) for each in fixtures]
    if not desk.can_ask or len(ways) > MOST_CHOICES:
        matches = in_words((f"{number} ({pairing})" for number, pairing in ways), "or", 4)
        raise Refusal(f"That could be a rubber of {matches}.", f'Begin with the match, like "{ways[0][0]}".')
    return fixtures[(yield from desk.choose("A rubber of which match?", ways))]
