"""These commands are about one event."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from drawsheet._api import read_event, write_pages
from drawsheet.club.opening import encoding_note, pick_competition, unreadable
from drawsheet.desk.replies import Styled
from drawsheet.desk.starting.presets import DEFAULT, starter
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.terminal import console
from drawsheet.terminal.commands import options

_plain = click.option("--plain", is_flag=True, help="The scrolling prompt, not the full-screen desk.")


def _file_command(function: Callable[..., None]) -> click.Command:
    return click.command()(options.file(function))


def _read(file: Path) -> Event:
    try:
        event = read_event(file)
    except OSError as error:
        raise unreadable(file, error) from None
    _tell_encoding(file, event)
    return event


def _tell_encoding(file: Path, event: Event) -> None:
    if note := encoding_note(file, event):
        console.complain(Styled(note, "dim"))


def _competitions(event: Event) -> list[Competition]:
    chosen = options.chosen()
    return [pick_competition(event, chosen)] if chosen and not event.is_refused else event.competitions


def _print(file: Path, view: Callable[[Event, list[Competition]], object]) -> NoReturn:
    event = _read(file)
    if not event.is_refused:
        view(event, _competitions(event))
    _finish(file, event)


def _finish(file: Path, event: Event) -> NoReturn:
    console.report(file, event.problems)
    sys.exit(1 if event.errors else 0)


@_file_command
@options.preset
@options.wall
@options.no_open
@_plain
def run(
    file: Path, preset: str | None, output: Path, serve: bool, host: str | None, port: int, no_open: bool, plain: bool
) -> None:
    """The prompt, the live wall and the phones, all in one."""
    from drawsheet.terminal.live_wall import LiveWall
    from drawsheet.terminal.prompt import Prompt, event_desk

    desk, preset = event_desk(file, options.clock(), preset)
    with LiveWall(desk.path, output, desk.clock, host, port, tells_warnings=False) as wall:
        prompt = Prompt(desk, options.chosen(), wall)
        prompt.open(preset)
        # The wall tells the errors, now and as they arise.
        wall.start(serve, in_browser=desk.is_terminal and not no_open)
        prompt.run(plain)


@click.command()
@click.argument("preset", type=options.PRESET, metavar="[PRESET]", required=False)
@options.anywhere
@options.wall
@options.no_open
def demo(preset: str | None, output: Path, serve: bool, host: str | None, port: int, no_open: bool) -> None:
    """Watch a made-up event play itself on the wall."""
    from drawsheet.terminal.commands.demo import play

    play(preset or DEFAULT, output, options.clock(), serve, host, port, no_open)


@_file_command
@options.preset
@click.option("--players", type=options.PATH, metavar="LIST", help="A workbook, CSV, text or earlier results file.")
@click.option("--from", "report", type=options.PATH, metavar="EVENT.trf", help="A chess report, results and all.")
@click.option(
    "--after", "last", type=options.PATH, metavar="LAST", help="The last event of a series, to carry on from."
)
@options.name_column
def new(
    file: Path,
    preset: str | None,
    players: Path | None,
    report: Path | None,
    last: Path | None,
    name_column: str | None,
) -> None:
    """Write a starter file to fill in."""
    from drawsheet.terminal.asking import act

    text, clock = starter(preset or DEFAULT), options.clock()
    if last:
        from drawsheet.desk.starting.series import new_title_in_words, text_after

        if preset or players or report or name_column:
            raise click.UsageError("--after brings its own settings and players. Give it by itself.")
        if (event := _read(last)).errors:
            _finish(last, event)
        act(file, clock, lambda desk: desk.create(text_after(event, None)))
        console.say(f"Wrote {file} to follow {last}. To begin: drawsheet run {file}")
        if words := new_title_in_words(event):
            console.say(words)
        return
    if report:
        from drawsheet.club.trf.event import import_file

        if preset or players or name_column:
            raise click.UsageError("--from brings its own settings and players. Give it by itself.")
        imported = import_file(report)
        act(file, clock, lambda desk: desk.create(imported.text))
        for note in imported.notes:
            console.say(note)
        console.say(f"Wrote {file} from {report}. To carry on: drawsheet run {file}")
        return
    if players:
        from drawsheet.desk.starting.importing import start_with

        sys.exit(act(file, clock, lambda desk: start_with(desk, text, players, options.chosen(), name_column)))
    if name_column:
        raise click.UsageError("--name-column is about a list. Give the list with --players.")
    act(file, clock, lambda desk: desk.create(text))
    console.say(f'Wrote {file}. Add the players in an editor, or let "drawsheet run {file}" ask for them.')


@_file_command
@options.output
def build(file: Path, output: Path) -> None:
    """Write the pages once."""
    event = _read(file)
    if not event.is_refused:
        write_pages(file, event, output, options.clock()())
        console.say(f"Wrote {output / 'index.html'}")
    _finish(file, event)


@_file_command
@options.wall
def watch(file: Path, output: Path, serve: bool, host: str | None, port: int) -> None:
    """Keep the wall live while you type in an editor."""
    from drawsheet.terminal.live_wall import LiveWall

    _read(file)
    with LiveWall(file, output, options.clock(), host, port, tells_warnings=True) as wall, suppress(KeyboardInterrupt):
        wall.start(serve)
        console.say(f"Watching {file}. Ctrl-C stops.")
        while True:
            # On Windows, Ctrl-Break is only heard between sleeps.
            time.sleep(1)


@_file_command
@options.preset
@_plain
def enter(file: Path, preset: str | None, plain: bool) -> None:
    """The prompt alone. Several may run on one file."""
    from drawsheet.terminal.prompt import Prompt, event_desk

    desk, preset = event_desk(file, options.clock(), preset)
    prompt = Prompt(desk, options.chosen())
    prompt.open(preset)
    console.report(desk.path, desk.event().errors)
    prompt.run(plain)


@_file_command
@click.argument("lines", metavar="LINE...", nargs=-1, required=True)
def do(file: Path, lines: tuple[str, ...]) -> None:
    """Run prompt lines without any questions."""
    from drawsheet.terminal import asking, prompt

    desk = asking.desk_for(file, options.clock(), can_ask=False)
    _tell_encoding(file, desk.event())
    prompt.Prompt(desk, options.chosen()).do_all(lines)


@_file_command
def check(file: Path) -> None:
    """List every problem."""
    event = _read(file)
    if event.has_links:
        from drawsheet.desk.attaching import problems_with_records

        event.problems = problems_with_records(file, event)
    console.list_problems(file, event.problems)
    sys.exit(1 if event.errors else 0)


@_file_command
def show(file: Path) -> None:
    """Print the bracket."""
    from drawsheet.terminal import views

    _print(file, views.show)


@_file_command
@click.argument("about", metavar="[NAME or MATCH]", nargs=-1)
def history(file: Path, about: tuple[str, ...]) -> None:
    """Print the entries in plain words."""
    from drawsheet.terminal import views

    _print(file, lambda event, competitions: views.show_history(event, competitions, " ".join(about)))


@_file_command
def queue(file: Path) -> None:
    """Print the tables and the numbered proposals."""
    from drawsheet.terminal.queue_view import show_queue

    _print(file, lambda event, competitions: show_queue(event, options.clock()(), competitions))


@_file_command
@options.spreadsheets
def standings(file: Path, as_csv: bool, xlsx: Path | None) -> None:
    """Print everyone's place, prize, points and rating."""
    from drawsheet.reports import standings as report
    from drawsheet.terminal import spreadsheets, views

    event = _read(file)
    sheets = spreadsheets.Spreadsheets(as_csv, None if event.is_refused else xlsx)
    if sheets.are_wanted:
        sheets.write(report.as_rows(_competitions(event), event.settings.language, options.clock()()))
    for competition in () if sheets.are_wanted else _competitions(event):
        if len(event.competitions) > 1:
            console.say(Styled(f"[{competition.name}]", "bold"))
        views.show_standings(competition, options.clock()())
    _finish(file, event)


