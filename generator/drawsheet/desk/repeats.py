"""This catches a line that is typed twice, where the second would count as well as the first."""

from contextlib import suppress
from datetime import timedelta

from drawsheet.desk import calling
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled
from drawsheet.desk.shorthand import Meaning
from drawsheet.desk.words import sayings
from drawsheet.director import proposals
from drawsheet.director.clock import moment_of
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event, Happening
from drawsheet.model import entries
from drawsheet.model.outcome import Duel
from drawsheet.model.problems import Refusal
from drawsheet.reports.history import in_plain_words

# Nobody plays a second match this fast, and a line that is typed again later than this is probably meant.
_JUST_NOW = timedelta(minutes=10)
_OF_A_MATCH = entries.Result | entries.Cancel | entries.Start | entries.Move | entries.Pair
_OTHERWISE = {
    **dict.fromkeys((entries.Adjust, entries.Delay), 'If both are meant, type "undo" and give their sum.'),
    entries.Swap: 'To put them back, type "undo".',
    entries.Bye: 'For another round, name it, like "bye Ana, round 3".',
    entries.Note: "If another note is meant, word it differently.",
}


def check(desk: Desk, meaning: Meaning, text: str) -> Dialogue[None]:
    """Ask a person whether a repeated line is meant. Refuse a script, whose answers a question would upset."""
    event = desk.event()
    last = _last_typed(event, meaning.competition)
    if not last:
        return
    is_recent = _is_recent(desk, last)
    is_played_again = isinstance(meaning.entry, entries.Result) and _is_new_match_of(meaning, last)
    if not ((is_recent or is_played_again) and _is_repeat(desk, meaning, text, last)):
        return
    doubt = f"That was entered just before ({in_plain_words(last, event.floor.word)})."
    if desk.is_terminal:
        again = f"Enter it for {meaning.match.id} ({meaning.match.pairing}) too?" if meaning.match else "Do it again?"
        yield from desk.insist(f"{doubt} {again}")
    elif is_recent:
        number = f"If {meaning.match.id} ({meaning.match.pairing}) is meant, give its number." if meaning.match else ""
        raise Refusal(doubt, _OTHERWISE.get(type(meaning.entry), number))
    else:
        desk.complain(Styled("Warning: ", "warning"), f'{doubt} It counts as a new match; "undo" takes it back.')


def check_next(desk: Desk, competition: Competition) -> Dialogue[None]:
    """Ask before a second `next` pairs one more round ahead. A script is taken to mean it."""
    last = _last_typed(desk.event(), competition)
    if desk.is_terminal and last and isinstance(last.entry, entries.Pair) and _is_recent(desk, last):
        now = desk.clock()
        if not competition.can_pair and proposals.proposals(desk.event(), competition, now, is_asked=True):
            yield from desk.insist("The last pairings have not been played yet. Pair more ahead?")


def just_typed(desk: Desk, competition: Competition) -> entries.Entry | None:
    """Give the competition's last entry, if its time shows that it was typed a moment ago."""
    last = _last_typed(desk.event(), competition)
    return last.entry if last and last.line.time is not None and _is_recent(desk, last) else None


def _is_recent(desk: Desk, last: Happening) -> bool:
    """A line without a time may have been written just now."""
    now = desk.clock()
    return abs(now - (moment_of(last.line, now) or now)) <= _JUST_NOW


def _last_typed(event: Event, competition: Competition) -> Happening | None:
    """Find what the competition's last line itself said, leaving out the walkovers that followed from it."""
    own = [each for each in event.history if each.competition is competition]
    return next((each for each in own if each.line is own[-1].line), None)


def _is_new_match_of(meaning: Meaning, last: Happening) -> bool:
    """On a ladder a result makes its own match, so nothing else would stop it, however late it is typed again."""
    match = meaning.match
    return bool(match and not meaning.competition.match(match.number) and set(match.sides) == set(last.sides))


def _is_repeat(desk: Desk, meaning: Meaning, text: str, last: Happening) -> bool:
    entry, earlier = meaning.entry, last.entry
    if type(entry) is not type(earlier):
        return False
    if isinstance(entry, entries.Delay) and isinstance(earlier, entries.Delay):
        return entry.minutes == earlier.minutes
    if isinstance(entry, entries.Swap):
        return set(entry.players) == set(last.players)
    if isinstance(entry, entries.Bye):
        return entry.round is None and last.players == (entry.player,)
    if isinstance(entry, entries.Note) and isinstance(earlier, entries.Note):
        return (entry.text, meaning.match and meaning.match.number) == (earlier.text, last.match)
    if isinstance(entry, entries.Adjust):
        return entry == earlier
    if not (isinstance(entry, _OF_A_MATCH) and meaning.match) or meaning.match.number == last.match:
        return False
    if isinstance(entry, entries.Move):
        # The first move may have sent another match to the table that the line names.
        return entry.table == last.table and _meant_it_before(desk, text, last)
    duel = entry.outcome if isinstance(entry, entries.Result) else None
    if isinstance(duel, Duel) and last.outcome not in (duel, duel.flipped()):
        return False
    # Only the last test takes a replay, so it is kept for the few lines that pass all the others.
    return not set(last.players).isdisjoint(meaning.match.players) and _meant_it_before(desk, text, last)


def _meant_it_before(desk: Desk, text: str, last: Happening) -> bool:
    """Say whether the same words, typed in place of the last line, would have said what that line says."""
    event = desk.event_above(last.line)
    with suppress(Refusal):
        if competition := event.competition(last.competition.name):
            by_table = calling.on_table(event, text, [competition])
            usual = calling.with_usual_table(event, by_table[1] if by_table else text)
            return any(_says_the_same(each, last) for each in sayings.meanings(usual, competition))
    return False


def _says_the_same(meaning: Meaning, last: Happening) -> bool:
    entry = meaning.entry
    if isinstance(entry, entries.Result) and isinstance(entry.outcome, Duel) and entry.outcome != last.outcome:
        return False
    return bool(meaning.match and meaning.match.number == last.match)
