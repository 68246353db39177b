"""At the full-screen desk, the main thread only takes keys and paints. Other threads read and write the file."""

import os
import sys

LEAST_COLUMNS, LEAST_ROWS = 80, 24


def is_possible() -> bool:
    try:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    except (OSError, ValueError):
        return False
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return columns >= LEAST_COLUMNS and rows >= LEAST_ROWS and not is_dumb
