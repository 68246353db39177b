"""`attach` and `detach` at the desk. The backgammon package is imported only once there is a record to read."""

import re
from contextlib import suppress
from pathlib import Path

from drawsheet.desk import narration
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled, TextTable, Written
from drawsheet.desk.words import sayings
from drawsheet.engine.applying.finding import any_match
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.links import links
from drawsheet.journal.grammar.links import EXAMPLES
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Attach, Detach, Which
from drawsheet.model.line import Line
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.text import counted, fold, in_words, masked, quote, unquote

_NUMBER_AND_FILE = re.compile(r"(?i)(M[0-9]+)(?: ?: ?| )(?![^:]* vs? [^:]*:)(.+)")


def is_asked_for(text: str, competition: Competition) -> bool:
    """The word gives way to a player who is called by it."""
    keyword = fold(text.partition(" ")[0])
    return keyword in EXAMPLES and not competition.roster.with_words(keyword)


def enter(desk: Desk, competition: Competition, line: Line) -> Dialogue[None]:
    keyword, _, rest = line.text.partition(" ")
    if not rest or (fold(keyword) == "attach" and re.fullmatch("(?i)M[0-9]+:?", rest)):
        remedy = f'Type it like "{EXAMPLES[fold(keyword)]}". "attach matches" looks through the folder "matches".'
        raise Refusal(f'"{line.text}" is not enough.', remedy)
    if fold(keyword) == "attach" and (found := _NUMBER_AND_FILE.fullmatch(rest)):
        end = (masked(found[2]) + ";").index(";")
        rest = f"{found[1]}: {quote(_from_the_folder(desk, found[2][:end]))}{found[2][end:]}"
    elif fold(keyword) == "attach" and ":" not in (place := _from_the_folder(desk, rest)):
        yield from _offer(desk, competition, place)
        return
    meanings = sayings.meanings(f"{keyword} {rest}", competition)
    texts = [write_entry(each.entry, competition.roster) for each in meanings]
    if texts[1:]:
        raise Refusal(f"That could be {in_words(texts, 'or', 4)}.", "Give the match number, and names in full.")
    if isinstance(meanings[0].entry, Detach):
        match = any_match(competition, meanings[0].entry.match, played=True)
        if match.number not in (each.number for each in links(desk.event(), competition)):
            raise Refusal(f"{match.id} has no record attached.", "Check the match number.")
    tell_doubts(desk, _write(desk, competition, [texts[0] + (f"  # {line.remark}" if line.remark else "")]))


def tell_doubts(desk: Desk, written: Written) -> None:
    """Warn where a record disagrees with the lines that were just written. A preview reads no record."""
    for warning in () if desk.is_rehearsal else _warnings(desk.path, written.event, written.first_line):
        desk.complain(Styled("Warning: ", "warning"), warning.message)


def problems_with_records(path: Path, event: Event) -> list[Problem]:
    """Give the file's own problems and those of its records, which replay knows nothing of."""
    return sorted([*event.problems, *_warnings(path, event, 0)], key=lambda problem: problem.line)


def _warnings(path: Path, event: Event, first_line: int) -> list[Problem]:
    if not event.has_links:
        return []
    from drawsheet.backgammon.attached import warnings

    return warnings(path, event, first_line)


def _from_the_folder(desk: Desk, typed: str) -> str:
    """A file that is dragged into a terminal arrives with its whole path, which may be in either kind of quotes."""
    text = unquote(typed.strip())
    if Path(whole := text.strip("'")).is_absolute():
        with suppress(ValueError, OSError):
            return Path(whole).resolve().relative_to(desk.path.parent.resolve()).as_posix()
    return text


def _write(desk: Desk, competition: Competition, lines: list[str]) -> Written:
    # A record often arrives days later, and a time on its line would make the event seem to have lasted that long.
    written = desk.write(competition.name, lines, is_timed=False)
    narration.tell(desk, written)
    return written


def _offer(desk: Desk, competition: Competition, place: str) -> Dialogue[None]:
    if desk.is_rehearsal:
        desk.say(f"Looks for records in {place}.")
        return
    from drawsheet.backgammon.suggestions import suggest

    suggestions, passed_over = suggest(desk.path, place.replace("\\", "/"), desk.event(), competition)
    for sentence in narration.shortlist(passed_over):
        desk.say(Styled(sentence, "dim"))
    if not suggestions:
        desk.say(f"No new record in {place} has both names of a match.")
        return
    texts = {
        each.link: write_entry(Attach(Which(each.link.number), each.link.file), competition.roster)
        for each in suggestions
    }
    desk.tell(TextTable([[text, " v ".join(side.name for side in link.sides)] for link, text in texts.items()]))
    if not desk.can_ask:
        desk.say("Nothing was attached. Give each line that is right.")
        return
    accepted = [link for link, doubts in suggestions if not doubts]
    which = "" if len(accepted) == len(suggestions) else " with nothing amiss"
    if accepted and not (yield from desk.confirm(f"Attach the {counted(len(accepted), 'record')}{which}?")):
        accepted = []
    for link, doubts in suggestions:
        if doubts and (yield from desk.confirm(f"{' '.join(doubts)} Attach it all the same?")):
            accepted.append(link)
    if accepted:
        _write(desk, competition, [texts[link] for link in accepted])
    else:
        desk.say("Nothing was attached.")
