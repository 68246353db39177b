"""The rounds of a seated series can be written ahead, and written again when someone comes or goes."""

from drawsheet.desk import narration
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.director import proposals
from drawsheet.engine.applying.finding import check_drawn, check_no_draw_waits
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.problems import Refusal


def has_heats_to_seat(competition: Competition) -> bool:
    phase = competition.playing
    return bool(phase and (phase.seats_rounds_ahead or phase.round_to_seat or phase.rounds_to_seat_again))


def seat_all(desk: Desk, name: str, again: bool = False) -> None:
    def plan(event: Event, competition: Competition) -> list[str]:
        _check(event, competition, again)
        if proposed := proposals.all_rounds(event, competition, desk.clock()):
            return proposals.lines_of(proposed)
        raise Refusal("There is no round left to seat.", 'Type "show" to see the heats.')

    # The search is remembered, so it is done here and not while the file is locked.
    plan(desk.event(), desk.competition(name))
    narration.tell_seating(desk, desk.write(name, plan))


def _check(event: Event, competition: Competition, again: bool) -> None:
    competition.check_not_closed()
    check_no_draw_waits(competition)
    phase = competition.playing
    if not phase:
        return
    if not phase.matches:
        check_drawn(competition)
    if not (again or phase.seats_rounds_ahead):
        raise Refusal("Each round's tables depend on the results of the one before.", 'Type "next" for one round.')
    if not again and phase.rounds_to_seat_again:
        raise Refusal("Every round is seated already.", 'After someone has come or gone, type "pair again".')
    if again and not phase.rounds_to_seat_again:
        raise Refusal("No round can be seated again now.", 'Type "next" for the next one, or "undo" to take one back.')
    # Straight after the old lines, the new ones would be read as further rounds.
    if again and [each for each in event.history if each.competition is competition][-1].is_draw_line:
        raise Refusal("Nothing has changed since these heats were written.", 'To take them back, type "undo".')


def offer_to_seat_again(desk: Desk, competition: Competition) -> Dialogue[None]:
    if not (competition.playing and (rounds := competition.playing.rounds_to_seat_again)):
        return
    which = narration.rounds_in_words(rounds[0], rounds[-1])
    if not desk.is_terminal:
        desk.say(f'Type "pair again" for a new seating of {which}.')
    elif (yield from desk.confirm(f"Seat {which} again? A printed seating would change.")):
        seat_all(desk, competition.name, again=True)
