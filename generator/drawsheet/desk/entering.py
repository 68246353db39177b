"""An entry that is typed at the desk is understood, completed and written here, with the questions that it raises."""

from collections.abc import Sequence
from dataclasses import replace

from drawsheet.desk import attaching, doubts, narration, putting_off, rounds, seating, second_stage
from drawsheet.desk.conversation import MOST_CHOICES, Cancelled, Dialogue
from drawsheet.desk.desk import Desk, LinesFor, ToWrite
from drawsheet.desk.replies import Written
from drawsheet.desk.shorthand import Meaning
from drawsheet.desk.words import sayings
from drawsheet.director import proposals
from drawsheet.engine import foresight, stalls
from drawsheet.engine.applying.finding import AlreadyPlayed, check_no_draw_waits
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.floor import word_for_table
from drawsheet.journal import writing
from drawsheet.model import entries
from drawsheet.model.line import Line
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.text import fold, in_words

_COMES_OR_GOES = entries.Add | entries.Withdraw | entries.Reinstate | entries.Absent | entries.Return | entries.Remove


class _PlayedOn(Refusal):
    """A correction comes after its players have played on. This holds the lines of the two ways out."""

    def __init__(self, late: foresight.LateCorrection, competition: Competition) -> None:
        self.cancels = [writing.write_entry(each, competition.roster) for each in late.cancels]
        self.keep = writing.write_entry(late.keep, competition.roster)
        if later := in_words(f"{each.id} ({each.pairing})" for each in reversed(late.later)):
            cause = f"Later matches rest on {late.match.id}: {later}."
            remedy = "\n  ".join(["To clear the way, first write:", *self.cancels])
        else:
            cause = f"This correction of {late.match.id} would change who qualified, and the draw is made."
            remedy = f'Undo that draw first, or write the correction and "{self.keep}" at the prompt or in the file.'
        super().__init__(cause, remedy)


def understand(desk: Desk, text: str, competitions: list[Competition]) -> Dialogue[Meaning]:
    """Find the one thing that the text means. The other competitions are tried if it does not fit the first."""
    try:
        found = sayings.meanings(text, competitions[0])
    except AlreadyPlayed:
        # A result typed twice must not find another competition to land in.
        raise
    except Refusal:
        found = [meaning for other in competitions[1:] for meaning in _results_in(other, text)]
        if not found:
            raise
    if len(found) == 1:
        return found[0]
    lines = [(f"{each.competition.name}: " if competitions[1:] else "") + in_full(each) for each in found]
    if not desk.can_ask or len(found) > MOST_CHOICES:
        raise Refusal(f"That could be {in_words(lines, 'or', 4)}.", "Give the match number, or a full name in quotes.")
    desk.say("That could be more than one thing:")
    return found[(yield from desk.choose("Which?", [(line, "") for line in lines]))]


def _results_in(competition: Competition, text: str) -> list[Meaning]:
    # A mistyped number alone must not land in a competition that the organiser was not thinking of.
    if not any(competition.roster.beginning_with(word) for word in text.split()):
        return []
    try:
        return [each for each in sayings.meanings(text, competition) if each.match or entries.named_in(each.entry)]
    except Refusal:
        return []


def in_full(meaning: Meaning, typed: Line | None = None, table_word: str = "table") -> str:
    """Spell out the entry's line as the file will have it."""
    return as_typed(writing.write_entry(meaning.entry, meaning.competition.roster, table_word), typed)


def as_typed(text: str, typed: Line | None) -> str:
    """Give a line the time and the remark that were typed with it."""
    time = f"{typed.time:%H:%M} " if typed and typed.time is not None else ""
    remark = f"  # {typed.remark}" if typed and typed.remark else ""
    return time + text + remark


def enter_text(desk: Desk, competition: str, text: str, typed: Line | None = None) -> Dialogue[None]:
    yield from enter(desk, (yield from understand(desk, text, [desk.competition(competition)])), typed)


