"""Figures that are typed at the desk find their player and their round here."""

from contextlib import suppress
from functools import partial

from drawsheet.desk import entering, repeats
from drawsheet.desk.conversation import MOST_CHOICES, Cancelled, Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled
from drawsheet.desk.shorthand import Meaning
from drawsheet.desk.words import figures, finishing_order
from drawsheet.desk.words.figures import ROUND, Columns, Typed
from drawsheet.engine.applying.figures import book_for, check_round, figures_awaited
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar.figures import AS_IT_IS, read_figure, round_number
from drawsheet.model.entries import Figure, Figures
from drawsheet.model.line import Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Ambiguous
from drawsheet.model.scorebook import Scorebook
from drawsheet.model.sides import Player
from drawsheet.model.text import counted, fold, in_words

_MOST_STROKES = 20
_STOP = ("stop", "cancel", "quit", "done", "q")


class _Stopped(Exception):
    """The organiser wants no more questions about this round."""


def takes_figures(competition: Competition) -> bool:
    return any(phase.scorebook for phase in competition.reached)


def heading_after(line: Line | None, competition: Competition, before: Columns | None) -> Columns | None:
    """A pasted heading holds for the rows that follow it, until any other line is entered."""
    if not (line and "\t" in line.body):
        return None
    return figures.heading_in(figures.cells_of(line.body), competition.roster) or before


def enter(desk: Desk, competition: Competition, line: Line, columns: Columns | None) -> Dialogue[bool]:
    """Enter the line if it is one of the short ways to give figures, and say whether it was."""
    roster, text = competition.roster, figures.with_plain_codes(line.text, competition.roster)
    cells = figures.cells_of(line.body)
    if line.kind is not Kind.TEXT and not roster.named(line.key):
        return False
    if cells[1:] and figures.heading_in(cells, roster) is not None:
        desk.say("That is the heading of the rows below it.")
    elif "\t" in line.body.lstrip() and not cells[0].endswith(":") and not text.startswith("score "):
        yield from _enter_row(desk, competition, figures.row_in(cells, roster, columns), line, columns)
    elif (found := ROUND.fullmatch(text.removeprefix("score "))) and not roster.named(text):
        yield from ask_round(desk, competition.name, round_number(found[1]))
    elif book_for(competition)[1].word == "race" and (order := finishing_order.order_in(text, roster)):
        yield from _enter_order(desk, competition, order, line)
    elif typed := figures.typed_in(text, roster) or (":" not in text and _after_the_word(text, competition)):
        yield from _enter_typed(desk, competition, typed, line)
    elif found := ROUND.match(text.removeprefix("score ")):
        rest = figures.with_names(text.removeprefix("score ")[found.end() :].strip(), roster)
        yield from entering.enter_text(desk, competition.name, f"score round {found[1]}: {rest}", line)
    else:
        return False
    return True


def _after_the_word(text: str, competition: Competition) -> Typed | None:
    word, _, rest = text.partition(" ")
    return figures.typed_in(rest, competition.roster) if fold(word) in ("score", "correct") else None


def _enter_row(desk: Desk, competition: Competition, row: Typed, line: Line, columns: Columns | None) -> Dialogue[None]:
    """Without a heading, a last cell that is the sum of the others is a total if there is no round left for it."""
    filled = {number: text for number, text in row.texts.items() if text != AS_IT_IS}
    if not filled:
        desk.say(f"{row.name} has no figure in that row.")
        return
    *values, last = ((finish and finish.value) or 0 for finish in map(read_figure, filled.values()))
    is_sum = not columns and bool(values) and sum(values) == last
    book = book_for(competition)[1]
    if is_sum and max(filled) > book.rounds:
        del filled[max(filled)]
    elif is_sum and values[1:]:
        doubt = f"The last figure of {row.name} is the sum of the others, and counts as {book.word} {max(filled)}."
        desk.complain(Styled("Warning: ", "warning"), doubt, " If it is a total, clear it with none.")
    yield from _enter_typed(desk, competition, row._replace(texts=filled), line)


def _enter_order(desk: Desk, competition: Competition, order: finishing_order.Order, line: Line) -> Dialogue[None]:
    """An order that is typed twice must not quietly become the next race."""
    book, last = book_for(competition, tuple(order.boats))[1], repeats.just_typed(desk, competition)
    entry = finishing_order.as_figures(order, book)
    check_round(book, race := entry.rounds[0])
    if not order.race and isinstance(last, Figures) and tuple(last.players) == tuple(order.boats):
        yield from _check_meant_again(desk, book, last, race, f"race {race}: {line.text}")
    yield from entering.enter(desk, Meaning(competition, entry, None), line)


def _check_meant_again(desk: Desk, book: Scorebook, last: Figures, number: int, in_full: str) -> Dialogue[None]:
    doubt = f"That was entered just before, for {book.word} {last.rounds[0]}."
    if not desk.is_terminal:
        raise Refusal(doubt, f'If {book.word} {number} is meant, type "{in_full}".')
    yield from desk.insist(f"{doubt} Enter it for {book.word} {number} too?")


