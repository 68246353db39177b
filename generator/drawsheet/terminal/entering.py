"""Entries and settings typed at the prompt."""

from drawsheet.director import proposals
from drawsheet.engine.applying.drawing import phase_to_draw
from drawsheet.engine.applying.finding import AlreadyPlayed, check_no_draw_waits
from drawsheet.engine.checks import in_the_plan
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import placings, undecided
from drawsheet.engine.stalls import awaited
from drawsheet.formats.terms import Status
from drawsheet.journal.dates import score_like_a_time
from drawsheet.journal.names.doubts import in_doubt
from drawsheet.journal.settings.keys import read_setting
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import (
    Add,
    Cancel,
    Close,
    Correct,
    Draw,
    DrawLine,
    Keep,
    Note,
    Reopen,
    Result,
    Start,
    Withdraw,
    named_in,
)
from drawsheet.model.line import Line
from drawsheet.model.outcome import Ending
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import Scope
from drawsheet.model.text import fold, in_words, masked
from drawsheet.terminal import narration, saving, shorthand, views
from drawsheet.terminal.asking import Asker, Cancelled, choose, confirm, until_accepted
from drawsheet.terminal.console import Styled, complain, say
from drawsheet.terminal.desk import Desk, Written, pick_competition
from drawsheet.terminal.shorthand import Meaning


class _PlayedOn(Refusal):
    """A correction whose players are in later matches. The lines are the two ways out."""

    def __init__(self, match: str, later: list[str], cancels: list[str], keep: str) -> None:
        lines = "".join(f"\n  {line}" for line in cancels)
        if later:
            super().__init__(
                f"Later matches rest on {match}: {in_words(later)}.", f"To clear the way, first write:{lines}"
            )
        else:
            remedy = f'Undo that draw first, or write the correction and "{keep}" at the prompt or in the file.'
            super().__init__(f"This correction of {match} would change who qualified, and the draw is made.", remedy)
        self.cancels, self.keep = cancels, keep


def understand(asker: Asker, text: str, competitions: list[Competition]) -> Meaning:
    """The first competition is the one in use; the others are tried if the text does not fit it."""
    try:
        found = shorthand.meanings(text, competitions[0])
    except AlreadyPlayed:
        # A result typed twice must not find another competition to land in.
        raise
    except Refusal:
        found = [meaning for other in competitions[1:] for meaning in _results_in(other, text)]
        if not found:
            raise
    if len(found) == 1:
        return found[0]
    lines = [
        (f"{each.competition.name}: " if len(competitions) > 1 else "")
        + write_entry(each.entry, each.competition.roster)
        for each in found
    ]
    if not asker.can_ask or len(found) > 9:
        raise Refusal(f"That could be {in_words(lines, 'or', 4)}.", "Give the match number, or a full name in quotes.")
    say("That could be more than one thing:")
    return found[choose(asker, "Which? ", [(line, "") for line in lines])]


def _results_in(competition: Competition, text: str) -> list[Meaning]:
    # A mistyped number alone must not land in a competition that the organiser was not thinking of.
    if not any(competition.roster.beginning_with(word) for word in text.split()):
        return []
    try:
        return [each for each in shorthand.meanings(text, competition) if each.match or named_in(each.entry)]
    except Refusal:
        return []


def as_typed(meaning: Meaning, typed: Line | None, table_word: str = "table") -> str:
    """The entry in full, with the time and the remark that were typed with it."""
    text = write_entry(meaning.entry, meaning.competition.roster, table_word)
    if not typed:
        return text
    return (
        ("" if typed.time is None else f"{typed.time:%H:%M} ") + text + (f"  # {typed.remark}" if typed.remark else "")
    )


