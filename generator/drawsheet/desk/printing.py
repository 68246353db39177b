"""What the desk does before printing: it offers a draw that is still to be made, and names what was asked for."""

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


def listing_named(words: str) -> str:
    """The sheet's own name for what follows "print"."""
    if words.startswith("prize"):
        return "prizes"
    return "wallchart" if words.startswith(("wall", "cross")) else "standings"
