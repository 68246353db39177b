"""A setting of the phases may be aimed at one of them, by its format or its number."""

from collections.abc import Iterable
from typing import Any

from drawsheet.formats import FORMATS
from drawsheet.model.line import Line
from drawsheet.model.settings import Option, PhaseSettings, Setting


class PhaseLines:
    """These are the phase settings so far. A further line makes a new object, and never changes this one."""

    def __init__(self, lines: tuple[tuple[Setting, Line], ...] = ()) -> None:
        self.lines = lines
        self._made: dict[tuple[int, str], PhaseSettings] = {}

    def and_then(self, setting: Setting, line: Line) -> "PhaseLines":
        others = (each for each in self.lines if slot_of(each[0]) != slot_of(setting))
        return PhaseLines((*others, (setting, line)))

    def of(self, number: int, format_name: str) -> PhaseSettings:
        if (number, format_name) not in self._made:
            settings = PhaseSettings({})
            for aim in aims(number, format_name):
                for each, _ in self.lines:
                    if each.aim == aim and each.option and FORMATS[format_name].heeds(each.title, each.value):
                        settings = settings.changed(each.option, each.value)
            self._made[number, format_name] = settings
        return self._made[number, format_name]

    def setting(self, options: Iterable[Option[Any]], number: int, format_name: str) -> list[Line]:
        """List the lines that set any of these for a phase."""
        titles = {option.title for option in options}
        return [line for each, line in self.lines if each.title in titles and each.aim in aims(number, format_name)]


def slot_of(setting: Setting) -> tuple[object, ...]:
    """A later setting takes the place of one with the same slot. One that some format ignores must take nobody's."""
    is_heeded = all(each.heeds(setting.title, setting.value) for each in FORMATS.values())
    return setting.slot if is_heeded else (*setting.slot, setting.value)


def aims(number: int, format_name: str) -> tuple[str | int | None, ...]:
    """List every way in which a setting can be aimed at this phase, weakest first."""
    return None, FORMATS[format_name].family or format_name, format_name, number
