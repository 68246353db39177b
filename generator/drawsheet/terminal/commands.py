"""The command line. Each command imports what it needs when it runs, so that the quick ones start quickly."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from drawsheet._api import read_event, write_pages
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.problems import Refusal
from drawsheet.terminal import club_commands, console, opening, options
from drawsheet.terminal.desk import Desk, pick_competition, unreadable
from drawsheet.terminal.presets import DEFAULT, PRESETS, starter


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """`drawsheet FILE` means `drawsheet run FILE`. A bare word is more likely a slip for a command."""
        first = Path(args[0])
        if args[0] not in self.commands and (first.suffix or first.is_file() or first.name != args[0]):
            args = ["run", *args]
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _read(file: Path) -> Event:
    try:
        event = read_event(file)
    except OSError as error:
        raise unreadable(file, error) from None
    opening.tell_encoding(file, event)
    return event


def _desk_for(file: Path, preset: str | None) -> tuple[Desk, str | None]:
    """And the preset, unless it has been used."""
    desk = Desk(file, options.clock())
    fresh = opening.instead_of_a_list(desk, preset)
    return (fresh, None) if fresh else (desk, preset)


def _competitions(event: Event) -> list[Competition]:
    return (
        [pick_competition(event, options.chosen())] if options.chosen() and not event.is_refused else event.competitions
    )


def _finish(file: Path, event: Event) -> NoReturn:
    console.report(file, event.problems)
    sys.exit(1 if event.errors else 0)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="drawsheet")
@options.anywhere
def commands() -> None:
    """Run a club tournament from one text file. To begin: drawsheet run night.txt --serve"""


@commands.command()
@options.file
@options.preset
@options.output
@options.serving
@options.no_open
def run(file: Path, preset: str | None, output: Path, serve: bool, host: str | None, port: int, no_open: bool) -> None:
    """The prompt, the live wall and the phones, all in one."""
    from drawsheet.terminal.live_wall import LiveWall
    from drawsheet.terminal.prompt import Prompt

    desk, preset = _desk_for(file, preset)
    with LiveWall(desk.path, output, desk.clock, host, port, tells_warnings=False) as wall:
        prompt = Prompt(desk, options.chosen(), wall)
        prompt.open(preset)
        opening.tell_warnings(desk)
        # The wall tells the errors, now and as they arise.
        wall.start()
        if serve:
            wall.serve()
        if prompt.asker.is_terminal and not no_open:
            wall.open_in_browser()
        prompt.run()


@commands.command()
@click.argument("preset", type=click.Choice(list(PRESETS), case_sensitive=False), metavar="[PRESET]", required=False)
@options.anywhere
@options.output
@options.serving
@options.no_open
def demo(preset: str | None, output: Path, serve: bool, host: str | None, port: int, no_open: bool) -> None:
    """Watch a made-up event play itself on the wall."""
    from drawsheet.terminal.demo import play

    play(preset, output, options.clock(), serve, host, port, no_open)


@commands.command()
@options.file
@options.preset
@click.option("--players", type=options.PATH, metavar="LIST", help="A workbook, CSV, text or earlier results file.")
@options.name_column
def new(file: Path, preset: str | None, players: Path | None, name_column: str | None) -> None:
    """Write a starter file to fill in."""
    if players:
        from drawsheet.terminal.importing import start_with

        desk = Desk(file, options.clock())
        sys.exit(start_with(desk, starter(preset or DEFAULT), players, options.chosen(), name_column))
    if name_column:
        raise click.UsageError("--name-column is about a list. Give the list with --players.")
    Desk(file, options.clock()).create(starter(preset or DEFAULT))
    console.say(f'Wrote {file}. Add the players in an editor, or let "drawsheet run {file}" ask for them.')


@commands.command()
@options.file
@options.output
def build(file: Path, output: Path) -> None:
    """Write the pages once."""
    event = _read(file)
    if not event.is_refused:
        write_pages(file, event, output, options.clock()())
        console.say(f"Wrote {output / 'index.html'}")
    _finish(file, event)


@commands.command()
@options.file
@options.output
@options.serving
def watch(file: Path, output: Path, serve: bool, host: str | None, port: int) -> None:
    """Keep the wall live while you type in an editor."""
    import time

    from drawsheet.terminal.live_wall import LiveWall

    _read(file)
    with LiveWall(file, output, options.clock(), host, port, tells_warnings=True) as wall, suppress(KeyboardInterrupt):
        wall.start()
        if serve:
            wall.serve()
        console.say(f"Watching {file}. Ctrl-C stops.")
        while True:
            # On Windows, Ctrl-Break is only heard between sleeps.
            time.sleep(1)


@commands.command()
@options.file
@options.preset
def enter(file: Path, preset: str | None) -> None:
    """The prompt alone. Several may run on one file."""
    from drawsheet.terminal.prompt import Prompt

    desk, preset = _desk_for(file, preset)
    prompt = Prompt(desk, options.chosen())
    prompt.open(preset)
    opening.tell_warnings(desk)
    console.report(desk.path, desk.event().errors)
    prompt.run()


@commands.command()
@options.file
@click.argument("lines", metavar="LINE...", nargs=-1, required=True)
def do(file: Path, lines: tuple[str, ...]) -> None:
    """Run prompt lines without any questions."""
    from drawsheet.terminal.asking import Nobody
    from drawsheet.terminal.prompt import Prompt, Quit

    desk = Desk(file, options.clock())
    prompt = Prompt(desk, options.chosen(), asker=Nobody())
    opening.tell_encoding(file, desk.event())
    if not lines[0].lower().startswith("restore"):
        prompt.announce_lost()
    with suppress(Quit):
        for line in lines:
            prompt.do(line)
    prompt.finish()


@commands.command()
@options.file
def check(file: Path) -> None:
    """List every problem."""
    event = _read(file)
    console.report(file, event.problems)
    console.say(f"{file} has {console.tally(event.problems)}.")
    sys.exit(1 if event.errors else 0)


@commands.command()
@options.file
def show(file: Path) -> None:
    """Print the bracket."""
    from drawsheet.terminal import views

    event = _read(file)
    if not event.is_refused:
        views.show(event, _competitions(event))
    _finish(file, event)


@commands.command()
@options.file
@click.argument("about", metavar="[NAME or MATCH]", nargs=-1)
def history(file: Path, about: tuple[str, ...]) -> None:
    """Print the entries in plain words."""
    from drawsheet.terminal import views

    event = _read(file)
    if not event.is_refused:
        views.show_history(event, _competitions(event), " ".join(about))
    _finish(file, event)


@commands.command()
@options.file
def queue(file: Path) -> None:
    """Print the tables and the numbered proposals."""
    from drawsheet.terminal.calling import show_queue

    event = _read(file)
    if not event.is_refused:
        show_queue(event, options.clock()(), _competitions(event))
    _finish(file, event)


@commands.command()
@options.file
@options.spreadsheets
def standings(file: Path, as_csv: bool, xlsx: Path | None) -> None:
    """Print everyone's place, prize, points and rating."""
    from drawsheet.reports import standings as report
    from drawsheet.terminal import views
    from drawsheet.terminal.spreadsheets import Spreadsheets

    event = _read(file)
    sheets = Spreadsheets(as_csv, None if event.is_refused else xlsx)
    if sheets.are_wanted:
        sheets.write(report.as_rows(_competitions(event), event.settings.language, options.clock()()))
    for competition in () if sheets.are_wanted else _competitions(event):
        if len(event.competitions) > 1:
            console.say(console.Styled(f"[{competition.name}]", "bold"))
        views.show_standings(competition, options.clock()())
    _finish(file, event)


