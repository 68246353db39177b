"""The prompt: a numbered menu, a few words, and any line of the results file."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from drawsheet.director.agenda import Item
from drawsheet.engine.competition import Competition
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.journal.disk.spare_copy import Lost
from drawsheet.journal.grammar.lists import draw_line_kind
from drawsheet.journal.grammar.reading import EXAMPLES
from drawsheet.journal.grammar.rewording import time_in_report
from drawsheet.journal.lines import read_line
from drawsheet.journal.settings.keys import TITLES
from drawsheet.model.entries import DrawLine
from drawsheet.model.line import Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, fold, nearest
from drawsheet.terminal import calling, entering, first_run, menu, taking_back, views
from drawsheet.terminal.asking import Asker, Cancelled, Pipe, confirm
from drawsheet.terminal.console import Styled, complain, refuse, report, say, say_table, tally
from drawsheet.terminal.desk import Desk, pick_competition
from drawsheet.terminal.shorthand import Meaning

if TYPE_CHECKING:
    from drawsheet.terminal.live_wall import LiveWall

HELP = [
    ["dee 3-1 eve", "a result; the first letters of a name are enough"],
    ["dee 3-1, eve won, M2 3-1", "shorter ways to say it"],
    ["dee 11-9 8-11 11-7 eve", "sets"],
    ["eve won, walkover", "also: retired, penalties 4-2, both absent"],
    ["correct M2 dee 1-3 eve", "change a result; cancel M2 takes it back"],
    ["note M2: TEXT", "a line for the history"],
    ["Message: TEXT", "a banner on the wall; any other setting works too"],
    ["queue, go, go 2, go all", 'with "Tables: 4": see the queue, and start its matches'],
    ["t4 3-1, move M2, table 5", "the result on table 4; another table for a match"],
    ["add Gus, withdraw ana", "also: remove, swap, absent, return, reinstate, edit, replace"],
    ["find TEXT, sheet, close", "look someone up; print the pairings; end the competition"],
    ["undo", "take back the last action"],
    ["next", "make the draw, or pair the next round"],
    ["M3 ana 12, bo 9, cy dnf", "a heat; or M3 order ana, bo, cy"],
    ["pair ana v bo, bye cy", "pair by hand in swiss or lives"],
    ["ruling ana, bo", "order players who are level"],
    ["show, standings, problems", "the bracket, the places, the lines that need attention"],
    ["history [NAME or M2]", "what has been entered"],
    ["use NAME", "switch competition"],
    ["restore, restore no", "write again, or let go, lines that an editor's save wiped out"],
    ["wall, qr, serve, serve off", "open the wall, show the QR code, start or stop serving phones"],
    ["quit", "everything is saved already"],
]


class Quit(Exception):
    pass


class Prompt:
    def __init__(
        self, desk: Desk, competition: str | None, wall: "LiveWall | None" = None, asker: Asker | None = None
    ) -> None:
        self._desk, self._using, self._wall = desk, competition, wall
        # A desk that was opened for one competition does not undo what other desks enter elsewhere.
        self._is_picked, self._worked_in = competition is not None, set[str]()
        self._draw_so_far: list[tuple[Meaning, str]] = []
        self._shown: list[Item] | None = None
        self._announced: list[Lost] = []
        self._words: dict[str, Callable[[], None]] = {
            "1": self._show,
            "2": lambda: menu.enter_result(desk, self.asker, self._competition().name),
            "3": lambda: menu.correct_result(desk, self.asker, self._competition().name),
            "4": self._quit,
            "show": self._show,
            "standings": lambda: views.show_standings(self._competition(), desk.clock()),
            "history": lambda: self._history(""),
            "queue": self._queue,
            "go": lambda: self._go(""),
            "sheet": lambda: self._sheet(None),
            "problems": self._problems,
            "next": lambda: entering.write_next(desk, self._competition().name),
            "undo": self._undo,
            "restore": lambda: taking_back.restore(desk, wanted=True),
            "restore no": lambda: taking_back.restore(desk, wanted=False),
            "wall": self._open_wall,
            "qr": lambda: self._live_wall().show_qr(),
            "serve": lambda: self._live_wall().serve(),
            "serve off": self._stop_serving,
            "help": lambda: say_table(HELP),
            "quit": self._quit,
        }
        self.asker = asker or self._keyboard_or_pipe()

    def open(self, preset: str | None) -> None:
        """Create the file if it is missing, and refuse one that cannot be used."""
        if not self._desk.path.exists():
            first_run.create(self._desk, self.asker, preset)
        elif preset:
            say(f"{self._desk.path} exists, so its own settings count, not the preset.")
        self._competition()

    def run(self) -> None:
        with suppress(Quit, EOFError, KeyboardInterrupt):
            if first_run.needs_players(self._desk.event()) and not self._desk.lost():
                first_run.take_names(self._desk, self.asker)
            while True:
                self._turn()
        if self._draw_so_far:
            complain("The unfinished draw was not saved.")

    def do(self, text: str) -> None:
        """One line. Raises Refusal, and Quit."""
        if LINE_END.search(text):
            raise Refusal("That is more than one line.", "Give one line at a time.")
        line = read_line(text)
        if line and line.fault:
            raise line.fault
        if self._draw_so_far and not (line and draw_line_kind(line.text)):
            if line and self.asker.can_ask and fold(line.text) != "cancel":
                raise Refusal(
                    "The draw is unfinished.", 'Type its next line, an empty line to save it as it is, or "cancel".'
                )
            if line and self.asker.can_ask:
                self._draw_so_far = []
                raise Cancelled
            self.finish()
        if line and line.kind is Kind.TEXT:
            self._words_or_entry(line)
        elif line and line.kind is Kind.SETTING:
            entering.set_setting(self._desk, self.asker, self._competition(), line)
        elif line and line.kind is Kind.SECTION:
            self._use(line.value)
        elif line:
            raise Refusal("The prompt writes the headings itself.", "To change the players, edit the file.")

    def finish(self) -> None:
        """Write the draw lines that were waiting for the rest of their draw."""
        lines, self._draw_so_far = self._draw_so_far, []
        if lines:
            entering.write_draw(self._desk, lines[0][0].competition.name, [text for _, text in lines])

    def announce_lost(self) -> None:
        with suppress(Refusal):
            lost = self._desk.lost()
            if any(each not in self._announced for each in lost):
                taking_back.announce(lost)
            self._announced = lost

    def _turn(self) -> None:
        self.announce_lost()
        say("\n", Styled(menu.MENU, "dim"))
        try:
            text = self.asker.ask("> ")
        except KeyboardInterrupt:
            if not self.asker.is_terminal:
                raise
            text = "quit"
        # An editor may have saved while the prompt waited.
        if not fold(text).startswith("restore"):
            self.announce_lost()
        for line in LINE_END.split(text):
            self._explained(partial(self.do, line))

    def _explained(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Refusal as refusal:
            refuse(refusal)
        except Cancelled:
            say("Nothing was changed.")
        except KeyboardInterrupt:
            if not self.asker.is_terminal:
                raise
            say("Cancelled.")

    def _words_or_entry(self, line: Line) -> None:
        word, _, rest = line.text.partition(" ")
        if action := self._words.get({"exit": "quit", "?": "help"}.get(fold(line.text), fold(line.text))):
            action()
            return
        if line.time is None:
            line.time = time_in_report(line.text, self._competition().roster)
        try:
            by_table = calling.on_table(self._desk.event(), line.text)
            competitions, text = ([by_table[0]], by_table[1]) if by_table else (self._competitions(), line.text)
            meaning = entering.understand(self.asker, text, competitions)
        except Refusal:
            if not self._word_with_more(fold(word), rest, line):
                raise
            return
        if isinstance(meaning.entry, DrawLine):
            self._draw_line(meaning, line)
        else:
            self._using = entering.enter(self._desk, self.asker, meaning, line).after.name

    def _word_with_more(self, word: str, rest: str, line: Line) -> bool:
        """These give way to a result, since a player may be called Use or History."""
        words: dict[str, Callable[[str], None]] = {
            "use": self._use,
            "history": self._history,
            "undo": lambda text: taking_back.undo_line(self._desk, text, self._competitions()),
            "go": self._go,
            "find": lambda text: calling.find(self._desk.event(), text, self._desk.clock()),
            "sheet": self._sheet,
        }
        if word in words:
            words[word](rest)
        elif not rest and word not in EXAMPLES:
            close = None if self._competition().roster.find(word).players else nearest(word, tuple(self._words), 0.7)
            remedy = (
                f'Did you mean "{close}"?' if close else 'Type 1, 2, 3 or 4, a result like "dee 3-1 eve", or "help".'
            )
            raise Refusal(f'"{line.text}" is not on the menu.', remedy)
        return word in words

    def _undo(self) -> None:
        self._competition()
        self._using = taking_back.undo(self._desk, self._worked_in if self._is_picked else None)

    def _go(self, which: str) -> None:
        self._worked_in.update(calling.go(self._desk, self.asker, fold(which), self._shown))

    def _queue(self) -> None:
        self._shown = calling.show_queue(self._desk.event(), self._desk.clock())

    def _sheet(self, announce: str | None) -> None:
        from drawsheet.terminal.paper import write_sheet

        event, output = self._desk.event(), self._wall.output if self._wall else Path("output")
        try:
            write_sheet(event, event.competitions, output, self._desk.clock(), announce)
        except OSError as error:
            raise Refusal("The sheet was not written.", str(error)) from None

    def _draw_line(self, meaning: Meaning, line: Line) -> None:
        is_whole = entering.is_whole_draw([*(each for each, _ in self._draw_so_far), meaning])
        self._draw_so_far.append((meaning, entering.as_typed(meaning, line)))
        if is_whole:
            self.finish()
        elif self.asker.can_ask:
            say("Not saved yet: a draw counts only as a whole. Type its next line, or an empty one to end it.")

    def _competition(self) -> Competition:
        competition = pick_competition(self._desk.event(), self._using)
        self._using = competition.name if len(self._desk.event().competitions) > 1 else None
        self._worked_in.add(competition.name)
        return competition

    def _competitions(self) -> list[Competition]:
        using = self._competition()
        return [using, *(each for each in self._desk.event().competitions if each is not using)]

    def _use(self, name: str) -> None:
        self._using = pick_competition(self._desk.event(), name or "?").name
        say(f"Now in {self._using}.")

    def _show(self) -> None:
        views.show(self._desk.event(), [self._competition()])

    def _history(self, about: str) -> None:
        views.show_history(self._desk.event(), self._competitions()[: 1 if about else None], about)

    def _problems(self) -> None:
        problems = self._desk.event().problems
        report(self._desk.path, problems)
        say(f"{self._desk.path} has {tally(problems)}.")

    def _live_wall(self) -> "LiveWall":
        if not self._wall:
            raise Refusal("This prompt has no wall of its own.", 'Start one with "drawsheet run" or "drawsheet watch".')
        return self._wall

    def _open_wall(self) -> None:
        say("The wall: ", self._live_wall().address)
        self._live_wall().open_in_browser()

    def _stop_serving(self) -> None:
        self._live_wall().stop_serving()
        say("Nothing is being served to phones now.")

    def _quit(self) -> None:
        if not (self._wall and self.asker.is_terminal) or confirm(self.asker, "Quit, and stop updating the wall?"):
            raise Quit

    def _keyboard_or_pipe(self) -> Asker:
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            return Pipe()
        from drawsheet.terminal.archive import PastPlayers
        from drawsheet.terminal.keyboard import Keyboard, Words

        keywords = [*(word for word in self._words if not word.isdigit()), "use", "find", *EXAMPLES]
        words = dict.fromkeys([*keywords, *(f"{each}:" for each in TITLES[1:])])
        try:
            return Keyboard(Words(words, self._names, PastPlayers(self._desk.path)), self._status)
        except Exception as error:
            # Windows calls NUL and some shells terminals. The error's class cannot be imported anywhere else.
            if type(error).__name__ != "NoConsoleScreenBufferError":
                raise
            return Pipe()

    def _names(self) -> list[str]:
        with suppress(Refusal):
            return list(dict.fromkeys(player.name for each in self._competitions() for player in each.roster))
        return []

    def _status(self) -> str:
        parts = [self._desk.path.name]
        with suppress(Refusal):
            event, competition = self._desk.event(), self._competition()
            parts += [competition.name] if len(event.competitions) > 1 else []
            open_ = sum(match.is_playable for match in competition.matches)
            parts.append("closed" if competition.closed_at else counted(open_, "open match", "open matches"))
            parts += [f'{tally(event.problems)}: type "problems"'] if event.problems and event.has_matches else []
            parts += ['lines vanished: type "restore"'] if self._desk.lost() else []
        if self._wall and self._wall.phone_address:
            parts.append(f"phones: {self._wall.phone_address}")
        return " " + "  |  ".join(parts)
