"""What the prompt says once something is saved."""

from datetime import datetime

from drawsheet.director.agenda import agenda
from drawsheet.director.proposals import held_until
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.engine.placings import Placing, champion, placings
from drawsheet.formats.terms import Status
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import (
    AboutTable,
    Add,
    Cancel,
    Close,
    Correct,
    Keep,
    Note,
    Pair,
    Reopen,
    Repechage,
    Swap,
    named_in,
)
from drawsheet.model.text import counted, in_words
from drawsheet.reports.history import in_plain_words
from drawsheet.reports.language import ordinal
from drawsheet.reports.words import one_of_round
from drawsheet.terminal import views
from drawsheet.terminal.console import Styled, complain, say
from drawsheet.terminal.desk import Written
from drawsheet.terminal.saving import renumbered

_MOST_TOLD = 8


def tell(written: Written, now: datetime) -> None:
    happenings, word = written.happenings, written.event.floor.word
    prefix = f"[{written.after.name}] " if len(written.event.competitions) > 1 else ""
    for happening in happenings:
        if not happening.is_draw:
            say(Styled("Saved. ", "good"), f"{prefix}{in_plain_words(happening, word)}.")
    if happenings and happenings[-1].is_draw:
        say(Styled("Saved. ", "good"), f"{prefix}The draw is made.")
    elif happenings:
        _tell_what_follows(written, happenings[-1], now)
    if moved := renumbered(written):
        say(f"{moved}.")
    if len(written.after.chain.opened) > len(written.before.chain.opened) and (words := place_given_up(written.before)):
        complain(Styled("That gave up a repechage: ", "warning"), words, ' To have it after all, type "undo" first.')
    if happenings and not isinstance(happenings[-1].entry, Note):
        _tell_next_call(written.event, now)
    tell_warnings(written)


def place_given_up(competition: Competition) -> str:
    """What opening the next phase would forfeit. Empty if nothing."""
    lines = [f'"{write_entry(Repechage(each), competition.roster)}"' for each in competition.chain.next_best()]
    return f"a qualifier has withdrawn, and without {in_words(lines, 'or')} the place stays empty." if lines else ""


def _tell_next_call(event: Event, now: datetime) -> None:
    """What `go` would do, if that is more than the prompt has said already."""
    if not (event.floor.count or any(each.chain.next_best() for each in event.competitions)):
        return
    if items := [item for item in agenda(event, now) if item.lines]:
        where = f"[{items[0].competition.name}] " if len(event.competitions) > 1 else ""
        say(
            Styled("go", "bold"),
            f": {where}{items[0].words}",
            f' ({len(items) - 1} more under "queue")' if items[1:] else "",
        )


def tell_warnings(written: Written) -> None:
    for warning in written.warnings:
        complain(Styled("Warning: ", "warning"), warning.message)


def tell_size(competition: Competition) -> None:
    if phase := competition.playing:
        say(f"{counted(len(phase.seeds), 'player')} {phase.shape_in_words()}.")


def _tell_what_follows(written: Written, happening: Happening, now: datetime) -> None:
    competition, entry = written.after, happening.entry
    winners = [outcome.winner if outcome else "unplayed" for outcome in (happening.outcome, happening.earlier)]
    if isinstance(entry, Note | Keep | Pair | AboutTable | Close | Reopen):
        return
    if isinstance(entry, Correct | Cancel):
        _tell_seat_changes(written.before, competition)
    rows = placings(competition)
    if competition.is_complete and (words := place_given_up(competition)):
        say(f"Nothing is left to play: {words}", f" {winner.name} then wins." if (winner := champion(rows)) else "")
        return
    if competition.is_complete:
        _tell_the_end(rows)
        return
    match = competition.match(happening.match) if happening.match else None
    if match and match.outcome and winners[0] != winners[1] and not competition.is_held(match):
        by_player = {row.player: row for row in rows}
        for player in sorted(match.players, key=lambda player: by_player[player].place)[:_MOST_TOLD]:
            if words := _next_for(competition, by_player[player], player is match.winner):
                say(words)
    for row in rows if isinstance(entry, Add | Swap | Repechage) else ():
        if row.player in named_in(entry) and competition.next_match(row.player):
            say(_next_for(competition, row, has_won=False))
    _tell_what_is_due(written, now)


def _tell_the_end(rows: list[Placing]) -> None:
    if winner := champion(rows):
        runners_up = [row.player.name for row in rows if row.place == 2]
        say(
            Styled(f"{winner.name} is the champion!", "good"), f" Second: {in_words(runners_up)}." if runners_up else ""
        )
    else:
        first = [row.player.name for row in rows if row.place == 1]
        say(f"It is over: {in_words(first)} share first place." if first[1:] else "It is over, with no champion.")


def _tell_what_is_due(written: Written, now: datetime) -> None:
    before, phase = written.before.playing, written.after.playing
    if before and phase and phase.setup.number > before.setup.number:
        say(f"Through to the {phase.setup.format}: {in_words((player.name for player in phase.seeds), most=17)}.")
        if not phase.needs_draw and phase.matches:
            views.list_matches(written.after, [match for match in phase.matches if match.is_playable][:_MOST_TOLD])
    if phase and (due := held_until(phase, now)):
        say(f"The next pairings are due at {due:%H:%M}.")
    elif phase and not written.event.floor.count and (phase.needs_draw or phase.can_pair):
        say(f'Type "next" to {"make the draw" if phase.needs_draw else "pair those who are free"}.')


def _next_for(competition: Competition, row: Placing, has_won: bool) -> str:
    player, place, phase = row.player, ordinal(row.place), competition.playing
    if match := competition.next_match(player):
        round_ = one_of_round(competition.phase_of(match).round_name(match))
        round_ = round_ if round_.startswith("Pool") else round_.lower()
        return f"{player.name} meets {match.against(player)} in {match.id} ({round_})."
    if row.status is Status.ELIMINATED and phase and not (phase.has_skeleton or phase.is_played_out):
        return f"{player.name} is out."
    if row.status is Status.ELIMINATED:
        return f"{player.name} {'finishes' if has_won else 'is out,'} in {place} place."
    if row.status is Status.QUALIFIED:
        return f"{player.name} is through to the {competition.next_stage}."
    if phase and phase.has_skeleton and row.place == 1:
        left = in_words(match.id for match in competition.matches if match.is_to_come)
        return f"{player.name} is in first place. Still to play before the podium: {left}."
    return ""


def _tell_seat_changes(before: Competition, after: Competition) -> None:
    for new in after.matches:
        old = before.match(new.number)
        were, are = ([player.name for player in each.players] if each else [] for each in (old, new))
        for now, was in zip(
            [each for each in are if each not in were], [each for each in were if each not in are], strict=False
        ):
            say(f"{now} takes {was}'s seat in {new.id}.")
