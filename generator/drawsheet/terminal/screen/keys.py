"""These keys do more than edit the line."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.terminal.screen.cards import is_score
from drawsheet.terminal.screen.controller import Controller
from drawsheet.terminal.screen.targets import TABS, OpenTab


def key_bindings(controller: Controller) -> KeyBindings:
    bindings, state, line = KeyBindings(), controller.state, controller.line

    def bind(key: str, action: Callable[[], object], when: FilterOrBool = True) -> None:
        def handle(_: KeyPressEvent) -> None:
            action()

        bindings.add(key, filter=when, eager=True)(handle)

    on_a_card = Condition(lambda: bool(state.card) and not state.question and (not line.text or is_score(line.text)))
    bind("enter", controller.press_enter)
    bind("escape", controller.go_back)
    bind("c-c", controller.interrupt)
    bind(Keys.SIGINT, controller.interrupt)
    bind("c-d", controller.end_input, Condition(lambda: not line.text))
    # People press Ctrl-Z to undo, and it would be typed into the line.
    bind("c-z", lambda: None)
    bind("pageup", partial(controller.turn_page, -1))
    bind("pagedown", partial(controller.turn_page, 1))
    bind("left", partial(state.step, -1), on_a_card)
    bind("right", partial(state.step, 1), on_a_card)
    bind("up", partial(state.climb, is_down=False), on_a_card)
    bind("down", partial(state.climb, is_down=True), on_a_card)
    for number, name in enumerate(TABS, 1):
        bind(f"f{number}", partial(controller.click, OpenTab(name)))

    @bindings.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        line.insert_text("\n".join(LINE_END.split(event.data)).rstrip("\n"))

    return bindings
