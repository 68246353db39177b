"""The commands that look beyond one event. Like the others, each imports what it needs when it runs."""

import re
import sys
from datetime import date
from fractions import Fraction
from pathlib import Path

import click

from drawsheet.journal.dates import read_date
from drawsheet.model.problems import Refusal
from drawsheet.terminal import options
from drawsheet.terminal.desk import Desk

_paths = click.argument("paths", metavar="PATH...", type=options.PATH, nargs=-1, required=True)


def _day(context: click.Context, parameter: click.Parameter, text: str | None) -> date | None:
    try:
        return None if text is None else read_date(text)
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None


def _scale(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[Fraction, ...] | None:
    if text is None:
        return None
    numbers = re.split(r"\s*[,;]\s*|\s+", text.strip())
    if not all(re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{1,3})?", number) for number in numbers):
        raise click.BadParameter("Give the points for each place from the first down, like 10,6,4,2.5,1.")
    scale = tuple(map(Fraction, numbers))
    # This also catches a decimal comma, as in "10, 7,5, 6".
    if list(scale) != sorted(scale, reverse=True):
        raise click.BadParameter("A lower place cannot earn more than a higher one. Write it like 10,6,4,2.5,1.")
    return scale


@click.command()
@_paths
@options.anywhere
@options.spreadsheets
def players(paths: tuple[Path, ...], as_csv: bool, xlsx: Path | None) -> None:
    """Print everyone, with their latest club and rating."""
    from drawsheet.terminal import archive, club_views
    from drawsheet.terminal.spreadsheets import Spreadsheets

    found = archive.read(paths, options.chosen())
    club_views.show_people(found.events, Spreadsheets(as_csv, xlsx))
    sys.exit(found.status)


@click.command("import")
@options.file
@click.argument("listed", metavar="LIST", type=options.PATH)
@options.name_column
def import_(file: Path, listed: Path, name_column: str | None) -> None:
    """Add the players of a workbook, a CSV, a text file or an earlier event."""
    from drawsheet.terminal.importing import add_list

    sys.exit(add_list(Desk(file, options.clock()), listed, options.chosen(), name_column))


@click.command("list")
@_paths
@options.anywhere
@click.option("--find", metavar="WORDS", default="", help="Only those with these words in the title, venue or date.")
def list_(paths: tuple[Path, ...], find: str) -> None:
    """Print the events, newest first."""
    from drawsheet.terminal import archive, club_views

    found = archive.read(paths, options.chosen())
    club_views.show_events(found.events, find)
    sys.exit(found.status)


@click.command()
@_paths
@options.anywhere
@click.option("--elo", is_flag=True, help="Add the club Elo.")
@click.option("--scale", metavar="25,18,15", callback=_scale, help="The points for each place.")
@click.option("--from", "first", metavar="DATE", callback=_day, help="The season's first day.")
@click.option("--to", "last", metavar="DATE", callback=_day, help="The season's last day.")
@options.spreadsheets
@click.option("-o", "output", type=click.Path(path_type=Path), metavar="DIR", help="Also write season.html there.")
def season(
    paths: tuple[Path, ...],
    elo: bool,
    scale: tuple[Fraction, ...] | None,
    first: date | None,
    last: date | None,
    as_csv: bool,
    xlsx: Path | None,
    output: Path | None,
) -> None:
    """Print the season ranking."""
    from drawsheet.club.season import USUAL_SCALE, Period, rank
    from drawsheet.terminal import archive, season_views
    from drawsheet.terminal.spreadsheets import Spreadsheets

    if first and last and last < first:
        raise click.UsageError(f"The season cannot end ({last}) before it begins ({first}).")
    found = archive.read(paths, options.chosen())
    ranking = rank(found.events, scale or USUAL_SCALE, Period(first, last))
    season_views.show_season(ranking, elo, Spreadsheets(as_csv, xlsx), output)
    sys.exit(found.status)


@click.command()
@click.argument("name")
@options.file
@click.argument("paths", metavar="[PATH...]", type=options.PATH, nargs=-1)
def review(name: str, file: Path, paths: tuple[Path, ...]) -> None:
    """Set one player's event against their usual level."""
    from drawsheet.terminal.reviewing import show_review

    sys.exit(show_review(name, file, paths or (file.parent,), options.chosen(), options.clock()().date()))


ALL = (players, import_, list_, season, review)
