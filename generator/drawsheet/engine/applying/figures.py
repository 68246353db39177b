"""A `score` line writes its figures into the scorebook of a phase."""

from collections.abc import Iterator

from drawsheet.engine.applying.finding import too_few_players
from drawsheet.engine.applying.score_checks import check_highest
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Happening
from drawsheet.formats.contract import Phase
from drawsheet.model.entries import AboutFigures, KeepRound
from drawsheet.model.line import Line
from drawsheet.model.outcome import Finishes
from drawsheet.model.problems import Problem, Reason, Refusal
from drawsheet.model.scorebook import Scorebook
from drawsheet.model.sides import Player
from drawsheet.model.text import counted, in_words

_ROUNDS_OF_A_CARD = 9


def book_for(competition: Competition, players: tuple[Player, ...] = ()) -> tuple[Phase, Scorebook]:
    """Find the latest phase that takes figures and has all these players."""
    if not (playing := competition.playing):
        raise too_few_players("There is nobody to score yet.", "two")
    if (book := playing.scorebook) and all(map(book.cards.__contains__, players)):
        return playing, book
    books = [(phase, phase.scorebook) for phase in reversed(competition.reached) if phase.scorebook]
    if not books:
        cause = f'"score" has no meaning in this {playing.setup.format} phase.'
        raise Refusal(cause, 'Check "Format", or write a result like "Ana 3-1 Bo".', kind=Reason.DOES_NOT_APPLY)
    for phase, book in books:
        if all(player in book.cards for player in players):
            return phase, book
    stranger = next(player for player in players if player not in books[0][1].cards)
    raise Refusal(f"{stranger.name} is not in this phase.", "Check the name.", stranger.name)


def check_round(book: Scorebook, number: int) -> None:
    if number > book.rounds:
        cause = f"There is no {book.word} {number}: this is played over {counted(book.rounds, book.word)}."
        raise Refusal(cause, f'Check the {book.word}, or first write "Rounds: {number}".')


def apply(competition: Competition, entry: AboutFigures, line: Line) -> Happening:
    if isinstance(entry, KeepRound):
        _keep(competition, entry.round)
        return Happening(line, competition, entry, ())
    players, rounds = entry.players, entry.rounds
    phase, book = book_for(competition, players)
    check_round(book, max(rounds))
    if (highest := competition.settings.highest_score) is not None:
        check_highest(Finishes(None, tuple(each.finish for each in entry.figures if each.finish)), highest)
    differed = competition.differing(phase) if competition.is_sealed(phase) else None
    if differed is not None and not all(each.finish for each in entry.figures):
        raise Refusal("A figure cannot be cleared, because the next phase has opened.", 'Give the right one, or "dns".')
    if len(rounds) >= _ROUNDS_OF_A_CARD and not book.cards[players[0]]:
        book.comes_by_rounds = False
    for figure in entry.figures:
        book.write(*figure)
    competition.open(phase, line)
    if differed is not None and (moved := [each for each in competition.differing(phase) if each not in differed]):
        _, earlier = competition.late_figures.get((phase, rounds[0]), (line, []))
        competition.late_figures[phase, rounds[0]] = (line, earlier + moved)
    return Happening(line, competition, entry, players)


def _keep(competition: Competition, number: int) -> None:
    if not (waiting := [key for key in competition.late_figures if key[1] == number]):
        raise Refusal(
            f"There is nothing to keep: no correction of round {number} is waiting.",
            '"keep" follows a correction that came too late to move the players.',
        )
    for key in waiting:
        del competition.late_figures[key]


def late_corrections(competition: Competition) -> Iterator[Problem]:
    """Warn of each figure that came too late to move anyone, until it is kept or makes no difference any more."""
    for (phase, number), (line, moved) in competition.late_figures.items():
        if names := [player.name for player in competition.differing(phase) if player in moved]:
            yield line.warning(
                "This changes the table but not who qualified, because the next phase has opened. "
                f"It would have made a difference to {in_words(names)}.",
                f'Write "keep round {number}" to accept that. To change who goes on, undo back to that draw first.',
            )


def figures_awaited(competition: Competition) -> Refusal | None:
    """Say whose figures come next, while a phase that takes them is being played."""
    phase, gone = competition.playing, competition.attendance.withdrawn
    if not (phase and (book := phase.scorebook)) or phase.is_played_out:
        return None
    number = book.round_on(gone)
    if not (lacking := book.lacking(number, gone)):
        return None
    names, first, word = in_words((each.name for each in lacking), most=6), lacking[0].name, book.word
    if number < book.latest and not book.lacking(book.rounds, gone):
        remedy = f'If it was missed, type "{first} {word} {number} dns"'
        ending = ', or end with "close".' if phase.setup.is_last else "."
        return Refusal(f"The last {word} is in, and {word} {number} is empty for {names}.", remedy + ending)
    if (book.rounds > 1 and not book.comes_by_rounds) or (word == "hole" and not book.latest):
        return Refusal(f"Still to come: {names}.", f'Type a card like "{first} 4 5 4".')
    how = "the boats as they finished, with commas" if word == "race" else f'a figure like "{first} 7"'
    remedy = f'Type {how}, or "{word} {number}" to be asked for each.'
    if number > book.latest:
        cause = f"{word.title()} {book.latest} is all in." if book.latest else "There are no figures yet."
        return Refusal(cause, remedy)
    return Refusal(f"{word.title()} {number} is waiting for {names}.", remedy)
