"""A reply in words: what Enter did, and what it would do."""

from collections import Counter

from drawsheet.desk import replies
from drawsheet.desk.narration import TIMETABLE_HINT, label
from drawsheet.desk.replies import Question, Refused, Reply, Request, Sentence, Styled
from drawsheet.engine.event import Happening
from drawsheet.model.entries import Pair, Result, Start
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted
from drawsheet.reports.history import in_plain_words
from drawsheet.terminal import asking, console
from drawsheet.terminal.screen.spans import Span, Spans, from_console, joined

_SAVED, _UNDONE = Styled("Saved. ", "good"), Styled("Undone: ", "good")
_SPACE = Span(" ")
_REQUESTS = {
    "queue": "shows the room, or from there the whole queue",
    "show": "shows the draw",
    "standings": "shows the standings",
    "find": "searches players, clubs and tables",
    "history": "shows the history",
    "help": "shows the help",
    "problems": "shows what needs attention",
    "sheet": "writes the pairing sheet, and opens it",
    "print": "writes the sheet with only that ticked, and opens it",
    "wall": "opens the wall in the browser",
    "qr": "shows the code for phones",
    "serve": "starts serving phones",
    "serve off": "stops serving phones",
    "quit": "closes the desk; everything is saved already",
}


def told_by(reply: Reply) -> list[Spans]:
    """What was saved runs on as one paragraph, so that it takes little of the room."""
    rows: list[Spans] = []
    runs_on = False
    for said in (each for each in _in_short(reply) if not _is_in_view(each, reply)):
        is_news = bool(reply.written) and isinstance(said, Sentence) and not said.is_trouble
        own = _rows_of(said)
        if is_news and runs_on:
            rows[-1] += [_SPACE, *own.pop(0)[_begins(said, _SAVED) :]]
        rows, runs_on = rows + own, is_news
    if isinstance(reply, replies.Saved) and rows and _begins(reply.told[0], _SAVED):
        rows[0].append(Span(" (undo takes it back)", "dim"))
    if isinstance(reply, Refused):
        rows += _rows_of(reply.refusal)
    return rows + ([[Span("Cancelled.")]] if isinstance(reply, replies.Interrupted) else [])


def _in_short(reply: Reply) -> list[replies.Said]:
    """A roomful of starts or pairings is counted, since the room shows each."""
    saved = [each for each in reply.told if _begins(each, _SAVED)]
    counts = _counted([each for written in reply.written for each in written.happenings])
    if len(saved) < 3 or not counts:
        return list(reply.told)
    return [Sentence((_SAVED, f"{counts}.")), *(each for each in reply.told if not _begins(each, _SAVED))]


def _counted(happenings: list[Happening]) -> str:
    """Empty unless they are mostly starts and pairings."""
    kinds = {Start: "started", Pair: "paired"}
    counts = Counter(kinds[type(each.entry)] for each in happenings if type(each.entry) in kinds)
    if counts.total() < 2:
        return ""
    others = [in_plain_words(each, "") for each in happenings if not (each.is_draw or type(each.entry) in kinds)]
    return ". ".join([*(f"{counted(count, 'match', 'matches')} {done}" for done, count in counts.items()), *others])


def troubles_in(reply: Reply) -> list[Spans]:
    troubles: list[replies.Said] = [each for each in reply.told if isinstance(each, Sentence) and each.is_trouble]
    troubles += [reply.refusal] if isinstance(reply, Refused) else []
    return [row for said in troubles for row in _rows_of(said)]


def foretold_by(reply: Reply) -> Spans:
    """For a preview."""
    if isinstance(reply, Refused):
        return [Span("Not yet: ", "warning"), Span(" ".join(str(reply.refusal).split()))]
    if isinstance(reply, Request):
        return will(_REQUESTS.get(reply.word, f'does "{reply.word}"'))
    warnings = [_SPACE, *joined(troubles_in(reply), _SPACE)]
    if undone := [each.parts[1:] for each in reply.told if isinstance(each, Sentence) and _begins(each, _UNDONE)]:
        return will("takes back:", *joined(from_console(undone), Span("; ")))
    if saved := [words for each in reply.written for words in _saving(each)]:
        return will("saves:", Span("; ".join(saved), "bold"), *warnings)
    told = [[Span(" ".join("".join(span.text for span in row).split()))] for row in told_by(reply)]
    if isinstance(reply, Question):
        is_list = any(isinstance(each, replies.MatchList) for each in reply.told)
        if is_list:
            return will("lists the matches, and asks which")
        return will("asks first:", *joined(told, Span(" · ", "dim")) or [Span(reply.text)])
    return will("answers:", *joined(told, _SPACE)) if told else []


def will(verb: str, *what: Span) -> Spans:
    return [Span(f"Enter {verb} ", "accent"), *what]


def _saving(written: replies.Written) -> list[str]:
    happenings, prefix = written.happenings, label(written.event, written.after)
    words = [_in_the_present(each, written.event.floor.word) for each in happenings if not each.is_draw]
    words = [_counted(happenings)] if words[2:] and _counted(happenings) else words
    words = words or (["the draw"] if happenings else written.lines)
    return [prefix + each if index == 0 else each for index, each in enumerate(words)]


def _in_the_present(happening: Happening, table_word: str) -> str:
    words, outcome = in_plain_words(happening, table_word), happening.outcome
    if not (isinstance(happening.entry, Result) and outcome):
        return words
    if outcome.winner is not None:
        winner = happening.sides[outcome.winner].name
        words = words.replace(f"{winner} beat ", f"{winner} beats ", 1)
    return words.replace(": ", "  ", 1)


def _begins(said: replies.Said, part: Styled) -> bool:
    return isinstance(said, Sentence) and said.parts[:1] == (part,)


def _is_in_view(said: replies.Said, reply: Reply) -> bool:
    """The scrolling prompt has to say these; here the room, the tabs and the hint show them."""
    if isinstance(said, replies.MatchList):
        return not isinstance(reply, Question)
    return isinstance(said, replies.WholeDraw | replies.ProblemList) or said == Sentence((TIMETABLE_HINT,))


def _rows_of(said: replies.Said) -> list[Spans]:
    if isinstance(said, Refusal):
        return from_console([(Styled(said.cause, "error"), f" {said.remedy}")])
    with console.collected() as printed:
        asking.tell(said)
    return from_console(printed)
