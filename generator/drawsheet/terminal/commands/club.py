"""These commands look beyond one event."""

import re
import sys
from datetime import date
from fractions import Fraction
from pathlib import Path

import click

from drawsheet.journal.dates import read_date
from drawsheet.model.problems import Refusal
from drawsheet.terminal.commands import options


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
@options.paths
@options.spreadsheets
def players(paths: tuple[Path, ...], as_csv: bool, xlsx: Path | None) -> None:
    """Print everyone, with their latest club and rating."""
    from drawsheet.terminal.club_views import archive
    from drawsheet.terminal.spreadsheets import Spreadsheets

    found = archive.read(paths, options.chosen())
    archive.show_people(found.events, Spreadsheets(as_csv, xlsx))
    sys.exit(int(found.has_errors))


@click.command("import")
@options.file
@click.argument("listed", metavar="LIST", type=options.PATH)
@options.name_column
def import_(file: Path, listed: Path, name_column: str | None) -> None:
    """Add the players of a workbook, a CSV, a text file or an earlier event."""
    from drawsheet.desk.starting.importing import add_list
    from drawsheet.terminal.asking import act

    sys.exit(act(file, options.clock(), lambda desk: add_list(desk, listed, options.chosen(), name_column)))


@click.command("list")
@options.paths
@click.option("--find", metavar="WORDS", default="", help="Only those with these words in the title, venue or date.")
@click.option("--player", metavar="NAME", help="Whose backgammon figures to show.")
def list_(paths: tuple[Path, ...], find: str, player: str | None) -> None:
    """Print the events, newest first."""
    from drawsheet.terminal.club_views import archive

    found = archive.read(paths, options.chosen(), or_records=True)
    archive.show_events(found, find, player)
    sys.exit(int(found.has_errors))


@click.command()
@options.paths
@click.option("--elo", is_flag=True, help="Add the club Elo.")
@click.option("--scale", metavar="25,18,15", callback=_scale, help="The points for each place.")
@click.option("--best", type=click.IntRange(min=1), metavar="N", help="Count only each person's best N events.")
@click.option("--from", "first", metavar="DATE", callback=_day, help="The season's first day.")
@click.option("--to", "last", metavar="DATE", callback=_day, help="The season's last day.")
@options.spreadsheets
@click.option("-o", "output", type=options.FOLDER, metavar="DIR", help="Also write season.html there.")
def season(
    paths: tuple[Path, ...],
    elo: bool,
    scale: tuple[Fraction, ...] | None,
    best: int | None,
    first: date | None,
    last: date | None,
    as_csv: bool,
    xlsx: Path | None,
    output: Path | None,
) -> None:
    """Print the season ranking."""
    from drawsheet.club.season import USUAL_SCALE, Period, rank
    from drawsheet.terminal.club_views import archive
    from drawsheet.terminal.club_views.season import show_season
    from drawsheet.terminal.spreadsheets import Spreadsheets

    if first and last and last < first:
        raise click.UsageError(f"The season cannot end ({last}) before it begins ({first}).")
    found = archive.read(paths, options.chosen())
    ranking = rank(found.events, scale or USUAL_SCALE, Period(first, last), best)
    show_season(ranking, elo, Spreadsheets(as_csv, xlsx), output)
    sys.exit(int(found.has_errors))


@click.command()
@click.argument("name")
@options.file
@click.argument("paths", metavar="[PATH...]", type=options.PATH, nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the backgammon figures for a program.")
@click.option("-o", "output", type=options.FOLDER, metavar="DIR", help="Also write review.html there.")
def review(name: str, file: Path, paths: tuple[Path, ...], as_json: bool, output: Path | None) -> None:
    """Set one player's event against their usual level."""
    from drawsheet.terminal.club_views.review import show_review
    from drawsheet.terminal.club_views.wanted import Wanted

    beside = file if options.is_there(file, Path.is_dir) else file.parent
    wanted = Wanted(as_json, output, options.clock()().date())
    sys.exit(show_review(name, file, paths or (beside,), options.chosen(), wanted))


@click.command()
@options.paths
@click.option("--level", type=click.Choice(["very_quick", "fast", "deep", "world_class"]), help="How deep (fast).")
def analyse(paths: tuple[Path, ...], level: str | None) -> None:
    """Analyse backgammon records, and save each player's PR."""
    from drawsheet.terminal.records import analysing

    sys.exit(analysing.analyse(paths, level, options.clock()))


ALL = (players, import_, list_, season, review, analyse)
