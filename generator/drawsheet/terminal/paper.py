"""This writes the pairing sheet, and opens pages in the browser."""

import os
import sys
import threading
import webbrowser
from datetime import datetime
from pathlib import Path

from drawsheet.desk.replies import Say
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.live.folder import OutputFolder
from drawsheet.pages.paper import sheet, sheet_mark
from drawsheet.terminal import console


def open_in_browser(path: Path) -> None:
    # Without a desktop, a text browser would take over the terminal.
    has_desktop = sys.platform in ("win32", "darwin") or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}
    if has_desktop and sys.stdout.isatty():
        opening = threading.Thread(target=webbrowser.open, args=(path.resolve().as_uri(),), daemon=True)
        opening.start()
        opening.join(2)


def write_sheet(
    event: Event,
    shown: list[Competition],
    output: Path,
    now: datetime,
    announce: str | None,
    only: str | None = None,
    say: Say = console.say,
) -> None:
    """`only` is "standings", "prizes", "wallchart" or "cards", which is then the only part that is ticked."""
    OutputFolder(output).write_aside(sheet_mark.NAME, sheet.render_sheet(event, shown, now, announce, only))
    say(f"Wrote {output / sheet_mark.NAME}")
    for competition in (each for each in shown if each.needs_draw and not (each.closed_at or only)):
        draw = f"The draw of {competition.name}" if event.competitions[1:] else "The draw"
        say(f'{draw} is only proposed, and may still change. Type "next" at the desk to make it, and print again.')
    open_in_browser(output / sheet_mark.NAME)
