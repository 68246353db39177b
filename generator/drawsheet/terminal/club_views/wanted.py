"""The command line asks for a review in these forms."""

from datetime import date
from pathlib import Path
from typing import NamedTuple


class Wanted(NamedTuple):
    as_json: bool
    output: Path | None
    today: date
    """An event without a date is set against the year before this day."""
