"""Typed alone, `drawsheet` offers to open a recent event, start a new one, or show the demo."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from drawsheet.desk.conversation import Cancelled, Conversation, Dialogue, T
from drawsheet.desk.desk import Clock, Desk
from drawsheet.desk.replies import Styled
from drawsheet.desk.starting import kinds, series
from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened, tidy
from drawsheet.terminal import asking
from drawsheet.terminal.console import say

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


def command_wanted(clock: Clock) -> list[str]:
    """Ask what to do, and give it as the words that would follow `drawsheet`. There are none for leaving."""
    say(Styled("Drawsheet", "bold"), f" keeps its events in {Path.cwd()}\n")
    recent = series.recent(Path())
    choices = [*map(_as_choice, recent), ("new event", "a few questions, then the names")]
    choices += [("next in a series", "a new event with an earlier one's settings and players")] if recent else []
    choices += [("demo", "watch a made-up event play itself"), ("quit", '"drawsheet --help" lists the commands')]
    with suppress(EOFError, KeyboardInterrupt):
        # Enter goes back to an event that is under way.
        index = _choose("Which", choices, 0 if recent and recent[0].state in ("running", "preparing") else len(recent))
        word = choices[index][0]
        if index < len(recent):
            path = recent[index].path
        elif word == "new event":
            path = _new_event(clock)
        elif word == "next in a series":
            path = _next_in_a_series(recent, clock)
        else:
            return ["demo"] if word == "demo" else []
        serve = _ask(lambda talk: talk.confirm("Let phones on this network follow it?"), False)
        return ["run", *(["--serve"] if serve else []), "--", str(path)]
    return []


def _new_event(clock: Clock) -> Path:
    usual = series.next_name(Path("Club Night.txt"), clock().date())

    def accept(answer: str) -> tuple[str, Path]:
        title = kinds.as_title(answer).removesuffix(".txt")
        path = Path(f"{tidy(_NOT_IN_A_FILE_NAME.sub(' ', title))[:60].strip('. ') or usual.stem}.txt")
        if path.exists():
            raise Refusal(f"{path} is there already.", f'Give another name, like "{shortened(title)} 2".')
        return title, path

    def create(desk: Desk) -> Dialogue[None]:
        desk.create((yield from kinds.ask_for_starter(desk, None, title)))

    question = f"Name of the event (Enter for {usual.stem}):"
    title, path = _ask(lambda talk: talk.until_accepted(question, accept), (usual.stem, usual))
    asking.act(path, clock, create, _answer_to)
    return path


def _next_in_a_series(recent: list[series.Recent], clock: Clock) -> Path:
    last = recent[_choose("After which", [*map(_as_choice, recent)], 0) if recent[1:] else 0]
    path = series.next_name(last.path, clock().date())
    asking.act(path, clock, lambda desk: series.start_after(desk, last.event), _answer_to)
    return path


def _choose(question: str, choices: list[tuple[str, str]], usual: int) -> int:
    return _ask(lambda talk: talk.choose(f"{question} (Enter for {choices[usual][0]}):", choices), usual)


def _ask(question: Callable[[Conversation], Dialogue[T]], usual: T) -> T:
    """Ask a question before there is a file. Enter gives the usual answer."""
    talk, answers = Conversation(can_ask=True, is_terminal=True), [usual]

    def ask() -> Dialogue[None]:
        with suppress(Cancelled):
            answers.append((yield from question(talk)))

    asking.converse(talk.begin(ask), _answer_to)
    return answers[-1]


def _answer_to(question: str) -> str:
    """Read one answer, in such a way that a list pasted too soon does not answer the questions that follow."""
    from drawsheet.terminal.keyboard import Words, asker

    ask = asker(Words((), tuple), lambda: " Ctrl-C leaves") if sys.stdin.isatty() else None
    return (ask or asking.ask_plainly)(question)


def _as_choice(recent: series.Recent) -> tuple[str, str]:
    event, name = recent.event, recent.path.stem
    title = shortened(event.title, 30) if event.title != name else ""
    return name, ", ".join(filter(None, [title, str(event.calendar.first_day or ""), recent.players, recent.state]))
