"""The organiser may cut names short, or name only one player of a result. This finds the whole entry."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from drawsheet.engine.applying.finding import AlreadyPlayed, any_match, check_drawn, result_of
from drawsheet.engine.applying.results import match_meant
from drawsheet.engine.applying.starts import match_to_start
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar import reading, shapes
from drawsheet.model.entries import (
    AboutMatch,
    AboutTable,
    Correct,
    Entry,
    Move,
    Note,
    Plan,
    Postpone,
    Result,
    Start,
    Which,
    named_in,
)
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel, Finishes
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Ambiguous, Fit, Found, Roster
from drawsheet.model.sides import Player, players_of
from drawsheet.model.text import in_words, is_quoted

MOST_GUESSES = 40
"""A name that could be more players than this is not tried as each of them."""
Turn = Callable[[Duel], Duel]


class Meaning(NamedTuple):
    competition: Competition
    entry: Entry
    """The entry has the match's number and its players, in the order of their seats."""
    match: Match | None


class _TypedNames:
    """A name typed in full may still be part of another, so every fit counts. Quotes ask for that one name."""

    def __init__(self, roster: Roster, chosen: dict[str, Player]) -> None:
        self._roster, self._chosen, self.partners_change = roster, chosen, roster.partners_change

    def find(self, text: str) -> Found:
        found = self._roster.find(text)
        if is_quoted(text):
            return found
        if text in self._chosen:
            players: tuple[Player, ...] = (self._chosen[text],)
        elif found.fit is Fit.FULL_NAME:
            # "dave" may be the start of "Dave B", but nobody means "P12" by "P1".
            players = (*found.players, *(each for each in self._roster.with_words(text) if each not in found.players))
        else:
            players = tuple(dict.fromkeys((*found.players, *self._roster.beginning_with(text))))
        return Found(min(found.fit, Fit.BEGINNING), players) if players else found

    def unknown(self, text: str) -> Refusal:
        return self._roster.unknown(text)


def meanings(
    text: str, competition: Competition, turn: Turn | None = None, chosen: dict[str, Player] | None = None
) -> list[Meaning]:
    """List every reading of the text that fits the competition as it stands, and refuse if there is none.

    `turn` changes a result's outcome before it is checked.
    """
    chosen = chosen or {}
    try:
        entry = reading.read_entry(text, _TypedNames(competition.roster, chosen), shorthand=True)
    except Ambiguous as ambiguous:
        return _each_candidate(text, competition, turn, chosen, ambiguous)
    if turn:
        if not (isinstance(entry, Result | Correct) and isinstance(entry.outcome, Duel)):
            raise Refusal("That is not a result between two sides.", 'Type "help score" for examples.')
        entry = replace(entry, outcome=turn(entry.outcome))
    return [_completed(entry, competition)]


def _each_candidate(
    text: str, competition: Competition, turn: Turn | None, chosen: dict[str, Player], ambiguous: Ambiguous
) -> list[Meaning]:
    if len(ambiguous.players) > MOST_GUESSES:
        raise ambiguous
    found, refusals = [], []
    for player in ambiguous.players:
        try:
            found += meanings(text, competition, turn, chosen | {ambiguous.at: player})
        except Refusal as refusal:
            refusals.append(refusal)
    is_exact = competition.roster.find(ambiguous.at).players == ambiguous.players[:1]
    # With no opponent to tell them apart, a slip about Dave must not land on Dave B.
    alone = any(shape.names == (ambiguous.at,) for shape in shapes.shapes_of(text, shorthand=True))
    if found and not (is_exact and alone and not any(ambiguous.players[0] in named_in(each.entry) for each in found)):
        return list({meaning.entry: meaning for meaning in found}.values())
    raise refusals[0] if is_exact or len({refusal.args for refusal in refusals}) == 1 else ambiguous