def enter(desk: Desk, asker: Asker, meaning: Meaning, typed: Line | None = None) -> Written:
    name, word = meaning.competition.name, desk.event().floor.word
    _check_doubts(desk.event(), asker, meaning, typed)
    meaning = _with_its_place(desk, meaning)
    text, entry = as_typed(meaning, typed, word), meaning.entry

    def check(written: Written) -> None:
        if isinstance(entry, Correct) and any(each.line >= written.first_line for each in written.warnings):
            _refuse_if_played_on(written, entry)

    lines = [text]
    # A script's answers would be put out of step by a question that only some late entries bring.
    if _is_a_big_step(meaning) or (asker.is_terminal and isinstance(entry, Add) and meaning.competition.has_opened):
        saving.ask_first(desk, asker, name, lines)
        lines += _withdrawals_wanted(desk, asker, meaning, text)
    try:
        written = saving.save(desk, name, lines, check)
    except _PlayedOn as played_on:
        if not asker.can_ask:
            raise
        written = saving.save(desk, name, _way_out(asker, played_on, text), check)
    # The question about a ruling says the same as its warning.
    others = [each for each in written.warnings if "waiting for a ruling" not in each.cause]
    narration.tell(written._replace(warnings=others), desk.clock())
    if not isinstance(entry, Note):
        _ask_for_ruling(desk, asker, written)
    return written


def _check_doubts(event: Event, asker: Asker, meaning: Meaning, typed: Line | None) -> None:
    """What a file would take with a warning. Once the prompt has spelt it out, nothing would show the doubt."""
    entry = meaning.entry
    if isinstance(entry, Add) and entry.doubt:
        raise Refusal(
            f"{in_doubt(entry.player.name, entry.doubt)}, so it was not entered.",
            'If it is a name, put "double quotes" around it.',
        )
    is_scored = isinstance(entry, Result | Correct) and entry.outcome.sets and not event.has_colon_scores
    if (
        is_scored
        and typed
        and meaning.match
        and ":" not in meaning.match.pairing
        and (score := score_like_a_time(masked(typed.text)))
    ):
        if not asker.is_terminal:
            complain(Styled("Warning: ", "warning"), f"{score} looks like a time of day. It is taken as the score.")
        elif not confirm(asker, f"{score} looks like a time of day. Is it the score?"):
            raise Cancelled


def _with_its_place(desk: Desk, meaning: Meaning) -> Meaning:
    """The table that a start would take and the place that a latecomer would get are written down."""
    competition, entry = meaning.competition, meaning.entry
    if not (isinstance(entry, Start) or (isinstance(entry, Add) and competition.has_opened)):
        return meaning
    tried = desk.tried(competition.name, lambda *_: [write_entry(entry, competition.roster)])
    if isinstance(entry, Start):
        return meaning._replace(entry=Start(entry.match, tried.happenings[0].table))
    phase, player = tried.after.chain.opened[-1], tried.after.roster.named(entry.player.name)
    matches = phase.matches_of(player) if player and phase.has_skeleton else ()
    against = next(
        (competition.roster.named(each.name) for match in matches[:1] for each in match.players if each is not player),
        None,
    )
    return meaning._replace(entry=Add(entry.player, against, phase.pool_of(player) if player else ""))


def _is_a_big_step(meaning: Meaning) -> bool:
    entry = meaning.entry
    if isinstance(entry, Close):
        return any(match.is_to_come for match in meaning.competition.matches)
    is_forfeit = isinstance(entry, Result) and entry.outcome.ending in (Ending.WALKOVER, Ending.BOTH_ABSENT)
    return is_forfeit or isinstance(entry, Withdraw | Reopen)


def _withdrawals_wanted(desk: Desk, asker: Asker, meaning: Meaning, text: str) -> list[str]:
    """Someone who did not turn up for one match may well have gone home."""
    competition, entry = meaning.competition, meaning.entry
    if not (asker.can_ask and isinstance(entry, Result)):
        return []
    after = desk.tried(competition.name, lambda *_: [text]).after
    still_in = {row.player.name for row in placings(after) if row.status not in (Status.ELIMINATED, Status.WITHDRAWN)}
    absent = [
        each for side, each in enumerate(entry.match.sides) if side != entry.outcome.winner and each.name in still_in
    ]
    return [
        write_entry(Withdraw(each), competition.roster)
        for each in absent
        if confirm(asker, f"Withdraw {each.name} too?")
    ]


