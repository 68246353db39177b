"""The prize list says who has won each prize, or until the end what there is to win."""

from fractions import Fraction
from typing import NamedTuple

from drawsheet.engine import prizes
from drawsheet.engine.competition import Competition
from drawsheet.engine.placings import category_prizes, consolation, placings, prize_money
from drawsheet.model.sides import Player
from drawsheet.reports.language import _, ordinal, said


class Prize(NamedTuple):
    won_for: str
    player: Player | None
    amount: Fraction


def prize_list(competition: Competition) -> list[Prize]:
    return _won(competition) or _to_be_won(competition)


def _won(competition: Competition) -> list[Prize]:
    rows = placings(competition)
    main, plate = prize_money(competition, {row.player: row.place for row in rows})
    categories: dict[Player, list[str]] = {}
    for award in category_prizes(competition, rows):
        for player in award.players:
            categories.setdefault(player, []).append(_rank_in(said(award.category), award.rank))
    by_place = [
        Prize(" + ".join(categories.get(row.player, [ordinal(row.place)])), row.player, main[row.player])
        for row in sorted(rows, key=lambda row: row.player in categories)
        if main.get(row.player)
    ]
    in_plate = (row for row in consolation(competition) if plate.get(row.player))
    return by_place + [Prize(_rank_in(_("Consolation"), row.place), row.player, plate[row.player]) for row in in_plate]


def _to_be_won(competition: Competition) -> list[Prize]:
    settings = competition.settings
    main, plate = prizes.amounts(settings, len(competition.roster))
    lists = [("", main), (_("Consolation"), plate)]
    lists += [(said(each.name), [prize.amount for prize in each.amounts]) for each in settings.category_prizes]
    return [
        Prize(_rank_in(name, rank), None, amount)
        for name, amounts in lists
        for rank, amount in enumerate(amounts, 1)
        if amount
    ]


def _rank_in(name: str, rank: int) -> str:
    return f"{name}, {ordinal(rank)}" if name else ordinal(rank)