def _completed(entry: Entry, competition: Competition) -> Meaning:
    if not isinstance(entry, AboutMatch | AboutTable | Note | Plan | Postpone) or entry.match is None:
        return Meaning(competition, entry, None)
    typed = entry.match
    if len(typed.sides) == 1:
        is_to_come = isinstance(entry, Result | AboutTable | Plan | Postpone)
        entry = replace(entry, match=_with_opponent(typed, competition, is_to_come))
    assert entry.match
    which = entry.match
    if isinstance(entry, Note | Move | Plan | Postpone):
        match = any_match(competition, which, played=isinstance(entry, Note))
    else:
        match = match_to_start(competition, entry) if isinstance(entry, Start) else match_meant(competition, entry)
    if isinstance(entry, Result) and typed.number is None and len(players_of(typed.sides)) < len(match.players):
        _check_not_ahead(competition, match)
    if isinstance(entry, Result) and typed.number is None and not competition.match(match.number):
        _check_not_part_of_a_played_match(competition, match)
    if isinstance(entry, Result | Correct):
        if match.is_heat and match.seats[2:] and len(typed.sides) == 1 and entry.outcome == Duel(0):
            entry = replace(entry, outcome=Finishes(0, ()))
        accepted = competition.phase_of(match).accept(match, which, entry.outcome)
        if not match.is_two_sided:
            as_named = Which(match.number, which.sides or match.players)
            return Meaning(competition, replace(entry, match=as_named), match)
        entry = replace(entry, outcome=accepted)
    return Meaning(competition, replace(entry, match=match.in_short), match)


def _check_not_ahead(competition: Competition, match: Match) -> None:
    """Where rounds are paired ahead, a score that two partners both report must not land in the next."""
    phase = competition.phase_of(match)
    if phase.pairs_rounds_ahead and match.paired and match.round > phase.round_on and not match.started:
        raise Refusal(
            f"That would be {match.id} ({match.pairing}), and round {phase.round_on} is still on.",
            f'If it is meant, begin the line with "{match.id}". To change a result, begin with "correct".',
        )


def _check_not_part_of_a_played_match(competition: Competition, new: Match) -> None:
    """Where partners change, one name stands for a side. Typed again, it must not make a match of one against one."""
    for match in reversed(competition.matches_of(new.players[0])):
        seats = {match.seat_named(side) for side in new.sides}
        if match.outcome and len(new.players) < len(match.players) and seats == {0, 1}:
            remedy = 'To change it, begin with "correct". For a new match, name all the partners, like "Ana / Bo".'
            raise AlreadyPlayed(f"{match.id} already has a result: {result_of(match)}.", remedy)


def _with_opponent(which: Which, competition: Competition, is_result: bool) -> Which:
    player = players_of(which.sides)[0]
    open_matches = [match for match in competition.matches_of(player) if match.is_playable]
    # Of a pool's several open matches, the one being played is the one meant.
    open_matches = [match for match in open_matches if match.started] or open_matches
    if is_result and which.number is None and competition.playing and competition.playing.pairs_rounds_ahead:
        open_matches = sorted(open_matches, key=lambda match: match.round)[:1]
    if is_result and which.number is None and len(open_matches) != 1:
        if open_matches:
            listed = in_words((f"{match.id} ({match.pairing})" for match in open_matches), most=5)
            remedy = 'Name both players, or give the match number, like "M2 dee won".'
            raise Refusal(f"{player.name} has several open matches: {listed}.", remedy)
        check_drawn(competition)
        coming = competition.next_match(player)
        cause = f"{player.name} has no open match" + (f": {coming.id} is {coming.pairing}." if coming else ".")
        remedy = 'Check the name. To change a result, begin with "correct"; to pair a new round, type "next".'
        raise Refusal(cause, remedy)
    is_found = is_result and which.number is None
    match = open_matches[0] if is_found else any_match(competition, which, played=not is_result)
    return Which(match.number, (match.sides[match.seat_of(player)], *match.opponents(player)))
