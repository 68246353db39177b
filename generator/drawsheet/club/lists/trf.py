"""The players of a chess tournament report (FIDE's TRF), whose fields stand in fixed columns."""

import re
from collections.abc import Iterator, Sequence

from drawsheet.club.trf.reading import NUMBER, fields_of
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.model.line import Line
from drawsheet.model.text import tidy

_PLAYER = re.compile(r"(?<![^\r\n])001 [ 0-9]{3}[0-9] .{5}\S")


def is_trf(text: str) -> bool:
    begins_with_codes = all(re.match(r"\w{3}(?: |$)|#|\s*$", line) for line in LINE_END.split(text, 5)[:5])
    return begins_with_codes and _PLAYER.search(text) is not None


def trf_cells(lines: Sequence[str]) -> Iterator[tuple[Line, dict[str, str]]]:
    for number, source in enumerate(lines, 1):
        if source.startswith("001"):
            fields = fields_of(source)
            cells = {"name": fields["name"], "rating": fields["rating"], "seed": source[NUMBER].strip()}
            yield Line(number, source, source, tidy(source)), cells