@_file_command
@options.output
@click.option("--announce", metavar="TEXT", help="Mark the sheet as announced, with this text.")
@click.option(
    "--only", type=click.Choice(["standings", "prizes", "wallchart", "cards"]), help="Tick only this for printing."
)
def sheet(file: Path, output: Path, announce: str | None, only: str | None) -> None:
    """Write and open the pairing sheet."""
    from drawsheet.terminal.paper import write_sheet

    _print(
        file, lambda event, competitions: write_sheet(event, competitions, output, options.clock()(), announce, only)
    )


@_file_command
@click.option("--trf", is_flag=True, help="Print the chess report for a rating officer instead.")
def export(file: Path, trf: bool) -> None:
    """Print the whole state as JSON."""
    import json

    from drawsheet.reports.export import to_dict

    event = _read(file)
    if trf:
        from drawsheet.club.trf.writing import write_trf

        print(write_trf(event, _competitions(event)), end="")
        _finish(file, event)
    state = to_dict(event, options.clock()())
    names = {competition.name for competition in _competitions(event)}
    state["competitions"] = [each for each in state["competitions"] if each["name"] in names]
    print(json.dumps(state, indent=2))
    _finish(file, event)


ALL = (run, demo, new, build, watch, enter, do, check, show, history, queue, standings, sheet, export)
