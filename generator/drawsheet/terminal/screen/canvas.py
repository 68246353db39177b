"""The canvas paints the frame on prompt_toolkit's screen, and finds what the mouse has clicked in it."""

import time
from functools import lru_cache

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import BufferControl, Container, Dimension, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from drawsheet.terminal.screen.controller import Controller
from drawsheet.terminal.screen.frame import MARGIN, compose
from drawsheet.terminal.screen.spans import Span, Spans, glyphs, joined, width_of
from drawsheet.terminal.screen.targets import OpenTab, Target, TurnPage

# These keep to the terminal's own colours and background, so that they suit a light window as well as a dark one.
_STYLES = {
    "bold": "bold",
    "dim": "fg:#808080",
    "line": "fg:#6c6c6c",
    "accent": "fg:ansicyan",
    "picked": "fg:ansicyan bold reverse",
    "good": "fg:ansigreen bold",
    "error": "fg:ansired bold",
    "warning": "fg:ansiyellow bold",
    "alert": "fg:ansiyellow bold reverse",
    "code": "fg:#ffffff bg:#000000",
}
_WITHOUT_UNICODE = dict(zip("─╌━│┃╭╮╰╯┏┓┗┛·…▲▼←→↑↵✓", "--=|#++++####-~^v<>^/*", strict=True))
_WHEEL = {MouseEventType.SCROLL_UP: -3, MouseEventType.SCROLL_DOWN: 3}
DOUBLE_CLICK_SECONDS = 0.4


@lru_cache(maxsize=512)
def _cells(row: tuple[tuple[str, str], ...], has_unicode: bool) -> dict[int, Char]:
    cells, column = {}, 0
    for text, names in row:
        style = " ".join(_STYLES.get(name, "") for name in names.split())
        for glyph, width in glyphs(text):
            cells[column] = Char(glyph if has_unicode else _WITHOUT_UNICODE.get(glyph, glyph), style)
            cells |= dict.fromkeys(range(column + 1, column + width), Char("", style))
            column += width
    # Blanks at the end of a row need not be compared at every key.
    while cells and cells[column := column - 1].char == " " and not cells[column].style:
        del cells[column]
    return cells


class Canvas(Container):
    """Filling the screen from cached rows takes a fraction of the time that prompt_toolkit's Window needs."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        # This window is never drawn. It holds the focus, so that the usual editing keys reach the line.
        self.window = Window(BufferControl(controller.line))
        self._rows: list[Spans] = []
        self._clicked = (Point(0, 0), 0.0)

    def reset(self) -> None:
        pass

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension()

    def get_children(self) -> list[Container]:
        return [self.window]

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        controller, line = self._controller, self._controller.line
        width, height = write_position.width, write_position.height
        line.load_history_if_not_yet_loaded()
        controller.prepare(width - 2 * MARGIN)
        frame = compose(controller.state, line.text, line.cursor_position, self._completions(), width, height)
        self._rows, has_unicode = frame.rows, get_app().output.encoding().lower().startswith("utf")
        for number, row in enumerate(frame.rows):
            screen.data_buffer[number].update(_cells(tuple((span.text, span.style) for span in row), has_unicode))
        screen.height, screen.show_cursor = height, True
        screen.set_cursor_position(self.window, Point(*frame.cursor))
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._mouse)

    def _completions(self) -> Spans:
        if not (offered := self._controller.line.complete_state):
            return []
        first = max((offered.complete_index or 0) - 2, 0)
        names = (
            [Span(each.display_text, "picked" if each is offered.current_completion else "")]
            for each in offered.completions[first:]
        )
        return joined(names, Span(" · ", "dim"))

    def _mouse(self, event: MouseEvent) -> object:
        state, at = self._controller.state, event.position
        if event.event_type in _WHEEL:
            if pane := next((each for each in state.panes if each.top <= at.y < each.top + each.height), None):
                state.scroll(pane, _WHEEL[event.event_type])
            return None
        is_click = event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT
        if not (is_click and (target := self._target_at(at))):
            # This spares a painting at every move of the mouse.
            return NotImplemented
        (last, when), self._clicked = self._clicked, (at, time.monotonic())
        # The second half of a double click would land on whatever the first put there: a winner, or the next proposal.
        is_double = abs(at.x - last.x) <= 1 and at.y == last.y and self._clicked[1] - when < DOUBLE_CLICK_SECONDS
        if not is_double or isinstance(target, TurnPage | OpenTab):
            self._controller.click(target)
        return None

    def _target_at(self, at: Point) -> Target | None:
        column = 0
        for span in self._rows[at.y] if at.y < len(self._rows) else ():
            column += width_of(span.text)
            if at.x < column:
                return span.target
        return None
