"""Comings and goings: late entries, changes of name, no-shows, withdrawals and absences."""

from dataclasses import replace
from datetime import timedelta

from drawsheet.engine.applying import naming
from drawsheet.engine.applying.finding import check_drawn
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats import FORMATS
from drawsheet.model.entries import (
    AboutPlayer,
    Absent,
    Add,
    Edit,
    Reinstate,
    Remove,
    Repechage,
    Replace,
    Return,
    Swap,
    Withdraw,
)
from drawsheet.model.line import Line
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.values import Seeding, When


def apply(event: Event, competition: Competition, entry: AboutPlayer, line: Line) -> None:
    match entry:
        case Add():
            _add(competition, entry, line)
        case Edit():
            naming.edit(event, entry)
        case Replace():
            _replace(event, competition, entry)
        case Remove():
            _remove(event, competition, entry.player, line)
        case Swap():
            _swap(competition, entry, line)
        case Repechage():
            competition.chain.repechage(entry.player)
        case Withdraw() | Reinstate():
            _withdraw(competition, entry, line)
        case _:
            _absent(event, competition, entry, line)
            if not competition.has_opened:
                return
    if isinstance(entry, Edit | Replace):
        event.floor.look_again()
    competition.chain.forget_unopened()


def _add(competition: Competition, entry: Add, line: Line) -> None:
    chain, player = competition.chain, entry.player
    phase = chain.opened[-1] if chain.opened else None
    if not phase and (entry.against or entry.pool):
        check_drawn(competition)
        phase = competition.playing
    competition.check_new(player)
    has_place = bool(phase and phase.admit(entry, line))
    if phase:
        chain.open(phase, line)
        if not has_place:
            chain.waiting_list[player] = phase.setup.number + 1
    competition.enter(player, line)
    if entry.doubt:
        competition.doubts[player] = (player.name, entry.doubt)


def _replace(event: Event, competition: Competition, entry: Replace) -> None:
    """The seat's Player becomes the substitute, and the history keeps a copy of who had it."""
    seat = entry.player
    new = naming.with_partner(seat, entry.person, entry.new) if entry.person else entry.new
    competition.check_name(new)
    earlier = replace(seat)
    event.history = [
        each._replace(players=tuple(earlier if player is seat else player for player in each.players))
        for each in event.history
    ]
    seat.name, seat.club, seat.rating, seat.start_number = new.name, new.club, new.rating, new.start_number
    seat.aliases, seat.marked_name = new.aliases, ""
    competition.roster.refresh()
    competition.attendance.absent.pop(seat, None)
    if seat in competition.attendance.withdrawn:
        _set_withdrawn(competition, seat, None)


def _remove(event: Event, competition: Competition, player: Player, line: Line) -> None:
    called = [match for match in competition.matches_of(player) if match.has_begun]
    if played := next((match for match in called if match.outcome), None):
        raise Refusal(f"{player.name} has played in {played.id}.", f'Write "withdraw {player.name}" instead.')
    if len(competition.chain.opened) > 1 and player in competition.chain.opened[0].seed_of:
        raise Refusal(f"{player.name} belongs to a phase that is over.", f'Write "withdraw {player.name}" instead.')
    # A heat goes on without them.
    called_off = [match for match in called if len(match.seats) == 2]
    for phase in competition.chain.opened[-1:]:
        if player in phase.seed_of:
            phase.strike(player, line)
    for match in called_off:
        match.started = match.table = match.doubt = None
    if called:
        event.floor.look_again()
    competition.strike(player)


def _swap(competition: Competition, entry: Swap, line: Line) -> None:
    check_drawn(competition)
    phase = competition.playing
    assert phase
    for player in entry.players:
        if not phase.matches_of(player):
            raise Refusal(f"{player.name} has no seat to swap.", "Check the names.", player.name)
        if played := next((match for match in phase.matches_of(player) if match.has_begun), None):
            raise Refusal(f"{player.name} has played in {played.id}.", "Only those who have not played can swap.")
    phase.exchange(*entry.players)
    competition.chain.open(phase, line)


def _withdraw(competition: Competition, entry: Withdraw | Reinstate, line: Line) -> None:
    player, attendance = entry.player, competition.attendance
    # It opens a first phase that the fixed rule draws. Any other need not be laid out just to find that it does not.
    settings = competition.settings
    has_fixed_draw = FORMATS[settings.format[0]].draw_line and not (
        settings.seeding is Seeding.RANDOM or settings.keep_apart
    )
    phase = competition.playing if has_fixed_draw and not competition.has_opened else None
    is_withdrawal = isinstance(entry, Withdraw)
    if is_withdrawal == (player in attendance.withdrawn):
        state = "has already withdrawn" if is_withdrawal else "has not withdrawn"
        raise Refusal(f"{player.name} {state}.", "Check the name, or remove the line.", player.name)
    if phase and phase.setup.number == 1 and phase.matches and not phase.needs_draw:
        competition.chain.open(phase, line)
    if isinstance(entry, Withdraw) and entry.after_match:
        attendance.finishing.add(player)
    _set_withdrawn(competition, player, line if is_withdrawal else None)


def _set_withdrawn(competition: Competition, player: Player, withdrawal: Line | None) -> None:
    attendance, is_withdrawn = competition.attendance, withdrawal is not None
    running = [phase for phase in competition.chain.opened[-1:] if not (is_withdrawn and phase.is_played_out)]
    if withdrawal:
        attendance.withdrawn[player] = withdrawal.number
    else:
        del attendance.withdrawn[player]
        attendance.finishing.discard(player)
    for phase in running:
        if player in phase.seed_of:
            phase.set_withdrawn(player, is_withdrawn)


def _absent(event: Event, competition: Competition, entry: Absent | Return, line: Line) -> None:
    absent = competition.attendance.absent
    if isinstance(entry, Return):
        if entry.player not in absent:
            raise Refusal(f"{entry.player.name} is not absent.", 'After a withdrawal, the word is "reinstate".')
        del absent[entry.player]
        return
    until, day = entry.until, event.calendar.day
    if isinstance(until, When) and not until.day and day:
        is_tomorrow = line.time is not None and until.time < line.time and day.year < 9999
        until = When(day + timedelta(is_tomorrow), until.time)
    absent[entry.player] = until
    if isinstance(until, int):
        competition.attendance.absent_in[entry.player] = max(len(competition.chain.live), 1)
    for phase in competition.chain.opened[-1:]:
        phase.attendance_changed()
