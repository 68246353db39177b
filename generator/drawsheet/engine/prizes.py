"""The prize fund is worked out and shared here. Money is never a float."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor

from drawsheet.model.settings import CompetitionSettings
from drawsheet.model.sides import Player
from drawsheet.ranking.levels import levels_by


def fund(settings: CompetitionSettings, entrants: int) -> Fraction:
    kept = settings.retention
    return max(settings.fee.amount * entrants * (1 - kept.percent / 100) - kept.fixed.amount, Fraction())


def amounts(settings: CompetitionSettings, entrants: int) -> tuple[list[Fraction], list[Fraction]]:
    """Work out each prize of the main table and of the consolation. Percentages round by largest remainder."""
    shares = [*settings.prizes, *settings.consolation_prizes]
    exact = [fund(settings, entrants) * share.percent / 100 for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda index: -(exact[index] % 1))
    rounded_up = by_remainder[: floor(sum(exact)) - sum(map(floor, exact))]
    paid = [floor(exact[index]) + (index in rounded_up) + share.fixed.amount for index, share in enumerate(shares)]
    return paid[: len(settings.prizes)], paid[len(settings.prizes) :]


def shared_out(prizes: Sequence[Fraction], places: Mapping[Player, int]) -> dict[Player, Fraction]:
    """Tied players share the prizes of the places that they cover. Odd cents go to the first of them."""
    won: dict[Player, Fraction] = {}
    ahead = 0
    for level in levels_by(places, lambda player: -places[player]):
        cents, odd = divmod(floor(100 * sum(prizes[ahead : ahead + len(level)])), len(level))
        won |= {player: Fraction(cents + (index < odd), 100) for index, player in enumerate(level) if cents + odd}
        ahead += len(level)
    return won


def currency_of(settings: CompetitionSettings) -> str:
    fixed = (share.fixed for share in (*settings.prizes, *settings.consolation_prizes))
    extra = (money for each in settings.category_prizes for money in each.amounts)
    return next((money.currency for money in (settings.fee, *fixed, *extra) if money.currency), "")


def as_money(amount: Fraction, settings: CompetitionSettings) -> str:
    return in_currency(amount, currency_of(settings))


def in_currency(amount: Fraction, currency: str) -> str:
    return f"{plain(amount)} {currency}" if currency.isalpha() else f"{currency}{plain(amount)}"


def plain(amount: Fraction) -> str:
    units, cents = divmod(round(100 * amount), 100)
    return f"{units}.{cents:02}" if cents else str(units)
