"""A typed line to its reply: a menu number, one of a few words, or any line of the results file."""

from contextlib import suppress
from copy import copy

from drawsheet.desk import calling, entering, menu, taking_back
from drawsheet.desk.conversation import Cancelled, Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Reply, Request
from drawsheet.desk.shorthand import Meaning
from drawsheet.director.agenda import Item
from drawsheet.engine import foresight
from drawsheet.engine.competition import Competition
from drawsheet.journal.disk import decoding, spare_copy
from drawsheet.journal.grammar import reading, rewording
from drawsheet.journal.lines import read_line
from drawsheet.model.entries import DrawLine
from drawsheet.model.line import Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, nearest

WORDS = (
    "show", "standings", "history", "queue", "go", "sheet", "problems", "next", "undo", "restore", "restore no", "wall",
    "qr", "serve", "serve off", "help", "quit",
)  # fmt: skip
WORDS_WITH_MORE = ("use", "find", "history", "undo", "go", "sheet")
_OTHER_WORDS = {"1": "show", "2": "enter", "3": "correct", "4": "quit", "exit": "quit", "?": "help"}


class Actions:
    """One organiser at a desk. Its fields are replaced and never changed in place, so a shallow copy is independent."""

    def __init__(self, desk: Desk, competition: str | None = None) -> None:
        self.desk, self._using = desk, competition
        self.shown: list[Item] | None = None
        """The queue as it was last numbered on the screen, which is what "go 2" refers to."""
        self.draw_so_far: tuple[tuple[Meaning, Line], ...] = ()
        # A desk that was opened for one competition does not undo what other desks enter elsewhere.
        self._is_picked, self._worked_in = competition is not None, frozenset[str]()
        self._announced: list[spare_copy.Lost] = []

    def enter(self, text: str) -> Reply:
        return self.desk.begin(lambda: self._line(text))

    def preview(self, text: str) -> Reply:
        """What `enter` would reply. It writes, locks and changes nothing, so another thread may call it."""
        twin = copy(self)
        twin.desk = self.desk.rehearsal()
        return twin.enter(text)

    def finish(self) -> Reply:
        """Write the draw lines that were waiting for the rest of their draw."""
        return self.desk.begin(self._write_draw)

    def announce_lost(self) -> Reply:
        """Tell of lines that have vanished from the file, unless that has been done."""
        with suppress(Refusal):
            lost = self.desk.lost()
            announced, self._announced = self._announced, lost
            if any(each not in announced for each in lost):
                return self.desk.begin(lambda: taking_back.announce(self.desk, lost))
        return Reply()

    def competition(self) -> Competition:
        """The one in use."""
        competition = self.desk.competition(self._using)
        self._using = competition.name if len(self.desk.event().competitions) > 1 else None
        self._worked_in |= {competition.name}
        return competition

    def competitions(self) -> list[Competition]:
        """The one in use comes first."""
        using = self.competition()
        return [using, *(each for each in self.desk.event().competitions if each is not using)]

    def _line(self, text: str) -> Dialogue[Request | None]:
        if decoding.LINE_END.search(text):
            raise Refusal("That is more than one line.", "Give one line at a time.")
        line = read_line(text)
        if line and line.fault:
            raise line.fault
        if self.draw_so_far and not (line and foresight.is_draw_line(line.text)):
            if line and self.desk.can_ask:
                if fold(line.text) == "cancel":
                    self.draw_so_far = ()
                    raise Cancelled
                remedy = 'Type its next line, an empty line to save it as it is, or "cancel".'
                raise Refusal("The draw is unfinished.", remedy)
            self._write_draw()
        if line and line.kind is Kind.TEXT:
            return (yield from self._word_or_entry(line))
        if line and line.kind is Kind.SETTING:
            yield from entering.set_setting(self.desk, self.competition(), line)
        elif line and line.kind is Kind.SECTION:
            yield from self._word("use", line.value)
        elif line:
            raise Refusal("The prompt writes the headings itself.", "To change the players, edit the file.")
        return None

    def _word_or_entry(self, line: Line) -> Dialogue[Request | None]:
        if (whole := fold(line.text)) in (*WORDS, *_OTHER_WORDS):
            return (yield from self._word(_OTHER_WORDS.get(whole, whole), ""))
        if line.time is None:
            line.time = rewording.time_in_report(line.text, self.competition().roster)
        try:
            by_table = calling.on_table(self.desk.event(), line.text)
            competitions, text = ([by_table[0]], by_table[1]) if by_table else (self.competitions(), line.text)
            meaning = yield from entering.understand(self.desk, text, competitions)
        except Refusal:
            first, _, rest = line.text.partition(" ")
            # These words give way to a result, since a player may be called Use or History.
            if (word := fold(first)) in WORDS_WITH_MORE:
                return (yield from self._word(word, rest))
            if rest or word in reading.EXAMPLES:
                raise
            raise self._not_on_the_menu(line.text) from None
        if isinstance(meaning.entry, DrawLine):
            self._draw_line(meaning, line)
        else:
            yield from entering.enter(self.desk, meaning, line)
            self._using = meaning.competition.name
        return None

    def _not_on_the_menu(self, text: str) -> Refusal:
        close = None if self.competition().roster.find(fold(text)).players else nearest(text, WORDS, 0.7)
        remedy = f'Did you mean "{close}"?' if close else 'Type 1, 2, 3 or 4, a result like "dee 3-1 eve", or "help".'
        return Refusal(f'"{text}" is not on the menu.', remedy)

    def _word(self, word: str, rest: str) -> Dialogue[Request | None]:
        match word:
            case "enter":
                yield from menu.enter_result(self.desk, self.competition().name)
            case "correct":
                yield from menu.correct_result(self.desk, self.competition().name)
            case "next":
                entering.write_next(self.desk, self.competition().name)
            case "go":
                names = yield from calling.go(self.desk, fold(rest), self.shown)
                self._worked_in |= set(names)
            case "undo" if rest:
                taking_back.undo_line(self.desk, rest, self.competitions())
            case "undo":
                self.competition()
                self._using = taking_back.undo(self.desk, self._worked_in if self._is_picked else None)
            case "restore" | "restore no":
                taking_back.restore(self.desk, wanted=word == "restore")
            case "use":
                self._using = self.desk.competition(rest or "?").name
                self.desk.say(f"Now in {self._using}.")
            case _:
                return Request(word, rest)
        return None

    def _draw_line(self, meaning: Meaning, line: Line) -> None:
        lines = (*self.draw_so_far, (meaning, line))
        is_whole = foresight.is_whole_draw(meaning.competition, [each.entry for each, _ in lines])
        self.draw_so_far = lines
        if is_whole:
            self._write_draw()
        elif self.desk.can_ask:
            remedy = "Type its next line, or an empty one to end it."
            self.desk.say(f"Not saved yet: a draw counts only as a whole. {remedy}")

    def _write_draw(self) -> None:
        lines, self.draw_so_far = self.draw_so_far, ()
        if lines:
            entering.write_draw(self.desk, lines[0][0].competition.name, [entering.in_full(*each) for each in lines])
