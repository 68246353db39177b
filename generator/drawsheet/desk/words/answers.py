"""The requests that the desk answers in a few sentences, with no view of their own."""

from fractions import Fraction

from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import MatchList, TextTable
from drawsheet.engine import prizes
from drawsheet.engine.competition import Competition
from drawsheet.engine.placings import category_prizes, placings, prize_money
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted
from drawsheet.reports.language import ordinal

_MOST_LISTED = 12


def tell_saved(desk: Desk) -> None:
    if desk.lost():
        raise Refusal("Some lines typed here are no longer in the file.", 'Type "restore" to write them again.')
    desk.say(f"Everything is saved already: each line goes into {desk.path} as you enter it.")


def tell_prizes(desk: Desk, competition: Competition) -> None:
    settings, entrants = competition.settings, len(competition.roster)
    if not (settings.prizes or settings.consolation_prizes or settings.category_prizes):
        desk.say('No prizes are set. Type "Prizes: 100, 50", or "Fee: 5" and "Prizes: 50/30/20".')
        return
    if settings.fee.amount:
        fund, fee = (prizes.as_money(each, settings) for each in (prizes.fund(settings, entrants), settings.fee.amount))
        desk.say(f"The prize fund is {fund}, from {counted(entrants, 'player')} at {fee}.")
    rows = _won(competition) or _to_be_won(competition)
    desk.tell(TextTable([[what, who, prizes.as_money(each, settings)] for what, who, each in rows], right=(2,)))
    tell_of_missing_fee(desk, competition)


def _won(competition: Competition) -> list[tuple[str, str, Fraction]]:
    """What for, who, and how much. Empty until it is over."""
    rows = placings(competition)
    main, plate = prize_money(competition, {row.player: row.place for row in rows})
    won_for = {row.player: ordinal(row.place) for row in rows}
    won_for |= {player: award.category for award in category_prizes(competition, rows) for player in award.players}
    return [
        *((won_for[player], player.name, amount) for player, amount in main.items()),
        *(("consolation", player.name, amount) for player, amount in plate.items()),
    ]


def _to_be_won(competition: Competition) -> list[tuple[str, str, Fraction]]:
    main, plate = prizes.amounts(competition.settings, len(competition.roster))
    lists = [("", main), ("consolation", plate)]
    lists += [(each.name, [prize.amount for prize in each.amounts]) for each in competition.settings.category_prizes]
    return [(name, ordinal(rank), amount) for name, amounts in lists for rank, amount in enumerate(amounts, 1)]


def tell_of_missing_fee(desk: Desk, competition: Competition) -> None:
    settings = competition.settings
    if not settings.fee.amount and any(share.percent for share in settings.prizes):
        desk.say('These are shares of the entry fees: set one like "Fee: 5". For fixed amounts: "Prizes: 50, 30, 20".')


def tell_open_matches(desk: Desk, competition: Competition) -> bool:
    """For "start" where no table needs calling. False if no match is open."""
    if due := [match for match in competition.matches if competition.is_due(match)]:
        desk.tell(MatchList(competition, due[:_MOST_LISTED]))
        desk.say('These can be played now. Type each result as it comes in, like "dee 3-1".')
    return bool(due)