def enter(desk: Desk, meaning: Meaning, typed: Line | None, above: Sequence[Meaning] = ()) -> Dialogue[None]:
    """Write an entry, and tell what follows. If one typed line stands for several, those `above` come first."""
    competition, name, lines = meaning.competition, meaning.competition.name, list[str]()
    table_word = word_for_table(desk.event().floor, competition)
    for each in (*above, meaning):
        each = yield from doubts.cleared(desk, each, typed)
        entry = _with_its_place(desk, each, typed, lines)
        lines.append(in_full(each._replace(entry=entry), typed, table_word))
    text = lines[-1]

    def check(written: Written) -> None:
        late = isinstance(entry, entries.Correct) and foresight.late_correction(written.after, entry)
        if late and any(each.line >= written.first_line for each in written.warnings):
            raise _PlayedOn(late, written.after)

    # A script's answers would be put out of step by a question that only some late entries bring.
    is_latecomer = desk.is_terminal and isinstance(entry, entries.Add) and competition.has_opened
    if (
        is_latecomer and not ((phase := competition.playing) and (phase.is_paired or phase.scorebook))
    ) or foresight.is_big_step(competition, entry):
        yield from ask_first(desk, name, lines)
        if desk.can_ask and isinstance(entry, entries.Result):
            lines += yield from _withdrawals(desk, competition, entry, text)
    try:
        written = desk.write(name, with_draw(desk, lines), check)
    except _PlayedOn as played_on:
        if not desk.can_ask:
            raise
        written = desk.write(name, with_draw(desk, (yield from _way_out(desk, played_on, text))), check)
    # The question about a ruling says the same as its warning.
    others = [each for each in written.warnings if each.kind is not Reason.AWAITS_RULING]
    narration.tell(desk, written._replace(warnings=others))
    attaching.tell_doubts(desk, written)
    if isinstance(entry, entries.Delay):
        putting_off.tell_what_stays(desk, written.event, entry)
    is_remark = isinstance(entry, entries.Note | entries.AboutRecord)
    for names in [] if is_remark else foresight.new_ties(written.before, written.after):
        yield from _ask_for_ruling(desk, name, names)
    if written.warnings:
        yield from second_stage.offer_exact_number(desk, written.after)
    if isinstance(entry, _COMES_OR_GOES):
        yield from rounds.offer_to_pair_again(desk, written.after)


def _withdrawals(desk: Desk, competition: Competition, walkover: entries.Result, text: str) -> Dialogue[list[str]]:
    """Offer to withdraw whoever did not turn up for a match, since they may well have gone home."""
    lines = []
    for player in foresight.absent_but_still_in(desk.tried(competition.name, [text]).after, walkover):
        if (yield from desk.confirm(f"Withdraw {player.name} too?")):
            lines.append(writing.write_entry(entries.Withdraw(player), competition.roster))
    return lines


def _with_its_place(desk: Desk, meaning: Meaning, typed: Line | None, above: list[str]) -> entries.Entry:
    """Fill in what the typed line leaves open: a start's table, a latecomer's place, a plan's day, and so on."""
    competition, entry, _ = meaning
    if isinstance(entry, entries.Start):
        return entries.Start(entry.match, desk.tried(competition.name, [in_full(meaning)]).happenings[0].table)
    if isinstance(entry, entries.Stat):
        number = desk.tried(competition.name, [in_full(meaning)]).happenings[0].match
        return replace(entry, match=entry.match._replace(number=number))
    if isinstance(entry, entries.Plan) and not entry.day:
        # Writing the line may put today's date above it, while the event is still to come.
        calendar = desk.event().calendar
        return replace(entry, day=max(filter(None, (calendar.first_day, calendar.day, desk.clock().date()))))
    if isinstance(entry, entries.Delay):
        return putting_off.of_what_is_to_come(desk, entry, typed)
    if isinstance(entry, entries.Replace) and (phase := competition.playing):
        return replace(entry, new=phase.as_substitute(entry.new, entry.player))
    if isinstance(entry, entries.Add) and competition.has_opened:
        happenings = desk.tried(competition.name, [*above, in_full(meaning)]).happenings
        return [each.placed for each in happenings if isinstance(each.entry, entries.Add)][-1] or entry
    return entry