def _ask_for_ruling(desk: Desk, asker: Asker, written: Written) -> None:
    known = [{player.name for player in level} for level in undecided(written.before)]
    for level in undecided(written.after):
        names = [player.name for player in level]
        if set(names) in known:
            continue
        say(f"{in_words(names)} are level at the cut, and nothing separates them. Settle it by lots or a play-off.")
        if not asker.can_ask:
            say(f'Then write the order, like "ruling {", ".join(names)}".')
            continue

        def accept(answer: str) -> None:
            fresh = pick_competition(desk.event(), written.after.name)
            text = answer if fold(answer).startswith("ruling ") else f"ruling {answer}"
            enter(desk, asker, understand(asker, text, [fresh]))

        try:
            until_accepted(asker, "Their order, best first, with commas (Enter to decide later): ", accept)
        except Cancelled:
            say(f'When it is settled, type the order like "ruling {", ".join(names)}".')


def _refuse_if_played_on(written: Written, correction: Correct) -> None:
    competition = written.after
    match = competition.match(correction.match.number or 0)
    if match and competition.is_held(match):
        phase = competition.phase_of(match)
        later = [] if competition.chain.is_sealed(phase) else phase.resting_on(match)
        raise _PlayedOn(
            match.id,
            [f"{each.id} ({each.pairing})" for each in reversed(later)],
            [write_entry(Cancel(each.in_short), competition.roster) for each in later],
            write_entry(Keep(match.in_short), competition.roster),
        )


def _way_out(asker: Asker, played_on: _PlayedOn, correction: str) -> list[str]:
    say(played_on.cause)
    ways = {
        ("cancel", "take those results back, and move the right players on"): [*played_on.cancels, correction],
        ("keep", "move nobody, and change only the record"): [correction, played_on.keep],
        ("give up", "change nothing"): [],
    }
    offered = list(ways)[not played_on.cancels :]
    if lines := ways[offered[choose(asker, "What now? ", offered)]]:
        return lines
    raise Cancelled


def set_setting(desk: Desk, asker: Asker, competition: Competition, line: Line) -> None:
    lines = [line.source.strip()]
    setting, tried = read_setting(line.key, line.value), desk.tried(competition.name, lambda *_: lines)
    # A new format has to be typed before the settings that make it playable.
    for problem in in_the_plan(tried.after) if setting.field != "format" else ():
        if problem.line >= tried.first_line and problem.cause not in [each.cause for each in in_the_plan(competition)]:
            raise Refusal(problem.cause, problem.remedy)
    if competition.has_opened and setting.scope is not Scope.EVENT:
        saving.ask_first(desk, asker, competition.name, lines)
    written = desk.write(competition.name, lambda *_: lines)
    say(Styled("Saved. ", "good"), line.text)
    narration.tell_warnings(written)


def write_next(desk: Desk, competition: str) -> None:
    """The proposed draw or pairings."""
    remarks: list[str] = []

    def plan(event: Event, fresh: Competition) -> list[str]:
        check_no_draw_waits(fresh)
        now = desk.clock()
        proposed = proposals.proposals(event, fresh, now) or proposals.draw(event, fresh, now)
        remarks[:] = [f"{each.line}: {each.remark}." for each in proposed if each.remark]
        if proposed:
            return proposals.lines_of(proposed)
        fresh.check_not_closed()
        if fresh.playing and (due := proposals.held_until(fresh.playing, now)):
            raise Refusal(f"The next pairings are due at {due:%H:%M}.", 'To pair two sooner, type "pair Ana v Bo".')
        raise awaited(event, fresh) or Refusal("Every match has been played.", "Type 3 to correct a result.")

    _tell_drawn(desk, desk.write(competition, plan))
    for remark in remarks:
        say(remark)


def write_draw(desk: Desk, competition: str, lines: list[str]) -> None:
    _tell_drawn(desk, desk.write(competition, lambda *_: lines))


def _tell_drawn(desk: Desk, written: Written) -> None:
    narration.tell(written, desk.clock())
    if written.event.history and isinstance(written.event.history[-1].entry, DrawLine):
        narration.tell_size(written.after)
        views.show(written.event, [written.after])


def is_whole_draw(lines: list[Meaning]) -> bool:
    """Everyone has a seat, and a bracket has a possible size. Refuses if no draw can be written now."""
    drawn = {fold(player.name) for each in lines for player in named_in(each.entry)}
    is_possible = not (isinstance(lines[0].entry, Draw) and len(lines) & (len(lines) - 1))
    return len(drawn) >= phase_to_draw(lines[-1].competition).to_draw and is_possible
