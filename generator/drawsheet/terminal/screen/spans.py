"""Rows of styled text are laid out here, in the terminal's columns, for printing and for the full-screen desk."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from drawsheet.desk.replies import Styled, Text

if TYPE_CHECKING:
    from drawsheet.terminal.screen.targets import Target

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Terminals disagree about how wide these make an emoji.
_JOINERS = re.compile("[\u200d\ufe0f]")
_WORD_OR_GAP = re.compile(" +|[^ ]+")
GAP = "  "
_NARROWEST_COLUMN = 4


class Span(NamedTuple):
    text: str
    style: str = ""
    target: "Target | None" = None


Spans = list[Span]


def harmless(text: str) -> str:
    """Spell out the control characters, so that the terminal shows them instead of obeying them."""
    return _CONTROLS.sub(lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


@lru_cache(maxsize=4096)
def glyphs(text: str) -> tuple[tuple[str, int], ...]:
    """Split the text into visible characters, each with its accents, and give the width of each."""
    # Loading this is slow, and text in ASCII is measured without it.
    from wcwidth import wcwidth

    found: list[str] = []
    for character in unicodedata.normalize("NFC", _JOINERS.sub("", harmless(text.replace("\n", " ")))):
        if wcwidth(character) > 0:
            found.append(character)
        elif found:
            found[-1] += character
    return tuple((each, wcwidth(each[0])) for each in found)


def width_of(text: str) -> int:
    return len(text) if text.isascii() and text.isprintable() else sum(width for _, width in glyphs(text))


def length(row: Iterable[Span]) -> int:
    return sum(width_of(span.text) for span in row)


def _split(text: str, width: int) -> tuple[str, str]:
    """Cut the text into the part that fits the width and the rest."""
    pieces, count = glyphs(text), 0
    while count < len(pieces) and (width := width - pieces[count][1]) >= 0:
        count += 1
    return "".join(each for each, _ in pieces[:count]), "".join(each for each, _ in pieces[count:])


def clipped(row: Spans, width: int) -> Spans:
    if length(row) <= width:
        return row
    kept: Spans = []
    for span in row if width > 0 else ():
        if width_of(span.text) >= width:
            return [*kept, span._replace(text=_split(span.text, width - 1)[0].rstrip() + "…")]
        kept.append(span)
        width -= width_of(span.text)
    return kept


def padded(row: Spans, width: int, style: str = "") -> Spans:
    """Fill the row with spaces, or cut it short, so that it has exactly this width."""
    row = clipped(row, width)
    return [*row, Span(" " * (width - length(row)), style)]


def centred(row: Spans, width: int, style: str = "") -> Spans:
    return padded([Span(" " * ((width - length(row)) // 2), style), *row], width, style)


def spread(left: Spans, right: Spans, width: int, filler: str = " ", style: str = "") -> Spans:
    """Put one piece at each end of a row. If both do not fit, the left one is cut short."""
    right = clipped(right, width)
    left = clipped(left, width - length(right) - bool(right))
    return [*left, Span(filler * (width - length(left) - length(right)), style), *right]


def first_fitting(choices: Iterable[Spans], width: int) -> Spans:
    """Choose the first row that fits the width. If none does, cut the last one short."""
    row: Spans = []
    for row in choices:
        if length(row) <= width:
            break
    return clipped(row, width)


def aimed(row: Spans, target: "Target | None") -> Spans:
    return [Span(span.text, span.style, span.target or target) for span in row]


def joined(parts: Iterable[Spans], between: Span) -> Spans:
    return [span for part in parts if part for span in (between, *part)][1:]


def wrapped(row: Spans, width: int, indent: int = 0) -> list[Spans]:
    """Break the row between words. Only a word that is longer than a whole row is itself broken."""
    if length(row) <= width:
        return [row]
    indent = min(indent, width // 2)
    rows: list[Spans] = [[]]
    used = 0
    for span in row:
        for word in _WORD_OR_GAP.findall(span.text):
            while used + width_of(word) > width and word and width - indent > 1:
                if word.isspace():
                    word = ""
                elif width_of(word) > width - indent:
                    head, word = _split(word, width - used)
                    rows[-1].append(span._replace(text=head))
                rows.append([Span(" " * indent)])
                used = indent
            rows[-1].append(span._replace(text=word))
            used += width_of(word)
    return rows


def in_columns(rows: Sequence[Sequence[Span]], width: int | None, right: Container[int] = ()) -> list[Spans]:
    """Line the cells up, leaving out empty columns. The widest columns are cut short until the rows fit the width."""
    widths = [max(width_of(cell.text) for cell in column) for column in zip(*rows, strict=True)]
    while width is not None and sum(each + len(GAP) for each in widths if each) > width:
        if max(widths) <= _NARROWEST_COLUMN:
            break
        widths[widths.index(max(widths))] -= 1
    made = []
    for row in rows:
        spans: Spans = []
        for index, (cell, room) in enumerate(zip(row, widths, strict=True)):
            if room:
                spans += [Span(GAP), *(spread([], [cell], room) if index in right else padded([cell], room))]
        made.append(spans)
    return made


def as_table(rows: Sequence[Sequence[Text]], right: Container[int] = (), heads: Sequence[str] = ()) -> list[Spans]:
    """Put the rows in columns as wide as they need. A row of one cell is a heading, and stands outside the columns."""
    table = [[Span(cell) if isinstance(cell, str) else Span(*cell) for cell in row] for row in rows]
    if heads:
        is_used = (any(cell.text for cell in column) for column in zip(*table, strict=True))
        table.insert(0, [Span(head if used else "", "dim") for head, used in zip(heads, is_used, strict=True)])
    body = iter(in_columns([row for row in table if len(row) > 1], None, right))
    return [next(body) if len(row) > 1 else row for row in table]


def rows_from(said: Iterable[Sequence[Text]]) -> list[Spans]:
    """Make a row of each sentence's parts, and a further row after each line break."""
    rows: list[Spans] = []
    for parts in said:
        rows.append([])
        for text, style in (Styled(part) if isinstance(part, str) else part for part in parts):
            first, *others = text.split("\n")
            rows[-1].append(Span(first, style))
            rows += [[Span(each, style)] for each in others]
    for row in rows:
        while row and not row[-1].text.strip():
            row.pop()
    return rows
