"""This shows the desk's replies on a terminal or a pipe: it prints what they tell, and asks what they ask."""

import locale
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from drawsheet.desk import replies
from drawsheet.desk.conversation import Dialogue, is_yes_or_no
from drawsheet.desk.desk import Clock, Desk
from drawsheet.model.problems import Refusal
from drawsheet.terminal import console, interrupts
from drawsheet.terminal.screen.spans import harmless

if TYPE_CHECKING:
    from drawsheet.terminal.keyboard import Words


def at_keyboard() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def desk_for(path: Path, clock: Clock, can_ask: bool = True) -> Desk:
    # At a keyboard, Ctrl-C is answered with "Cancelled", which is untrue once the line is being written.
    guard = partial(interrupts.ignoring, *(["SIGINT"] if sys.stdin and sys.stdin.isatty() else []))
    return Desk(path, clock, can_ask, can_ask and at_keyboard(), guard)


def ask_plainly(question: str) -> str:
    """Read one line, with no completion. Raise EOFError when there will be no more."""
    sys.stdout.write(harmless(question))
    sys.stdout.flush()
    data = sys.stdin.buffer.readline() if sys.stdin else b""
    if not data:
        console.say()
        raise EOFError
    answer = _as_text(data).strip()
    if not sys.stdin.isatty():
        console.say(answer)
    return answer


def _as_text(line: bytes) -> str:
    """A script may pipe UTF-8 or, on Windows, the computer's own encoding."""
    import chardet

    encodings = ["utf-8", "utf-8-sig", locale.getencoding()]
    found = chardet.detect(line, include_encodings=encodings, no_match_encoding="utf-8", compat_names=False)
    return line.decode(found["encoding"] or "utf-8", "surrogateescape")


def act(
    path: Path,
    clock: Clock,
    action: Callable[[Desk], Dialogue[replies.Reply | None] | None],
    ask: Callable[[str], str] = ask_plainly,
) -> int:
    """Run one action outside the prompt, and give the exit status."""
    desk = desk_for(path, clock)
    return int(isinstance(converse(desk.begin(lambda: action(desk)), ask), replies.Unfinished))


def yes_or_no(question: str, ask: Callable[[str], str]) -> str:
    """A person is asked again, since they may have typed on without looking. A script would be put out of step."""
    while not is_yes_or_no(answer := ask(f"{question} (y/n) ")) and at_keyboard():
        console.say("Answer y or n first.")
    return answer


def converse(
    reply: replies.Reply, ask: Callable[[str], str] = ask_plainly, words: "Words | None" = None
) -> replies.Reply:
    """Follow an action to its last reply. A refusal or an interruption is raised. `words` completes what is typed."""
    while True:
        for said in reply.told:
            tell(said)
        if words:
            words.is_listing = isinstance(reply, replies.Question) and reply.is_for_a_player
        if isinstance(reply, replies.Refused | replies.Interrupted):
            raise reply.refusal if isinstance(reply, replies.Refused) else reply.cause
        if not isinstance(reply, replies.Question):
            return reply
        for number, (word, meaning) in enumerate(() if reply.is_repeated else reply.choices, 1):
            console.say(f"  {number}  {word}", f": {meaning}" if meaning else "")
        answer: str | EOFError | KeyboardInterrupt
        try:
            answer = yes_or_no(reply.text, ask) if reply.is_yes_no else ask(f"{reply.text} ")
        except (EOFError, KeyboardInterrupt) as cause:
            answer = cause
        reply = reply.answer(answer)


def tell(said: replies.Said) -> None:
    if isinstance(said, replies.Sentence):
        console.say(*said.parts, stream=sys.stderr if said.is_trouble else sys.stdout)
    elif isinstance(said, replies.Done):
        tell(said.sentence)
    elif isinstance(said, replies.Hint):
        console.say(said.words)
    elif isinstance(said, Refusal):
        console.refuse(said)
    elif isinstance(said, replies.TextTable):
        console.say_table(*said)
    elif isinstance(said, replies.ProblemList):
        console.report(*said)
    else:
        from drawsheet.terminal import views

        if isinstance(said, replies.MatchList):
            tell(views.match_table(*said))
        else:
            views.show(said.event, [said.competition])
