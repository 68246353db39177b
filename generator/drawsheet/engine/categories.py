"""Each category has its leaders, and may have prizes of its own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from drawsheet.engine import prizes
from drawsheet.engine.competition import Competition
from drawsheet.engine.handout import Pot, PrizeList, hand_out
from drawsheet.model.categories import CategoryPrizes
from drawsheet.model.line import Line
from drawsheet.model.problems import Problem
from drawsheet.model.settings import Scope, Setting
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words, nearest
from drawsheet.ranking.levels import Level, levels_by

Places = Mapping[Player, int]
"""Each player has this place. The players are in seed order."""
_MAIN, _CONSOLATION, _FIRST_CATEGORY = range(3)


class Award(NamedTuple):
    category: str
    rank: int
    """A category's first prize has rank 1."""
    amount: Fraction
    players: list[Player]
    """Several players share it if they are level."""


def leaders(competition: Competition, places: Places) -> dict[str, list[Player]]:
    """Find who leads each category, and each rating limit that has prizes. Nobody leads before the first result."""
    if not competition.has_results:
        return {}
    limits = [each for each in competition.settings.category_prizes if not each.category]
    groups = [*(CategoryPrizes(name, None) for name in _names([competition])), *limits]
    return {each.name: levels[0] for each in groups if (levels := _eligible(competition, each, places))}


def money(competition: Competition, places: Places, in_plate: Places) -> tuple[dict[Player, Fraction], ...]:
    """Work out what each takes by the main table, category prizes included, and by the consolation's."""
    main: dict[Player, Fraction] = {}
    plate: dict[Player, Fraction] = {}
    for pot in _pots(competition, places, in_plate):
        won = plate if all(each.list == _CONSOLATION for each in pot.claims) else main
        won |= prizes.shared_out([pot.total], {player: 1 for player in competition.seeds if player in pot.players})
    return main, plate


def awards(competition: Competition, places: Places, in_plate: Places) -> list[Award]:
    lists = competition.settings.category_prizes
    taken = [(claim, pot) for pot in _pots(competition, places, in_plate) for claim in pot.claims]
    return [
        Award(lists[index - _FIRST_CATEGORY].name, rank, amount, [p for p in places if p in level and p in pot.players])
        for (index, rank, amount, level), pot in sorted(taken, key=lambda each: each[0][:2])
        if index >= _FIRST_CATEGORY
    ]


class Source(NamedTuple):
    """Someone has this prize, or a share of it."""

    rank: int
    category: str = ""
    is_consolation: bool = False


def sources(competition: Competition, places: Places, in_plate: Places) -> dict[Player, list[Source]]:
    """List what each player's money is for."""
    lists = competition.settings.category_prizes
    made: dict[Player, list[Source]] = defaultdict(list)
    for pot in _pots(competition, places, in_plate):
        for index, rank, _, level in sorted(pot.claims, key=lambda claim: claim[:2]):
            category = lists[index - _FIRST_CATEGORY].name if index >= _FIRST_CATEGORY else ""
            for player in level & pot.players:
                made[player].append(Source(rank, category, index == _CONSOLATION))
    return made


def _pots(competition: Competition, places: Places, in_plate: Places) -> list[Pot]:
    main, plate = prizes.amounts(competition.settings, len(competition.roster))
    own = (
        PrizeList([prize.amount for prize in each.amounts], _eligible(competition, each, places))
        for each in competition.settings.category_prizes
    )
    return hand_out([PrizeList(main, _levels(places)), PrizeList(plate, _levels(in_plate)), *own])


def _eligible(competition: Competition, group: CategoryPrizes, places: Places) -> list[Level]:
    gone = competition.attendance.withdrawn
    return _levels({player: place for player, place in places.items() if group.admits(player) and player not in gone})


def _levels(places: Places) -> list[Level]:
    return levels_by(places, lambda player: -places[player])


def _names(competitions: Sequence[Competition]) -> list[str]:
    """List the categories, each as it was first spelt."""
    names: dict[str, str] = {}
    for name in (name for each in competitions for player in each.roster for name in player.categories):
        names.setdefault(fold(name), name)
    return list(names.values())


def warnings(competitions: Sequence[Competition]) -> Iterator[Problem]:
    # A line above the first section need not suit every competition.
    using: dict[tuple[Line, CategoryPrizes], list[Competition]] = defaultdict(list)
    for competition in (each for each in competitions if each.roster):
        yield from _taken_for_names(competition)
        for group in competition.settings.category_prizes:
            using[competition.set_at[Setting(group.title, Scope.COMPETITION, group).field], group].append(competition)
    for (line, group), own in using.items():
        if any(group.admits(player) for each in own for player in each.roster):
            yield from (problem for each in own for problem in _misspelt(each, group))
            continue
        if not group.category:
            remedy = 'Check the limit. Only players with a rating count, as in "Ana; Hilltop; 1500".'
            yield line.warning(f"Nobody is rated {group.name}, so these prizes are not paid.", remedy)
            continue
        names = _names(own)
        close = nearest(group.category, tuple(names))
        known = f" The list has {in_words(names)}." if names else ""
        remedy = f"Did you mean {close}?" if close else f'Write "; category={group.category}" after a name.{known}'
        yield line.warning(f'Nobody is in the category "{group.category}", so these prizes are not paid.', remedy)


def _misspelt(competition: Competition, group: CategoryPrizes) -> Iterator[Problem]:
    """Warn of a category that differs only by marks or a plural. U16 is near U18, but means something else."""

    def bare(name: str) -> str:
        return "".join(filter(str.isalnum, fold(name))).removesuffix("s")

    for player in (each for each in competition.roster if group.category and not group.admits(each)):
        for name in (each for each in player.categories if bare(each) == bare(group.name)):
            yield competition.listed_at[player].warning(
                f'{player.name} is in the category "{name}", and so cannot win the prizes for "{group.name}".',
                f'If it is the same category, write "category={group.name}".',
                name,
            )


def _taken_for_names(competition: Competition) -> Iterator[Problem]:
    """In "Players: Ana; category=U18, women, Bo", every comma begins a new player."""
    known = {*map(fold, _names([competition])), *(fold(each.name) for each in competition.settings.category_prizes)}
    for before, player in pairwise(competition.roster) if known else ():
        line, is_odd = competition.listed_at[player], player.name.islower() and not before.name.islower()
        if before.categories and line is competition.listed_at[before] and (is_odd or fold(player.name) in known):
            yield line.warning(
                f'"{player.name}" counts as a player, but looks like a category of {before.name}.',
                'List one player to a line, or put "double quotes" around the categories: category="U18, women".',
                player.name,
            )
