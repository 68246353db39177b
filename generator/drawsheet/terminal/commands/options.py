"""Several commands share these arguments and options."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from drawsheet.desk.starting.presets import PRESETS, preset_named

F = TypeVar("F", bound=Callable[..., Any])
# Each command says in its own words why a file cannot be read.
PATH = click.Path(path_type=Path, readable=False)
FOLDER = click.Path(path_type=Path)


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value is not None:
        context.meta[f"drawsheet.{parameter.name}"] = value


def has_ending(path: Path) -> bool:
    """Say whether the name has an ending like ".txt". The ".2" of "Round 1.2" is none."""
    return path.suffix[1:].isalnum() and path.suffix[1].isalpha()


def is_there(path: Path, test: Callable[[Path], bool] = Path.exists) -> bool:
    with suppress(OSError):
        return test(path)
    return False


def results_file(path: Path, is_new: bool = False) -> Path:
    """Add the ".txt" that may be left off. With `is_new`, a file that is not there yet gets it too."""
    if not path.name or has_ending(path) or is_there(path):
        return path
    whole = path.with_name(f"{path.name}.txt")
    return whole if is_new or is_there(whole) else path


def _file(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    return results_file(path, is_new=context.command.name in ("run", "enter"))


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return apply


class _Preset(click.Choice[str]):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(preset_named(value) or value, param, ctx)


PRESET = _Preset(list(PRESETS), case_sensitive=False)
_MOMENT = click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S"])
_remembered = partial(click.option, callback=_remember, expose_value=False)
# These two may stand before or after the command.
anywhere = _together(
    _remembered("--now", type=_MOMENT, metavar='"2026-03-13 20:15"', help="Fix the clock."),
    _remembered("-c", "competition", metavar="NAME", help="Pick a competition."),
)
file = _together(click.argument("file", type=PATH, callback=_file), anywhere)
paths = _together(click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True), anywhere)
preset = click.option("--preset", type=PRESET, help="For a new file. A sport's name will do.")
output = click.option("-o", "output", type=FOLDER, default="output", metavar="DIR", help="Where the pages go (output).")
wall = _together(
    output,
    click.option("--serve", is_flag=True, help="Show the wall on phones on this network."),
    click.option("--host", metavar="ADDRESS", help="Which of this computer's addresses to serve on."),
    click.option("--port", type=click.IntRange(0, 65535), default=8770, metavar="N", help="The port (8770)."),
)
spreadsheets = _together(
    click.option("--csv", "as_csv", is_flag=True, help="For a spreadsheet."),
    click.option("--xlsx", type=PATH, metavar="FILE", help="Write a workbook for Excel."),
)
name_column = click.option("--name-column", metavar="HEADING", help="The list's column of names, by heading or number.")
no_open = click.option("--no-open", is_flag=True, help="Do not open the wall in the browser.")


def clock() -> Callable[[], datetime]:
    fixed: datetime | None = click.get_current_context().meta.get("drawsheet.now")
    return lambda: fixed or datetime.now()


def chosen() -> str | None:
    return click.get_current_context().meta.get("drawsheet.competition")
