"""Each command imports what it needs when it runs, so that the quick ones start quickly."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import click
from click import Command

from drawsheet.desk.replies import Styled
from drawsheet.model.problems import Refusal
from drawsheet.terminal import console, interrupts
from drawsheet.terminal.commands import club, event, options

# A command that is not named here is listed under the last heading.
_GROUPS = {
    "Run an event": ("run", "demo", "new", "import", "enter", "watch", "do"),
    "Look at an event": ("show", "standings", "queue", "history", "check"),
    "Print and publish": ("sheet", "build", "export"),
    "The club over time": ("list", "players", "season", "review", "analyse"),
    "More": (),
}


class _Commands(click.Group):
    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[str | None, Command | None, list[str]]:
        """`drawsheet FILE` means `drawsheet run FILE`. A bare word is more likely a slip for a command."""
        if args[0] not in self.commands:
            first = options.results_file(Path(_with_whole_name(self.commands["run"], args)[0]))
            if options.is_there(first, Path.is_file) or Path(args[0]).suffix or Path(args[0]).name != args[0]:
                args = ["run", *args]
        name, command, rest = super().resolve_command(ctx, args)
        return name, command, _with_whole_name(command, rest) if command else rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        left = dict(self.commands)
        for heading, names in _GROUPS.items():
            listed = {name: left.pop(name) for name in names or [*left]}
            if rows := [(f"{name:10}", each.get_short_help_str(80)) for name, each in listed.items()]:
                with formatter.section(heading):
                    formatter.write_dl(rows)


def _with_whole_name(command: Command, args: list[str]) -> list[str]:
    """Join loose words into one file name, like `Club Night.txt`, for a command that takes nothing but a file."""
    if [each.name for each in command.params if isinstance(each, click.Argument)] != ["file"]:
        return args
    with_a_value = {
        name for each in command.params if isinstance(each, click.Option) and not each.is_flag for name in each.opts
    }
    places = [
        index
        for index, word in enumerate(args)
        if (word == "-" or not word.startswith("-")) and not (index and args[index - 1] in with_a_value)
    ]
    words = [args[index] for index in places]
    if len(words) < 2 or any(options.has_ending(Path(word)) for word in words[:-1]):
        return args
    name = str(options.results_file(Path(" ".join(words)), is_new=True))
    return [name if index == places[0] else word for index, word in enumerate(args) if index not in places[1:]]


@click.group(
    cls=_Commands,
    commands=[*event.ALL, *club.ALL],
    context_settings={"help_option_names": ["-h", "--help"]},
    invoke_without_command=True,
)
@click.version_option(package_name="drawsheet")
@options.anywhere
@click.pass_context
def commands(context: click.Context) -> None:
    """Run a club tournament from one text file. To begin, give no command, or: drawsheet run night.txt --serve"""
    if context.invoked_subcommand:
        return
    from drawsheet.terminal import asking, home

    if not asking.at_keyboard():
        click.echo(context.get_help(), err=True)
        context.exit(2)
    if wanted := home.command_wanted(options.clock()):
        command = commands.commands[wanted[0]]
        with command.make_context(wanted[0], wanted[1:], parent=context) as own:
            command.invoke(own)


def main() -> None:
    console.prepare()
    # A closed terminal or a polite kill ends like Ctrl-D, so that the pages are brought up to date first.
    for name in interrupts.ENDINGS:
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
            console.complain(Styled(str(error), "error"))
        # Whatever could not be printed must not fail again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
