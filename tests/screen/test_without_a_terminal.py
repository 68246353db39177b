"""The desk on prompt_toolkit's pipe, and its painting alone. These run on every system."""

import signal
import sys
import threading
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from unittest import mock

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.narration import TIMETABLE_HINT
from drawsheet.desk.replies import Hint
from drawsheet.engine.replay import replay
from drawsheet.terminal.screen import cards, foretelling, tabs, telling
from drawsheet.terminal.screen.app import DeskApp
from drawsheet.terminal.screen.frame import compose
from drawsheet.terminal.screen.short_names import shorter_matches
from drawsheet.terminal.screen.snapshot import Surroundings, take_snapshot
from drawsheet.terminal.screen.spans import Span, length, wrapped
from drawsheet.terminal.screen.state import DeskState
from drawsheet.terminal.screen.targets import TABS, OpenMatch, OpenTab, TypeLine
from helpers import NOW, ROOT, eventually, load, share_of, write
from screen.halls import NIGHT

MOMENT = datetime.fromisoformat(NOW)


def text_of(rows):
    return ["".join(span.text for span in row) for row in rows]


def at_the_desk(script):
    """The script gets a way to type, and a way to wait for words on the screen."""
    failures = []
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        desk = DeskApp(Actions(Desk(write(NIGHT), lambda: MOMENT, is_terminal=True)), None)
        painted = [""]

        def keep(application):
            if screen := application.renderer.last_rendered_screen:
                rows = (sorted(row.items()) for _, row in sorted(screen.data_buffer.items()))
                painted[0] = "\n".join("".join(cell.char for _, cell in row) for row in rows)

        def play():
            try:
                script(keys.send_text, lambda words: eventually(lambda: words in painted[0]))
            except Exception as error:
                failures.append((error, painted[0]))
            keys.send_text("\x15\x04")

        desk.application.after_render += keep
        typist = threading.Thread(target=play)
        typist.start()
        desk.run()
        typist.join()
    assert failures == []


def test_a_typed_result_a_card_a_question_and_a_tab():
    def script(press, sees):
        press("t2 1-3")
        sees("Eve Raman beats Dee Tanaka 3-1")
        press("\rt1\r")
        sees("Who won?")
        press("\x1b[D\r")
        sees("Saved. M1")
        press("withdraw cy\rt3 3-2\ry\r")
        sees("Bo Lind beats Gus Haddad 3-2")
        press("\r\x1bOQ")
        sees("Semi-finals")

    at_the_desk(script)
    winners = [load()[f"M{number}"]["winner"] for number in (1, 2, 3, 4)]
    assert winners == ["Ana Roy", "Eve Raman", "Bo Lind", "Flo Weber"]


@pytest.mark.parametrize("slow", ["preview", "_granted"])
def test_typing_waits_for_neither_a_preview_nor_a_save(slow):
    begun, may_end = threading.Event(), threading.Event()

    def hold(_, given):
        begun.set()
        may_end.wait(60)
        return given

    def script(press, sees):
        try:
            press("t2 3-1" if slow == "preview" else "t2 3-1\r")
            assert begun.wait(60)
            press("\x15still typing")
            sees("> still typing")
        finally:
            may_end.set()

    with mock.patch(f"drawsheet.terminal.screen.clerk.Clerk.{slow}", hold):
        at_the_desk(script)


