"""Prizes from several lists are handed out so that nobody takes two."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from drawsheet.model.sides import Player
from drawsheet.ranking.levels import Level


class PrizeList(NamedTuple):
    amounts: Sequence[Fraction]
    levels: Sequence[Level]
    """These players are eligible, best first."""


class Claim(NamedTuple):
    """One of these level players has this prize."""

    list: int
    rank: int
    amount: Fraction
    players: frozenset[Player]


class Pot(NamedTuple):
    """These players share these prizes equally. Without a tie there is one prize and one player."""

    players: frozenset[Player]
    claims: list[Claim]

    @property
    def total(self) -> Fraction:
        return sum((each.amount for each in self.claims), Fraction())

    @property
    def each(self) -> Fraction:
        return self.total / len(self.players)


def hand_out(lists: Sequence[PrizeList]) -> list[Pot]:
    """Give each prize, largest first and the earlier list first among equals, to the best player without one."""
    prizes = [(amount, index, rank) for index, own in enumerate(lists) for rank, amount in enumerate(own.amounts, 1)]
    holders: dict[Player, frozenset[Player]] = {}
    claims = []
    for amount, index, rank in sorted((each for each in prizes if each[0]), key=lambda each: -each[0]):
        levels = map(frozenset, lists[index].levels)
        if level := next((each for each in levels if _make_room(each, holders, set())), None):
            claims.append(Claim(index, rank, amount, level))
    return [pot for tie in _ties(claims) for pot in _shared(tie)]


def _make_room(level: frozenset[Player], holders: dict[Player, frozenset[Player]], tried: set[object]) -> bool:
    """Find one of them to hold one more prize, if need be by passing theirs to someone who is level with them.

    So the order in which level players are listed decides nothing.
    """
    if level in tried:
        return False
    tried.add(level)
    free = next((each for each in level if each not in holders), None)
    if taker := free or next((each for each in level if _make_room(holders[each], holders, tried)), None):
        holders[taker] = level
    return taker is not None


def _ties(claims: list[Claim]) -> list[Pot]:
    """Group the claims that have players in common, largest first within each."""
    groups: list[frozenset[Player]] = []
    for players in dict.fromkeys(each.players for each in claims):
        joined = players.union(*(each for each in groups if each & players))
        groups = [*(each for each in groups if not each & players), joined]
    return [Pot(group, [each for each in claims if each.players <= group]) for group in groups]


def _shared(tie: Pot) -> Iterator[Pot]:
    """Share a tie's prizes equally, except that nobody outside a category gains more than the other prizes allow."""
    while tie.claims and tie.players:
        poorest = part = tie
        while parts := [
            _best_for(part.players - eligible, tie.claims)
            for eligible in dict.fromkeys(each.players for each in tie.claims)
            if part.players & eligible and part.players - eligible
        ]:
            part = min(parts, key=lambda pot: pot.each)
            poorest = min(poorest, part, key=lambda pot: pot.each)
        if poorest.claims:
            yield poorest
        tie = Pot(tie.players - poorest.players, [each for each in tie.claims if each not in poorest.claims])


def _best_for(players: frozenset[Player], claims: list[Claim]) -> Pot:
    """Find the most that these players could take, with one prize each."""
    holders: dict[Player, frozenset[Player]] = {}
    return Pot(players, [each for each in claims if _make_room(each.players & players, holders, set())])