@commands.command()
@options.file
@options.output
@click.option("--announce", metavar="TEXT", help="Mark the sheet as announced, with this text.")
def sheet(file: Path, output: Path, announce: str | None) -> None:
    """Write and open the pairing sheet."""
    from drawsheet.terminal.paper import write_sheet

    event = _read(file)
    if not event.is_refused:
        write_sheet(event, _competitions(event), output, options.clock()(), announce)
    _finish(file, event)


@commands.command()
@options.file
def export(file: Path) -> None:
    """Print the whole state as JSON."""
    import json

    from drawsheet.reports.export import to_dict

    event = _read(file)
    state = to_dict(event, options.clock()())
    names = {competition.name for competition in _competitions(event)}
    state["competitions"] = [each for each in state["competitions"] if each["name"] in names]
    print(json.dumps(state, indent=2))
    _finish(file, event)


for _command in club_commands.ALL:
    commands.add_command(_command)


def main() -> None:
    console.prepare()
    # A closed terminal or a polite kill ends like Ctrl-D, so that the pages are brought up to date first.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        # Under nohup, a hang-up stays ignored.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: sys.exit(0))
    try:
        commands(prog_name="drawsheet")
    except Refusal as refusal:
        console.refuse(refusal)
        sys.exit(1)
    except OSError as error:
        with suppress(OSError):
            console.complain(console.Styled(str(error), "error"))
        # Whatever could not be printed must not fail again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
