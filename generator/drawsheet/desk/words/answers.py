"""The desk answers these requests in a few sentences, since they have no view of their own."""

from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import MatchList, Styled, TextTable
from drawsheet.engine import prizes
from drawsheet.engine.club_points import club_table
from drawsheet.engine.competition import Competition
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted
from drawsheet.reports.columns import figure
from drawsheet.reports.prize_list import prize_list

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
        desk.say(f"The prize fund is {fund}, from {counted(entrants, competition.entrant)} at {fee}.")
    rows = [
        [each.won_for, each.player.name if each.player else "", prizes.as_money(each.amount, settings)]
        for each in prize_list(competition)
    ]
    desk.tell(TextTable(rows, right=(2,)))
    for group in (each for each in settings.category_prizes if not any(map(each.admits, competition.roster))):
        desk.complain(Styled(f'Nobody can win the "{group.title}". ', "warning"), 'Type "problems" to see why.')
    tell_of_missing_fee(desk, competition)


def tell_of_missing_fee(desk: Desk, competition: Competition) -> None:
    settings = competition.settings
    if not settings.fee.amount and any(share.percent for share in settings.prizes):
        desk.say('These are shares of the entry fees: set one like "Fee: 5". For fixed amounts: "Prizes: 50, 30, 20".')


def tell_open_matches(desk: Desk, competition: Competition) -> bool:
    """List the matches that can be played now, and say whether there were any."""
    if due := [match for match in competition.matches if competition.is_due(match)]:
        desk.tell(MatchList(competition, due[:_MOST_LISTED]))
        desk.say('These can be played now. Type each result as it comes in, like "dee 3-1".')
    return bool(due)


def tell_club_points(desk: Desk) -> None:
    table = club_table(desk.event())
    if not table.competitions:
        desk.say('No club points are set. Type "Club points: 6, 4, 2, 1" in each competition that gives them.')
    elif not table.rows:
        desk.say('No player has a club. Give one like "edit Ana: club=Red".')
    else:
        desk.tell(TextTable([[str(row.rank), row.name, figure(row.points)] for row in table.rows], right=(0, 2)))
        desk.say(f"That is after {table.finished} of {counted(table.competitions, 'competition')}.")
