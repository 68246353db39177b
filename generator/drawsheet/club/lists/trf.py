"""Takes the players from a chess tournament report (FIDE's TRF), whose fields stand in fixed columns."""

import re
from collections.abc import Iterator, Sequence

from drawsheet.club.trf.player_lines import NUMBER, fields_of, in_columns
from drawsheet.club.trf.reading import RULER, spellings
from drawsheet.club.trf.report import at_line
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.model.line import Line
from drawsheet.model.text import tidy

_PLAYER = re.compile(r"(?<![^\r\n])001 [ 0-9]{3}[0-9] .{5}\S")
_RECORD = re.compile(r"\w{3}(?: |$)|#|\s*$")


def is_trf(text: str) -> bool:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    begins_with_codes = all(_RECORD.match(line) or RULER.match(line) for line in LINE_END.split(text, 5)[:5])
    return begins_with_codes and _PLAYER.search(text) is not None


def trf_cells(lines: Sequence[str]) -> Iterator[tuple[Line, dict[str, str]]]:
    """Give each player's fields. One line that is out of its columns casts doubt on all, and refuses the report."""
    spelt = spellings(lines)
    for number, source in enumerate(lines, 1):
        if source.startswith("001"):
            with at_line(number):
                fields = fields_of(in_columns(source))
            seed = source[NUMBER].strip()
            name = spelt.get((seed, fields["name"]), fields["name"])
            yield Line(number, source, source, tidy(source)), fields | {"name": name, "seed": seed}