def halfway_through(path):
    text = path.read_text(encoding="utf-8")
    history = replay(text, "night").history
    return "\n".join(text.splitlines()[: history[len(history) // 2].line.number]) + "\n" if history else text


@pytest.mark.parametrize(
    "path", share_of(sorted(Path(ROOT, "examples").glob("*.txt")), 0, 4), ids=lambda path: path.stem
)
def test_every_example_fills_the_window_exactly_and_its_cards_offer_lines_that_are_taken(path):
    actions = Actions(Desk(write(halfway_through(path)), lambda: MOMENT))
    snapshot = take_snapshot(actions.desk.event(), actions.competition(), MOMENT, Surroundings())
    matches = snapshot.using.matches
    chosen = {match.state: OpenMatch(snapshot.using.name, match.number) for match in matches}
    opened = [cards.card_for(snapshot, each) for each in chosen.values()]
    for columns, height in ((80, 24), (120, 40), (250, 70), (40, 14), (9, 2)):
        states = [DeskState(snapshot, card=card) for card in opened]
        for tab in map(OpenTab, (*TABS, "queue", "problems", "qr")):
            states.append(DeskState(snapshot, tab, (tab, tabs.listing(snapshot, tab, columns - 2))))
        for state in states:
            rows = compose(state, "", 0, [], columns, height).rows
            assert columns < 40 or (len(rows), max(map(length, rows)) < columns) == (height, True)
    for card in (each for each in opened if snapshot.using.match(each.subject.number).is_playable):
        for line in (offer.target for offer in card.names if isinstance(offer.target, TypeLine)):
            assert actions.rehearsal().enter(card.with_score(line, "").text).written


def test_the_timetable_hint_is_not_told_again_above_the_line():
    desk = Desk(write("Format: round robin\nStarts: 21:00\nSlot: 15\nPlayers: Ana, Bo, Cy"), lambda: MOMENT)
    reply = Actions(desk, None).enter("next")
    assert Hint(TIMETABLE_HINT) in reply.told
    assert "timetable" not in " ".join(text_of(telling.told_by(reply)))


def test_wrapping_breaks_only_words_that_are_longer_than_a_row():
    assert text_of(wrapped([Span("Ana Roy beat "), Span("Bo Lind")], 10)) == ["Ana Roy ", "beat Bo ", "Lind"]
    assert text_of(wrapped([Span("山田太郎山田太郎")], 7)) == ["山田太", "郎山田", "太郎"]


@pytest.mark.parametrize(
    ("names", "shortest"),
    [
        (["Ana Roy", "Bo Lind"], "Roy v Lind"),
        (["Ana Roy", "Bo Roy"], "A. Roy v B. Roy"),
        (["Ana Roy", "Amy Roy"], "Ana Roy v Amy Roy"),
        (["Team 12", "Berg, Ana"], "Team 12 v Berg, Ana"),
    ],
)
def test_shortened_names_can_still_be_told_apart(names, shortest):
    competition = replay("\n".join(["Players:", *(f'"{name}"' for name in names)]), "night").competitions[0]
    assert [each.pairing for each in shorter_matches(competition, competition.matches[0])][-1] == shortest


def test_matches_that_are_paired_on_boards_are_in_the_room_though_tables_are_not_managed():
    actions = Actions(Desk(write("Format: swiss\nPlayers: Ana, Bo, Cy, Dee\n"), lambda: MOMENT))
    actions.enter("next")
    snapshot = take_snapshot(actions.desk.event(), actions.competition(), MOMENT, Surroundings())
    assert "M2 board 2" in "\n".join(text_of(compose(DeskState(snapshot), "", 0, [], 80, 24).rows))


def test_the_last_results_of_doubles_keep_their_scores_and_the_hint_fits_the_length():
    people = "Ana Kowalska, Bo Lindqvist, Cy Adeyemi, Dee Herrera"
    played = "Ana Kowalska / Bo Lindqvist 13-8 Cy Adeyemi / Dee Herrera\npair Ana / Cy v Bo / Dee\n"
    event = replay(f"Format: americano\nLength: 13\nPlayers: {people}\n{played}", "night")
    snapshot = take_snapshot(event, event.competitions[0], MOMENT, Surroundings())
    state = DeskState(snapshot)
    assert "Kowalska / Lindqvist won 13-8" in "".join(text_of(compose(state, "", 0, [], 80, 24).rows))
    assert '"M2 13-6"' in text_of([foretelling.on_the_screen(state, None)])[0]


@pytest.mark.parametrize("moment", ["before_render", "after_render"])
def test_a_signal_ends_the_desk_between_two_steps_of_its_loop(moment):
    steps = []

    def signal_once(_):
        if not steps:
            steps.append("signalled")
            signal.raise_signal(signal.SIGTERM)
            steps.append("went on")

    usual = signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()), ExitStack() as afterwards:
        afterwards.callback(signal.signal, signal.SIGTERM, usual)
        desk = DeskApp(Actions(Desk(write(NIGHT), lambda: MOMENT, is_terminal=True)), None)
        getattr(desk.application, moment).add_handler(signal_once)
        with pytest.raises(SystemExit):
            desk.run()
    assert steps == ["signalled", "went on"]
