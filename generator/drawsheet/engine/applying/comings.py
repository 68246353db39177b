"""Players come and go by late entries, changes of name, no-shows, withdrawals and absences."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from drawsheet.engine.applying import naming
from drawsheet.engine.applying.finding import check_drawn
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Applied, Event, Happening
from drawsheet.formats import FORMATS
from drawsheet.model import entries
from drawsheet.model.entries import AboutPlayer, named_in
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.sides import Partners, Player, Side, players_of
from drawsheet.model.values import Seeding, When


def apply(event: Event, competition: Competition, entry: AboutPlayer, line: Line) -> Applied:
    players, touched = named_in(entry), None
    happening = Happening(line, competition, entry, players, names=tuple(each.name for each in players))
    if competition.settings.rubbers and isinstance(entry, entries.Add | entries.Replace):
        naming.check_team_name(event, (entry.player if isinstance(entry, entries.Add) else entry.new).name)
    match entry:
        case entries.Add():
            happening = happening._replace(placed=_add(competition, entry, line))
        case entries.Edit():
            naming.edit(event, entry)
        case entries.Replace():
            happening = happening._replace(sides=(_replace(event, competition, entry), *players))
        case entries.Remove():
            _remove(event, competition, entry.player, line)
        case entries.Swap():
            _swap(competition, entry, line)
        case entries.Repechage():
            competition.repechage(entry.player)
        case entries.Withdraw() | entries.Reinstate():
            touched = _withdraw(competition, entry, line)
        case _:
            _absent(event, competition, entry, line)
    if isinstance(entry, entries.Edit | entries.Replace):
        event.floor.look_again()
    return happening, touched if isinstance(entry, entries.Withdraw) else None


def _add(competition: Competition, entry: entries.Add, line: Line) -> entries.Add | None:
    player = entry.player
    phase = competition.opened[-1] if competition.opened else None
    if not phase and (entry.against or entry.pool):
        phase = check_drawn(competition)
    competition.check_new(player)
    placed = phase.admit(entry, line) if phase else None
    if phase:
        competition.open(phase, line)
        if not placed:
            competition.waiting_list[player] = phase.setup.number + 1
    competition.enter(player, line)
    if entry.doubt:
        competition.doubts[player] = (player.name, entry.doubt)
    return placed


def _replace(event: Event, competition: Competition, entry: entries.Replace) -> Player:
    """Turn the seat's Player into the substitute, and give the copy of who had it that the history keeps."""
    seat = entry.player
    new = naming.with_partner(seat, entry.person, entry.new) if entry.person else entry.new
    competition.check_name(new)
    earlier = replace(seat)

    def as_it_was(side: Side) -> Side:
        if isinstance(side, Partners):
            return Partners(players_of(map(as_it_was, side.players)))
        return earlier if side is seat else side

    event.history = [each._replace(sides=tuple(map(as_it_was, each.sides))) for each in event.history]
    seat.name, seat.club, seat.rating, seat.start_number = new.name, new.club, new.rating, new.start_number
    seat.aliases, seat.marked_name, seat.details = new.aliases, "", new.details
    competition.renamed()
    competition.attendance.absent.pop(seat, None)
    if seat in competition.attendance.withdrawn:
        competition.attend(entries.Reinstate(seat), competition.heading)
    return earlier


def _remove(event: Event, competition: Competition, player: Player, line: Line) -> None:
    called = [match for match in competition.matches_of(player) if match.has_begun]
    if played := next((match for match in called if match.outcome or match.card), None):
        raise Refusal(f"{player.name} has played in {played.id}.", f'Write "withdraw {player.name}" instead.')
    if len(competition.opened) > 1 and player in competition.opened[0].seeds:
        raise Refusal(f"{player.name} belongs to a phase that is over.", f'Write "withdraw {player.name}" instead.')
    # A heat goes on without them.
    called_off = [match for match in called if len(match.seats) == 2]
    for phase in competition.opened[-1:]:
        if player in phase.seeds:
            phase.strike(player, line)
    for match in called_off:
        match.started = match.table = match.doubt = None
    if called:
        event.floor.look_again()
    competition.strike(player)


def _swap(competition: Competition, entry: entries.Swap, line: Line) -> None:
    phase = check_drawn(competition)
    for player in entry.players:
        if not phase.matches_of(player):
            raise Refusal(f"{player.name} has no seat to swap.", "Check the names.", player.name)
        if played := next((match for match in phase.matches_of(player) if match.has_begun), None):
            raise Refusal(f"{player.name} has played in {played.id}.", "Only those who have not played can swap.")
    phase.exchange(*entry.players)
    competition.open(phase, line)


def _withdraw(competition: Competition, entry: entries.Withdraw | entries.Reinstate, line: Line) -> Iterable[Match]:
    player, attendance, settings = entry.player, competition.attendance, competition.settings
    if isinstance(entry, entries.Withdraw) == (player in attendance.withdrawn):
        state = "has already withdrawn" if isinstance(entry, entries.Withdraw) else "has not withdrawn"
        remedy = "Check the name, or remove the line."
        raise Refusal(f"{player.name} {state}.", remedy, player.name, kind=Reason.ALREADY_SO)
    # A withdrawal opens a first phase that the fixed rule draws. Laying a phase out is slow, so settings come first.
    is_fixed = settings.seeding is not Seeding.RANDOM and not settings.keep_apart
    if is_fixed and not (competition.has_opened or FORMATS[settings.format[0]].rules.is_paired):
        first = competition.playing
        if first and first.setup.number == 1 and first.matches and not first.needs_draw:
            competition.open(first, line)
    return competition.attend(entry, line)


def _absent(event: Event, competition: Competition, entry: entries.Absent | entries.Return, line: Line) -> None:
    absent = competition.attendance.absent
    if isinstance(entry, entries.Return):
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
        competition.attendance.absent_in[entry.player] = max(len(competition.reached), 1)
    for phase in competition.opened[-1:]:
        phase.attend(entry)
