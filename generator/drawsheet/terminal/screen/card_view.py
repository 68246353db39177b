"""The card of a match or a player is drawn in place of the open tab."""

from drawsheet.terminal.screen.cards import DeskCard, Offer
from drawsheet.terminal.screen.short_names import name_within
from drawsheet.terminal.screen.spans import Span, Spans, aimed, centred, joined, length, spread, wrapped
from drawsheet.terminal.screen.targets import Target

_WIDEST = 100


def button(label: str, target: Target | None, is_picked: bool = False) -> Span:
    return Span(f"[>{label}<]" if is_picked else f"[ {label} ]", "picked" if is_picked else "accent", target)


def draw_card(card: DeskCard, focus: int | None, width: int, height: int) -> list[Spans]:
    inner = min(width, _WIDEST) - 6
    words = [centred(row, inner) for row in wrapped([Span(card.words, "bold")], inner)[:2]]
    buttons = _buttons(card, focus, inner)
    names = _names(card.names, focus, inner, height - 4 - len(words) - len(buttons))
    gap: list[Spans] = [[]] if len(words) + len(names) + len(buttons) + 6 <= height else []
    title = [Span("╭─ ", "line"), Span(card.title[0], "accent bold"), *(Span(f" · {each}") for each in card.title[1:])]
    rows = [spread([*title, Span(" ")], [Span("╮", "line")], inner + 4, "─", "line")]
    for row in [*gap, *words, [], *names, *([[]] if names else []), *buttons, *gap]:
        rows.append([Span("│ ", "line"), *centred(row, inner), Span(" │", "line")])
    rows.append([Span(f"╰{'─' * (inner + 2)}╯", "line")])
    return [[] for _ in range((height - len(rows)) // 3)] + [centred(row, width) for row in rows]


def _buttons(card: DeskCard, focus: int | None, width: int) -> list[Spans]:
    rows: list[Spans] = [[]]
    for index, offer in enumerate(card.buttons, len(card.names)):
        drawn = button(f"✓ {offer.label}" if offer.is_on else offer.label, offer.target, index == focus)
        if rows[-1] and length([*rows[-1], drawn]) >= width:
            rows.append([])
        rows[-1] += [Span(" "), drawn] if rows[-1] else [drawn]
    return rows


def _names(names: list[Offer], focus: int | None, width: int, height: int) -> list[Spans]:
    """Draw the names in boxes as tall as there is room for. In a big heat each box is a single row."""
    across = 2 if len(names) <= 4 else 3
    down = -(-len(names) // across)
    tall, wide = min(height // max(down, 1), 7), (width - 2 * (across - 1)) // across
    boxes = [_box(each, index == focus, wide, tall) for index, each in enumerate(names)]
    return [
        joined(row, Span("  "))
        for first in range(0, len(boxes), across)
        for row in zip(*boxes[first : first + across], strict=True)
    ]


def _box(offer: Offer, is_picked: bool, width: int, height: int) -> list[Spans]:
    style = "picked" if is_picked else "dim" if offer.is_on or not offer.target else "bold"
    fill = "picked" if is_picked else ""
    if height < 3:
        name = [Span("> " if is_picked else "  ", fill), *name_within(offer.label, width - 2, style)]
        return [aimed(spread(name, [], width, style=fill), offer.target)]
    inside = wrapped([Span(offer.label, style)], width - 4)
    if len(inside) > height - 2:
        inside = [name_within(offer.label, width - 4, style)]
    if offer.note and len(inside) < height - 2:
        inside.append([Span(offer.note, fill or "dim")])
    above = (height - 1 - len(inside)) // 2
    inside = [*([] for _ in range(above)), *inside, *([] for _ in range(height - 2 - above - len(inside)))]
    top, side, bottom = ("┏━┓", "┃", "┗━┛") if is_picked else ("╭─╮", "│", "╰─╯")
    edge = "accent" if offer.target else "line"
    rows = [[Span(top[0] + top[1] * (width - 2) + top[2], edge)]]
    rows += [[Span(side, edge), *centred(row, width - 2, fill), Span(side, edge)] for row in inside]
    rows.append([Span(bottom[0] + bottom[1] * (width - 2) + bottom[2], edge)])
    return [aimed(row, offer.target) for row in rows]