def _enter_typed(desk: Desk, competition: Competition, typed: Typed, line: Line | None) -> Dialogue[None]:
    finishes = {number: read_figure(text) for number, text in typed.texts.items() if text != AS_IT_IS}
    if not finishes:
        raise Refusal("The line has no figures.", f'Type it like "{typed.name} 7".')
    player = yield from _the_one(desk, typed)
    book = book_for(competition, (player,))[1]
    word = book.word
    if not typed.says_where and len(typed.texts) == 1:
        if not finishes[1] or (line and fold(line.text).startswith("correct ")):
            raise Refusal(f"That does not say which {word}.", f'Type it like "{typed.name} {word} 1 {typed.texts[1]}".')
        if word == "hole" and (finishes[1].value or 0) > _MOST_STROKES:
            remedy = f'Give each hole, like "{typed.name} 4 5 4". To enter only totals, first type "Rounds: 1".'
            raise Refusal(f"{typed.texts[1]} looks like a total, but would count for one hole.", remedy)
        finishes = {(yield from _first_empty(desk, competition, book, player, typed)): finishes[1]}
    elif not typed.says_where and any(book.cards[player].get(each, new) != new for each, new in finishes.items()):
        remedy = f'Say where these begin, like "{typed.name} {word} {next(iter(book.empty_rounds(player)), 1)} 4 5".'
        raise Refusal(f"{player.name} has other figures in those {word}s already.", remedy)
    check_round(book, max(finishes))
    entry = Figures(tuple(Figure(player, number, finish) for number, finish in finishes.items()))
    yield from entering.enter(desk, Meaning(competition, entry, None), line)


def _the_one(desk: Desk, typed: Typed) -> Dialogue[Player]:
    if len(typed.players) == 1:
        return typed.players[0]
    if not desk.is_terminal or len(typed.players) > MOST_CHOICES:
        raise Ambiguous(typed.name, typed.players)
    return typed.players[(yield from desk.choose("Who?", [(each.name, "") for each in typed.players]))]


def _first_empty(desk: Desk, competition: Competition, book: Scorebook, player: Player, typed: Typed) -> Dialogue[int]:
    """Find the round for a lone figure. One that is typed twice must not quietly land in the next round."""
    card, latest, text, word = book.cards[player], book.latest, typed.texts[1], book.word
    if not (empty := book.empty_rounds(player)):
        remedy = f'To change one, type it like "{typed.name} {word} {book.rounds} {text}".'
        raise Refusal(f"{player.name} has a figure in every {word}.", remedy)
    number, last = empty[0], repeats.just_typed(desk, competition)
    others = [
        each for each in book.lacking(latest, competition.attendance.withdrawn) if latest == 1 or book.cards[each]
    ]
    if isinstance(last, Figures) and last.figures == (Figure(player, last.rounds[0], read_figure(text)),):
        yield from _check_meant_again(desk, book, last, number, f"{typed.name} {word} {number} {text}")
    elif desk.is_terminal and number > latest > 0 and others:
        waited = in_words((each.name for each in others), most=3)
        doubt = f"{player.name} has {card[latest].text} in {word} {latest}, which still waits for {waited}."
        yield from desk.insist(f"{doubt} Begin {word} {number}?")
    elif desk.is_terminal and _has_missed(competition, book, player, number):
        current = book.round_on({*competition.attendance.withdrawn, player})
        ways = [(f"{word} {number}", f"their first empty {word}"), (f"{word} {current}", f"the {word} that is on")]
        with suppress(Cancelled):
            if current > number and current not in card:
                return (number, current)[(yield from desk.choose(f"Which {word} (Enter for {number})?", ways))]
    return number


def _has_missed(competition: Competition, book: Scorebook, player: Player, number: int) -> bool:
    """Someone who came late, or has a later figure, has probably missed this round and is not just behind."""
    came_late = competition.listed_at[player].number > (competition.results_begin or 0) > 0
    return book.comes_by_rounds and max(book.cards[player], default=number + came_late) > number


def ask_round(desk: Desk, name: str, number: int = 0) -> Dialogue[None]:
    """Ask for each figure that a round lacks, or for them all if it is full. Each is saved as it is given."""
    competition = desk.competition(name)
    competition.check_not_closed()
    book, gone = book_for(competition)[1], competition.attendance.withdrawn
    number = number or book.round_on(gone)
    check_round(book, number)
    if not desk.can_ask:
        raise Refusal("Nobody can be asked for the figures.", f'Give them like "score round {number}: Ana 7, Bo 9".')
    players = book.lacking(number, gone) or [each for each in book.cards if each not in gone]
    title = f"{book.word.capitalize()} {number}"
    desk.say(f"{title}: {counted(len(players), 'figure')} to give.")
    is_answered = False
    with suppress(_Stopped):
        for player in players:
            had = f", now {book.cards[player][number].text}" if number in book.cards[player] else ""
            question, is_answered = f'{title}, {player.name}{had} (Enter skips, "stop" ends):', False
            with suppress(Cancelled):
                while not (is_answered or (not had and _has_figure(desk, name, player.name, number))):
                    asked: Dialogue[object] = desk.until_accepted(
                        question, partial(_answer, desk, name, player, number)
                    )
                    is_answered = bool((yield from asked))
    # Each figure that is saved has told what is awaited already.
    if not is_answered and (awaited := figures_awaited(desk.competition(name))):
        desk.say(awaited.cause)


def _has_figure(desk: Desk, name: str, who: str, number: int) -> bool:
    """It may have come out of turn, or from another desk."""
    return any(each.name == who and number in card for each, card in book_for(desk.competition(name))[1].cards.items())


def _answer(desk: Desk, name: str, asked: Player, number: int, answer: str) -> Dialogue[bool]:
    """Save the answer, which may name someone else whose sheet came first. Say whether it was about the one asked."""
    if fold(answer) in _STOP:
        raise _Stopped
    competition = desk.competition(name)
    who, _, text = answer.strip().rpartition(" ")
    if not (players := figures.players_meant(who or asked.name, competition.roster)):
        raise competition.roster.unknown(who or asked.name)
    yield from _enter_typed(desk, competition, Typed(who, players, {number: figures.one_figure(text)}, True), None)
    return [each.name for each in players] == [asked.name]
