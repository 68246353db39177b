"""Once figures are saved, the desk says what they replaced and where they leave their player."""

from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Written
from drawsheet.engine.applying.figures import book_for, figures_awaited
from drawsheet.formats.views import StandingsView
from drawsheet.model.entries import Figures
from drawsheet.model.text import in_words
from drawsheet.reports.language import ordinal
from drawsheet.reports.merits import views_of


def tell(desk: Desk, written: Written, entry: Figures) -> None:
    earlier = {player: written.before.roster.named(player.name) for player in entry.players}
    before = book_for(written.before, tuple(filter(None, earlier.values())))[1]
    replaced = [
        f"{old.text} ({f'{before.word} {number}' if entry.rounds[1:] else player.name})"
        for player, number, finish in entry.figures
        if (same := earlier[player]) and (old := before.cards[same].get(number)) and old != finish
    ]
    if replaced:
        desk.say(f"That replaces {in_words(replaced, most=6)}.")
    if written.after.is_complete:
        return
    phase, book = book_for(written.after, entry.players)
    if len(entry.players) == 1:
        (player,) = entry.players
        for view in (each for each in views_of(phase) if isinstance(each, StandingsView)):
            place = next(row.place for row in view.standings[0].rows if row.player is player)
            if view.measure and (figure := view.measure.spelt.get(player)):
                desk.say(f"{player.name} is {ordinal(place)} so far ({view.measure.heading.lower()} {figure}).")
    # The full screen always shows who is awaited.
    if not desk.shows_the_queue and (awaited := figures_awaited(written.after)):
        is_last_round_in = not book.lacking(book.rounds, written.after.attendance.withdrawn)
        desk.say(str(awaited) if is_last_round_in else awaited.cause)
