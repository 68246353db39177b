"""An event without a `Time zone` is taken to be played where the computer is."""

from drawsheet.journal.settings.zones import known_zones
from drawsheet.model.text import fold


def computers_zone() -> str:
    """Name the computer's time zone. Some computers know only their offset, and give no name."""
    from zoneinfo import ZoneInfoNotFoundError

    from tzlocal import get_localzone_name

    try:
        return known_zones().get(fold(get_localzone_name() or ""), "")
    except ZoneInfoNotFoundError:
        return ""
