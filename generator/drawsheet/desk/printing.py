"""Before printing, the offer to write any draw that play is waiting for."""

from drawsheet.desk import entering
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk


def offer_draws(desk: Desk) -> Dialogue[None]:
    """Only a person is asked, since a script's next line must stay its next line."""
    competitions = desk.event().competitions
    for competition in competitions if desk.is_terminal else ():
        if competition.needs_draw and not competition.closed_at:
            draw = f"The draw of {competition.name}" if competitions[1:] else "The draw"
            if (yield from desk.confirm(f"{draw} is not made yet. Make it now, before printing?")):
                entering.write_next(desk, competition.name)
