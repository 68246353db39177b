"""The scrolling prompt reads a line, hands it to the desk, and prints the reply."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from drawsheet.desk.actions import Actions
from drawsheet.desk.attaching import problems_with_records
from drawsheet.desk.desk import Clock, Desk, IsAList
from drawsheet.desk.help import HELP
from drawsheet.desk.replies import Request, Styled
from drawsheet.desk.starting import first_run
from drawsheet.engine.competition import Competition
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted, fold
from drawsheet.terminal import asking, queue_view, screen, views
from drawsheet.terminal.console import complain, list_problems, refuse, say, say_table, tally
from drawsheet.terminal.errands import run_errand

if TYPE_CHECKING:
    from drawsheet.terminal.keyboard import Words
    from drawsheet.terminal.live_wall import LiveWall

MENU = "1 show   2 enter a result   3 correct a result   4 quit   (or type a result, or help)"


def event_desk(path: Path, clock: Clock, preset: str | None) -> tuple[Desk, str | None]:
    """Open a desk on the file, or on a new event if it is a sign-up list. Give the preset back if it is unused."""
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
        self._words: Words | None = None
        keyboard = self._keyboard() if desk.is_terminal else None
        self._ask, desk.is_terminal = keyboard or asking.ask_plainly, keyboard is not None

    def open(self, preset: str | None) -> None:
        asking.converse(self._desk.begin(lambda: first_run.open_file(self._desk, self._chosen, preset)), self._ask)
        self._actions.competition()

    def run(self, plain: bool = False) -> None:
        with suppress(EOFError, KeyboardInterrupt):
            opening = asking.converse(
                self._desk.begin(lambda: first_run.take_names(self._desk)), self._ask, self._words
            )
            if self._desk.is_terminal and not plain and screen.is_possible():
                from drawsheet.terminal.screen.app import open_desk

                open_desk(self._actions, self._wall, opening)
                say(f"\nThe desk is closed. To carry on: drawsheet run {self._desk.path}")
            else:
                while True:
                    self._turn()
        if self._actions.draw_so_far:
            complain("The unfinished draw was not saved.")

    def do_all(self, lines: Sequence[str]) -> None:
        """Enter the lines of the `do` command, and stop at the first refusal."""
        if not lines[0].lower().startswith("restore"):
            asking.converse(self._actions.announce_lost())
        with suppress(EOFError):
            for line in lines:
                self._do(line)
        asking.converse(self._actions.finish())

    def _do(self, text: str) -> None:
        """Enter one line. This raises Refusal, or EOFError if the organiser quits."""
        if isinstance(reply := asking.converse(self._actions.enter(text), self._ask), Request):
            self._grant(reply)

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

    def _grant(self, request: Request) -> None:
        desk, actions, rest = self._desk, self._actions, request.rest
        match request.word:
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
                list_problems(desk.path, problems_with_records(desk.path, desk.event()))
            case "help":
                say_table(HELP)
            case _:
                asking.converse(desk.begin(lambda: run_errand(desk, self._wall, request)), self._ask)

    def _keyboard(self) -> Callable[[str], str] | None:
        from drawsheet.club.folders import PastPlayers
        from drawsheet.terminal.keyboard import KEYWORDS, Words, asker

        self._words = Words(KEYWORDS, self._names, PastPlayers(self._desk.path))
        return asker(self._words, self._status)

    def _names(self) -> list[str]:
        with suppress(Refusal):
            return list(dict.fromkeys(player.name for each in self._actions.competitions() for player in each.roster))
        return []

    def _status(self) -> str:
        parts = [self._desk.path.name]
        with suppress(Refusal):
            event, competition = self._desk.event(), self._actions.competition()
            parts += [competition.name] if len(event.competitions) > 1 else []
            parts.append(_state_of(competition))
            parts += [f'{tally(event.problems)}: type "problems"'] if event.problems and event.has_matches else []
            parts += ['lines vanished: type "restore"'] if self._desk.lost() else []
        if self._wall and self._wall.phone_address:
            parts.append(f"phones: {self._wall.phone_address}")
        return " " + "  |  ".join(parts)


def _state_of(competition: Competition) -> str:
    if competition.closed_at:
        return "closed"
    if competition.playing and (book := competition.playing.scorebook):
        return f"{book.word} {book.latest or 1} of {book.rounds}"
    return counted(sum(match.is_playable for match in competition.matches), "open match", "open matches")
