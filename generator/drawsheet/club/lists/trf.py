"""The players of a chess tournament report (FIDE's TRF), whose fields stand in fixed columns."""

import re
from collections.abc import Iterator, Sequence

from drawsheet.model.line import Line
from drawsheet.model.text import tidy

_PLAYER = re.compile(r"001 [ 0-9]{3}[0-9] .{5}\S")
_START_RANK, _NAME, _RATING = slice(4, 8), slice(14, 47), slice(48, 52)


def is_trf(lines: Sequence[str]) -> bool:
    begins_with_codes = all(re.match(r"\w{3}(?: |$)|#|\s*$", line) for line in lines[:5])
    return begins_with_codes and any(_PLAYER.match(line) for line in lines)


def trf_cells(lines: Sequence[str]) -> Iterator[tuple[Line, dict[str, str]]]:
    for number, source in enumerate(lines, 1):
        if source.startswith("001"):
            # An unrated player has a blank, or 0.
            rating = source[_RATING].strip().lstrip("0")
            cells = {"name": tidy(source[_NAME]), "rating": rating, "seed": source[_START_RANK].strip()}
            yield Line(number, source, source, tidy(source)), cells
