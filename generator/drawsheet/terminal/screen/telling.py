"""This puts a reply into rows for the screen: what Enter did, or what it would do."""

from collections import Counter
from typing import TypeGuard

from drawsheet.desk import replies
from drawsheet.desk.narration import label
from drawsheet.desk.replies import Done, Question, Refused, Reply, Request, Sentence, Styled
from drawsheet.engine.event import Happening
from drawsheet.model.entries import Pair, Result, Start
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted
from drawsheet.reports.history import in_plain_words
from drawsheet.reports.words import result_in_words
from drawsheet.terminal import views
from drawsheet.terminal.screen.spans import Span, Spans, as_table, joined, rows_from

_MOST_SPELT_OUT = 2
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
        is_news = bool(reply.written) and isinstance(said, Done | Sentence) and not _is_trouble(said)
        if is_news and runs_on:
            first, *others = rows_of(Sentence((said.words,)) if _is_saved(said) else said)
            rows[-1:] = [[*rows[-1], _SPACE, *first], *others]
        else:
            rows += rows_of(said)
        runs_on = is_news
    if isinstance(reply, replies.Saved) and rows and _is_saved(reply.told[0]):
        rows[0].append(Span(" (undo takes it back)", "dim"))
    if isinstance(reply, Refused):
        rows += rows_of(reply.refusal)
    return rows + ([[Span("Cancelled.")]] if isinstance(reply, replies.Interrupted) else [])


def _in_short(reply: Reply) -> list[replies.Said]:
    """A roomful of starts or pairings is counted, since the room shows each."""
    counts = _counted([each for written in reply.written for each in written.happenings])
    if sum(map(_is_saved, reply.told)) <= _MOST_SPELT_OUT or not counts:
        return list(reply.told)
    return [Done(f"{counts}."), *(each for each in reply.told if not _is_saved(each))]


def _counted(happenings: list[Happening]) -> str:
    """Count the starts and the pairings, and spell out the rest. Give nothing if there are fewer than two."""
    kinds = {Start: "started", Pair: "paired"}
    counts = Counter(kinds[type(each.entry)] for each in happenings if type(each.entry) in kinds)
    if counts.total() < 2:
        return ""
    others = [in_plain_words(each, "") for each in happenings if not (each.is_draw_line or type(each.entry) in kinds)]
    return ". ".join([*(f"{counted(count, 'match', 'matches')} {done}" for done, count in counts.items()), *others])


def troubles_in(reply: Reply) -> list[Spans]:
    troubles = [each for each in reply.told if _is_trouble(each)]
    troubles += [reply.refusal] if isinstance(reply, Refused) else []
    return [row for said in troubles for row in rows_of(said)]


def foretold_by(reply: Reply) -> Spans:
    """Say what Enter would do, from the reply to a rehearsal of the line."""
    if isinstance(reply, Refused):
        return [Span("Not yet: ", "warning"), Span(" ".join(str(reply.refusal).split()))]
    if isinstance(reply, Request):
        return will(_REQUESTS.get(reply.word, f'does "{reply.word}"'))
    warnings = [_SPACE, *joined(troubles_in(reply), _SPACE)]
    if undone := [each.words for each in reply.told if isinstance(each, Done) and each.is_undo]:
        return will("takes back:", Span("; ".join(undone)))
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
    words = [_in_the_present(each, written.event.floor.word) for each in happenings if not each.is_draw_line]
    words = [_counted(happenings)] if words[_MOST_SPELT_OUT:] and _counted(happenings) else words
    words = words or (["the draw"] if happenings else written.lines)
    return [prefix + each if index == 0 else each for index, each in enumerate(words)]


def _in_the_present(happening: Happening, table_word: str) -> str:
    if not (isinstance(happening.entry, Result) and happening.outcome):
        return in_plain_words(happening, table_word)
    result = result_in_words(happening.sides, happening.outcome, "{winner} beats {loser}")
    return f"M{happening.match}  {result}{', an upset' if happening.is_upset else ''}"


def _is_saved(said: replies.Said) -> TypeGuard[Done]:
    return isinstance(said, Done) and not said.is_undo


def _is_trouble(said: replies.Said) -> bool:
    return isinstance(said, Sentence) and said.is_trouble


def _is_in_view(said: replies.Said, reply: Reply) -> bool:
    """Some of what the scrolling prompt has to say is shown here by the room, the tabs and the hint."""
    if isinstance(said, replies.MatchList):
        return not isinstance(reply, Question)
    return isinstance(said, replies.WholeDraw | replies.ProblemList | replies.Hint)


def rows_of(said: replies.Said) -> list[Spans]:
    match said:
        case Refusal():
            return rows_from([(Styled(said.cause, "error"), f" {said.remedy}")])
        case Done():
            return rows_of(said.sentence)
        case Sentence():
            return rows_from([said.parts])
        case replies.MatchList():
            return rows_of(views.match_table(*said))
        case replies.TextTable():
            return rows_from([Styled(span.text, span.style) for span in row] for row in as_table(*said))
        case _:
            return []
