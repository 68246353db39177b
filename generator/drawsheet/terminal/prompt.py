"""The scrolling prompt: it reads a line, hands it to the desk, and prints the reply."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from drawsheet.desk.actions import Actions
from drawsheet.desk.conversation import is_yes
from drawsheet.desk.desk import Clock, Desk, IsAList
from drawsheet.desk.help import HELP
from drawsheet.desk.replies import Request, Styled
from drawsheet.desk.starting import first_run
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, fold
from drawsheet.terminal import asking, queue_view, screen, views
from drawsheet.terminal.console import complain, list_problems, refuse, say, say_table, tally

if TYPE_CHECKING:
    from drawsheet.terminal.live_wall import LiveWall

MENU = "1 show   2 enter a result   3 correct a result   4 quit   (or type a result, or help)"


def event_desk(path: Path, clock: Clock, preset: str | None) -> tuple[Desk, str | None]:
    """For the file or, if it is a sign-up list, for a new event made of it. Also the preset, unless that used it."""
    desk = asking.desk_for(path, clock)
    try:
        if path.exists():
            desk.event()
    except IsAList:
        from drawsheet.desk.starting import importing

        desk = asking.desk_for(importing.name_for_event(path), clock)
        asking.converse(desk.begin(lambda: importing.offer_event(desk, path, preset)))
        return desk, None
    return desk, preset


class Prompt:
    def __init__(self, desk: Desk, competition: str | None, wall: "LiveWall | None" = None) -> None:
        self._desk, self._chosen, self._wall, self._actions = desk, competition, wall, Actions(desk, competition)
        keyboard = self._keyboard() if desk.is_terminal else None
        self._ask, desk.is_terminal = keyboard or asking.ask_plainly, keyboard is not None

    def open(self, preset: str | None) -> None:
        asking.converse(self._desk.begin(lambda: first_run.open_file(self._desk, self._chosen, preset)), self._ask)
        self._actions.competition()

    def run(self, plain: bool = False) -> None:
        with suppress(EOFError, KeyboardInterrupt):
            opening = asking.converse(self._desk.begin(lambda: first_run.take_names(self._desk)), self._ask)
            if self._desk.is_terminal and not plain and screen.is_possible():
                from drawsheet.terminal.screen.app import open_desk

                open_desk(self._actions, self._wall, self._grant, opening)
                say(f"\nThe desk is closed. To carry on: drawsheet run {self._desk.path}")
            else:
                while True:
                    self._turn()
        if self._actions.draw_so_far:
            complain("The unfinished draw was not saved.")

    def do_all(self, lines: Sequence[str]) -> None:
        """For `do`, which stops at the first refusal."""
        if not lines[0].lower().startswith("restore"):
            asking.converse(self._actions.announce_lost())
        with suppress(EOFError):
            for line in lines:
                self._do(line)
        asking.converse(self._actions.finish())

    def _do(self, text: str) -> None:
        """One line. Raises Refusal, and EOFError to quit."""
        if isinstance(reply := asking.converse(self._actions.enter(text), self._ask), Request):
            self._grant(reply.word, reply.rest)

    def _turn(self) -> None:
        asking.converse(self._actions.announce_lost())
        say("\n", Styled(MENU, "dim"))
        try:
            text = self._ask("> ")
        except KeyboardInterrupt:
            if not self._desk.is_terminal:
                raise
            text = "quit"
        # An editor may have saved while the prompt waited.
        if not fold(text).startswith("restore"):
            asking.converse(self._actions.announce_lost())
        for line in LINE_END.split(text):
            try:
                self._do(line)
            except Refusal as refusal:
                refuse(refusal)
            except KeyboardInterrupt:
                if not self._desk.is_terminal:
                    raise
                say("Cancelled.")

    def _grant(self, word: str, rest: str) -> None:
        desk, actions = self._desk, self._actions
        match word:
            case "show":
                views.show(desk.event(), [actions.competition()])
            case "standings":
                views.show_standings(actions.competition(), desk.clock())
            case "history":
                views.show_history(desk.event(), actions.competitions()[: 1 if rest else None], rest)
            case "queue":
                actions.shown = queue_view.show_queue(desk.event(), desk.clock())
            case "find":
                queue_view.find(desk.event(), rest, desk.clock())
            case "problems":
                list_problems(desk.path, desk.event().problems)
            case "sheet":
                self._sheet(rest or None)
            case "print":
                self._sheet(None, only=rest)
            case "help":
                say_table(HELP)
            case "quit":
                question = "Quit, and stop updating the wall?"
                if not (self._wall and desk.is_terminal) or is_yes(asking.yes_or_no(question, self._ask)):
                    raise EOFError
            case _:
                self._about_the_wall(word)

    def _sheet(self, announce: str | None, only: str | None = None) -> None:
        from drawsheet.terminal.paper import write_sheet

        event, output = self._desk.event(), self._wall.output if self._wall else Path("output")
        try:
            write_sheet(event, event.competitions, output, self._desk.clock(), announce, only)
        except OSError as error:
            raise Refusal("The sheet was not written.", str(error)) from None

    def _about_the_wall(self, word: str) -> None:
        if not self._wall:
            raise Refusal("This prompt has no wall of its own.", 'Start one with "drawsheet run" or "drawsheet watch".')
        if word == "wall":
            say("The wall: ", self._wall.address)
            self._wall.open_in_browser()
        elif word == "serve off":
            self._wall.stop_serving()
            say("Nothing is being served to phones now.")
        elif word == "serve":
            self._wall.serve()
        else:
            self._wall.show_qr()

    def _keyboard(self) -> Callable[[str], str] | None:
        from drawsheet.club.folders import PastPlayers
        from drawsheet.terminal.keyboard import KEYWORDS, Words, asker

        return asker(Words(KEYWORDS, self._names, PastPlayers(self._desk.path)), self._status)

    def _names(self) -> list[str]:
        with suppress(Refusal):
            return list(dict.fromkeys(player.name for each in self._actions.competitions() for player in each.roster))
        return []

    def _status(self) -> str:
        parts = [self._desk.path.name]
        with suppress(Refusal):
            event, competition = self._desk.event(), self._actions.competition()
            parts += [competition.name] if len(event.competitions) > 1 else []
            open_ = sum(match.is_playable for match in competition.matches)
            parts.append("closed" if competition.closed_at else counted(open_, "open match", "open matches"))
            parts += [f'{tally(event.problems)}: type "problems"'] if event.problems and event.has_matches else []
            parts += ['lines vanished: type "restore"'] if self._desk.lost() else []
        if self._wall and self._wall.phone_address:
            parts.append(f"phones: {self._wall.phone_address}")
        return " " + "  |  ".join(parts)
