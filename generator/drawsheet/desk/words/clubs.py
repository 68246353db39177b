"""`clubs` tells the club points, so that the announcer need not wait for the wall to turn."""

from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import TextTable
from drawsheet.engine.club_points import club_table
from drawsheet.model.text import counted
from drawsheet.reports.columns import figure


def tell_club_points(desk: Desk) -> None:
    table = club_table(desk.event())
    if not table.competitions:
        desk.say('No club points are set. Type "Club points: 6, 4, 2, 1" in each competition that gives them.')
    elif not table.rows:
        desk.say('No player has a club. Give one like "edit Ana: club=Red".')
    else:
        desk.tell(TextTable([[str(row.rank), row.name, figure(row.points)] for row in table.rows], right=(0, 2)))
        desk.say(f"That is after {table.finished} of {counted(table.competitions, 'competition')}.")