def _ask_for_ruling(desk: Desk, competition: str, names: list[str]) -> Dialogue[None]:
    def rule(answer: str) -> Dialogue[None]:
        text = answer if fold(answer).startswith("ruling ") else f"ruling {answer}"
        try:
            yield from enter_text(desk, competition, text)
        except Refusal as refusal:
            # Whoever typed the next result without looking needs to be told again what is asked.
            raise Refusal(refusal.cause, f"{refusal.remedy} Those level are {in_words(names)}.") from None

    desk.say(f"{in_words(names)} are level at the cut, and nothing separates them. Settle it by lots or a play-off.")
    if not desk.can_ask:
        desk.say(f'Then write the order, like "ruling {", ".join(names)}".')
        return
    asked: Dialogue[object] = desk.until_accepted("Their order, best first, with commas (Enter to decide later):", rule)
    try:
        yield from asked
    except Cancelled:
        desk.say(f'When it is settled, type the order like "ruling {", ".join(names)}".')


def _way_out(desk: Desk, played_on: _PlayedOn, correction: str) -> Dialogue[list[str]]:
    desk.say(played_on.cause)
    ways = {
        ("cancel", "take those results back, and move the right players on"): [*played_on.cancels, correction],
        ("keep", "move nobody, and change only the record"): [correction, played_on.keep],
        ("give up", "change nothing"): [],
    }
    offered = [way for way in ways if played_on.cancels or way[0] != "cancel"]
    if lines := ways[offered[(yield from desk.choose("What now?", offered))]]:
        return lines
    raise Cancelled


def write_next(desk: Desk, competition: str) -> None:
    remarks: list[str] = []

    def plan(event: Event, fresh: Competition) -> list[str]:
        check_no_draw_waits(fresh)
        now = desk.clock()
        proposed = proposals.proposals(event, fresh, now, is_asked=True) or proposals.draw(event, fresh, now)
        remarks[:] = [f"{each.line}: {each.remark}." for each in proposed if each.remark]
        if proposed:
            return proposals.lines_of(proposed)
        fresh.check_not_closed()
        if due := fresh.held_until(now):
            raise Refusal(f"The next pairings are due at {due:%H:%M}.", 'To pair two sooner, type "pair Ana v Bo".')
        if fresh.playing and not fresh.playing.running and (refusal := fresh.playing.nothing_to_pair()):
            raise refusal
        raise stalls.awaited(event, fresh) or Refusal("Every match has been played.", "Type 3 to correct a result.")

    # A slow pairing is remembered, so it is worked out here and not while the file is locked.
    proposals.proposals(desk.event(), desk.competition(competition), desk.clock(), is_asked=True)
    write_draw(desk, competition, plan)
    for remark in remarks:
        desk.say(remark)


def offer_draws(desk: Desk) -> Dialogue[None]:
    """Offer to make each missing draw before printing. A script is not asked, since its next line is no answer."""
    competitions = desk.event().competitions
    for competition in competitions if desk.is_terminal else ():
        if competition.needs_draw and not competition.closed_at:
            draw = f"The draw of {competition.name}" if competitions[1:] else "The draw"
            if (yield from desk.confirm(f"{draw} is not made yet. Make it now, before printing?")):
                write_next(desk, competition.name)


def write_draw(desk: Desk, competition: str, plan: ToWrite) -> None:
    written = desk.write(competition, plan)
    if seating.has_heats_to_seat(written.after):
        narration.tell_seating(desk, written)
        return
    narration.tell(desk, written)
    if written.event.history and written.event.history[-1].is_draw_line:
        narration.tell_draw(desk, written.event, written.after)


def with_draw(desk: Desk, lines: list[str]) -> LinesFor:
    """A line that would open a bracket or pools by the fixed rule has that draw written above it."""

    def plan(event: Event, competition: Competition) -> list[str]:
        coming = competition.coming_phase
        if not coming or coming.is_paired or coming.needs_draw:
            return lines
        if len(desk.tried(competition.name, lines).after.opened) < coming.setup.number:
            return lines
        check_no_draw_waits(competition)
        return [*proposals.lines_of(proposals.draw(event, competition, desk.clock())), *lines]

    return plan


def ask_first(desk: Desk, competition: str, lines: list[str]) -> Dialogue[None]:
    """Say what would follow, and cancel unless the organiser agrees."""
    if not desk.can_ask:
        return
    consequences = narration.consequences(desk.tried(competition, with_draw(desk, lines)))
    # A script has its answer ready, so it is asked even about nothing.
    if consequences or not desk.is_terminal:
        desk.say("This would follow:")
        for words in narration.shortlist(consequences) or ["It holds from now on; no match or place changes."]:
            desk.say("  ", words)
        yield from desk.insist("Go ahead?")
