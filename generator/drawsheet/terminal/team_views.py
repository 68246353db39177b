"""The desk lists the averages, and looks up a squad's member."""

from drawsheet.desk.replies import Styled, Text, TextTable
from drawsheet.engine.averages import Averages, averages
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.sides import Player
from drawsheet.reports.rubbers import average_columns, least_in_words, percent, team_column
from drawsheet.terminal.console import say, say_table


def averages_table(table: Averages) -> TextTable:
    columns = [team_column(table), *average_columns(table)]
    rows = [
        [str(row.rank), row.member.name, *(each.cells[index] for each in columns)]
        for index, row in enumerate(table.rows)
    ]
    return TextTable(rows, (0, *range(3, 2 + len(columns))), ["", "Name", *(each.head for each in columns)])


def show_averages(competition: Competition) -> None:
    for table in averages(competition):
        say("\n", Styled(table.title, "bold"))
        say_table(*averages_table(table))
        if words := least_in_words(table):
            say(Styled(f"  {words}", "dim"))


def teams_of_members(event: Event, text: str) -> set[Player]:
    """Find the teams of everyone whom a few typed letters could mean."""
    members = set(event.squads.members.beginning_with(text))
    return {
        team for each in event.competitions for team in each.roster if not members.isdisjoint(event.squads.of(team))
    }


def member_rows(event: Event, text: str) -> list[list[Text]]:
    rows: list[list[Text]] = []
    members = event.squads.members.beginning_with(text)
    for competition in event.competitions if members else ():
        tables = averages(competition)
        for member in members:
            if teams := [team.name for team in competition.roster if member in event.squads.of(team)]:
                own = ((table, row) for table in tables for row in table.rows if row.member is member)
                record = "; ".join(f"{table.name}: won {row.won} of {row.played}, {percent(row)}" for table, row in own)
                rows.append([member.name, competition.name if event.competitions[1:] else "", ", ".join(teams), record])
    return rows
