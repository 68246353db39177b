"""A sailing club lists its boats like "Kestrel 451", and takes each race down by those sail numbers."""

import re
from collections import Counter
from collections.abc import Iterable

from drawsheet.engine.competition import Competition
from drawsheet.formats.series_settings import MISSED_SCORE
from drawsheet.model.outcome import spell
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, quote

HOW_TO_GIVE = 'Put the sail number after each name, like "Osprey 88".'
TAKEN = 'The number after a name is taken for its sail number. To keep it in the name, use "double quotes".'
# The single digit of "Osprey 2" is more likely a part of the name.
_AFTER_A_NAME = re.compile(r"(?P<name>.*?[^\W\d_]\.?) \(?(?P<number>[0-9]{2,6})\)?")


def count_in(competition: Competition) -> bool:
    """Only sailing scores a missed race by the number of entries."""
    missed = competition.settings_of(1)[MISSED_SCORE]
    return bool(missed and missed.adds_entries)


def take_from(written: Iterable[tuple[str, Player]]) -> list[Player]:
    """Make a start number of the number after each name, and list whoever got one. Each boat comes with its line."""
    lacking = [(boat, _parted(text, boat)) for text, boat in written if not boat.start_number]
    names, given = Counter(fold(name) for _, (name, _) in lacking), []
    for boat, (name, number) in lacking:
        if number:
            # Boats without names of their own, like "Laser 451" and "Laser 88", need their numbers there too.
            boat.name = name if names[fold(name)] == 1 else f"{name} {number}"
            boat.start_number, boat.rating = number, None
            given.append(boat)
    return given


def _parted(text: str, boat: Player) -> tuple[str, str]:
    """Give the bare name and the sail number, which is empty if there is none."""
    if boat.rating is not None:
        # The list's reader takes such a number for a rating. One in a column of its own may really be that.
        number = spell(boat.rating)
        return boat.name, number if re.search(rf"{re.escape(boat.name)} \(?{number}\b", text) else ""
    found = None if quote(boat.name) in text else _AFTER_A_NAME.fullmatch(boat.name)
    return (found["name"], found["number"]) if found else (boat.name, "")
