"""The screen is put together from the heading, the tab or card, what was told, the typed line and its preview."""

from datetime import timedelta
from typing import NamedTuple

from drawsheet.desk.desk import section_line
from drawsheet.model.text import counted
from drawsheet.terminal.screen import room
from drawsheet.terminal.screen.card_view import button, draw_card
from drawsheet.terminal.screen.panes import Pane, filled, rule
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.spans import (
    Span,
    Spans,
    aimed,
    clipped,
    first_fitting,
    glyphs,
    joined,
    length,
    padded,
    spread,
    width_of,
    wrapped,
)
from drawsheet.terminal.screen.state import DeskState
from drawsheet.terminal.screen.targets import ROOM, TABS, GiveAnswer, OpenTab, TypeLine

MARGIN = 1
_ABOVE, _PREVIEW, _PROMPT = 3, 2, "> "
_LEAST_WIDTH, _LEAST_HEIGHT = 40, 14
_ROWS_TOLD, _TALL = 2, 27
"""So many rows are kept for the latest reply, and one more in a tall window."""
_PROBLEMS = OpenTab("problems")
_OF_ONE_COMPETITION = ("draw", "standings", "players")


class Frame(NamedTuple):
    rows: list[Spans]
    cursor: tuple[int, int]
    """The cursor is given as its column and its row."""


def compose(state: DeskState, text: str, position: int, offers: Spans, columns: int, height: int) -> Frame:
    width, state.panes = max(columns - 2 * MARGIN, 8), []
    line, column = _line(text, position, width)
    preview = _within(offers or state.preview, width - 2, _PREVIEW)
    foot = [line, *filled([[Span("  "), *row] for row in preview], _PREVIEW)]
    if columns < _LEAST_WIDTH or height < _LEAST_HEIGHT:
        advice = wrapped([Span("Enlarge the window to see the room.", "dim")], width)
        rows = [*advice, *_told(state, width), *_asked(state, width), *foot][-max(height, _PREVIEW + 1) :]
    else:
        rows = _above_the_line(state, state.tab_for(text), width, height - len(foot)) + foot
    margin = Span(" " * MARGIN)
    return Frame([[margin, *clipped(row, width)] for row in rows], (MARGIN + column, len(rows) - len(foot)))


def _above_the_line(state: DeskState, tab: OpenTab, width: int, height: int) -> list[Spans]:
    usual = _ROWS_TOLD + (height >= _TALL)
    tall = height - _ABOVE - 1 - usual
    body, arrows = _body(state, tab, width, tall)
    told, asked = _told(state, width), _asked(state, width)[-tall:]
    # A reply that is longer than usual covers the foot of the tab, so that nothing moves from under the mouse.
    shown = min(max(len(told), usual - len(asked)), tall + usual - len(asked))
    pane = Pane("told", height - len(asked) - shown, shown, 0, len(told)).at(state.offsets.get("told", 0))
    state.panes.insert(0, pane)
    told = pane.cut([[] for _ in range(shown - len(told)) if asked] + told)
    alerts = state.snapshot.alerts
    alert = [Span(" "), Span(" ! ", "alert"), Span(f" {alerts[0]} ", "warning")] if alerts else []
    return [
        _title(state.snapshot, width),
        _tabs(state.snapshot, tab, len(alerts), width),
        rule(width, _competitions(state.snapshot) if tab.name in _OF_ONE_COMPETITION and not tab.about else [], []),
        *filled(body, height - _ABOVE - 1 - shown - len(asked)),
        rule(width, aimed(alert, _PROBLEMS), pane.arrows() or arrows),
        *told,
        *asked,
    ]


def _body(state: DeskState, tab: OpenTab, width: int, height: int) -> tuple[list[Spans], Spans]:
    snapshot, offsets = state.snapshot, state.offsets
    if tab == ROOM and not state.card:
        rows, panes = room.draw_room(
            snapshot, width, height, _ABOVE, (offsets.get("tables", 0), offsets.get("queue", 0))
        )
        state.panes += panes
        return rows, []
    strip = room.in_a_line(snapshot, width)
    if state.card and tab == state.tab:
        return [*filled(draw_card(state.card, state.focus, width, height - 1), height - 1), strip], []
    if not state.listing or state.listing[0].name != tab.name:
        return [], []
    listing = state.listing[1]
    # The code for phones needs every row of a small window.
    tall = height if tab.name == "qr" else height - 1
    pane = Pane("tab", _ABOVE, tall, 0, len(listing.rows)).at(offsets.get("tab", listing.start))
    state.panes.append(pane)
    return [*pane.cut(listing.rows), strip], pane.arrows()


