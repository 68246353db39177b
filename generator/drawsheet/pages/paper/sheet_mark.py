"""A sheet is marked with the event that it was made for, so that it does not stay among another's pages."""

import re
from datetime import date
from itertools import islice

from drawsheet.engine.event import Event
from drawsheet.model.text import fold
from drawsheet.pages.news.seats import renamings
from drawsheet.pages.templating import digest

NAME = "sheet.html"
_MARK = re.compile(r'<meta name="drawsheet-event" content="(\w+) (dated|made) ([0-9]{1,7})([\w ]*)">')
_SAMPLE = 16
_WEEK = 7


def mark_for(event: Event, today: date) -> str:
    day = event.calendar.first_day
    when = f"dated {day.toordinal()}" if day else f"made {today.toordinal()}"
    names = (player.name for each in event.competitions for player in each.roster)
    return " ".join([_title(event), when, *map(_short, islice(names, _SAMPLE))])


def is_sheet_of(event: Event, page: str) -> bool:
    found = _MARK.search(page)
    if not found or found[1] != _title(event):
        return False
    day, marked = event.calendar.first_day, int(found[3])
    if found[2] == "dated":
        is_on_the_day = day is not None and day.toordinal() == marked
    else:
        # The prompt dates a file at its first result. A date a week after the sheet is the next club night.
        is_on_the_day = day is None or abs(day.toordinal() - marked) < _WEEK
    # Players come and go during an event, but not most of them.
    then, now = found[4].split(), {_short(player.name) for each in event.competitions for player in each.roster}
    return is_on_the_day and 2 * sum(name in now for name in then) >= len(then)


def _title(event: Event) -> str:
    """A player's change of name makes it another event, or an older sheet would go on showing the former name."""
    edits = (str(each.line.number) for each in renamings(event))
    return _short("\n".join([event.file_title, event.title, *edits]))


def _short(text: str) -> str:
    return digest(fold(text)).hex()[:8]