def _title(snapshot: Snapshot, width: int) -> Spans:
    around, dot, total = snapshot.around, Span(" · ", "dim"), snapshot.played + snapshot.to_come
    left = [
        Span(snapshot.event.title, "bold"),
        *([dot, Span(snapshot.using.name, "accent bold")] if snapshot.is_several else []),
    ]
    parts = [
        [Span(f"{snapshot.now:%H:%M}", "bold")],
        [Span(f"{snapshot.played} of {total} played")] if total else [],
    ]
    if around.ends and around.ends >= snapshot.now:
        ends = around.ends + timedelta(minutes=-around.ends.minute % 5)
        parts.append(
            [Span(f"ends about {ends:%H:%M}" if ends.date() == snapshot.now.date() else f"ends about {ends:%a %H:%M}")]
        )
    right = first_fitting(
        (joined(parts[:end], dot) for end in (3, 2, 1)), max(width - length(left) - 2, width * 3 // 5)
    )
    # The competition in use matters more than the end of the title.
    left = [*clipped(left[:1], width - length(right) - length(left[1:]) - 2), *left[1:]]
    return spread(left, right, width)


def _tabs(snapshot: Snapshot, tab: OpenTab, alerts: int, width: int) -> Spans:
    def names(has_keys: bool) -> Spans:
        row: Spans = []
        for number, name in enumerate(TABS, 1):
            key = [Span(f" F{number}", "picked" if name == tab.name else "dim")] if has_keys else []
            title = f"{snapshot.using.entrant}s" if name == "players" else name
            row += aimed([*key, Span(f" {title.capitalize()} ", "picked" if name == tab.name else "")], OpenTab(name))
        return row

    phones = [Span(f"phones {snapshot.around.phones}", "dim", OpenTab("qr"))] if snapshot.around.phones else []
    words = f" ! {counted(alerts, 'thing needs', 'things need')} attention "
    long, short = ([Span(each, "alert", _PROBLEMS)] if alerts else [] for each in (words, f" ! {alerts} "))
    rights = [joined(parts, Span(" ")) for parts in ([phones, long], [phones, short], [short])]
    ways = [(names(has_keys), right) for right in rights for has_keys in (True, False)]
    return spread(*next((way for way in ways if length(way[0]) + length(way[1]) < width), ways[-1]), width)


def _competitions(snapshot: Snapshot) -> Spans:
    names = (
        [Span(f" {each.name} ", "picked" if each is snapshot.using else "accent", TypeLine(section_line(each.name)))]
        for each in snapshot.event.competitions
    )
    return joined(names, Span("─", "line")) if snapshot.is_several else []


def _told(state: DeskState, width: int) -> list[Spans]:
    told = [[Span(f"{_PROMPT}{state.asked_by}", "dim")]] if state.question and state.asked_by else []
    return [each for row in (*told, *state.told) for each in wrapped(row, width, 2 if state.question else 0)]


def _asked(state: DeskState, width: int) -> list[Spans]:
    if not (question := state.question):
        return []
    rows: list[Spans] = []
    for number, (word, meaning) in enumerate(question.choices, 1):
        explained = Span(f": {meaning}" if meaning else "")
        choice = [Span("  "), button(str(number), None), Span(f" {word}", "bold"), explained]
        rows += [aimed(row, GiveAnswer(str(number))) for row in wrapped(choice, width, 8)]
    asked = [Span(question.text, "accent bold")]
    if question.is_yes_no:
        asked += [Span(" (y/n)  "), button("Yes", GiveAnswer("y")), Span(" "), button("No", GiveAnswer("n"))]
    return rows + wrapped(asked, width)


def _within(row: Spans, width: int, height: int) -> list[Spans]:
    rows = wrapped(clipped(row, width * (height + 1)), width)
    return rows if len(rows) <= height else [*rows[: height - 1], clipped([*rows[height - 1], Span(" …")], width)]


def _line(text: str, position: int, width: int) -> tuple[Spans, int]:
    """Draw the typed line, and give the cursor's column. A long line slides to keep the cursor in view."""
    before, after = (part.replace("\n", " ↵ ") for part in (text[:position][-width:], text[position:][:width]))
    room = width - len(_PROMPT) - 2
    if width_of(before) > room:
        kept = list(glyphs(before))[-room:]
        while sum(each for _, each in kept) >= room:
            kept.pop(0)
        before = "…" + "".join(each for each, _ in kept)
    return padded([Span(_PROMPT, "accent bold"), Span(before), Span(after)], width), len(_PROMPT) + width_of(before)
